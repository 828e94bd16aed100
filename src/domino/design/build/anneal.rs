//! Simulated annealing, as several walks through the space of circuits.
//!
//! Each walk of each round has a seed of its own and a fixed amount of work, so the result does not
//! depend on how many cores there are.

use super::random::Rng;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

/// A walk looks whether it should stop after about this much work.
const WORK_BETWEEN_LOOKS: u64 = 1 << 20;

/// A circuit in some form, which stays right while it changes.
pub trait Walker: Send + Sync {
    type Design: Clone + Send + Sync;

    /// The circuit as it is now.
    fn design(&self) -> Self::Design;

    /// How many dominoes the circuit has.
    fn size(&self) -> usize;

    fn entry(&self) -> Entry<Self::Design> {
        Entry {
            design: self.design(),
            size: self.size(),
        }
    }

    /// Tries one change, and keeps it if the circuit is right and no larger than `most`.
    /// Gives the work that this took, of which a domino's fall is one.
    fn step(&mut self, most: usize, rng: &mut Rng) -> u64;
}

struct Walk<Design> {
    current: Entry<Design>,
    best: Entry<Design>,
}

#[derive(Clone)]
pub struct Entry<Design> {
    pub design: Design,
    pub size: usize,
}

#[derive(Clone, Copy)]
pub struct Schedule {
    pub walks: usize,
    pub rounds: usize,
    /// In the first round and in the last: by how many dominoes a step may well grow the circuit.
    pub temperature: [f64; 2],
    /// After each round, the last walk goes on from the smallest circuit that any has seen.
    pub follows_leader: bool,
}

pub struct Annealer<'a> {
    pub schedule: Schedule,
    pub seed: u64,
    /// The work of all the walks together.
    pub work: u64,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Told after each round how much is done, from 0 to 1, and the best size so far.
    pub report: &'a (dyn Fn(f64, usize) + Sync),
}

/// By how much worse a step may be and still be kept: Metropolis's rule, with the dice thrown first.
pub fn allowance(temperature: f64, rng: &mut Rng) -> f64 {
    -temperature * (1.0 - rng.f64()).ln()
}

impl Annealer<'_> {
    /// The best that each walk has seen, the smallest first. `entries` must not be empty.
    pub fn run<W: Walker>(
        &self,
        entries: Vec<Entry<W::Design>>,
        start: impl Fn(&W::Design) -> W + Sync,
    ) -> Vec<Entry<W::Design>> {
        let mut seeds = Rng::with_seed(self.seed);
        let rounds = self.schedule.rounds;
        let starts = entries.into_iter().cycle().take(self.schedule.walks);
        let mut walks: Vec<_> = starts
            .map(|entry| Walk {
                current: entry.clone(),
                best: entry,
            })
            .collect();
        for round in (0..rounds).take_while(|_| self.share() > 0 && !(self.is_cancelled)()) {
            let seeded: Vec<_> = walks.iter_mut().map(|walk| (walk, seeds.fork())).collect();
            seeded.into_par_iter().for_each(|(walk, rng)| {
                self.advance(
                    start(&walk.current.design),
                    walk,
                    self.temperature_in(round),
                    rng,
                )
            });
            walks.sort_by_key(|walk| walk.best.size);
            let leader = walks[0].best.clone();
            (self.report)((round + 1) as f64 / rounds as f64, leader.size);
            if self.schedule.follows_leader
                && let Some(last) = walks.iter_mut().max_by_key(|walk| walk.current.size)
            {
                last.current = leader;
            }
        }
        walks.sort_by_key(|walk| walk.best.size);
        walks.into_iter().map(|walk| walk.best).collect()
    }

    /// The work of one walk in one round.
    fn share(&self) -> u64 {
        self.work / (self.schedule.walks * self.schedule.rounds) as u64
    }

    fn temperature_in(&self, round: usize) -> f64 {
        let [first, last] = self.schedule.temperature;
        first + (last - first) * round as f64 / (self.schedule.rounds - 1) as f64
    }

    fn advance<W: Walker>(
        &self,
        mut walker: W,
        walk: &mut Walk<W::Design>,
        temperature: f64,
        mut rng: Rng,
    ) {
        let share = self.share();
        let mut done = 0;
        let mut next_look = 0;
        while done < share {
            if done >= next_look {
                next_look = done + WORK_BETWEEN_LOOKS;
                if (self.is_cancelled)() {
                    break;
                }
            }
            let growth = allowance(temperature, &mut rng);
            done += walker.step(walker.size() + growth as usize, &mut rng);
            if walker.size() < walk.best.size {
                walk.best = walker.entry();
            }
        }
        walk.current = walker.entry();
    }
}
