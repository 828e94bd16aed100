//! Shrinks any circuit by changing its cells, with no notion of its logic.
//!
//! The circuit lies on a `canvas`, whose cells are small `codes`. A `walker` picks a change: it may `rewire` a
//! few cells, `shift` a block, or `drag` a domino with all that hangs on it. A `trial` then topples the canvas
//! in many runs, and the change is kept if it still meets a `requirement`, such as having a truth table.

mod canvas;
mod codes;
mod drag;
mod requirement;
mod rewire;
mod search;
mod shift;
mod trial;
mod walker;

pub use canvas::{Canvas, CellIndex};
pub use codes::{CODES, CellCode, EMPTY, code_of, code_that_falls};
pub use requirement::{HasTable, Requirement};
pub use rewire::any_direction;
pub use search::search;
pub use trial::Trial;
pub use walker::{CellWalker, Specimen};
