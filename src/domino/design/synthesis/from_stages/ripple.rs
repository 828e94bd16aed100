//! Recognises a netlist in which a carry ripples through many stages that are all alike.

use super::calls::stage_of_calls;
use super::learning::stage_of_gates;
use super::shape::Shape;
use crate::domino::design::synthesis::from_netlist::PortOrders;
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::{Netlist, PortOrder};
use crate::domino::model::proof::{Proof, Prover, Subject};
use crate::monitor::Monitor;
use itertools::iproduct;

pub struct Ripple {
    pub shape: Shape,
    /// Its first input is the carry, and so is its last output. It calls a part if the whole netlist does.
    pub stage: Netlist,
    pub order: PortOrder,
}

impl Ripple {
    /// Finds a stage that is proved to make the netlist, with the ports in one of these orders.
    pub fn find(netlist: &Netlist, orders: &PortOrders, monitor: &Monitor) -> Option<Self> {
        let guess = |(order, shape): (PortOrder, Shape)| {
            let reordered = netlist.reordered(&order);
            let stage = if netlist.calls.is_empty() {
                stage_of_gates(&reordered, shape)?
            } else {
                stage_of_calls(&reordered, shape)?
            };
            let ripple = Self {
                shape,
                stage,
                order,
            };
            let sampled = ripple.check(netlist, monitor, |prover| prover.sample(1));
            matches!(sampled, Proof::Sampled(_)).then_some(ripple)
        };
        // A proof can take long, so only the first guess that passes some runs gets one.
        let ripple = iproduct!(orders.each(), Shape::all_for(netlist)).find_map(guess)?;
        (ripple.check(netlist, monitor, |prover| prover.prove())? == Proof::Holds).then_some(ripple)
    }

    /// Has a prover compare a stack of this stage with the netlist.
    fn check<T>(&self, netlist: &Netlist, monitor: &Monitor, method: impl Fn(&Prover) -> T) -> T {
        method(&Prover {
            subject: Subject::Formulas(&self.shape.unrolled(&self.stage.table())),
            claims: &Claims::of(netlist.reordered(&self.order)),
            is_cancelled: &|| monitor.is_cancelled(),
        })
    }
}
