//! Picks a change to a plan, tries it, and keeps it or drops it.

use super::draft::Draft;

use super::plan::{Plan, Truth};
use super::{gate_changes, track_changes};
use crate::domino::design::synthesis::anneal::Walker;
use crate::domino::design::synthesis::random::Rng;

/// A simulated fall takes as long as examining this many gates, for a table of one page.
const GATES_PER_FALL: usize = 2;
/// Laying a gate out, and choosing a change, take as long as examining this many gates.
const COST_OF_LAYOUT: usize = 8;
const COST_OF_CHOICE: usize = 16;

pub struct PlanWalker<'a, const N: usize> {
    truth: &'a Truth<N>,
    plan: Plan,
    size: usize,
    /// The next draft is made here, so that no step allocates.
    spare: Plan,
}

impl<'a, const N: usize> PlanWalker<'a, N> {
    pub fn new(plan: &Plan, truth: &'a Truth<N>) -> Self {
        let mut plan = plan.clone();
        plan.tidy();
        Self {
            truth,
            size: plan.size(),
            plan,
            spare: Plan::default(),
        }
    }
}

impl<const N: usize> Walker for PlanWalker<'_, N> {
    type Design = Plan;

    fn design(&self) -> Plan {
        self.plan.clone()
    }

    fn size(&self) -> usize {
        self.size
    }

    fn step(&mut self, most: usize, rng: &mut Rng) -> u64 {
        self.spare.copy(&self.plan);
        let mut draft = Draft {
            plan: &mut self.spare,
            truth: self.truth,
            rng,
            gates_examined: self.plan.gates.len(),
        };
        let is_changed = change(&mut draft).is_some();
        let mut cost = COST_OF_CHOICE + draft.gates_examined * (N + 3) / 4;
        if is_changed && self.spare.is_in_order() && self.spare.is_right(self.truth) {
            cost += COST_OF_CHOICE + COST_OF_LAYOUT * self.plan.gates.len();
            self.spare.tidy();
            let size = self.spare.size();
            if size <= most {
                std::mem::swap(&mut self.plan, &mut self.spare);
                self.size = size;
            }
        }
        (cost / GATES_PER_FALL) as u64
    }
}

fn change<const N: usize>(draft: &mut Draft<N>) -> Option<()> {
    let index = draft.rng.choice(0..draft.plan.gates.len())?;
    match draft.rng.u8(..24) {
        0..4 => gate_changes::rebuild(draft, index),
        4..7 => gate_changes::reorder(draft, index),
        7..12 => gate_changes::rewire(draft, index),
        12..14 => gate_changes::substitute(draft, index),
        14..16 => gate_changes::delegate(draft, index),
        16 => gate_changes::share_start(draft, index),
        17 => gate_changes::add_helper(draft, index),
        18..20 => track_changes::swap(draft),
        20..23 => track_changes::move_line(draft, index),
        _ => track_changes::move_input(draft),
    }
}
