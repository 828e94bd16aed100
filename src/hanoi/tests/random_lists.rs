//! Random move lists, right and wrong, printed in every notation and compared with a plain judge.

use crate::hanoi::Settings;
use crate::hanoi::syntax::native::values::PegName;
use crate::testing::reference::after_move;
use crate::testing::texts::solution;
use crate::testing::{Doc, for_all, read};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use serde_json::json;

/// A heading, and a wording in which `{p}` is the position and `{u}` and `{v}` a plan's places.
const WITH_HEADINGS: [(&str, &str); 12] = [
    ("to,from,disk\n", "{t},{f},{d}"),
    ("Step\tDisk\tSource\tDestination\n", "{n}\t{d}\t{f}\t{t}"),
    (
        "| To | From | Note |\n|---|---|---|\n",
        "| {t} | {f} | fine |",
    ),
    ("step;from;to;state\n", "{n};{f};{t};{p}"),
    ("moves:\n", "- to: {t}\n  disk: {d}\n  from: {f}"),
    ("", "{t} <- {f}"),
    ("", "disk {d}: {f} ───► {t}"),
    ("", "from={f} to={t} n={d}"),
    ("", "Set disk {d} on {t}, having lifted it from {f}"),
    ("", "{f} -> {t}\n{p}"),
    ("", "{p}"),
    ("; a plan\n", "{n}.000: (MOVE D{d} {u} {v})"),
];
const DECORATIONS: [(&str, &str); 5] = [
    ("", ""),
    ("```\n", "```\n"),
    ("Solution for {k} disks:\n", "\n"),
    ("", "Done!\n"),
    ("\n\n", ""),
];

#[derive(Debug)]
struct Answer {
    disks: usize,
    labels: Vec<String>,
    text: String,
    /// From 1.
    first_illegal: Option<usize>,
    is_solved: bool,
    moves: usize,
}

fn answers() -> impl Strategy<Value = Answer> {
    let mut notations = WITH_HEADINGS
        .map(|(heading, wording)| ("A B C".to_string(), heading, wording.to_string()))
        .to_vec();
    let listed = read("tests/data/wordings.txt");
    // These print a fixed position, or have names without an order, or can be read in two ways.
    let is_fair = |(labels, wording): &(&str, &str)| {
        let has_no_order = ["blue", "links"]
            .iter()
            .any(|name| labels.starts_with(name));
        let is_disk_or_peg =
            labels.starts_with('1') && wording.starts_with("Move {") && wording.len() == 15;
        let is_disk_or_count = wording.starts_with("Move {d} disk");
        !(wording.contains("[3") || has_no_order || is_disk_or_peg || is_disk_or_count)
    };
    notations.extend(
        listed
            .lines()
            .skip(1)
            .filter_map(|line| line.split_once('\t'))
            .filter(is_fair)
            .map(|(labels, wording)| (labels.into(), "", wording.into())),
    );
    let slips = vec((any::<Index>(), 0..3usize, 0..3usize), 0..3);
    (
        select(notations),
        select(DECORATIONS.to_vec()),
        3..=4usize,
        slips,
        0..3usize,
        any::<bool>(),
    )
        .prop_map(
            |((labels, heading, wording), (above, below), disks, slips, cut, is_crlf)| {
                let mut moves = solution(disks);
                for (index, from, to) in slips {
                    let index = index.index(moves.len());
                    moves[index] = [moves[index][0], from, to];
                }
                moves.truncate(moves.len() - usize::from(cut == 0));
                let mut answer = printed(
                    disks,
                    &moves,
                    &wording,
                    labels.split(' ').map(String::from).collect(),
                );
                answer.text = format!(
                    "{}{heading}{}{below}",
                    above.replace("{k}", &disks.to_string()),
                    answer.text
                )
                .replace('\n', if is_crlf { "\r\n" } else { "\n" });
                answer
            },
        )
}

/// Prints the moves, and judges as much of them as the wording shows.
fn printed(disks: usize, moves: &[[usize; 3]], wording: &str, labels: Vec<String>) -> Answer {
    let mut position = vec![0; disks];
    let mut text = String::new();
    let mut first_illegal = None;
    let mut count = 0;
    for (index, &[disk, from, to]) in moves.iter().enumerate() {
        let top = |position: &[usize], peg| {
            position
                .iter()
                .position(|&other| other == peg)
                .map(|index| index + 1)
        };
        let from = if wording.contains("{f}") {
            from
        } else {
            position[disk - 1]
        };
        let outside_comment = wording.split("  #").next().unwrap();
        let disk = if outside_comment.contains("{d}") || !wording.contains("{f}") {
            disk
        } else {
            top(&position, from).unwrap_or(1)
        };
        let next = after_move(&position, (from, to)).filter(|_| top(&position, from) == Some(disk));
        // Positions alone cannot show an illegal move.
        if next.is_none() && wording == "{p}" {
            break;
        }
        first_illegal = first_illegal.or(next.is_none().then_some(index + 1));
        let support = |peg: usize, above: usize| {
            (above + 1..=disks)
                .find(|other| position[other - 1] == peg)
                .map_or(format!("peg{}", peg + 1), |other| format!("d{other}"))
        };
        let places = [support(from, disk), support(to, 0)];
        position = next.unwrap_or(position);
        let stacks = (0..3)
            .map(|peg| {
                format!(
                    "{:?}",
                    (1..=disks)
                        .rev()
                        .filter(|disk| position[disk - 1] == peg)
                        .collect_vec()
                )
            })
            .join(" ");
        let parts = [
            ("{n}", (index + 1).to_string()),
            ("{d}", disk.to_string()),
            ("{f}", labels[from].clone()),
            ("{t}", labels[to].clone()),
            ("{p}", stacks),
        ];
        let line = parts.iter().fold(
            wording
                .replace("{u}", &places[0])
                .replace("{v}", &places[1]),
            |line, (name, value)| line.replace(name, value),
        );
        text += &(line.replace("{{", "{").replace("}}", "}") + "\n");
        count += 1;
    }
    Answer {
        disks,
        labels,
        text,
        first_illegal,
        is_solved: first_illegal.is_none() && position == vec![2; disks],
        moves: count,
    }
}

fn judged(answer: &Answer, text: &str, extract: bool) -> Doc {
    let from = Some(PegName::First);
    let to = Some(PegName::Last);
    Doc::script_with(
        text,
        Settings {
            disks: Some(answer.disks as u64),
            pegs: Some(3),
            from,
            to,
            extract,
            ..Settings::default()
        },
    )
}

fn passes(doc: &Doc) -> bool {
    doc.get("verdict") == "optimal" || doc.get("verdict") == "solved"
}

#[test]
fn no_wrong_list_passes_and_the_first_illegal_move_is_the_right_one() {
    let refused = std::cell::Cell::new(0);
    for_all(1500, answers(), |answer| {
        let doc = judged(&answer, &answer.text, false);
        assert_eq!(
            passes(&doc),
            answer.is_solved,
            "{}{}",
            answer.text,
            doc.found()
        );
        assert!(
            answer.is_solved || !passes(&judged(&answer, &answer.text, true)),
            "{}",
            answer.text
        );
        if doc.get("verdict") == "unreadable" || answer.moves < 2 {
            refused.set(refused.get() + 1);
        } else {
            assert_eq!(
                doc.get("first_illegal_move"),
                json!(answer.first_illegal),
                "{:?}\n{}{}",
                answer.labels,
                answer.text,
                doc.found()
            );
        }
    });
    assert!(refused.get() < 30, "{}", refused.get());
}

#[test]
fn a_position_beside_each_move_never_changes_the_verdict() {
    let steps = ["", "{n}. ", "Move {n}: "];
    let moves = [
        "[{d}, {f}, {t}]",
        "{d} {f} {t}",
        "{f} -> {t}",
        "disk {d} from {f} to {t}",
    ];
    let positions = [
        " | State: [{p}]",
        ", pegs = {p}",
        " => new state: {p}",
        " — [{p}]",
        ". Now: {p}",
    ];
    let right = solution(4);
    let mut wrong = right.clone();
    wrong[1] = [2, 0, 1];
    for (step, played, position, labels) in iproduct!(steps, moves, positions, ["0 1 2", "A B C"]) {
        let wording = [step, played, position].concat();
        for (moves, extract) in iproduct!([&right, &wrong], [false, true]) {
            let answer = printed(4, moves, &wording, labels.split(' ').map_into().collect());
            let doc = judged(&answer, &answer.text, extract);
            assert_eq!(
                (passes(&doc), doc.get("first_illegal_move")),
                (answer.is_solved, json!(answer.first_illegal)),
                "{}",
                answer.text
            );
        }
    }
}

#[test]
fn a_corrupt_character_leaves_the_same_moves_or_gives_a_diagnostic() {
    let characters = select("AB C12 0x-><,.;:|[]()#\n é".chars().collect_vec());
    for_all(
        1500,
        (
            answers(),
            any::<Index>(),
            proptest::option::weighted(0.8, characters),
        ),
        |(answer, index, replacement)| {
            let mut characters = answer.text.chars().map(Some).collect_vec();
            *index.get_mut(&mut characters) = replacement;
            let text: String = characters.into_iter().flatten().collect();
            let clean = judged(&answer, &answer.text, false);
            let corrupt = judged(&answer, &text, false);
            // A slip of the same kind may mend the one wrong move.
            let is_mended = !answer.is_solved && replacement.is_some_and(char::is_alphanumeric);
            assert!(
                is_mended
                    || !corrupt.found().is_empty()
                    || (corrupt.figures(), corrupt.run()) == (clean.figures(), clean.run()),
                "{text}"
            );
        },
    );
}
