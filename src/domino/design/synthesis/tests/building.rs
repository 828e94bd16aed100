//! Circuits for tables, against the plain model.

use super::super::{Effort, for_table};
use super::effort;
use crate::domino::model::{Board, Table};
use crate::monitor::{Activity, Monitor};
use crate::testing::boards::{random_table, rows};
use crate::testing::for_all;
use crate::testing::reference::table_plainly;
use proptest::prelude::any;
use std::sync::{Arc, Mutex};

fn build(table: &Table, effort: Effort) -> Option<Board> {
    for_table(table, effort, &Monitor::default())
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
                let board = build(&table, effort(300, seed)).unwrap();
                assert_eq!(table_plainly(&rows(&board)), table.to_string());
            },
        );
    }
}

/// The search that only shrinks gets no further than 20.
#[test]
fn the_smallest_known_and_gate_is_found() {
    let mut table = Table::new(1);
    for bit in [false, false, false, true] {
        table.append_row([bit]);
    }
    let board = build(&table, effort(10_000, 0)).unwrap();
    assert_eq!(board.domino_count(), 11, "{board}");
}

#[test]
fn the_largest_table_is_built_with_no_search_at_all() {
    let table = random_table(8, 16, 2, 1);
    assert!(build(&table, effort(0, 0)).is_some());
}

#[test]
fn the_number_of_cores_makes_no_difference_but_the_seed_does() {
    let table = random_table(3, 2, 2, 7);
    let on = |cores, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build();
        pool.unwrap().install(|| build(&table, effort(2000, seed)))
    };
    assert_eq!(on(1, 5), on(3, 5));
    assert_ne!(on(2, 5), on(2, 6));
}

#[test]
fn a_cancelled_search_gives_the_best_that_it_reported() {
    let table = random_table(3, 1, 2, 3);
    let reported = Arc::new(Mutex::new(Vec::new()));
    let listening: Arc<std::sync::OnceLock<Monitor>> = Arc::default();
    let (sizes, own) = (reported.clone(), listening.clone());
    let monitor = listening.get_or_init(|| {
        Monitor::new(move |_, activity| {
            let Activity::Searching { best_size } = activity else {
                panic!("{activity:?}")
            };
            let mut sizes = sizes.lock().unwrap();
            sizes.push(best_size);
            if sizes.len() >= 3 {
                own.wait().cancel();
            }
        })
    });
    let size = for_table(&table, effort(50_000, 0), monitor)
        .unwrap()
        .domino_count();
    let reported = reported.lock().unwrap();
    assert!(reported.len() <= 5 && reported.iter().all(|&so_far| size <= so_far));
}
