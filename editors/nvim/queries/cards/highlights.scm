(comment) @comment
(verb) @keyword
[(end) (empty)] @constant
(number) @constant.numeric
(arrow) @operator
