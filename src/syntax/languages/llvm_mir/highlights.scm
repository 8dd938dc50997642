(comment) @comment
(string) @string
(number) @number
(block) @label
(register) @variable
(global) @function
(type) @type
(opcode) @keyword
(flag) @attribute
[(slot) (metadata)] @attribute.metadata
