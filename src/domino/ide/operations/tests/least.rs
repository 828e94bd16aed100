//! An edit does the least that was asked.

use super::{at, done, text_after};
use crate::testing::{Doc, for_all};
use itertools::Itertools;
use proptest::prelude::any;
use serde_json::json;

#[test]
fn a_push_points_along_the_chain_and_switches_an_input() {
    let push = |text, line, column| {
        text_after(text, json!({"kind": "push", "at": at(line, column)})).unwrap()
    };
    assert_eq!(push("||||\n", 0, 3), "|||A\n");
    assert_eq!(push("||||\n", 0, 0), "D|||\n");
    assert_eq!(push("-\n-\n", 1, 0), "-\nW\n");
    assert_eq!(
        push("@table 0,1\n|||\n", 1, 0),
        "@table 0,1\n@inputs 0\n|||\n"
    );
}

#[test]
fn a_stamp_does_not_land_around_another_domino() {
    let stamp = json!({"kind": "stamp", "at": at(0, 0), "name": "or"});
    assert!(
        text_after("\n -\n", stamp.clone())
            .unwrap_err()
            .contains("in the way")
    );
    assert_eq!(
        text_after("||\n", stamp).unwrap(),
        "|||/\n    ||||\n|||\\\n"
    );
}

#[test]
fn a_pasted_block_overwrites_and_shifts_nothing() {
    let put = json!({"kind": "put", "at": at(0, 1), "text": "//\r\n--\r\n"});
    assert_eq!(text_after("||||\n||||\n", put).unwrap(), "|//|\n|--|\n");
}

#[test]
fn a_shaky_stroke_becomes_a_chain_that_falls_to_its_end() {
    for_all(300, any::<u64>(), |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut path = vec![(20, 0)];
        for column in 1..16 {
            let (line, _) = path[path.len() - 1];
            let next = random.usize(line - 1..=line + 1);
            if next != line && random.bool() {
                path.push((line, column));
            }
            path.push((next, column));
        }
        let cells = path
            .iter()
            .map(|&(line, column)| at(line, column))
            .collect_vec();
        let draw = json!({"kind": "draw", "stroke": [], "path": cells});
        let (drawn, _) = done(&Doc::grid(""), draw).unwrap();
        let (pushed, _) = done(&drawn, json!({"kind": "push", "at": at(20, 0)})).unwrap();
        let grid = pushed.as_grid();
        assert!(grid.board().domino_count() >= 16, "{}", pushed.source());
        assert_eq!(
            grid.simulation.fallen_count(),
            grid.board().domino_count(),
            "{}",
            pushed.source()
        );
    });
}

#[test]
fn no_route_between_gates_changes_the_ports() {
    let (laid, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_all(40, any::<u64>(), |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut doc = Doc::grid("@table 0,1\n");
        for _ in 0..4 {
            let name = random
                .choice(["and", "or", "xor", "fork", "delay"])
                .unwrap();
            let corner = at(random.usize(2..20), random.usize(0..40));
            if let Ok((stamped, _)) =
                done(&doc, json!({"kind": "stamp", "at": corner, "name": name}))
            {
                doc = stamped;
            }
        }
        let ports = doc.as_grid().wiring.circuit.clone();
        let board = doc.as_grid().board();
        let is_end = |place, step| {
            board
                .get(crate::domino::model::Place::by(place, (0, step)))
                .domino()
                .is_none()
        };
        let [sources, targets] = [1, -1].map(|step| {
            let ends = board
                .dominoes()
                .filter(|&(place, cell)| cell.glyph() == b'|' && is_end(place, step));
            ends.map(|(place, _)| at(place.row as usize, place.column as usize))
                .collect_vec()
        });
        for _ in 0..5 {
            let route = json!({"kind": "route", "from": random.choice(&sources), "to": random.choice(&targets)});
            match done(&doc, route) {
                Ok((routed, _)) => {
                    laid.update(|count| count + 1);
                    doc = routed;
                }
                Err(_) => refused.update(|count| count + 1),
            }
            assert_eq!(doc.as_grid().wiring.circuit, ports, "{}", doc.source());
        }
    });
    assert!(
        laid.get() > 20 && refused.get() > 20,
        "{laid:?} {refused:?}"
    );
}
