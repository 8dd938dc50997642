(comment) @comment
(string) @string
(number) @number
(type) @type.builtin
(constant) @constant.builtin
[(keyword) (opcode)] @keyword
(attribute) @attribute
(value) @variable
(word) @constant
