//! Moves that are made by hand, with their phases and their budget.

use crate::hanoi::play;
use crate::testing::reference::after_move;
use crate::testing::texts::worded;
use crate::testing::{Doc, for_all};
use proptest::collection::vec;

fn played(header: &str, moves: &str) -> Doc {
    let lines = moves
        .split(' ')
        .map(|pegs| format!("{} -> {}\n", &pegs[..1], &pegs[1..]));
    Doc::script(&format!("{header}\n{}", lines.collect::<String>()))
}

#[test]
fn a_move_is_added_just_if_the_plain_model_allows_it() {
    for_all(30, vec((0..3u8, 0..3u8), 20), |tries| {
        let mut doc = Doc::script("disks 3\nMove disk 1 from A to C");
        let (mut position, mut moves) = (vec![2, 0, 0], 1);
        for (from, to) in tries {
            let after = after_move(&position, (from.into(), to.into())).filter(|_| from != to);
            let rewrite = play(doc.as_script(), from, to);
            assert_eq!(
                rewrite.is_ok(),
                after.is_some(),
                "{}{from} {to}",
                doc.source()
            );
            if let (Ok(rewrite), Some(after)) = (rewrite, after) {
                (doc, position, moves) = (doc.rewritten(&rewrite).unwrap(), after, moves + 1);
            }
        }
        assert_eq!(doc.source().matches("Move disk").count(), moves);
        assert_eq!(doc.as_script().replay.judge.legal_moves, moves);
    });
}

#[test]
fn each_phase_has_its_own_count() {
    for (moves, counts) in [
        (
            "AC CB AC BC",
            "clear 2 of 1, largest 1 of 1, rebuild 1 of 1",
        ),
        (
            "AC AB CA BC AC",
            "clear 1 of 1, largest 3 of 1, rebuild 1 of 1",
        ),
        ("AC", "clear 1 of 1 so far"),
    ] {
        let notes = played("disks 2\nto C", moves).analysis.summary().notes;
        assert_eq!(notes.last().unwrap(), &format!("phases: {counts}"));
    }
}

#[test]
fn the_outline_says_where_the_disks_have_gone() {
    let first_name = |header, moves| {
        played(header, moves)
            .analysis
            .document_symbols()
            .remove(0)
            .name
    };
    assert_eq!(first_name("disks 2", "AC"), "Clear 1 disk onto C");
    assert_eq!(first_name("disks 2", "AC AB"), "Clear 1 disk onto C");
    assert_eq!(first_name("disks 3", "AC"), "Clear 2 disks, unfinished");
    let outline = played("disks 2", "AC AB CA BC AC")
        .analysis
        .document_symbols();
    let names = Vec::from_iter(outline.into_iter().map(|symbol| symbol.name));
    assert_eq!(
        names[1..],
        [
            "Move disk 2: A -> B",
            "Clear 1 disk onto A",
            "Move disk 2: B -> C",
            "Rebuild 1 disk onto C"
        ]
    );
}

#[test]
fn a_lost_budget_is_told_at_the_move_that_loses_it() {
    let lost = |moves| {
        let doc = played("disks 3\nbudget 8", moves);
        let found = doc
            .analysis
            .diagnostics()
            .find(|found| found.rule.code == "budget-lost");
        found.map(|found| found.message)
    };
    assert_eq!(lost("AB"), None);
    assert_eq!(
        lost("AB BA AC").unwrap(),
        "after move 2 the budget of 8 moves can no longer be met: it takes 7 more, and the budget leaves 6"
    );
}

#[test]
fn a_peg_that_never_changes_is_still_read_and_written() {
    let doc =
        Doc::script("disks 3\nBewege Scheibe 1 von A nach C\nBewege Scheibe 2 von A nach B\n");
    let after = doc
        .rewritten(&play(doc.as_script(), 2, 1).unwrap())
        .unwrap();
    assert!(
        after.source().ends_with("Bewege Scheibe 1 von C nach B\n"),
        "{}",
        after.source()
    );
    for pegs in [["A", "B", "C"], ["1", "2", "3"]] {
        let stuck = worded(
            3,
            &format!("Bewege Scheibe {{d}} von {} nach {{t}}", pegs[0]),
            pegs,
        );
        assert_eq!(Doc::script(&stuck).get("first_illegal_move"), 3, "{stuck}");
    }
}
