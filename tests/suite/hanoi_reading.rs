use crate::support::texts::{solution, worded};
use crate::support::*;
use serde_json::json;
use topple::report::Options;

const ABC: [&str; 3] = ["A", "B", "C"];

fn sentences() -> String {
    worded(3, "Move disk {d} from {f} to {t}", ABC)
}

#[test]
fn every_row_of_the_index_holds() {
    let index = read("tests/data/hanoi/index.tsv");
    let rows: Vec<Vec<&str>> = index.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 43);
    for row in &rows[1..] {
        let summary = &checked(&format!("tests/data/hanoi/{} {}", row[0], row[1]), "")["summary"];
        for (key, expected) in rows[0].iter().zip(row).skip(2).filter(|(_, expected)| !expected.is_empty()) {
            assert_eq!(summary[key].to_string().trim_matches('"'), *expected, "{key} of {}", row[0]);
        }
    }
}

#[test]
fn every_wording_is_read_converted_and_finished() {
    for line in read("tests/data/wordings.txt").lines().skip(1) {
        let (labels, wording) = line.split_once('\t').unwrap();
        let labels = labels.split(' ').collect::<Vec<_>>().try_into().unwrap();
        for disks in [2, 3, 8] {
            let doc = Doc::new("hanoi", &worded(disks, wording, labels));
            assert_eq!(
                (doc.get("verdict"), doc.get("disks"), doc.found()),
                (json!("optimal"), json!(disks), "".into()),
                "{line}"
            );
        }
        let script = worded(4, wording, labels);
        if let Ok(native) = Doc::new("hanoi", &script).act(0..0, "Convert") {
            assert!(native.source().starts_with("disks 4\n"));
            assert_eq!((native.get("verdict"), native.found()), (json!("optimal"), "".into()), "{line}");
        }
        let half: String = script.split_inclusive('\n').take(9).collect();
        assert_eq!(Doc::new("hanoi", &half).act(0..0, "Finish").unwrap().get("verdict"), "optimal", "{line}");
    }
}

#[test]
fn lists_are_read_on_one_line_or_many() {
    let joined = |wording, between| worded(3, wording, ABC).trim_end().replace('\n', between);
    let objects: Vec<_> =
        solution(3).iter().map(|[disk, from, to]| json!({"disk": disk, "from": from, "to": to})).collect();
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
        let doc = Doc::new("hanoi", &script);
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
        ("Enter the number of disks: 3\n", "Total number of moves: 7\n", ""),
        ("Enter n: ", "Solved in 7 moves.\n", ""),
        ("n = 3\n3\n", "7\n", ""),
        ("Steps to move 3 disks from A to C:\n", "Moves: 8\n", "9:8 count-mismatch"),
        ("Welcome to Hanoi\n", "Time: 0.003 s\n", "1:1 ignored-text, 9:1 ignored-text"),
        ("Solution from A to C\n", "A solution was found\n", "1:1 ignored-text, 9:1 ignored-text"),
        ("Source: A, Target: C\n", "All disks moved to C\n", "1:1 ignored-text, 9:1 ignored-text"),
        ("Start: [[3,2,1],[],[]]\nB: []\n", "", "1:1 ignored-text, 2:1 ignored-text"),
        ("", "Move disk 1 from A to\n", "8:1 unreadable-move"),
        ("", "Move\n", "8:1 unreadable-move"),
        ("", "Move 3 disks from C to A\n", "8:1 unreadable-move"),
        ("Move n-1 disks from A to B\n", "", "1:1 ignored-text"),
        ("", "...\n", "8:1 unreadable-move"),
        ("", "...Program finished with exit code 0\n", "8:1 ignored-text"),
        ("Move the tower from A to C, with 3 disks\n", "", ""),
    ] {
        let doc = Doc::new("hanoi", &format!("{above}{}{below}", sentences()));
        assert_eq!((&*doc.found(), doc.get("moves")), (found, json!(7)), "{above:?} {below:?}");
    }
}

#[test]
fn a_remark_does_not_hide_the_move_before_it() {
    let remarks = [". That is 7 moves.", ", for a total of 7 moves.", ". Total: 7 moves.", ". All disks are on C!"];
    let wordings = ["{f}->{t}", "{f} to {t}", "{n}. Move disk {d} from {f} to {t}"];
    for (remark, wording, extract) in itertools::iproduct!(remarks, wordings, [false, true]) {
        let script = format!("{}{remark}", worded(3, wording, ABC).trim_end());
        let doc = Doc::with("hanoi", &script, Options { extract, ..Options::default() });
        assert_eq!((doc.get("moves"), doc.found()), (json!(7), "".into()), "{script}");
    }
}

#[test]
fn a_doubtful_move_is_never_guessed() {
    for line in [
        "A ->",
        "A <- C",
        "A -> C -> B",
        "A -> C B",
        "Move disk -1 from A to C",
        "Move disk1fromAtoC",
        "A or B -> C",
        "A -> C, A: [3], B: [2], C: [1], then B -> C",
        "A -> C is illegal: [3] [2] [1]",
        "Do not move disk 1 from A to C",
        "(move d1 d2 peg3)",
        "0: (move d1 d2 peg3)",
        "[1,0,2], [2,0",
        "A\0",
    ] {
        assert!(Doc::new("hanoi", line).found().contains("unreadable-move"), "{line}");
    }
    assert_eq!(Doc::new("hanoi", "OK\n").get("moves"), 0);
    assert_eq!(Doc::new("hanoi", &sentences().replacen('\n', "\nok\n", 1)).found(), "2:1 unreadable-move");
    assert_eq!(
        Doc::new("hanoi", &worded(8, "{n}: {f} -> {t}", ABC).replace("\n200:", "\n207:")).found(),
        "200:1 count-mismatch"
    );
}

#[test]
fn a_wrong_disk_is_caught_however_it_is_named() {
    for wording in ["Mover disco 2 de {f} a {t}", "Move disk two from {f} to {t}", "Move disk 0 from {f} to {t}"] {
        assert_eq!(Doc::new("hanoi", &worded(2, wording, ABC)).found(), "1:1 wrong-disk", "{wording}");
    }
    let spelled = Doc::new("hanoi", "Move disk two from A to C").analysis.diagnostics().next().unwrap().message;
    assert!(spelled.contains("names disk two,"), "{spelled}");
}

#[test]
fn what_was_inferred_is_shown() {
    let notes = checked("tests/data/hanoi/sentence-hindi-destination-only.hanoi", "")["notes"].to_string();
    assert!(notes.contains("disks 3 (the largest named)") && notes.contains("read as disk and destination"), "{notes}");
    let notes = Doc::new("hanoi", "Move the small disk from A to C").analysis.summary().notes;
    assert_eq!(notes[1], "each move is read as source and destination");
}

#[test]
fn extract_judges_the_last_list_outside_thoughts() {
    let (right, wrong, words) = (format!("{:?}", solution(3)), "[[1, 0, 2], [2, 0, 2]]", sentences());
    let with_states = worded(3, "{n}. Move disk {d} from {f} to {t}\n   Pegs: [[3], [2, 1], []]", ABC);
    for (answer, verdict) in [
        (format!("First {wrong}\nNo, wait.\nSo moves = {right}. Done"), "optimal"),
        (format!("{right}\nOr rather:\n```\n{wrong}\n```"), "illegal"),
        (format!("{right}\n<think>{wrong}</think>"), "optimal"),
        (format!("<think>\n{right}\n"), "unfinished"),
        (format!("{right}\nThe first move, [1, 0, 2], is:\n- Move disk 1 from peg 0 to peg 2\n"), "optimal"),
        (format!("Try:\nA -> B\nB -> B\n\n## Better\n{words}\nThat is all."), "optimal"),
        (format!("Here:\n{with_states}"), "optimal"),
        (
            format!(
                "First we need to move disk 3 from A to C.\n\n{words}\nThe key step is to move disk 3 from A to C."
            ),
            "optimal",
        ),
        (words.replace("Move disk 3", "Phase two:\nMove disk 3"), "optimal"),
        (words.replace("Move disk 3", "**Phase 2: Move the largest disk from A to C**\nMove disk 3"), "optimal"),
        (worded(3, "{n}. {f} -> {t} (A: [2], B: [1], C: [3])", ABC), "optimal"),
        (worded(3, "{n}. {f} -> {t} (pegs [2] [1] [3])", ABC), "optimal"),
        (worded(3, "Move disk {d} from {f} to {t}\nA: [3, 2]\nB: []\nC: [1]", ABC), "optimal"),
        (worded(3, "Move {n}: {f} -> {t}\nA|3 2\nB|\nC|1", ABC), "optimal"),
        (worded(3, "Step {n}: Move disk {d} from {f} to {t}", ABC).replace("Step 7:", "Finally,"), "optimal"),
        (format!("{right}\nTo check:\n1. [1, 0, 2]: [[3, 2], [], [1]]\n2. [2, 0, 1]: [[3], [2], [1]]\n"), "optimal"),
        (worded(3, "{n}. Bewege Scheibe {d} von {f} nach {t}\n   A: [3], B: [2], C: [1]", ABC), "optimal"),
        (worded(3, "### Move {n}: Disk {d} from {f} to {t}\n- Peg {t}: [{d}]\n", ABC), "optimal"),
        (worded(3, "Bewege Scheibe {d} von {f} nach {t}", ABC) + "Bewege Scheibe 1 von A nach", "unreadable"),
        (format!("The moves are {}in that order.", worded(3, "{f}→{t},", ABC).replace('\n', " ")), "optimal"),
        ("moves = [\n  [1, 0, 2],\n  ...\n  [1, 0, 2]\n]".into(), "unreadable"),
    ] {
        let options = Options { extract: true, settings: vec![("disks", "3".into())], ..Options::default() };
        assert_eq!(Doc::with("hanoi", &answer, options).get("verdict"), verdict, "{answer}");
    }
}
