//! The values that settings take, and how each is written.

use crate::hanoi::model::{Disk, Peg};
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

/// Reads digits. Whether the number is in range is the puzzle's to say, so a huge one saturates.
pub fn whole_number(written: &str) -> Result<u64, String> {
    if written.is_empty() || !written.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number".into());
    }
    Ok(written.parse().unwrap_or(u64::MAX))
}

pub fn switch(written: &str) -> Result<bool, String> {
    written.parse().map_err(|_| "expected true or false".into())
}

impl PegName {
    pub const FORM: &str = "a peg's label, or first, middle or last";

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
    pub const FORM: &str = "each peg's disks from the bottom up, as in `3 1 / 2 / -`";

    pub fn disk_count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn has_disk_zero(&self) -> bool {
        self.0.iter().flatten().any(|&disk| disk == 0)
    }

    /// Whether it has three pegs or more, and the disks 1 to n, each on a larger one.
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
            .ok_or_else(|| format!("expected {}", Self::FORM))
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

impl RuleSet {
    pub const NAMES: [&str; 3] = ["classic", "adjacent", "cyclic"];

    pub const FORM: &str = "`classic`, `adjacent`, `cyclic`, or moves such as `A->B B->C`";

    /// The labels that a list of moves uses.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let moves = match self {
            Self::Moves(moves) => &moves[..],
            _ => &[],
        };
        moves
            .iter()
            .flat_map(|(from, to)| [from, to])
            .filter_map(PegName::label)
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
                .ok_or_else(|| format!("expected {}", Self::FORM)),
        }
    }
}

impl Numbering {
    pub const FORM: &str = "`from-1`, `from-0` or `largest-1`";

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
        found.ok_or_else(|| format!("expected {}", Self::FORM))
    }
}
