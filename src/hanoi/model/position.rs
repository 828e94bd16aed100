//! Where every disk is.

pub type Disk = u8;
pub type Peg = u8;

pub const MAX_DISKS: Disk = 64;
pub const MAX_PEGS: Peg = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub disk: Disk,
    pub from: Peg,
    pub to: Peg,
}

/// For each peg, a bit for each of its disks, the lowest for the smallest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position([u64; MAX_PEGS as usize]);

/// Why some stacks are no position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StackingFault {
    Repeated(Disk),
    Missing(Disk),
    OnSmaller { upper: Disk, lower: Disk },
}

impl Move {
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }
}

impl Position {
    pub fn tower(disks: Disk, peg: Peg) -> Self {
        let mut position = Self::default();
        position.0[usize::from(peg)] = u64::MAX >> (MAX_DISKS - disks);
        position
    }

    /// From the peg of each disk, the smallest first.
    pub fn from_pegs(pegs: impl IntoIterator<Item = Peg>) -> Self {
        let mut position = Self::default();
        for (bit, peg) in pegs.into_iter().enumerate() {
            position.0[usize::from(peg)] |= 1 << bit;
        }
        position
    }

    /// Each stack goes from the bottom up, and its disks are from 1 to `MAX_DISKS`.
    pub fn from_stacks(stacks: &[Vec<Disk>]) -> Result<Self, StackingFault> {
        let mut position = Self::default();
        let mut seen = 0u64;
        for (bits, stack) in position.0.iter_mut().zip(stacks) {
            for &disk in stack {
                if seen & bit(disk) != 0 {
                    return Err(StackingFault::Repeated(disk));
                }
                seen |= bit(disk);
                *bits |= bit(disk);
            }
        }
        if seen.trailing_ones() != seen.count_ones() {
            return Err(StackingFault::Missing(seen.trailing_ones() as Disk + 1));
        }
        match stacks
            .iter()
            .flat_map(|stack| stack.windows(2))
            .find(|pair| pair[0] < pair[1])
        {
            Some(pair) => Err(StackingFault::OnSmaller {
                upper: pair[1],
                lower: pair[0],
            }),
            None => Ok(position),
        }
    }

    pub fn disk_count(&self) -> Disk {
        self.0.iter().map(|bits| bits.count_ones() as Disk).sum()
    }

    #[inline]
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        let bits = self.0[usize::from(peg)];
        (bits != 0).then(|| bits.trailing_zeros() as Disk + 1)
    }

    pub fn peg_of(&self, disk: Disk) -> Option<Peg> {
        let bit = 1u64.checked_shl(u32::from(disk.checked_sub(1)?))?;
        self.0
            .iter()
            .position(|bits| bits & bit != 0)
            .map(|peg| peg as Peg)
    }

    /// As `peg_of`, for a disk that exists in a puzzle with three pegs, and without a branch.
    #[inline]
    pub fn peg_of_three(&self, disk: Disk) -> Peg {
        let is_on = |peg: usize| (self.0[peg] >> (disk - 1) & 1) as Peg;
        is_on(1) + 2 * is_on(2)
    }

    /// The disk that this one lies on.
    pub fn below(&self, disk: Disk) -> Option<Disk> {
        self.stack(self.peg_of(disk)?)
            .filter(|&other| other > disk)
            .last()
    }

    /// The disks on a peg, from the bottom up.
    pub fn stack(&self, peg: Peg) -> impl Iterator<Item = Disk> + use<> {
        let bits = self.0[usize::from(peg)];
        (1..=MAX_DISKS - bits.leading_zeros() as Disk)
            .rev()
            .filter(move |&disk| bits & bit(disk) != 0)
    }

    /// The peg that has all the disks.
    pub fn tower_peg(&self) -> Option<Peg> {
        self.peg_of(1)
            .filter(|&peg| *self == Self::tower(self.disk_count(), peg))
    }

    #[inline]
    pub fn play(&mut self, Move { disk, from, to }: Move) {
        self.0[usize::from(from)] ^= bit(disk);
        self.0[usize::from(to)] ^= bit(disk);
    }

    /// Moves the top disk of `from` if it is one of `disks` and fits on `to`. Gives its bit.
    #[inline]
    pub fn try_move(&mut self, from: Peg, to: Peg, disks: u64) -> Option<u64> {
        let source = self.0[usize::from(from)];
        let target = self.0[usize::from(to)];
        let top = source & source.wrapping_neg() & disks;
        if top == 0 || target & (top - 1) != 0 {
            return None;
        }
        self.0[usize::from(from)] = source ^ top;
        self.0[usize::from(to)] = target ^ top;
        Some(top)
    }

    pub fn after(mut self, played: Move) -> Self {
        self.play(played);
        self
    }
}

fn bit(disk: Disk) -> u64 {
    1 << (disk - 1)
}
