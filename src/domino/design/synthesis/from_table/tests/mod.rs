//! The ways from a table to its first circuits.

mod drawings;
