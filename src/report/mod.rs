//! What a language says, in plain types, and the one interface through which it is asked.
//! Knows nothing of any language, the terminal or the protocol.

mod diagnostic;
mod editor;
mod features;
mod malformed;
mod summary;
mod verify;
mod version;

mod located;

mod rewrite;
mod rule;
mod svg;
pub mod words;

pub use diagnostic::{Allowed, Diagnostic, Diagnostics, Elsewhere, Fix, Safety, in_order};
pub use editor::{
    ActionKind, CodeAction, CodeLens, Completion, Effect, Found, Hover, InlayHint, LensAction,
    MOST_PLACES, Search, SemanticKind, SemanticToken, Symbol,
};
pub use features::Features;
pub use malformed::{Flaw, Malformed};
pub use summary::Summary;
pub use verify::verify;
pub use version::Version;

pub use located::{Checked, Extent, Located};

pub use rewrite::{Digest, Intent, Meaning, Remarks, Rewrite};
pub use rule::{Rule, Severity, TOO_LARGE};
pub use svg::{Framing, Shot, Svg};
