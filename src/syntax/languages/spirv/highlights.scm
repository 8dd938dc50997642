(comment) @comment
(string) @string
(number) @number
(id) @variable
(function) @function
(label) @label
(type) @type
[(opcode) (op_label) (op_function) (op_type) (op_branch) (op_branch_if)] @keyword
(enumerant) @attribute
