//! What an answer marks as its thoughts, and as its result. Text is blanked and never removed, so
//! that every place stays where it was.

use crate::text::Span;
use itertools::Itertools;
use memchr::memmem;
use std::borrow::Cow;

#[derive(Clone)]
pub struct Mark {
    /// The tag or the words.
    pub span: Span,
    pub answer: Span,
    /// Tags or a box say where it ends. Otherwise it runs to the end of the text.
    pub is_enclosed: bool,
}

/// A block that is never closed runs to the end, and one that was never opened from the start.
pub fn thoughts(text: &str) -> Vec<Span> {
    let mut thoughts: Vec<Span> = Vec::new();
    let mut opened = None;
    for (tag, is_closing) in tags(text, &["think", "thinking"]) {
        if is_closing {
            thoughts.push(opened.take().unwrap_or(0)..tag.end);
        } else {
            opened.get_or_insert(tag.start);
        }
    }
    thoughts.extend(opened.map(|start| start..text.len()));
    thoughts
}

pub fn without_heading_marks(text: &str) -> Cow<'_, str> {
    let starts = [0]
        .into_iter()
        .chain(memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).map(|end| end + 1));
    blanked(
        text,
        starts
            .map(|start| start..text.len() - text[start..].trim_start_matches('#').len())
            .collect(),
    )
}

/// The braces of LaTeX's `\text{…}` would pass for those of a list.
pub fn without_typesetting(text: &str) -> Cow<'_, str> {
    const OPENING: &str = "\\text{";
    let marks = memmem::find_iter(text.as_bytes(), OPENING).filter_map(|start| {
        let inside = start + OPENING.len();
        let end = inside + text[inside..].find(['{', '}'])?;
        text[end..]
            .starts_with('}')
            .then_some([start..inside, end..end + 1])
    });
    blanked(text, marks.flatten().collect())
}

/// The last thing that is marked as the answer.
pub fn answer(text: &str) -> Option<Mark> {
    // Words within tags or a box only announce what those already mark.
    let enclosed = [in_tags(text), in_box(text)]
        .into_iter()
        .flatten()
        .max_by_key(|mark| mark.answer.end);
    let announced = announced(text).filter(|mark| {
        enclosed
            .as_ref()
            .is_none_or(|enclosed| enclosed.answer.end < mark.span.start)
    });
    announced.or(enclosed)
}

fn in_tags(text: &str) -> Option<Mark> {
    let tags = tags(text, &["answer"]).collect_vec();
    let opening = tags.iter().rposition(|(_, is_closing)| !is_closing)?;
    let (span, end) = (
        tags[opening].0.clone(),
        tags.get(opening + 1)
            .map_or(text.len(), |(closing, _)| closing.start),
    );
    Some(Mark {
        answer: span.end..end,
        is_enclosed: true,
        span,
    })
}

fn in_box(text: &str) -> Option<Mark> {
    const OPENING: &str = "\\boxed{";
    // Only the search forwards takes many bytes at once.
    let start = memmem::find_iter(text.as_bytes(), OPENING).last()?;
    let inside = start + OPENING.len();
    let mut depth = 1;
    let length = text[inside..].bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    Some(Mark {
        span: start..inside,
        answer: inside..length.map_or(text.len(), |length| inside + length),
        is_enclosed: true,
    })
}

/// After "final answer" or "the answer is", unless that only ends a sentence, as in "That is my final answer."
fn announced(text: &str) -> Option<Mark> {
    let is_at = |at: usize, words: &str| {
        text.get(at..at + words.len())
            .is_some_and(|found| found.eq_ignore_ascii_case(words))
    };
    let spellings =
        ["nswer", "NSWER"].map(|stem| memmem::find_iter(text.as_bytes(), stem).collect_vec());
    spellings
        .into_iter()
        .kmerge()
        .collect_vec()
        .into_iter()
        .rev()
        .find_map(|stem| {
            let span = ["final answer is", "final answer", "the answer is"]
                .into_iter()
                .find_map(|words| {
                    let start = stem.checked_sub(words.find("nswer")?)?;
                    is_at(start, words).then_some(start..start + words.len())
                })?;
            let rest = text[span.end..].trim_start_matches(['*', '_', ' ']);
            let ends_sentence =
                rest.is_empty() || rest.starts_with(['.', '!', ',']) && !rest.starts_with("..");
            let is_comment = ["correct", "right", "optimal", "complete", "above"]
                .iter()
                .any(|word| rest.starts_with(word));
            let answer = text.len() - rest.trim_start_matches([':', '*']).len()..text.len();
            (!ends_sentence && !is_comment).then_some(Mark {
                span,
                answer,
                is_enclosed: false,
            })
        })
}

/// Each tag with one of these names, and whether it closes.
fn tags(text: &str, names: &[&str]) -> impl Iterator<Item = (Span, bool)> {
    memchr::memchr_iter(b'<', text.as_bytes()).filter_map(move |start| {
        let is_closing = text[start + 1..].starts_with('/');
        let name_start = start + 1 + usize::from(is_closing);
        let is_named = |name: &&&str| {
            text.get(name_start..name_start + name.len() + 1)
                .and_then(|tag| tag.strip_suffix('>'))
                .is_some_and(|found| found.eq_ignore_ascii_case(name))
        };
        names
            .iter()
            .find(is_named)
            .map(|name| (start..name_start + name.len() + 1, is_closing))
    })
}

pub fn blanked(text: &str, mut spans: Vec<Span>) -> Cow<'_, str> {
    if spans.is_empty() {
        return text.into();
    }
    spans.sort_by_key(|span| span.start);
    let mut result = String::with_capacity(text.len());
    for span in spans.iter().filter(|span| !span.is_empty()) {
        result += &text[result.len()..span.start.max(result.len())];
        if let Some(spaces) = span.end.checked_sub(result.len()) {
            result += &" ".repeat(spaces);
        }
    }
    result += &text[result.len()..];
    result.into()
}
