//! Builds a netlist that does the same for each bit and hands a carry on, such as an adder, from one small stage.
//!
//! A stage has its own inputs on the left and its own outputs on the right. The carry and a clock come in at the
//! top, and leave at the bottom in the same columns. So the stages stand one below the other, and each shares
//! a row of two *terminals* with the next:
//!
//! ```text
//! ////////////     the power line
//!    -   -         the terminals of the carry and of the clock
//! |[          ]
//! |[  stage   ]|
//!    -   -
//! |[          ]
//! |[  stage   ]|
//!    -   -
//!    /||||||||     the last carry
//! ```
//!
//! 1. `ripple` recognises such a netlist. For each `shape` that it could have, `learning` guesses the stage of a
//!    netlist of gates, and `calls` finds that of one with parts. A proof decides.
//! 2. `first_stage` lays one stage on the array.
//! 3. The `search` shrinks its cells, as long as it `fits` between two others and holds the `pattern` of its part.
//! 4. `stack` lays it again and again. Like `first_stage`, it has the router `join` a few loose ends.

mod calls;
mod first_stage;
mod fits;
mod join;
mod learning;
mod pattern;
mod ripple;
mod search;
mod shape;
mod stack;

pub use ripple::Ripple;
pub use search::search;
