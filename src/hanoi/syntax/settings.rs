//! What the lines above the moves declare, and the flags that override them.

use super::options::Options;
use super::script::Piece;
use super::shape::{Kind, Name, SettingLine};
use super::values::{Numbering, PegName, RuleSet, Stacks};
use crate::text::{Span, Text};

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

impl Settings {
    pub fn read<'a>(
        text: &Text,
        above: impl Iterator<Item = Piece<'a>>,
        options: &Options,
    ) -> Self {
        let named_disks = options.disk_labels.as_ref().and(options.disk_count());
        let named_pegs = options.labels.as_ref().map(|names| names.0.len() as u64);
        let mut settings = Self {
            disks: Given::flag(Name::Disks, options.disks.or(named_disks)),
            pegs: Given::flag(Name::Pegs, options.pegs.or(named_pegs)),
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
                let name = line.name;
                let value = piece.absolute(&line.value);
                let written = text.slice(value.clone());
                let span = Some(if value.is_empty() {
                    piece.content()
                } else {
                    value
                });
                settings.add(Origin { name, span }, written.trim());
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
    let keyword = text.slice(piece.absolute(&line.keyword));
    !is_good && line.is_field && keyword.starts_with(char::is_uppercase)
}

/// A flag that is already there stays, and the same value may be given again.
fn set<T: PartialEq>(
    slot: &mut Option<Given<T>>,
    origin: &Origin,
    written: &str,
    value: Option<T>,
) -> Result<(), SettingFault> {
    match (slot.as_ref(), value.filter(|_| !written.is_empty())) {
        (Some(flag), _) if flag.origin.span.is_none() => Ok(()),
        (_, None) => Err(SettingFault::Malformed {
            written: written.into(),
        }),
        (Some(first), Some(value)) if first.value != value => Err(SettingFault::Repeated {
            first: first.origin.span.clone(),
        }),
        (Some(_), Some(_)) => Ok(()),
        (None, Some(value)) => {
            let origin = origin.clone();
            *slot = Some(Given { value, origin });
            Ok(())
        }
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
