//! From a text to a board, its settings and a map back to the text.
//! Knows nothing of what falls.
//!
//! `source` reads the lines, and `settings` those with `@`. Of these, the `declarations` hold `names` for
//! the `ports` and each `formula`, which `evaluation` turns into the netlist of a `specification`.
//! `formulas` and `blif` give the same for what `topple build` takes.

pub mod blif;
pub mod characters;
mod declarations;
mod evaluation;
mod formula;
pub mod formulas;
mod grammar;
mod list;
mod malformed;
mod mistake;
pub mod names;
pub mod ports;
mod settings;
mod source;
mod source_map;
mod specification;
pub mod table;
mod titles;

pub use declarations::{Declarations, Use};
pub use evaluation::UsedPart;
pub use grammar::{GRAMMAR, Kind, Parser};
pub use list::{ListFault, Problem};
pub use malformed::Malformed;
pub use settings::{NAMES, Setting, SettingFault, Settings};
pub use source::{Form, Source, read};
pub use source_map::SourceMap;
pub use specification::{Specification, specify};
