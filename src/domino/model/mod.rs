//! Boards, and how they topple. Knows nothing of text, spans, messages or JSON.

pub mod blame;
mod board;
mod circuit;
pub mod contest;
mod fate;
mod forecast;
mod forget;
mod layout;
mod network;
mod place;
mod redraw;
mod rules;
mod simulation;
mod strike;
mod table;
#[cfg(test)]
mod tests;
mod topple;
mod transform;

pub use board::{Board, Cell};
pub use circuit::{Circuit, MAX_INPUTS, MAX_TABLE_BITS};
pub use fate::Fate;
pub use place::{Place, Rectangle};
pub use rules::{Direction, Domino, Push};
pub use simulation::{Lock, Simulation};
pub use table::{ROWS_PER_WORD, Rows, Table};
pub use topple::{simulate, simulate_after, simulate_with};
pub use transform::Transform;
