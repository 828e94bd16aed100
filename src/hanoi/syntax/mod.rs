//! From a text to its settings and moves, in whatever notation. Knows nothing of whether a move is legal.
//!
//! `cut` parts the text into pieces of at most one move. `lex` and `strip` make a piece a phrase,
//! which each file in `notation` can be asked about. `choice` picks among them, and `script` keeps
//! the result. `extract` finds the part of a longer answer that is to be judged. All those guess;
//! `declared` reads a format that the grader has declared, and does not.

mod choice;
mod cut;
pub mod declared;
mod extract;
mod glossary;
mod grammar;
pub mod header;
mod labels;
mod lex;
mod log_prefix;
mod notation;
mod options;
mod phrase;
pub mod positions;
mod reader;
mod recognise;
mod script;
pub mod settings;
mod shape;
mod stacks;
mod strip;
pub mod values;
mod vocabulary;

pub use extract::{Extraction, Rival, Rule, extract};
pub use grammar::GRAMMAR;
pub use labels::{Evidence, Labels, telling_words};
pub use lex::words;
pub use options::Options;
pub use script::{Piece, Script};
pub use shape::{Broken, Kind, Name, Notation, ParsedMove, SettingLine, Shape, Source, Word};
pub use stacks::Stack;
pub use vocabulary::{TokenKind, disk_letter, is_disk_code, number_in};
