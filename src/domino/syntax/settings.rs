//! Reads the `@` lines.

use super::grammar::{Leaf, Parser};
use crate::text::{Edit, Line, Span, span_within};

pub const NAMES: [(&str, &str); 10] = [
    ("@allow", "Silence these warnings in this file"),
    (
        "@expect",
        "What must hold: `all` fall, or the `contest` rules",
    ),
    ("@table", "The truth table that this circuit must compute"),
    ("@inputs", "The inputs that the preview uses"),
    ("@in", "Names for the inputs, from the top"),
    ("@out", "Names for the outputs, from the top"),
    ("@spec", "The formula that an output must compute"),
    ("@assert", "What must hold of the inputs and outputs"),
    ("@let", "A name for a formula"),
    ("@use", "A name for another circuit's file"),
];

const DECLARATIONS: [&str; 6] = ["@in", "@out", "@spec", "@assert", "@let", "@use"];

#[derive(Default)]
pub struct Settings {
    /// The values of `@allow`, each with one code or several.
    pub allowed: Vec<Span>,
    pub expects_all: bool,
    /// The value of `@expect contest`.
    pub expects_contest: Option<Span>,
    pub table: Option<Setting>,
    pub inputs: Option<Setting>,
    /// The `@in`, `@out`, `@spec`, `@assert`, `@let` and `@use` lines, in the order of the text.
    pub declarations: Vec<Setting>,
    pub faults: Vec<SettingFault>,
}

#[derive(Clone)]
pub struct Setting {
    pub name: Span,
    /// From the first value to the last. With none, it is empty and at the end of the name.
    pub value: Span,
}

pub enum SettingFault {
    UnknownName(Span),
    UnknownExpectation(Setting),
    NothingAllowed(Span),
    Repeated { name: Span, first: Span },
}

impl Setting {
    pub fn span(&self) -> Span {
        self.name.start..self.value.end
    }

    pub fn set_to(&self, value: &str) -> Edit {
        Edit::replace(self.name.end..self.value.end, format!(" {value}"))
    }
}

impl Settings {
    /// Gives the names of the settings that make the grid a circuit.
    pub fn of_circuit(&self) -> impl Iterator<Item = &Span> {
        let settings = self
            .table
            .iter()
            .chain(&self.inputs)
            .chain(&self.declarations);
        settings.map(|setting| &setting.name)
    }

    /// Reads the line if it is a setting, and says whether it is one.
    pub(super) fn read(&mut self, line: &Line, parser: &mut Parser) -> bool {
        if !line.text.trim_start().starts_with('@') {
            return false;
        }
        // A declaration is not parsed as a whole line, since a formula may be very long.
        if let Some(declaration) = as_declaration(line) {
            self.declarations.push(declaration);
            return true;
        }
        let mut nodes = parser
            .nodes(&line.text)
            .filter(|node| node.kind != Leaf::Comment);
        let Some(first) = nodes.next().filter(|node| node.kind == Leaf::Name) else {
            return false;
        };
        let written = line.text[first.span.clone()].trim_start();
        let name = line.absolute(&(first.span.end - written.len()..first.span.end));
        let values: Vec<Span> = nodes.map(|node| line.absolute(&node.span)).collect();
        let value = match (values.first(), values.last()) {
            (Some(first), Some(last)) => first.start..last.end,
            _ => name.end..name.end,
        };
        let value_text = line.text[value.start - line.start..value.end - line.start].to_lowercase();
        let setting = Setting { name, value };
        match written.to_lowercase().as_str() {
            "@table" => set_once(&mut self.table, setting, &mut self.faults),
            "@inputs" => set_once(&mut self.inputs, setting, &mut self.faults),
            "@expect" if value_text == "all" => self.expects_all = true,
            "@expect" if value_text == "contest" => self.expects_contest = Some(setting.value),
            "@expect" => self.faults.push(SettingFault::UnknownExpectation(setting)),
            "@allow" if values.is_empty() => {
                self.faults.push(SettingFault::NothingAllowed(setting.name))
            }
            "@allow" => self.allowed.extend(values),
            _ => self.faults.push(SettingFault::UnknownName(setting.name)),
        }
        true
    }
}

fn set_once(slot: &mut Option<Setting>, setting: Setting, faults: &mut Vec<SettingFault>) {
    match slot {
        Some(first) => faults.push(SettingFault::Repeated {
            name: setting.name,
            first: first.name.clone(),
        }),
        None => *slot = Some(setting),
    }
}

/// The line as an `@in`, `@out`, `@spec`, `@assert`, `@let` or `@use`, if it is one.
pub fn as_declaration(line: &Line) -> Option<Setting> {
    let content = line.text.split(';').next()?.trim();
    let name_length = content.find(char::is_whitespace).unwrap_or(content.len());
    let (name, value) = content.split_at(name_length);
    if !DECLARATIONS.contains(&name.to_lowercase().as_str()) {
        return None;
    }
    Some(Setting {
        name: line.absolute(&span_within(&line.text, name)),
        value: line.absolute(&span_within(&line.text, value.trim_start())),
    })
}
