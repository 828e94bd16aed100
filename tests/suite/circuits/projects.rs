//! Circuits in several files, as one project: in the terminal and in the server.

use crate::support::buffer::edited;
use crate::support::client::{Client, at, lines};
use crate::support::folder::Folder;
use crate::support::read;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;

const HALF: &str = "@spec carry = a & b\n@spec sum = a ^ b\n";
const FULL: &str = "@use ha half.dom\n@let one = ha(a, b)\n@let two = ha(one[0], c)\n@spec carry = one[1] | two[1]\n@spec sum = two[0]\n";
const TOP: &str = "@use fa full.dom\n@let all = fa(x, y, z)\n@spec total[1:0] = all\n@assert total == x + y + z\n";

fn project() -> Folder {
    let folder = Folder::with(&[
        ("half.dom", &*read("examples/gates/half-adder.dom")),
        ("full.dom", FULL),
        ("top.dom", TOP),
    ]);
    folder.build("full.dom");
    folder.build("top.dom");
    folder
}

fn uri(folder: &Folder, name: &str) -> String {
    format!("file://{}", folder.path(name).display())
}

fn client_in(folder: &Folder) -> Client {
    let capabilities = json!({"workspace": {"applyEdit": true}, "textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}});
    Client::spawn(&mut Client::command())
        .initialized(json!({"capabilities": capabilities, "rootUri": uri(folder, "")}))
}

/// Makes the changes of a workspace edit on the disk.
fn apply(edit: &Value) {
    for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
        let path = uri.trim_start_matches("file://");
        fs::write(path, edited(&fs::read_to_string(path).unwrap(), edits)).unwrap();
    }
}

/// Turns the first `|` well inside the copy with this name, and gives its line and column.
fn break_copy(folder: &Folder, file: &str, copy: &str) -> (usize, usize) {
    let mut client = client_in(folder);
    client.open(&uri(folder, file), "domino", &folder.read(file));
    let timeline = client.request("topple/timeline", at(&uri(folder, file), 0, 0));
    let part = timeline["parts"]
        .as_array()
        .unwrap()
        .iter()
        .find(|part| part["name"] == copy)
        .unwrap();
    let [top, left, _, right] = serde_json::from_value::<[usize; 4]>(part["area"].clone()).unwrap();
    let mut rows = Vec::from_iter(folder.read(file).lines().map(String::from));
    let inside = |row: usize| {
        Some((
            row,
            left + 5
                + rows[row]
                    .get(left + 5..right.min(rows[row].len()))?
                    .find('|')?,
        ))
    };
    let (row, column) = (top..).find_map(inside).unwrap();
    rows[row].replace_range(column..=column, "-");
    folder.write(file, &(rows.join("\n") + "\n"));
    (row + 1, column + 1)
}

#[test]
fn only_the_stale_files_are_built_again_and_a_broken_part_stops_that() {
    let folder = project();
    folder.write("other.dom", "@spec y = a\n");
    assert!(folder.run("build --stale").err.contains("No file is stale"));
    folder.write("half.dom", HALF);
    folder.build("half.dom");
    let half = folder.read("half.dom");
    let stale = folder.read("full.dom");

    folder.change("half.dom", "a & b", "a | b");
    let ran = folder.run("build --stale --effort 20");
    assert!(ran.code == 1 && ran.err.contains("half.dom"), "{ran:?}");
    assert_eq!(folder.read("full.dom"), stale);

    folder.write("half.dom", &half);
    let ran = folder.run("build --stale top.dom --effort 20");
    assert!(
        ran.code == 0 && ran.err.find("full.dom") < ran.err.find("top.dom"),
        "{ran:?}"
    );
    assert!(folder.is_proved("top.dom"));
    assert_eq!(
        [folder.read("half.dom"), folder.read("other.dom")],
        [half, "@spec y = a\n".into()]
    );
}

#[test]
fn a_project_is_built_from_its_settings_and_a_silenced_drawing_is_left_alone() {
    let drawing = "@allow stale-part\n@use ha half.dom\n@spec y = ha(a, a)[1]\n|||\n";
    let folder = Folder::with(&[
        ("half.dom", HALF),
        ("full.dom", FULL),
        ("top.dom", TOP),
        ("own.dom", drawing),
    ]);
    let ran = folder.run("build --stale --effort 20");
    assert!(ran.code == 0 && folder.is_proved("top.dom"), "{ran:?}");
    assert_eq!(folder.read("own.dom"), drawing);
}

#[test]
fn each_copy_in_a_chain_of_powered_parts_has_the_name_of_its_call() {
    let folder = project();
    folder.write("two.dom", "@use fa full.dom\n@let low = fa(a[0], b[0], c)\n@let high = fa(a[1], b[1], low[1])\n@spec s[2:0] = {high, low[0]}\n");
    folder.build("two.dom");
    let whole = folder.read("two.dom");
    for (copy, other) in [("low", "high"), ("high", "low")] {
        folder.write("two.dom", &whole);
        break_copy(&folder, "two.dom", copy);
        let faults = folder.faults("two.dom").concat();
        assert!(
            faults.contains(&format!("copy `{copy}`"))
                && !faults.contains(&format!("copy `{other}`")),
            "{faults}"
        );
    }
    let row_of = |copy| {
        folder.write("two.dom", &whole);
        break_copy(&folder, "two.dom", copy).0
    };
    assert!(row_of("low") < row_of("high"));
}

#[test]
fn a_broken_cell_in_a_copy_is_named_and_restored() {
    for copy in ["one", "two"] {
        let folder = project();
        let whole = folder.read("full.dom");
        let (line, column) = break_copy(&folder, "full.dom", copy);
        let cause =
            format!("the copy `{copy}` differs from `half.dom` at line {line}, column {column}");
        let faults = folder.faults("full.dom");
        assert!(
            faults.len() > 1 && faults.iter().all(|fault| fault.contains(&cause)),
            "{faults:?}"
        );
        assert!(folder.faults("top.dom").concat().contains(&cause));

        let (mut client, uri) = (client_in(&folder), uri(&folder, "full.dom"));
        client.open(&uri, "domino", &folder.read("full.dom"));
        let actions = client.request("textDocument/codeAction", at(&uri, 0, 6));
        assert_eq!(actions[0]["title"], format!("Restore the copy `{copy}`"));
        apply(&actions[0]["edit"]);
        assert_eq!(folder.read("full.dom"), whole);
    }
}

#[test]
fn the_formulas_show_their_values() {
    let folder = project();
    let (mut client, uri) = (client_in(&folder), uri(&folder, "top.dom"));
    let text = folder.read("top.dom") + "@inputs x=1 z=1\n";
    client.open(&uri, "domino", &text);
    let line = text
        .lines()
        .position(|line| line.starts_with("@let"))
        .unwrap();
    let hints = client.request("textDocument/inlayHint", lines(&uri, 0, line + 2));
    assert_eq!(
        [&hints[0]["label"], &hints[1]["label"]],
        ["  → 2 (0b10)"; 2]
    );
    let hover = client
        .request("textDocument/hover", at(&uri, line, 12))
        .to_string();
    assert!(
        hover.contains("takes 1, 0 and 1, and gives 2 (0b10)"),
        "{hover}"
    );
}

#[test]
fn paths_are_completed_offered_and_stamped_and_a_part_lists_its_users() {
    let folder = project();
    let mut client = client_in(&folder);
    let [half, new] = ["half.dom", "new/one.dom"].map(|name| uri(&folder, name));
    client.open(&half, "domino", &folder.read("half.dom"));
    let users = client.request("textDocument/references", at(&half, 0, 0));
    assert_eq!(
        (users[0]["uri"].as_str(), &users[1]),
        (Some(&*uri(&folder, "full.dom")), &Value::Null)
    );

    client.open(&new, "domino", "@use h half.dom\n");
    let paths = client.request("textDocument/completion", at(&new, 0, 8));
    assert_eq!(paths[1]["textEdit"]["newText"], "../half.dom");
    let actions = client.request("textDocument/codeAction", at(&new, 0, 8));
    assert_eq!(actions[0]["title"], "Use `../half.dom`");
    let operation = json!({"kind": "stamp", "name": "../half.dom", "at": {"line": 1, "column": 0}});
    let stamped = client.request(
        "topple/edit",
        json!({"textDocument": {"uri": new}, "operation": operation}),
    );
    assert!(
        read("examples/gates/half-adder.dom")
            .ends_with(stamped["edits"][0]["newText"].as_str().unwrap())
    );
}

/// The codes and the lines of each file's diagnostics, by its URI.
type Found = BTreeMap<String, Vec<(Value, u64)>>;

fn found_by_check(folder: &Folder) -> Found {
    let report: Value = serde_json::from_str(&folder.run("check --format json").out).unwrap();
    let of_file = |file: &Value| {
        let found = file["diagnostics"].as_array().unwrap().iter();
        let found = found.map(|found| (found["code"].clone(), found["line"].as_u64().unwrap()));
        (
            uri(folder, file["path"].as_str().unwrap()),
            Vec::from_iter(found),
        )
    };
    report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(of_file)
        .filter(|(_, found)| !found.is_empty())
        .collect()
}

/// Takes the diagnostics that the server sends, until they are those of `topple check`.
fn await_agreement(client: &mut Client, folder: &Folder, published: &mut Found) {
    let expected = found_by_check(folder);
    while *published != expected {
        let params = client.wait(|message| message["method"] == "textDocument/publishDiagnostics")
            ["params"]
            .take();
        let found = params["diagnostics"].as_array().unwrap().iter();
        let found = found.map(|found| {
            (
                found["code"].clone(),
                found["range"]["start"]["line"].as_u64().unwrap() + 1,
            )
        });
        published.insert(params["uri"].as_str().unwrap().into(), found.collect());
        published.retain(|_, found| !found.is_empty());
    }
}

#[test]
fn after_random_moves_and_changes_the_server_agrees_with_check() {
    let folder = project();
    let halves = [
        folder.read("half.dom"),
        folder.read("half.dom").replace("|||||||\n", "|||-|||\n"),
        format!("; moved down\n{}", folder.read("half.dom")),
    ];
    let mut client = client_in(&folder);
    let mut names = ["half.dom", "full.dom", "top.dom"].map(String::from);
    let mut random = fastrand::Rng::with_seed(3);
    let mut published = Found::new();
    for step in 0..18 {
        let file = random.usize(..3);
        match step % 4 {
            0 => folder.write(&names[0], random.choice(&halves).unwrap()),
            1 => {
                client.open(
                    &uri(&folder, &names[file]),
                    "domino",
                    &folder.read(&names[file]),
                );
                client.close(&uri(&folder, &names[file]));
            }
            _ => {
                let (old, new) = match names[file].split_once('/') {
                    Some((parent, _)) if random.bool() => {
                        (parent.to_string(), format!("moved{step}"))
                    }
                    _ => (
                        names[file].clone(),
                        format!("in{}/file{step}.dom", random.u8(..2)),
                    ),
                };
                let files = [json!({"oldUri": uri(&folder, &old), "newUri": uri(&folder, &new)})];
                apply(&client.request("workspace/willRenameFiles", json!({"files": files})));
                fs::create_dir_all(folder.path(&new).parent().unwrap()).unwrap();
                fs::rename(folder.path(&old), folder.path(&new)).unwrap();
                names = names.map(|name| {
                    name.strip_prefix(&old)
                        .map_or(name.clone(), |rest| format!("{new}{rest}"))
                });
            }
        }
        await_agreement(&mut client, &folder, &mut published);
    }
    folder.write(&names[0], &halves[0]);
    assert!(folder.is_proved(&names[2]), "{names:?}");
}

#[test]
fn the_server_builds_all_stale_files_as_one_edit() {
    let user = |part| format!("@use part {part}\n@spec y = part(a)\n");
    let folder = Folder::with(&[
        ("wire.dom", "@in a\n@out y\n||||\n"),
        ("middle.dom", &user("wire.dom")),
        ("top.dom", &user("middle.dom")),
    ]);
    folder.build("middle.dom");
    folder.build("top.dom");
    folder.write(
        "wire.dom",
        "@in a\n@out y\n||/\n   /\n    ||||||||||||||||||||\n",
    );
    let mut client = client_in(&folder);
    await_agreement(&mut client, &folder, &mut Found::new());
    let part = uri(&folder, "wire.dom");
    client.open(&part, "domino", &folder.read("wire.dom"));
    let actions = client.request("textDocument/codeAction", at(&part, 0, 0));
    let action = actions.as_array().unwrap().last().unwrap();
    assert_eq!(action["title"], "Build all stale files again");
    client.request("workspace/executeCommand", action["command"].clone());
    apply(
        &client.answer("workspace/applyEdit", "result", json!({"applied": true}))["params"]["edit"],
    );
    assert!(folder.is_proved("top.dom"));
}
