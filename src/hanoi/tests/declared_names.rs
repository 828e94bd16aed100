//! Declared names of pegs and disks: how the guesser reads them, and how messages use them.

use super::templates::{graded, passes_plainly, random_moves};
use crate::testing::texts::solution;
use itertools::{Itertools, iproduct};

#[test]
fn labels_and_a_pattern_also_work_with_the_guesser() {
    let verdict = |text, key, value| {
        graded(text, &[("disks", "2"), (key, value)])
            .unwrap()
            .verdict
    };
    assert_eq!(
        verdict("Z -> X\nZ -> Y\nX -> Y", "labels", "Z,X,Y"),
        "optimal"
    );
    assert_eq!(
        verdict("1 -> 2\n1 -> 3\n2 -> 3", "labels", "0,1,2"),
        "unreadable"
    );
    let moves =
        "Move the small disk from A to B\nMove big from A to C\nMove disk small from B to C";
    assert_eq!(verdict(moves, "disk_labels", "small,big"), "optimal");
    assert_eq!(verdict(moves, "disk_labels", "big,small"), "illegal");
    assert_eq!(
        verdict(
            "«A -> C» «A -> B\nA -> C\nB -> C» A -> A",
            "answer_pattern",
            "«(.*?)»"
        ),
        "optimal"
    );
    assert_eq!(
        verdict("A -> B\nA -> C\nB -> C", "answer_pattern", "«(.*?)»"),
        "no-answer"
    );
}

#[test]
fn the_guesser_checks_a_declared_disk_or_doubts_the_pass() {
    for (form, is_checked) in [
        ("DISK: FROM -> TO", true),
        ("FROM -> TO (DISK)", true),
        ("1. **DISK**: from FROM to TO", true),
        ("Move DISK from FROM to TO", true),
        ("FROM -> TO (this one is DISK)", false),
        ("FROM -> TO # DISK", false),
    ] {
        let grade = |small, large| {
            let moves = [(small, "A", "B"), (large, "A", "C"), (small, "B", "C")];
            let line = |(disk, from, to)| {
                form.replace("DISK", disk)
                    .replace("FROM", from)
                    .replace("TO", to)
            };
            let grade =
                graded(&moves.map(line).join("\n"), &[("disk_labels", "red,blue")]).unwrap();
            (grade.passed, grade.doubt)
        };
        assert_eq!(grade("red", "Blue"), (true, !is_checked), "{form}");
        assert_eq!(grade("blue", "red"), (!is_checked, !is_checked), "{form}");
    }
    let unnamed = graded(
        "Answered:\nA -> B\nA -> C\nB -> C",
        &[("disk_labels", "red,B")],
    )
    .unwrap();
    assert!(unnamed.passed && !unnamed.doubt);
}

#[test]
fn a_disk_that_is_not_declared_is_no_sure_pass() {
    for (text, is_sure) in [
        ("Move the purple disk from A to C", false),
        ("Move disk purple from A to C", false),
        ("Move purple from A to C", false),
        ("A -> C # purple", false),
        (r#"{"disk": "purple", "from": "A", "to": "C"}"#, false),
        ("disk,from,to\npurple,A,C", false),
        ("Move the top disk from peg A to peg C", true),
        (r#"{"from": "A", "to": "C"}"#, true),
        (r"1. $A \rightarrow C$", true),
    ] {
        let grade = graded(text, &[("disk_labels", "red")]).unwrap();
        assert_eq!(grade.passed && !grade.doubt, is_sure, "{text}");
    }
}

#[test]
fn the_guesser_knows_a_peg_by_the_word_that_tells_it_apart() {
    let names = [
        ["Tower A", "Tower B", "Tower C"],
        ["Peg 1", "Peg 2", "Peg 3"],
        ["Dock 1", "Dock 2", "Dock 3"],
        ["North Dock", "Mid Dock", "South Dock"],
        ["North Tower", "East Tower", "South Tower"],
        ["the right peg", "the left peg", "the middle peg"],
    ];
    let forms = [
        "Move the top disk from FROM to TO",
        "FROM -> TO",
        r#"{"from": "FROM", "to": "TO"}"#,
    ];
    for (pegs, form) in iproduct!(names, forms) {
        let line =
            |(from, to): (usize, usize)| form.replace("FROM", pegs[from]).replace("TO", pegs[to]);
        let text = [(0, 1), (0, 2), (1, 2)].map(line).join("\n");
        let labels = pegs.join(",");
        let verdict = |goal| {
            graded(&text, &[("disks", "2"), ("labels", &labels), ("to", goal)])
                .unwrap()
                .verdict
        };
        assert_eq!(
            [verdict(pegs[2]), verdict(pegs[1])],
            ["optimal", "unfinished"],
            "{text}"
        );
    }
}

#[test]
fn the_guesser_reads_every_move_when_both_disks_and_pegs_have_names() {
    const DISKS: [&str; 3] = ["red", "green", "blue"];
    let names = [
        ["Oak", "Elm", "Ash", "Fir"],
        ["North Tower", "Mid Tower", "South Tower", "West Tower"],
        ["North Dock", "Mid Dock", "South Dock", "West Dock"],
    ];
    let forms = [
        ("", "FROM -> TO (DISK)"),
        ("", "Move the DISK disk from FROM to TO."),
        ("", r#"{"disk": "DISK", "from": "FROM", "to": "TO"}"#),
        ("", "disk=DISK from=FROM to=TO"),
        ("", "('DISK', 'FROM', 'TO')"),
        (
            "| Disk | From | To |\n|---|---|---|\n",
            "| DISK | FROM | TO |",
        ),
    ];
    let random = &mut fastrand::Rng::with_seed(1);
    for (pegs, (heading, form), extract, _) in iproduct!(names, forms, ["false", "true"], 0..8) {
        let moves = random_moves(3, random);
        let line = |&[disk, from, to]: &[usize; 3]| {
            form.replace("DISK", DISKS[disk - 1])
                .replace("FROM", pegs[from])
                .replace("TO", pegs[to])
        };
        let text = format!("{heading}{}", moves.iter().map(line).join("\n"));
        let labels = pegs[..3].join(",");
        let disks = DISKS.join(",");
        let settings = [
            ("labels", &*labels),
            ("disk_labels", &disks),
            ("extract", extract),
        ];
        let grade = graded(&text, &settings).unwrap();
        let is_readable = moves.iter().all(|&[_, from, to]| from.max(to) < 3);
        assert_eq!(
            grade.passed,
            passes_plainly(3, &moves, true),
            "{text}\n{grade:?}"
        );
        assert!(
            grade.moves == moves.len() || !is_readable,
            "{text}\n{grade:?}"
        );
    }
}

#[test]
fn prose_and_positions_with_declared_names_are_no_moves() {
    let disks = ["red", "green", "blue"];
    let pegs = ["Oak", "Elm", "Ash"];
    let line = |[disk, from, to]: [usize; 3]| {
        format!(
            "Move {} from {} to {}",
            disks[disk - 1],
            pegs[from],
            pegs[to]
        )
    };
    let moves = solution(3).into_iter().map(line).join("\n");
    let others = [
        "State: [[], [], [blue, green, red]]",
        "Oak: []  Elm: []  Ash: [blue, green, red]",
        "Oak: empty\nElm: empty\nAsh: blue, green, red",
        "The blue disk moves only once.",
    ];
    for (other, extract) in iproduct!(others, ["false", "true"]) {
        let settings = [
            ("labels", "Oak,Elm,Ash"),
            ("disk_labels", "red,green,blue"),
            ("extract", extract),
        ];
        let grade = graded(&format!("{moves}\n\n{other}"), &settings).unwrap();
        assert_eq!(grade.verdict, "optimal", "{other}");
    }
}

#[test]
fn a_message_calls_the_disks_by_their_declared_names() {
    let settings = [
        ("labels", "A,B,C"),
        ("disk_labels", "5kg,10kg"),
        ("template", "{disk} {from} {to}"),
    ];
    for (text, message) in [
        (
            "10kg A B; 5kg A C; 10kg B C",
            "move 1 names disk 10kg, which is buried under disk 5kg on peg A",
        ),
        (
            "1 A B",
            "move 1 names disk 1, which does not exist: the disks are 5kg, 10kg",
        ),
        (
            "5kg A B; 10kg A B",
            "move 2 puts disk 10kg on the smaller disk 5kg on peg B",
        ),
    ] {
        assert_eq!(graded(text, &settings).unwrap().message.unwrap(), message);
    }
}
