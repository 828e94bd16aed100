//! Boards, and how they topple. Knows nothing of text, spans, messages or JSON.

pub mod blame;
mod board;
mod circuit;
mod network;
mod place;
mod rules;
mod simulation;
mod table;
mod transform;

pub use board::{Board, Cell};
pub use circuit::{Circuit, MAX_INPUTS, MAX_TABLE_BITS};
pub use place::{Place, Rectangle};
pub use rules::{Direction, Domino, Push};
pub use simulation::{Fate, Lock, Simulation, simulate, simulate_with};
pub use table::{ROWS_PER_WORD, Rows, Table};
pub use transform::Transform;
