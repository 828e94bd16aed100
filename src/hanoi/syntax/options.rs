//! What a grader or the command line says of the puzzle and of the text.

use super::choice::Hints;
use super::declared::{AnswerPattern, Names, Template};
use super::glossary::Glossary;
use super::shape::Notation;
use super::values::{Numbering, PegName, RuleSet, Stacks};
use crate::report::words::{count, did_you_mean, quote};
use std::str::FromStr;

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
    pub labels: Option<Names>,
    pub disk_labels: Option<Names>,
    pub template: Option<Template>,
    pub answer_pattern: Option<AnswerPattern>,
    pub notation: Option<Notation>,
    /// The text is a longer answer, of which only a part is to be judged.
    pub extract: bool,
    /// Nothing in the text changes the puzzle.
    pub is_grading: bool,
    /// They are flags, but for the `keys`, which were set by name.
    pub are_flags: bool,
    pub keys: Vec<&'static str>,
}

impl Options {
    /// The keys with which a record sets its own puzzle and format.
    pub const KEYS: [&str; 13] = [
        "disks",
        "pegs",
        "from",
        "to",
        "budget",
        "start",
        "goal",
        "rules",
        "numbering",
        "labels",
        "disk_labels",
        "template",
        "answer_pattern",
    ];

    /// Sets one of [`Self::KEYS`], `extract` or `notation` from its value as text, or says what is wrong with that.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let known = Self::KEYS
            .into_iter()
            .chain(["extract", "notation"])
            .find(|known| *known == key);
        self.keys.push(known.ok_or_else(|| {
            format!(
                "{} is no setting{}",
                quote(key),
                did_you_mean(key, Self::KEYS)
            )
        })?);
        self.parse(key, value)
            .map_err(|cause| format!("`{key}` is {}: {cause}", quote(value)))
    }

    fn parse(&mut self, key: &str, value: &str) -> Result<(), String> {
        fn parse<T: FromStr<Err = String>>(value: &str) -> Result<Option<T>, String> {
            value.parse().map(Some)
        }
        // A data frame writes whole numbers as `3.0`.
        let whole = value.strip_suffix(".0").unwrap_or(value);
        let number = || {
            whole
                .parse()
                .map(Some)
                .map_err(|_| "expected a whole number")
        };
        match key {
            "disks" => self.disks = number()?,
            "pegs" => self.pegs = number()?,
            "budget" => self.budget = number()?,
            "from" => self.from = parse(whole)?,
            "to" => self.to = parse(whole)?,
            "start" => self.start = parse(value)?,
            "goal" => self.goal = parse(value)?,
            "rules" => self.rules = parse(value)?,
            "numbering" => self.numbering = parse(value)?,
            "labels" => self.labels = Some(Names::of_pegs(value)?),
            "disk_labels" => self.disk_labels = Some(Names::of_disks(value)?),
            "extract" => self.extract = value.parse().map_err(|_| "expected true or false")?,
            "notation" => self.notation = parse(value)?,
            "template" => self.template = parse(value)?,
            _ => self.answer_pattern = parse(value)?,
        }
        Ok(())
    }

    /// What a message calls a setting: as its flag, or as its key.
    pub fn name_of(&self, key: &str) -> String {
        if self.are_flags && !self.keys.contains(&key) {
            format!("`--{}`", key.replace('_', "-"))
        } else {
            format!("`{key}`")
        }
    }

    /// The number of disks, if it is given in any way.
    pub fn disk_count(&self) -> Option<u64> {
        let in_position = self
            .start
            .as_ref()
            .or(self.goal.as_ref())
            .map(Stacks::disk_count);
        let shown = in_position.or(self.disk_labels.as_ref().map(|names| names.0.len()));
        self.disks.or(shown.map(|count| count as u64))
    }

    /// Says why the parts of a declared format do not go together, if they do not.
    pub fn check_format(&self) -> Result<(), String> {
        let [pegs, disks] = [&self.labels, &self.disk_labels]
            .map(|names| names.as_ref().map(|names| names.0.len() as u64));
        let in_position = self
            .start
            .as_ref()
            .or(self.goal.as_ref())
            .map(|stacks| stacks.0.len() as u64);
        let misfit = |key, names: u64, needed: u64, noun| {
            Err(format!(
                "{} has {} for {}",
                self.name_of(key),
                count(names, "name"),
                count(needed, noun)
            ))
        };
        match (
            pegs.zip(self.pegs.or(in_position)),
            disks.zip(self.disk_count()),
        ) {
            _ if self.template.is_some() && pegs.is_none() => {
                let labels = if self.keys.contains(&"template") {
                    "`labels`".into()
                } else {
                    self.name_of("labels")
                };
                Err(format!(
                    "{} needs {labels}, the names of the pegs",
                    self.name_of("template")
                ))
            }
            (Some((names, needed)), _) if names != needed => misfit("labels", names, needed, "peg"),
            (_, Some((names, needed))) if names < needed => {
                misfit("disk_labels", names, needed, "disk")
            }
            _ => Ok(()),
        }
    }

    pub fn hints(&self) -> Hints {
        let [pegs, disks] = [&self.labels, &self.disk_labels]
            .map(|names| names.as_ref().map_or(&[][..], |names| &names.0));
        Hints {
            notation: self.notation,
            glossary: Glossary::new(pegs, disks),
            disk_labels: disks.into(),
        }
    }
}
