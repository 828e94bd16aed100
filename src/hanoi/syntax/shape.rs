//! What a piece of text is. Equal pieces share one shape, whose spans count from the piece's start.

use crate::text::Span;
use compact_str::CompactString;
use itertools::Itertools;
use std::str::FromStr;
use std::sync::Arc;
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The bytes of the piece, with any line end.
    pub length: usize,
    pub line_ends: u32,
    /// Without the spaces around it and the comment.
    pub content: Span,
    pub comment: Option<Span>,
    /// By how much brackets deepen within it: at the deepest, and by its end.
    pub nesting: (i32, i32),
    pub kind: Kind,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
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
    pub name: Name,
    pub keyword: Span,
    pub value: Span,
    /// It has a `:` or `=`, so it may as well be a line of a program's report.
    pub is_field: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Name {
    Disks,
    Pegs,
    From,
    To,
    Budget,
    Start,
    Goal,
    Rules,
    Numbering,
    Allow,
}

/// A way to write moves. Of two that explain as much of a text, the earlier is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Notation {
    Table,
    Pddl,
    #[default]
    Arrow,
    Sentence,
    Keys,
    Bare,
    Pair,
    Wording,
    /// Only printed positions, whose differences are the moves.
    Positions,
    /// The one that the grader declares.
    Template,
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
    /// It names its disk by a word such as `small`, which is not checked.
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
    /// Makes the shape of a piece that is passed over.
    pub fn blank(length: usize, line_ends: u32) -> Self {
        Self {
            length,
            line_ends,
            ..Self::default()
        }
    }

    pub fn parsed_move(&self) -> Option<&ParsedMove> {
        match &self.kind {
            Kind::Move(parsed) => Some(parsed),
            _ => None,
        }
    }
}

impl ParsedMove {
    /// Whether both name the same pegs, and the same disk if both name one.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let are_same = |own: &Word, other: &Word| own.text.eq_ignore_ascii_case(&other.text);
        let agree = |own: Option<&Word>, other: Option<&Word>| {
            own.zip(other).map(|(own, other)| are_same(own, other))
        };
        let disks = || {
            agree(
                self.disk.as_ref().or(self.lead.as_ref()),
                other.disk.as_ref().or(other.lead.as_ref()),
            )
        };
        are_same(&self.to, &other.to)
            && agree(self.from.as_ref(), other.from.as_ref()) == Some(true)
            && disks() != Some(false)
    }

    /// Where the number is that may count the steps.
    pub fn counter(&self) -> Option<&Span> {
        self.step
            .as_ref()
            .or(self.lead.as_ref().map(|lead| &lead.span))
    }
}

impl Notation {
    /// Those that are guessed, or that a flag may name.
    pub fn guessed() -> impl Iterator<Item = Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .filter(|&notation| notation != Self::Template)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::guessed().find(|known| known.name().eq_ignore_ascii_case(name));
        let names = || Self::guessed().map(Self::name).join(", ");
        found.ok_or_else(|| format!("the notations are {}", names()))
    }
}

impl Name {
    pub fn keywords() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().map(|name| name.keyword())
    }

    pub fn keyword(self) -> &'static str {
        self.into()
    }

    pub fn of(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}
