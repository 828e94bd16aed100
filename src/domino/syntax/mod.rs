//! From a text to a board, its settings and a map back to the text.
//! Knows nothing of what falls.

pub mod characters;
pub mod formulas;
mod grammar;
mod list;
mod settings;
mod source;
mod source_map;
pub mod table;
mod titles;

pub use grammar::{GRAMMAR, Kind, Parser};
pub use list::{ListFault, Problem};
pub use settings::{NAMES, Setting, SettingFault, Settings};
pub use source::{Form, Source, read};
pub use source_map::SourceMap;
