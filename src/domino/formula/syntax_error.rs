//! Says where a formula that the grammar cannot read goes wrong.

use crate::report::Malformed;
use crate::report::words::quote;
use crate::text::Span;

const BINARY: [&str; 16] = [
    "*", "/", "%", "+", "-", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&", "^", "|",
];

/// What must come next.
#[derive(Clone, Copy)]
enum Expected {
    Value,
    Operator,
    Bit,
    /// The end of a slice, which may still get its second bit.
    SliceEnd {
        has_both: bool,
    },
}

/// A construct that has begun, and is not closed yet.
enum Open {
    Bracket,
    Join,
    Call,
    Choice,
}

impl Open {
    fn closer(&self) -> &'static str {
        match self {
            Self::Bracket | Self::Call => ")",
            Self::Join => "}",
            Self::Choice => ":",
        }
    }
}

pub struct Token<'a> {
    /// The grammar's name for the token. For an operator or a bracket, that is its text.
    pub kind: &'a str,
    pub written: &'a str,
    pub span: Span,
}

/// Finds the first token that cannot stand where it does. The formula ends at the offset `end`.
pub fn explain<'a>(tokens: impl Iterator<Item = Token<'a>>, end: usize) -> Malformed {
    let mut open: Vec<Open> = Vec::new();
    let mut expected = Expected::Value;
    let mut has_target = false;
    let mut last = "";
    let mut last_written = "";
    let mut found = ("the formula ends".to_string(), end..end);
    for Token {
        kind,
        written,
        span,
    } in tokens
    {
        let mut opens = |construct| {
            open.push(construct);
            Expected::Value
        };
        expected = match (expected, kind) {
            (Expected::Value, "identifier" | "number") => Expected::Operator,
            (Expected::Value, "!" | "~" | "-") => Expected::Value,
            (Expected::Value, "(") => opens(Open::Bracket),
            (Expected::Value, "{") => opens(Open::Join),
            (Expected::Operator, "(") if last == "identifier" => opens(Open::Call),
            (Expected::Operator, "?") => opens(Open::Choice),
            (Expected::Operator, "[") | (Expected::SliceEnd { has_both: false }, ":") => {
                Expected::Bit
            }
            (Expected::Bit, "number") => Expected::SliceEnd {
                has_both: last == ":",
            },
            (Expected::SliceEnd { .. }, "]") => Expected::Operator,
            (Expected::Operator, _) if BINARY.contains(&kind) => Expected::Value,
            (Expected::Operator, ",") if matches!(open.last(), Some(Open::Join | Open::Call)) => {
                Expected::Value
            }
            (Expected::Operator, "=") if open.is_empty() && !has_target => Expected::Value,
            (Expected::Operator, _)
                if open
                    .pop_if(|construct| construct.closer() == kind)
                    .is_some() =>
            {
                if kind == ":" {
                    Expected::Value
                } else {
                    Expected::Operator
                }
            }
            _ => {
                found = (
                    format!("found {}{}", quote(written), hint(last_written, written)),
                    span,
                );
                break;
            }
        };
        has_target = has_target || kind == "=";
        last = kind;
        last_written = written;
    }
    let what = match (expected, open.last()) {
        (Expected::Value, _) => "a name, a number or `(`".into(),
        (Expected::Bit, _) => "the number of a bit".into(),
        (Expected::SliceEnd { .. }, _) => "`]`".into(),
        (Expected::Operator, Some(construct)) => format!("an operator or `{}`", construct.closer()),
        (Expected::Operator, None) => "an operator".into(),
    };
    Malformed::new(found.1, format!("expected {what}, but {}", found.0))
}

/// How to write what was probably meant, given the token before the fault and the token at it.
fn hint(last: &str, written: &str) -> &'static str {
    let is_word_of_logic = |word: &str| {
        ["and", "or", "not", "xor", "nand", "nor", "xnor"].contains(&&*word.to_lowercase())
    };
    let is_name = |word: &str| word.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    match (last, written) {
        ("&", "&") | ("|", "|") => {
            "; write the operator once, between values of one bit, as in `a != 0 & b != 0`"
        }
        ("*", "*") => "; there are no powers, so write `a * a` or `1 << n`",
        (_, "=") => "; `==` compares",
        (_, "'") if last.starts_with(|c: char| c.is_ascii_digit()) => {
            "; a number is written as `9`, `0x9` or `0b1001`"
        }
        (_, "'" | "’" | "′") => {
            "; NOT is `!` before its operand, AND is `&` and OR is `|`, so write `AB' + C` as `A & !B | C`"
        }
        _ if is_word_of_logic(last) || is_word_of_logic(written) => {
            "; AND is `&`, OR is `|`, XOR is `^` and NOT is `!`, so write `a and not b` as `a & !b`"
        }
        (_, "¬" | "∧" | "∨" | "⊕" | "·" | "⋅" | ".") => {
            "; AND is `&`, OR is `|`, XOR is `^` and NOT is `!`, so write `a ∧ ¬b` as `a & !b`"
        }
        _ if is_name(last) && is_name(written) => {
            "; two values need an operator between them, such as `&` for AND"
        }
        _ => "",
    }
}
