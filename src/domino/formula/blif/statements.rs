//! Turns the nets of a netlist into the declarations of a circuit.

use super::gate::Gate;
use super::model::{Cover, Model, Token};
use super::naming::Namer;
use crate::domino::formula::declarations::{Declarations, Statement};
use crate::domino::formula::expression::Formula;
use crate::domino::formula::names::Reference;
use crate::report::Malformed;
use crate::report::words::number;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Gives the declarations, and their `@let` and `@spec` lines as text.
pub fn translate(model: &Model, most_gates: usize) -> Result<(Declarations, String), Malformed> {
    let outputs = model
        .outputs
        .iter()
        .copied()
        .unique_by(|net| net.text)
        .collect_vec();
    let mut namer = Namer::default();
    let mut declarations = Declarations {
        inputs: namer.ports(&model.inputs),
        outputs: namer.ports(&outputs),
        ..Declarations::default()
    };
    let mut names = by_net(&model.inputs, &declarations.inputs);
    let mut undefined_outputs = by_net(&outputs, &declarations.outputs);
    let mut lines = String::new();
    let mut define = |is_local: bool, target: Reference, gate: Gate| {
        let setting = if is_local { "@let" } else { "@spec" };
        lines += &format!("{setting} {target} = {}\n", gate.text);
        let span = target.span.clone();
        let instructions = gate
            .instructions
            .into_iter()
            .map(|instruction| (instruction, span.clone()))
            .collect();
        let formula = Formula {
            span,
            target: Some(target.clone()),
            instructions,
        };
        declarations.statements.push(Statement {
            is_local,
            target,
            formula,
        });
    };

    let mut gate_count = 0;
    for (net, cover) in in_order(model, &outputs)? {
        let inputs = cover
            .inputs
            .iter()
            .map(|input| names[input.text].clone())
            .collect_vec();
        let gate = Gate::of(cover, &inputs);
        gate_count += usize::from(gate.has_operator());
        if gate_count > most_gates {
            let message = format!(
                "up to {} gates are built, and this netlist has more",
                number(most_gates)
            );
            return Err(Malformed::too_large(net.span(), message));
        }
        let output = undefined_outputs.remove(net.text);
        let is_local = output.is_none();
        let name = output.unwrap_or_else(|| namer.inner(net));
        names.insert(net.text, name.clone());
        define(is_local, name, gate);
    }
    // An output that no cover drives is an input too.
    for net in &outputs {
        if let Some(output) = undefined_outputs.remove(net.text) {
            let is_local = false;
            define(is_local, output, Gate::name(&names[net.text]));
        }
    }
    Ok((declarations, lines))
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
    let mut is_finished: FxHashMap<&str, bool> = FxHashMap::default();
    let mut open: Vec<(Token, bool)> = outputs
        .iter()
        .rev()
        .map(|&output| (output, false))
        .collect();
    let mut order = Vec::new();
    while let Some((net, has_its_inputs)) = open.pop() {
        let driver = model
            .drivers
            .get(net.text)
            .ok_or_else(|| net.fault("is no input, and nothing drives it"))?;
        match (driver, is_finished.get(net.text)) {
            (None, _) | (_, Some(true)) => {}
            (Some(cover), _) if has_its_inputs => {
                is_finished.insert(net.text, true);
                order.push((net, cover));
            }
            (_, Some(false)) => return Err(net.fault("is in a loop: it depends on itself")),
            (Some(cover), None) => {
                is_finished.insert(net.text, false);
                open.push((net, true));
                open.extend(cover.inputs.iter().rev().map(|&input| (input, false)));
            }
        }
    }
    Ok(order)
}
