//! The puzzle itself. Knows nothing of text. Pegs count from 0, and disks from 1, the smallest.

use std::iter;

pub const MAX_DISKS: u8 = 64;
pub const MAX_PEGS: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub disk: u8,
    pub from: u8,
    pub to: u8,
}

/// A move as it was written, which names its disk, its source, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub disk: Option<u8>,
    pub from: Option<u8>,
    pub to: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    SamePeg,
    EmptyPeg,
    WrongDisk,
    LargerOnSmaller(Move),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puzzle {
    pub disks: u8,
    pub pegs: u8,
    pub from: u8,
    pub to: u8,
}

/// Where every disk is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pegs {
    pub puzzle: Puzzle,
    /// A bit for each disk, the lowest for the smallest.
    stacks: [u64; MAX_PEGS as usize],
    /// On three pegs: the moves still needed. Its bits are the disks that are not on their target.
    remaining: u64,
    /// On three pegs: where the smallest disk should be.
    smallest_target: u8,
}

impl Puzzle {
    pub fn start(self) -> Pegs {
        let mut pegs = Pegs { puzzle: self, stacks: Default::default(), remaining: 0, smallest_target: 0 };
        pegs.stacks[usize::from(self.from)] = self.tower();
        pegs.measure();
        pegs
    }

    /// The last peg, unless the tower starts there.
    pub fn usual_goal(self) -> u8 {
        if self.from == self.pegs - 1 { 0 } else { self.pegs - 1 }
    }

    /// The Frame–Stewart number, which is 2ⁿ − 1 on three pegs.
    pub fn optimum(self) -> u64 {
        plans(self.disks, self.pegs)[usize::from(self.pegs)][usize::from(self.disks)].0
    }

    /// Calls `play` with the source and destination of each move of an optimal solution.
    pub fn solve<E>(self, play: &mut dyn FnMut(u8, u8) -> Result<(), E>) -> Result<(), E> {
        let spare: Vec<u8> = (0..self.pegs).filter(|&peg| peg != self.from && peg != self.to).collect();
        carry(self.disks, self.from, self.to, &spare, &plans(self.disks, self.pegs), play)
    }

    fn tower(self) -> u64 {
        u64::MAX >> (MAX_DISKS - self.disks)
    }
}

impl Pegs {
    #[inline]
    pub fn check(&self, Attempt { disk: named, from, to }: Attempt) -> Result<Move, Fault> {
        let from = from.or_else(|| self.peg_of(named?)).ok_or(Fault::WrongDisk)?;
        if from == to {
            return Err(Fault::SamePeg);
        }
        let disk = self.top(from).ok_or(Fault::EmptyPeg)?;
        match self.top(to) {
            _ if named.is_some_and(|named| named != disk) => Err(Fault::WrongDisk),
            Some(below) if below < disk => Err(Fault::LargerOnSmaller(Move { disk, from, to })),
            _ => Ok(Move { disk, from, to }),
        }
    }

    /// Plays a legal move, and says whether it is known to be wasted.
    #[inline]
    pub fn play(&mut self, Move { disk, from, to }: Move) -> bool {
        let bit = 1 << (disk - 1);
        self.stacks[usize::from(from)] ^= bit;
        self.stacks[usize::from(to)] ^= bit;
        if self.puzzle.pegs > 3 {
            return false;
        }
        // The best move is that of the smallest disk that is not on its target.
        if self.remaining.trailing_zeros() + 1 != u32::from(disk) || (disk == 1 && to != self.smallest_target) {
            self.measure();
            return true;
        }
        self.remaining -= 1;
        // Modulo 3, each target is minus the sum of the next disk's peg and target. So a larger
        // disk's step shifts the smallest disk's target by as much, with alternating sign.
        if disk > 1 {
            let shift = if disk % 2 == 1 { 3 + to - from } else { 3 + from - to };
            self.smallest_target = (self.smallest_target + shift) % 3;
        }
        false
    }

    pub fn after(mut self, played: Move) -> Self {
        self.play(played);
        self
    }

    #[inline]
    pub fn top(&self, peg: u8) -> Option<u8> {
        let stack = self.stacks[usize::from(peg)];
        (stack != 0).then(|| stack.trailing_zeros() as u8 + 1)
    }

    pub fn peg_of(&self, disk: u8) -> Option<u8> {
        let bit = 1u64.checked_shl(u32::from(disk.checked_sub(1)?))?;
        (0..self.puzzle.pegs).find(|&peg| self.stacks[usize::from(peg)] & bit != 0)
    }

    /// From the bottom up.
    pub fn stack(&self, peg: u8) -> impl Iterator<Item = u8> + use<> {
        let stack = self.stacks[usize::from(peg)];
        (1..=self.puzzle.disks).rev().filter(move |disk| stack >> (disk - 1) & 1 == 1)
    }

    pub fn is_solved(&self) -> bool {
        self.stacks[usize::from(self.puzzle.to)] == self.puzzle.tower()
    }

    /// Only known on three pegs.
    pub fn remaining(&self) -> Option<u64> {
        (self.puzzle.pegs == 3).then_some(self.remaining)
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let pairs = itertools::iproduct!(0..self.puzzle.pegs, 0..self.puzzle.pegs);
        pairs.filter_map(|(from, to)| self.check(Attempt { disk: None, from: Some(from), to }).ok())
    }

    pub fn best_move(&self) -> Option<Move> {
        let disk = self.remaining().filter(|&remaining| remaining > 0)?.trailing_zeros() as u8 + 1;
        let from = self.peg_of(disk)?;
        // Every smaller disk is on one peg, out of the way.
        let to = if disk == 1 { self.smallest_target } else { third(from, self.peg_of(1)?) };
        Some(Move { disk, from, to })
    }

    pub fn best_moves(mut self) -> impl Iterator<Item = Move> {
        iter::from_fn(move || self.best_move().inspect(|&best| _ = self.play(best)))
    }

    fn measure(&mut self) {
        if self.puzzle.pegs > 3 {
            return;
        }
        let mut target = self.puzzle.to;
        self.remaining = 0;
        for bit in (0..self.puzzle.disks).rev() {
            self.smallest_target = target;
            let peg = (self.stacks[1] >> bit & 1) as u8 + 2 * (self.stacks[2] >> bit & 1) as u8;
            if peg != target {
                self.remaining |= 1 << bit;
                target = third(peg, target);
            }
        }
    }
}

/// Of three pegs, the one that is neither.
pub fn third(one: u8, other: u8) -> u8 {
    3 - one - other
}

/// By pegs and then disks: the fewest moves, and how many disks to set aside first.
type Plans = Vec<Vec<(u64, u8)>>;

fn plans(disks: u8, pegs: u8) -> Plans {
    let mut plans = vec![vec![(0, 0), (1, 0)]; usize::from(pegs) + 1];
    plans[2].resize(usize::from(disks) + 1, (u64::MAX, 0));
    for (pegs, disks) in itertools::iproduct!(3..=usize::from(pegs), 2..=usize::from(disks)) {
        let cost =
            |aside: usize| plans[pegs][aside].0.saturating_mul(2).saturating_add(plans[pegs - 1][disks - aside].0);
        let aside = (1..disks).rev().min_by_key(|&aside| cost(aside)).unwrap_or(1);
        let plan = (cost(aside), aside as u8);
        plans[pegs].push(plan);
    }
    plans
}

fn carry<E>(
    disks: u8,
    from: u8,
    to: u8,
    spare: &[u8],
    plans: &Plans,
    play: &mut dyn FnMut(u8, u8) -> Result<(), E>,
) -> Result<(), E> {
    let (2.., [parking, others @ ..]) = (disks, spare) else { return play(from, to) };
    let aside = plans[spare.len() + 2][usize::from(disks)].1;
    carry(aside, from, *parking, &[others, &[to]].concat(), plans, play)?;
    carry(disks - aside, from, to, others, plans, play)?;
    carry(aside, *parking, to, &[others, &[from]].concat(), plans, play)
}
