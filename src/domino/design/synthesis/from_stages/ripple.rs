//! Recognises a netlist in which a carry ripples through many stages that are all alike.

use super::learning::{self, FirstCarry, Shape};
use crate::domino::design::synthesis::from_netlist::PortOrders;
use crate::domino::model::Table;
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::{Netlist, Node, PortOrder, Wire};
use crate::domino::model::proof::{Proof, Prover, Subject};
use crate::monitor::Monitor;
use itertools::{Itertools, iproduct};

/// Fewer stages do not make up for the wiring above the first one.
const FEWEST_STAGES: usize = 4;
/// A stage has up to so many inputs to itself, and as many outputs.
const MOST_OWN_PORTS: usize = 2;

pub struct Ripple {
    pub shape: Shape,
    /// Its first input is the carry, and so is its last output. It calls a part if the whole netlist does.
    pub stage: Netlist,
    pub order: PortOrder,
}

impl Ripple {
    /// Finds a stage that is proved to make the netlist, with the ports in one of these orders.
    pub fn find(netlist: &Netlist, orders: &PortOrders, monitor: &Monitor) -> Option<Self> {
        for (order, shape) in iproduct!(orders.each(), shapes(netlist)) {
            let claims = Claims::of(netlist.reordered(&order));
            let mut tables = learning::tables(&claims.wanted, shape);
            let found = tables.find_map(|table| {
                let stage = if netlist.calls.is_empty() {
                    stage_of_gates(&table)
                } else {
                    stage_of_call(&claims.wanted, shape, &table)?
                };
                let prover = Prover {
                    subject: Subject::Formulas(&unrolled(&table, shape)),
                    claims: &claims,
                    is_cancelled: &|| monitor.is_cancelled(),
                };
                Some((stage, prover.prove()))
            });
            match found {
                Some((stage, Some(Proof::Holds))) => {
                    return Some(Self {
                        shape,
                        stage,
                        order,
                    });
                }
                // A netlist that only the proof tells from a ripple would be as like one in every other order.
                Some(_) => return None,
                None => {}
            }
        }
        None
    }
}

/// Lists the shapes that have as many ports as a netlist.
fn shapes(netlist: &Netlist) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let first_carries = [FirstCarry::Off, FirstCarry::On, FirstCarry::Input];
    for (own_inputs, first_carry) in iproduct!(1..=MOST_OWN_PORTS, first_carries) {
        let inputs = netlist
            .input_count
            .saturating_sub(usize::from(first_carry == FirstCarry::Input));
        let stages = inputs / own_inputs;
        if stages < FEWEST_STAGES || !inputs.is_multiple_of(own_inputs) {
            continue;
        }
        let own_outputs = netlist.outputs.len() / stages;
        let other_outputs = netlist.outputs.len() % stages;
        if own_outputs <= MOST_OWN_PORTS && other_outputs <= 1 {
            shapes.push(Shape {
                stages,
                first_carry,
                own_inputs,
                own_outputs,
                shows_last_carry: other_outputs == 1,
            });
        }
    }
    // Parts must stay as they are drawn, so a stage with a part can only be one call and nothing else.
    if !netlist.calls.is_empty() {
        let is_one_part =
            netlist.gate_count() == 0 && netlist.calls.iter().map(|call| &call.part).all_equal();
        shapes.retain(|shape| is_one_part && shape.stages == netlist.calls.len());
    }
    shapes
}

fn stage_of_gates(table: &Table) -> Netlist {
    let mut stage = Netlist::new(table.input_count(), 0);
    let inputs = (0..table.input_count())
        .map(|input| stage.input(input))
        .collect_vec();
    stage.outputs = stage
        .look_up(table, &inputs)
        .into_iter()
        .map(Some)
        .collect();
    stage
}

/// Wires one call as the netlist's second one is wired, with the outputs that give it this table.
fn stage_of_call(netlist: &Netlist, shape: Shape, table: &Table) -> Option<Netlist> {
    let nodes = netlist.nodes().collect_vec();
    let carry_inputs = usize::from(shape.first_carry == FirstCarry::Input);
    let model = &netlist.calls[1];
    let mut stage = Netlist::new(table.input_count(), 0);
    let mut arguments = Vec::new();
    for wire in &model.inputs {
        let input = match nodes[wire.node()] {
            Node::Input(input) => 1 + input.checked_sub(carry_inputs)? % shape.own_inputs,
            _ => 0,
        };
        arguments.push(stage.input(input));
    }
    let results = stage.call(model.part.clone(), arguments);
    stage.outputs = results.iter().copied().map(Some).collect();
    let own_table = stage.table();
    let output_with = |column| {
        Some(Some(
            results[own_table.page(0).iter().position(|own| own == column)?],
        ))
    };
    stage.outputs = table
        .page(0)
        .iter()
        .map(output_with)
        .collect::<Option<_>>()?;
    Some(stage)
}

/// The netlist of all the stages together.
fn unrolled(table: &Table, shape: Shape) -> Netlist {
    let carry_inputs = usize::from(shape.first_carry == FirstCarry::Input);
    let mut netlist = Netlist::new(carry_inputs + shape.stages * shape.own_inputs, 0);
    let inputs = (0..netlist.input_count)
        .map(|input| netlist.input(input))
        .collect_vec();
    let mut carry = match shape.first_carry {
        FirstCarry::Off => Wire::FALSE,
        FirstCarry::On => Wire::TRUE,
        FirstCarry::Input => inputs[0],
    };
    for own_inputs in inputs[carry_inputs..].chunks(shape.own_inputs) {
        let outputs = netlist.look_up(table, &[&[carry], own_inputs].concat());
        netlist
            .outputs
            .extend(outputs[..shape.own_outputs].iter().copied().map(Some));
        carry = outputs[shape.own_outputs];
    }
    if shape.shows_last_carry {
        netlist.outputs.push(Some(carry));
    }
    netlist
}
