//! A declared format, against a plain judge.

use crate::hanoi::Options;
use crate::hanoi::grading::{Generator, Grade, grade};
use crate::testing::for_all;
use crate::testing::reference::after_move;
use crate::testing::texts::solution;
use crate::text::Text;
use itertools::{Itertools, iproduct};
use proptest::prelude::any;

fn options(settings: &[(&str, &str)]) -> Result<Options, String> {
    let mut options = Options::default();
    settings
        .iter()
        .try_for_each(|(key, value)| options.set(key, value))?;
    Ok(options)
}

fn graded(text: &str, settings: &[(&str, &str)]) -> Result<Grade, String> {
    grade(Text::new(text), options(settings)?)
}

/// Each move is a disk from 1, a source and a destination.
fn passes_plainly(disks: usize, moves: &[[usize; 3]], names_disks: bool) -> bool {
    let play = |position: Vec<usize>, &[disk, from, to]: &[usize; 3]| {
        let is_on_top = position.iter().position(|&peg| peg == from) == Some(disk - 1);
        after_move(&position, (from, to)).filter(|_| to < 3 && (is_on_top || !names_disks))
    };
    moves.iter().try_fold(vec![0; disks], play) == Some(vec![2; disks])
}

/// The fields in a random order, among random words and marks.
fn random_template(random: &mut fastrand::Rng) -> String {
    let mut fields = vec!["{from}", "{to}"];
    fields.extend(["{disk}", "{step}"].into_iter().filter(|_| random.bool()));
    random.shuffle(&mut fields);
    let joints = [
        " ",
        " to ",
        " -> ",
        ", ",
        ",",
        ": ",
        " from Peg ",
        " | ",
        "-",
        " nach ",
        "から",
        ". ",
        "\", \"",
    ];
    let (opening, closing) = random
        .choice([
            ("", ""),
            ("Move ", "."),
            ("[", "]"),
            ("(mv ", ")"),
            ("{{\"", "\"}}"),
            ("- ", "!"),
        ])
        .unwrap();
    let joined = fields
        .iter()
        .map(|field| field.to_string())
        .reduce(|so_far, field| so_far + random.choice(joints).unwrap() + &field);
    format!("{opening}{}{closing}", joined.unwrap())
}

fn random_moves(disks: usize, random: &mut fastrand::Rng) -> Vec<[usize; 3]> {
    let mut moves = solution(disks);
    let at = random.usize(..moves.len());
    match random.u8(..8) {
        0 => moves[at][random.usize(1..3)] = random.usize(..4),
        1 => moves[at][0] = random.usize(1..=disks),
        2 => _ = moves.remove(at),
        3 => moves.insert(at, moves[at]),
        4 => moves.extend([[1, 2, 0], [1, 0, 2]]),
        _ => {}
    }
    moves
}

#[test]
fn any_list_in_any_template_passes_exactly_if_a_plain_judge_passes_it() {
    const PEGS: [[&str; 4]; 5] = [
        ["0", "1", "2", "3"],
        ["C", "A", "B", "D"],
        ["left", "mid", "right", "top"],
        ["1", "11", "10", "12"],
        ["Süd", "Ost Turm", "北", "West"],
    ];
    const NOISE: [&str; 5] = [
        "",
        "Final answer: A -> C\n",
        "<answer>[1, 0, 2]</answer> No.",
        "<think>\ndisks 1\n",
        "é\r\n#",
    ];
    for_all(2000, any::<u64>(), |seed| {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (disks, template, pegs) = (
            random.usize(1..5),
            random_template(random),
            random.choice(PEGS).unwrap(),
        );
        let (moves, has_disk_labels) = (random_moves(disks, random), random.bool());
        let line = |(step, &[disk, from, to]): (usize, &[usize; 3])| {
            let disk = if has_disk_labels {
                ["red", "green", "blue", "grey"][disk - 1].into()
            } else {
                disk.to_string()
            };
            let line = template
                .replace("{step}", &step.to_string())
                .replace("{disk}", &disk)
                .replace("{from}", pegs[from])
                .replace("{to}", pegs[to]);
            let line = line
                .replace("{{", "{")
                .replace("}}", "}")
                .replace(' ', random.choice([" ", "  ", "\t"]).unwrap());
            (if random.bool() {
                line.to_uppercase()
            } else {
                line
            }) + random
                .choice(["\n", "\r\n", "; ", " , ", ".\n", ") ("])
                .unwrap()
        };
        let list: String = (1..).zip(&moves).map(line).collect();
        let text = format!(
            "{}<answer>[{list}]</answer>{}",
            random.choice(NOISE).unwrap(),
            random.choice(["", "\nOr B -> A."]).unwrap()
        );
        let (count, labels) = (disks.to_string(), pegs[..3].join(","));
        let mut settings = vec![
            ("disks", &*count),
            ("labels", &labels),
            ("template", &template),
            ("answer_pattern", "<answer>(.*?)</answer>"),
        ];
        settings.extend(has_disk_labels.then_some(("disk_labels", "red,green,blue,grey")));
        let grade = graded(&text, &settings).unwrap();
        let expected = passes_plainly(disks, &moves, template.contains("{disk}"));
        let is_readable = moves.iter().all(|&[_, from, to]| from.max(to) < 3);
        assert_eq!(
            (grade.passed, grade.doubt, grade.verdict != "unreadable"),
            (expected, false, is_readable),
            "{template}\n{text}\n{grade:?}"
        );
    });
}

#[test]
fn a_template_infers_nothing_and_passes_over_nothing() {
    let settings = [
        ("disks", "1"),
        ("labels", "1,2,3"),
        ("template", "Move disk {disk} from Peg {from} to Peg {to}"),
    ];
    for (text, verdict, code) in [
        ("move DISK1 from peg 1\nto peg 3.", "optimal", None),
        (
            "Move disk 1 from Peg 1 to Peg 2Move disk 1 from Peg 2 to Peg 3",
            "solved",
            None,
        ),
        (
            "Move disk 0 from Peg 1 to Peg 3",
            "illegal",
            Some("wrong-disk"),
        ),
        (
            "Move disk 1 from Peg 1 to Peg 30",
            "unreadable",
            Some("unknown-peg"),
        ),
        (
            "Move disk 1 from Peg 1 to Peg 3 # done",
            "unreadable",
            Some("unreadable-move"),
        ),
        (
            "Here:\nMove disk 1 from Peg 1 to Peg 3",
            "unreadable",
            Some("unreadable-move"),
        ),
        ("1 -> 3", "unreadable", Some("unreadable-move")),
        (" \n", "no-answer", None),
    ] {
        let grade = graded(text, &settings).unwrap();
        assert_eq!((grade.verdict, grade.code), (verdict, code), "{text}");
    }
}

#[test]
fn white_space_is_free_but_within_a_word_and_between_two_spaced_fields() {
    for (template, text, passes) in [
        ("{from}{to}", "AC", true),
        ("{from}{to}", "A \t C", true),
        ("{from} {to}", "A\u{a0}C", true),
        ("{from} {to}", "AC", false),
        ("{from} -> {to}", "A- >C", true),
        ("{{ {from} }}{to} ", "{A} c", true),
        ("Über {from} nach {to}", "üBERanachc", true),
        ("Über {from} nach {to}", "Über A na ch C", false),
        ("{from} προς {to}", "A ΠΡΟΣ C", true),
        ("{from} из {to}", "A йз C", false),
    ] {
        let settings = [("disks", "1"), ("labels", "A,B,C"), ("template", template)];
        let grade = graded(text, &settings).unwrap();
        assert_eq!(grade.passed, passes, "{template}: {text}");
    }
}

#[test]
fn an_unknown_name_is_read_only_where_the_declared_ones_make_no_move() {
    for (template, text, code) in [
        ("{disk}{from}{to}", "112 213 123", None),
        ("{disk}{from}{to}", "112 213 124", Some("unknown-peg")),
        ("m{disk}{from}{to}", "m112m213m123", None),
        ("m{disk}{from}{to}", "m112m213m123x", Some("unknown-peg")),
        (
            "m{disk}{from}{to}",
            "m112m213m123m",
            Some("unreadable-move"),
        ),
    ] {
        let settings = [("disks", "2"), ("labels", "1,2,3"), ("template", template)];
        let grade = graded(text, &settings).unwrap();
        assert_eq!((grade.passed, grade.code), (code.is_none(), code), "{text}");
    }
}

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
        let (labels, disks) = (pegs[..3].join(","), DISKS.join(","));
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
    let (disks, pegs) = (["red", "green", "blue"], ["Oak", "Elm", "Ash"]);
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

#[test]
fn extracting_beside_a_template_points_to_the_pattern() {
    let settings = [
        ("disks", "1"),
        ("labels", "A,B,C"),
        ("template", "{from} {to}"),
        ("extract", "true"),
    ];
    let message = graded("Sure!\nA C", &settings).unwrap().message.unwrap();
    assert!(message.contains("`answer_pattern`"), "{message}");
}

#[test]
fn a_bad_format_is_named_and_is_no_fault_of_the_answer() {
    for (settings, cause) in [
        (
            &[("template", "{from} {to}")][..],
            "`template` needs `labels`",
        ),
        (&[("template", "{from}")], "needs `{from}` and `{to}`"),
        (&[("template", "{from} {to} {peg}")], "the fields are"),
        (
            &[("labels", "New York,Rome,Oslo")],
            "`labels` needs `template`",
        ),
        (&[("labels", "Peg A,Rod A,B")], "`labels` needs `template`"),
        (&[("labels", "A,a,B")], "different names"),
        (&[("labels", "Süd,Ost,SÜD")], "different names"),
        (
            &[("labels", "A,B,C"), ("pegs", "4")],
            "`labels` has 3 names for 4 pegs",
        ),
        (
            &[("labels", "A,B,C"), ("to", "D")],
            "`to` needs one of A, B, C",
        ),
        (&[("disk_labels", "A")], "1 name for 2 disks"),
        (&[("answer_pattern", "(")], "regular expression"),
        (&[("answer_pattern", "x")], "a group"),
    ] {
        let message = graded("A -> C", &[&[("disks", "2")], settings].concat()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_generated_solution_is_optimal_under_its_own_record() {
    for (pegs, rules, is_scrambled) in iproduct!(
        ["3", "4"],
        [
            "classic",
            "adjacent",
            "cyclic",
            "A->B B->last last->A A->C C->B"
        ],
        [false, true]
    ) {
        let generator = Generator::new(
            &options(&[("disks", "3"), ("pegs", pegs), ("rules", rules)]).unwrap(),
            1,
            is_scrambled,
        )
        .unwrap();
        let tasks = (0..6)
            .map(|index| serde_json::json!(generator.task(index).unwrap()))
            .collect_vec();
        for task in &tasks {
            let values = Options::KEYS.map(|key| {
                task.get(key)
                    .map(|value| value.as_str().map_or(value.to_string(), String::from))
            });
            let settings = Options::KEYS
                .into_iter()
                .zip(&values)
                .filter_map(|(key, value)| Some((key, value.as_deref()?)))
                .collect_vec();
            let reply = format!(
                "{}\n{}",
                task["prompt"].as_str().unwrap(),
                task["solution"].as_str().unwrap()
            );
            let grade = graded(&reply, &settings).unwrap();
            assert_eq!(
                (grade.verdict, Some(grade.moves as u64)),
                ("optimal", task["optimal"].as_u64()),
                "{task}"
            );
        }
        assert!(!tasks.iter().map(|task| &task["prompt"]).all_equal());
    }
}
