//! Lays the parts on the array, which always works. Each part is timed, so that the array knows when its outputs come.

use crate::domino::design::synthesis::from_netlist::{self, Request};
use crate::domino::design::synthesis::layout::Socket;
use crate::domino::model::Board;
use crate::domino::model::netlist::{Call, PortOrder};
use crate::domino::model::timing::latest_outputs;
use crate::monitor::Monitor;
use std::sync::Arc;

pub fn search(request: Request, monitor: &Monitor) -> Option<(Board, PortOrder)> {
    from_netlist::search(request, &sockets(&request.netlist.calls), monitor)
}

/// Makes a socket for each call. Timing a part takes a while, so each part is timed once.
fn sockets(calls: &[Call]) -> Vec<Socket> {
    let mut sockets: Vec<Socket> = Vec::new();
    for (index, call) in calls.iter().enumerate() {
        let earlier = calls[..index]
            .iter()
            .position(|other| Arc::ptr_eq(&other.part, &call.part));
        sockets.push(match earlier {
            Some(earlier) => sockets[earlier].clone(),
            None => Socket::around(&call.part, &latest_outputs(&call.part.machine)),
        });
    }
    sockets
}
