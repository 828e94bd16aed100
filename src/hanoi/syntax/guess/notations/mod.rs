//! The ways to write a move. Each file answers for one piece of text: a move, a broken move, or not mine.

use crate::hanoi::syntax::Notation;

mod arrow;
mod bare;
mod keys;
mod pair;
mod parse;
mod pddl;
mod places;
mod rest_of_line;
mod sentence;
mod table;
mod tuple;
mod wording;

pub use keys::key_of_line;
pub use parse::{Found, MoveParser, Parse, Sample};
pub use table::may_be_heading;

/// Sets up the parser of a notation for a text, or says that the text is not written in it.
pub fn learn(notation: Notation, sample: &Sample) -> Option<Box<dyn MoveParser>> {
    match notation {
        Notation::Table => table::learn(sample),
        Notation::Pddl => Some(Box::new(pddl::PddlParser)),
        Notation::Arrow => Some(Box::new(arrow::ArrowParser)),
        Notation::Sentence => Some(Box::new(sentence::SentenceParser)),
        Notation::Keys => Some(Box::new(keys::KeysParser)),
        Notation::Bare => bare::learn(sample),
        Notation::Pair => Some(Box::new(pair::PairParser)),
        Notation::Wording => wording::learn(sample),
        // Moves are worked out later from positions, and a template has a reader of its own.
        Notation::Positions | Notation::Template => None,
    }
}
