//! Shrinks any circuit by changing its cells, with no notion of its logic, and grows a tiny one.

mod canvas;
mod drag;
mod grow;
mod links;
mod rewire;
mod shift;
mod trial;
mod walk;

pub use canvas::Canvas;
pub use grow::{can_grow, grow};
pub use walk::CellWalker;
