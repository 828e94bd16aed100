pub mod client;
pub mod exercise;
pub mod texts;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use topple::report::{Analysis, Input, Options};
use topple::text::{Edit, Span, Text, Unit};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_topple");

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn read(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).unwrap()
}

pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() };
    let passes = |value| {
        check(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, passes).unwrap_or_else(|failure| panic!("{failure}"));
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the real program. The arguments are split at spaces.
pub fn topple_in(folder: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.current_dir(folder).args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn topple(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    topple_in(&path(""), arguments, input)
}

/// The first file's entry in `check --format json`.
pub fn checked(arguments: &str, input: impl Into<Vec<u8>>) -> Value {
    let ran = topple(&format!("check --format json {arguments}"), input);
    serde_json::from_str::<Value>(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))["files"][0].take()
}

/// A text and its analysis, without the program around them.
pub struct Doc {
    pub language: &'static str,
    pub text: Arc<Text>,
    pub analysis: Arc<dyn Analysis>,
}

impl Doc {
    pub fn new(language: &'static str, text: &str) -> Self {
        Self::with(language, text, Options::default())
    }

    pub fn with(language: &'static str, text: &str, options: Options) -> Self {
        let (text, analyze) = (Arc::new(Text::new(text)), topple::languages::by_id(language).unwrap().analyze);
        Self { language, analysis: analyze(Input { text: text.clone(), options, earlier: None }), text }
    }

    pub fn source(&self) -> String {
        self.text.slice(0..self.text.end()).into()
    }

    pub fn get(&self, key: &str) -> Value {
        self.analysis.summary().values.into_iter().find(|(name, _)| *name == key).unwrap().1
    }

    pub fn run(&self) -> String {
        let mut out = Vec::new();
        self.analysis.run(None, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    /// `LINE:COLUMN CODE` for each diagnostic.
    pub fn found(&self) -> String {
        let each = self.analysis.diagnostics().map(|it| format!("{} {}", self.place(&it.span), it.rule.code));
        each.collect::<Vec<_>>().join(", ")
    }

    pub fn place(&self, span: &Span) -> String {
        let position = self.text.position(span.start, Unit::Char);
        format!("{}:{}", position.line + 1, position.column + 1)
    }

    pub fn places(&self, spans: Vec<Span>) -> String {
        spans.iter().map(|span| self.place(span)).collect::<Vec<_>>().join(" ")
    }

    pub fn at(&self, line: usize, column: usize) -> usize {
        self.text.offset(topple::text::Position { line: line - 1, column: column - 1 }, Unit::Char)
    }

    pub fn edited(&self, edits: &[Edit]) -> Self {
        let text = self.text.edited(edits);
        Self::new(self.language, &text.slice(0..text.end()))
    }

    pub fn formatted(&self) -> Self {
        self.edited(&self.analysis.format())
    }

    /// The edits of the action whose title starts so, or why it cannot be done.
    pub fn act(&self, selection: Span, title: &str) -> Result<Self, String> {
        let action = self.analysis.actions(selection).into_iter().find(|action| action.title.starts_with(title));
        Ok(self.edited(&action.ok_or("not offered")?.edits?()))
    }

    pub fn hover(&self, line: usize, column: usize) -> String {
        let hover = self.analysis.hover(self.at(line, column)).unwrap();
        format!("{}\n{}", hover.paragraphs.join("\n"), hover.picture)
    }
}
