//! A grid's result: as text, as a summary, as a picture and as a timeline.

pub mod circuit;
pub mod phrases;
pub mod ports;
mod result;
mod summary;
mod svg;
pub mod table;
pub mod table_export;
mod timeline;

pub use result::{mark_fallen, print_result};
pub use summary::{headline, named_run, summary};
pub use svg::svg;
pub use timeline::{Timeline, timeline};
