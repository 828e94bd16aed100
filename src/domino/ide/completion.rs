use super::{names, part_paths};
use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::RULES;
use crate::domino::syntax::NAMES;
use crate::report::Completion;

pub fn completion(analysis: &Analysis, at: usize) -> Vec<Completion> {
    let line = analysis.text.line_at(at);
    let word = Completion::last_word(line.before(at), at);
    let typed = line.before(at).trim_start().to_lowercase();
    let is_row = !line.text.trim().is_empty() && !line.text.trim_start().starts_with('@');
    match typed.split_once(char::is_whitespace) {
        _ if typed.contains(';') || is_row => Vec::new(),
        None if typed.is_empty() || typed.starts_with('@') => {
            let names = Completion::each(&NAMES, &word).into_iter();
            names
                .map(|name| {
                    if typed.is_empty() {
                        name.above_rest_of(&line, &analysis.text)
                    } else {
                        name
                    }
                })
                .collect()
        }
        Some(("@expect", _)) => vec![
            Completion::new("all", "Every domino must fall", &word),
            Completion::new(
                "contest",
                "The rules of the Domino Circuits challenge must hold",
                &word,
            ),
        ],
        Some(("@use", _)) => part_paths::completion(analysis, at),
        Some(("@allow", _)) => Completion::codes(RULES, &word),
        Some(("@spec" | "@assert" | "@let" | "@inputs" | "@in" | "@out", _)) => {
            names::completion(analysis, at)
        }
        Some(("@table", "")) => Vec::from_iter(
            analysis
                .table()
                .map(|table| Completion::new(table.to_string(), "What it computes now", &word)),
        ),
        _ => Vec::new(),
    }
}
