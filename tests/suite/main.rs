//! The real program and the real server. It is one test program, so that it is linked once.

mod building;
mod circuits;
#[cfg(unix)]
mod class;
mod commands;
mod corpus;
mod editing;
mod files;
mod grade;
mod known_answers;
mod layers;
mod manual;
mod other_tools;
mod records;
mod releases;
mod server;
mod support;
