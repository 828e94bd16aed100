//! What each release answered, which every later release must still answer.
//!
//! A record holds what a program may rely on, so wording is left out of it, and an answer may gain
//! keys or know a `remaining` that was not known. With `TOPPLE_RECORD=PROGRAM`, the tests that run
//! write their records from that program.

use crate::support::buffer::edited;
use crate::support::client::{Client, at, lines, notification};
use crate::support::{PROGRAM, path, read, run_with_input};
use serde_json::{Map, Value, json};
use std::collections::HashMap;
use std::process::Command;
use std::{env, fs};

const WORDING: [&str; 9] = [
    "message", "notes", "error", "value", "title", "detail", "name", "reason", "version",
];

/// Lists to which a later release may add.
const OPEN_LISTS: [&str; 8] = [
    "initialize",
    "textDocument/codeAction",
    "textDocument/completion",
    "textDocument/codeLens",
    "textDocument/inlayHint",
    "explain",
    "--help",
    "completions",
];

/// Questions that a release answered wrongly. Other tests hold the right answers.
const CORRECTED: [&str; 5] = [
    // It blamed the file for a bad flag, with the exit code of a faulty input.
    "run either.dom --inputs 1",
    // It left an empty line at the end in place of the row that it deleted.
    r#"["apart.dom", "topple/edit", {"operation": {"kind": "deleteRow", "at": {"line": 1, "column": 1}}}]"#,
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
        for tick in ticks.iter_mut() {
            tick.as_chunks_mut::<3>().0.sort();
        }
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

fn compare(release: u32, name: &str, answers: &Map<String, Value>) {
    let file = format!("tests/data/release-{release}/{name}.jsonl");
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
        _ if arguments.contains("--format jsonl") => {
            let rows = out.lines().map(|row| serde_json::from_str(row).unwrap());
            rows.map(without_wording).collect()
        }
        _ if arguments.contains("--format csv") => csv_without_messages(out),
        _ if arguments.contains("--format json") => {
            serde_json::from_str(out).map_or(Value::Null, without_wording)
        }
        _ if arguments.contains("--format concise") => before("]: "),
        _ if arguments.contains("--format github") => before("::"),
        "explain" if arguments == "explain" => out
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .collect(),
        // A prompt is wording. The puzzle that a seed gives, and the keys of its record, are not.
        "generate" => out.lines().map(generated_puzzle).collect(),
        "render" => json!(out.starts_with("<svg")),
        "run" | "table" | "solve" | "fmt" | "route" | "repair" => json!(out),
        // A search may find another circuit, but it must compute the same table.
        "build" | "shrink" => {
            let table = "table - --language domino --format compact";
            let setting = out.lines().find(|line| line.starts_with("@table"));
            json!([setting, crate::support::topple(table, out).out])
        }
        "check" if arguments.contains("--fix") && arguments.contains(" - ") => json!(out),
        _ => json!(!out.is_empty()),
    }
}

fn generated_puzzle(line: &str) -> Value {
    let mut record: Value = serde_json::from_str(line).unwrap();
    for key in ["prompt", "answer_pattern"] {
        record[key] = record[key].is_string().into();
    }
    record
}

fn csv_without_messages(out: &str) -> Value {
    let mut reader = csv::Reader::from_reader(out.as_bytes());
    let heading = reader.headers().unwrap().clone();
    let rows = reader.records().map(|row| {
        let row = row.unwrap();
        let cells = heading.iter().zip(&row).enumerate();
        let cells = cells.filter(|(_, (name, _))| *name != "message");
        Value::from_iter(cells.map(|(column, (name, cell))| (name, json!([column, cell]))))
    });
    rows.collect()
}

/// The names and texts of the small files, each of which is asked everything.
fn samples(release: u32) -> Vec<(String, String)> {
    let all = read(&format!("tests/data/release-{release}/samples.txt"));
    let samples = all
        .split("==> ")
        .skip(1)
        .map(|sample| sample.split_once('\n').unwrap());
    samples
        .map(|(name, text)| (name.into(), text.into()))
        .collect()
}

#[test]
fn release_1_has_its_commands_answered() {
    compare(1, "commands", &command_answers(1));
}

#[test]
fn release_2_has_its_commands_answered() {
    compare(2, "commands", &command_answers(2));
}

#[test]
fn release_3_has_its_commands_answered() {
    compare(3, "commands", &command_answers(3));
}

#[test]
fn release_1_has_its_requests_answered() {
    let mut answers = Map::new();
    let mut client = open_samples(1, json!({"player": true}), &mut answers);
    switch_hints_off(&mut client, &mut answers);
    compare_protocol(1, answers);
}

#[test]
fn release_2_has_its_requests_answered() {
    let mut answers = Map::new();
    let mut client = open_samples(2, json!({"player": true, "drawing": true}), &mut answers);
    send_requests(2, &mut client, &mut answers);
    run_commands_of_actions(&mut client, &mut answers);
    compare_protocol(2, answers);
}

#[test]
fn release_3_has_its_requests_answered() {
    let mut answers = Map::new();
    let mut client = open_samples(3, json!({"player": true, "drawing": true}), &mut answers);
    send_requests(3, &mut client, &mut answers);
    compare_protocol(3, answers);
}

/// The Neovim plugin's own tests hold its subcommands.
#[test]
fn vs_code_keeps_its_commands_and_settings() {
    let manifest = read("editors/vscode/package.json");
    let names = read("tests/data/release-2/vscode.txt") + &read("tests/data/release-3/vscode.txt");
    for name in names.lines() {
        assert!(manifest.contains(&format!("\"{name}\"")), "{name}");
    }
}

fn is_document(name: &str) -> bool {
    [".dom", ".hanoi", ".cards"]
        .iter()
        .any(|extension| name.ends_with(extension))
}

/// The samples that a command names, and the parts that those use.
fn samples_needed(release: u32, command: &str) -> Vec<(String, String)> {
    let all = samples(release);
    let is_named = |name: &str| command.contains(name) || command.contains(" . ");
    let is_used = |name: &str| {
        let mut named = all.iter().filter(|(user, _)| is_named(user));
        named.any(|(_, text)| text.contains(&format!(" {name}\n")))
    };
    let needed = all
        .iter()
        .filter(|(name, _)| is_named(name) || is_used(name));
    needed.cloned().collect()
}

fn command_answers(release: u32) -> Map<String, Value> {
    let mut commands: Vec<String> = read(&format!("tests/data/release-{release}/commands.txt"))
        .lines()
        .map(String::from)
        .collect();
    // Releases 1 and 2 were asked about their records too, and refused them.
    let is_asked = |name: &str| release < 3 || is_document(name);
    for (name, _) in samples(release)
        .into_iter()
        .filter(|(name, _)| is_asked(name))
    {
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
        let given = samples_needed(release, &line);
        for (name, text) in &given {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut command = Command::new(program());
        command.current_dir(&folder).args(arguments.split(' '));
        let input = fs::read(folder.path().join(input)).unwrap_or_default();
        let output = run_with_input(&mut command, input);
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
    answers
}

/// Starts a server, opens each sample in it, and asks everything about that.
fn open_samples(release: u32, options: Value, answers: &mut Map<String, Value>) -> Client {
    let mut client = Client::spawn(Command::new(program()).args(["lsp", "--stdio"]));
    let capabilities = json!({"workspace": {"applyEdit": true}});
    let start = json!({"capabilities": capabilities, "initializationOptions": options});
    answers.insert("initialize".into(), client.request("initialize", start));
    client.notify("initialized", json!({}));
    // The server cannot find the parts of a text that is in no file. The commands cover those.
    let stands_alone =
        |(name, text): &(String, String)| is_document(name) && !text.contains("@use");
    for (name, text) in samples(release).into_iter().filter(stands_alone) {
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
    client
}

fn send_requests(release: u32, client: &mut Client, answers: &mut Map<String, Value>) {
    for line in read(&format!("tests/data/release-{release}/requests.jsonl")).lines() {
        let (name, method, mut params): (String, String, Value) =
            serde_json::from_str(line).unwrap();
        params["textDocument"] = json!({"uri": format!("untitled:{name}")});
        let mut reply = client.exchange(&method, params);
        let samples: HashMap<_, _> = samples(release).into_iter().collect();
        // Edits may be cut differently, and give the same text.
        if let Some(edits) = reply.pointer_mut("/result/edits") {
            *edits = edited(&samples[&name], edits).into();
        }
        let answer = json!({"result": reply["result"].take(), "code": reply["error"]["code"]});
        answers.insert(line.into(), answer);
    }
}

fn switch_hints_off(client: &mut Client, answers: &mut Map<String, Value>) {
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
}

/// A code action is `topple.transform` for a selection, and otherwise `topple.runAction`.
fn run_commands_of_actions(client: &mut Client, answers: &mut Map<String, Value>) {
    let mut selection = lines("untitled:apart.dom", 0, 1);
    selection["context"] = json!({"diagnostics": []});
    let actions = client.request("textDocument/codeAction", selection);
    let commands = actions
        .as_array()
        .unwrap()
        .iter()
        .map(|action| &action["command"]);
    let transforms = commands.filter(|command| command["command"] == "topple.transform");
    answers.insert("topple.transform".into(), transforms.cloned().collect());

    let actions = client.request("textDocument/codeAction", at("untitled:broken.dom", 0, 8));
    assert_eq!(actions[0]["command"], "topple.runAction");
    client.request("workspace/executeCommand", actions[0].clone());
    let request = client.answer("workspace/applyEdit", "result", json!({"applied": true}));
    answers.insert("topple.runAction".into(), request["params"]["edit"].clone());
}

fn compare_protocol(release: u32, answers: Map<String, Value>) {
    let Value::Object(answers) = without_wording(answers.into()) else {
        unreachable!()
    };
    compare(release, "protocol", &answers);
}
