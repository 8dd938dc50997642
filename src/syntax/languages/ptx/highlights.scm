(comment) @comment
(string) @string
(number) @number
[(register) (predicate)] @variable
(name) @function
(label) @label
(type) @type.builtin
(opcode) @keyword
(directive) @attribute
