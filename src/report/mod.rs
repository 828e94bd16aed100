//! What a language says, in plain types, and the one interface through which it is asked.
//! Knows nothing of any language, the terminal or the protocol.

mod diagnostic;
mod editor;
mod svg;
mod table;
pub mod words;

pub use diagnostic::{Allowed, Diagnostic, Diagnostics, Fix, Rule, Severity, TOO_LARGE, in_order};
pub use editor::{Action, ActionKind, Completion, Hint, Hover, Lens, LensAction, Symbol, Token, TokenKind};
pub use svg::Svg;
pub use table::Table;

use crate::text::{Edit, Span, Text, Unchanged};
use serde_json::Value;
use std::{any::Any, io, io::Write, sync::Arc};
use tree_sitter_language::LanguageFn;

/// About how many references or highlights one answer may have.
pub const MOST_PLACES: usize = 4096;

/// The parser that `build.rs` compiled, by the name of its C function.
#[macro_export]
macro_rules! grammar {
    ($function:ident) => {{
        unsafe extern "C" {
            fn $function() -> *const ();
        }
        // SAFETY: tree-sitter generated the function, and it returns a static language.
        unsafe { tree_sitter_language::LanguageFn::from_raw($function) }
    }};
}

pub struct Language {
    pub id: &'static str,
    pub extension: &'static str,
    pub grammar: LanguageFn,
    pub rules: &'static [&'static Rule],
    pub analyze: fn(Input) -> Arc<dyn Analysis>,
}

pub struct Input {
    pub text: Arc<Text>,
    pub options: Options,
    /// The analysis of an earlier version. Reusing it may save time, but never changes an answer.
    pub earlier: Option<(Arc<dyn Analysis>, Unchanged)>,
}

/// What is known from outside the text. A language takes what applies to it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Names and values that override the file's settings of the same name.
    pub settings: Vec<(&'static str, String)>,
    /// The text is a longer answer, of which only a part is to be judged.
    pub extract: bool,
    /// A truth table will be asked for.
    pub circuit: bool,
    /// The text has unsaved changes.
    pub unsaved: bool,
}

pub struct Summary {
    pub values: Vec<(&'static str, Value)>,
    pub headline: String,
    /// What was inferred, where the file did not say.
    pub notes: Vec<String>,
}

/// One version of one text, understood. Places are byte offsets, and lists come in their order.
pub trait Analysis: Any + Send + Sync {
    /// Made as they are asked for, since a huge file can have millions.
    fn diagnostics(&self) -> Diagnostics<'_>;
    fn summary(&self) -> Summary;
    /// Only asked of a text that could be read.
    fn format(&self) -> Vec<Edit>;
    /// Prints the outcome, or the state at `tick`.
    fn run(&self, tick: Option<usize>, out: &mut dyn Write) -> io::Result<()>;

    fn hover(&self, at: usize) -> Option<Hover>;
    fn hints(&self, within: Span) -> Vec<Hint>;
    fn tokens(&self, within: Span) -> Vec<Token>;
    fn completions(&self, at: usize) -> Vec<Completion>;
    fn outline(&self) -> Vec<Symbol>;

    fn definition(&self, _at: usize) -> Vec<Span> {
        Vec::new()
    }
    fn references(&self, _at: usize) -> Vec<Span> {
        Vec::new()
    }
    fn highlights(&self, _at: usize) -> Vec<Span> {
        Vec::new()
    }
    /// What can be done here, besides the fixes that diagnostics carry.
    fn actions(&self, _selection: Span) -> Vec<Action<'_>> {
        Vec::new()
    }
    fn lenses(&self) -> Vec<Lens> {
        Vec::new()
    }
    /// What a player needs, in the shape that `docs/protocol.md` gives.
    fn timeline(&self) -> Option<Value> {
        None
    }

    fn render(&self, _tick: Option<usize>, _animate: bool) -> io::Result<Svg> {
        Err(io::Error::other("only grids and pegs can be drawn"))
    }
    fn table(&self) -> io::Result<&Table> {
        Err(io::Error::other("only a domino circuit has a truth table"))
    }
    /// Prints what would finish the text.
    fn solve(&self, _out: &mut dyn Write) -> io::Result<()> {
        Err(io::Error::other("only a Hanoi script can be solved"))
    }
}

impl Options {
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.settings.iter().find(|(key, _)| *key == name).map(|(_, value)| value.as_str())
    }
}
