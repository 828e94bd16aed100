//! The editor features of a script, each a function of its analysis.

mod add_moves;
mod boilerplate;
mod code_actions;
mod code_lenses;
mod completion;
mod convert;
mod document_symbols;
mod formatting;
mod hover;
mod inlay_hints;
mod meaning;
mod navigation;
mod phases;
mod play;
mod remove_detour;
mod semantic_tokens;

pub use code_actions::code_actions;
pub use code_lenses::code_lenses;
pub use completion::completion;
pub use document_symbols::document_symbols;
pub use formatting::formatting;
pub use hover::hover;
pub use inlay_hints::inlay_hints;
pub use meaning::meaning;
pub use navigation::{declaration, definition, document_highlights, references};
pub use play::play;
pub use semantic_tokens::semantic_tokens;
