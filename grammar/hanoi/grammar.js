// Only settings and native moves have structure. Any other line is `text`, which Topple's notation
// reader takes over. Every line parses, so a line means the same alone as in its file.
export default grammar({
  name: "hanoi",

  extras: () => [/[ \t\u00a0]/],

  rules: {
    script: ($) => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _line: ($) => choice(seq(choice($.setting, $.move, $.text), optional($.comment)), $.comment),

    setting: ($) =>
      choice(
        seq(alias($._keyword, $.keyword), optional($._separator), optional(alias($._value, $.value))),
        seq(alias($._allow, $.keyword), optional($._separator), optional(alias($._codes, $.value))),
      ),

    move: ($) =>
      seq(field("from", alias($._word, $.peg)), alias($._arrow, $.arrow), field("to", alias($._word, $.peg))),

    // Each way in which a line can start like a move or a setting and turn out to be neither.
    text: ($) =>
      choice(
        $._rest,
        seq($._word, optional($._arrow), optional($._rest)),
        seq($._word, $._arrow, $._word, $._rest),
        seq($._keyword, optional($._separator), optional($._value), $._rest),
        seq($._allow, optional($._separator), optional($._codes), $._rest),
      ),

    _keyword: () => token(prec(1, /disks|pegs|from|to|budget/i)),
    _allow: () => token(prec(1, /allow/i)),
    _word: () => token(prec(1, /[\p{L}0-9][\p{L}\p{M}0-9_]*/u)),
    _arrow: () => token(prec(1, "->")),
    _separator: () => token(prec(1, /[:=]/)),
    _value: () => token(prec(1, /[\p{L}\p{M}0-9_.+-]+/u)),
    _codes: () => token(prec(1, /[A-Za-z0-9_-]+([ \t,]+[A-Za-z0-9_-]+)*/)),
    _rest: () => /([^# \t\u00a0\r\n]|#[0-9])([^#\r\n]|#[0-9])*/,

    // `#1` is a number, as in `disk #1`.
    comment: () => /#([^0-9\r\n][^\r\n]*)?/,
    _newline: () => /\r\n|\r|\n/,
  },
});
