//! The editor features of a grid, each a function of its analysis.

mod code_actions;
mod code_lenses;
mod completion;
mod document_symbols;
mod explain;
mod formatting;
mod hover;
mod inlay_hints;

pub mod names;
mod navigation;
pub mod operations;
pub mod part_paths;
mod values;

mod picture;
mod repair;

mod searches;
mod semantic_tokens;
mod transform;

pub use code_actions::code_actions;
pub use code_lenses::code_lenses;
pub use completion::completion;
pub use document_symbols::document_symbols;
pub use formatting::formatting;
pub use hover::hover;
pub use inlay_hints::{inlay_hints, tick_hints};

pub use navigation::{declaration, definition, document_highlights, references};
pub use picture::fix_picture;

pub use semantic_tokens::semantic_tokens;
