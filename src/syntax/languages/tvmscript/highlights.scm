(comment) @comment
(string) @string
(number) @number
(constant) @constant.builtin
(decorator) @attribute
(intrinsic) @function.builtin
(function_name) @function
(class_name) @type.definition
(type) @type
(dtype) @type.builtin
[(keyword) (def) (class)] @keyword
(import) @keyword.import
(word_operator) @keyword.operator
(operator) @operator
