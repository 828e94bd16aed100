//! Checks the grids that are not open, on one thread, and only while the user is not typing.

use super::index::Grid;
use crate::domino::Snapshot;
use crate::domino::commands::stale::needs_building;
use crate::languages::Analysis;
use crate::monitor::Monitor;
use crate::server::convert::{PUBLISH, View};
use crate::server::editor::Editor;
use crate::server::parts::locked;
use rayon::ThreadPoolBuilder;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};
use tower_lsp::lsp_types::{PublishDiagnosticsParams, Url};

/// A round starts once no key has been pressed for this long.
const PAUSE: Duration = Duration::from_millis(300);
/// The thread rests so many times as long as its look at the folders took.
const REST_PER_LOOK: u32 = 20;

/// Starts the thread, once there is a folder to check.
pub fn start(editor: &Arc<Editor>) {
    if locked(&editor.project.folders).is_empty() {
        return;
    }
    let shared = editor.clone();
    editor.project.started.get_or_init(|| {
        // A proof spreads over the threads of its pool, and must leave the other cores to the user.
        let pool = ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .expect("a thread can be started");
        thread::spawn(move || pool.install(|| keep_checking(&shared)));
    });
}

fn keep_checking(editor: &Editor) {
    loop {
        let monitor = Monitor::default();
        *locked(&editor.project.monitor) = monitor.clone();
        thread::sleep(PAUSE);
        if monitor.is_cancelled() {
            continue;
        }
        let start = Instant::now();
        let grids = editor.project.grids();
        let rest = start.elapsed() * REST_PER_LOOK;
        check_changed(editor, &grids, &monitor);
        thread::sleep(rest.min(10 * PAUSE));
    }
}

fn check_changed(editor: &Editor, grids: &[Arc<Grid>], monitor: &Monitor) {
    let project = &editor.project;
    let by_identity: FxHashMap<&Path, &Grid> = grids
        .iter()
        .map(|grid| (&*grid.identity, &**grid))
        .collect();
    // A folder in which no grid uses another is no project, and its closed files are left in peace.
    let is_project = grids
        .iter()
        .any(|grid| grid.is_in_workspace && !grid.uses.is_empty());
    let is_followed = |grid: &Grid| is_project && grid.is_in_workspace;

    let gone: Vec<_> = locked(&project.checked)
        .extract_if(|file, _| {
            !by_identity
                .get(&**file)
                .is_some_and(|grid| is_followed(grid))
        })
        .collect();
    for (identity, (path, _)) in gone {
        locked(&project.stale).remove(&identity);
        if let Ok(uri) = Url::from_file_path(path) {
            publish(
                editor,
                &identity,
                PublishDiagnosticsParams::new(uri, Vec::new(), None),
            );
        }
    }
    let snapshot = Snapshot::with_library(Arc::default(), project.files.clone());
    for grid in grids.iter().filter(|grid| is_followed(grid)) {
        let digest = digest(grid, &by_identity);
        if locked(&project.checked)
            .get(&grid.identity)
            .is_some_and(|(_, known)| *known == digest)
        {
            continue;
        }
        if panic::catch_unwind(AssertUnwindSafe(|| check(editor, &snapshot, grid, monitor)))
            .is_err()
        {
            tracing::error!(
                "recovered from a bug while checking {}",
                grid.path.display()
            );
        }
        let mut checked = locked(&project.checked);
        // A digest of 0 matches none, so a check that was cut short is made again.
        checked.insert(
            grid.identity.clone(),
            (
                grid.path.clone(),
                if monitor.is_cancelled() { 0 } else { digest },
            ),
        );
        if monitor.is_cancelled() {
            return;
        }
    }
}

/// A number that changes whenever a grid or any part below it does.
fn digest(grid: &Grid, by_identity: &FxHashMap<&Path, &Grid>) -> u64 {
    let mut seen = FxHashSet::default();
    let mut versions = Vec::new();
    let mut pending = vec![grid];
    while let Some(file) = pending.pop() {
        if seen.insert(&file.identity) {
            versions.push(file.version);
            pending.extend(
                file.uses
                    .iter()
                    .filter_map(|(part, _)| by_identity.get(&**part)),
            );
        }
    }
    FxBuildHasher.hash_one(versions) | 1
}

fn check(editor: &Editor, snapshot: &Arc<Snapshot>, grid: &Grid, monitor: &Monitor) {
    let project = &editor.project;
    let is_open = project.files.is_open(&grid.identity);
    let file = (!is_open || !grid.uses.is_empty())
        .then(|| snapshot.load(&grid.path).ok())
        .flatten();
    if file.as_deref().is_some_and(needs_building) {
        locked(&project.stale).insert(grid.identity.clone());
    } else {
        locked(&project.stale).remove(&grid.identity);
    }
    let Some((file, uri)) = file
        .filter(|_| !is_open)
        .zip(Url::from_file_path(&grid.path).ok())
    else {
        return;
    };
    let analysis = Analysis::Domino(file);
    analysis.finish(monitor);
    if !monitor.is_cancelled() {
        let mut view = View::of_closed(uri, analysis, editor.client_capabilities());
        let diagnostics = view.update_diagnostics();
        publish(
            editor,
            &grid.identity,
            PublishDiagnosticsParams::new(view.uri, diagnostics, None),
        );
    }
}

/// An open file's diagnostics are its document's to send.
fn publish(editor: &Editor, identity: &Path, params: PublishDiagnosticsParams) {
    let topic = params.uri.to_string();
    editor.project.files.unless_open(identity, || {
        editor.outbox.notify_newest(&topic, PUBLISH, params)
    });
}
