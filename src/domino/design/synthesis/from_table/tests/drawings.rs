//! The circuits that are grown and planned, against the plain model.

use super::super::first_plan::first_plan;
use super::super::grow::grow;
use super::super::plan::Truth;
use super::super::walker::PlanWalker;
use crate::domino::design::synthesis::anneal::Walker;
use crate::domino::design::synthesis::circuits::{RequiredForm, has_table};
use crate::domino::design::synthesis::random::Rng;
use crate::testing::boards::{random_table, rows};
use crate::testing::for_all;
use crate::testing::reference::table_plainly;
use proptest::prelude::any;

#[test]
fn a_grown_circuit_has_its_table_by_the_plain_model() {
    let mut rng = Rng::with_seed(1);
    let mut grown = 0;
    for (inputs, outputs) in [(1, 1), (1, 3), (1, 6), (2, 1), (2, 3), (3, 1)].repeat(10) {
        let table = random_table(inputs, outputs, 2, rng.u64(..));
        if let Some(board) = grow(&table, &mut rng).board {
            assert_eq!(table_plainly(&rows(&board)), table.to_string(), "{board}");
            assert!(RequiredForm::Contest.allows(&board), "{board}");
            grown += 1;
        }
    }
    assert!(grown >= 15, "{grown}");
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
                let board = walker.design().draw();
                assert!(has_table(&board, &table), "{board}");
                assert!(RequiredForm::Contest.allows(&board), "{board}");
                assert_eq!(board.domino_count(), walker.size());
            }
        },
    );
}
