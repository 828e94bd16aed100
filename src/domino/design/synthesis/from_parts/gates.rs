//! The small circuits that stand for the logic between calls, and for latches.

use crate::domino::model::Board;
use crate::domino::model::part::Part;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Gate {
    Or,
    Xor,
    /// The top input passes, unless the bottom one has come. With the power on top, it is a NOT.
    Unless,
    /// The top input passes if the bottom one has come. With the power on top, it is a latch.
    If,
}

impl Gate {
    /// Whether its bottom input may come at any time before its top one.
    pub fn remembers(self) -> bool {
        matches!(self, Self::Unless | Self::If)
    }

    pub fn part(self) -> Arc<Part> {
        let rows: &[&str] = match self {
            Self::Or => &[
                r"|/",  //
                r"  |", //
                r"|\",
            ],
            // One input alone goes through the upright wire. Both together lock it.
            Self::Xor => &[
                r"  \|/",    //
                r"|/-  /",   //
                r"  -   /",  //
                r"  -    |", //
                r"  -   \",  //
                r"|\-  \",   //
                r"  /|\",
            ],
            // The bottom input knocks over the `-` the wrong way.
            Self::Unless => &[
                r"|/",  //
                r"  -", //
                r"|\/|",
            ],
            // The top input takes a short cut to stop itself, unless the bottom one has stopped that.
            Self::If => &[
                r"|/||/",  //
                r"  -  -", //
                r"|\/  -", //
                r"   |\/|",
            ],
        };
        let part = Board::from_rows(rows).and_then(|board| Part::new(&board));
        Arc::new(part.expect("each gate has ports"))
    }
}
