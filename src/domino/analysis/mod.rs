//! One version of one grid, understood: its `wiring` as a circuit, the `copies` of its parts, and the
//! `checks` of what it computes.
//!
//! A part is another file, and is analysed as any other. The `library` keeps those analyses, and reads
//! through the shell's `files`.

mod checks;
mod copies;
mod copy_names;
mod files;
mod grid;
mod library;
mod wiring;

pub use checks::MOST_TABLE_WORK;
pub use files::{Files, TextsInMemory, beside, normalised};
pub use grid::{Analysis, Home, Options};
pub use library::{Library, Snapshot, uses_in};
pub use wiring::{SettingError, Side};
