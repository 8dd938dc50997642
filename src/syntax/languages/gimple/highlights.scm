(comment) @comment
[(debug) (estimate)] @attribute.metadata
(string) @string
(number) @number
(label) @label
(keyword) @keyword
(type) @type.builtin
(call) @function
(value) @variable
(operator) @operator
