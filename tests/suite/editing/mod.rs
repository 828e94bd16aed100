//! Whole jobs of editing, through the real server and the real command.

mod cases;
mod commands;
mod plain;
mod routes;
mod searches;
mod walk;
