//! The files that some paths stand for.

use super::source::Source;
use crate::cli::args::Paths;
use crate::languages::Language;
use crate::report::words::list;
use ignore::WalkBuilder;
use std::path::Path;

/// What becomes of the files that `.gitignore` names.
#[derive(Clone, Copy, PartialEq)]
pub enum Ignored {
    LeftOut,
    Included,
}

/// Gives the files sorted by path. In a folder the extension picks the language. If no file there has a known one,
/// all of them are in the language that was named.
pub fn find(paths: &Paths) -> Vec<Source> {
    let mut sources = Vec::new();
    for root in &paths.paths {
        if !root.is_dir() || root == "-" {
            sources.push(Source::new(root, paths.language.named));
            continue;
        }
        let is_wanted = |source: &Source| source.language.is_some() || source.obstacle.is_some();
        let first_new = sources.len();
        sources.extend(walk(root, Ignored::LeftOut).filter(is_wanted));
        if paths.language.named.is_some()
            && sources[first_new..]
                .iter()
                .all(|source| source.language.is_none())
        {
            sources.extend(walk(root, Ignored::LeftOut).map(|source| Source {
                language: paths.language.named,
                ..source
            }));
        }
    }
    sources.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    sources.dedup_by(|a, b| a.path == b.path && a.obstacle == b.obstacle);

    sources
}

/// The files below a folder in order of name, without the hidden ones.
pub fn walk(root: &Path, ignored: Ignored) -> impl Iterator<Item = Source> + use<> {
    let follows_gitignore = ignored == Ignored::LeftOut;
    // Git looks no further up than the repository's root. Outside one, only the folder's own rules count.
    let is_in_repository = root
        .canonicalize()
        .is_ok_and(|root| root.ancestors().any(|folder| folder.join(".git").exists()));
    let mut builder = WalkBuilder::new(root);
    builder
        .standard_filters(follows_gitignore)
        .hidden(true)
        .sort_by_file_name(Ord::cmp);
    builder
        .require_git(is_in_repository)
        .parents(follows_gitignore && is_in_repository);
    let root = root.to_path_buf();
    builder.build().filter_map(move |entry| match entry {
        // A link that leads nowhere is reported, but a pipe or a device would block.
        Ok(entry) if entry.path().metadata().is_ok_and(|data| !data.is_file()) => None,
        Ok(entry) => Some(Source::new(
            entry.path().strip_prefix(".").unwrap_or(entry.path()),
            None,
        )),
        // Git passes over a line of `.gitignore` that is no pattern.
        Err(error) if !error.is_io() && error.depth().is_none() => None,
        Err(error) => Some(Source {
            obstacle: Some(error.to_string()),
            ..Source::new(&root, None)
        }),
    })
}

pub fn nothing_found() -> String {
    let extensions = Language::ALL.map(|language| format!(".{}", language.extension()));
    format!(
        "warning: No {} files were found, so nothing was looked at. Hidden files and what `.gitignore` names are left out, and `--language` takes files of any name.",
        list(&extensions, "or")
    )
}
