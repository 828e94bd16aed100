//! Random move lists, right and wrong, printed in every notation and compared with a plain judge.

use super::printing::{Answer, printed, wordings};
use crate::hanoi::Settings;
use crate::hanoi::syntax::native::values::PegName;

use crate::testing::texts::solution;
use crate::testing::{Doc, for_all};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use serde_json::json;

const DECORATIONS: [(&str, &str); 5] = [
    ("", ""),
    ("```\n", "```\n"),
    ("Solution for {k} disks:\n", "\n"),
    ("", "Done!\n"),
    ("\n\n", ""),
];

fn answers() -> impl Strategy<Value = Answer> {
    let slips = vec((any::<Index>(), 0..3usize, 0..3usize), 0..3);
    (
        select(wordings()),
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
