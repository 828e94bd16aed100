//! Lays out a netlist of any size on the array, with its parts as they are drawn.
//!
//! 1. The netlist becomes `logic` that the array has gates for.
//! 2. `resubstitution` makes that logic smaller, a `window` at a time.
//! 3. A `sequence` says in which order the gates are laid, and `placement` gives each of them its `tracks`.
//!    Any sequence gives a right circuit, so the `walker` that changes it only has to count dominoes.

mod logic;
mod placement;
mod resubstitution;
mod search;
mod sequence;
mod tracks;
mod walker;
mod window;

pub use placement::Ranks;
pub use search::{PortOrders, Request, search};
