//! Boards, and how they topple. Knows nothing of text, spans, messages or JSON.
//!
//! Read `rules` first: it says what one domino does to the next. A `board` holds the dominoes, each
//! at a `place`. The rules are then applied in two ways:
//!
//! - `one_run` topples a board once. It gives a `simulation`, which knows the `fate` of each domino,
//!   and from which `blame` finds out why one was left standing.
//! - `many_runs` topples it for many inputs at once, as a `numbered` board. That gives the truth
//!   `table` of a `circuit`.
//!
//! Both keep their cells in a flat array, as `layout` describes. `contest` checks the form of a
//! circuit, and `transform` rotates and mirrors.
//!
//! What a circuit should compute is a `netlist` of gates and of calls of a `part`, into which `word`
//! turns arithmetic. `proof` compares the two for all inputs, as a table or as decision `diagrams`.
//! `timing` asks how late an input may come, and an output does.

pub mod blame;
mod board;
mod circuit;
pub mod claims;
pub mod contest;
mod diagrams;
mod fate;
mod layout;
pub mod many_runs;
pub mod netlist;
mod numbered;
mod one_run;
pub mod part;
mod place;
pub mod proof;
mod rules;
mod simulation;
mod table;
pub mod timing;
mod transform;
pub mod word;

pub use board::{Board, Cell};
pub use circuit::{Circuit, MAX_INPUTS, MAX_TABLE_BITS, Machine};
pub use fate::Fate;
pub use numbered::Start;
pub use one_run::{simulate, simulate_with};
pub use place::{Place, Rectangle};
pub use rules::{Direction, Domino, Push};
pub use simulation::{Lock, Simulation};
pub use table::{ROWS_PER_WORD, Rows, Table};
pub use transform::Transform;
