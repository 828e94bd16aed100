//! Which lines are read as moves, in each notation.

use super::{ABC, sentences};
use crate::hanoi::Settings;
use crate::testing::texts::{solution, worded};
use crate::testing::{Doc, read};
use itertools::iproduct;
use serde_json::json;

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
