//! The ways to write a move. Each file answers for one piece of text: a move, a broken move, or not mine.

mod arrow;
mod bare;
mod keys;
mod pair;
mod parts;
mod pddl;
mod reading;
mod sentence;
mod table;
mod tuple;
mod wording;

pub use keys::key_of_line;
pub use reading::{Found, Notation, Reading, Sample};
pub use table::may_be_heading;

/// Sets a notation up for a text, or says that the text is not written in it.
type Learn = fn(&Sample) -> Option<Box<dyn Notation>>;

/// Of two that explain as much of a text, the earlier is chosen.
pub static ALL: [(&str, Learn); 8] = [
    ("table", table::learn),
    ("pddl", pddl::learn),
    ("arrow", arrow::learn),
    ("sentence", sentence::learn),
    ("keys", keys::learn),
    ("bare", bare::learn),
    ("pair", pair::learn),
    ("wording", wording::learn),
];
