use crate::domino::analysis::Analysis;
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::Edit;

pub static RULE: Rule = Rule::new(
    "stray-text",
    Severity::Warning,
    "A title or a Markdown fence above or below the grid. It is read as a comment, so its letters \
     push nothing.",
)
.example("A short wire\nD|||\n", "; A short wire\nD|||\n");

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    analysis.source.titles.iter().map(|&start| {
        let line = analysis.text.line_at(start as usize);
        let title = line.text.trim_start();
        let span = line.end() - title.len()..line.start + line.text.trim_end().len();
        let what = if title.starts_with(['`', '~']) {
            "a Markdown fence"
        } else {
            "a title"
        };
        let diagnostic = Diagnostic::new(
            &RULE,
            span,
            format!("this looks like {what}, so it is read as a comment"),
        );
        diagnostic.safe_fix("Comment it out", Edit::insert(line.start, "; "))
    })
}
