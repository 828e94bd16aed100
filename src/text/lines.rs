//! Lines. Only LF, CRLF and CR end one.

use super::buffer::Text;
use super::edit::{Edit, Span};
use memchr::{memchr2, memrchr2};
use std::borrow::Cow;
use std::iter;

#[derive(Default)]
pub struct Line<'a> {
    pub start: usize,
    /// The line, without its line end.
    pub text: Cow<'a, str>,
    /// Where the next line starts.
    pub next: usize,
}

/// The length of the first line of `text`, without and with its line end.
#[inline]
pub fn line_length(text: &str) -> (usize, usize) {
    let bytes = text.as_bytes();
    match memchr2(b'\n', b'\r', bytes) {
        Some(end) if bytes[end..].starts_with(b"\r\n") => (end, end + 2),
        Some(end) => (end, end + 1),
        None => (bytes.len(), bytes.len()),
    }
}

impl Line<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    /// A span within this line, as a span of the text.
    pub fn absolute(&self, span: &Span) -> Span {
        self.start + span.start..self.start + span.end
    }

    /// The part of the line before an offset in the text.
    pub fn before(&self, offset: usize) -> &str {
        &self.text[..offset.clamp(self.start, self.end()) - self.start]
    }

    /// The offset of the character in `column`, or of the end of the line.
    pub fn offset_of(&self, column: usize) -> usize {
        self.text
            .char_indices()
            .nth(column)
            .map_or(self.end(), |(at, _)| self.start + at)
    }
}

impl Text {
    /// The lines that `span` touches. Nothing follows a final line end.
    pub fn lines(&self, span: Span) -> impl Iterator<Item = Line<'_>> {
        let mut next = self.line_start(span.start);
        let mut chunks = self.chunks_from(next);
        let mut rest = "";
        let end = self.end().min(span.end.max(next + 1));
        iter::from_fn(move || {
            let start = next;
            if start >= end {
                return None;
            }
            let mut text = Cow::Borrowed("");
            loop {
                // A rope never parts CR from LF.
                let (length, with_end) = line_length(rest);
                text += &rest[..length];
                next += with_end;
                rest = &rest[with_end..];
                let is_open = length == with_end;
                if is_open && let Some(chunk) = chunks.next() {
                    rest = chunk;
                } else {
                    return Some(Line { start, text, next });
                }
            }
        })
    }

    pub fn line_at(&self, offset: usize) -> Line<'_> {
        let last = || Line {
            start: self.end(),
            next: self.end(),
            ..Line::default()
        };
        self.lines(offset..offset).next().unwrap_or_else(last)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        let start = match &self.whole {
            Some(whole) => {
                let bytes = whole.as_bytes();
                let in_crlf = offset > 0 && bytes[offset - 1..].starts_with(b"\r\n");
                let before = &bytes[..offset - usize::from(in_crlf)];
                memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)
            }
            None => self.rope().line_to_byte(self.rope().byte_to_line(offset)),
        };
        start.max(self.start())
    }

    /// The line end that new lines should have.
    pub fn newline(&self) -> String {
        let first = self.line_at(0);
        let ending = self.slice(first.end()..first.next);
        if ending.is_empty() {
            "\n".into()
        } else {
            ending.into()
        }
    }

    /// Puts `lines`, each ending in LF, before the line that starts at `at` or at the very end.
    pub fn insert_lines(&self, at: usize, lines: &str) -> Edit {
        let opening = if self.line_start(at) == at { "" } else { "\n" };
        Edit::insert(
            at,
            format!("{opening}{lines}").replace('\n', &self.newline()),
        )
    }

    /// Rewrites each line with `tidy`, and ends the text with exactly one line end.
    pub fn tidy_lines(&self, mut tidy: impl FnMut(&Line) -> String) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut content_end = self.start();
        for line in self.lines(self.all()) {
            let mut tidied = tidy(&line);
            if !tidied.is_empty() {
                content_end = line.next;
                if line.next == line.end() {
                    tidied += &self.newline();
                }
            }
            if tidied != line.text {
                edits.push(Edit::replace(line.span(), tidied));
            }
        }
        if content_end < self.end() {
            edits.retain(|edit| edit.span.start < content_end);
            edits.push(Edit::replace(content_end..self.end(), ""));
        }
        edits
    }
}
