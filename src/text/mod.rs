//! The document: its bytes, lines and positions. Knows nothing of any language or of the protocol.

mod encoding;
mod lines;
mod measure;
mod position;
mod syntax;

pub use encoding::{Encoding, decode, describe_undecodable, printable};
pub use lines::{Line, line_length};
pub use position::{Locator, Position, Unit};
pub use syntax::{LineParser, Node, leaves};

use ropey::{Rope, RopeBuilder};
use std::{borrow::Cow, iter, ops::Range, sync::OnceLock};

/// The largest text that is analysed, in bytes. Every offset therefore fits in a `u32`.
pub const MAX_BYTES: usize = 256 << 20;

/// Byte offsets into a [`Text`].
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// How many bytes at the start and at the end two versions of a text have in common.
#[derive(Clone, Copy, Debug)]
pub struct Unchanged {
    pub head: usize,
    pub tail: usize,
}

/// A file as it was read, or a rope that is being edited. Building a rope costs more than checking
/// the file, so a file gets one only when it is edited, or its columns are counted in UTF-16.
#[derive(Clone, Default)]
pub struct Text {
    whole: Option<String>,
    /// Of `whole`, once a position is asked for.
    chunks: OnceLock<Vec<measure::Counts>>,
    rope: OnceLock<Rope>,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }
}

impl Unchanged {
    pub const ALL: Self = Self { head: usize::MAX, tail: usize::MAX };

    /// What is still unchanged after a further edit.
    pub fn and(self, later: Self) -> Self {
        Self { head: self.head.min(later.head), tail: self.tail.min(later.tail) }
    }
}

impl Text {
    pub fn new(whole: impl Into<String>) -> Self {
        Self { whole: Some(whole.into()), ..Self::default() }
    }

    /// A text that is cheap to clone and to edit.
    pub fn editable(whole: &str) -> Self {
        Self::of_rope(Rope::from_str(whole))
    }

    pub fn end(&self) -> usize {
        self.whole.as_ref().map_or_else(|| self.rope().len_bytes(), String::len)
    }

    /// Where the first line starts. An editor may leave a byte-order mark before it.
    pub fn start(&self) -> usize {
        let first = self.chunks_from(0).next().unwrap_or_default();
        first.len() - first.strip_prefix('\u{feff}').unwrap_or(first).len()
    }

    pub fn all(&self) -> Span {
        self.start()..self.end()
    }

    pub fn slice(&self, span: Span) -> Cow<'_, str> {
        match &self.whole {
            Some(whole) => Cow::Borrowed(&whole[span]),
            None => self.rope().byte_slice(span).into(),
        }
    }

    /// The start of the character at `offset`, or the end of the text.
    pub fn floor(&self, offset: usize) -> usize {
        match &self.whole {
            Some(whole) => whole.floor_char_boundary(offset),
            None => self.rope().char_to_byte(self.rope().byte_to_char(offset.min(self.end()))),
        }
    }

    pub fn apply(&mut self, edit: &Edit) -> Unchanged {
        let unchanged = Unchanged { head: edit.span.start, tail: self.end() - edit.span.end };
        let mut rope = self.rope().clone();
        let chars = rope.byte_to_char(edit.span.start)..rope.byte_to_char(edit.span.end);
        rope.remove(chars.clone());
        rope.insert(chars.start, &edit.text);
        *self = Self::of_rope(rope);
        unchanged
    }

    /// A copy with `edits` applied. One that overlaps an earlier one is left out.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let mut builder = RopeBuilder::new();
        let mut done = 0;
        for edit in edits {
            if edit.span.start >= done {
                builder.append(&self.slice(done..edit.span.start));
                builder.append(&edit.text);
                done = edit.span.end;
            }
        }
        builder.append(&self.slice(done..self.end()));
        Self::of_rope(builder.finish())
    }

    /// Whether both texts are the same, given that they can only differ outside `unchanged`.
    pub fn equals(&self, other: &Self, unchanged: Unchanged) -> bool {
        let end = self.end().saturating_sub(unchanged.tail);
        let middle = unchanged.head.min(end)..end;
        self.end() == other.end() && self.rope().byte_slice(middle.clone()) == other.rope().byte_slice(middle)
    }

    fn of_rope(rope: Rope) -> Self {
        Self { rope: rope.into(), ..Self::default() }
    }

    fn rope(&self) -> &Rope {
        self.rope.get_or_init(|| Rope::from_str(self.whole.as_deref().unwrap_or_default()))
    }

    fn chunks_from(&self, offset: usize) -> Box<dyn Iterator<Item = &str> + '_> {
        if let Some(whole) = &self.whole {
            return Box::new(iter::once(&whole[offset..]));
        }
        let (mut chunks, start, ..) = self.rope().chunks_at_byte(offset);
        let first = chunks.next().map(|chunk| &chunk[offset - start..]);
        Box::new(first.into_iter().chain(chunks))
    }
}
