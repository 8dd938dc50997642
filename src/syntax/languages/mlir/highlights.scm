(comment) @comment
(string) @string
(number) @number
(constant) @constant.builtin
[(value) (dimension)] @variable
(symbol) @function
(block) @label
(dialect_type) @type
[(type) (nested_type)] @type.builtin
[(opcode) (keyword)] @keyword
; Any other word names an attribute or is the value of one: `alignment`, `slt`, `tt.divisibility`.
[(attribute) (word) (dotted_word)] @attribute
(location) @attribute.metadata
