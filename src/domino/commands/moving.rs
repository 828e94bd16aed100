//! Keeps the `@use` lines of a text right when files move.

use crate::domino::analysis::{beside, normalised, uses_in};
use crate::report::words::quote;
use crate::text::{Edit, Text};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The edits of a text that moves from the path `old` to the path `new`. `moved` says where each of its
/// parts is afterwards, given the path that a `@use` leads to now. A line that stays right is left as it is.
pub fn follow_move(
    text: &Text,
    old: &Path,
    new: &Path,
    moved: impl Fn(&Path) -> PathBuf,
) -> Result<Vec<Edit>, String> {
    let mut edits = Vec::new();
    for used in uses_in(text) {
        let part = moved(&beside(old, &used.path));
        if normalised(&beside(new, &used.path)) == part {
            continue;
        }
        let written = path_from(new, &part).filter(|_| Path::new(&used.path).is_relative());
        let written = written.unwrap_or_else(|| part.to_string_lossy().into_owned());
        if written.contains([';', '\n', '\r', char::REPLACEMENT_CHARACTER]) {
            return Err(format!("a `@use` cannot name the path {}", quote(&written)));
        }
        let is_quoted = text.slice(used.path_span.clone()).starts_with('"');
        edits.push(Edit::replace(
            used.path_span,
            if is_quoted {
                format!("\"{written}\"")
            } else {
                written
            },
        ));
    }
    Ok(edits)
}

/// The relative path by which a `@use` in `user` names `part`, if there is one.
pub fn path_from(user: &Path, part: &Path) -> Option<String> {
    let relative = pathdiff::diff_paths(part, user.parent().unwrap_or(user))
        .filter(|path| path.is_relative())?;
    Some(relative.iter().map(|name| name.to_string_lossy()).join("/"))
}
