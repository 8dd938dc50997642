(comment) @comment
(string) @string
(number) @number
[(register) (predicate)] @variable
(symbol) @function
[(label) (local_label)] @label
(size) @type.builtin
[(opcode) (prefix)] @keyword
[(directive) (modifier) (definition)] @attribute
(control) @attribute.metadata
