//! From text to moves, in whatever notation. Knows nothing of whether a move is legal.
//!
//! `script` cuts the text into pieces of at most one move, and equal pieces share one `form`.
//! `phrase` reads a piece alone, by its cue words or its bare shape. `notation` then looks at the
//! whole file to settle what one piece cannot, with `template` for wordings in any language.

mod extract;
mod form;
mod header;
mod labels;
mod notation;
mod phrase;
mod script;
mod template;
mod words;

pub use extract::extract;
pub use form::{Form, Kind};
pub use header::Header;
pub use labels::Labels;
pub use notation::Notation;
pub use phrase::Class;
pub use script::{Piece, Script};
