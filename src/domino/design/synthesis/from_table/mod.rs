//! Searches for a circuit with a given truth table.
//!
//! A `plan` is the logic of an array. The `first_plan` is a sum of products. A `walker` then changes a `draft`
//! of it, by `gate_changes` and `track_changes`, and `cover` adds the gates that a change has left missing.
//! A tiny circuit is also `grow`n from random cells. The best of both kinds are shrunk.
//!
//! This is a second logic minimiser, beside that of `from_netlist`. It stays because it sees the whole table
//! and counts real dominoes. `docs/building.md` gives what that gains.

mod cover;
mod draft;
mod first_plan;
mod gate_changes;
mod grow;
mod plan;
mod search;
#[cfg(test)]
mod tests;
mod track_changes;
mod track_set;
mod walker;

pub use search::search;
