//! From the protocol's terms to a language's, and back. Each function takes a view of one version.

pub mod capabilities;
pub mod code_actions;
pub mod code_lenses;
mod diagnostics;
pub mod drawing;
pub mod features;
pub mod outline;
mod view;

pub use diagnostics::PUBLISH;
pub use view::{View, range, text_edits, workspace_edit};
