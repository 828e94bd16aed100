use crate::support::*;
use serde_json::json;
use std::collections::{HashMap, VecDeque};

/// The peg of each disk, the smallest first.
type State = Vec<usize>;

/// A breadth-first search from the tower on `peg`: the shortest script to every state.
fn search(disks: usize, pegs: usize, peg: usize) -> HashMap<State, String> {
    let mut scripts = HashMap::from([(vec![peg; disks], String::new())]);
    let mut queue = VecDeque::from([vec![peg; disks]]);
    while let Some(state) = queue.pop_front() {
        let top = |peg| state.iter().position(|&other| other == peg).unwrap_or(disks);
        for (from, to) in
            (0..pegs * pegs).map(|pair| (pair / pegs, pair % pegs)).filter(|&(from, to)| top(from) < top(to))
        {
            let mut next = state.clone();
            next[top(from)] = to;
            if !scripts.contains_key(&next) {
                scripts.insert(next.clone(), format!("{}{} -> {}\n", scripts[&state], label(from), label(to)));
                queue.push_back(next);
            }
        }
    }
    scripts
}

fn label(peg: usize) -> char {
    (b'A' + peg as u8) as char
}

#[test]
fn distances_equal_a_search_and_finishing_takes_exactly_that_many() {
    for (disks, goal) in (1..=7).flat_map(|disks| [(disks, 1), (disks, 2)]) {
        let from_goal = search(disks, 3, goal);
        for (state, moves) in search(disks, 3, 0) {
            let doc = Doc::new("hanoi", &format!("disks {disks}\nto {}\n{moves}", label(goal)));
            let distance = from_goal[&state].lines().count();
            assert_eq!(doc.get("remaining"), json!(distance), "{state:?}");
            if distance > 0 {
                let finished = doc.act(0..0, "Finish the solution").unwrap();
                assert_eq!(
                    (finished.get("remaining"), finished.get("moves")),
                    (json!(0), json!(moves.lines().count() + distance))
                );
                assert_eq!(finished.get("first_wasted_move"), doc.get("first_wasted_move"));
            }
        }
    }
}

#[test]
fn the_optima_on_more_pegs_equal_a_search() {
    let optimal = |disks, pegs| Doc::new("hanoi", &format!("disks {disks}\npegs {pegs}\n")).get("optimal");
    for (disks, pegs) in (1..=7).map(|disks| (disks, 4)).chain((1..=6).map(|disks| (disks, 5))) {
        assert_eq!(optimal(disks, pegs), json!(search(disks, pegs, 0)[&vec![pegs - 1; disks]].lines().count()));
    }
    assert_eq!(
        [optimal(10, 4), optimal(10, 5), optimal(64, 3), optimal(64, 4)],
        [json!(49), json!(31), json!(u64::MAX), json!(18433)]
    );
}

#[test]
fn solve_piped_into_check_is_optimal_for_every_start_and_goal() {
    for (pegs, disks) in [(3, 1), (3, 6), (4, 2), (4, 9), (5, 1), (5, 11)] {
        for (from, to) in
            (0..pegs * pegs).map(|pair| (label(pair / pegs), label(pair % pegs))).filter(|(from, to)| from != to)
        {
            let script = topple(&format!("solve --disks {disks} --pegs {pegs} --from {from} --to {to}"), "").out;
            let file = checked("- --language hanoi", script);
            let summary = ["verdict", "from", "to", "disks", "pegs"].map(|key| &file["summary"][key]);
            assert_eq!((json!(summary), &file["diagnostics"]), (json!(["optimal", from, to, disks, pegs]), &json!([])));
        }
    }
    assert_eq!(
        checked("- --language hanoi", topple("solve --disks 64 --pegs 9", "").out)["summary"]["verdict"],
        "optimal"
    );
}

#[test]
fn a_million_moves_are_checked() {
    let summary = &checked("- --language hanoi", topple("solve --disks 20", "").out)["summary"];
    assert_eq!((&summary["verdict"], &summary["moves"]), (&json!("optimal"), &json!(1_048_575)));
}

#[test]
fn one_mistake_gives_one_error() {
    for (script, verdict, found) in [
        ("disks 3\nA -> C\nA -> C\nB -> B\n", "illegal", "3:1 larger-on-smaller"),
        ("A -> B\nA -> C\nC -> B\n", "illegal", "3:1 larger-on-smaller"),
        ("disks 2\nA -> B\nMove disk 1 from A to C\n", "illegal", "3:1 wrong-disk"),
        ("disks 1\nMove disk 2 from A to C\n", "illegal", "2:1 wrong-disk"),
        ("disks 2\nA -> B\nA -> Z\nB -> Y\nA -> A\n", "unreadable", "3:6 unknown-peg, 4:6 unknown-peg"),
        ("pegs 3\nA -> D\n", "unreadable", "2:6 unknown-peg"),
        ("to D\nA -> C\n", "unreadable", "1:4 invalid-setting"),
        ("from A\nto first\nA -> C\n", "unreadable", "2:4 invalid-setting"),
        ("disks 1\ndisks 2\nA -> C\n", "unreadable", "2:7 invalid-setting"),
        ("A -> C\nbudget 1\n", "unreadable", "2:1 invalid-setting"),
        ("disks 65\n", "unreadable", "1:7 too-large"),
        ("Move disk 65 from A to C\n", "unreadable", "1:1 too-large"),
        ("[[[[[[[[[1,0,2]]]]]]]]]", "unreadable", "1:1 too-large"),
        ("[[[[[[[[1,0,2]]]]]]]]", "optimal", ""),
        ("", "unfinished", "1:1 unfinished"),
        ("disks 3\nA -> C\nC -> A\n", "unfinished", "3:1 undone-move, 3:1 unfinished"),
        ("BUDGET: 1\nA -> B\nB -> C\n", "over-budget", "2:1 largest-disk-again, 3:1 over-budget"),
        ("pegs 4\nA -> B\nB -> C\nC -> D\n", "solved", "3:1 detour"),
        ("C -> A\n", "optimal", "1:1 assumed-pegs"),
        ("from = last\nC -> A\n", "optimal", ""),
        ("allow assumed-pegs\nA -> D\n", "optimal", ""),
    ] {
        let doc = Doc::new("hanoi", script);
        let mut codes: Vec<_> = doc.found().split(", ").map(String::from).collect();
        codes.sort();
        assert_eq!((doc.get("verdict"), &*codes.join(", ")), (json!(verdict), found), "{script:?}");
    }
}

#[test]
fn errors_point_at_their_causes() {
    for (script, code, cause) in [
        ("disks 3\nA -> C\nA -> B\nA -> C\n", "larger-on-smaller", "2:1"),
        ("disks 3\nA -> C\nA -> B\nMove disk 1 from B to A\n", "wrong-disk", "2:1"),
        ("disks 2\nbudget 4\nA -> C\nC -> B\nB -> A\nA -> B\nA -> C\n", "over-budget", "5:1"),
    ] {
        let doc = Doc::new("hanoi", script);
        let error = doc.analysis.diagnostics().find(|it| it.rule.code == code).unwrap();
        assert_eq!(doc.place(&error.related[0].0), cause);
    }
}
