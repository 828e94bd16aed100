//! Takes over the ticks of an earlier run, until that comes near a cell that has changed.

use super::board::Board;
use super::fate::{FALLING, WAY, way_of};
use super::layout::{Index, Spot};
use super::place::Place;
use super::rules::Domino;
use super::simulation::{NEW_TICK, Simulation};
use std::ops::Range;

/// A board that differs from the earlier one in more rows than this is toppled from the start.
const MOST_CHANGED_ROWS: usize = 8;

/// `run` has only been given its `pushed` dominoes. Gives the next tick, and what falls in it.
pub fn resume(
    (board, run): (&Board, &mut Simulation),
    pushed: &[Spot],
    (old_board, old): (&Board, &Simulation),
) -> Option<(u32, Vec<Spot>)> {
    let first_wave = pushed
        .iter()
        .map(|&Spot { index, .. }| (run.layout.place(index), way_of(run.states[index as usize])));
    first_wave.eq(old.waves().next()?).then_some(())?;
    let rows = changed_rows(old_board, board)?;
    let unaffected = falls_before_change(old, changed_places(old_board, board, rows.clone()));
    let kept = old.falls[..old.falls.len().min(unaffected + 1)]
        .iter()
        .rposition(|fall| fall & NEW_TICK != 0)?;
    // Standing most of the dominoes up again would cost more than it saves.
    (kept > old.falls.len() / 4).then(|| take_over(run, old, rows, kept))
}

/// Gives `run` the first `kept` falls of `old`, whose board differs in these rows.
fn take_over(
    run: &mut Simulation,
    old: &Simulation,
    rows: Range<u32>,
    kept: usize,
) -> (u32, Vec<Spot>) {
    let Simulation {
        layout,
        states,
        falls,
        locks,
        ..
    } = run;
    // A row's length depends on its neighbours', so those may have changed too.
    let (start, end) = (
        old.layout.starts[rows.start as usize],
        old.layout.starts[rows.end as usize + 2],
    );
    let growth = (states.len() as Index).wrapping_sub(old.states.len() as Index);
    let is_resized = |index: Index| (start..end).contains(&index);
    let shifted = |index: Index| index.wrapping_add(if index >= end { growth } else { 0 });
    let moved = |index: Index| match is_resized(index) {
        true => layout
            .index(old.layout.place(index))
            .expect("no domino has gone that was pushed so early"),
        false => shifted(index),
    };

    // The other rows are taken as they ended, and what was pushed too late is stood up again.
    states[..start as usize].copy_from_slice(&old.states[..start as usize]);
    states[shifted(end) as usize..].copy_from_slice(&old.states[end as usize..]);
    let (early, late) = old.falls.split_at(kept);
    let tick = early.iter().map(|fall| fall / NEW_TICK).sum();
    let late_locks = old.locks.iter().filter(|lock| lock.tick > tick);
    let late_locks = late_locks.filter_map(|lock| old.layout.index(lock.place));
    let late = late.iter().map(|fall| fall & !NEW_TICK).chain(late_locks);
    late.filter(|&index| !is_resized(index)).for_each(|index| {
        let state = &mut states[shifted(index) as usize];
        *state = Domino::that_falls(way_of(*state)).symbol();
    });

    // The resized rows are as they were drawn, so what was pushed early is laid down again.
    falls.extend(early.iter().map(|&fall| {
        let (before, after) = (fall & !NEW_TICK, moved(fall & !NEW_TICK));
        if is_resized(before) {
            states[after as usize] = old.states[before as usize];
        }
        after | fall & NEW_TICK
    }));
    locks.extend(old.locks.iter().filter(|lock| lock.tick <= tick));
    for index in locks.iter().filter_map(|lock| old.layout.index(lock.place)) {
        states[moved(index) as usize] = old.states[index as usize];
    }
    let wave = old.wave_indices_from(kept).next().unwrap_or_default();
    let falling = wave
        .iter()
        .map(|fall| fall & !NEW_TICK)
        .filter_map(|index| {
            states[moved(index) as usize] = FALLING | old.states[index as usize] & WAY;
            layout.spot(old.layout.place(index))
        });
    (tick, falling.collect())
}

/// From the first that differs to the last. `None` if the boards are too unlike.
fn changed_rows(old: &Board, new: &Board) -> Option<Range<u32>> {
    let mut rows = (old.height() == new.height()).then_some(0..new.height())?;
    let differs = |row: &u32| old.row(*row) != new.row(*row);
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
