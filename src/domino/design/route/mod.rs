//! Joins two dominoes by a chain that touches nothing else.
//!
//! `shortest` searches for the chain, and `fold` packs a long delay into free space.

pub mod ends;
mod fold;
mod request;
mod shortest;
mod site;
mod walk;

use super::Changes;
pub use request::{Link, Refusal, Request};
pub use site::MOST_SEARCHED_CELLS;

pub const MOST_TICKS: u32 = 2000;

pub fn route(request: &Request) -> Result<Changes, Refusal> {
    let is_joined = |(place, _): Link| place == request.target;
    if request.ticks > Some(MOST_TICKS) {
        return Err(Refusal::TooManyTicks);
    }
    if ends::toppled_by(request.board, request.source).any(is_joined) {
        return Err(Refusal::AlreadyJoined);
    }
    fold::folded(request).map_or_else(|| shortest::shortest(request), Ok)
}
