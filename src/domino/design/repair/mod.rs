//! Repairs a board by changing a cell or two.
//!
//! `nearby` tries the cells around a lock or a broken chain. `search` looks at the whole board for the
//! changes that make its table right, in the order that `suspects` gives.

pub mod nearby;
mod search;
mod suspects;

pub use search::{Goal, quick_repair, repair};
