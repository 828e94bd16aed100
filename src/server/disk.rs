//! Whether a document differs from its file.

use crate::text::{MAX_BYTES, Text, Unchanged, decode};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;
use tower_lsp::lsp_types::Url;

pub struct Disk {
    path: Option<PathBuf>,
    /// When the file was last changed and how long it was, as it was last read.
    stamp: Option<(SystemTime, u64)>,
    saved: Saved,
}

enum Saved {
    Never,
    /// An earlier version of the document was the file, and this much of it is untouched since.
    Version(Arc<Text>, Unchanged),
    /// No version has been the file yet.
    File(Text),
}

impl Disk {
    /// Where there is no file to look at, a document counts as saved when the editor opens or saves it.
    pub fn new(uri: &Url, text: &Arc<Text>) -> Self {
        let saved = if uri.scheme() == "untitled" {
            Saved::Never
        } else {
            Saved::Version(text.clone(), Unchanged::ALL)
        };
        Self {
            path: uri.to_file_path().ok().filter(|_| uri.scheme() == "file"),
            stamp: None,
            saved,
        }
    }

    pub fn note_edit(&mut self, unchanged: Unchanged) {
        if let Saved::Version(_, so_far) = &mut self.saved {
            *so_far = so_far.and(unchanged);
        }
    }

    pub fn note_save(&mut self, text: &Arc<Text>) {
        self.saved = Saved::Version(text.clone(), Unchanged::ALL);
        self.stamp = self.current_stamp();
    }

    pub fn differs_from(&mut self, text: &Arc<Text>) -> bool {
        let stamp = self.current_stamp();
        if stamp != self.stamp
            && let Some(bytes) = self
                .path
                .as_ref()
                .filter(|_| stamp.is_some())
                .and_then(|path| fs::read(path).ok())
        {
            self.saved = Saved::File(Text::new(decode(bytes).0));
        }
        self.stamp = stamp;
        if matches!(&self.saved, Saved::File(file) if has_same_lines(file, text)) {
            self.saved = Saved::Version(text.clone(), Unchanged::ALL);
        }
        !matches!(&self.saved, Saved::Version(saved, unchanged) if text.equals(saved, *unchanged))
    }

    fn current_stamp(&self) -> Option<(SystemTime, u64)> {
        let metadata = self
            .path
            .as_ref()?
            .metadata()
            .ok()
            .filter(|data| data.is_file() && data.len() <= MAX_BYTES as u64)?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}

/// Editors change line ends as they load a file, add a last one, and guess at its encoding.
fn has_same_lines(file: &Text, text: &Text) -> bool {
    let mut ours = file.lines(file.all());
    let mut theirs = text.lines(text.all());
    loop {
        match (ours.next(), theirs.next()) {
            (Some(one), Some(other))
                if one.text == other.text || one.text.contains(char::REPLACEMENT_CHARACTER) => {}
            (None, rest) => {
                return rest.is_none_or(|line| {
                    file.end() == 0 && line.text.is_empty() && line.next == text.end()
                });
            }
            _ => return false,
        }
    }
}
