//! What the tests of the real program share.

pub mod buffer;
#[path = "../../../src/testing/circuits.rs"]
pub mod circuits;
pub mod client;
pub mod folder;
#[expect(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../../src/testing/reference.rs"]
pub mod reference;
#[expect(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../../src/testing/texts.rs"]
pub mod texts;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_topple");

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn read(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).unwrap()
}

pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    };
    let passes = |value| {
        check(value);
        Ok(())
    };
    TestRunner::new(config)
        .run(&strategy, passes)
        .unwrap_or_else(|failure| panic!("{failure}"));
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The input is written on a thread of its own, since the program may answer before it has read all.
pub fn run_with_input(command: &mut Command, input: Vec<u8>) -> Output {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut process = piped.spawn().unwrap();
    let mut stdin = process.stdin.take().unwrap();
    thread::spawn(move || stdin.write_all(&input));
    process.wait_with_output().unwrap()
}

/// Runs the real program. The arguments are split at spaces.
pub fn topple_in(folder: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = Command::new(PROGRAM);
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env_remove("CLICOLOR_FORCE");
    let output = run_with_input(&mut command, input.into());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn topple(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    topple_in(&path(""), arguments, input)
}

/// The first file's entry in `check --format json`.
pub fn checked(arguments: &str, input: impl Into<Vec<u8>>) -> Value {
    let ran = topple(&format!("check --format json {arguments}"), input);
    serde_json::from_str::<Value>(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))["files"][0].take()
}

/// Runs a search, and presses Ctrl-C as soon as it listens for that.
#[cfg(target_os = "linux")]
pub fn interrupted(command: &mut Command) -> Output {
    use rustix::process::{Pid, Signal, kill_process};
    let search = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let is_listening = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", search.id())).unwrap();
        let caught = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:"))
            .unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 0b10 != 0
    };
    while !is_listening() {
        thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&search), Signal::INT).unwrap();
    search.wait_with_output().unwrap()
}
