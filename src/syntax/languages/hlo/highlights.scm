(comment) @comment
(string) @string
(number) @number
(constant) @constant.builtin
(name) @variable
(computation) @function
(type) @type.builtin
[(keyword) (opcode)] @keyword
[(attribute) (callee_attribute)] @attribute
