//! Whole jobs of editing, through the real server and the real command.

mod plain;
mod routes;
mod searches;
mod single_edits;
mod walk;
