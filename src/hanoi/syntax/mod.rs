//! From a text to its settings and moves. Nothing here knows whether a move is legal.
//!
//! Every way of reading gives a [`Script`], which is the text as a row of pieces.
//!
//! - `native` is Topple's own form, which the grammar defines: setting lines, and `A -> C`.
//! - `declared` reads moves by a template that the grader gives, and never guesses.
//! - `guess` works out the notation of moves that were pasted from elsewhere.
//! - `extract` finds the part of a longer answer that is to be judged, and guesses within it.
//!
//! `reading` picks among them by the [`Settings`].

mod blanking;
pub mod declared;
mod extract;
pub mod guess;
pub mod native;
mod notation;
mod reading;
mod script;
mod settings;
mod shape;
mod sizes;

pub use blanking::without_colours;
pub use extract::{ExtractRule, Extraction, Rival};
pub use guess::labels::{Evidence, Labels, telling_words};
pub use guess::lacks_line_ends;
pub use guess::lex::words;
pub use guess::stacks::Stack;
pub use guess::vocabulary::{TokenKind, disk_letter, is_disk_code, number_in};
pub use native::grammar::GRAMMAR;
pub use notation::Notation;
pub use reading::Reading;
pub use script::{Block, Piece, Script};
pub use settings::{Origin, Setting, Settings};
pub use shape::{Broken, ParsedMove, PieceKind, SettingLine, Shape, Source, Word};
pub use sizes::Size;
