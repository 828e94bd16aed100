// The binary operators of a formula, from the loosest to the tightest, as in C.
const BINARY = [["|"], ["^"], ["&"], ["==", "!="], ["<", "<=", ">", ">="], ["<<", ">>"], ["+", "-"], ["*", "/", "%"]];
const UNARY = ["!", "~", "-"];
const PUNCTUATION = ["=", "?", ":", ",", "(", ")", "[", "]", "{", "}"];
const SYMBOLS = [...new Set([...BINARY.flat(), ...UNARY, ...PUNCTUATION])];

const list = (item) => seq(item, repeat(seq(",", item)));

// Every line parses, whatever it holds, so a line means the same alone as in its file.
export default grammar({
  name: "domino",

  extras: () => [" "],

  // A formula is read in two ways at once, and the flat one is left if it has a mistake.
  conflicts: ($) => [[$._before_formula, $._before_malformed]],

  rules: {
    grid: ($) => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _line: ($) => choice(seq(choice($.setting, $.row), optional($.comment)), $.comment),

    setting: ($) =>
      choice(
        seq($._before_formula, $.formula),
        seq($._before_malformed, optional($.malformed)),
        seq($.name, repeat(choice($.value, /[\t\u00a0]/))),
      ),

    _before_formula: ($) => alias($._formula_name, $.name),
    _before_malformed: ($) => alias($._formula_name, $.name),

    formula: ($) => prec.dynamic(1, seq(optional(seq($._expression, "=")), $._expression)),
    malformed: ($) => repeat1(choice($.identifier, $.number, $.unexpected, ...SYMBOLS)),

    _expression: ($) => choice($._operand, $.unary, $.binary, $.choice),
    _operand: ($) => choice($.identifier, $.number, $.brackets, $.join, $.call, $.slice),

    choice: ($) => prec.right(0, seq($._expression, "?", $._expression, ":", $._expression)),
    binary: ($) => {
      const operation = (rank) => (symbol) => prec.left(rank + 1, seq($._expression, symbol, $._expression));
      return choice(...BINARY.flatMap((symbols, rank) => symbols.map(operation(rank))));
    },
    unary: ($) => prec(BINARY.length + 1, seq(choice(...UNARY), $._expression)),
    brackets: ($) => seq("(", $._expression, ")"),
    join: ($) => seq("{", list($._expression), "}"),
    call: ($) => seq($.identifier, "(", list($._expression), ")"),
    slice: ($) => seq($._operand, "[", $.number, optional(seq(":", $.number)), "]"),

    // A row that starts with `repeat` is never reused after an edit.
    row: ($) => seq(choice($.size, $._cells), repeat($._cells)),

    _cells: ($) => choice($.dominoes, $.push, $.lower_push, $.word, $.no_break_space, $.invalid),

    _formula_name: () => token(prec(1, /[ \t]*@([sS][pP][eE][cC]|[lL][eE][tT]|[aA][sS][sS][eE][rR][tT])/)),
    name: () => token(prec(1, /[ \t]*@[^ \t\u00a0;\r\n]*/)),
    value: () => /[^ \t\u00a0;\r\n]+/,
    size: () => token(prec(1, /[0-9]+[ \t\u00a0]+[0-9]+\t*/)),

    identifier: () => /[\p{L}_][\p{L}\p{M}\p{N}_]*/u,
    number: () => /[0-9][\p{L}\p{N}_]*/u,
    unexpected: () => token(prec(-1, /[^ ;\r\n]/)),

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
