//! Finds the stage of a netlist that is a chain of calls of one part.
//!
//! Each copy in the stack must stand for one call, and give what that gives. So here it is not enough that the
//! stack has the netlist's function: the calls must be wired as the stages will be.

use super::shape::Shape;
use crate::domino::model::netlist::{Netlist, Node, Wire};
use itertools::Itertools;
use std::iter;

/// Gives a stage that is one call, if every call gets the arguments that it would get in a stack of that.
pub fn stage_of_calls(netlist: &Netlist, shape: Shape) -> Option<Netlist> {
    let calls = &netlist.calls;
    if calls.len() != shape.stages || !calls.iter().map(|call| &call.part).all_equal() {
        return None;
    }
    let nodes = netlist.nodes().collect_vec();
    let output_number = |wire: Wire| match nodes[wire.node()] {
        Node::PartOutput { output, .. } => Some(output),
        _ => None,
    };
    // The second call is the model, since it is the first to get its carry from another.
    let model = &calls[1];
    let carry_output = model.inputs.iter().find_map(|&wire| output_number(wire))?;
    let mut copy = netlist.clone();
    let mut wires_of = |stage: usize| stage_inputs(&mut copy, shape, stage, carry_output);
    let model_inputs = wires_of(1);
    let input_numbers = model
        .inputs
        .iter()
        .map(|wire| model_inputs.iter().position(|own| own == wire));
    let input_numbers: Vec<usize> = input_numbers.collect::<Option<_>>()?;

    for (stage, call) in calls.iter().enumerate() {
        let inputs = wires_of(stage);
        let arguments = input_numbers
            .iter()
            .map(|&number| inputs[number])
            .collect_vec();
        // An adder's first call may have its arguments in another order, so that any top input can be the carry.
        let is_reordered = stage == 0 && arguments.iter().sorted().eq(call.inputs.iter().sorted());
        if arguments != call.inputs && !is_reordered {
            return None;
        }
    }

    let mut stage = Netlist::new(1 + shape.own_inputs, 0);
    let arguments = input_numbers
        .into_iter()
        .map(|number| stage.input(number))
        .collect();
    let results = stage.call(model.part.clone(), arguments);
    for &wire in &netlist.outputs[..shape.own_outputs] {
        stage.outputs.push(Some(results[output_number(wire?)?]));
    }
    stage.outputs.push(Some(results[carry_output]));
    Some(stage)
}

/// The wires of a stage's carry and of its own inputs.
fn stage_inputs(
    netlist: &mut Netlist,
    shape: Shape,
    stage: usize,
    carry_output: usize,
) -> Vec<Wire> {
    let carry = match stage.checked_sub(1) {
        Some(call) => netlist.part_output(call, carry_output),
        None => shape.first_carry.wire(netlist),
    };
    let own_inputs = shape.inputs_of(stage).map(|input| netlist.input(input));
    iter::once(carry).chain(own_inputs).collect()
}
