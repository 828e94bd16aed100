use super::damage::Damage;
use crate::domino::analysis::Analysis;
use crate::domino::formula::Use;
use crate::domino::render::phrases::{file_name, route_to_part};
use crate::report::words::{count, quote};
use crate::report::{Diagnostic, Elsewhere, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "stale-part",
    Severity::Warning,
    "The grid has fewer copies of a part than the formulas have calls of it. The part's file has changed, or a \
     copy has, or a call is new. A file whose part is stale says so too. The code action \"Build again\" lays them all anew, and `topple build --stale` does so in every such file. If a copy differs in a few cells, the message \
     names the first, and a code action restores them.",
);

/// A part that is among the `broken` is left out, since it must be mended before anything is built.
pub fn check(analysis: &Analysis, broken: &[Diagnostic]) -> Vec<Diagnostic> {
    let uses = analysis.declarations.uses.iter().enumerate();
    let sound = uses.filter(|(_, used)| broken.iter().all(|found| found.span != used.span()));
    sound
        .filter_map(|(index, used)| {
            within_part(analysis, index, used).or_else(|| own_copies(analysis, index, used))
        })
        .collect()
}

fn own_copies(analysis: &Analysis, index: usize, used: &Use) -> Option<Diagnostic> {
    if let Some(damage) = Damage::of(analysis, index) {
        let message = format!("{}; restore it, or build again", damage.message);
        return Some(
            Diagnostic::new(&RULE, used.span(), message)
                .related(damage.span.clone(), damage.label()),
        );
    }
    let calls = analysis.call_count(index);
    let path = quote(&used.path);
    let message = match analysis.missing_copies(index) {
        0 => return None,
        missing if missing == calls => {
            format!("the grid has no copy of {path} as it is now; build again")
        }
        missing => format!(
            "the grid has {path} as it is now for only {} of {}; build again",
            calls - missing,
            count(calls, "call")
        ),
    };
    Some(Diagnostic::new(&RULE, used.span(), message))
}

/// The deepest file within a part whose own copies are out of date.
fn within_part(analysis: &Analysis, index: usize, used: &Use) -> Option<Diagnostic> {
    let part = analysis.part_files[index].analysis.as_deref().ok()?;
    let mut files = part.all_parts().into_iter().chain([part]);
    let (stale, stale_use) = files.find_map(|file| Some((file, file.first_stale_use()?)))?;
    let inner = &stale.declarations.uses[stale_use];
    let holds = format!("holds old copies of {}", quote(&inner.path));
    let message = format!(
        "{} {holds}; build {} again first",
        route_to_part(used, part, stale),
        file_name(stale)
    );
    let mut diagnostic = Diagnostic::new(&RULE, used.span(), message);
    let (span, message) = match Damage::of(stale, stale_use) {
        Some(damage) => (damage.span, damage.message),
        None => (inner.span(), format!("this file {holds}")),
    };
    diagnostic.elsewhere = Some(Box::new(Elsewhere {
        path: stale.path().into(),
        text: stale.text.clone(),
        span,
        message,
    }));
    Some(diagnostic)
}
