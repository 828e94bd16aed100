//! Joins two dominoes by a chain that touches nothing else.
//!
//! `ends` says which way the two should fall, and `site` where the chain's dominoes may stand. `shortest` finds
//! the `distances` to the target, and then has a `walk` lay the chain. `fold` packs a long delay into free space.

mod distances;
pub mod ends;
mod fold;
mod request;
mod shortest;
mod site;
mod walk;

use super::Changes;
pub use super::links::Link;
pub use distances::MOST_SEARCHED_CELLS;
pub use request::{Refusal, Request};

pub const MOST_TICKS: u32 = 2000;

pub fn route(request: &Request) -> Result<Changes, Refusal> {
    if request.ticks > Some(MOST_TICKS) {
        return Err(Refusal::TooManyTicks);
    }
    if request
        .source
        .topples(request.board)
        .any(|next| next.place == request.target)
    {
        return Err(Refusal::AlreadyJoined);
    }
    match fold::folded(request) {
        Some(chain) => Ok(chain),
        None => shortest::shortest(request),
    }
}
