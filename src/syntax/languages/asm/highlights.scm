(comment) @comment
(string) @string
(number) @number
(register) @variable
(symbol) @function
[(label) (local_label)] @label
(size) @type.builtin
[(opcode) (prefix)] @keyword
[(directive) (modifier)] @attribute
