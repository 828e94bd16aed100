//! Applies every fix that leaves no choice to make.

use super::analysis::Analysis;
use crate::report::{Allowed, Fix, Intent, Rewrite};

/// One fix can uncover the next.
const MOST_PASSES: usize = 8;

/// Gives the fixed text's analysis and the number of fixes, or `None` if there was nothing to fix.
pub fn fix_all(analysis: &Analysis, allowed: &Allowed) -> Option<(Analysis, usize)> {
    let mut current = analysis.clone();
    let mut count = 0;
    for _ in 0..MOST_PASSES {
        let rewrite = current
            .fix_as_a_whole()
            .unwrap_or_else(|| safe_fixes(&current, allowed));
        if rewrite.edits.is_empty() {
            break;
        }
        let Ok(next) = current.verify(&rewrite) else {
            break;
        };
        count += rewrite.edits.len();
        current = next;
    }
    (count > 0).then_some((current, count))
}

fn safe_fixes(analysis: &Analysis, allowed: &Allowed) -> Rewrite {
    let mut all = Rewrite::restate(Vec::new());
    for diagnostic in allowed.clone().filter(analysis.diagnostics()) {
        if let Some(Fix { rewrite, .. }) = diagnostic.fixes.into_iter().find(|fix| fix.is_safe()) {
            all.edits.extend(rewrite.edits);
            if rewrite.intent != Intent::Restate {
                all.intent = Intent::Fix;
            }
        }
    }
    all
}
