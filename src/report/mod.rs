//! What a language says, in plain types, and the one interface through which it is asked.
//! Knows nothing of any language, the terminal or the protocol.

mod analysis;
mod diagnostic;
mod editor;
mod fix_all;
mod located;
mod monitor;
mod offers;
mod rewrite;
mod rule;
mod svg;
pub mod words;

pub use analysis::{AnyAnalysis, Summary, Version};
pub use diagnostic::{Allowed, Diagnostic, Diagnostics, Fix, in_order};
pub use editor::{
    ActionKind, CodeAction, CodeLens, Completion, Effect, Hover, InlayHint, LensAction,
    MOST_PLACES, Search, SemanticKind, SemanticToken, Symbol,
};
pub use fix_all::fix_all;
pub use located::{Checked, Extent, Located};
pub use monitor::Monitor;
pub use offers::{Offer, offers};
pub use rewrite::{Digest, Intent, Meaning, Remarks, Rewrite};
pub use rule::{Rule, Severity, TOO_LARGE};
pub use svg::Svg;
