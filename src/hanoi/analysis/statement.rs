//! What each shape of a script means, once its labels and numbers are settled.

use crate::hanoi::model::{Attempt, Disk, Spot};
use crate::hanoi::syntax::native::values::Numbering;
use crate::hanoi::syntax::{
    Broken, Labels, ParsedMove, PieceKind, Script, Setting, Shape, Size, Source, Word, disk_letter,
    is_disk_code, number_in,
};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statement {
    Blank,
    Move(Attempt),
    UnknownPeg,
    Stacks,
    /// `may_follow` if it could also be a line of a program's report, such as `Disks: 3`.
    Setting {
        may_follow: bool,
    },
    /// A line such as `Move 2 disks to B`. Above the moves it states the task, and among them it cheats.
    SeveralDisks,
    Broken,
    Text,
}

/// What a text is to the puzzle that it is judged against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextRole {
    /// It sets its own puzzle.
    Script,
    /// It answers a puzzle that is given, so its setting lines mean nothing.
    Answer,
}

/// What only the whole script can settle about the numbers in its moves.
#[derive(Clone, Copy, Debug)]
pub struct NumberRoles {
    /// A leading number is the step, and not the disk.
    pub is_numbered: bool,
    /// A number before the destination is the disk, and not the source.
    pub is_by_disk: bool,
    /// The text does not say which, so legality picks.
    pub is_ambiguous: bool,
    /// Pegs that are digits count from 0, although none is 0.
    pub counts_from_0: bool,
    /// A plan names a disk as a place, so a peg there is its bare floor.
    pub has_supports: bool,
    /// The disks are `S`, `M` and `L`, and not letters of the alphabet.
    pub has_size_initials: bool,
    /// Some disk is called the smallest, or the largest, so that among many `small` or `large` may be another.
    pub names_smallest: bool,
    pub names_largest: bool,
}

/// Everything that a shape is interpreted by.
pub struct Context<'a> {
    pub roles: NumberRoles,
    pub labels: &'a Labels,
    pub numbering: Numbering,
    pub disks: Disk,
    pub text_role: TextRole,
}

impl NumberRoles {
    pub fn of(script: &Script) -> Self {
        let all = script.move_count();
        let from_number = script
            .count_moves(|parsed| matches!(parsed.source, Source::Number | Source::PegOrDisk));
        let to_number =
            script.count_moves(|parsed| parsed.to.text.bytes().all(|byte| byte.is_ascii_digit()));
        // In `1 -> C` the number is a disk, unless it is a lone slip among other moves.
        let is_lone_slip = from_number == 1 && all > 1;
        let is_by_disk = from_number > 0 && !is_lone_slip && to_number == 0;
        let are_all_open =
            all > 0 && script.count_moves(|parsed| parsed.source == Source::PegOrDisk) == all;
        let names_disk_as_place = |parsed: &ParsedMove| {
            parsed
                .from
                .iter()
                .chain([&parsed.to])
                .any(|place| is_disk_code(&place.text))
        };
        let disk_words = || {
            script
                .moves()
                .filter_map(|(parsed, _)| Some(parsed.disk.as_ref()?.text.as_str()))
        };
        let names = |size| disk_words().any(|word| Size::of(word) == Some(size));
        Self {
            has_size_initials: disk_words().all(|word| Size::of_initial(word).is_some()),
            names_smallest: names(Size::FromSmallest(1)),
            names_largest: names(Size::FromLargest(1)),
            is_numbered: script.is_numbered(),
            is_by_disk,
            is_ambiguous: !is_by_disk && are_all_open,
            counts_from_0: false,
            has_supports: script.count_moves(names_disk_as_place) > 0,
        }
    }

    /// The word of a move that names its disk.
    pub fn disk(self, parsed: &ParsedMove) -> Option<&Word> {
        match (&parsed.disk, &parsed.from) {
            (Some(disk), _) => Some(disk),
            (None, Some(from)) if self.leads_with_disk(parsed) => Some(from),
            _ if self.is_numbered => None,
            _ => parsed.lead.as_ref(),
        }
    }

    /// Where a move's step number is.
    pub fn step(self, parsed: &ParsedMove) -> Option<&Span> {
        if self.is_numbered {
            parsed.counter()
        } else {
            parsed.step.as_ref()
        }
    }

    pub fn source(self, parsed: &ParsedMove) -> Option<&Word> {
        parsed
            .from
            .as_ref()
            .filter(|_| !self.leads_with_disk(parsed))
    }

    /// The words of a move that name pegs.
    pub fn pegs(self, parsed: &ParsedMove) -> impl Iterator<Item = &Word> {
        let places = self.source(parsed).into_iter().chain([&parsed.to]);
        places.filter(|place| parsed.source != Source::Support || !is_disk_code(&place.text))
    }

    /// The size by which a move names its disk, unless the grader has declared that name.
    pub fn size(self, parsed: &ParsedMove) -> Option<Size> {
        let word = &parsed.disk.as_ref()?.text;
        match parsed.declared_disk {
            Some(_) => None,
            None if self.has_size_initials => Size::of_initial(word),
            None => Size::of(word),
        }
    }

    /// The disk that has a size, in a tower of so many. `None` if several may have it.
    pub fn disk_of_size(self, size: Size, disks: Disk) -> Option<Disk> {
        let rank = |rank: u64| Disk::try_from(rank).unwrap_or(Disk::MAX);
        match size {
            Size::FromSmallest(place) => Some(rank(place)),
            Size::FromLargest(place) => Some((disks + 1).saturating_sub(rank(place))),
            Size::Small if disks <= 3 || !self.names_smallest => Some(1),
            Size::Large if disks <= 3 || !self.names_largest => Some(disks),
            Size::Medium if disks == 3 => Some(2),
            _ => None,
        }
    }

    /// The number by which a move names its disk.
    pub fn disk_number(self, parsed: &ParsedMove) -> Option<u64> {
        if self.size(parsed).is_some() {
            return None;
        }

        let written = |word: &Word| {
            number_in(&word.text)
                .or_else(|| disk_letter(&word.text))
                .unwrap_or(u64::MAX)
        };
        parsed
            .declared_disk
            .map(u64::from)
            .or_else(|| self.disk(parsed).map(written))
    }

    fn leads_with_disk(self, parsed: &ParsedMove) -> bool {
        self.is_by_disk && matches!(parsed.source, Source::Number | Source::PegOrDisk)
    }
}

impl Statement {
    pub fn of(shape: &Shape, context: &Context) -> Self {
        match &shape.kind {
            PieceKind::Blank | PieceKind::Heading => Self::Blank,
            // `to C` alone may be what is left of a move, so even a grader does not pass over it.
            PieceKind::Setting(line)
                if context.text_role == TextRole::Answer
                    && !matches!(line.setting, Setting::From | Setting::To) =>
            {
                Self::Blank
            }
            PieceKind::Setting(line) => Self::Setting {
                may_follow: line.is_field,
            },
            PieceKind::Move(parsed) => {
                match attempt(parsed, context) {
                    // `Move the smaller disk to C` does not say which disk moves.
                    Some(Attempt {
                        disk: None,
                        from: None,
                        ..
                    }) => Self::Broken,
                    Some(attempt) => Self::Move(attempt),
                    None => Self::UnknownPeg,
                }
            }
            PieceKind::Stacks => Self::Stacks,
            PieceKind::Broken(Broken::SeveralDisks) => Self::SeveralDisks,
            PieceKind::Broken(_) => Self::Broken,
            PieceKind::Text => Self::Text,
        }
    }

    pub fn attempt(self) -> Option<Attempt> {
        if let Self::Move(attempt) = self {
            Some(attempt)
        } else {
            None
        }
    }

    pub fn is_move(self) -> bool {
        matches!(self, Self::Move(_) | Self::UnknownPeg)
    }

    /// Whether it is a move between known pegs, or nothing at all.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Move(_) | Self::Blank)
    }

    /// Whether such a piece stops the judge. It has `number` moves up to and including it, of `total`.
    pub fn is_unreadable(self, number: usize, total: usize) -> bool {
        let is_between = 0 < number && number < total;
        match self {
            Self::Blank | Self::Move(_) | Self::Stacks => false,
            Self::UnknownPeg | Self::Broken => true,
            Self::SeveralDisks => number > 0,
            Self::Setting { may_follow } => is_between || (number > 0 && !may_follow),
            Self::Text => is_between,
        }
    }
}

/// `None` if it names a peg that there is not.
fn attempt(parsed: &ParsedMove, context: &Context) -> Option<Attempt> {
    let disk = |number: u64| context.numbering.disk(number, context.disks);
    let spot = |word: &Word| match parsed.source {
        Source::Support if is_disk_code(&word.text) => {
            Some(Spot::Disk(disk(number_in(&word.text)?)))
        }
        Source::Support if context.roles.has_supports => {
            context.labels.peg(&word.text).map(Spot::Floor)
        }
        _ => context.labels.peg(&word.text).map(Spot::Peg),
    };
    let from = match context.roles.source(parsed) {
        Some(word) => Some(spot(word)?),
        None => None,
    };
    let named = match context.roles.size(parsed) {
        Some(size) => context.roles.disk_of_size(size, context.disks),
        None => context.roles.disk_number(parsed).map(disk),
    };
    Some(Attempt {
        disk: parsed.declared_disk.or(named),
        from,
        to: spot(&parsed.to)?,
    })
}
