//! Wires the parts of a netlist directly, as a person would. The `search` makes many attempts, each of four steps:
//!
//! 1. `draft` makes a `schematic`. It has the parts, `gates` for the logic between them, and a latch before each
//!    input that needs one, which the `timing` of its `signals` in some runs shows. Crowded ports get `leads`.
//! 2. The `placer` looks for a `floorplan`, by an `estimate` of what its wires will take.
//! 3. `wiring` joins the blocks. The router finds each `wire`, which is added as a `chain` to what is `wired` so far.
//! 4. `trim` shortens and straightens the wires, as far as the `checker` finds the circuit right.

mod chain;
mod checker;
mod draft;
mod estimate;
mod floorplan;
mod gates;
mod leads;
mod placer;
mod schematic;
mod search;
mod signals;
mod timing;
mod trim;
mod wire;
mod wired;
mod wiring;

pub use search::search;
