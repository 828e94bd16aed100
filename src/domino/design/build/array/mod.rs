//! A circuit as a regular array, which is right by construction.
//!
//! *Lines* run down to the right, each on a *track*: the power, the inputs, their helpers and the
//! outputs. A *gate* branches off one line and runs down to the left, across the lines below. Some
//! of those may stop it, and it feeds some further ones.

mod cover;
mod draft;
mod drawing;
mod gates;
mod layout;
mod outline;
mod plan;
mod signal;
mod tracks;
mod walk;

pub use drawing::{Drawing, draw};
pub use layout::{Layout, Piece};
pub use outline::first_plan;
pub use plan::{POWER, Track, Truth};
pub use signal::Signal;
pub use walk::PlanWalker;
