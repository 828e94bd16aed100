//! The check that every rewrite passes before it is written or offered.

use super::features::Features;
use super::rewrite::{Intent, Rewrite};
use crate::text::MAX_BYTES;
use std::sync::Arc;

/// A refusal names a new error, and compares it with this many old ones to find it.
const MOST_COMPARED: usize = 100;

/// Analyses the rewritten text, and gives that analysis if the text means what the rewrite intended.
/// The error is the reason for a refusal.
pub fn verify<A: Features>(analysis: &A, rewrite: &Rewrite) -> Result<A, String> {
    let text = analysis.text().edited(&rewrite.edits);
    if text.end() > MAX_BYTES {
        return Err("the result could be too large".into());
    }
    let rewritten = analysis.reanalyze(Arc::new(text));
    if let Some(error) = added_syntax_error(analysis, &rewritten) {
        return Err(format!("it would make some text unreadable: {error}"));
    }
    let before = analysis.meaning();
    let after = rewritten.meaning();
    let is_as_intended = match rewrite.intent {
        Intent::Restate => before.content == after.content && before.setup == after.setup,
        Intent::Fix => true,
        Intent::Become(content) => after.content == content,
    };
    if !is_as_intended {
        return Err("it would change how the text around it is read".into());
    }
    if !before.remarks.are_kept_in(&after.remarks) {
        return Err("some words would be lost".into());
    }
    Ok(rewritten)
}

/// Gives the message of a syntax error, if there are more of them than before.
fn added_syntax_error(before: &dyn Features, after: &dyn Features) -> Option<String> {
    let count = after.syntax_errors().count();
    if count == 0 || count <= before.syntax_errors().count() {
        return None;
    }
    let old_errors = before.syntax_errors().take(MOST_COMPARED);
    let known: Vec<String> = old_errors.map(|error| error.message).collect();
    let mut messages = after.syntax_errors().map(|error| error.message);
    let new = messages.find(|message| !known.contains(message));
    new.or(known.into_iter().next())
}
