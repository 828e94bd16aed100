//! Ways to measure. Times are in milliseconds.

use crate::client::{Client, change};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub struct Table {
    pub has_miss: bool,
}

/// A server with one file open, and a place in the middle of it.
pub struct Session {
    client: Client,
    version: usize,
    pub uri: String,
    pub line: usize,
    pub column: usize,
    /// What is typed there in turn: another character, and the one that was there.
    typed: [char; 2],
    /// As it was opened.
    pub diagnostics: Value,
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// The median of each. Taking turns gives both the same share of the machine's moods.
pub fn in_turn(
    rounds: usize,
    mut work: impl FnMut() -> f64,
    mut baseline: impl FnMut() -> f64,
) -> [f64; 2] {
    let pairs: Vec<[f64; 2]> = (0..rounds).map(|_| [work(), baseline()]).collect();
    [0, 1].map(|side| {
        let mut times: Vec<f64> = pairs.iter().map(|pair| pair[side]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

pub fn process(command: &[&str], file: &Path) -> f64 {
    timed(|| {
        let status = Command::new(command[0])
            .args(&command[1..])
            .arg(file)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap();
        assert!(
            status.code().is_some_and(|code| code < 2),
            "{command:?} failed"
        );
    })
}

pub fn peak_megabytes(command: &[&str], file: &Path) -> f64 {
    let output = Command::new("time")
        .args(["-f", "%M"])
        .args(command)
        .arg(file)
        .stdout(Stdio::null())
        .output();
    let report = String::from_utf8(output.expect("GNU time is on PATH").stderr).unwrap();
    report.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

fn spawn([program, argument]: [&str; 2]) -> Client {
    Client::spawn(Command::new(program).arg(argument).stderr(Stdio::null()))
}

pub fn start_up(server: [&str; 2]) -> f64 {
    let mut client = None;
    timed(|| {
        _ = client
            .insert(spawn(server))
            .request("initialize", json!({"capabilities": {}}))
    })
}

impl Session {
    pub fn open(server: [&str; 2], file: &Path) -> Self {
        Self::open_in(None, server, file)
    }

    pub fn open_in(workspace: Option<&Path>, server: [&str; 2], file: &Path) -> Self {
        let root = workspace.map(|folder| format!("file://{}", folder.display()));
        let text = fs::read_to_string(file).unwrap();
        let uri = format!("file://{}", file.display());
        let (language, typed) = match file.extension().unwrap().to_str() {
            Some("py") => ("python", ['3', '2']),
            Some("dom") => ("domino", ['/', '|']),
            _ => ("hanoi", ['2', '1']),
        };
        let mut later = text.lines().enumerate().skip(text.lines().count() / 2);
        let is_editable = |line: &str| language != "python" || line.contains("return");
        let place = later.find_map(|(number, line)| {
            Some((number, line.rfind(typed[1]).filter(|_| is_editable(line))?))
        });
        let (line, column) = place.unwrap();
        let mut client = spawn(server).initialized(
            json!({"rootUri": root, "capabilities": {"textDocument": {"codeAction": {
                "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
                "dataSupport": true,
                "resolveSupport": {"properties": ["edit"]},
            }}}}),
        );
        let diagnostics = client.open(&uri, language, &text);
        Self {
            client,
            version: 1,
            uri,
            line,
            column,
            typed,
            diagnostics,
        }
    }

    /// From typing one character to its diagnostics.
    pub fn edit(&mut self) -> f64 {
        let [other, own] = self.typed.map(String::from);
        self.toggle([self.line, self.column], &own, &other)
    }

    /// Writes `new` in place of `old`, or takes that back if it was the last edit.
    pub fn toggle(&mut self, [line, column]: [usize; 2], old: &str, new: &str) -> f64 {
        self.version += 1;
        let (old, new) = if self.version.is_multiple_of(2) {
            (old, new)
        } else {
            (new, old)
        };
        let end = match old.rsplit_once('\n') {
            Some((_, last)) => [line + 1, last.len()],
            None => [line, column + old.len()],
        };
        let bytes = change(&self.uri, self.version, [line, column, end[0], end[1]], new);
        let start = Instant::now();
        self.client.write(&bytes);
        self.client.diagnostics(&self.uri, self.version);
        (self.client.arrival - start).as_secs_f64() * 1000.0
    }

    pub fn ask(&mut self, method: &str, params: &Value) -> f64 {
        let start = Instant::now();
        assert!(
            !self
                .client
                .request(&format!("textDocument/{method}"), params.clone())
                .is_null()
        );
        (self.client.arrival - start).as_secs_f64() * 1000.0
    }

    pub fn megabytes(&self, field: &str) -> f64 {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.client.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            * 1024.0
            / 1e6
    }
}

impl Table {
    pub fn new() -> Self {
        println!("| Work | Topple | Baseline | | Ratio | Limit |\n|---|--:|---|--:|--:|--:|");
        Self { has_miss: false }
    }

    /// Gives what to print beside the figure.
    pub fn note(&mut self, is_miss: bool) -> &'static str {
        self.has_miss |= is_miss;
        if is_miss { ", missed" } else { "" }
    }

    pub fn row(
        &mut self,
        work: &str,
        baseline: &str,
        [ours, theirs]: [f64; 2],
        unit: &str,
        limit: f64,
    ) {
        let ratio = ours / theirs;
        let shown = |value: f64| format!("{value:.*}", (1.99 - value.log10()).max(0.0) as usize);
        let miss = self.note(ratio > limit);
        println!(
            "| {work} | {} {unit} | {baseline} | {} {unit} | {} | {limit}{miss} |",
            shown(ours),
            shown(theirs),
            shown(ratio)
        );
    }
}
