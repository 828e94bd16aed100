//! A copy that differs from its part in a few cells, for the diagnostics that it is the cause of.

use crate::domino::analysis::Analysis;
use crate::domino::model::{Cell, Place};
use crate::domino::render::phrases::place_name;
use crate::report::Diagnostic;
use crate::report::words::{count, quote};
use crate::text::Span;

pub struct Damage<'a> {
    /// It names the copy and its first such cell.
    pub message: String,
    pub copy_name: &'a str,
    pub differences: &'a [(Place, Cell)],
    pub span: Span,
}

impl<'a> Damage<'a> {
    /// The first damage in the copies of the `@use` with this index.
    pub fn of(analysis: &'a Analysis, index: usize) -> Option<Self> {
        let is_of_part = |&copy: &usize| analysis.copies()[copy].part == index;
        Self::in_copy(analysis, analysis.damaged_copies().find(is_of_part)?)
    }

    /// The damage that spoils the outputs for these inputs.
    pub fn behind(analysis: &'a Analysis, inputs: &[bool]) -> Option<Self> {
        Self::in_copy(analysis, analysis.harmful_copy(inputs)?)
    }

    fn in_copy(analysis: &'a Analysis, index: usize) -> Option<Self> {
        let (copy, name) = analysis.named_copies().nth(index)?;
        let (&(place, _), more) = copy.differences.split_first()?;
        let mut message = format!(
            "the copy {} differs from {} at {}",
            quote(name),
            quote(&analysis.declarations.uses[copy.part].path),
            place_name(analysis, place)
        );
        if !more.is_empty() {
            message += &format!(" and in {}", count(more.len(), "more cell"));
        }
        Some(Self {
            message,
            copy_name: name,
            differences: &copy.differences,
            span: analysis.span(place),
        })
    }

    /// The damage to mend first.
    pub fn first(analysis: &'a Analysis) -> Option<Self> {
        let harmful = analysis
            .counterexample()
            .and_then(|inputs| Self::behind(analysis, &inputs));
        harmful.or_else(|| Self::in_copy(analysis, analysis.damaged_copies().next()?))
    }

    /// What to say at the cell itself.
    pub fn label(&self) -> String {
        match self.differences[0].1 {
            Cell::Empty => "the part has no domino here".into(),
            cell => format!("the part has `{}` here", char::from(cell.glyph())),
        }
    }

    /// Adds this cause to a diagnostic about a wrong output.
    pub fn explain(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.message += &format!("; {}", self.message);
        diagnostic.related(self.span.clone(), self.label())
    }
}
