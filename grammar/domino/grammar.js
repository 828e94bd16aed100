// Every line parses, whatever it holds, so a line means the same alone as in its file.
export default grammar({
  name: "domino",

  extras: () => [" "],

  rules: {
    grid: ($) => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _line: ($) => choice(seq(choice($.setting, $.row), optional($.comment)), $.comment),

    setting: ($) => seq($.name, repeat(choice($.value, /[\t\u00a0]/))),

    // A row that starts with `repeat` is never reused after an edit.
    row: ($) => seq(choice($.size, $._cells), repeat($._cells)),

    _cells: ($) => choice($.dominoes, $.push, $.lower_push, $.word, $.no_break_space, $.invalid),

    name: () => token(prec(1, /[ \t]*@[^ \t\u00a0;\r\n]*/)),
    value: () => /[^ \t\u00a0;\r\n]+/,
    size: () => token(prec(1, /[0-9]+[ \t\u00a0]+[0-9]+\t*/)),

    // One token for a whole stretch: a node for each cell is too slow in a large grid.
    dominoes: () => /[|/\\-]([|/\\ -]*[|/\\-])?/,

    // The longest match wins, so one other letter makes the whole run a word.
    push: () => /[QWEADZXC]+/,
    lower_push: () => /[QWEADZXCqweadzxc]+/,
    word: () => /[\p{L}\p{M}]+/u,

    no_break_space: () => /[\u00a0\u2007\u202f]+/,
    invalid: () => /[^|/\\ ;\r\n\u00a0\u2007\u202f\p{L}\p{M}-]+/u,
    comment: () => /;[^\r\n]*/,
    _newline: () => /\r\n|\r|\n/,
  },
});
