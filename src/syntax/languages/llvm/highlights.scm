[(comment) (check)] @comment
(string) @string
(number) @number
(constant) @constant.builtin
(enumerator) @constant
(local) @variable
(global) @function
(label) @label
(field) @property
(named_type) @type
[(type) (label_type)] @type.builtin
[(opcode) (typed_opcode) (tail) (keyword) (type_keyword)] @keyword
; Any other word qualifies something: `nsw`, `noundef`, `slt`, `internal`.
[(word) (attribute_group)] @attribute
(metadata) @attribute.metadata
