// Any word may stand anywhere, and Topple says which one is out of place. Every line parses, so a
// line means the same alone as in its file.
export default grammar({
  name: "cards",

  extras: () => [/[ \t\u00a0,]/],

  rules: {
    script: ($) => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _line: ($) => choice(seq($.operation, optional($.comment)), $.comment),

    operation: ($) => choice(seq(repeat1($._term), repeat($.assertion)), repeat1($.assertion)),

    assertion: ($) => seq($.arrow, repeat($._term)),

    _term: ($) => choice($.verb, $.end, $.empty, $.number, $.word),

    verb: () => /stack|get|set|insert|remove|size/i,
    end: () => /top|bottom/i,
    empty: () => /empty/i,
    number: () => /[-+]?[0-9]+/,
    arrow: () => "=>",
    word: () => /[^ \t\u00a0,#=\r\n]+|=/,
    comment: () => /#[^\r\n]*/,
    _newline: () => /\r\n|\r|\n/,
  },
});
