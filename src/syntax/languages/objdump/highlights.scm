[(comment) (heading)] @comment
[(gutter) (path)] @attribute.metadata
(header) @function
[(function) (symbol)] @label
(number) @number
(register) @variable
(size) @type.builtin
[(opcode) (prefix)] @keyword
[(modifier) (relocation)] @attribute
