//! A script's result: in words, as a summary, as a picture, as a timeline, and solved.

mod diagnosis;
mod phase_counts;
pub mod phrases;
pub mod rewording;
mod sketch;
mod solution;
mod summary;
mod svg;
mod timeline;

pub use diagnosis::{ProgramFault, program_faults};
pub use phase_counts::phase_note;
pub use sketch::{print_result, sketch};
pub use solution::{print_solution, solution};
pub use summary::{headline, notes, summary, verdict_name};
pub use svg::{animation_obstacle, svg};
pub use timeline::{Timeline, timeline};
