(comment) @comment
(string) @string
(number) @number
(name) @variable
(function) @function
(label) @label
(type) @type.builtin
(option) @attribute
[(keyword) (call) (branch)] @keyword
