//! The settings that name a circuit's ports and say what it computes: `@in`, `@out`, `@spec`, `@assert`, `@let`
//! and `@use`.

use super::expression::Formula;
use super::lost_text;
use super::names::{Bits, Reference, is_name, parse_reference};
use super::parse::FormulaParser;
use crate::report::Malformed;
use crate::text::{Edit, Span, Text, entries};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Declarations {
    pub inputs: Vec<Reference>,
    pub outputs: Vec<Reference>,
    pub statements: Vec<Statement>,
    pub assertions: Vec<Formula>,
    pub uses: Vec<Use>,

    pub faults: Vec<Malformed>,
}

/// A `@spec` or a `@let`.
pub struct Statement {
    pub is_local: bool,
    pub target: Reference,
    pub formula: Formula,
}

#[derive(Clone)]
pub struct Use {
    pub name: Reference,
    pub path: String,
    pub path_span: Span,
}

impl Use {
    /// From its name to the end of its path.
    pub fn span(&self) -> Span {
        self.name.span.start..self.path_span.end
    }
}

impl Declarations {
    /// Reads the declarations of a text, each given as the span of its name and the span of its value.
    pub fn read(text: &Text, settings: impl Iterator<Item = (Span, Span)>) -> Self {
        let mut declarations = Self::default();
        let mut parser = FormulaParser::default();
        for (name, value) in settings {
            if let Err(fault) = declarations.add(text, name, value, &mut parser) {
                declarations.faults.push(fault);
            }
        }
        declarations
    }

    fn add(
        &mut self,
        text: &Text,
        name: Span,
        value: Span,
        parser: &mut FormulaParser,
    ) -> Result<(), Malformed> {
        let setting = text.slice(name.clone()).to_lowercase();
        let written = text.slice(value.clone());
        let needs =
            |what: &str| Malformed::new(name.start..value.end, format!("`{setting}` needs {what}"));
        match setting.as_str() {
            "@in" | "@out" if entries(&written).next().is_none() => {
                return Err(needs("the names of ports, as in `a[3:0] carry`"));
            }
            "@in" => self.inputs.extend(parse_ports(&written, value.start)?),
            "@out" => self.outputs.extend(parse_ports(&written, value.start)?),
            "@use" => {
                let used = parse_use(&written, value.start);
                self.uses.push(
                    used.ok_or_else(|| needs("a name and a file, as in `fa full-adder.dom`"))?,
                );
            }
            "@assert" => {
                let formula = assertion(parser.parse(&written, value.start)?)?;
                self.note_lost_text(text, &formula, parser);
                self.assertions.push(formula);
            }
            _ => {
                let formula = parser.parse(&written, value.start)?;
                let Some(target) = formula.target.clone() else {
                    return Err(needs("a name before `=`, as in `sum = a + b`"));
                };
                self.note_lost_text(text, &formula, parser);
                self.statements.push(Statement {
                    is_local: setting == "@let",
                    target,
                    formula,
                });
            }
        }
        Ok(())
    }

    fn note_lost_text(&mut self, text: &Text, formula: &Formula, parser: &mut FormulaParser) {
        self.faults
            .extend(lost_text::check_comment(text, formula, parser).err());
        self.faults
            .extend(lost_text::check_next_line(text, formula, parser).err());
    }

    pub fn specs(&self) -> impl Iterator<Item = &Statement> {
        self.statements
            .iter()
            .filter(|statement| !statement.is_local)
    }

    /// Whether there is a `@spec` or an `@assert`.
    pub fn makes_claims(&self) -> bool {
        self.specs().next().is_some() || !self.assertions.is_empty()
    }

    /// The formulas of the `@spec` and `@let` lines, and then those of the `@assert` lines.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.statements
            .iter()
            .map(|statement| &statement.formula)
            .chain(&self.assertions)
    }

    /// The local names that some formulas read, directly or through other local names.
    pub fn locals_behind<'a>(
        &'a self,
        formulas: impl Iterator<Item = &'a Formula>,
    ) -> FxHashSet<&'a str> {
        let names = |formula: &'a Formula| formula.reads().map(|name| name.name.as_str());
        let mut read: FxHashSet<&str> = formulas.flat_map(names).collect();
        let mut locals = FxHashSet::default();
        // A name is given its value above the formulas that read it, so one pass upwards finds them all.
        for statement in self
            .statements
            .iter()
            .rev()
            .filter(|statement| statement.is_local)
        {
            if read.contains(statement.target.name.as_str()) {
                locals.insert(statement.target.name.as_str());
                read.extend(names(&statement.formula));
            }
        }
        locals
    }

    /// Every place at which a name stands. The one that declares a name comes before its others.
    pub fn mentions(&self) -> impl Iterator<Item = &Reference> {
        let declared = self
            .inputs
            .iter()
            .chain(&self.outputs)
            .chain(self.uses.iter().map(|used| &used.name));
        let targets = self.statements.iter().map(|statement| &statement.target);
        let used = self
            .formulas()
            .flat_map(|formula| formula.reads().chain(formula.calls()));
        declared.chain(targets).chain(used)
    }

    /// The inputs if there is no `@in`: what the `@spec` and `@let` lines read and never give a value, in
    /// alphabetical order.
    pub fn implied_inputs(&self) -> Vec<Reference> {
        let targets = self.statements.iter().map(|statement| &statement.target);
        let defined = targets
            .chain(&self.outputs)
            .chain(self.uses.iter().map(|used| &used.name));
        let defined: FxHashSet<&str> = defined.map(|name| name.name.as_str()).collect();
        let read = self
            .statements
            .iter()
            .flat_map(|statement| statement.formula.reads());
        let inputs = widest(read.filter(|name| !defined.contains(name.name.as_str())));
        inputs
            .sorted_by_cached_key(|input| (input.name.to_lowercase(), input.name.clone()))
            .collect()
    }

    /// The outputs if there is no `@out`: the targets of the `@spec` lines, in their order.
    pub fn implied_outputs(&self) -> Vec<Reference> {
        widest(self.specs().map(|spec| &spec.target)).collect()
    }
}

/// Each name once, with all the bits up to the highest that is used.
fn widest<'a>(uses: impl Iterator<Item = &'a Reference>) -> impl Iterator<Item = Reference> {
    let mut words: IndexMap<&str, Reference> = IndexMap::new();
    for used in uses {
        let word = words.entry(&used.name).or_insert_with(|| used.clone());
        let highest = word
            .bits
            .into_iter()
            .chain(used.bits)
            .map(|bits| *bits.ascending().end())
            .max();
        word.bits = highest.map(|first| Bits { first, last: 0 });
    }
    words.into_values()
}

/// Refuses `@assert sum = a + b`, which would assert only that `a + b` is not 0.
pub fn assertion(formula: Formula) -> Result<Formula, Malformed> {
    let Some(equals) = formula.text.find('=').filter(|_| formula.target.is_some()) else {
        return Ok(formula);
    };
    let at = formula.span.start + equals;
    let expression = formula.expression_span();
    let compared = Edit::replace(
        at..expression.end,
        format!("== ({})", formula.written(&expression)),
    );
    Err(Malformed::new(
        at..at + 1,
        "an assertion gives no name a value; `==` compares",
    )
    .fix("Compare with `==`", vec![compared]))
}

fn parse_use(value: &str, start: usize) -> Option<Use> {
    let (name, path) = value
        .split_once(char::is_whitespace)
        .filter(|(name, _)| is_name(name))?;
    let path = path.trim_start();
    let end = start + value.len();
    Some(Use {
        name: Reference {
            name: name.into(),
            span: start..start + name.len(),
            bits: None,
        },
        path: path.trim_matches('"').into(),
        path_span: end - path.len()..end,
    })
}

fn parse_ports(value: &str, start: usize) -> Result<Vec<Reference>, Malformed> {
    entries(value)
        .map(|port| parse_reference(&value[port.clone()], start + port.start))
        .collect()
}
