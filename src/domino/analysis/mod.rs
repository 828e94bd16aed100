//! One version of one grid, understood: its `wiring` as a circuit, the `parts` that it uses, and the
//! `checks` of what it computes.

mod checks;
mod grid;
mod options;
mod parts;
mod wiring;

pub use checks::MOST_TABLE_WORK;
pub use grid::Analysis;
pub use options::Options;
pub use parts::{Home, Resolver};
pub use wiring::{SettingError, Side};
