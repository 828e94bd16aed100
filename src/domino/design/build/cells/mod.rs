//! Shrinks any circuit by changing its cells, with no notion of its logic.

mod canvas;
mod drag;
mod links;
mod rewire;
mod shift;
mod trial;
mod walk;

pub use canvas::Canvas;
pub use walk::CellWalker;
