//! The code actions that repair a grid: near the cursor, or by a search of all of it.

mod delays;
pub mod nearby;
pub mod search;
