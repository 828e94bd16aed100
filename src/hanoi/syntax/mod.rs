//! From a text to its settings and moves, in whatever notation. Knows nothing of whether a move is legal.
//!
//! `cut` parts the text into pieces of at most one move. `lex` and `strip` make a piece a phrase,
//! which each file in `notation` can be asked about. `choice` picks among them, and `script` keeps
//! the result. `extract` finds the part of a longer answer that is to be judged.

mod choice;
mod cut;
mod extract;
mod grammar;
pub mod header;
mod labels;
mod lex;
mod log_prefix;
mod notation;
mod phrase;
pub mod positions;
mod reader;
mod recognise;
mod script;
pub mod settings;
mod shape;
mod stacks;
mod strip;
mod vocabulary;

pub use extract::{Extraction, extract};
pub use grammar::GRAMMAR;
pub use labels::{Evidence, Labels};
pub use script::{Piece, Script};
pub use shape::{Broken, Kind, Name, Notation, ParsedMove, SettingLine, Shape, Source, Word};
pub use stacks::Stack;
pub use vocabulary::{is_disk_code, number_in};
