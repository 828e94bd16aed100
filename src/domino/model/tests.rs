//! A run that is carried from one version of a board to the next, against one from the start.

use super::{Board, Direction, Place, Simulation, simulate, simulate_after, simulate_with};
use crate::testing::for_all;
use itertools::Itertools;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use proptest::{collection::vec, prop_oneof};
use std::fmt::Debug;

#[derive(Clone, Copy, Debug)]
enum Edit {
    Overtype,
    Insert,
    Delete,
    AddRow,
    RemoveRow,
    SplitRow,
}

#[derive(Clone, Debug)]
struct Version {
    edits: Vec<(Edit, Index, Index, &'static str)>,
    /// Pushes that no letter shows, as on the inputs of a circuit.
    driven: Vec<(Index, bool)>,
}

fn versions() -> impl Strategy<Value = Vec<Version>> {
    use Edit::*;
    let others = select(vec![Insert, Delete, AddRow, RemoveRow, SplitRow]);
    let edit = prop_oneof![select(vec![Overtype]), others];
    let glyph = select(vec!["|", "/", "-", "\\", " ", " ", "A", "D", "Q", "C", "W"]);
    let edits = vec((edit, any::<Index>(), any::<Index>(), glyph), 0..3);
    let version = (edits, vec(any::<(Index, bool)>(), 0..2));
    vec(
        version.prop_map(|(edits, driven)| Version { edits, driven }),
        1..8,
    )
}

impl Version {
    fn edit(&self, rows: &mut Vec<String>) {
        for &(edit, row, column, glyph) in &self.edits {
            let row = row.index(rows.len());
            let column = column.index(rows[row].len() + 1);
            let cell = column..rows[row].len().min(column + 1);
            match edit {
                Edit::Overtype => rows[row].replace_range(cell, glyph),
                Edit::Insert => rows[row].insert_str(column, glyph),
                Edit::Delete => rows[row].replace_range(cell, ""),
                Edit::AddRow => rows.insert(row, glyph.repeat(column)),
                Edit::RemoveRow if rows.len() == 1 => rows[0].clear(),
                Edit::RemoveRow => _ = rows.remove(row),
                Edit::SplitRow => {
                    let rest = rows[row].split_off(column);
                    rows.insert(row + 1, rest);
                }
            }
        }
    }

    fn pushes(&self, board: &Board) -> Vec<(Place, Direction)> {
        let dominoes = board.dominoes().collect_vec();
        let driven = self.driven.iter().filter(|_| !dominoes.is_empty());
        let driven = driven.map(|&(which, is_backwards)| {
            let (place, cell) = *which.get(&dominoes);
            (
                place,
                cell.domino().unwrap().ways()[usize::from(is_backwards)],
            )
        });
        driven.chain(board.pushes()).collect()
    }
}

fn outcome(run: &Simulation, board: &Board) -> impl PartialEq + Debug {
    let waves = run.waves().map(|wave| wave.sorted().collect_vec());
    let fates = board.dominoes().map(|(place, _)| run.fate(place));
    let (waves, fates) = (waves.collect_vec(), fates.collect_vec());
    (waves, fates, run.locks().to_vec(), run.last_tick())
}

fn check_each_version(mut rows: Vec<String>, versions: Vec<Version>) {
    let mut board = Board::from_rows(&rows).unwrap();
    let mut run = simulate(&board);
    for version in versions {
        version.edit(&mut rows);
        let edited = Board::from_rows(&rows).unwrap();
        let pushes = version.pushes(&edited);
        run = simulate_after((&board, run), &edited, pushes.clone());
        let fresh = simulate_with(&edited, pushes);
        assert_eq!(outcome(&run, &edited), outcome(&fresh, &edited));
        board = edited;
    }
}

#[test]
fn a_run_is_carried_through_edits_where_most_dominoes_fall() {
    let rows = vec(r"[|/]{4}[|/|/|/|/|/\\ -]{0,30}", 1..24);
    for_all(1500, (rows, versions()), |(mut rows, versions)| {
        rows[0].insert(0, 'C');
        check_each_version(rows, versions);
    });
}

#[test]
fn a_run_is_carried_through_edits_where_chains_meet_from_all_sides() {
    let rows = vec(r"([|/\\-]{1,6}[ QWEADZXC]){0,4}", 1..10);
    for_all(1500, (rows, versions()), |(rows, versions)| {
        check_each_version(rows, versions);
    });
}
