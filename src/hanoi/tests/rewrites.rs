//! The rewrites of a script: Convert, Format, Finish and Remove the detour.

use crate::testing::{Doc, for_all};
use proptest::collection::vec;

#[test]
fn converting_writes_out_the_settings_and_loses_no_text() {
    let doc = Doc::script("My tower\r\nMove disk 1 from X to Y # easy\r\nTotal moves: 1\r\n");
    let native =
        "disks 1\r\nfrom X\r\nto Y\r\n# My tower\r\nX -> Y  # easy\r\n# Total moves: 1\r\n";
    assert_eq!(doc.act(0..0, "Convert").unwrap().source(), native);
    let refusal = Doc::script("Move disk 1 from A to A\n")
        .act(0..0, "Convert")
        .err()
        .unwrap();
    assert_eq!(refusal, "the moves after an illegal one are not known");
    let remarked = Doc::script("A to B //2nd try\nA to C (the heavy one)\nB to C\n")
        .act(0..0, "Convert")
        .unwrap();
    assert!(
        remarked
            .source()
            .ends_with("A -> B  # 2nd try\nA -> C  # A to C (the heavy one)\nB -> C\n")
    );
}

#[test]
fn formatting_tidies_native_scripts_and_leaves_pasted_ones() {
    assert_eq!(
        Doc::script(" DISKS = 1\nallow detour,undone-move\n  A->C#go \n\n")
            .formatted()
            .source(),
        "disks 1\nallow detour undone-move\nA -> C #go\n"
    );
    assert_eq!(Doc::script("  A to C  ").formatted().source(), "  A to C  ");
}

#[test]
fn removing_every_detour_of_a_wandering_solution_leaves_the_optimum() {
    for_all(100, vec(0..3usize, 1..25), |choices| {
        let mut doc = Doc::script("disks 3\nto C\n");
        for choice in choices {
            let legal: Vec<_> = doc
                .analysis
                .completion(doc.text().end())
                .into_iter()
                .filter(|it| it.label.contains("->"))
                .collect();
            doc = Doc::script(&format!(
                "{}{}\n",
                doc.source(),
                legal[choice % legal.len()].label
            ));
        }
        doc = doc.act(0..0, "Finish").unwrap_or(doc);
        while let Some(first) = doc.get("first_wasted_move").as_u64() {
            let at = doc.at(first as usize + 2, 1);
            let shorter = doc.act(at..at, "Remove the detour").unwrap();
            assert!(shorter.get("moves").as_u64() < doc.get("moves").as_u64());
            doc = shorter;
        }
        assert_eq!(doc.get("verdict"), "optimal");
    });
}

#[test]
fn formatting_leaves_a_report_below_the_moves() {
    assert_eq!(
        Doc::script("A->C\ndisks: 1\n").formatted().source(),
        "A -> C\ndisks: 1\n"
    );
}

#[test]
fn finishing_goes_on_in_the_list_s_own_notation_and_place() {
    for (before, after) in [
        (
            "moves = [[1, 0, 1]]\n",
            "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]\n",
        ),
        (
            "moves = [\n  [1, 0, 1],\n]\n",
            "moves = [\n  [1, 0, 1],\n  [2, 0, 2],\n  [1, 1, 2],\n]\n",
        ),
        (
            "moves = [\n  [1, 0, 1],\n  [2, 0, 2]\n]\n",
            "moves = [\n  [1, 0, 1],\n  [2, 0, 2],\n  [1, 1, 2]\n]\n",
        ),
        (
            "1. A to B (easy)\nThat is all\n",
            "1. A to B (easy)\n2. A to C\n3. B to C\nThat is all\n",
        ),
        (
            "to,from,A,B,C\nB,A,2,1,\n",
            "to,from,A,B,C\nB,A,2,1,\nC,A,,1,2\nC,B,,,2 1\n",
        ),
        (
            "- from: A\n  to: B\n",
            "- from: A\n  to: B\n- from: A\n  to: C\n- from: B\n  to: C\n",
        ),
        (
            "(move d1 d2 peg2)\n",
            "(move d1 d2 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 d2)\n",
        ),
        (
            "[2, 1] [] []\n[2] [1] []\n",
            "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]\n",
        ),
    ] {
        let finished = Doc::script(&format!("disks 2\n{before}"))
            .act(0..0, "Finish")
            .map(|doc| doc.source());
        assert_eq!(finished, Ok(format!("disks 2\n{after}")));
    }
}

#[test]
fn removing_a_detour_renumbers_the_moves() {
    let doc = Doc::script("1. A -> C\n2. C -> B (oops)\n3. A -> C\n4. B -> C\n");
    assert_eq!(
        doc.act(0..0, "Remove").unwrap().source(),
        "1. A -> B\n# (oops)\n2. A -> C\n3. B -> C\n"
    );
    let list = Doc::script("[[1,0,2], [1,2,1], [2,0,2], [1,1,2]]");
    assert_eq!(
        list.act(2..2, "Remove").unwrap().source(),
        "[[1,0,1], [2,0,2], [1,1,2]]"
    );
}
