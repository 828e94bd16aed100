//! Takes out of a text what is not to be read. It is overwritten with spaces and never removed, so that every
//! offset stays where it was.

use crate::lazy::Lazy;
use crate::text::Span;
use regex::Regex;
use std::borrow::Cow;

/// A block of hidden reasoning.
pub struct Reasoning {
    pub with_tags: Span,
    pub without_tags: Span,
}

/// Leaves spaces and a line end in place of some text.
pub fn blank(text: &mut String, span: Span) {
    if let Some(spaces) = span.len().checked_sub(1) {
        text.replace_range(span, &(" ".repeat(spaces) + "\n"));
    }
}

pub fn blanked(text: &str, spans: impl IntoIterator<Item = Span>) -> String {
    let mut blanked = text.to_string();
    for span in spans {
        blank(&mut blanked, span);
    }
    blanked
}

/// Finds the hidden reasoning. A block that is never closed runs to the end. If the first tag closes a
/// block, the prompt has opened it, so it runs from the start.
pub fn reasoning(text: &str) -> Vec<Reasoning> {
    static TAG: Lazy<Regex> = Lazy::new(|| {
        let source = r"(?x) (?i-u: <(?:think|thinking|thought|reasoning)> ) | \[THINK\] | <\|channel\|>analysis
            | ( (?i-u: </(?:think|thinking|thought|reasoning)> ) | \[/THINK\] | <\|channel\|>final | assistantfinal )";
        Regex::new(source).expect("the pattern is valid")
    });
    let between = |opening: Span, closing: Span| Reasoning {
        with_tags: opening.start..closing.end,
        without_tags: opening.end..closing.start,
    };
    // Without its special tokens, the reasoning of gpt-oss starts as in `analysisWe need to…`.
    let is_bare_channel = text
        .strip_prefix("analysis")
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()));
    let mut opened = is_bare_channel.then_some(0.."analysis".len());
    let mut blocks = Vec::new();
    for tag in TAG.captures_iter(text) {
        let span = tag.get_match().range();
        let is_closing = tag.get(1).is_some();
        if !is_closing {
            opened.get_or_insert(span);
            continue;
        }
        let unopened = if blocks.is_empty() { 0 } else { span.start };
        blocks.push(between(opened.take().unwrap_or(unopened..unopened), span));
    }
    blocks.extend(opened.map(|opening| between(opening, text.len()..text.len())));
    blocks
}

/// The text without the `#` signs of Markdown's headings of this level or a deeper one.
pub fn without_heading_marks(text: &str, level: usize) -> String {
    let unmarked = text.split_inclusive(['\n', '\r']).map(|line| {
        let rest = line.trim_start_matches('#');
        match line.len() - rest.len() {
            marks if marks >= level => Cow::Owned(" ".repeat(marks) + rest),
            _ => Cow::Borrowed(line),
        }
    });
    unmarked.collect()
}

/// The text without a terminal's colour codes, whose `[` would pass for a bracket.
pub fn without_colours(text: &str) -> Cow<'_, str> {
    static CODE: Lazy<Regex> =
        Lazy::new(|| Regex::new(r"\x1b\[[0-9;]*[mK]").expect("the pattern is valid"));
    CODE.replace_all(text, |code: &regex::Captures| " ".repeat(code[0].len()))
}
