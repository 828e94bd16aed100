//! What each shape of a script means, once its labels and numbers are settled.

use crate::hanoi::model::{Attempt, Disk, Spot};
use crate::hanoi::syntax::settings::Numbering;
use crate::hanoi::syntax::{
    Broken, Kind, Labels, Name, Script, Shape, Source, Word, Written, is_disk_code, number_in,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    Blank,
    Move(Attempt),
    UnknownPeg,
    Stacks,
    /// `may_follow` if it could also be a line of a program's report, such as `Disks: 3`.
    Setting {
        may_follow: bool,
    },
    /// The task if it heads the moves, and otherwise a cheat.
    SeveralDisks,
    Broken,
    Text,
}

/// What only the whole script can settle about the numbers in its moves.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// A leading number is the step, and not the disk.
    pub is_numbered: bool,
    /// A number before the destination is the disk, and not the source.
    pub is_by_disk: bool,
    /// The text does not say which, so legality picks.
    pub is_ambiguous: bool,
}

/// Everything that a shape is interpreted by.
pub struct Key<'a> {
    pub reading: Reading,
    pub labels: &'a Labels,
    pub numbering: Numbering,
    pub disks: Disk,
    pub is_grading: bool,
}

impl Reading {
    pub fn of(script: &Script) -> Self {
        let count = |is_counted: fn(&Written) -> bool| {
            script
                .moves()
                .filter(|(written, _)| is_counted(written))
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        let open = count(|written| matches!(written.source, Source::Number | Source::PegOrDisk));
        let to_numbered_peg =
            count(|written| written.to.text.bytes().all(|byte| byte.is_ascii_digit()));
        // In `1 -> C` the number is a disk, unless it is a lone slip among other moves.
        let is_by_disk = to_numbered_peg == 0 && open > (count(|_| true) - open).min(1);
        let is_ambiguous =
            !is_by_disk && open > 0 && count(|written| written.source != Source::PegOrDisk) == 0;
        Self {
            is_numbered: script.is_numbered(),
            is_by_disk,
            is_ambiguous,
        }
    }

    pub fn disk(self, written: &Written) -> Option<&Word> {
        let lead = written.lead.as_ref().filter(|_| !self.is_numbered);
        written
            .disk
            .as_ref()
            .or(written
                .from
                .as_ref()
                .filter(|_| self.leads_with_disk(written)))
            .or(lead)
    }

    pub fn source(self, written: &Written) -> Option<&Word> {
        written
            .from
            .as_ref()
            .filter(|_| !self.leads_with_disk(written))
    }

    /// The words of a move that name pegs.
    pub fn pegs(self, written: &Written) -> impl Iterator<Item = &Word> {
        let places = self.source(written).into_iter().chain([&written.to]);
        places.filter(|place| written.source != Source::Support || !is_disk_code(&place.text))
    }

    pub fn disk_number(self, written: &Written) -> Option<u64> {
        self.disk(written)
            .map(|word| number_in(&word.text).unwrap_or(u64::MAX))
    }

    fn leads_with_disk(self, written: &Written) -> bool {
        self.is_by_disk && matches!(written.source, Source::Number | Source::PegOrDisk)
    }
}

impl Sense {
    pub fn of(shape: &Shape, key: &Key) -> Self {
        match &shape.kind {
            Kind::Blank | Kind::Heading => Self::Blank,
            // `to C` alone may be what is left of a move, so even a grader does not pass over it.
            Kind::Setting(line)
                if key.is_grading && !matches!(line.name, Name::From | Name::To) =>
            {
                Self::Blank
            }
            Kind::Setting(line) => Self::Setting {
                may_follow: line.is_field,
            },
            Kind::Move(written) => attempt(written, key).map_or(Self::UnknownPeg, Self::Move),
            Kind::Stacks => Self::Stacks,
            Kind::Broken(Broken::SeveralDisks) => Self::SeveralDisks,
            Kind::Broken(_) => Self::Broken,
            Kind::Text => Self::Text,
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

    /// For a piece that has `number` moves up to and including it, of `total`.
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
fn attempt(written: &Written, key: &Key) -> Option<Attempt> {
    let disk = |number: u64| key.numbering.disk(number, key.disks);
    let spot = |word: &Word| match written.source {
        Source::Support if is_disk_code(&word.text) => {
            Some(Spot::Disk(disk(number_in(&word.text)?)))
        }
        Source::Support => key.labels.peg(&word.text).map(Spot::Floor),
        _ => key.labels.peg(&word.text).map(Spot::Peg),
    };
    let from = match key.reading.source(written) {
        Some(word) => Some(spot(word)?),
        None => None,
    };
    Some(Attempt {
        disk: key.reading.disk_number(written).map(disk),
        from,
        to: spot(&written.to)?,
    })
}
