//! The jobs that change a grid: from an analysis to a rewrite that has been checked. The terminal, the server
//! and the web page all call these, so a job has one path.
//!
//! `build` makes the circuit of a `goal`. `shrink`, `route` and `repair` change the one that is there. A search
//! gives a board or some cells, which `replace` or `patch` turn into edits, and the `meaning` of the edited
//! text is then compared with what was intended.

pub mod build;
pub mod goal;
pub mod meaning;
pub mod moving;
pub mod obstacles;
pub mod patch;
mod port_orders;
mod rehearsal;
pub mod repair;
mod replace;
mod rewritten;
pub mod route;
pub mod shrink;
pub mod stale;

pub use rewritten::Rewritten;
