(comment) @comment
(string) @string
(number) @number
(constant) @constant.builtin
(value) @variable
(global) @function
(block) @label
(member) @property
(type) @type
(type_definition) @type.definition
[(opcode) (keyword) (entity) (func) (nominal) (accessor) (successor)] @keyword
[(attribute) (convention) (at_name) (option)] @attribute
[(location) (debug_field)] @attribute.metadata
