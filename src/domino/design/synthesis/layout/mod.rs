//! The array on which every built circuit is first laid.
//!
//! *Lines* carry the signals. They run down to the right, each on its own *track*, and the tracks are
//! four rows apart. A *gate* branches off one line and runs down to the left, across the lines below:
//! two diagonals cross without touching. Some of those lines can *stop* the gate, and it *feeds* others.
//! So a gate computes `source & !stopper & !stopper …`, and a line that several gates feed is their OR.
//!
//! This array computes `!a`. A gate branches off the power, `a` can stop it, and it feeds the output.
//!
//! ```text
//! /////////    the power line, which also starts the first track
//!  /
//!   /
//!    /
//!     /
//! |/   -       the input `a`; the gate branches off the power
//!   /|\\       `a` stops the gate
//!     \
//!    \
//!   \
//!   -          the gate feeds the output's line
//!   //
//!     /
//!      /
//!       /
//!        /
//!         |    the output
//! ```
//!
//! A *slot* is a place along the tracks, counted so that a gate crosses every track in the same slot.
//!
//! Lines and gates fall one row in each tick, except where they step sideways. So the time of a signal is
//! told by its *lateness*, the tick less the row, which stays the same along a straight run.
//!
//! `array` decides which `piece` goes in which slot, `drawing` turns the pieces into a board, and a
//! `socket` is the room that a part takes.

mod array;
mod drawing;
mod piece;
mod socket;

pub use array::{Array, Target};
pub use drawing::Drawing;
pub use piece::{POWER, Piece, Track};
pub use socket::Socket;
