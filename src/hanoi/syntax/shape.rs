//! What a piece of text is. Equal pieces share one shape, whose spans count from the piece's start.

use super::notation::Notation;
use super::settings::Setting;
use super::sizes::Size;
use crate::text::Span;
use compact_str::CompactString;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The bytes of the piece, with any line end.
    pub length: usize,
    pub line_ends: u32,
    /// Where the piece's text is, without its comment and the spaces around it.
    pub content: Span,
    pub comment: Option<Span>,

    pub nesting: Nesting,
    pub kind: PieceKind,
}

/// By how much brackets deepen within a text. For `[[1, 0, 2],` the deepest is 2 and the change is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nesting {
    pub deepest: i32,
    pub change: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum PieceKind {
    /// Spaces, a comment, a fence, a rule, or the brackets of a list.
    #[default]
    Blank,
    /// The heading of a table.
    Heading,
    Setting(SettingLine),
    Move(Arc<ParsedMove>),
    /// A printed position, or one peg of it.
    Stacks,
    Broken(Broken),
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SettingLine {
    pub setting: Setting,
    pub keyword: Span,
    pub value: Span,
    /// It has a `:` or `=`, so it may as well be a line of a program's report.
    pub is_field: bool,
}

/// A move as it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ParsedMove {
    pub notation: Notation,
    pub step: Option<Span>,
    /// A number that may be the step or the disk. Only the whole list can tell.
    pub lead: Option<Word>,
    pub disk: Option<Word>,
    /// The disk's place among the declared names, from 1. It is 0 for any other name.
    pub declared_disk: Option<u8>,
    pub from: Option<Word>,
    pub source: Source,
    pub to: Word,
    /// The text of the move itself, without a prompt, a remark or the brackets of a list.
    pub core: Span,
    /// Words around the move that are no part of it.
    pub remarks: Vec<Span>,
    /// Where a position is printed with it.
    pub position: Option<Span>,
    /// It names its disk by a word such as `red`, which is not checked.
    pub describes_disk: bool,
    /// A digest of its first word, which tells the lines of a list from prose about it.
    pub opening: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Word {
    pub span: Span,
    pub text: CompactString,
}

/// What the `from` of a move is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Source {
    #[default]
    Peg,
    /// A number with no word to say what it is. It is the disk if the pegs are no numbers.
    Number,
    /// The same in a sentence, as in `Move 1 to 3`, where it may be the disk even among numbered pegs.
    PegOrDisk,
    /// The disk or the bare peg that the moving disk lies on. So is `to`.
    Support,
}

/// Why something that was meant to be a move is none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Broken {
    Incomplete,
    /// It could be read in more than one way, or holds more than one move.
    Ambiguous,
    /// Its words say one move, and a tuple beside them another.
    Contradicted,
    /// No notation has read it, but a second look finds that it may be a move.
    PassedOver,
    /// It says that the move is not made.
    Denied,
    SeveralDisks,
    /// Dots stand for moves.
    Elision,
    Undecodable,
    /// What is marked as the answer has no list, or a choice of them.
    NoOneList,
    /// It is not in the declared format.
    OffTemplate,
    /// A table's row has a second move in further columns.
    TwoGroups,
    /// Two printed positions are not one move apart. The disks that moved are given.
    Leap(Vec<u64>),
    /// A printed position does not have the pegs and disks of the one before.
    OtherDisks,
}

impl Shape {
    /// The shape of so many bytes that are passed over.
    pub fn blank(length: usize) -> Self {
        Self {
            length,
            ..Self::default()
        }
    }

    pub fn parsed_move(&self) -> Option<&ParsedMove> {
        match &self.kind {
            PieceKind::Move(parsed) => Some(parsed),
            _ => None,
        }
    }

    /// Whether it is a position, or a move with the position after it.
    pub fn prints_position(&self) -> bool {
        self.kind == PieceKind::Stacks
            || self
                .parsed_move()
                .is_some_and(|parsed| parsed.position.is_some())
    }
}

impl ParsedMove {
    /// Whether both name the same pegs, and the same disk if both name one.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let are_same = |own: &Word, other: &Word| own.text.eq_ignore_ascii_case(&other.text);
        let (Some(own_source), Some(other_source)) = (&self.from, &other.from) else {
            return false;
        };
        if !are_same(own_source, other_source) || !are_same(&self.to, &other.to) {
            return false;
        }
        let (Some(own_disk), Some(other_disk)) = (self.disk_or_lead(), other.disk_or_lead()) else {
            return true;
        };
        // A size says nothing against a number, since only the puzzle can tell which disk it is.
        are_same(own_disk, other_disk)
            || Size::of(&own_disk.text).is_some() != Size::of(&other_disk.text).is_some()
    }

    /// The word that names the disk, or else the leading number that may do so.
    pub fn disk_or_lead(&self) -> Option<&Word> {
        self.disk.as_ref().or(self.lead.as_ref())
    }

    /// Where the number is that may count the steps.
    pub fn counter(&self) -> Option<&Span> {
        self.step
            .as_ref()
            .or(self.lead.as_ref().map(|lead| &lead.span))
    }
}
