//! From a text to a board, its settings and a map back to the text. This layer knows nothing of what falls.
//!
//! `source` reads the lines, and `settings` those that start with `@`. A setting that names ports or
//! holds a formula is only noted here, and `formula` reads its value.

pub mod characters;
mod grammar;
mod list;
mod settings;
mod source;
mod source_map;
pub mod table;
mod titles;

pub use grammar::{GRAMMAR, Leaf, Parser};
pub use list::{ListFault, Problem};
pub use settings::{NAMES, Setting, SettingFault, Settings, as_declaration};
pub use source::{Form, Source, read};
pub use source_map::SourceMap;
