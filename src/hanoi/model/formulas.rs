//! Distances on three pegs, for any number of disks.

use super::position::{Disk, Peg, Position};

/// The largest disk that differs moves either once or twice, and once is not always shorter.
pub fn classic(from: &Position, to: &Position, disks: Disk) -> u128 {
    let Some(disk) = (1..=disks)
        .rev()
        .find(|&disk| from.peg_of_three(disk) != to.peg_of_three(disk))
    else {
        return 0;
    };
    let source = from.peg_of_three(disk);
    let target = to.peg_of_three(disk);
    let smaller = disk - 1;
    let helper = third(source, target);
    let once = gathering(from, smaller, helper) + 1 + gathering(to, smaller, helper);
    let twice =
        gathering(from, smaller, target) + 1 + (1 << smaller) + gathering(to, smaller, source);
    once.min(twice)
}

/// All the positions lie on one path, so a distance is a difference.
pub fn adjacent(from: &Position, to: &Position, disks: Disk) -> u128 {
    let along_path = |position: &Position| {
        let mut index = 0u128;
        let mut is_backwards = false;
        for peg in (1..=disks).rev().map(|disk| position.peg_of_three(disk)) {
            index = 3 * index + u128::from(if is_backwards { 2 - peg } else { peg });
            is_backwards ^= peg == 1;
        }
        index
    };
    along_path(from).abs_diff(along_path(to))
}

/// To a tower on `target`, when a disk may only go to the next peg.
pub fn cyclic(from: &Position, mut target: Peg, disks: Disk) -> u128 {
    let mut distance = 0;
    for disk in (1..=disks).rev() {
        let peg = from.peg_of_three(disk);
        let (one_step, two_steps) = CYCLIC_TOWERS[usize::from(disk) - 1];
        if (peg + 1) % 3 == target {
            // The smaller disks wait on the peg after the target.
            distance += 1 + two_steps;
            target = (target + 1) % 3;
        } else if peg != target {
            // They wait on the target, then on the peg that this disk has left.
            distance += 2 + one_step + two_steps;
        }
    }
    distance
}

/// The moves that take a tower of each height one peg on, and two pegs on.
static CYCLIC_TOWERS: [(u128, u128); 64] = {
    let mut towers = [(0, 0); 64];
    let mut height = 1;
    while height < towers.len() {
        let (one_step, two_steps) = towers[height - 1];
        towers[height] = (2 * two_steps + 1, 2 * two_steps + one_step + 2);
        height += 1;
    }
    towers
};

/// The moves that gather the smallest `disks` on one peg.
fn gathering(position: &Position, disks: Disk, mut target: Peg) -> u128 {
    let mut moves = 0u64;
    for disk in (1..=disks).rev() {
        let peg = position.peg_of_three(disk);
        moves = 2 * moves + u64::from(peg != target);
        target = if peg == target {
            target
        } else {
            third(peg, target)
        };
    }
    moves.into()
}

fn third(one: Peg, other: Peg) -> Peg {
    3 - one - other
}
