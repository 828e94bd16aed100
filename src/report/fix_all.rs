//! Applies every fix that leaves no choice to make.

use super::analysis::AnyAnalysis;
use super::diagnostic::{Allowed, Fix};
use super::rewrite::{Intent, Rewrite};
use std::sync::Arc;

/// One fix can uncover the next.
const MOST_PASSES: usize = 8;

/// Gives the fixed text's analysis, and how many fixes it took. `None` if there was nothing to fix.
pub fn fix_all(
    analysis: &dyn AnyAnalysis,
    allowed: &Allowed,
) -> Option<(Arc<dyn AnyAnalysis>, usize)> {
    let mut fixed = None::<Arc<dyn AnyAnalysis>>;
    let mut count = 0;
    for _ in 0..MOST_PASSES {
        let current = fixed.as_deref().unwrap_or(analysis);
        let rewrite = current
            .fix_as_a_whole()
            .unwrap_or_else(|| safe_fixes(current, allowed));
        if rewrite.edits.is_empty() {
            break;
        }
        let Ok(next) = current.verify(&rewrite) else {
            break;
        };
        count += rewrite.edits.len();
        fixed = Some(next);
    }
    fixed.map(|fixed| (fixed, count))
}

fn safe_fixes(analysis: &dyn AnyAnalysis, allowed: &Allowed) -> Rewrite {
    let mut all = Rewrite::restate(Vec::new());
    for diagnostic in allowed.clone().filter(analysis.diagnostics()) {
        if let Some(Fix { rewrite, .. }) = diagnostic.fixes.into_iter().find(|fix| fix.is_safe) {
            all.edits.extend(rewrite.edits);
            if rewrite.intent != Intent::Restate {
                all.intent = Intent::Fix;
            }
        }
    }
    all
}
