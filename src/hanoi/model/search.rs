//! The distance from every position to a goal, by one breadth-first search that is then kept.

use super::position::{MAX_PEGS, Peg, Position};
use super::puzzle::{Puzzle, Rules};
use itertools::Itertools;
use once_cell::race::OnceBox;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread;

pub const MOST_POSITIONS: usize = 1 << 20;
/// How many finished searches are kept. Each takes up to 4 MB.
const MOST_KEPT: usize = 12;
const UNREACHED: u32 = u32::MAX;

/// For each position, its distance. A position's index has a digit for each disk, which is its peg.
type Table = Arc<[u32]>;

#[derive(Clone)]
pub struct Distances {
    table: Table,
    /// For each peg of the puzzle, the peg that stands for it in the table.
    renamed: [Peg; MAX_PEGS as usize],
}

/// The most recently used last. Puzzles that differ only in their start, or in which peg is which, share a search.
static KEPT: Mutex<Vec<(Puzzle, Arc<OnceBox<Table>>)>> = Mutex::new(Vec::new());

/// Gives `None` if the cache stays locked. In a child process, the thread that held it may be gone.
fn place_in_cache(key: Puzzle) -> Option<Arc<OnceBox<Table>>> {
    const MOST_TRIES: usize = 10_000;
    let mut kept =
        (0..MOST_TRIES).find_map(|_| KEPT.try_lock().inspect_err(|_| thread::yield_now()).ok())?;
    let earlier = kept.iter().position(|(other, _)| *other == key);
    let shared = earlier
        .map(|index| kept.remove(index).1)
        .unwrap_or_default();
    if kept.len() == MOST_KEPT {
        kept.remove(0);
    }
    kept.push((key, shared.clone()));
    Some(shared)
}

impl Distances {
    /// `None` if the puzzle has too many positions.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let positions = usize::from(puzzle.pegs)
            .checked_pow(puzzle.disks.into())
            .filter(|&count| count <= MOST_POSITIONS)?;
        let (key, renamed) = canonical(puzzle);
        let shared = place_in_cache(key).unwrap_or_default();
        let table = shared
            .get_or_init(|| Box::new(Self::search(&key, positions)))
            .clone();
        Some(Self { table, renamed })
    }

    /// `None` if the goal cannot be reached from there.
    pub fn from(&self, puzzle: &Puzzle, position: &Position) -> Option<u32> {
        Some(self.table[index(puzzle, position, |peg| self.renamed[usize::from(peg)])])
            .filter(|&distance| distance != UNREACHED)
    }

    /// Goes backwards from the goal, so it takes each allowed move in reverse.
    fn search(puzzle: &Puzzle, positions: usize) -> Table {
        let pegs = u32::from(puzzle.pegs);
        let moves: Vec<(Peg, Peg)> = puzzle.rules.moves().collect();
        let mut distances = vec![UNREACHED; positions];
        let mut queue = VecDeque::from([index(puzzle, &puzzle.goal, |peg| peg) as u32]);
        distances[queue[0] as usize] = 0;
        while let Some(here) = queue.pop_front() {
            // For each peg, the place value of its top disk's digit.
            let mut tops = [u32::MAX; MAX_PEGS as usize];
            let mut digits = here;
            let mut place_value = 1;
            for _ in 0..puzzle.disks {
                let top = &mut tops[(digits % pegs) as usize];
                *top = place_value.min(*top);
                digits /= pegs;
                place_value *= pegs;
            }
            for &(from, to) in &moves {
                let top = tops[usize::from(to)];
                if top < tops[usize::from(from)] {
                    let before = here - u32::from(to) * top + u32::from(from) * top;
                    if distances[before as usize] == UNREACHED {
                        distances[before as usize] = distances[here as usize] + 1;
                        queue.push_back(before);
                    }
                }
            }
        }
        distances.into()
    }
}

/// The puzzle with its pegs numbered as its goal uses them, from the largest disk on, and those numbers.
fn canonical(puzzle: &Puzzle) -> (Puzzle, [Peg; MAX_PEGS as usize]) {
    let in_goal = (1..=puzzle.disks).filter_map(|disk| puzzle.goal.peg_of(disk));
    let first = puzzle.goal.peg_of(puzzle.disks).unwrap_or(0);
    // The pegs that the goal leaves empty come last, and go round from the first.
    let rank = |&peg: &Peg| {
        let largest = puzzle.goal.stack(peg).next();
        (Reverse(largest), (peg + puzzle.pegs - first) % puzzle.pegs)
    };
    let mut renamed = [0; MAX_PEGS as usize];
    for (name, peg) in (0..).zip((0..puzzle.pegs).sorted_by_key(rank)) {
        renamed[usize::from(peg)] = name;
    }
    let rename = |peg: Peg| renamed[usize::from(peg)];
    let goal = Position::from_pegs(in_goal.map(rename));
    let rules = Rules::of(
        puzzle
            .rules
            .moves()
            .map(|(from, to)| (rename(from), rename(to))),
    );
    (
        Puzzle {
            start: goal,
            goal,
            rules,
            ..*puzzle
        },
        renamed,
    )
}

fn index(puzzle: &Puzzle, position: &Position, rename: impl Fn(Peg) -> Peg) -> usize {
    let digits = (1..=puzzle.disks)
        .rev()
        .map(|disk| usize::from(position.peg_of(disk).map_or(0, &rename)));
    digits.fold(0, |index, digit| index * usize::from(puzzle.pegs) + digit)
}

#[cfg(test)]
mod tests {
    use super::{Arc, Distances, Position, Puzzle, canonical};

    #[test]
    fn a_puzzle_is_searched_once_wherever_it_starts_and_whichever_peg_is_which() {
        let puzzle = Puzzle::classic(3, 7, 0, 5);
        let first = Distances::of(&puzzle).unwrap();
        let second = Distances::of(&Puzzle {
            start: Position::tower(3, 1),
            goal: Position::tower(3, 2),
            ..puzzle
        })
        .unwrap();
        assert!(Arc::ptr_eq(&first.table, &second.table));
    }

    #[test]
    fn scattered_goals_that_differ_only_in_their_pegs_have_one_key() {
        let key = |pegs: [u8; 4]| {
            let goal = Position::from_pegs(pegs);
            canonical(&Puzzle {
                goal,
                ..Puzzle::classic(4, 5, 0, 1)
            })
            .0
        };
        assert_eq!(key([3, 0, 3, 1]), key([2, 4, 2, 3]));
        assert_ne!(key([3, 0, 3, 1]), key([0, 3, 3, 1]));
    }
}
