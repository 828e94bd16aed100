(comment) @comment
(name) @keyword
(value) @string
(size) @constant.numeric
(dominoes) @type
[(push) (lower_push)] @function
(identifier) @variable
(call . (identifier) @function)
(number) @constant.numeric
