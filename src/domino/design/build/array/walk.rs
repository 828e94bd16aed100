//! Picks a change to a plan, tries it, and keeps it or drops it.

use super::draft::Draft;
use super::layout::size;
use super::plan::{Plan, Truth};
use super::{gates, tracks};
use crate::domino::design::build::anneal::Walker;
use crate::domino::design::build::random::Rng;

/// A fall takes as long as looking at this many gates of a table of one page.
const LOOKS_PER_FALL: usize = 2;
/// What it costs to lay a gate out, and to choose a change, in looks.
const LOOKS_OF_LAYOUT: usize = 8;
const LOOKS_OF_CHOICE: usize = 16;

pub struct PlanWalker<'a, const N: usize> {
    truth: &'a Truth<N>,
    plan: Plan,
    size: usize,
    /// Room for the next draft.
    spare: Plan,
}

impl<'a, const N: usize> PlanWalker<'a, N> {
    pub fn new(plan: &Plan, truth: &'a Truth<N>) -> Self {
        let mut plan = plan.clone();
        plan.tidy();
        Self {
            truth,
            size: size(&plan),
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
            looks: self.plan.gates.len(),
        };
        let is_changed = change(&mut draft).is_some();
        let mut looks = LOOKS_OF_CHOICE + draft.looks * (N + 3) / 4;
        if is_changed && self.spare.is_in_order() && self.spare.is_right(self.truth) {
            looks += LOOKS_OF_CHOICE + LOOKS_OF_LAYOUT * self.plan.gates.len();
            self.spare.tidy();
            let size = size(&self.spare);
            if size <= most {
                std::mem::swap(&mut self.plan, &mut self.spare);
                self.size = size;
            }
        }
        (looks / LOOKS_PER_FALL) as u64
    }
}

fn change<const N: usize>(draft: &mut Draft<N>) -> Option<()> {
    let index = draft.rng.choice(0..draft.plan.gates.len())?;
    match draft.rng.u8(..24) {
        0..4 => gates::rebuild(draft, index),
        4..7 => gates::reorder(draft, index),
        7..12 => gates::rewire(draft, index),
        12..14 => gates::substitute(draft, index),
        14..16 => gates::delegate(draft, index),
        16 => gates::share_start(draft, index),
        17 => gates::add_helper(draft, index),
        18..20 => tracks::swap(draft),
        20..23 => tracks::move_line(draft, index),
        _ => tracks::move_input(draft),
    }
}
