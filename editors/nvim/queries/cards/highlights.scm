(comment) @comment
(verb) @keyword
[(end) (empty)] @constant
(number) @number
(arrow) @operator
