//! What the page asks about the visitor's files together.

use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use topple::domino::commands::moving::follow_move;
use topple::domino::commands::stale::{Rebuilding, needs_building};
use topple::domino::design::synthesis::Effort;
use topple::domino::{Snapshot, TextsInMemory, beside, normalised, uses_in};
use topple::languages::{Language, language_of};
use topple::monitor::Monitor;
use topple::text::{Text, decode};

/// The text of each grid, by its name.
pub type Grids = BTreeMap<PathBuf, String>;

#[derive(Serialize)]
pub struct Decoded {
    name: String,
    text: String,
}

/// A file from the disk. A grid or a card stack under another name gets its language's extension.
pub fn decoded(mut name: String, bytes: Vec<u8>) -> Result<Decoded, String> {
    let text = decode(bytes).0.to_string();
    if Language::by_path(Path::new(&name)).is_none()
        && let Some(language) =
            language_of(&text).map_err(|cause| format!("{name} was not opened: {cause}"))?
    {
        name = format!("{name}.{}", language.extension());
    }
    Ok(Decoded { name, text })
}

/// For each grid, the names of the files that it uses, whether or not they are there.
pub fn uses(grids: Grids) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let with_parts = |(name, text): (PathBuf, String)| {
        let uses = uses_in(&Text::new(text)).into_iter();
        let parts = uses
            .map(|used| normalised(&beside(&name, &used.path)))
            .collect();
        (name, parts)
    };
    grids.into_iter().map(with_parts).collect()
}

/// The new texts of the grids whose `@use` lines change when one file is renamed, by their old names.
pub fn after_rename(grids: Grids, from: &Path, to: &Path) -> Result<Grids, String> {
    let renamed = |path: &Path| match normalised(path) {
        path if path == from => to.into(),
        path => path,
    };
    let mut changed = Grids::new();
    for (name, text) in grids {
        let text = Text::new(text);
        let edits = follow_move(&text, &name, &renamed(&name), renamed)?;
        if !edits.is_empty() {
            changed.insert(name, text.edited(&edits).contents().into());
        }
    }
    Ok(changed)
}

/// The new texts of the stale grids, and what the visitor should know of them or of the rest.
#[derive(Default, Serialize)]
pub struct Rebuilt {
    texts: Grids,
    warnings: Vec<String>,
}

pub fn has_stale(grids: Grids) -> bool {
    let (users, files) = in_memory(grids);
    let snapshot = Snapshot::of(files);
    users
        .iter()
        .filter_map(|user| snapshot.load(user).ok())
        .any(|file| needs_building(&file))
}

pub fn build_stale(grids: Grids, monitor: &Monitor) -> Rebuilt {
    let (users, files) = in_memory(grids);
    let mut rebuilding = Rebuilding::new(users, Arc::new(files), Effort::default());
    let mut all = Rebuilt::default();
    while let Some(outcome) = rebuilding.step(monitor).transpose() {
        match outcome {
            Ok(one) => {
                all.warnings.extend(
                    one.warnings
                        .iter()
                        .map(|warning| format!("{}: {warning}", one.path.display())),
                );
                all.texts.insert(one.path, one.after.contents().into());
            }
            Err(reason) => {
                all.warnings.push(format!("Stopped at {reason}."));
                break;
            }
        }
    }
    all
}

/// The names of the grids that use parts, and all the grids as files.
fn in_memory(grids: Grids) -> (Vec<PathBuf>, TextsInMemory) {
    let files = TextsInMemory(
        grids
            .into_iter()
            .map(|(name, text)| (name, Arc::new(Text::new(text))))
            .collect(),
    );
    let users = files.0.iter().filter(|(_, text)| !uses_in(text).is_empty());
    (users.map(|(name, _)| name.clone()).collect(), files)
}
