//! The checks of a goal that need no circuit, so that no search is spent on one that must be refused.

use super::goal::{Function, Goal};
use crate::domino::analysis::Analysis;
use crate::domino::formula::{Specification, UsedPart};
use crate::domino::model::netlist::{Netlist, Node, Wire};
use crate::domino::model::proof::{Proof, Prover, Subject};
use crate::domino::model::{Board, Cell, Direction, Place, Table};
use crate::monitor::Monitor;
use crate::report::words::quote;
use itertools::{Itertools, iproduct};

/// A grid with so many inputs and outputs and nothing between them, against which settings can be read.
pub fn only_ports(inputs: usize, outputs: usize) -> Board {
    let port = |column: u32| {
        move |row: usize| {
            (
                Place::new(row as u32, column),
                Cell::that_falls(Direction::Right),
            )
        }
    };
    let ports = (0..inputs).map(port(0)).chain((0..outputs).map(port(2)));
    Board::default().changed(&ports.sorted_by_key(|(place, _)| *place).collect_vec())
}

/// Checks the assertions against the formulas. `assertions` has their texts, in order.
/// The free bits of a table get values for which the assertions hold.
pub fn check_assertions(
    goal: &mut Goal,
    assertions: &[&str],
    monitor: &Monitor,
) -> Result<(), String> {
    let Some(specification) = goal
        .specification
        .as_ref()
        .filter(|_| !assertions.is_empty())
    else {
        return Ok(());
    };
    let netlist = match &mut goal.function {
        Function::Netlist(netlist, _) => netlist.clone(),
        Function::Table(table) => {
            *table = with_free_bits_chosen(table, &specification.claims.assertions);
            Netlist::of_table(table)
        }
    };
    let prover = Prover {
        subject: Subject::Formulas(&netlist),
        claims: &specification.claims,
        is_cancelled: &|| monitor.is_cancelled(),
    };
    let Some(Proof::Fails(runs)) = prover.prove() else {
        return Ok(());
    };
    let of_assertions = runs.into_iter().skip(specification.claims.formulas.len());
    match assertions
        .iter()
        .zip(of_assertions)
        .find_map(|(text, run)| Some((text, run?)))
    {
        Some((text, run)) => {
            let Specification {
                inputs, outputs, ..
            } = specification;
            Err(format!(
                "the assertion {} is false for {}, where the circuit would give {}",
                quote(text),
                inputs.assignments(&run.inputs),
                outputs.assignments(&run.outputs)
            ))
        }
        None => Ok(()),
    }
}

/// Gives each row the first values of its free bits for which all the assertions hold, if there are any.
fn with_free_bits_chosen(table: &Table, assertions: &Netlist) -> Table {
    let mut chosen = Table::new(table.output_count());
    for row in 0..table.row_count() {
        let choices = table
            .wanted_of(row)
            .map(|bit| bit.map_or(vec![false, true], |bit| vec![bit]));
        let holds = |outputs: &Vec<bool>| {
            let ports = table
                .inputs_of(row)
                .chain(outputs.iter().copied())
                .collect_vec();
            !assertions.evaluate(&ports).contains(&Some(false))
        };
        let outputs = choices.multi_cartesian_product().find(holds);
        chosen.append_row(outputs.unwrap_or_else(|| table.outputs_of(row).collect()));
    }
    chosen
}

/// Says so if building again may change what the circuit computes because a part has changed. A call gives
/// its arguments by their order, so a part whose ports lie in another order would swap them unseen.
pub fn changed_meaning(file: &Analysis, monitor: &Monitor) -> Option<String> {
    let uses = 0..file.declarations.uses.len();
    let is_changed = |&index: &usize| {
        file.call_count(index) > 0 && file.missing_copies(index) == file.call_count(index)
    };
    let signature = |index: usize| {
        Some(
            file.wiring.parts[index]
                .as_ref()?
                .signature(&file.declarations.uses[index].name.name),
        )
    };
    let signatures = uses.filter(is_changed).filter_map(signature).join(", and ");
    if signatures.is_empty() {
        return None;
    }
    let is_cancelled = || monitor.is_cancelled();
    let change = match file.prover(&is_cancelled) {
        Some(prover) => format!(
            "The circuit now computes something else: {}",
            difference(file, &prover)?
        ),
        None => "The old grid has other ports, so the new one cannot be compared with it".into(),
    };
    Some(format!(
        "{change}. If a part's ports are in another order, the calls must follow: {signatures}."
    ))
}

/// Says so if an input that has one bit, only since nothing states its width, is given to a part for a whole word.
pub fn bit_given_for_word(file: &Analysis) -> Option<String> {
    if !file.declarations.inputs.is_empty() {
        return None;
    }
    let specification = &file.wiring.specification;
    let netlist = specification.netlist();
    let nodes = netlist.nodes().collect_vec();
    for (used, call) in iproduct!(file.wiring.parts.iter().flatten(), &netlist.calls) {
        if used.part != call.part {
            continue;
        }
        for ports in UsedPart::words(used.inputs.as_ref(), call.inputs.len()) {
            let wires = ports
                .iter()
                .flatten()
                .map(|&port| call.inputs[port])
                .collect_vec();
            if let [lowest, higher @ ..] = &wires[..]
                && !higher.is_empty()
                && higher.iter().all(|&wire| wire == Wire::FALSE)
                && let Node::Input(port) = nodes[lowest.node()]
                && let (name, word, _) = specification.inputs.word_of(port)
                && !word.is_indexed
            {
                return Some(format!(
                    "The input {} is built with one bit, although a part takes it for a word. For the whole word, write `{name}[{}:0]` in the call, and delete the `@in` line.",
                    quote(name),
                    ports.len() - 1
                ));
            }
        }
    }
    None
}

/// One run in which the old grid does not give what the formulas now ask for.
fn difference(file: &Analysis, prover: &Prover) -> Option<String> {
    const RANDOM_PASSES: usize = 4;
    let Proof::Fails(runs) = file
        .proof()
        .cloned()
        .unwrap_or_else(|| prover.sample(RANDOM_PASSES))
    else {
        return None;
    };
    let specification = &file.wiring.specification;
    let run = runs
        .into_iter()
        .take(specification.claims.formulas.len())
        .flatten()
        .next()?;
    let new_outputs = specification
        .netlist()
        .evaluate(&run.inputs)
        .into_iter()
        .map(Option::unwrap_or_default)
        .collect_vec();
    Some(format!(
        "for {} it gave {}, and now gives {}",
        specification.inputs.assignments(&run.inputs),
        specification.outputs.assignments(&run.outputs),
        specification.outputs.assignments(&new_outputs)
    ))
}
