//! One-cell changes near a lock or a broken chain, each tried by simulation.

use crate::domino::model::{Board, Cell, Circuit, Domino, Place, Simulation, Table, simulate};
use itertools::iproduct;
use std::cmp::Reverse;

/// How far from the fault a change may be, in cells.
const REACH: i32 = 2;

/// A board as it is before a repair.
pub struct Situation<'a> {
    pub board: &'a Board,
    pub simulation: &'a Simulation,
    /// The circuit and its input bits.
    pub circuit: Option<(&'a Circuit, &'a [bool])>,
    /// The table that the circuit should compute, and whether it does.
    pub wanted_table: Option<&'a Table>,
    pub table_holds: bool,
}

/// A change, and what comes of it.
pub struct Repair {
    pub changes: Vec<(Place, Cell)>,
    pub more_fallen: isize,
    pub fewer_locks: isize,
    pub table_holds: Option<bool>,
    /// This is `more_fallen` without the added dominoes, whose own falls are no gain.
    gain: isize,
}

/// The changes within reach of `fault` that could alter the run, the nearest first.
pub fn candidates(now: &Situation, fault: Place) -> Vec<(Place, Cell)> {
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
            .any(|&other| now.simulation.has_fallen(other))
    };
    let is_open = |&(place, cell): &(Place, Cell)| {
        let old = now.board.get(place);
        old != cell && !matches!(old, Cell::Pushed(_)) && is_struck(place)
    };
    iproduct!(places, cells).filter(is_open).collect()
}

/// Those of the changes that help, the best first: the table, then more fallen, then fewer locks.
pub fn improvements(now: &Situation, changes: impl Iterator<Item = (Place, Cell)>) -> Vec<Repair> {
    let tried = changes.filter_map(|change| try_out(now, vec![change]));
    let mut helpful: Vec<Repair> = tried.filter(|repair| repair.helps(now)).collect();
    helpful.sort_by_key(|repair| Reverse((repair.table_holds, repair.gain, repair.fewer_locks)));
    helpful
}

/// Simulates some changes. Gives `None` if they would change the circuit's ports, or break a table that holds.
pub fn try_out(now: &Situation, changes: Vec<(Place, Cell)>) -> Option<Repair> {
    let board = now.board.changed(&changes);
    let simulation = match now.circuit {
        Some((circuit, _)) if Circuit::find(&board, board.bounds()?) != *circuit => return None,
        Some((circuit, bits)) => circuit.simulate(&board, bits.iter().copied()),
        None => simulate(&board),
    };
    let table_holds = match (now.circuit, now.wanted_table) {
        (Some((circuit, _)), Some(wanted)) => Some(
            circuit
                .table(&board)
                .is_some_and(|table| table.agrees_with(wanted)),
        ),
        _ => None,
    };
    if now.table_holds && table_holds == Some(false) {
        return None;
    }
    let more_fallen = simulation.fallen_count() as isize - now.simulation.fallen_count() as isize;
    let added = board
        .domino_count()
        .saturating_sub(now.board.domino_count());
    let fewer_locks = now.simulation.locks().len() as isize - simulation.locks().len() as isize;
    Some(Repair {
        changes,
        more_fallen,
        fewer_locks,
        table_holds,
        gain: more_fallen - added as isize,
    })
}

impl Repair {
    fn helps(&self, now: &Situation) -> bool {
        let repairs_table = !now.table_holds && self.table_holds == Some(true);
        repairs_table || self.gain > 0 || (self.gain == 0 && self.fewer_locks > 0)
    }
}
