//! What the commands print, and their exit codes.

use crate::support::folder::Folder;
use crate::support::{PROGRAM, checked, topple};
use insta::assert_snapshot;
use serde_json::{Value, json};
use std::io::{BufReader, Read};
use std::process::{Command, Stdio};

const FAULTY: &str = "; é\nD|A  │\n";

#[test]
fn each_format_shows_the_same_diagnostics() {
    let outputs = ["full", "concise", "github", "json"].map(|format| {
        let ran = topple(
            &format!("check - --language domino --format {format}"),
            FAULTY,
        );
        assert_eq!(ran.code, 1);
        format!("$ --format {format}\n{}{}", ran.out, ran.err)
    });
    assert_snapshot!(outputs.join("\n"));
}

#[test]
fn a_wide_line_is_cropped_and_many_excerpts_are_counted() {
    let wide = topple(
        "check - --language domino",
        format!("{}D|A{}\n", "- ".repeat(500), " -".repeat(500)),
    )
    .out;
    assert!(
        wide.contains("-:1:1002") && wide.lines().all(|line| line.chars().count() < 120),
        "{wide}"
    );
    let many = "D|A\n\n".repeat(130) + "D?\n";
    let full = topple("check - --language domino", &*many).out;
    assert_eq!(
        (
            full.matches("-->").count(),
            full.contains("31 more"),
            full.contains("invalid-character")
        ),
        (100, true, true)
    );
    assert_eq!(
        checked("- --language domino", many)["diagnostics"]
            .as_array()
            .unwrap()
            .len(),
        131
    );
}

#[test]
fn exit_codes_tell_faults_from_failures() {
    for (arguments, input, code) in [
        ("check examples", "", 0),
        ("check examples --deny-warnings", "", 1),
        (
            "check examples --deny-warnings --allow conflict-lock --allow detour",
            "",
            0,
        ),
        ("check examples --allow no-such-code", "", 2),
        ("check examples --allow same-peg", "", 2),
        ("check examples/missing.dom examples/race.dom", "", 2),
        ("check Cargo.toml", "", 2),
        ("check -", "D|\n", 2),
        ("check - --language hanoi --disks 2", "A -> C\n", 1),
        ("check - --language hanoi --to middle", "1 -> 2\n", 0),
        ("fmt --check examples", "", 0),
        ("fmt --check - --language domino", "d|\n", 1),
        ("run examples", "", 2),
        ("run tests/data/gates/or.dom --inputs 1", "", 2),
        ("table tests/data/gates/or.dom --expect 0,1,1,1", "", 0),
        ("table tests/data/gates/or.dom --expect 0,1,1,0", "", 1),
        ("table examples/race.dom", "", 1),
        ("table examples/trick.cards", "", 2),
        ("solve --disks 65", "", 1),
        ("solve --disks 3 --pegs 2", "", 2),
        ("solve -", "disks 2\nA -> B\n", 0),
        ("solve -", "A -> A\n", 1),
        ("render examples/trick.cards", "", 2),
        ("render examples/race.dom -o examples/race.dom", "", 2),
        ("explain detuor", "", 2),
        ("completions zsh", "", 0),
    ] {
        let ran = topple(arguments, input);
        assert_eq!(ran.code, code, "{arguments}: {ran:?}");
        assert!(
            code != 2 || ran.err.contains("error"),
            "{arguments}: {ran:?}"
        );
    }
}

#[test]
fn results_are_printed_as_far_as_things_got() {
    for (arguments, input, out, code) in [
        ("run - --language domino --tick 1", "D|||\n", "#D||\n", 0),
        (
            "run - --language domino --inputs 01",
            "||\n\n||\n",
            "||\n\n##\n",
            0,
        ),
        (
            "run - --language domino",
            "@expect all\nD |\n",
            "@expect all\n# |\n",
            1,
        ),
        ("run - --language domino", "D?|\n", "", 1),
        (
            "run - --language hanoi",
            "disks 3\nA -> C\nA -> C\n",
            "A: 3 2\nB:\nC: 1\n",
            1,
        ),
        (
            "run - --language cards",
            "stack 1 2\nsize => 3\nremove top\n",
            "2\n1\n",
            1,
        ),
        (
            "table tests/data/gates/half-adder.dom --format compact",
            "",
            "00,01,01,10\n",
            0,
        ),
        (
            "table tests/data/gates/not.dom",
            "",
            "in │ out\n0  │ 1\n1  │ 0\n",
            0,
        ),
        (
            "solve -",
            "disks 2\nMove disk 1 from left to middle\n",
            "left -> right\nmiddle -> right\n",
            0,
        ),
        ("fmt - --language domino", "d| \r\n", "D|\r\n", 0),
        ("fmt - --language domino", "d?| \n", "d?| \n", 1),
        (
            "fmt - --language domino --diff",
            "d|\n",
            "--- -\n+++ -\n@@ -1 +1 @@\n-d|\n+D|\n",
            1,
        ),
        (
            "check - --language domino --fix",
            "A title\nd│|\n",
            "; A title\nD||\n",
            0,
        ),
    ] {
        let ran = topple(arguments, input);
        assert_eq!(
            (&*ran.out, ran.code),
            (out, code),
            "{arguments}: {}",
            ran.err
        );
    }
}

#[test]
fn a_picture_is_well_formed_and_moves_only_when_asked() {
    for (file, shape) in [("race.dom", "circle"), ("pasted.hanoi", "text")] {
        for flags in ["", "--tick 30", "--animate"] {
            let svg = topple(&format!("render examples/{file} {flags}"), "").out;
            let tree = roxmltree::Document::parse(&svg).unwrap();
            let has = |name: &str| {
                tree.descendants()
                    .any(|node| node.tag_name().name().starts_with(name))
            };
            assert_eq!(
                (has(shape), has("animate")),
                (true, flags == "--animate"),
                "{file} {flags}"
            );
        }
    }
}

#[test]
fn a_file_s_text_stays_text() {
    for format in ["full", "concise", "github"] {
        let ran = topple(
            &format!("check - --language cards --format {format}"),
            "\x1b[2J%0A::stop\n",
        );
        assert!(
            !ran.out.contains('\x1b') && (format != "github" || ran.out.contains("%250A")),
            "{ran:?}"
        );
    }
    assert!(
        !topple("run - --language domino", "D| ; \x1b[2J\n")
            .out
            .contains('\x1b')
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = Command::new(PROGRAM)
        .args(["solve", "--disks", "64"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn watch_checks_again_after_each_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        std::fs::write(folder.path().join("draft"), text).unwrap();
        std::fs::rename(folder.path().join("draft"), folder.path().join(name)).unwrap();
    };
    for (watched, name, text, key, value) in [
        (
            "a.hanoi",
            "a.hanoi",
            "A -> A\n",
            "verdict",
            json!("illegal"),
        ),
        (".", "a.cards", "size\n", "operations", json!(1)),
    ] {
        save(name, "");
        let mut command = Command::new(PROGRAM);
        command
            .args(["check", "--watch", "--format", "json", watched])
            .current_dir(&folder);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut reports =
            serde_json::Deserializer::from_reader(BufReader::new(child.stdout.take().unwrap()))
                .into_iter::<Value>();
        let before = reports.next().unwrap().unwrap();
        save(name, text);
        let after = reports.next().unwrap().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_ne!(before["files"][0]["summary"][key], value);
        assert_eq!(after["files"][0]["summary"][key], value);
    }
}

#[test]
fn watch_still_hears_a_folder_that_is_deleted_and_made_again() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("outer/inner");
    std::fs::create_dir_all(&folder).unwrap();
    let mut command = Command::new(PROGRAM);
    command
        .args(["check", "--watch", "--format", "json"])
        .arg(&folder);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut reports =
        serde_json::Deserializer::from_reader(BufReader::new(child.stdout.take().unwrap()))
            .into_iter::<Value>()
            .map(Result::unwrap);
    reports.next();
    for operations in 1..=2 {
        std::fs::remove_dir_all(home.path().join("outer")).unwrap();
        assert!(reports.any(|report| report["files"][0]["error"].is_string()));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("a.cards"), "size\n".repeat(operations)).unwrap();
        assert!(reports.any(|report| report["files"][0]["summary"]["operations"] == operations));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_picture_shows_the_tick_that_is_asked_for() {
    let svg = topple("render - --language domino --tick 1", "D||||\n").out;
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let tiles = tree.descendants().filter_map(|node| {
        Some((
            node.attribute("fill")?,
            node.attribute("d")?.matches('M').count(),
        ))
    });
    assert_eq!(
        tiles.collect::<Vec<_>>(),
        [("#2b3240", 3), ("#7fb7a4", 1), ("#e8912d", 1)]
    );
    let smallest_disk = |tick| {
        let svg = topple(
            &format!("render examples/three-disks.hanoi --tick {tick}"),
            "",
        )
        .out;
        svg.split("translate(").nth(1).unwrap()[..3].to_string()
    };
    assert_eq!([0, 1, 3].map(smallest_disk), ["120", "520", "320"]);
}

#[test]
fn route_and_repair_print_the_new_text_or_say_why_not() {
    let routed = topple(
        "route - --language domino --from 1:2 --to 1:6",
        "D|   | ; far\r\n",
    );
    assert_eq!((routed.code, &*routed.out), (0, "D||||| ; far\r\n"));
    let hurried = topple(
        "route - --language domino --from 1:2 --to 1:6 --ticks 2",
        "D|   |\n",
    );
    assert!(
        hurried.code == 1 && hurried.err.contains("at least 4 ticks"),
        "{}",
        hurried.err
    );

    for setting in ["@table 0,1\n|", "@expect all\nD"] {
        let repaired = topple("repair - --language domino", format!("{setting}||-|||\n"));
        assert_eq!(
            (repaired.code, repaired.out),
            (0, format!("{setting}||||||\n"))
        );
    }
    let hopeless = topple("repair - --language domino", "@table 0,1\n||     ||\n");
    assert_eq!((hopeless.code, &*hopeless.out), (1, ""));
}

#[test]
fn quiet_prints_only_the_result_and_a_bad_input_is_the_flags_fault() {
    let run = |flags: &str| topple(&format!("run examples/circuits/adder.dom {flags}"), "");
    let ran = run("--inputs a=9,b=5 --quiet");
    assert_eq!([ran.out, ran.err], ["sum=14\n", ""]);
    assert!(
        run("--inputs a=9,b=5 --format json")
            .out
            .ends_with("\"outputs\":{\"sum\":14}}\n")
    );
    for inputs in ["a=99", "c=1", "101"] {
        let ran = run(&format!("--inputs {inputs}"));
        assert!(
            ran.code == 2 && ran.err.contains("`--inputs`") && !ran.err.contains(".dom"),
            "{ran:?}"
        );
    }
    let ran = topple("check - --language domino --quiet", "D|?\n");
    assert!(ran.code == 1 && ran.out.lines().count() == 2, "{ran:?}");
}

#[test]
fn the_locks_of_a_working_gate_are_only_counted_in_the_full_format() {
    let check = |format| {
        topple(
            &format!("check examples/gates/xor.dom --format {format}"),
            "",
        )
        .out
    };
    assert!(check("full").contains("1 locked") && !check("full").contains("conflict-lock"));
    assert!(check("concise").contains("conflict-lock"));
}

#[test]
fn each_command_has_an_example_in_its_help() {
    let help = topple("--help", "").out;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let names = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        let help = topple(&format!("{name} --help"), "").out;
        assert!(help.contains(&format!(":\n  topple {name}")), "{help}");
    }
    let help = topple("run --help", "").out;
    assert!(
        help.contains("\nDominoes:\n") && help.contains("\nHanoi:\n"),
        "{help}"
    );
}

#[test]
fn colour_can_be_asked_for_and_results_go_to_files() {
    assert!(
        topple("check examples/spiral.dom --color always", "")
            .out
            .contains('\x1b')
    );
    let folder = Folder::with(&[]);
    for command in ["solve --disks 2", "generate --disks 2"] {
        assert_eq!(folder.run(&format!("{command} -o made.txt")).out, "");
        assert_eq!(folder.read("made.txt"), folder.run(command).out);
    }
}

#[test]
fn a_solution_is_printed_in_the_template() {
    let ran = topple(
        "solve --disks 2 --template {step}:{{{disk}}}{from}>{to}",
        "",
    );
    assert_eq!(ran.out, "1:{1}A>B\n2:{2}A>C\n3:{1}B>C\n");
}

#[test]
fn what_build_prints_for_the_contest_is_formatted() {
    let built = topple("build 0,1,1,0 --contest --effort 100", "").out;
    assert_eq!(topple("fmt --check - --language domino", built).code, 0);
}
