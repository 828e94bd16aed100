use super::damage::Damage;
use super::{invalid_setting, own_faults};
use crate::domino::analysis::Analysis;
use crate::domino::render::phrases::{file_name, route_to_part};
use crate::report::{Diagnostic, Elsewhere, Rule, Severity};
use crate::text::Unit;

pub static RULE: Rule = Rule::new(
    "broken-part",
    Severity::Error,
    "A part has an error, or one of its own parts has: it fails its `@spec`, `@table` or `@assert`, or \
     cannot be read. The message leads to the file at the bottom. Mend that one first. Until then nothing \
     above it is proved, built, repaired or shrunk.",
);

/// `rules` are those that a part may name in its `@allow`.
pub fn check(analysis: &Analysis, rules: &[&'static Rule]) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (index, used) in analysis.declarations.uses.iter().enumerate() {
        // A file that cannot serve as a part at all is an error of the `@use` itself.
        let (Ok(part), Some(_)) = (
            &analysis.part_files[index].analysis,
            &analysis.wiring.parts[index],
        ) else {
            continue;
        };
        let Some((culprit, error)) = first_error_within(part, rules) else {
            continue;
        };
        let line = culprit.text.position(error.span.start, Unit::Utf8).line + 1;
        let message = format!(
            "{} has an error on line {line}: {}; mend {} first",
            route_to_part(used, part, culprit),
            error.message,
            file_name(culprit)
        );
        let mut diagnostic = Diagnostic::new(&RULE, used.span(), message);
        let damage = culprit
            .counterexample()
            .and_then(|inputs| Damage::behind(culprit, &inputs));
        diagnostic.elsewhere = Some(Box::new(Elsewhere {
            path: culprit.path().into(),
            text: culprit.text.clone(),
            span: damage.map_or(error.span, |damage| damage.span),
            message: error.message,
        }));
        found.push(diagnostic);
    }
    found
}

/// The deepest file that has an error, among a part and its own parts.
fn first_error_within<'a>(
    part: &'a Analysis,
    rules: &[&'static Rule],
) -> Option<(&'a Analysis, Diagnostic)> {
    let mut files = part.all_parts().into_iter().chain([part]);
    files.find_map(|file| Some((file, own_error(file, rules)?)))
}

/// A file's first error, if its parts are taken to be right.
pub fn own_error(file: &Analysis, rules: &[&'static Rule]) -> Option<Diagnostic> {
    let find = || {
        let (_, setting_faults) = invalid_setting::check(file, rules);
        own_faults::check(file, setting_faults).find(|found| found.severity == Severity::Error)
    };
    // A costly check that is still due may find an error yet.
    if file.is_table_due() || file.is_proof_due() {
        return find();
    }
    file.own_error.get_or_init(find).clone()
}
