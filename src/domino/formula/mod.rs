//! The formula language: from names, formulas and netlists to what a circuit must compute.
//!
//! `parse` turns the text of one formula into an `expression`. A file's `declarations` hold those, with
//! the `names` of its `ports`. `evaluation` works each expression out as gates and as calls of a
//! `used_part`, as a `value` with a width. `traps` refuses a formula that does not mean what it looks
//! like, and `specification` gathers the rest into the claims about the circuit.
//!
//! A circuit that has no file yet is a `recipe`. `blif` makes one from a netlist.

pub mod blif;
mod declarations;
mod evaluation;
mod expression;
pub mod foreign;
mod lost_text;
pub mod names;
mod parse;
pub mod ports;
pub mod probes;
pub mod recipe;
mod specification;
mod syntax_error;
pub mod tabular;
mod traps;
mod used_part;
mod value;
mod width_faults;

pub use declarations::{Declarations, Statement, Use};
pub use specification::{Specification, specify};
pub use used_part::UsedPart;
