//! A folder of files, in which the real program is run.

use super::{PROGRAM, Ran, topple_in};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old` in a file, which must have one.
    pub fn change(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, &text.replacen(old, new, 1));
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        topple_in(self.root(), arguments, "")
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.root()).args(arguments);
        command
    }

    /// Builds a file in place, with little search, and gives what was said.
    pub fn build(&self, name: &str) -> String {
        let ran = self.run(&format!("build --file {name} -o {name} --effort 20"));
        assert_eq!(ran.code, 0, "{ran:?}");
        ran.err
    }

    /// `CODE: MESSAGE` for each error and warning of a file.
    pub fn faults(&self, name: &str) -> Vec<String> {
        let report: Value =
            serde_json::from_str(&self.run(&format!("check --format json {name}")).out).unwrap();
        let diagnostics = report["files"][0]["diagnostics"].as_array().unwrap().iter();
        let text = |found: &Value, key: &str| found[key].as_str().unwrap().to_string();
        diagnostics
            .filter(|found| found["severity"] != "info")
            .map(|found| format!("{}: {}", text(found, "code"), text(found, "message")))
            .collect()
    }

    pub fn summary(&self, name: &str) -> String {
        self.run(&format!("check --format concise {name}"))
            .err
            .trim_end()
            .into()
    }

    pub fn is_proved(&self, name: &str) -> bool {
        self.summary(name).ends_with("; proved")
    }
}
