use super::anneal::Walker;
use super::array::{PlanWalker, Truth, draw, first_plan};
use super::cells::grow;
use super::random::Rng;
use super::{Effort, Search, build, shrink};
use crate::domino::model::{Board, Table};
use crate::testing::for_all;
use crate::testing::reference::table_plainly;
use proptest::prelude::any;
use std::sync::Mutex;

fn search(amount: u64, seed: u64) -> Search<'static> {
    Search {
        effort: Effort {
            amount: Some(amount),
            seed,
        },
        is_cancelled: &|| false,
        report: &|_, _| {},
    }
}

/// About one bit in `sparseness` is set.
fn random_table(inputs: usize, outputs: usize, sparseness: u8, seed: u64) -> Table {
    let mut rng = Rng::with_seed(seed);
    let mut table = Table::new(outputs);
    for _ in 0..1 << inputs {
        table.append_row((0..outputs).map(|_| rng.u8(..sparseness) == 0));
    }
    table
}

fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

#[test]
fn a_random_table_is_built_right_by_the_plain_model() {
    for inputs in 1..=8 {
        let sparseness = 2.max((1u32 << inputs >> 2) as u8);
        for_all(
            (16 / inputs as u32 - 1).max(1),
            (1..=3usize, any::<u64>()),
            |(outputs, seed)| {
                let table = random_table(inputs, outputs, sparseness, seed);
                let board = build(&table, &search(300, seed)).unwrap();
                assert_eq!(table_plainly(&rows(&board)), table.to_string());
            },
        );
    }
}

#[test]
fn a_grown_circuit_has_its_table_by_the_plain_model() {
    let mut rng = Rng::with_seed(1);
    let mut grown = 0;
    for (inputs, outputs) in [(1, 1), (1, 3), (1, 6), (2, 1), (2, 3), (3, 1)].repeat(10) {
        let table = random_table(inputs, outputs, 2, rng.u64(..));
        if let (Some(board), _) = grow(&table, &mut rng) {
            assert_eq!(table_plainly(&rows(&board)), table.to_string(), "{board}");
            assert!(super::is_in_form(&board), "{board}");
            grown += 1;
        }
    }
    assert!(grown >= 15, "{grown}");
}

/// The search that only shrinks gets no further than 20.
#[test]
fn the_smallest_known_and_gate_is_found() {
    let mut table = Table::new(1);
    for bit in [false, false, false, true] {
        table.append_row([bit]);
    }
    let board = build(&table, &search(10_000, 0)).unwrap();
    assert_eq!(board.domino_count(), 11, "{board}");
}

#[test]
fn the_largest_table_is_built_with_no_search_at_all() {
    let table = random_table(8, 16, 2, 1);
    assert!(build(&table, &search(0, 0)).is_some());
}

/// At a high temperature a plan takes on every shape that the layout has to cope with.
#[test]
fn any_plan_is_drawn_right_and_as_large_as_reckoned() {
    for_all(
        150,
        (1..=5usize, 1..=4usize, any::<u64>()),
        |(inputs, outputs, seed)| {
            let table = random_table(inputs, outputs, 2, seed);
            let mut rng = Rng::with_seed(seed);
            let truth = Truth::<1>::of(&table);
            let mut walker = PlanWalker::new(&first_plan(&truth, &mut rng), &truth);
            for _ in 0..10 {
                for _ in 0..200 {
                    walker.step(walker.size() + rng.usize(..60), &mut rng);
                }
                let board = draw(&walker.design());
                assert!(super::has_table(&board, &table), "{board}");
                assert!(super::is_in_form(&board), "{board}");
                assert_eq!(board.domino_count(), walker.size());
            }
        },
    );
}

#[test]
fn the_number_of_cores_makes_no_difference_but_the_seed_does() {
    let table = random_table(3, 2, 2, 7);
    let on = |cores, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build();
        pool.unwrap().install(|| build(&table, &search(2000, seed)))
    };
    assert_eq!(on(1, 5), on(3, 5));
    assert_ne!(on(2, 5), on(2, 6));
}

#[test]
fn shrinking_keeps_the_table_of_any_grid_and_never_grows_it() {
    let shrunk = Mutex::new(0);
    let middles = proptest::collection::vec(r"[|/\\ |/\\-]{6}", 1..5);
    for_all(60, (middles, any::<bool>()), |(middles, has_power)| {
        let power = has_power.then(|| "////////".to_string());
        let ported = middles.iter().map(|row| format!("|{row}|"));
        let given: Vec<String> = power.into_iter().chain(ported).collect();
        let board = Board::from_rows(&given).unwrap();
        let expected = table_plainly(&given);
        let mut table = Table::new(middles.len());
        for row in expected.split(',') {
            table.append_row(row.bytes().map(|bit| bit == b'1'));
        }
        if let Some(smaller) = shrink(&board, &table, false, &search(100, 0)) {
            assert!(smaller.domino_count() < board.domino_count());
            assert_eq!(table_plainly(&rows(&smaller)), expected);
            *shrunk.lock().unwrap() += 1;
        }
    });
    assert!(*shrunk.lock().unwrap() > 40);
}

#[test]
fn a_cancelled_search_gives_the_best_that_it_reported() {
    let table = random_table(3, 1, 2, 3);
    let reported = Mutex::new(Vec::new());
    let search = Search {
        is_cancelled: &|| reported.lock().unwrap().len() >= 3,
        report: &|_, size| reported.lock().unwrap().push(size),
        ..search(50_000, 0)
    };
    let size = build(&table, &search).unwrap().domino_count();
    let reported = reported.lock().unwrap();
    assert!(reported.len() <= 5 && reported.iter().all(|&so_far| size <= so_far));
}
