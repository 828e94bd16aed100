//! The editor features of a grid, each a function of its analysis.

pub mod building;
mod code_actions;
mod code_lenses;
mod completion;
mod document_symbols;
mod explain;
mod formatting;
mod hover;
mod inlay_hints;
mod meaning;
pub mod names;
mod navigation;
pub mod operations;
pub mod patch;
mod picture;
mod repair;
pub mod replace;
mod semantic_tokens;
mod shrinking;
mod transform;

pub use code_actions::code_actions;
pub use code_lenses::code_lenses;
pub use completion::completion;
pub use document_symbols::document_symbols;
pub use formatting::formatting;
pub use hover::hover;
pub use inlay_hints::{inlay_hints, tick_hints};
pub use meaning::meaning;
pub use navigation::{declaration, definition, document_highlights, references};
pub use picture::fix_picture;
pub use repair::search::find_repair;
pub use semantic_tokens::semantic_tokens;
pub use shrinking::shrink;
