//! The paths of other grids, as an editor offers them: after `@use NAME`, for a missing part, and as stamps.

use crate::domino::analysis::Analysis;
use crate::domino::commands::moving::path_from;
use crate::report::words::quote;
use crate::report::{CodeAction, Completion, Rewrite};
use crate::text::{Edit, Span};
use itertools::Itertools;

const MOST_COMPLETIONS: usize = 500;
const MOST_FIXES: usize = 5;

/// The other grids, as this one would name them. The nearest come first.
pub fn nearby(analysis: &Analysis) -> Vec<String> {
    let Some(files) = analysis
        .options
        .home
        .as_ref()
        .and_then(|home| home.files.as_ref())
    else {
        return Vec::new();
    };
    let own = files.identity(analysis.path());
    let others = files
        .grids_near(&own)
        .into_iter()
        .filter(|grid| *grid != own);
    let paths = others
        .filter_map(|grid| path_from(&own, &grid))
        .filter(|path| !path.contains([';', '\n', '\r']));
    paths
        .sorted_by_cached_key(|path| (path.matches('/').count(), path.clone()))
        .dedup()
        .collect()
}

/// The paths, if the cursor is after the name in a `@use`.
pub fn completion(analysis: &Analysis, at: usize) -> Vec<Completion> {
    let line = analysis.text.line_at(at);
    let after_word = |text: &str| {
        Some(
            text.trim_start()
                .split_once(char::is_whitespace)?
                .1
                .to_string(),
        )
    };
    let Some(typed) = after_word(line.before(at)).and_then(|value| after_word(&value)) else {
        return Vec::new();
    };
    let start = at - typed.trim_start().len();
    let end = line.start
        + line
            .text
            .split(';')
            .next()
            .unwrap_or_default()
            .trim_end()
            .len();
    let paths = nearby(analysis).into_iter().take(MOST_COMPLETIONS);
    paths
        .map(|path| Completion::new(path, "A grid", &(start..end.max(at))))
        .collect()
}

/// For a `@use` on the cursor's line whose file cannot be read: the grids of that name in other folders.
pub fn actions<'a>(analysis: &'a Analysis, selection: &Span) -> Vec<CodeAction<'a>> {
    let line = analysis.text.line_at(selection.start).span();
    let mut uses = analysis.declarations.uses.iter().zip(&analysis.part_files);
    let Some((used, _)) =
        uses.find(|(used, file)| line.contains(&used.path_span.start) && file.analysis.is_err())
    else {
        return Vec::new();
    };
    let file_name = |path: &str| path.rsplit(['/', '\\']).next().map(str::to_lowercase);
    let is_namesake =
        |path: &String| *path != used.path && file_name(path) == file_name(&used.path);
    let action = |path: String| {
        let title = format!("Use {}", quote(&path));
        CodeAction::quick_fix(title, || {
            Ok(Rewrite::fix(Edit::replace(used.path_span.clone(), path)))
        })
    };
    nearby(analysis)
        .into_iter()
        .filter(is_namesake)
        .take(MOST_FIXES)
        .map(action)
        .collect()
}
