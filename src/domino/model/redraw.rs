//! Fits the cells of an earlier run to an edited board. Only the rows that differ are laid anew.

use super::board::Board;
use super::fate::{is_expected, way_of};
use super::layout::{Index, Layout};
use super::place::Place;
use super::simulation::{NEW_TICK, Simulation};
use std::mem;
use std::ops::Range;

const DOWN: i32 = 1;
const UP: i32 = -1;

/// Two versions of a board, and their rows from the first that differs to the last.
pub struct Change<'a> {
    old_board: &'a Board,
    pub board: &'a Board,
    old_rows: Range<u32>,
    new_rows: Range<u32>,
}

impl<'a> Change<'a> {
    pub fn between(old_board: &'a Board, board: &'a Board) -> Self {
        let heights = [old_board.height(), board.height()];
        let most_shared = heights[0].min(heights[1]);
        let is_same_from_top = |&row: &u32| old_board.has_same_row(row, board, row);
        let above = (0..most_shared).take_while(is_same_from_top).count() as u32;
        let is_same_from_bottom =
            |&up: &u32| old_board.has_same_row(heights[0] - up, board, heights[1] - up);
        let from_bottom = 1..=most_shared - above;
        let below = from_bottom.take_while(is_same_from_bottom).count() as u32;
        let [old_rows, new_rows] = heights.map(|height| above..height - below);
        Self {
            old_board,
            board,
            old_rows,
            new_rows,
        }
    }

    /// About how many cells are laid anew, or were before.
    pub fn size(&self) -> usize {
        let cells = |board: &Board, rows: &Range<u32>| -> usize {
            let with_neighbours = rows.start.saturating_sub(1)..=rows.end;
            with_neighbours.map(|row| board.row(row).len() + 1).sum()
        };
        cells(self.old_board, &self.old_rows).max(cells(self.board, &self.new_rows))
    }

    /// The places of the dominoes that have gone or changed. Where rows have come or gone, also those
    /// that fell towards them in the earlier run, since they have other neighbours now.
    pub fn lost(&self, run: &Simulation) -> Vec<Place> {
        let mut lost = self.only_in(self.old_board, self.board, self.old_rows.clone());
        if self.old_rows != self.new_rows {
            let Range { start, end } = self.old_rows;
            lost.extend(expected_to_fall(run, start.wrapping_sub(1), DOWN));
            lost.extend(expected_to_fall(run, end, UP));
        }
        lost
    }

    /// The places of the dominoes that are new or changed.
    pub fn gained(&self) -> Vec<Place> {
        self.only_in(self.board, self.old_board, self.new_rows.clone())
    }

    fn only_in(&self, board: &Board, other: &Board, rows: Range<u32>) -> Vec<Place> {
        let are_rows_paired = self.old_rows == self.new_rows;
        let mut places = Vec::new();
        for row in rows {
            let others = if are_rows_paired { other.row(row) } else { &[] };
            let cells = (0..).zip(board.row(row));
            let differing = cells.filter(|&(column, glyph)| {
                *glyph != b' ' && others.get(column as usize) != Some(glyph)
            });
            places.extend(differing.map(|(column, _)| Place::new(row, column)));
        }
        places
    }

    /// What is still expected in those rows has not changed, and keeps its state.
    pub fn redraw(&self, run: &mut Simulation) {
        // A row's length depends on its neighbours', so those are laid anew too.
        let [old_rows, new_rows] =
            [&self.old_rows, &self.new_rows].map(|rows| rows.start..rows.end + 2);
        let (layout, mut cells) = run.layout.with_rows(old_rows.clone(), self.board, new_rows);
        let old = mem::replace(&mut run.layout, layout);
        let [start, end] = [old_rows.start, old_rows.end].map(|row| old.starts[row as usize]);
        let moved = |index: Index| self.moved(old.place(index), &run.layout);
        let is_kept = |index: Index| is_expected(run.states[index as usize]);
        for index in (start..end).filter(|&index| is_kept(index)) {
            cells[(moved(index) - start) as usize] = run.states[index as usize];
        }
        if run.layout != old {
            let distance = (cells.len() as Index).wrapping_sub(end - start);
            for fall in &mut run.falls {
                let index = *fall & !NEW_TICK;
                *fall = match (start..end).contains(&index) {
                    true if is_kept(index) => moved(index) | *fall & NEW_TICK,
                    // The row above the board is empty, so nothing is expected there.
                    true => old.starts[0] | *fall & NEW_TICK,
                    false => fall.wrapping_add(distance * Index::from(index >= end)),
                };
            }
        }
        run.states.replace(start as usize..end as usize, &cells);
    }

    fn moved(&self, mut place: Place, layout: &Layout) -> Index {
        if place.row >= self.old_rows.end {
            place.row = place.row - self.old_rows.end + self.new_rows.end;
        }
        let index = layout.index(place);
        index.expect("a domino that is still expected is still there")
    }
}

/// The dominoes of a row that are expected to fall so many rows `down`.
fn expected_to_fall(run: &Simulation, row: u32, down: i32) -> impl Iterator<Item = Place> {
    let indices = run.layout.row(row).unwrap_or_default();
    let states = (0..).zip(&run.states[indices.start as usize..indices.end as usize]);
    states
        .filter(move |&(_, &state)| is_expected(state) && way_of(state).step().0 == down)
        .map(move |(column, _)| Place::new(row, column))
}
