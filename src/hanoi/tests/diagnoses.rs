//! The note on the first error that names the fault of a program.

use crate::testing::texts::solution;
use crate::testing::{Doc, for_all};

const NOTE: &str = "These moves are what a program";

fn script(disks: usize, moves: &[[usize; 3]], names_disks: bool) -> Doc {
    let line = |&[disk, from, to]: &[usize; 3]| {
        let [from, to] = [from, to].map(|peg| ["A", "B", "C"][peg]);
        if names_disks {
            format!("Move disk {disk} from {from} to {to}\n")
        } else {
            format!("{from} -> {to}\n")
        }
    };
    Doc::script(&format!(
        "disks {disks}\nfrom A\nto C\n{}",
        moves.iter().map(line).collect::<String>()
    ))
}

fn notes(doc: &Doc) -> Vec<String> {
    let messages = doc.analysis.diagnostics().map(|found| found.message);
    messages.filter(|message| message.contains(NOTE)).collect()
}

/// The second call has its destination and its spare swapped.
fn swapped(disks: usize, [from, to, spare]: [usize; 3]) -> Vec<[usize; 3]> {
    if disks == 0 {
        return Vec::new();
    }
    [
        swapped(disks - 1, [from, spare, to]),
        vec![[disks, from, to]],
        swapped(disks - 1, [spare, from, to]),
    ]
    .concat()
}

#[test]
fn the_first_error_says_what_the_program_does_and_what_it_should_do() {
    let advice = "prints if its second call goes from the spare to the source. It should go to the destination.";
    for (disks, names_disks) in [(3, true), (3, false), (10, false)] {
        let doc = script(disks, &swapped(disks, [0, 2, 1]), names_disks);
        assert!(
            matches!(&notes(&doc)[..], [note] if note.ends_with(advice)),
            "{:?}",
            notes(&doc)
        );
        let undeclared = Doc::script(doc.source().splitn(4, '\n').last().unwrap());
        assert!(
            notes(&undeclared).concat().ends_with(advice),
            "{}",
            undeclared.found()
        );
    }
}

#[test]
fn only_an_exact_match_counts_however_late_it_ends() {
    let mut moves = swapped(10, [0, 2, 1]);
    moves[1000].swap(1, 2);
    assert_eq!(notes(&script(10, &moves, true)), [""; 0]);
}

#[test]
fn a_slip_in_a_right_list_is_not_put_down_to_a_program() {
    let slips = (
        2..=5usize,
        0..5u8,
        0..31usize,
        (0..3usize, 0..3usize),
        proptest::bool::ANY,
    );
    for_all(300, slips, |(disks, kind, at, (from, to), names_disks)| {
        let mut moves = solution(disks);
        let at = at % (moves.len() - 1);
        match kind {
            0 => moves[at] = [moves[at][0], from, to],
            1 => moves.insert(at, [1, from, to]),
            2 => moves.swap(at, at + 1),
            3 => moves.truncate(at),
            _ => drop(moves.remove(at)),
        }
        assert_eq!(notes(&script(disks, &moves, names_disks)), [""; 0]);
    });
}
