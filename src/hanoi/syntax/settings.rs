//! What the lines above the moves declare, and the flags that override them.

use super::script::Piece;
use super::shape::{Kind, Name, Notation, SettingLine};
use crate::hanoi::model::{Disk, MAX_DISKS, MAX_PEGS, Peg};
use crate::text::{Span, Text};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// What the command line, or a record of `grade`, says of the puzzle and of the text.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub disks: Option<u64>,
    pub pegs: Option<u64>,
    pub from: Option<PegName>,
    pub to: Option<PegName>,
    pub budget: Option<u64>,
    pub start: Option<Stacks>,
    pub goal: Option<Stacks>,
    pub rules: Option<RuleSet>,
    pub numbering: Option<Numbering>,
    pub notation: Option<Notation>,
    /// The text is a longer answer, of which only a part is to be judged.
    pub extract: bool,
    /// Nothing in the text changes the puzzle.
    pub is_grading: bool,
    /// What the shell writes before the name of one of these in a message, such as `--` for a flag.
    pub prefix: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PegName {
    First,
    Middle,
    Last,
    Label(String),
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

/// A value, and where it comes from.
#[derive(Clone, Debug)]
pub struct Given<T> {
    pub value: T,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub name: Name,
    /// `None` for a flag.
    pub span: Option<Span>,
}

#[derive(Default)]
pub struct Settings {
    pub disks: Option<Given<u64>>,
    pub pegs: Option<Given<u64>>,
    pub from: Option<Given<PegName>>,
    pub to: Option<Given<PegName>>,
    pub budget: Option<Given<u64>>,
    pub start: Option<Given<Stacks>>,
    pub goal: Option<Given<Stacks>>,
    pub rules: Option<Given<RuleSet>>,
    pub numbering: Option<Given<Numbering>>,
    /// The values of `allow`.
    pub allowed: Vec<Span>,
    pub faults: Vec<(Origin, SettingFault)>,
}

pub enum SettingFault {
    /// The value is not what the setting takes.
    Malformed {
        written: String,
    },
    Repeated {
        first: Option<Span>,
    },
}

impl Options {
    /// The keys with which a record sets its own puzzle.
    pub const KEYS: [&str; 9] = [
        "disks",
        "pegs",
        "from",
        "to",
        "budget",
        "start",
        "goal",
        "rules",
        "numbering",
    ];

    /// Sets one of [`Self::KEYS`] from its value as text, or says what is wrong with that.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        fn parse<T: FromStr<Err: ToString>>(value: &str) -> Result<Option<T>, String> {
            // A data frame writes whole numbers as `3.0`.
            let parsed = value.strip_suffix(".0").unwrap_or(value).parse();
            parsed.map(Some).map_err(|error: T::Err| error.to_string())
        }
        match key {
            "disks" => self.disks = parse(value)?,
            "pegs" => self.pegs = parse(value)?,
            "from" => self.from = parse(value)?,
            "to" => self.to = parse(value)?,
            "budget" => self.budget = parse(value)?,
            "start" => self.start = parse(value)?,
            "goal" => self.goal = parse(value)?,
            "rules" => self.rules = parse(value)?,
            "numbering" => self.numbering = parse(value)?,
            _ => return Err("there is no such setting".into()),
        }
        Ok(())
    }
}

impl Settings {
    pub fn read<'a>(
        text: &Text,
        above: impl Iterator<Item = Piece<'a>>,
        options: &Options,
    ) -> Self {
        let mut settings = Self {
            disks: Given::flag(Name::Disks, options.disks),
            pegs: Given::flag(Name::Pegs, options.pegs),
            from: Given::flag(Name::From, options.from.clone()),
            to: Given::flag(Name::To, options.to.clone()),
            budget: Given::flag(Name::Budget, options.budget),
            start: Given::flag(Name::Start, options.start.clone()),
            goal: Given::flag(Name::Goal, options.goal.clone()),
            rules: Given::flag(Name::Rules, options.rules.clone()),
            numbering: Given::flag(Name::Numbering, options.numbering),
            ..Self::default()
        };
        for piece in above.filter(|_| !options.is_grading) {
            if let Kind::Setting(line) = &piece.shape.kind
                && !is_heading(text, &piece, line)
            {
                let span = if line.value.is_empty() {
                    piece.content()
                } else {
                    piece.absolute(&line.value)
                };
                settings.add(
                    Origin {
                        name: line.name,
                        span: Some(span),
                    },
                    text.slice(piece.absolute(&line.value)).trim(),
                );
            }
        }
        settings
    }

    fn add(&mut self, origin: Origin, written: &str) {
        let number = written
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| written.parse().unwrap_or(u64::MAX));
        let outcome = match origin.name {
            Name::Disks => set(&mut self.disks, &origin, written, number),
            Name::Pegs => set(&mut self.pegs, &origin, written, number),
            Name::Budget => set(&mut self.budget, &origin, written, number),
            Name::From => set(&mut self.from, &origin, written, written.parse().ok()),
            Name::To => set(&mut self.to, &origin, written, written.parse().ok()),
            Name::Start => set(&mut self.start, &origin, written, written.parse().ok()),
            Name::Goal => set(&mut self.goal, &origin, written, written.parse().ok()),
            Name::Rules => set(&mut self.rules, &origin, written, written.parse().ok()),
            Name::Numbering => set(&mut self.numbering, &origin, written, written.parse().ok()),
            Name::Allow if written.is_empty() => Err(SettingFault::Malformed {
                written: String::new(),
            }),
            Name::Allow => return self.allowed.extend(origin.span),
        };
        self.faults
            .extend(outcome.err().map(|fault| (origin, fault)));
    }
}

/// Whether a line such as `Rules: standard` or `Start: 12/25/2026` is only pasted text. With a
/// capital and a colon, the newer settings count only where their value is a good one.
pub fn is_heading(text: &Text, piece: &Piece, line: &SettingLine) -> bool {
    let value = text.slice(piece.absolute(&line.value));
    let is_good = match line.name {
        Name::Start | Name::Goal => value
            .parse::<Stacks>()
            .is_ok_and(|stacks| stacks.is_plain_position()),
        Name::Rules => value.parse::<RuleSet>().is_ok(),
        Name::Numbering => value.parse::<Numbering>().is_ok(),
        _ => true,
    };
    !is_good
        && line.is_field
        && text
            .slice(piece.absolute(&line.keyword))
            .starts_with(char::is_uppercase)
}

/// A flag that is already there stays, and the same value may be given again.
fn set<T: PartialEq>(
    slot: &mut Option<Given<T>>,
    origin: &Origin,
    written: &str,
    value: Option<T>,
) -> Result<(), SettingFault> {
    match (slot.as_ref(), value.filter(|_| !written.is_empty())) {
        (
            Some(Given {
                origin: Origin { span: None, .. },
                ..
            }),
            _,
        ) => Ok(()),
        (_, None) => Err(SettingFault::Malformed {
            written: written.into(),
        }),
        (Some(first), Some(value)) if first.value != value => Err(SettingFault::Repeated {
            first: first.origin.span.clone(),
        }),
        (Some(_), Some(_)) => Ok(()),
        (None, Some(value)) => {
            *slot = Some(Given {
                value,
                origin: origin.clone(),
            });
            Ok(())
        }
    }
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

impl<T> Given<T> {
    fn flag(name: Name, value: Option<T>) -> Option<Self> {
        value.map(|value| Self {
            value,
            origin: Origin { name, span: None },
        })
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

    fn is_plain_position(&self) -> bool {
        let is_complete = self
            .0
            .iter()
            .flatten()
            .copied()
            .sorted()
            .eq(1..=self.disk_count() as u64);
        is_complete
            && self.0.len() >= 3
            && self.0.iter().all(|stack| stack.iter().rev().is_sorted())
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
        let parts: Vec<&str> = match compact
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
        {
            Some(inner) => {
                let inner = inner
                    .strip_prefix('[')
                    .and_then(|rest| rest.strip_suffix(']'))
                    .unwrap_or(inner);
                inner
                    .split("],[")
                    .flat_map(|part| part.split("]["))
                    .collect()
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

impl fmt::Display for Stacks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stack = |disks: &Vec<u64>| {
            if disks.is_empty() {
                "-".into()
            } else {
                disks.iter().join(" ")
            }
        };
        write!(f, "{}", self.0.iter().map(stack).format(" / "))
    }
}

impl FromStr for RuleSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact = text.split("->").map(str::trim).join("->");
        let allowed = |pair: &str| {
            let (from, to) = pair
                .split("->")
                .filter(|peg| !peg.is_empty())
                .collect_tuple()?;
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
