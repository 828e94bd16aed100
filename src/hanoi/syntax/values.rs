//! The values that settings take, and how each is written.

use super::shape::Name;
use crate::hanoi::model::{Disk, MAX_DISKS, MAX_PEGS, Peg};
use compact_str::CompactString;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub enum PegName {
    First,
    Middle,
    Last,
    Label(CompactString),
}

/// The pegs in order, each from the bottom up, with the disks numbered as they were written.
#[derive(Clone, Debug, PartialEq)]
pub struct Stacks(pub Vec<Vec<u64>>);

#[derive(Clone, Debug, PartialEq)]
pub enum RuleSet {
    Classic,
    Adjacent,
    Cyclic,
    Moves(Vec<(PegName, PegName)>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Numbering {
    #[default]
    From1,
    From0,
    Largest1,
}

/// What a setting takes, in words.
pub fn expectation(name: Name) -> String {
    match name {
        Name::Disks => format!("a whole number from 1 to {MAX_DISKS}"),
        Name::Pegs => format!("a whole number from 3 to {MAX_PEGS}"),
        Name::Budget => "a whole number".into(),
        Name::From | Name::To => "a peg's label, or first, middle or last".into(),
        Name::Start | Name::Goal => {
            "each peg's disks from the bottom up, as in `3 1 / 2 / -`".into()
        }
        Name::Rules => "`classic`, `adjacent`, `cyclic`, or moves such as `A->B B->C`".into(),
        Name::Numbering => "`from-1`, `from-0` or `largest-1`".into(),
        Name::Allow => "a code such as `detour`".into(),
    }
}

impl PegName {
    pub fn label(&self) -> Option<&str> {
        if let Self::Label(label) = self {
            Some(label)
        } else {
            None
        }
    }

    pub fn place(&self, pegs: Peg) -> Option<Peg> {
        match self {
            Self::First => Some(0),
            Self::Middle => Some((pegs - 1) / 2),
            Self::Last => Some(pegs - 1),
            Self::Label(_) => None,
        }
    }
}

impl FromStr for PegName {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "first" => Ok(Self::First),
            "middle" => Ok(Self::Middle),
            "last" => Ok(Self::Last),
            _ => Ok(Self::Label(word.into())),
        }
    }
}

impl Stacks {
    pub fn disk_count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn is_plain_position(&self) -> bool {
        let disks = self.0.iter().flatten().copied().sorted();
        let are_stacked = self.0.iter().all(|stack| stack.iter().rev().is_sorted());
        disks.eq(1..=self.disk_count() as u64) && self.0.len() >= 3 && are_stacked
    }
}

impl FromStr for Stacks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact: String = text
            .split_whitespace()
            .join(" ")
            .replace("] ", "]")
            .replace(" [", "[")
            .replace("[ ", "[")
            .replace(" ]", "]");
        let parts: Vec<&str> = match within_brackets(&compact) {
            Some(inner) => {
                let lists = within_brackets(inner).unwrap_or(inner).split("],[");
                lists.flat_map(|part| part.split("][")).collect()
            }
            None => compact.split('/').collect(),
        };
        let stack = |part: &&str| -> Option<Vec<u64>> {
            let disks = part
                .split([' ', ','])
                .filter(|disk| !disk.is_empty() && part.trim() != "-");
            disks.map(|disk| disk.parse().ok()).collect()
        };
        let stacks: Option<Vec<_>> = parts.iter().map(stack).collect();
        stacks
            .filter(|stacks| stacks.len() > 1)
            .map(Self)
            .ok_or_else(|| format!("expected {}", expectation(Name::Start)))
    }
}

fn within_brackets(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']')
}

impl fmt::Display for Stacks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stack = |disks: &Vec<u64>| match disks[..] {
            [] => "-".into(),
            _ => disks.iter().join(" "),
        };
        write!(f, "{}", self.0.iter().map(stack).format(" / "))
    }
}

impl FromStr for RuleSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact = text.split("->").map(str::trim).join("->");
        let allowed = |pair: &str| {
            let pegs = pair.split("->").filter(|peg| !peg.is_empty());
            let (from, to) = pegs.collect_tuple()?;
            from.parse().ok().zip(to.parse().ok())
        };
        let moves: Option<Vec<_>> = compact
            .split([' ', '\t', ','])
            .filter(|pair| !pair.is_empty())
            .map(allowed)
            .collect();
        match compact.to_lowercase().as_str() {
            "classic" => Ok(Self::Classic),
            "adjacent" => Ok(Self::Adjacent),
            "cyclic" => Ok(Self::Cyclic),
            _ => moves
                .filter(|moves| !moves.is_empty())
                .map(Self::Moves)
                .ok_or_else(|| format!("expected {}", expectation(Name::Rules))),
        }
    }
}

impl Numbering {
    pub const ALL: [Self; 3] = [Self::From1, Self::From0, Self::Largest1];

    pub fn name(self) -> &'static str {
        ["from-1", "from-0", "largest-1"][self as usize]
    }

    /// The model's number for a disk that is written so. It is 0 for one that cannot exist.
    pub fn disk(self, written: u64, disks: Disk) -> Disk {
        let disk = match self {
            Self::From1 => written,
            Self::From0 => written.saturating_add(1),
            Self::Largest1 if written == 0 => 0,
            Self::Largest1 => (u64::from(disks) + 1).saturating_sub(written),
        };
        Disk::try_from(disk).unwrap_or(0)
    }

    /// How a disk is written.
    pub fn written(self, disk: Disk, disks: Disk) -> u64 {
        match self {
            Self::From1 => disk.into(),
            Self::From0 => disk.saturating_sub(1).into(),
            Self::Largest1 => (disks + 1).saturating_sub(disk).into(),
        }
    }
}

impl FromStr for Numbering {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL
            .into_iter()
            .find(|numbering| numbering.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("expected {}", expectation(Name::Numbering)))
    }
}
