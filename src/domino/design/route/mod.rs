//! Joins two dominoes by a chain that touches nothing else.
//!
//! `ends` says which way the two should fall, and `site` where the chain's dominoes may stand. A `survey` finds the
//! distances to the target, and a `walk` lays a chain of a given length. `shortest` uses those for one source, and
//! `fold` packs a long delay into free space. The wiring of parts uses the same survey and walk, for many sources.

pub mod ends;
mod fold;
mod request;
mod shortest;
mod site;
mod survey;
mod walk;

use super::Changes;
pub use super::links::Link;
pub use request::{Refusal, Request};
pub use site::Site;
pub use survey::{MOST_SEARCHED_CELLS, Survey};
pub use walk::{Style, Walk};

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
