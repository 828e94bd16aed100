(comment) @comment
(name) @keyword
(value) @string
(size) @number
(dominoes) @type
[(push) (lower_push)] @function
