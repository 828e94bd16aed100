//! Turns an earlier run back to the tick in which it comes near a cell that has changed.

use super::board::Board;
use super::fate::{FALLING, WAY, way_of};
use super::layout::{Index, Spot};
use super::place::Place;
use super::rules::{Direction, Domino};
use super::simulation::{NEW_TICK, Simulation};
use std::ops::Range;

/// A board that differs from the earlier one in more rows than this is toppled from the start.
const MOST_CHANGED_ROWS: usize = 8;

/// If enough of `run` holds for `board` too, it keeps only that. Gives the next tick, and what falls in it.
pub fn resume(
    run: &mut Simulation,
    [old_board, board]: [&Board; 2],
    pushes: &[(Place, Direction)],
) -> Option<(u32, Vec<Spot>)> {
    run.waves()
        .next()?
        .eq(pushes.iter().copied())
        .then_some(())?;
    let rows = changed_rows(old_board, board)?;
    let unaffected = falls_before_change(run, changed_places(old_board, board, rows.clone()));
    let kept = run.falls[..run.falls.len().min(unaffected + 1)]
        .iter()
        .rposition(|fall| fall & NEW_TICK != 0)?;
    // Standing most of the dominoes up again would cost more than it saves.
    (kept > run.falls.len() / 4).then_some(())?;
    let (tick, falling) = turn_back(run, kept);
    redraw(run, board, rows);
    let spots = falling
        .into_iter()
        .filter_map(|place| run.layout.spot(place));
    Some((tick, spots.collect()))
}

/// To the tick whose falls follow the first `kept`. Gives that tick, and what is falling in it.
fn turn_back(run: &mut Simulation, kept: usize) -> (u32, Vec<Place>) {
    let tick = run.falls[..kept].iter().map(|fall| fall / NEW_TICK).sum();
    let wave = run.wave_indices_from(kept).next().map_or(0, <[Index]>::len);
    let Simulation {
        layout,
        states,
        falls,
        locks,
        ..
    } = run;
    let mut late = falls.drain(kept..).map(|fall| fall & !NEW_TICK);
    let mut falling = Vec::new();
    for index in late.by_ref().take(wave) {
        states[index as usize] = FALLING | states[index as usize] & WAY;
        falling.push(layout.place(index));
    }
    let late_locks = locks.extract_if(.., |lock| lock.tick > tick);
    for index in late.chain(late_locks.filter_map(|lock| layout.index(lock.place))) {
        states[index as usize] = Domino::that_falls(way_of(states[index as usize])).symbol();
    }
    (tick, falling)
}

/// Lays these rows of the board anew. What has been pushed in them has not changed, and keeps its state.
fn redraw(run: &mut Simulation, board: &Board, rows: Range<u32>) {
    // A row's length depends on its neighbours', so those are laid anew too.
    let rows = rows.start..rows.end + 2;
    let (layout, mut cells) = run.layout.with_rows(board, rows.clone());
    let old = std::mem::replace(&mut run.layout, layout);
    let (start, end) = (
        old.starts[rows.start as usize],
        old.starts[rows.end as usize],
    );
    let new_end = start + cells.len() as Index;
    let moved = |index: Index| {
        let moved = run.layout.index(old.place(index));
        moved.expect("no domino has gone that was pushed so early")
    };
    for index in (start..end).filter(|&index| run.states[index as usize] >= FALLING) {
        cells[(moved(index) - start) as usize] = run.states[index as usize];
    }
    for fall in &mut run.falls {
        let index = *fall & !NEW_TICK;
        *fall = match (start..end).contains(&index) {
            true => moved(index) | *fall & NEW_TICK,
            false => fall.wrapping_add(new_end.wrapping_sub(end) * Index::from(index >= end)),
        };
    }
    run.states.replace(start as usize..end as usize, &cells);
}

/// From the first that differs to the last. `None` if the boards are too unlike.
fn changed_rows(old: &Board, new: &Board) -> Option<Range<u32>> {
    let mut rows = (old.height() == new.height()).then_some(0..new.height())?;
    let differs = |row: &u32| !old.has_same_row(new, *row);
    let first = rows.find(differs).unwrap_or(0);
    let changed = first..rows.rfind(differs).unwrap_or(first) + 1;
    (changed.len() <= MOST_CHANGED_ROWS).then_some(changed)
}

fn changed_places(old: &Board, new: &Board, rows: Range<u32>) -> impl Iterator<Item = Place> {
    let places = rows.flat_map(|row| {
        let length = old.row(row).len().max(new.row(row).len());
        (0..length as u32).map(move |column| Place::new(row, column))
    });
    places.filter(|&place| old.get(place) != new.get(place))
}

/// How many come before the first one that is at or beside any of the places.
fn falls_before_change(old: &Simulation, changes: impl Iterator<Item = Place>) -> usize {
    let around = changes.flat_map(|place| place.neighbours().into_iter().chain([place]));
    let fallen = around.filter(|&place| old.has_fallen(place));
    let mut near: Vec<Index> = fallen.filter_map(|place| old.layout.index(place)).collect();
    near.sort_unstable();
    let (Some(&first), Some(&last)) = (near.first(), near.last()) else {
        return old.falls.len();
    };
    let is_near = |index| (first..=last).contains(&index) && near.binary_search(&index).is_ok();
    let falls = old.falls.iter();
    falls.take_while(|&fall| !is_near(fall & !NEW_TICK)).count()
}
