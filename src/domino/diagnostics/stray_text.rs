use crate::domino::analysis::Analysis;
use crate::domino::syntax::Form;
use crate::report::{Diagnostic, Rewrite, Rule, Severity};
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
        let is_safe = matches!(analysis.source.form, Form::Plain);
        diagnostic.with_fix(
            "Comment it out",
            Rewrite::restate(vec![Edit::insert(line.start, "; ")]),
            is_safe,
        )
    })
}
