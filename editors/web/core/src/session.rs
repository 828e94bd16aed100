//! The file that the page has open, with the others that it can use as parts.

use serde::Deserialize;
use std::path::PathBuf;
use std::sync::Arc;
use topple::domino::{Snapshot, TextsInMemory};
use topple::languages::{Analysis, Language, Options};
use topple::monitor::Monitor;
use topple::report::{Diagnostic, Version};
use topple::text::{Edit, Position, Text, Unchanged, Unit};

const MOST_DIAGNOSTICS: usize = 500;

#[derive(Deserialize)]
pub struct File {
    name: PathBuf,
    text: String,
    /// The size of the puzzle that an answer is judged against.
    disks: Option<u64>,
    /// The peg on which the tower of an answer must end.
    to: Option<String>,
}

/// A line and a column in UTF-16 units, each from 0.
pub type Point = [usize; 2];

#[derive(Deserialize, serde::Serialize)]
pub struct Change {
    pub from: Point,
    pub to: Point,
    pub text: String,
}

pub struct Session {
    options: Options,
    pub analysis: Analysis,
    pub diagnostics: Vec<Diagnostic>,
}

impl Session {
    /// A file with no known extension is an answer, from which Hanoi moves are picked out.
    pub fn open(file: File, others: Vec<File>) -> Result<Self, String> {
        let known = Language::by_path(&file.name);
        let texts = others
            .into_iter()
            .map(|other| (other.name, Arc::new(Text::new(other.text))));
        let files = TextsInMemory(texts.collect());
        let mut options = Options::default();
        options.domino.home = Some(Snapshot::of(files).home(file.name));
        // A script sets its own puzzle, whatever was chosen while it was an answer.
        if known.is_none() {
            options.hanoi.extract = true;
            options.hanoi.disks = file.disks;
            if let Some(goal) = &file.to {
                options.hanoi.set_key("to", goal)?;
            }
        }
        let language = known.unwrap_or(Language::Hanoi);
        let analysis = Analysis::new(language, version(Text::editable(&file.text)), &options);
        Ok(Self {
            options,
            diagnostics: diagnostics(&analysis),
            analysis,
        })
    }

    /// Each change counts its places in the text that the one before has left.
    pub fn change(&mut self, changes: Vec<Change>) {
        let mut text = Text::clone(self.analysis.text());
        let mut unchanged = Unchanged::ALL;
        for change in changes {
            let span = offset(&text, change.from)..offset(&text, change.to);
            unchanged = unchanged.and(text.apply(&Edit::replace(span, change.text)));
        }
        self.analysis = self
            .analysis
            .after_edit(version(text), unchanged, &self.options);
        self.diagnostics = diagnostics(&self.analysis);
    }

    pub fn finish(&mut self, monitor: &Monitor) {
        if self.analysis.is_unfinished() {
            self.analysis.finish(monitor);
            self.diagnostics = diagnostics(&self.analysis);
        }
    }
}

pub fn offset(text: &Text, [line, column]: Point) -> usize {
    text.offset(Position { line, column }, Unit::Utf16)
        .max(text.start())
}

/// The page keeps every version, so none counts as unsaved.
fn version(text: Text) -> Version {
    Version {
        is_open: true,
        ..Version::of(text)
    }
}

fn diagnostics(analysis: &Analysis) -> Vec<Diagnostic> {
    Diagnostic::most_severe(analysis.diagnostics(), MOST_DIAGNOSTICS).0
}
