//! From text to moves, in whatever notation. Knows nothing of whether a move is legal.
//!
//! `script` cuts the text into pieces of at most one move, and equal pieces share one `form`.
//! A `phrase` is a piece read alone, as `cued` or as `bare`. `notation` then looks at the
//! whole file to settle what one piece cannot, with `template` for wordings in any language.

mod bare;
mod cued;
mod extract;
mod form;
mod header;
mod labels;
mod notation;
mod phrase;
mod reader;
mod script;
mod stacks;
mod template;
mod words;

pub use extract::extract;
pub use form::{Form, Kind};
pub use header::Header;
pub use labels::Labels;
pub use notation::Notation;
pub use phrase::Class;
pub use script::{Piece, Script};
