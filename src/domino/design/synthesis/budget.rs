//! Shares out the work of one search among its stages.

use super::anneal::{Annealer, Candidate, Schedule, Stall, Walker};
use super::effort::Effort;
use super::random::Rng;
use crate::monitor::Monitor;

pub struct Budget<'a> {
    pub monitor: &'a Monitor,
    pub rng: Rng,
    /// The size of the best circuit from elsewhere, for the reports of progress.
    pub size_to_beat: usize,
    work: u64,
    stall: Option<Stall>,
    /// The share of the work that has been handed out, from 0 to 1.
    spent: f64,
}

impl<'a> Budget<'a> {
    pub fn new(work: u64, effort: Effort, monitor: &'a Monitor) -> Self {
        Self {
            monitor,
            rng: Rng::with_seed(effort.seed),
            size_to_beat: usize::MAX,
            work,
            stall: effort.amount.is_none().then(Stall::default),
            spent: 0.0,
        }
    }

    pub fn share_left(&self) -> f64 {
        1.0 - self.spent
    }

    /// Hands out a share of the whole, and gives that much work.
    pub fn spend(&mut self, share: f64) -> u64 {
        self.spent += share;
        (self.work as f64 * share) as u64
    }

    /// Spends a share on annealing, and gives the best of each walk, the smallest first.
    pub fn anneal<W: Walker>(
        &mut self,
        schedule: Schedule,
        share: f64,
        candidates: Vec<Candidate<W::Design>>,
        walker_for: impl Fn(&W::Design) -> W + Sync,
    ) -> Vec<Candidate<W::Design>> {
        let mut annealer = Annealer {
            schedule,
            seed: self.rng.u64(..),
            monitor: self.monitor.stage(self.spent..self.spent + share),
            work: self.spend(share),
            size_to_beat: self.size_to_beat,
            stall: &mut self.stall,
        };
        annealer.run(candidates, walker_for)
    }
}
