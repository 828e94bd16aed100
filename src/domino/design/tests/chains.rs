//! Drawing, stretching and following chains.

use super::super::draw::draw;
use super::super::follow::{Heading, follow};
use super::super::stretch::{self, Line};
use super::{has_fallen, path};
use crate::domino::model::{Board, Place, simulate};
use crate::testing::for_all;
use proptest::collection::vec;
use std::cell::Cell as Counter;

#[test]
fn a_drawn_chain_falls_to_its_end() {
    let steps = Counter::new(0);
    for_all(300, vec(-2..=2i8, 1..14), |turns| {
        let (mut board, path) = path(&turns);
        for length in 2..=path.len() {
            let Ok(changes) = draw(&board, &simulate(&board), &path[..length], length - 1) else {
                assert!(turns.iter().any(|&turn| turn != 0), "{board}");
                return;
            };
            board = board.changed(&changes);
            assert!(
                path[..length]
                    .iter()
                    .all(|&place| has_fallen(&board, place)),
                "{board}"
            );
            steps.set(steps.get() + 1);
        }
    });
    assert!(steps.get() > 1000, "{}", steps.get());
}

#[test]
fn chains_stay_joined_across_a_line_that_is_inserted_and_deleted() {
    let inserted = Counter::new(0);
    for_all(
        300,
        (vec(-1..=1i8, 2..13), 12..22u32, proptest::bool::ANY),
        |(turns, index, is_row)| {
            let (start, path) = path(&turns);
            let Ok(chain) = draw(&start, &simulate(&start), &path, 1) else {
                return;
            };
            let board = start.changed(&chain);
            let line = if is_row {
                Line::Row(index)
            } else {
                Line::Column(index)
            };
            let Ok(changes) = stretch::insert(&board, line) else {
                return;
            };
            let stretched = board.changed(&changes);
            assert!(
                stretched
                    .dominoes()
                    .all(|(place, _)| has_fallen(&stretched, place)),
                "{line:?}\n{board}\n{stretched}"
            );
            let restored = stretched.changed(&stretch::delete(&stretched, line).unwrap());
            assert!(restored.dominoes().eq(board.dominoes()));
            inserted.set(inserted.get() + 1);
        },
    );
    assert!(inserted.get() > 270, "{}", inserted.get());
    let diagonal = Board::from_rows(["C", " /", "  /"]).unwrap();
    assert_eq!(
        stretch::delete(&diagonal, Line::Row(1)),
        Err(Place::new(0, 0))
    );
}

#[test]
fn following_stops_at_a_fork_a_lock_and_an_end() {
    let simulation = simulate(&Board::from_rows(["D||/||||A", "   -", "   -"]).unwrap());
    let stops = [
        ((0, 0), Heading::Forwards),
        ((0, 3), Heading::Forwards),
        ((0, 2), Heading::Backwards),
        ((2, 3), Heading::Backwards),
        ((0, 3), Heading::Backwards),
        ((2, 3), Heading::Forwards),
    ]
    .map(|((row, column), heading)| {
        follow(&simulation, Place::new(row, column), heading).map(|stop| (stop.row, stop.column))
    });
    assert_eq!(
        stops,
        [
            Some((0, 3)),
            Some((0, 4)),
            Some((0, 0)),
            Some((0, 3)),
            Some((0, 0)),
            None
        ]
    );
}
