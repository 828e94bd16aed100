//! Turns the declarations of a circuit into the names of its ports and a netlist.

use super::declarations::{Declarations, Statement};
use super::evaluation::{Evaluator, Value, Variable};
use super::names::Reference;
use super::ports::Ports;
use super::used_part::UsedPart;
use crate::domino::model::netlist::Netlist;
use crate::report::Malformed;
use crate::report::words::{did_you_mean, quote};
use crate::text::Span;

#[derive(Clone)]
pub struct Specification {
    /// The ports that `@in` and `@out` name, or else those that the formulas imply.
    pub inputs: Ports,
    pub outputs: Ports,
    /// It means nothing if there are faults.
    pub netlist: Netlist,
    /// For each output, the formula that says what it must be.
    pub sources: Vec<Option<Span>>,
    /// The outputs of one bit whose formulas can give larger numbers.
    pub truncated: Vec<Reference>,
    pub faults: Vec<Malformed>,
}

/// There is one of the `parts` for each `@use`, or `None` where its file could not be read.
pub fn specify(declarations: &Declarations, parts: &[Option<UsedPart>]) -> Specification {
    let mut faults = declarations.faults.clone();
    let mut ports = |declared: &[Reference], implied: fn(&Declarations) -> Vec<Reference>| {
        let mut ports = Ports::default();
        let runs = if declared.is_empty() {
            implied(declarations)
        } else {
            declared.into()
        };
        faults.extend(runs.iter().try_for_each(|run| ports.add(run)).err());
        ports
    };
    let inputs = ports(&declarations.inputs, Declarations::implied_inputs);
    let outputs = ports(&declarations.outputs, Declarations::implied_outputs);
    let mut evaluator = Evaluator::new(Netlist::new(inputs.count(), outputs.count()), declarations);
    for (name, word) in &inputs.words {
        let bits = word
            .ports
            .iter()
            .map(|port| port.map(|port| evaluator.netlist.input(port)))
            .collect();
        faults.extend(
            evaluator
                .declare(name, &word.span, Variable::Input(bits))
                .err(),
        );
    }
    for (name, word) in &outputs.words {
        faults.extend(
            evaluator
                .declare(
                    name,
                    &word.span,
                    Variable::Bits(vec![None; word.ports.len()]),
                )
                .err(),
        );
    }
    for (used, part) in declarations.uses.iter().zip(parts) {
        faults.extend(
            evaluator
                .declare(
                    &used.name.name,
                    &used.name.span,
                    Variable::Part(part.as_ref()),
                )
                .err(),
        );
    }
    let mut specification = Specification {
        sources: vec![None; outputs.count()],
        inputs,
        outputs,
        netlist: Netlist::new(0, 0),
        truncated: Vec::new(),
        faults,
    };
    // A name that could not be read would make every formula that has it wrong too.
    if specification.faults.is_empty() {
        specification.add_all(&declarations.statements, &mut evaluator);
    }
    Specification {
        netlist: evaluator.netlist,
        ..specification
    }
}

impl Specification {
    fn add_all(&mut self, statements: &[Statement], evaluator: &mut Evaluator) {
        for statement in statements {
            let value = evaluator
                .evaluate(&statement.formula)
                .unwrap_or_else(|fault| {
                    self.faults.push(fault);
                    Value::stand_in()
                });
            let added = match statement.is_local {
                true if self.outputs.words.contains_key(&statement.target.name) => {
                    Err(Malformed::new(
                        statement.target.span.clone(),
                        format!(
                            "{} is an output, so its formula is a `@spec`",
                            quote(&statement.target.name)
                        ),
                    ))
                }
                true => evaluator.define_local(&statement.target, value),
                false => self.add_spec(statement, &value, evaluator),
            };
            self.faults.extend(added.err());
            if self.faults.last().is_some_and(|fault| fault.is_too_large) {
                break;
            }
        }
    }

    fn add_spec(
        &mut self,
        Statement {
            target, formula, ..
        }: &Statement,
        value: &Value,
        evaluator: &mut Evaluator,
    ) -> Result<(), Malformed> {
        let Some(word) = self.outputs.words.get(&target.name) else {
            let hint = did_you_mean(&target.name, self.outputs.words.keys().map(String::as_str));
            return Err(Malformed::new(
                target.span.clone(),
                format!("{} is not an output{hint}", quote(&target.name)),
            ));
        };
        let bits = target
            .bits
            .map_or(0..=word.ports.len() - 1, |bits| bits.ascending());
        let is_missing = |&bit: &usize| word.ports.get(bit).is_none_or(Option::is_none);
        if let Some(bit) = bits
            .clone()
            .find(is_missing)
            .filter(|_| target.bits.is_some())
        {
            return Err(Malformed::new(
                target.span.clone(),
                format!("the output {} has no bit {bit}", quote(&target.name)),
            ));
        }
        evaluator.assign(target, bits.clone(), value)?;
        for (place, port) in word.ports[bits].iter().enumerate() {
            if let Some(port) = *port {
                evaluator.netlist.outputs[port] = Some(value.word.bit(place));
                self.sources[port] = Some(formula.span.clone());
            }
        }
        if !word.is_indexed && value.word.width() > 1 {
            self.truncated.push(target.clone());
        }
        Ok(())
    }
}
