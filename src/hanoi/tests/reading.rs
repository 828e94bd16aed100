use crate::hanoi::Settings;
use crate::testing::texts::{solution, worded};
use crate::testing::{Doc, read};
use itertools::iproduct;
use serde_json::json;

const ABC: [&str; 3] = ["A", "B", "C"];

fn sentences() -> String {
    worded(3, "Move disk {d} from {f} to {t}", ABC)
}

#[test]
fn every_wording_is_read_converted_and_finished() {
    for line in read("tests/data/wordings.txt").lines().skip(1) {
        let (labels, wording) = line.split_once('\t').unwrap();
        let labels: [&str; 3] = labels.split(' ').collect::<Vec<_>>().try_into().unwrap();
        for disks in [2, 3, 8] {
            let doc = Doc::script(&worded(disks, wording, labels));
            assert_eq!(
                (
                    doc.get("verdict"),
                    doc.get("disks"),
                    doc.analysis.unreadable().count()
                ),
                (json!("optimal"), json!(disks), 0),
                "{line}"
            );
            // Some print a fixed position, and some have pegs without an order.
            assert_eq!(
                doc.found().is_empty(),
                !["blue", "links"].contains(&labels[0]) && !wording.contains("[3"),
                "{line}"
            );
        }
        let script = worded(4, wording, labels);
        match Doc::script(&script).act(0..0, "Convert") {
            Ok(native) => assert_eq!(
                (native.get("verdict"), native.found()),
                (json!("optimal"), "".into()),
                "{line}"
            ),
            Err(reason) => assert!(
                reason == "not offered" && wording.replace(' ', "").starts_with("{f}->{t}"),
                "{line}: {reason}"
            ),
        }
        let half: String = script.split_inclusive('\n').take(9).collect();
        assert_eq!(
            Doc::script(&format!("to {}\n{half}", labels[2]))
                .act(0..0, "Finish")
                .map(|doc| doc.get("verdict")),
            Ok(json!("optimal")),
            "{line}"
        );
    }
}

#[test]
fn lists_are_read_on_one_line_or_many() {
    let joined = |wording, between| worded(3, wording, ABC).trim_end().replace('\n', between);
    let objects: Vec<_> = solution(3)
        .iter()
        .map(|[disk, from, to]| json!({"disk": disk, "from": from, "to": to}))
        .collect();
    for script in [
        joined("{f}->{t}", ", "),
        joined("{f}->{t}", " "),
        joined("{f}{t}", " "),
        joined("{f} {t}", "; "),
        joined("({f},{t})", " "),
        joined("Move disk {d} from {f} to {t}.", " "),
        format!("[{}]", joined("\"{f}{t}\"", ",")),
        format!("moves = {:?}", solution(3)),
        format!("{:#}", json!({"moves": solution(3)})),
        format!("{}", json!(objects)),
        format!("{:#}", json!(objects)),
    ] {
        let doc = Doc::script(&script);
        assert_eq!(
            (doc.get("verdict"), doc.get("moves"), doc.found()),
            (json!("optimal"), json!(7), "".into()),
            "{script}"
        );
    }
}

#[test]
fn text_around_the_moves_is_used_or_reported() {
    for (above, below, found) in [
        (
            "Enter the number of disks: 3\n",
            "Total number of moves: 7\n",
            "",
        ),
        ("Enter n: ", "Solved in 7 moves.\n", ""),
        ("n = 3\n3\n", "7\n", ""),
        (
            "Steps to move 3 disks from A to C:\n",
            "Moves: 8\n",
            "9:8 count-mismatch",
        ),
        (
            "Welcome to Hanoi\n",
            "Time: 0.003 s\n",
            "1:1 ignored-text, 9:1 ignored-text",
        ),
        (
            "Solution from A to C\n",
            "A solution was found\n",
            "1:1 ignored-text, 9:1 ignored-text",
        ),
        (
            "Source: A, Target: C\n",
            "All disks moved to C\n",
            "1:1 ignored-text, 9:1 ignored-text",
        ),
        ("Start: [[3,2,1],[],[]]\nB: []\n", "", ""),
        (
            "Start: A\nRules: as ever\nGoal: 12/25/2026\nRules: standard\n",
            "",
            "1:1 ignored-text, 2:1 ignored-text, 3:1 ignored-text, 4:1 ignored-text",
        ),
        ("", "Move disk 1 from A to\n", "8:1 unreadable-move"),
        ("", "Move\n", "8:1 unreadable-move"),
        ("", "Move 3 disks from C to A\n", "8:1 unreadable-move"),
        ("Move n-1 disks from A to B\n", "", "1:1 ignored-text"),
        ("", "...\n", "8:1 unreadable-move"),
        (
            "",
            "...Program finished with exit code 0\n",
            "8:1 ignored-text",
        ),
        ("Move the tower from A to C, with 3 disks\n", "", ""),
    ] {
        let doc = Doc::script(&format!("{above}{}{below}", sentences()));
        assert_eq!(
            (&*doc.found(), doc.get("moves")),
            (found, json!(7)),
            "{above:?} {below:?}"
        );
    }
}

#[test]
fn a_remark_does_not_hide_the_move_before_it() {
    let remarks = [
        ". That is 7 moves.",
        ", for a total of 7 moves.",
        ". Total: 7 moves.",
        ". All disks are on C!",
    ];
    let wordings = [
        "{f}->{t}",
        "{f} to {t}",
        "{n}. Move disk {d} from {f} to {t}",
    ];
    for (remark, wording, extract) in itertools::iproduct!(remarks, wordings, [false, true]) {
        let script = format!("{}{remark}", worded(3, wording, ABC).trim_end());
        let doc = Doc::script_with(
            &script,
            Settings {
                extract,
                ..Settings::default()
            },
        );
        assert_eq!(
            (doc.get("moves"), doc.found()),
            (json!(7), "".into()),
            "{script}"
        );
    }
}

#[test]
fn a_doubtful_move_is_never_guessed() {
    for line in [
        "A ->",
        "A <-> C",
        "A -> BA -> C",
        "~~A -> C~~",
        "A -> C -> B",
        "A -> C B",
        "Move disk -1 from A to C",
        "Move disk1fromAtoC",
        "A or B -> C",
        "A -> C, A: [3], B: [2], C: [1], then B -> C",
        "A -> C is illegal: [3] [2] [1]",
        "Do not move disk 1 from A to C",
        "(move d1 d2)",
        "[1,0,2], [2,0",
        "A\0",
    ] {
        assert!(
            Doc::script(line).found().contains("unreadable-move"),
            "{line}"
        );
    }
    assert_eq!(Doc::script("OK\n").get("moves"), 0);
    assert_eq!(
        Doc::script(&sentences().replacen('\n', "\nok\n", 1)).found(),
        "2:1 unreadable-move"
    );
    assert_eq!(
        Doc::script(&worded(8, "{n}: {f} -> {t}", ABC).replace("\n200:", "\n207:")).found(),
        "200:1 count-mismatch"
    );
}

#[test]
fn a_wrong_disk_is_caught_however_it_is_named() {
    for wording in [
        "Mover disco 2 de {f} a {t}",
        "Move disk two from {f} to {t}",
    ] {
        assert_eq!(
            Doc::script(&worded(2, wording, ABC)).found(),
            "1:1 wrong-disk",
            "{wording}"
        );
    }
    let spelled = Doc::script("Move disk two from A to C").first_message();
    assert!(spelled.contains("names disk two,"), "{spelled}");
}
#[test]
fn one_mistake_gives_one_error() {
    for (script, verdict, found) in [
        (
            "disks 3\nA -> C\nA -> C\nB -> B\n",
            "illegal",
            "3:1 larger-on-smaller",
        ),
        (
            "A -> B\nA -> C\nC -> B\n",
            "illegal",
            "3:1 larger-on-smaller",
        ),
        (
            "disks 2\nA -> B\nMove disk 1 from A to C\n",
            "illegal",
            "3:1 wrong-disk",
        ),
        (
            "disks 1\nMove disk 2 from A to C\n",
            "illegal",
            "2:1 wrong-disk",
        ),
        (
            "disks 2\nA -> B\nA -> Z\nB -> Y\nA -> A\n",
            "unreadable",
            "3:6 unknown-peg, 4:6 unknown-peg",
        ),
        ("pegs 3\nA -> D\n", "unreadable", "2:6 unknown-peg"),
        ("to D\nA -> C\n", "unreadable", "1:4 invalid-setting"),
        (
            "from A\nto first\nA -> C\n",
            "unreadable",
            "2:4 invalid-setting",
        ),
        (
            "disks 1\ndisks 2\nA -> C\n",
            "unreadable",
            "2:7 invalid-setting",
        ),
        ("A -> C\nbudget 1\n", "unreadable", "2:1 invalid-setting"),
        ("disks 65\n", "unreadable", "1:7 too-large"),
        ("Move disk 65 from A to C\n", "unreadable", "1:1 too-large"),
        ("[[[[[[[[[1,0,2]]]]]]]]]", "unreadable", "1:1 too-large"),
        ("[[[[[[[[1,0,2]]]]]]]]", "optimal", ""),
        ("", "unfinished", "1:1 unfinished"),
        (
            "disks 3\nA -> C\nC -> A\n",
            "unfinished",
            "3:1 undone-move, 3:1 unfinished",
        ),
        (
            "BUDGET: 1\nA -> B\nB -> C\n",
            "over-budget",
            "2:1 largest-disk-again, 3:1 over-budget",
        ),
        ("pegs 4\nA -> B\nB -> C\nC -> D\n", "solved", "2:1 detour"),
        (
            "A C\nA B\nA B\nA C\nB A\nB C\nA C\n",
            "illegal",
            "3:1 larger-on-smaller",
        ),
        ("Start -> End\n", "optimal", ""),
        (
            "A -> C\nA: [1], B: [], C: []\n",
            "optimal",
            "2:5 wrong-position",
        ),
        ("C -> A\n", "optimal", "1:1 assumed-pegs"),
        ("from = last\nC -> A\n", "optimal", ""),
        ("allow assumed-pegs\nA -> D\n", "optimal", ""),
    ] {
        let doc = Doc::script(script);
        let mut codes: Vec<_> = doc.found().split(", ").map(String::from).collect();
        codes.sort();
        assert_eq!(
            (doc.get("verdict"), &*codes.join(", ")),
            (json!(verdict), found),
            "{script:?}"
        );
    }
}

#[test]
fn errors_point_at_their_causes() {
    for (script, code, cause) in [
        (
            "disks 3\nA -> C\nA -> B\nA -> C\n",
            "larger-on-smaller",
            "2:1",
        ),
        (
            "disks 3\nA -> C\nA -> B\nMove disk 1 from B to A\n",
            "wrong-disk",
            "2:1",
        ),
        (
            "disks 2\nbudget 4\nA -> C\nC -> B\nB -> A\nA -> B\nA -> C\n",
            "over-budget",
            "5:1",
        ),
    ] {
        let doc = Doc::script(script);
        let error = doc
            .analysis
            .diagnostics()
            .find(|it| it.rule.code == code)
            .unwrap();
        assert_eq!(doc.place(&error.related[0].0), cause);
    }
}

#[test]
fn what_was_inferred_is_shown() {
    let notes = |script: &str| Doc::script(script).analysis.summary().notes.join("; ");
    let hindi = notes(&read(
        "tests/data/hanoi/sentence-hindi-destination-only.hanoi",
    ));
    assert!(
        hindi.contains("disks 3 (the largest named)")
            && hindi.contains("read as disk and destination"),
        "{hindi}"
    );
    assert!(
        notes("Move the small disk from A to C")
            .ends_with("each move is read as source and destination")
    );
    assert!(notes("Move disk 0 from A to C").contains("numbering from-0"));
}

#[test]
fn a_named_notation_is_the_only_one_that_is_read() {
    let verdict = |name: &str| {
        Doc::script_with(
            "A -> C\n",
            Settings {
                notation: name.parse().ok(),
                ..Settings::default()
            },
        )
        .get("verdict")
    };
    assert_eq!(
        [verdict("arrow"), verdict("sentence")],
        ["optimal", "unreadable"]
    );
}

#[test]
fn a_line_of_several_moves_counts_each_time_that_it_recurs() {
    let tuples = solution(7).into_iter().map(|tuple| format!("{tuple:?},"));
    let tuples: Vec<_> = tuples.collect();
    let mut lines: Vec<_> = tuples.chunks(2).map(|pair| pair.join(" ")).collect();
    let script = |lines: &[String]| Doc::script(&format!("moves = [\n{}\n]\n", lines.join("\n")));

    let right = script(&lines);
    assert_eq!(right.get("verdict"), "optimal");
    assert_eq!(right.get("moves"), 127);

    lines.insert(30, lines[29].clone());
    assert_eq!(script(&lines).get("first_illegal_move"), 61);
}

#[test]
fn a_tuple_beside_a_move_in_words_must_be_the_same_move() {
    let slips = [
        ("[1, 0, 2]", "[1, 0, 1]"),
        ("[2, 0, 1]", "[2, 2, 1]"),
        ("[2, 0, 1]", "[3, 0, 1]"),
    ];
    for wording in [
        "{n}. [{d}, {f}, {t}] - Move disk {d} from peg {f} to peg {t}",
        "Move disk {d} from peg {f} to peg {t}: [{d}, {f}, {t}]",
        "Move disk {d} from peg {f} to peg {t} → [{d}, {f}, {t}]",
        "[{d}, {f}, {t}] (Move disk {d} from peg {f} to peg {t})",
        "Disk {d}: {f} -> {t} (written [{d}, {f}, {t}])",
    ] {
        let right = worded(3, wording, ["0", "1", "2"]);
        assert_eq!(Doc::script(&right).get("verdict"), "optimal", "{right}");
        for ((tuple, slip), extract) in iproduct!(slips, [false, true]) {
            let wrong = right.replacen(tuple, slip, 1);
            let options = Settings {
                extract,
                ..Settings::default()
            };
            let verdict = Doc::script_with(&wrong, options).get("verdict");
            assert_eq!(verdict, "unreadable", "{wrong}");
        }
    }
    let with_stack = worded(
        3,
        "Move disk {d} from {f} to {t} (aim: [3, 2, 1])",
        ["1", "2", "3"],
    );
    assert_eq!(Doc::script(&with_stack).get("verdict"), "optimal");
}
