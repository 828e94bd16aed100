//! The files that a circuit uses as parts, whether they are open or on the disk, and a watch on them.

use crate::domino::Home;
use crate::part_files::read_part;
use crate::text::Text;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::thread;
use std::time::{Duration, SystemTime};

/// Not every editor can watch files for the server, and there are few, so it looks at them this often.
const LOOK_EVERY: Duration = Duration::from_millis(200);

pub struct Parts {
    /// The text of each open file, with a number that no other version of any file has.
    open: Mutex<FxHashMap<PathBuf, (u64, Arc<Text>)>>,
    versions: Mutex<u64>,
    readings: Mutex<Vec<Weak<Reading>>>,
    watcher: Once,
}

/// The files that one analysis has read, as they were then. It lives as long as that analysis.
struct Reading {
    stamps: Mutex<FxHashMap<PathBuf, Stamp>>,
    on_change: Box<dyn Fn() + Send + Sync>,
}

#[derive(PartialEq)]
enum Stamp {
    Open(u64),
    /// When it was last changed and how long it is, if it exists.
    Disk(Option<(SystemTime, u64)>),
}

impl Parts {
    pub fn new() -> Self {
        Self {
            open: Mutex::default(),
            versions: Mutex::default(),
            readings: Mutex::default(),
            watcher: Once::new(),
        }
    }

    /// Notes the text that the editor has of a file, or with `None` that it has closed the file.
    pub fn set_open(&self, path: &Path, text: Option<&Arc<Text>>) {
        let mut open = locked(&self.open);
        let mut versions = locked(&self.versions);
        match text {
            Some(text)
                if open
                    .get(path)
                    .is_some_and(|(_, known)| Arc::ptr_eq(known, text)) => {}
            Some(text) => {
                *versions += 1;
                open.insert(path.into(), (*versions, text.clone()));
            }
            None => _ = open.remove(path),
        }
    }

    /// The home for one analysis. `on_change` is called once if a file that it has read changes.
    pub fn home(
        self: &Arc<Self>,
        path: PathBuf,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Home {
        let parts = self.clone();
        let reading = Arc::new(Reading {
            stamps: Mutex::default(),
            on_change: Box::new(on_change),
        });
        let read = move |path: &Path| {
            let mut stamps = locked(&reading.stamps);
            let is_first = stamps.is_empty();
            stamps
                .entry(path.into())
                .or_insert_with(|| parts.stamp(path));
            drop(stamps);
            if is_first {
                parts.watch(&reading);
            }
            let open = locked(&parts.open).get(path).map(|(_, text)| text.clone());
            open.map_or_else(|| read_part(path), Ok)
        };
        Home {
            path,
            read: Arc::new(read),
        }
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let open = locked(&self.open)
            .get(path)
            .map(|&(version, _)| Stamp::Open(version));
        open.unwrap_or_else(|| {
            Stamp::Disk(
                path.metadata()
                    .and_then(|data| Ok((data.modified()?, data.len())))
                    .ok(),
            )
        })
    }

    fn watch(self: &Arc<Self>, reading: &Arc<Reading>) {
        locked(&self.readings).push(Arc::downgrade(reading));
        let parts = Arc::downgrade(self);
        self.watcher.call_once(|| {
            thread::spawn(move || {
                while let Some(()) = parts.upgrade().map(|parts| parts.tell_of_changes()) {
                    thread::sleep(LOOK_EVERY);
                }
            });
        });
    }

    fn tell_of_changes(&self) {
        locked(&self.readings).retain(|reading| {
            let Some(reading) = reading.upgrade() else {
                return false;
            };
            let has_changed = locked(&reading.stamps)
                .iter()
                .any(|(path, stamp)| self.stamp(path) != *stamp);
            if has_changed {
                (reading.on_change)();
            }
            !has_changed
        });
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
