//! The distance from every position to a goal, by one breadth-first search that is then kept.

use super::position::{MAX_PEGS, Peg, Position};
use super::puzzle::Puzzle;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub const MOST_POSITIONS: usize = 1 << 20;
/// How many finished searches are kept. Each takes up to 4 MB.
const MOST_KEPT: usize = 12;
const UNREACHED: u32 = u32::MAX;

/// A position's index has a digit for each disk, which is its peg.
pub struct Distances(Vec<u32>);

type Shared = Arc<OnceLock<Arc<Distances>>>;

/// The most recently used last. Puzzles that differ only in their start share a search.
static KEPT: Mutex<Vec<(Puzzle, Shared)>> = Mutex::new(Vec::new());

impl Distances {
    /// `None` if the puzzle has too many positions.
    pub fn of(puzzle: &Puzzle) -> Option<Arc<Self>> {
        let positions = usize::from(puzzle.pegs)
            .checked_pow(puzzle.disks.into())
            .filter(|&count| count <= MOST_POSITIONS)?;
        let key = Puzzle {
            start: puzzle.goal,
            ..*puzzle
        };
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = kept
            .iter()
            .position(|(other, _)| *other == key)
            .map(|index| kept.remove(index).1);
        let shared = earlier.unwrap_or_default();
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((key, shared.clone()));
        drop(kept);
        Some(
            shared
                .get_or_init(|| Arc::new(Self::search(puzzle, positions)))
                .clone(),
        )
    }

    /// `None` if the goal cannot be reached from there.
    pub fn from(&self, puzzle: &Puzzle, position: &Position) -> Option<u32> {
        Some(self.0[index(puzzle, position)]).filter(|&distance| distance != UNREACHED)
    }

    /// Goes backwards from the goal, so it takes each allowed move in reverse.
    fn search(puzzle: &Puzzle, positions: usize) -> Self {
        let pegs = u32::from(puzzle.pegs);
        let moves: Vec<(Peg, Peg)> = puzzle.rules.moves().collect();
        let mut distances = vec![UNREACHED; positions];
        let mut queue = VecDeque::from([index(puzzle, &puzzle.goal) as u32]);
        distances[queue[0] as usize] = 0;
        while let Some(here) = queue.pop_front() {
            // For each peg, the place value of its top disk's digit.
            let mut tops = [u32::MAX; MAX_PEGS as usize];
            let (mut digits, mut place_value) = (here, 1);
            for _ in 0..puzzle.disks {
                let top = &mut tops[(digits % pegs) as usize];
                *top = place_value.min(*top);
                (digits, place_value) = (digits / pegs, place_value * pegs);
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
        Self(distances)
    }
}

fn index(puzzle: &Puzzle, position: &Position) -> usize {
    let digits = (1..=puzzle.disks)
        .rev()
        .map(|disk| usize::from(position.peg_of(disk).unwrap_or(0)));
    digits.fold(0, |index, digit| index * usize::from(puzzle.pegs) + digit)
}

#[cfg(test)]
mod tests {
    use super::{Arc, Distances, Position, Puzzle};

    #[test]
    fn a_puzzle_is_searched_once_wherever_it_starts() {
        let puzzle = Puzzle::classic(3, 7, 0, 5);
        let first = Distances::of(&puzzle).unwrap();
        let second = Distances::of(&Puzzle {
            start: Position::tower(3, 1),
            ..puzzle
        })
        .unwrap();
        assert!(Arc::ptr_eq(&first, &second));
    }
}
