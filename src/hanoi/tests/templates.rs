//! A declared format, against a plain judge.

use crate::hanoi::grading::{Generator, Grade, grade};
use crate::hanoi::{Setting, Settings};
use crate::testing::for_all;
use crate::testing::reference::after_move;
use crate::testing::texts::solution;
use crate::text::Text;
use itertools::{Itertools, iproduct};
use proptest::prelude::any;

fn options(settings: &[(&str, &str)]) -> Result<Settings, String> {
    let mut options = Settings::default();
    settings
        .iter()
        .try_for_each(|(key, value)| options.set_key(key, value))?;
    Ok(options)
}

pub fn graded(text: &str, settings: &[(&str, &str)]) -> Result<Grade, String> {
    grade(Text::new(text), options(settings)?)
}

/// Each move is a disk from 1, a source and a destination.
pub fn passes_plainly(disks: usize, moves: &[[usize; 3]], names_disks: bool) -> bool {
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

pub fn random_moves(disks: usize, random: &mut fastrand::Rng) -> Vec<[usize; 3]> {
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
        "<think>\ndisks 1\n</think>",
        "é\r\n#",
    ];
    for_all(2000, any::<u64>(), |seed| {
        let random = &mut fastrand::Rng::with_seed(seed);
        let disks = random.usize(1..5);
        let template = random_template(random);
        let pegs = random.choice(PEGS).unwrap();
        let moves = random_moves(disks, random);
        let has_disk_labels = random.bool();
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
        let count = disks.to_string();
        let labels = pegs[..3].join(",");
        let mut settings = vec![
            ("disks", &*count),
            ("labels", &labels),
            ("template", &template),
            ("answer_pattern", "<answer>(.*?)</answer>"),
        ];
        if has_disk_labels {
            settings.push(("disk_labels", "red,green,blue,grey"));
        }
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
        let mut generator = Generator::new(
            &options(&[("disks", "3"), ("pegs", pegs), ("rules", rules)]).unwrap(),
            1,
            is_scrambled,
        )
        .unwrap();
        let tasks = (0..6)
            .map(|_| serde_json::json!(generator.next_task().unwrap()))
            .collect_vec();
        for task in &tasks {
            let values = Setting::of_records()
                .map(Setting::key)
                .map(|key| {
                    task.get(key)
                        .map(|value| value.as_str().map_or(value.to_string(), String::from))
                })
                .collect_vec();
            let settings = Setting::of_records()
                .map(Setting::key)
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
        assert!(
            tasks.iter().map(|task| &task["prompt"]).all_unique() && generator.shortage().is_none()
        );
    }
}

#[test]
fn puzzles_come_again_only_when_none_is_left() {
    for (is_scrambled, different) in [(false, 6), (true, 24)] {
        let mut generator =
            Generator::new(&options(&[("disks", "2")]).unwrap(), 7, is_scrambled).unwrap();
        let prompts = (0..2 * different)
            .map(|_| serde_json::json!(generator.next_task().unwrap())["prompt"].to_string())
            .collect_vec();
        assert!(
            prompts
                .chunks(different)
                .all(|round| round.iter().all_unique())
        );
        assert!(
            generator
                .shortage()
                .unwrap()
                .contains(&format!("only {different} different"))
        );
    }
}

#[test]
fn the_generated_format_allows_a_code_fence_and_no_hidden_answer() {
    let mut generator = Generator::new(&options(&[("disks", "1")]).unwrap(), 0, false).unwrap();
    let task = serde_json::json!(generator.next_task().unwrap());
    let keys = ["start", "goal", "template", "answer_pattern"]
        .map(|key| (key, task[key].as_str().unwrap()));
    let settings = [&keys[..], &[("labels", "A,B,C")]].concat();
    let moves = task["solution"].as_str().unwrap().lines().nth(1).unwrap();
    for (reply, passes) in [
        ("<answer>\n```\n@\n```\n</answer>", true),
        ("<answer>```text\r\n@```</answer>", true),
        ("<answer>`@`</answer>", true),
        ("<think><answer>@</answer></think> I give up.", false),
        ("<think><answer>@</answer>", false),
    ] {
        assert_eq!(
            graded(&reply.replace('@', moves), &settings)
                .unwrap()
                .passed,
            passes,
            "{reply}"
        );
    }
}

#[test]
fn the_message_about_a_numbered_list_names_the_field_for_the_numbers() {
    let declared = [
        ("disks", "1"),
        ("labels", "A,B,C"),
        ("template", "{from} to {to}"),
    ];
    let message = graded("1. A to C", &declared).unwrap().message.unwrap();
    assert!(message.contains("`{step}`"), "{message}");
}

#[test]
fn the_message_about_a_prompt_gives_a_pattern_that_skips_it() {
    let declared = [
        ("disks", "1"),
        ("labels", "A,B,C"),
        ("template", "{from} to {to}"),
    ];
    for text in [
        "How many disks? A to C",
        "It's $(n): n: A to C",
        "Enter n\nA to C",
        "1\nA to C",
    ] {
        let message = graded(text, &declared).unwrap().message.unwrap();
        let pattern = message.rsplit('\'').nth(1).unwrap();
        assert!(
            graded(
                text,
                &[&declared[..], &[("answer_pattern", pattern)]].concat()
            )
            .unwrap()
            .passed,
            "{message}"
        );
    }
}
