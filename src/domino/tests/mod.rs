//! Grids as a whole: from a text to its diagnostics and its result.

mod faults;
mod formulas;
mod grid_forms;
mod reuse;
mod traps;
