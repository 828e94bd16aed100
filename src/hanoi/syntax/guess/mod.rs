//! Reads moves whose notation nobody has declared.
//!
//! A pasted line such as `3. Move disk 1 from C to B (smallest)` becomes a move in five stages.
//!
//! 1. `lex` cuts it into tokens, and `vocabulary` gives each a kind, such as `Verb` or `Label`.
//! 2. `strip` takes off what stands around the move, here the step `3.`. What is left is a
//!    [`phrase::Phrase`].
//! 3. Each parser in `notations` is asked about the phrase. The one for sentences finds the disk
//!    `1`, the source `C`, the destination `B`, and the remark `(smallest)`.
//! 4. `choice` decides which parser to believe. A move that says what it is counts in any text. For
//!    the others, one notation was chosen from a sample of the text.
//! 5. `recognise` records the result as the piece's shape, and `block_reader` adds it to the script.
//!
//! A line that fails as a whole may be a list, which `cut` parts into pieces that go the same way.
//! The pegs are still words at the end. `labels` later says which peg each word names.

pub(super) mod block_reader;
pub(super) mod choice;
pub(super) mod cut;
pub(super) mod glossary;
pub mod header;
pub(super) mod labels;
pub(super) mod lex;
mod log_prefix;
pub(super) mod notations;
mod parsed_move;
pub(super) mod phrase;
pub mod positions;
mod recognise;
mod resemblance;

pub(super) mod stacks;
mod strip;
pub(super) mod vocabulary;
pub(super) mod whole_text;

pub use resemblance::lacks_line_ends;
