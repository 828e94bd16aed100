//! What the lines above the moves and the flags declare.

use super::LANGUAGE;
use super::codes::INVALID_SETTING;
use super::read::{Header, Kind, Piece};
use super::rules::{MAX_DISKS, MAX_PEGS};
use crate::report::words::{number, quote};
use crate::report::{Allowed, Diagnostic, Options, TOO_LARGE};
use crate::text::{Span, Text};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub const NAMES: [(&str, &str); 6] = [
    ("disks", "How many disks there are"),
    ("pegs", "How many pegs there are"),
    ("from", "The peg that the tower starts on"),
    ("to", "The peg that the tower must end on"),
    ("budget", "The most moves allowed"),
    ("allow", "Silence these warnings in this file"),
];
pub const POSITIONS: [&str; 3] = ["first", "middle", "last"];

#[derive(Default)]
pub struct Settings {
    values: BTreeMap<String, Value>,
    pub disks: Option<u8>,
    pub pegs: Option<u8>,
    pub budget: Option<u64>,
    /// The number of disks that a header states.
    pub stated_disks: Option<u8>,
    pub allowed: Allowed,
    pub faults: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Value {
    /// `disks` or `--disks`.
    pub name: String,
    pub text: String,
    /// Empty at the top of the file for a flag.
    pub span: Span,
}

impl Settings {
    /// `prompt` is what stands before the first move on its line.
    pub fn read<'a>(text: &Text, above: impl Iterator<Item = Piece<'a>>, prompt: Span, options: &Options) -> Self {
        let mut settings = Self::default();
        let header = |span: Span| Header::read(&text.slice(span.clone())).disks.map(|(disks, _)| (disks, span));
        let mut stated = None;
        for piece in above {
            match &piece.form.kind {
                Kind::Setting { keyword, value, .. } => {
                    let span = if value.is_empty() { piece.content() } else { piece.absolute(value) };
                    let name = text.slice(piece.absolute(keyword)).to_lowercase();
                    settings.add(Value { name, text: text.slice(piece.absolute(value)).into(), span }, options);
                }
                Kind::Words if stated.is_none() => stated = header(piece.content()),
                _ => {}
            }
        }
        for (name, value) in &options.settings {
            let value = Value { name: format!("--{name}"), text: value.clone(), span: text.start()..text.start() };
            settings.values.insert(name.to_string(), value);
        }
        settings.disks = settings.number("disks", 1..=u64::MAX).and_then(|(disks, span)| settings.tower(disks, span));
        settings.pegs = settings.number("pegs", 3..=MAX_PEGS.into()).map(|(pegs, _)| pegs as u8);
        settings.budget = settings.number("budget", 0..=u64::MAX).map(|(budget, _)| budget);
        let stated =
            stated.or_else(|| header(prompt)).filter(|(disks, _)| *disks > 0 && settings.get("disks").is_none());
        settings.stated_disks = stated.and_then(|(disks, span)| settings.tower(disks, span));
        settings
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// Reports a number of disks that is past the limit.
    pub fn tower(&mut self, disks: u64, span: Span) -> Option<u8> {
        if disks > MAX_DISKS.into() {
            self.faults.push(TOO_LARGE.at(span, format!("this needs more than the limit of {MAX_DISKS} disks")));
            return None;
        }
        Some(disks as u8)
    }

    pub fn reject(&mut self, value: &Value, expected: &str) {
        let found = if value.text.is_empty() { "has no value".into() } else { format!("has {}", quote(&value.text)) };
        self.faults
            .push(INVALID_SETTING.at(value.span.clone(), format!("`{}` needs {expected}, but {found}", value.name)));
    }

    fn add(&mut self, value: Value, options: &Options) {
        if value.name == "allow" && value.text.is_empty() {
            return self.reject(&value, "a code such as `detour`");
        }
        if value.name == "allow" {
            let codes = value.text.split([' ', '\t', ',']).filter(|code| !code.is_empty());
            let faults = codes.filter_map(|code| self.allowed.add(code, LANGUAGE.rules).err());
            return self.faults.extend(faults.map(|message| INVALID_SETTING.at(value.span.clone(), message)));
        }
        let first = self.values.entry(value.name.clone()).or_insert(value.clone());
        if !first.text.eq_ignore_ascii_case(&value.text) && options.setting(&value.name).is_none() {
            let fault = INVALID_SETTING.at(value.span, format!("`{}` is given twice", value.name));
            self.faults.push(fault.related(first.span.clone(), "first given here"));
        }
    }

    fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Option<(u64, Span)> {
        let value = self.get(name)?.clone();
        let is_digits = !value.text.is_empty() && value.text.bytes().all(|byte| byte.is_ascii_digit());
        let found = is_digits.then(|| value.text.parse().unwrap_or(u64::MAX)).filter(|found| range.contains(found));
        if found.is_none() {
            let most = if name == "disks" { MAX_DISKS.into() } else { *range.end() };
            let bounds =
                if most < u64::MAX { format!(" from {} to {}", range.start(), number(most)) } else { "".into() };
            self.reject(&value, &format!("a whole number{bounds}"));
        }
        Some((found?, value.span))
    }
}
