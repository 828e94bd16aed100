//! Reads the `@` lines, and fits them to the grid.

use super::LANGUAGE;
use super::circuit::{Circuit, MAX_INPUTS};
use super::codes::INVALID_SETTING;
use super::source::Source;
use crate::report::words::{correction, count, list, quote};
use crate::report::{Allowed, Diagnostic, Options, TOO_LARGE, Table};
use crate::text::{Edit, LineParser, Span, Text};

pub const NAMES: [(&str, &str); 4] = [
    ("@allow", "Silence these warnings in this file"),
    ("@expect", "With `all`: every domino must fall"),
    ("@table", "The truth table that this circuit must compute"),
    ("@inputs", "The input bits that the preview uses"),
];

#[derive(Default)]
pub struct Settings {
    pub allowed: Allowed,
    pub expect_all: Option<Span>,
    pub table: Option<Setting>,
    pub inputs: Option<Setting>,
    /// `None` unless the grid is meant to be a circuit, and is one.
    pub circuit: Option<Circuit>,
    /// The table of `@table`, if it fits the circuit.
    pub expected: Option<Table>,
    /// The inputs of this run.
    pub bits: Vec<bool>,
    pub faults: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Setting {
    pub name: Span,
    /// From the first value to the last; empty at the end of the name if there is none.
    pub value: Span,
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
    pub fn read(text: &Text, source: &Source, options: &Options) -> Self {
        let mut settings = Self::default();
        let mut parser = LineParser::new(LANGUAGE.grammar);
        for line in source.settings.iter().map(|&start| text.line_at(start)) {
            let nodes = parser.parse(&line.text);
            let mut words = nodes.iter().filter(|node| &*node.kind != "comment").map(|node| line.absolute(&node.span));
            let Some(name) = words.next() else { continue };
            let at_sign = line.start + line.text.find('@').unwrap_or_default();
            settings.add(text, at_sign..name.end, &words.collect::<Vec<_>>());
        }
        settings.wire(text, source, options);
        settings.faults.sort_by_key(|fault| fault.span.start);
        settings
    }

    fn add(&mut self, text: &Text, name: Span, values: &[Span]) {
        let value = values.first().zip(values.last()).map_or(name.end..name.end, |(first, last)| first.start..last.end);
        let setting = Setting { name: name.clone(), value };
        let written = text.slice(name.clone()).to_lowercase();
        let earlier = match written.as_str() {
            "@table" => self.table.get_or_insert(setting).name.clone(),
            "@inputs" => self.inputs.get_or_insert(setting).name.clone(),
            "@expect" if text.slice(setting.value.clone()).eq_ignore_ascii_case("all") => {
                return self.expect_all = Some(setting.span());
            }
            "@expect" => {
                let fault = INVALID_SETTING.at(setting.span(), "the only expectation is `@expect all`");
                return self.faults.push(fault.fix("Write `@expect all`", setting.set_to("all")));
            }
            "@allow" if values.is_empty() => {
                return self.fault(name, "`@allow` needs a code, as in `@allow conflict-lock`");
            }
            "@allow" => {
                for value in values {
                    for code in text.slice(value.clone()).split(',').filter(|code| !code.is_empty()) {
                        if let Err(message) = self.allowed.add(code, LANGUAGE.rules) {
                            self.fault(value.clone(), message);
                        }
                    }
                }
                return;
            }
            _ => return self.faults.push(unknown(&written, name)),
        };
        if earlier != name {
            let fault = INVALID_SETTING.at(name, format!("`{written}` is given twice"));
            self.faults.push(fault.related(earlier, "first given here"));
        }
    }

    /// Finds the circuit, if one is asked for, and checks the table and the inputs against it.
    fn wire(&mut self, text: &Text, source: &Source, options: &Options) {
        let flag = options.setting("inputs");
        let asked = self.table.as_ref().or(self.inputs.as_ref()).map(|setting| setting.name.clone());
        let top = text.start()..text.start();
        let Some(asked) = asked.or((options.circuit || flag.is_some()).then(|| top.clone())) else { return };
        let Some(bounds) = source.bounds else { return self.fault(asked, "this is no circuit: there are no dominoes") };
        let circuit = Circuit::find(&source.grid, bounds, &source.letters);
        let (inputs, outputs) = (circuit.inputs.len(), circuit.outputs.len());
        if inputs == 0 || outputs == 0 {
            let (ports, side, column) = match inputs {
                0 => ("inputs", "leftmost", bounds.first.column + 1),
                _ => ("outputs", "rightmost", bounds.last.column + 1),
            };
            let message =
                format!("this is no circuit: {ports} are the `|` in the {side} column, and column {column} has none");
            return self.fault(asked, message);
        }

        if inputs > MAX_INPUTS && (self.table.is_some() || options.circuit) {
            let message = format!("a truth table can have at most {MAX_INPUTS} inputs, and this circuit has {inputs}");
            self.faults.push(TOO_LARGE.at(asked, message));
        } else if let Some(setting) = &self.table {
            let table = Table::parse(&text.slice(setting.value.clone()));
            match table.and_then(|table| table.misfit(inputs, outputs).map_or(Ok(table), Err)) {
                Ok(table) => self.expected = Some(table),
                Err(message) => self.fault(setting.span(), message),
            }
        }

        self.bits = vec![true; inputs];
        let in_file =
            self.inputs.as_ref().map(|setting| ("@inputs", text.slice(setting.value.clone()), setting.span()));
        if let Some((name, bits, span)) = flag.map(|bits| ("--inputs", bits.into(), top)).or(in_file) {
            let digits: String = Table::entries(&bits).collect();
            if digits.len() == inputs && digits.chars().all(|c| c == '0' || c == '1') {
                self.bits = digits.chars().map(|c| c == '1').collect();
            } else {
                let needed = count(inputs, "bit");
                self.fault(
                    span,
                    format!("`{name}` needs {needed}, a 0 or 1 for each input from the top, but has {}", quote(&bits)),
                );
            }
        }
        self.circuit = Some(circuit);
    }

    fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.faults.push(INVALID_SETTING.at(span, message));
    }
}

fn unknown(written: &str, span: Span) -> Diagnostic {
    let names = NAMES.map(|(name, _)| name);
    let opening = format!("{} is not a setting", quote(written));
    match correction(written, names) {
        Some(name) => INVALID_SETTING
            .at(span.clone(), format!("{opening}; did you mean `{name}`?"))
            .fix(format!("Change to `{name}`"), Edit::replace(span, name)),
        None => INVALID_SETTING.at(span, format!("{opening}; the settings are {}", list(&names, "and"))),
    }
}
