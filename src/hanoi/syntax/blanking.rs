//! Takes out of a text what is not to be read. It is overwritten with spaces and never removed, so that every
//! offset stays where it was.

use crate::lazy::Lazy;
use crate::text::Span;
use regex::Regex;
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// A block of hidden reasoning.
pub struct Reasoning {
    pub with_tags: Span,
    pub without_tags: Span,
}

/// What opens or closes hidden reasoning.
struct Tag {
    /// The channels of gpt-oss have the empty name.
    name: String,
    is_closing: bool,
    span: Span,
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
    let mut tags = tags(text);
    let mut blocks = Vec::<Reasoning>::new();
    while let Some(tag) = tags.next() {
        let (opening, closing) = if tag.is_closing {
            let start = if blocks.is_empty() { 0 } else { tag.span.start };
            (start..start, tag.span)
        } else {
            let closing = closing_tag(tag.name, &mut tags);
            (tag.span, closing.unwrap_or(text.len()..text.len()))
        };
        blocks.push(Reasoning {
            with_tags: opening.start..closing.end,
            without_tags: opening.end..closing.start,
        });
    }
    blocks.extend(values_of_keys(text));
    blocks
}

/// The reasoning in a reply that was saved as JSON or as Python prints it, and is read as one text.
fn values_of_keys(text: &str) -> impl Iterator<Item = Reasoning> {
    static ENTRY: Lazy<Regex> = Lazy::new(|| {
        let source = r#"["'](?:reasoning_content|reasoning|thinking)["']: ?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"#;
        Regex::new(source).expect("the pattern is valid")
    });
    let is_saved_reply = text.trim_start().starts_with(['[', '{'])
        && (text.contains("reasoning") || text.contains("thinking"));
    let entries = is_saved_reply
        .then(|| ENTRY.captures_iter(text))
        .into_iter()
        .flatten();
    entries.filter_map(|entry| entry.get(1)).map(|value| {
        let inner = value.start() + 1..value.end() - 1;
        Reasoning {
            with_tags: inner.clone(),
            without_tags: inner,
        }
    })
}

/// Goes on to the tag that ends a block. Blocks of other names may lie within it.
fn closing_tag(name: String, tags: &mut impl Iterator<Item = Tag>) -> Option<Span> {
    let mut inner = FxHashSet::default();
    for tag in tags {
        if !tag.is_closing {
            inner.insert(tag.name);
        } else if tag.name == name || !inner.remove(&tag.name) {
            return Some(tag.span);
        }
    }
    None
}

fn tags(text: &str) -> impl Iterator<Item = Tag> {
    static TAG: Lazy<Regex> = Lazy::new(|| {
        let source = r"(?x)
              (?i-u: </? (?:[a-z]+:)? ( think | thinking | thought | reasoning | scratchpad ) (?: \x20[\x20-;=?-~]{0,80} )? > )
            | \[ /? (THINK) \] | ◁ /? (think) ▷ | <\| (?:begin|end) _of_ (thought) \|>
            | <\|channel\|> (?:analysis|final) | assistantfinal";
        Regex::new(source).expect("the pattern is valid")
    });
    /// Without its special tokens, the reasoning of gpt-oss starts as in `analysisWe need to…`.
    static BARE_CHANNEL: Lazy<Regex> =
        Lazy::new(|| Regex::new(r"\A[\n\r ]*analysis ?[A-Z0-9]").expect("the pattern is valid"));
    let bare = BARE_CHANNEL.find(text).map(|found| Tag {
        name: String::new(),
        is_closing: false,
        span: found.start()..found.end() - 1,
    });
    let written = TAG.captures_iter(text).map(|tag| {
        let name = tag.iter().skip(1).flatten().next();
        let closings = [
            "</",
            "[/",
            "◁/",
            "<|end",
            "<|channel|>final",
            "assistantfinal",
        ];
        Tag {
            name: name.map_or(String::new(), |name| name.as_str().to_lowercase()),
            is_closing: closings.iter().any(|start| tag[0].starts_with(start)),
            span: tag.get_match().range(),
        }
    });
    bare.into_iter().chain(written)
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
