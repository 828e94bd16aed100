//! Turns the nets of a netlist into the declarations of a circuit.

use super::gate::Gate;
use super::model::{Cover, Model, Token};
use super::naming::{BitOrder, Namer};
use crate::domino::formula::declarations::{Declarations, Statement};
use crate::domino::formula::expression::Formula;
use crate::domino::formula::names::Reference;
use crate::report::Malformed;
use crate::report::words::number;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::mem;

/// A netlist as the declarations of a circuit.
#[derive(Default)]
pub struct Translation {
    pub declarations: Declarations,
    /// The `@let` and `@spec` lines, as text.
    pub lines: String,
    pub warnings: Vec<String>,
}

/// How far the walk over the nets has got with one of them.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    /// The nets that it reads are being ordered.
    Begun,
    Finished,
}

pub fn translate(model: &Model, most_gates: usize) -> Result<Translation, Malformed> {
    let outputs = model
        .outputs
        .iter()
        .copied()
        .unique_by(|net| net.text)
        .collect_vec();
    let order = if model.is_from_yosys {
        BitOrder::ByPosition
    } else {
        BitOrder::ByIndex
    };
    let mut namer = Namer::default();
    let mut translation = Translation::default();
    translation.declarations.inputs = namer.ports(&model.inputs, order);
    translation.declarations.outputs = namer.ports(&outputs, order);
    let mut names = by_net(&model.inputs, &translation.declarations.inputs);
    let mut undefined_outputs = by_net(&outputs, &translation.declarations.outputs);
    for renumbering in mem::take(&mut namer.renumberings) {
        translation.lines += &format!("; {renumbering}\n");
        translation.warnings.push(renumbering);
    }

    let mut gate_count = 0;
    for (net, cover) in in_order(model, &outputs)? {
        let inputs = cover
            .inputs
            .iter()
            .map(|input| names[input.text].clone())
            .collect_vec();
        let gate = Gate::of(cover, &inputs);
        if gate.has_operator() {
            gate_count += 1;
        }
        if gate_count > most_gates {
            let message = format!(
                "up to {} gates are built, and this netlist has more",
                number(most_gates)
            );
            return Err(Malformed::too_large(net.span(), message));
        }
        if net.text == "$undef" {
            let warning = "Some net is undriven or undefined, and is built as 0. In Yosys, `check -assert` finds the undriven ones.";
            translation.warnings.push(warning.into());
        }
        let statement = match undefined_outputs.remove(net.text) {
            Some(output) => spec(output, &gate),
            None => Statement {
                is_local: true,
                ..spec(namer.inner(net), &gate)
            },
        };
        names.insert(net.text, statement.target.clone());
        translation.add(statement, &gate);
    }
    // An output that no cover drives is an input too.
    for net in &outputs {
        if let Some(output) = undefined_outputs.remove(net.text) {
            if model.is_from_yosys {
                return Err(net.fault(
                    "is an `inout`, and dominoes fall only one way; make it an input or an output",
                ));
            }
            let gate = Gate::name(&names[net.text]);
            translation.add(spec(output, &gate), &gate);
        }
    }
    Ok(translation)
}

impl Translation {
    fn add(&mut self, statement: Statement, gate: &Gate) {
        let setting = if statement.is_local { "@let" } else { "@spec" };
        self.lines += &format!("{setting} {} = {}\n", statement.target, gate.text);
        self.declarations.statements.push(statement);
    }
}

/// The formula is written nowhere in the netlist, so all of it has the span of its net.
fn spec(target: Reference, gate: &Gate) -> Statement {
    let span = target.span.clone();
    let instructions = gate
        .instructions
        .iter()
        .map(|instruction| (instruction.clone(), span.clone()))
        .collect();
    let formula = Formula {
        span,
        text: String::new(),
        target: Some(target.clone()),
        instructions,
    };
    Statement {
        is_local: false,
        target,
        formula,
    }
}

fn by_net<'a>(nets: &[Token<'a>], names: &[Reference]) -> FxHashMap<&'a str, Reference> {
    nets.iter()
        .map(|net| net.text)
        .zip(names.iter().cloned())
        .collect()
}

/// The covers on which the outputs depend, each after those that it reads.
fn in_order<'m, 'a>(
    model: &'m Model<'a>,
    outputs: &[Token<'a>],
) -> Result<Vec<(Token<'a>, &'m Cover<'a>)>, Malformed> {
    let mut visits: FxHashMap<&str, Visit> = FxHashMap::default();
    // Each net is on the stack with the state that it gets when it is taken off.
    let mut stack: Vec<(Token, Visit)> = outputs
        .iter()
        .rev()
        .map(|&output| (output, Visit::Begun))
        .collect();
    let mut order = Vec::new();
    while let Some((net, next)) = stack.pop() {
        let driver = model
            .drivers
            .get(net.text)
            .ok_or_else(|| net.fault("is no input, and nothing drives it"))?;
        let Some(cover) = driver else {
            continue;
        };
        match (visits.get(net.text), next) {
            (Some(Visit::Finished), _) => continue,
            (_, Visit::Finished) => order.push((net, cover)),
            (Some(Visit::Begun), Visit::Begun) => {
                return Err(net.fault("is in a loop: it depends on itself"));
            }
            (None, Visit::Begun) => {
                stack.push((net, Visit::Finished));
                stack.extend(
                    cover
                        .inputs
                        .iter()
                        .rev()
                        .map(|&input| (input, Visit::Begun)),
                );
            }
        }
        visits.insert(net.text, next);
    }
    Ok(order)
}
