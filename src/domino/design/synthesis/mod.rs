//! Makes a small circuit for a truth table or a netlist.
//!
//! Most circuits start as a regular array, which is right by construction. `layout` draws that array.
//! The folders are named for what they start from:
//!
//! - `from_table` searches for the logic of a table of up to eight inputs.
//! - `from_netlist` lays out logic that is given, of any size.
//! - `from_parts` wires the parts that a netlist calls directly, with no array.
//! - `from_stages` searches for one stage of a netlist that repeats itself, such as an adder's, and stacks that.
//! - `shrink` starts from a finished circuit, and changes its cells with no notion of its logic.
//!
//! Each of these searches is an `anneal`, which gets its share of the `effort` from a `budget`.

mod anneal;
mod budget;
mod circuits;
mod effort;
mod from_netlist;
mod from_parts;
mod from_stages;
mod from_table;
mod layout;
mod random;
mod shrink;
mod signal;
#[cfg(test)]
mod tests;

pub use circuits::{
    MAX_NETLIST_GATES, MAX_NETLIST_PORTS, MAX_TABLE_INPUTS, MAX_TABLE_OUTPUTS, RequiredForm,
    for_netlist, for_table, smaller,
};
pub use effort::Effort;
pub use from_netlist::{PortOrders, Ranks};
