//! The edits that reach several files: when files move, and when the stale ones are built again.

use super::Grid;
use crate::domino::Files;
use crate::domino::commands::moving::follow_move;
use crate::domino::commands::stale::Rebuilding;
use crate::domino::design::synthesis::Effort;
use crate::monitor::Monitor;
use crate::server::convert::code_actions::Outcome;
use crate::server::convert::{View, range, text_edits, workspace_edit};
use crate::server::editor::Editor;
use crate::text::{Edit, Text};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tower_lsp::lsp_types::{self as lsp, Url};

/// The project at one moment, with a view of each open grid, since the editor names those in its own way.
pub struct Workspace {
    editor: Arc<Editor>,
    grids: Vec<Arc<Grid>>,
    open: Vec<(PathBuf, View)>,
}

impl Workspace {
    pub fn new(editor: Arc<Editor>, views: Vec<View>) -> Self {
        let identified = |view: View| {
            Some((
                editor.parts.files.identity(&view.uri.to_file_path().ok()?),
                view,
            ))
        };
        let open = views.into_iter().filter_map(identified).collect();
        Self {
            grids: editor.project.grids(),
            open,
            editor,
        }
    }

    /// The `@use` lines that name a file.
    pub fn users_of(&self, uri: &Url) -> Vec<lsp::Location> {
        let files = &self.editor.parts.files;
        let part = uri
            .to_file_path()
            .map(|path| files.identity(&path))
            .unwrap_or_default();
        let unit = self.editor.client_capabilities().unit;
        let uses = self
            .grids
            .iter()
            .flat_map(|grid| grid.uses.iter().map(move |used| (grid, used)));
        let located =
            uses.filter(|(_, (used, _))| *used == part)
                .filter_map(|(grid, (_, span))| {
                    let text = files.read(&grid.identity).ok()?;
                    let span = text.floor(span.start)..text.floor(span.end);
                    Some(lsp::Location::new(
                        self.address(&grid.identity)?.0,
                        range(&mut text.locator(unit), &span),
                    ))
                });
        located
            .sorted_by(|one, other| one.uri.cmp(&other.uri))
            .collect()
    }

    /// What keeps each `@use` right when these files and folders are renamed. It is applied before they are.
    pub fn before_renames(&self, renames: &[lsp::FileRename]) -> Option<lsp::WorkspaceEdit> {
        let files = &self.editor.parts.files;
        let identity =
            |uri: &str| Some(files.identity(&Url::parse(uri).ok()?.to_file_path().ok()?));
        let renames = renames
            .iter()
            .filter_map(|rename| identity(&rename.old_uri).zip(identity(&rename.new_uri)))
            .collect_vec();
        let moved = |path: &Path| {
            let path = files.identity(path);
            let renamed = renames.iter().find_map(|(old, new)| {
                Some(new.iter().chain(path.strip_prefix(old).ok()?).collect())
            });
            renamed.unwrap_or(path)
        };
        let mut changes = Vec::new();
        for grid in self.grids.iter().filter(|grid| !grid.uses.is_empty()) {
            let Ok(text) = files.read(&grid.identity) else {
                continue;
            };
            match follow_move(&text, &grid.identity, &moved(&grid.identity), moved) {
                Ok(edits) if edits.is_empty() => {}
                Ok(edits) => changes.push((grid.identity.clone(), text, edits)),
                Err(reason) => self
                    .editor
                    .warn(format!("{}: {reason}", grid.path.display())),
            }
        }
        (!changes.is_empty()).then(|| self.as_one_edit(changes))
    }

    /// Builds the stale files. If a broken part stops that, those that were built by then are still given.
    pub fn build_stale(&self, monitor: &Monitor) -> Result<Outcome, String> {
        let files = &self.editor.parts.files;
        let users = self
            .grids
            .iter()
            .filter(|grid| !grid.uses.is_empty())
            .map(|grid| grid.path.clone());
        let mut rebuilding =
            Rebuilding::new(users.sorted().collect(), files.clone(), Effort::default());
        let (mut changes, mut warnings) = (Vec::new(), Vec::new());
        loop {
            match rebuilding.step(monitor) {
                Ok(Some(rebuilt)) => {
                    let name = rebuilt.path.file_name().unwrap_or_default().display();
                    warnings.extend(
                        rebuilt
                            .warnings
                            .iter()
                            .map(|warning| format!("{name}: {warning}")),
                    );
                    changes.push((files.identity(&rebuilt.path), rebuilt.before, rebuilt.edits));
                }
                Ok(None) if changes.is_empty() => return Err("no file is stale".into()),
                Err(reason) if changes.is_empty() => return Err(reason),
                ending => {
                    warnings.extend(ending.err());
                    break;
                }
            }
        }
        for (identity, before, _) in &changes {
            if !files
                .read(identity)
                .is_ok_and(|now| now.contents() == before.contents())
            {
                return Err(format!("{} has changed meanwhile", identity.display()));
            }
        }
        Ok(Outcome {
            edit: self.as_one_edit(changes),
            warnings,
            best_so_far: None,
        })
    }

    fn as_one_edit(&self, changes: Vec<(PathBuf, Arc<Text>, Vec<Edit>)>) -> lsp::WorkspaceEdit {
        let capabilities = self.editor.client_capabilities();
        let converted = changes.into_iter().filter_map(|(identity, text, edits)| {
            let (uri, version) = self.address(&identity)?;
            let document = lsp::OptionalVersionedTextDocumentIdentifier { uri, version };
            Some((
                document,
                text_edits(&mut text.locator(capabilities.unit), edits),
            ))
        });
        workspace_edit(capabilities, converted)
    }

    /// The URI of a file, and its version if it is open.
    fn address(&self, identity: &Path) -> Option<(Url, Option<i32>)> {
        if let Some((_, view)) = self.open.iter().find(|(open, _)| open == identity) {
            return Some((view.uri.clone(), Some(view.version)));
        }
        let grid = self.grids.iter().find(|grid| grid.identity == identity);
        Some((
            Url::from_file_path(grid.map_or(identity, |grid| &grid.path)).ok()?,
            None,
        ))
    }
}
