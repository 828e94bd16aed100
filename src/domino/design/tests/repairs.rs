//! Repairs of broken gates.

use super::super::repair;
use crate::domino::model::{Board, Cell, Circuit, Direction};
use crate::monitor::Monitor;
use crate::testing::boards::rows;
use crate::testing::read;
use crate::testing::reference::table_plainly;

#[test]
fn every_break_of_one_cell_of_a_half_adder_is_repaired_by_one_change() {
    let text = read("tests/data/gates/half-adder.dom");
    let board = Board::from_rows(text.lines().skip(4)).unwrap();
    let circuit = Circuit::find(&board, board.bounds().unwrap());
    let table = circuit.table(&board).unwrap();
    let goal = repair::Goal {
        circuit: Some((&circuit, &[])),
        table: Some(&table),
        must_all_fall: false,
        is_free: &|_| true,
        monitor: &Monitor::default(),
    };
    let inner = board
        .dominoes()
        .filter(|(place, _)| (1..22).contains(&place.column));
    for ((place, _), cell) in
        itertools::iproduct!(inner, [Cell::Empty, Cell::that_falls(Direction::Down)])
    {
        let broken = board.changed(&[(place, cell)]);
        let changes = repair::repair(&broken, &goal).unwrap();
        assert!(changes.len() <= 1, "{broken}");
        assert_eq!(
            table_plainly(&rows(&broken.changed(&changes))),
            "00,01,01,10"
        );
    }
}
