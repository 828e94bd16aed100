//! The three languages as one, for the shells: an enum of their analyses, and what is done alike in all.

mod analysis;
mod fix_all;
mod language;
mod offers;
mod operations;
pub mod playback;
mod sorting;

pub use analysis::{Analysis, Options};
pub use fix_all::fix_all;
pub use language::{Language, all_rules};
pub use offers::{Offer, offers};
pub use operations::Operation;
pub use sorting::language_of;
