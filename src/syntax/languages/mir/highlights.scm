(comment) @comment
(string) @string
(number) @number
(constant) @constant.builtin
(local) @variable
(block) @label
(name) @function
(type) @type
(primitive) @type.builtin
[(keyword) (debug)] @keyword
(lifetime) @attribute
(location) @attribute.metadata
