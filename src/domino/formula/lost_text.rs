//! Text beside a formula that was meant as more of it, but is read as a comment or as dominoes.

use super::expression::Formula;
use super::parse::FormulaParser;
use crate::report::Malformed;
use crate::text::Text;

/// Refuses `@spec y = a ; assert y == b`, which is how `topple build` takes its argument.
pub fn check_comment(
    text: &Text,
    formula: &Formula,
    parser: &mut FormulaParser,
) -> Result<(), Malformed> {
    let line = text.line_at(formula.span.end);
    let Some(comment) = line.text[formula.span.end - line.start..]
        .trim_start()
        .strip_prefix(';')
    else {
        return Ok(());
    };
    let comment = comment.trim();
    let is_assertion = formula.target.is_none();
    let claim = match comment
        .strip_prefix("assert ")
        .or(comment.strip_prefix("@assert "))
    {
        Some(claim) => claim,
        None if is_assertion && comment.contains("==") => comment,
        None => return Ok(()),
    };
    if parser
        .parse(claim.split(';').next().unwrap_or(claim), 0)
        .is_err()
    {
        return Ok(());
    }
    let rest = formula.span.end..line.end();
    let message = "what follows `;` is a comment, so this assertion is not checked; give it a line of its own";
    Err(Malformed::misleading(rest, message))
}

/// Refuses a line such as `| c` below a formula, which would be read as a row of the grid.
pub fn check_next_line(
    text: &Text,
    formula: &Formula,
    parser: &mut FormulaParser,
) -> Result<(), Malformed> {
    /// A row of a large grid is not worth a look.
    const LONGEST: usize = 400;
    let start = text.line_at(formula.span.end).next;
    let ahead = text.slice(start..text.floor(start + LONGEST));
    let line = ahead.split(['\n', '\r', ';']).next().unwrap_or_default();
    let more = line.trim();
    let operand = more.trim_start_matches(|c| "|&^+-*/%<>=!?:".contains(c));
    // `|D` is a domino and a push, and `| c` is hardly that.
    let is_spaced_or_named = operand.starts_with(' ') || operand.starts_with(char::is_lowercase);
    let may_go_on = operand.len() < more.len()
        && is_spaced_or_named
        && operand.contains(|c: char| c.is_lowercase() || c.is_ascii_digit());
    if !may_go_on || parser.parse(&format!("x {more}"), 0).is_err() {
        return Ok(());
    }
    let end = start + line.trim_end().len();
    let message = "a formula ends with its line, so this is no part of it; write it on one line, or name a piece with `@let`";
    Err(Malformed::misleading(end - more.len()..end, message))
}
