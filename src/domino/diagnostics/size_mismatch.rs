use crate::domino::analysis::Analysis;
use crate::domino::model::Rectangle;
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::Edit;
use itertools::Itertools;

pub static RULE: Rule = Rule::new(
    "size-mismatch",
    Severity::Warning,
    "The grid is wider or taller than its size line says. The whole grid is simulated anyway. A \
     smaller grid is fine, since editors trim trailing spaces.",
)
.example("3 1\nD|||\n", "4 1\nD|||\n");

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let span = analysis.source.size.clone()?;
    let (width, height) = stated(analysis)?;
    let (needed_width, needed_height) = needed(analysis.bounds?);
    if needed_width <= width && needed_height <= height {
        return None;
    }
    let message = format!(
        "the grid is {needed_width} wide and {needed_height} tall, but this line says {width} by {height}"
    );
    let corrected = format!("{needed_width} {needed_height}");
    let title = format!("Change to `{corrected}`");
    let edit = Edit::replace(span.clone(), corrected);
    Some(Diagnostic::new(&RULE, span, message).safe_fix(title, edit))
}

/// The width and height that the size line gives.
pub fn stated(analysis: &Analysis) -> Option<(u32, u32)> {
    let line = analysis.text.slice(analysis.source.size.clone()?);
    let numbers = line
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    numbers
        .map(|digits| digits.parse().unwrap_or(u32::MAX))
        .collect_tuple()
}

pub fn needed(bounds: Rectangle) -> (u32, u32) {
    (bounds.last.column + 1, bounds.height())
}
