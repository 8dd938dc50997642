(comment) @comment
[(debug) (estimate)] @attribute.metadata
(string) @string
(number) @number
(label) @label
(keyword) @keyword
(type) @type.builtin
(value) @variable
((value) @function . (arguments))
(operator) @operator
