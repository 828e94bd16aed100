//! Shrinking, against the plain model.

use super::super::{RequiredForm, smaller};
use super::effort;
use crate::domino::model::{Board, Table};
use crate::monitor::Monitor;
use crate::testing::boards::rows;
use crate::testing::for_all;
use crate::testing::reference::table_plainly;
use proptest::prelude::any;
use std::sync::Mutex;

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
        if let Some(smaller) = smaller(
            &board,
            &table,
            RequiredForm::Any,
            effort(100, 0),
            &Monitor::default(),
        ) {
            assert!(smaller.domino_count() < board.domino_count());
            assert_eq!(table_plainly(&rows(&smaller)), expected);
            *shrunk.lock().unwrap() += 1;
        }
    });
    assert!(*shrunk.lock().unwrap() > 40);
}
