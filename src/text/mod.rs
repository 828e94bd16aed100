//! The document: its bytes, lines and positions. Knows nothing of any language or of the protocol.

mod buffer;
mod edit;
mod encoding;
mod entries;
mod lines;
mod measure;
mod parser;
mod pattern;
mod position;
mod printable;

pub use buffer::{MAX_BYTES, Text};
pub use edit::{Edit, Span, Unchanged};
pub use encoding::{Encoding, decode, describe_undecodable, has_undecodable};
pub use entries::{entries, span_within};
pub use lines::{Line, line_length};
pub use parser::{LineParser, Node, leaves};
pub use position::{Locator, Position, Unit};
pub use printable::printable;

pub use pattern::Pattern;
