//! What release 1 answered, which every later release must still answer.
//!
//! The record holds what a program may rely on, so wording is left out of it, and an answer may
//! gain keys or know a `remaining` that was not known. `TOPPLE_RECORD=PROGRAM` writes the record from release 1's program.

use crate::support::client::{Client, at, lines, notification};
use crate::support::{PROGRAM, path, read};
use serde_json::{Map, Value, json};
use std::process::Command;
use std::{env, fs};

const WORDING: [&str; 9] = [
    "message", "notes", "error", "value", "title", "detail", "name", "reason", "version",
];

/// Lists to which a later release may add.
const OPEN_LISTS: [&str; 7] = [
    "initialize",
    "textDocument/codeAction",
    "textDocument/completion",
    "textDocument/codeLens",
    "explain",
    "--help",
    "completions",
];

/// Questions that release 1 answered wrongly. Other tests hold the right answers.
const CORRECTED: [&str; 3] = [
    // It gave the figures of another number of disks than the one that it refused.
    "check native.hanoi --disks 65 --format json",
    // It called a code fence a bad character.
    "title.dom textDocument/hover",
    // It blamed a gap for a chain whose input is off.
    "wrong.dom textDocument/definition",
];

fn program() -> String {
    env::var("TOPPLE_RECORD").unwrap_or(PROGRAM.into())
}

fn without_wording(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_wording).collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter().map(|(key, value)| {
                let is_wording =
                    WORDING.contains(&key.as_str()) || (key == "summary" && value.is_string());
                (
                    key,
                    if is_wording {
                        json!("…")
                    } else {
                        without_wording(value)
                    },
                )
            });
            Value::Object(entries.collect())
        }
        other => other,
    }
}

fn holds(recorded: &Value, actual: &Value, is_open: bool) -> bool {
    match (recorded, actual) {
        (Value::Object(recorded), Value::Object(actual)) => recorded.iter().all(|(key, value)| {
            actual.get(key).is_some_and(|found| {
                says_as_much(key, value, found) || holds(value, found, is_open)
            })
        }),
        (Value::Array(recorded), Value::Array(actual)) if is_open => recorded
            .iter()
            .all(|value| actual.iter().any(|found| holds(value, found, is_open))),
        (Value::Array(recorded), Value::Array(actual)) => {
            recorded.len() == actual.len()
                && recorded
                    .iter()
                    .zip(actual)
                    .all(|(value, found)| holds(value, found, is_open))
        }
        _ => recorded == actual,
    }
}

/// The ways in which an answer may differ from the record and still say all that it said.
fn says_as_much(key: &str, recorded: &Value, actual: &Value) -> bool {
    // The falls of one tick are triples, in no particular order.
    let falls = |ticks: &Value| {
        let mut ticks: Vec<Vec<i64>> = serde_json::from_value(ticks.clone()).ok()?;
        ticks
            .iter_mut()
            .for_each(|tick| tick.as_chunks_mut::<3>().0.sort());
        Some(ticks)
    };
    match (key, recorded, actual) {
        ("remaining", Value::Null, _) => true,
        ("label", Value::String(recorded), Value::String(actual)) => actual.starts_with(recorded),
        ("ticks", Value::Array(_), _) => {
            falls(recorded).is_some_and(|was| falls(actual) == Some(was))
        }
        _ => false,
    }
}

fn compare(name: &str, answers: &Map<String, Value>) {
    let file = format!("tests/data/release-1/{name}.jsonl");
    if env::var_os("TOPPLE_RECORD").is_some() {
        let record: String = answers
            .iter()
            .map(|entry| format!("{}\n", json!(entry)))
            .collect();
        fs::write(path(&file), record).unwrap();
    }
    let record: Vec<(String, Value)> = read(&file)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(record.len(), answers.len());
    let mut broken = Vec::new();
    for (question, recorded) in record {
        let is_open = OPEN_LISTS.iter().any(|list| question.contains(list));
        if !holds(&recorded, &answers[&question], is_open) && !CORRECTED.contains(&&*question) {
            broken.push(format!(
                "{question}\n  was {recorded}\n  now {}",
                answers[&question]
            ));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

/// The part of a command's output that a program can rely on.
fn contract(arguments: &str, out: &str) -> Value {
    let before = |mark: &str| {
        out.lines()
            .map(|line| line.rsplit_once(mark).map_or(line, |parts| parts.0))
            .collect()
    };
    let words = out.split(|c: char| !c.is_alphanumeric() && c != '-');
    match arguments.split(' ').next().unwrap() {
        _ if arguments.contains("--help") => words.filter(|word| word.starts_with("--")).collect(),
        _ if arguments.contains("--format json") => {
            serde_json::from_str(out).map_or(Value::Null, without_wording)
        }
        _ if arguments.contains("--format concise") => before("]: "),
        _ if arguments.contains("--format github") => before("::"),
        "explain" if arguments == "explain" => out
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .collect(),
        "render" => json!(out.starts_with("<svg")),
        "run" | "table" | "solve" | "fmt" => json!(out),
        "check" if arguments.contains("--fix") && arguments.contains(" - ") => json!(out),
        _ => json!(!out.is_empty()),
    }
}

/// The names of the small files, each of which is asked everything.
fn samples() -> Vec<(String, String)> {
    let all = read("tests/data/release-1/samples.txt");
    let samples = all
        .split("==> ")
        .skip(1)
        .map(|sample| sample.split_once('\n').unwrap());
    samples
        .map(|(name, text)| (name.into(), text.into()))
        .collect()
}

#[test]
fn every_command_answers_as_recorded() {
    let mut commands: Vec<String> = read("tests/data/release-1/commands.txt")
        .lines()
        .map(String::from)
        .collect();
    for (name, _) in samples() {
        commands.extend(
            [
                "check --format json",
                "run",
                "fmt",
                "check --fix --format concise",
            ]
            .map(|command| format!("{command} {name}")),
        );
    }
    let mut answers = Map::new();
    for line in commands {
        let folder = tempfile::tempdir().unwrap();
        let (arguments, input) = line.split_once(" < ").unwrap_or((&line, ""));
        let is_named = |name: &str| line.contains(name) || line.contains(" . ");
        let given: Vec<_> = samples()
            .into_iter()
            .filter(|(name, _)| is_named(name))
            .collect();
        for (name, text) in &given {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut command = assert_cmd::Command::new(program());
        command.current_dir(&folder).args(arguments.split(' '));
        let output = command
            .write_stdin(fs::read(folder.path().join(input)).unwrap_or_default())
            .output()
            .unwrap();
        let now = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        let rewritten: Vec<_> = given
            .iter()
            .filter(|(name, text)| now(name) != *text)
            .map(|(name, _)| now(name))
            .collect();
        let out = contract(arguments, &String::from_utf8(output.stdout).unwrap());
        let files = fs::read_dir(&folder).unwrap().count();
        answers.insert(line, json!({"code": output.status.code(), "out": out, "rewritten": rewritten, "files": files}));
    }
    compare("commands", &answers);
}

#[test]
fn the_server_answers_as_recorded() {
    let mut answers = Map::new();
    let mut client = Client::spawn(Command::new(program()).args(["lsp", "--stdio"]));
    let capabilities = json!({"workspace": {"applyEdit": true}});
    let start = json!({"capabilities": capabilities, "initializationOptions": {"player": true}});
    answers.insert("initialize".into(), client.request("initialize", start));
    client.notify("initialized", json!({}));
    for (name, text) in samples() {
        let uri = format!("untitled:{name}");
        answers.insert(format!("{name} diagnostics"), client.open(&uri, "", &text));
        client.write(&notification("topple/focus", at(&uri, 0, 0)));
        let mut ask = |method: &str, params: Value| {
            let answer = client.request(method, params);
            answers.insert(format!("{name} {method}"), answer.clone());
            answer
        };
        for method in ["hover", "definition", "documentHighlight", "formatting"] {
            ask(
                &format!("textDocument/{method}"),
                at(&uri, text.lines().count().saturating_sub(1), 1),
            );
        }
        ask("textDocument/semanticTokens/full", at(&uri, 0, 0));
        ask("textDocument/inlayHint", lines(&uri, 0, 99));
        ask("topple/timeline", at(&uri, 0, 0));
        let lenses = ask("textDocument/codeLens", at(&uri, 0, 0));
        let switch = lenses
            .as_array()
            .unwrap()
            .iter()
            .find(|lens| lens["command"]["command"] == "topple.applyLens");
        if let Some(lens) = switch {
            client.request("workspace/executeCommand", lens["command"].clone());
            let request = client.answer("workspace/applyEdit", "result", json!({"applied": true}));
            answers.insert(
                format!("{name} topple.applyLens"),
                request["params"]["edit"].clone(),
            );
        }
    }
    for (language, name) in [
        ("domino", "wire.dom"),
        ("hanoi", "native.hanoi"),
        ("cards", "trick.cards"),
    ] {
        client.notify(
            "workspace/didChangeConfiguration",
            json!({"settings": {"topple": {"inlayHints": {language: false}}}}),
        );
        let hints = client.request(
            "textDocument/inlayHint",
            lines(&format!("untitled:{name}"), 0, 99),
        );
        answers.insert(format!("topple.inlayHints.{language}"), hints);
    }
    let Value::Object(answers) = without_wording(answers.into()) else {
        unreachable!()
    };
    compare("protocol", &answers);
}
