//! One-cell changes near a lock or a broken chain, each tried by simulation.

use crate::domino::model::{Board, Cell, Circuit, Domino, Place, Simulation, Table};
use itertools::iproduct;
use std::cmp::Reverse;

/// How far from the fault a change may be, in cells.
const REACH: i32 = 2;

/// A board as it is being run.
pub struct Run<'a> {
    pub board: &'a Board,
    pub simulation: &'a Simulation,
    /// The circuit and its input bits.
    pub circuit: Option<(&'a Circuit, &'a [bool])>,
    /// The table that it should compute, and whether it does.
    pub table: Option<(&'a Table, bool)>,
}

/// A change, and what comes of it.
pub struct Repair {
    pub changes: Vec<(Place, Cell)>,
    pub more_fallen: isize,
    pub fewer_locks: isize,
    pub table_holds: Option<bool>,
    /// An added domino that falls is no gain in itself.
    gain: isize,
}

/// The changes within reach of `fault` that could alter the run, the nearest first.
pub fn candidates(run: &Run, fault: Place) -> Vec<(Place, Cell)> {
    let mut steps: Vec<(i32, i32)> = iproduct!(-REACH..=REACH, -REACH..=REACH).collect();
    steps.sort_by_key(|(down, right)| down * down + right * right);
    let places = steps
        .into_iter()
        .map(|step| fault.by(step))
        .filter(|place| !place.is_off_board());
    let cells = Domino::ALL
        .map(Cell::Standing)
        .into_iter()
        .chain([Cell::Empty]);
    let is_struck = |place: Place| {
        place
            .neighbours()
            .iter()
            .any(|&other| run.simulation.has_fallen(other))
    };
    let is_open = |&(place, cell): &(Place, Cell)| {
        let now = run.board.get(place);
        now != cell && !matches!(now, Cell::Pushed(_)) && is_struck(place)
    };
    iproduct!(places, cells).filter(is_open).collect()
}

/// Those of the changes that help, the best first: the table, then more fallen, then fewer locks.
pub fn improvements(run: &Run, changes: impl Iterator<Item = (Place, Cell)>) -> Vec<Repair> {
    let tried = changes.filter_map(|change| try_out(run, vec![change]));
    let mut helpful: Vec<Repair> = tried.filter(|repair| repair.helps(run)).collect();
    helpful.sort_by_key(|repair| Reverse((repair.table_holds, repair.gain, repair.fewer_locks)));
    helpful
}

/// `None` if it would change the circuit's ports, or break a table that holds.
pub fn try_out(run: &Run, changes: Vec<(Place, Cell)>) -> Option<Repair> {
    let board = run.board.changed(&changes);
    let simulation = match run.circuit {
        Some((circuit, _)) if Circuit::find(&board, board.bounds()?) != *circuit => return None,
        Some((circuit, bits)) => circuit.simulate(&board, bits.iter().copied()),
        None => crate::domino::model::simulate(&board),
    };
    let table_holds = run
        .circuit
        .zip(run.table)
        .map(|((circuit, _), (wanted, _))| {
            circuit
                .table(&board, &|| false)
                .is_some_and(|table| table.agrees_with(wanted))
        });
    if run.table.is_some_and(|(_, held)| held) && table_holds == Some(false) {
        return None;
    }
    let more_fallen = simulation.fallen_count() as isize - run.simulation.fallen_count() as isize;
    let added = board
        .domino_count()
        .saturating_sub(run.board.domino_count());
    let fewer_locks = run.simulation.locks().len() as isize - simulation.locks().len() as isize;
    Some(Repair {
        changes,
        more_fallen,
        fewer_locks,
        table_holds,
        gain: more_fallen - added as isize,
    })
}

impl Repair {
    fn helps(&self, run: &Run) -> bool {
        let repairs_table =
            run.table.is_some_and(|(_, held)| !held) && self.table_holds == Some(true);
        repairs_table || self.gain > 0 || (self.gain == 0 && self.fewer_locks > 0)
    }
}
