(comment) @comment
(keyword) @keyword
(value) @string
(peg) @type
(arrow) @operator
