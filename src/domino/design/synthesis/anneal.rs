//! Simulated annealing: several random walks through the space of circuits, which now and then accept a
//! larger circuit in order to reach a smaller one.
//!
//! Each walk of each round has a seed of its own and a fixed amount of work, so the result does not
//! depend on how many cores there are.

use super::random::Rng;
use crate::monitor::{Activity, Monitor};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

/// A walk asks whether it is cancelled after about this much work.
const WORK_BETWEEN_CHECKS: u64 = 1 << 20;

/// A walker holds a circuit in some form, which stays right while it changes.
pub trait Walker: Send + Sync {
    type Design: Clone + Send + Sync;

    /// Whether `size` is the circuit's number of dominoes, and not an estimate in other units.
    const COUNTS_DOMINOES: bool = true;

    /// Gives the circuit as it is now.
    fn design(&self) -> Self::Design;

    fn size(&self) -> usize;

    /// Tries one change, and keeps it if the circuit is right and no larger than `most`.
    /// Gives the work that this took.
    fn step(&mut self, most: usize, rng: &mut Rng) -> u64;

    fn candidate(&self) -> Candidate<Self::Design> {
        Candidate {
            design: self.design(),
            size: self.size(),
        }
    }
}

#[derive(Clone)]
pub struct Candidate<Design> {
    pub design: Design,
    pub size: usize,
}

struct Walk<Design> {
    current: Candidate<Design>,
    best: Candidate<Design>,
}

#[derive(Clone, Copy)]
pub struct Schedule {
    pub walks: usize,
    pub rounds: usize,
    /// The temperature of the first round and of the last. A temperature is the mean number of dominoes
    /// by which a step is allowed to grow the circuit.
    pub temperature: [f64; 2],
    /// After each round, the worst walk goes on from the smallest circuit that any has seen.
    pub follows_leader: bool,
}

/// How long a search has gone on without finding a smaller circuit, over all its stages.
#[derive(Clone, Copy)]
pub struct Stall {
    best_size: usize,
    work_since: u64,
}

impl Default for Stall {
    fn default() -> Self {
        Self {
            best_size: usize::MAX,
            work_since: 0,
        }
    }
}

impl Stall {
    /// A larger circuit has more places to try, so it gets this much more work for each domino.
    const MOST_WORK_PER_DOMINO: u64 = 4_000_000;

    fn note(&mut self, size: usize, work: u64) {
        self.work_since += work;
        if size < self.best_size {
            *self = Self {
                best_size: size,
                work_since: 0,
            };
        }
    }

    fn is_too_long(self) -> bool {
        self.work_since / Self::MOST_WORK_PER_DOMINO >= self.best_size as u64
    }
}

pub struct Annealer<'a> {
    /// The search ends once this is too long. There is none if the user has set the effort.
    pub stall: &'a mut Option<Stall>,
    pub schedule: Schedule,
    pub seed: u64,
    /// The work of all the walks together.
    pub work: u64,
    pub monitor: Monitor,
    /// The size of the best circuit from elsewhere, which is reported until a walk beats it.
    pub size_to_beat: usize,
}

/// Draws by how much worse the next step may be and still be kept. This is Metropolis's rule with the
/// random number drawn first, so that a step can give up as soon as it is known to be too large.
pub fn allowance(temperature: f64, rng: &mut Rng) -> f64 {
    -temperature * (1.0 - rng.f64()).ln()
}

impl Annealer<'_> {
    /// Gives the best circuit that each walk has seen, the smallest first. The walks start from the
    /// `candidates` in turn, of which there must be some.
    pub fn run<W: Walker>(
        &mut self,
        candidates: Vec<Candidate<W::Design>>,
        walker_for: impl Fn(&W::Design) -> W + Sync,
    ) -> Vec<Candidate<W::Design>> {
        let mut seeds = Rng::with_seed(self.seed);
        let starts = candidates.into_iter().cycle().take(self.schedule.walks);
        let mut walks: Vec<_> = starts
            .map(|start| Walk {
                current: start.clone(),
                best: start,
            })
            .collect();
        for round in 0..self.schedule.rounds {
            if self.work_of_turn() == 0 || self.monitor.is_cancelled() {
                break;
            }
            let turns: Vec<_> = walks.iter_mut().map(|walk| (walk, seeds.fork())).collect();
            turns.into_par_iter().for_each(|(walk, rng)| {
                let walker = walker_for(&walk.current.design);
                self.take_turn(walker, walk, self.temperature_in(round), rng);
            });
            walks.sort_by_key(|walk| walk.best.size);
            let leader = walks[0].best.clone();
            self.report::<W>(round, leader.size);
            let work_of_round = self.work / self.schedule.rounds as u64;
            if W::COUNTS_DOMINOES
                && let Some(stall) = self.stall
            {
                stall.note(leader.size, work_of_round);
                if stall.is_too_long() {
                    break;
                }
            }
            if self.schedule.follows_leader
                && let Some(worst) = walks.iter_mut().max_by_key(|walk| walk.current.size)
            {
                worst.current = leader;
            }
        }
        walks.sort_by_key(|walk| walk.best.size);
        walks.into_iter().map(|walk| walk.best).collect()
    }

    /// Gives the work of one walk in one round.
    fn work_of_turn(&self) -> u64 {
        self.work / (self.schedule.walks * self.schedule.rounds) as u64
    }

    fn temperature_in(&self, round: usize) -> f64 {
        let [first, last] = self.schedule.temperature;
        first + (last - first) * round as f64 / (self.schedule.rounds - 1) as f64
    }

    fn report<W: Walker>(&self, round: usize, leader_size: usize) {
        let best_size = if W::COUNTS_DOMINOES {
            leader_size.min(self.size_to_beat)
        } else {
            self.size_to_beat
        };
        let done = (round + 1) as f64 / self.schedule.rounds as f64;
        self.monitor.report(done, Activity::Searching { best_size });
    }

    fn take_turn<W: Walker>(
        &self,
        mut walker: W,
        walk: &mut Walk<W::Design>,
        temperature: f64,
        mut rng: Rng,
    ) {
        let work = self.work_of_turn();
        let mut done = 0;
        let mut next_check = 0;
        while done < work {
            if done >= next_check {
                next_check = done + WORK_BETWEEN_CHECKS;
                if self.monitor.is_cancelled() {
                    break;
                }
            }
            let growth = allowance(temperature, &mut rng);
            done += walker.step(walker.size() + growth as usize, &mut rng);
            if walker.size() < walk.best.size {
                walk.best = walker.candidate();
            }
        }
        walk.current = walker.candidate();
    }
}
