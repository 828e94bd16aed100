//! A text's bytes, as one string or as a rope.

use super::edit::{Edit, Span, Unchanged};
use bytestring::ByteString;
use ropey::{Rope, RopeBuilder};
use std::borrow::Cow;
use std::sync::OnceLock;
use std::{fmt, iter};

/// The largest text that is analysed, in bytes. Every offset therefore fits in a `u32`.
pub const MAX_BYTES: usize = 256 << 20;

/// How many bytes, characters and lines come before some place.
pub(super) type Counts = [usize; 3];

/// A file as it was read, or a rope that is being edited. Building a rope costs more than checking
/// the file, so a file gets one only when it is edited, or its columns are counted in UTF-16.
#[derive(Clone, Default)]
pub struct Text {
    pub(super) whole: Option<ByteString>,
    /// An index of `whole`, made when a position is first asked for.
    pub(super) chunks: OnceLock<Vec<Counts>>,
    rope: OnceLock<Rope>,
}

impl Text {
    pub fn new(whole: impl Into<ByteString>) -> Self {
        Self {
            whole: Some(whole.into()),
            ..Self::default()
        }
    }

    /// A text that is cheap to clone and to edit.
    pub fn editable(whole: &str) -> Self {
        Self::of_rope(Rope::from_str(whole))
    }

    /// Where the first line starts. An editor may leave a byte-order mark before it.
    pub fn start(&self) -> usize {
        let first = self.chunks_from(0).next().unwrap_or_default();
        first.len() - first.strip_prefix('\u{feff}').unwrap_or(first).len()
    }

    pub fn end(&self) -> usize {
        self.whole
            .as_ref()
            .map_or_else(|| self.rope().len_bytes(), |whole| whole.len())
    }

    pub fn all(&self) -> Span {
        self.start()..self.end()
    }

    /// The empty span at the top, for what has no place of its own, such as a flag.
    pub fn top(&self) -> Span {
        self.start()..self.start()
    }

    pub fn contents(&self) -> Cow<'_, str> {
        self.slice(0..self.end())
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
            None => self
                .rope()
                .char_to_byte(self.rope().byte_to_char(offset.min(self.end()))),
        }
    }

    pub fn apply(&mut self, edit: &Edit) -> Unchanged {
        let unchanged = Unchanged {
            head: edit.span.start,
            tail: self.end() - edit.span.end,
        };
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
        self.end() == other.end()
            && self.rope().get_byte_slice(middle.clone()) == other.rope().get_byte_slice(middle)
    }

    fn of_rope(rope: Rope) -> Self {
        Self {
            rope: rope.into(),
            ..Self::default()
        }
    }

    pub(super) fn rope(&self) -> &Rope {
        self.rope
            .get_or_init(|| Rope::from_str(self.whole.as_deref().unwrap_or_default()))
    }

    pub(super) fn chunks_from(&self, offset: usize) -> Box<dyn Iterator<Item = &str> + '_> {
        if let Some(whole) = &self.whole {
            return Box::new(iter::once(&whole[offset..]));
        }
        let (mut chunks, start, ..) = self.rope().chunks_at_byte(offset);
        let first = chunks.next().map(|chunk| &chunk[offset - start..]);
        Box::new(first.into_iter().chain(chunks))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a text of {} bytes", self.end())
    }
}
