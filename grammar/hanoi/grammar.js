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
        // These words may also be pegs or start a heading, so they are settings only with a fitting value.
        seq(alias($._place, $.keyword), optional($._separator), alias($._position, $.value)),
        seq(alias($._manner, $.keyword), optional($._separator), alias($._choice, $.value)),
      ),

    move: ($) =>
      seq(
        field("from", alias(choice($._word, $._place, $._manner), $.peg)),
        alias($._arrow, $.arrow),
        field("to", alias($._word, $.peg)),
      ),

    // Each way in which a line can start like a move or a setting and turn out to be neither.
    text: ($) =>
      choice(
        $._rest,
        seq(choice($._word, $._place, $._manner), optional($._arrow), optional($._rest)),
        seq(choice($._word, $._place, $._manner), $._arrow, $._word, $._rest),
        seq(choice($._place, $._manner), $._separator, optional($._rest)),
        seq($._place, optional($._separator), $._position, $._rest),
        seq($._manner, optional($._separator), $._choice, $._rest),
        seq($._keyword, optional($._separator), optional($._value), $._rest),
        seq($._allow, optional($._separator), optional($._codes), $._rest),
      ),

    _keyword: () => token(prec(1, /disks|pegs|from|to|budget/i)),
    _allow: () => token(prec(1, /allow/i)),
    _place: () => token(prec(1, /start|goal/i)),
    _manner: () => token(prec(1, /rules|numbering/i)),
    _position: () => token(prec(1, /(\[|([0-9][0-9, \t]*|-[ \t]*)?\/)([0-9,\[\]\/ \t-]*[0-9\]\/-])?/)),
    _choice: () =>
      token(prec(1, /[A-Za-z][A-Za-z0-9-]*|([\p{L}0-9_]+ *-> *[\p{L}0-9_]+[ ,]+)*[\p{L}0-9_]+ *-> *[\p{L}0-9_]+/u)),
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
