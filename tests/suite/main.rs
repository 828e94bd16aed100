//! One test program, so that it is linked once.

mod cards;
mod commands;
mod corpus;
mod domino_editing;
mod domino_rules;
mod files;
mod hanoi_editing;
mod hanoi_reading;
mod hanoi_rules;
mod languages;
mod manual;
mod positions;
mod release_1;
mod server;
mod support;
