//! Says where a formula that the grammar cannot read goes wrong.

use crate::report::Malformed;
use crate::report::words::quote;
use crate::text::Span;

const BINARY: [&str; 14] = [
    "*", "+", "-", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&", "^", "|",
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

pub struct Token<'a> {
    /// The grammar's name for the token. For an operator or a bracket, that is its text.
    pub kind: &'a str,
    pub written: &'a str,
    pub span: Span,
}

/// Finds the first token that cannot stand where it does. The formula ends at the offset `end`.
pub fn explain<'a>(tokens: impl Iterator<Item = Token<'a>>, end: usize) -> Malformed {
    // For each construct that is open: the token that closes it, and whether it takes commas.
    let mut open: Vec<(&str, bool)> = Vec::new();
    let mut expected = Expected::Value;
    let mut has_target = false;
    let mut last = "";
    let mut found = ("the formula ends".to_string(), end..end);
    for Token {
        kind,
        written,
        span,
    } in tokens
    {
        let mut opens = |closer, takes_commas| {
            open.push((closer, takes_commas));
            Expected::Value
        };
        expected = match (expected, kind) {
            (Expected::Value, "identifier" | "number") => Expected::Operator,
            (Expected::Value, "!" | "~" | "-") => Expected::Value,
            (Expected::Value, "(") => opens(")", false),
            (Expected::Value, "{") => opens("}", true),
            (Expected::Operator, "(") if last == "identifier" => opens(")", true),
            (Expected::Operator, "?") => opens(":", false),
            (Expected::Operator, "[") | (Expected::SliceEnd { has_both: false }, ":") => {
                Expected::Bit
            }
            (Expected::Bit, "number") => Expected::SliceEnd {
                has_both: last == ":",
            },
            (Expected::SliceEnd { .. }, "]") => Expected::Operator,
            (Expected::Operator, _) if BINARY.contains(&kind) => Expected::Value,
            (Expected::Operator, ",") if matches!(open.last(), Some((_, true))) => Expected::Value,
            (Expected::Operator, "=") if open.is_empty() && !has_target => Expected::Value,
            (Expected::Operator, _) if open.pop_if(|(closer, _)| *closer == kind).is_some() => {
                if kind == ":" {
                    Expected::Value
                } else {
                    Expected::Operator
                }
            }
            _ => {
                found = (
                    format!("found {}{}", quote(written), hint(last, written)),
                    span,
                );
                break;
            }
        };
        has_target = has_target || kind == "=";
        last = kind;
    }
    let what = match (expected, open.last()) {
        (Expected::Value, _) => "a name, a number or `(`".into(),
        (Expected::Bit, _) => "the number of a bit".into(),
        (Expected::SliceEnd { .. }, _) => "`]`".into(),
        (Expected::Operator, Some((closer, _))) => format!("an operator or `{closer}`"),
        (Expected::Operator, None) => "an operator".into(),
    };
    Malformed::new(found.1, format!("expected {what}, but {}", found.0))
}

fn hint(last: &str, written: &str) -> &'static str {
    match (last, written) {
        ("&", "&") | ("|", "|") => "; write the operator once",
        (_, "=") => "; `==` compares",
        (_, "/" | "%") => "; there is no division",
        _ => "",
    }
}
