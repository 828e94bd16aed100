//! Synthesis as a whole.

mod building;
mod shrinking;
mod stages;

use super::Effort;

fn effort(amount: u64, seed: u64) -> Effort {
    Effort {
        amount: Some(amount),
        seed,
    }
}
