use crate::domino::analysis::Analysis;
use crate::domino::model::blame::{Cause, Group, Stop, standing_groups};
use crate::domino::render::phrases::reason;
use crate::report::words::count;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "left-standing",
    Severity::Error,
    "The file says `@expect all`, and some dominoes do not fall. Each group of dominoes that touch \
     is reported once, where its chain broke.",
)
.example("@expect all\nD| ||\n", "@expect all\nD||||\n");

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let groups = analysis
        .source
        .settings
        .expects_all
        .then(|| standing_groups(analysis.board(), &analysis.simulation));
    groups
        .into_iter()
        .flatten()
        .map(|Group { size, place, cause }| {
            let reason = match cause {
                Some(cause) => format!("this one {}", reason(analysis, Stop { cause, place })),
                None => "no falling domino comes near".into(),
            };
            let diagnostic = Diagnostic::new(
                &RULE,
                analysis.span(place),
                format!("{} left standing: {reason}", count(size, "domino")),
            );
            match cause.and_then(Cause::last_fallen) {
                Some(last) => diagnostic.related(analysis.span(last), "the chain gets this far"),
                None => diagnostic,
            }
        })
}
