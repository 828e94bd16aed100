//! All that an editor lists as code actions at one place.

use super::analysis::Analysis;
use super::fix_all::fix_all;
use crate::report::{ActionKind, Allowed, CodeAction, Diagnostic, Intent, Rewrite, Safety};
use crate::text::{Edit, Span};

/// Each fix is verified by an analysis of its own, and a selection may cover hundreds.
const MOST_FIXES: usize = 24;

pub struct Offer<'a> {
    pub action: CodeAction<'a>,
    /// The diagnostic that it fixes.
    pub fixes: Option<&'a Diagnostic>,
    pub is_preferred: bool,
    is_last_resort: bool,
}

/// The fixes of the diagnostics at the selection or with a `named` span, and the language's own actions.
pub fn offers<'a>(
    analysis: &'a Analysis,
    diagnostics: &'a [Diagnostic],
    selection: Span,
    named: &[Span],
) -> Vec<Offer<'a>> {
    let is_here = |found: &&Diagnostic| {
        (found.span.start <= selection.end && selection.start <= found.span.end)
            || named.contains(&found.span)
    };
    let fixes = diagnostics.iter().filter(is_here).flat_map(|found| {
        found.fixes.iter().map(move |fix| Offer {
            action: CodeAction::quick_fix(&fix.title, || Ok(fix.rewrite.clone())),
            fixes: Some(found),
            is_preferred: fix.is_safe(),
            is_last_resort: fix.safety == Safety::LastResort,
        })
    });
    let own = analysis
        .code_actions(selection.clone())
        .into_iter()
        .chain(fix_everything(analysis, diagnostics));
    // VS Code lists the actions that name a diagnostic above all others.
    let contested = diagnostics
        .iter()
        .filter(is_here)
        .find(|found| !found.fixes.is_empty());
    let own = own.map(|action| Offer {
        fixes: contested.filter(|_| action.comes_first),
        action,
        is_preferred: false,
        is_last_resort: false,
    });
    let mut offers: Vec<Offer> = fixes.take(MOST_FIXES).chain(own).collect();
    offers.sort_by_key(|offer| (offer.is_last_resort, !offer.action.comes_first));
    offers
}

fn fix_everything<'a>(
    analysis: &'a Analysis,
    diagnostics: &[Diagnostic],
) -> Option<CodeAction<'a>> {
    let has_safe_fix = diagnostics
        .iter()
        .flat_map(|diagnostic| &diagnostic.fixes)
        .any(|fix| fix.is_safe());
    (has_safe_fix || analysis.fix_as_a_whole().is_some()).then(|| {
        CodeAction::new("Fix all", ActionKind::FixAll, analysis.text().end(), || {
            let (fixed, _) = fix_all(analysis, &Allowed::default())
                .ok_or("no fix leaves the meaning as it is")?;
            Ok(Rewrite {
                edits: vec![Edit::replace(
                    0..analysis.text().end(),
                    fixed.text().contents(),
                )],
                intent: Intent::Fix,
            })
        })
    })
}
