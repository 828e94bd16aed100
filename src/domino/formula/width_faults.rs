//! The faults of formulas whose values have other widths than they seem to have.

use super::expression::{Formula, Instruction, enclosed};
use super::names::Reference;
use crate::domino::model::word::Binary;
use crate::report::Malformed;
use crate::report::words::{count, quote};
use crate::text::{Edit, Span};

/// The fault of a value that is made by `~` and stands where all its bits count. `bits` is its width
/// without its leading ones.
pub fn unknown_width(span: &Span, bits: usize) -> Malformed {
    let slice = match bits {
        0 | 1 => "[0]".into(),
        _ => format!("[{}:0]", bits - 1),
    };
    let message =
        format!("nothing says how many bits `~` inverts here; pick them, as in `(…){slice}`");
    Malformed::misleading(span.clone(), message)
        .fix(format!("Pick the bits `{slice}`"), enclosed(span, &slice))
}

/// The fault of a formula for an output of one bit, which can give another number than 0 and 1.
pub fn wider_than_a_bit(formula: &Formula, target: &Reference) -> Malformed {
    let expression = formula.expression_span();
    let name = &target.name;
    let message = format!(
        "this can give other numbers than 0 and 1, and {} has one bit; OR is `|`, and a wider output is declared as `{name}[1:0]`",
        quote(name)
    );
    let mut fault = Malformed::misleading(expression.clone(), message);
    let has_sum = formula
        .instructions
        .iter()
        .any(|(instruction, _)| matches!(instruction, Instruction::Binary(Binary::Add)));
    if has_sum {
        let with_or = Edit::replace(
            expression.clone(),
            formula.written(&expression).replace('+', "|"),
        );
        fault = fault.fix("Write `|` for `+`", vec![with_or]);
    }
    fault.fix("Keep the lowest bit", enclosed(&expression, "[0]"))
}

/// The fault of a formula that may be negative, for an output whose width is stated nowhere.
pub fn needs_stated_width(target: &Reference, bits: usize) -> Malformed {
    let name = &target.name;
    let slice = format!("[{}:0]", bits.max(2) - 1);
    let message = format!(
        "the formula of {} may be negative, so it needs a stated width, as in `{name}{slice} = …`",
        quote(name)
    );
    Malformed::misleading(target.span.clone(), message).fix(
        format!("Write `{name}{slice}`"),
        vec![Edit::insert(target.span.end, slice)],
    )
}

/// The fault of picking only bits that a value of so many does not have.
pub fn beyond_width(span: &Span, bit: usize, width: usize) -> Malformed {
    Malformed::misleading(
        span.clone(),
        format!(
            "the part gives {}, so its bit {bit} is always 0",
            count(width, "bit")
        ),
    )
}
