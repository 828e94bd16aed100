//! The order in which the gates and parts of some logic are laid, with a few choices for each.

use super::logic::{Logic, Net};
use crate::domino::design::build::random::Rng;

#[derive(Clone)]
pub struct Sequence {
    /// Every term of a net comes before all that reads the net.
    pub steps: Vec<Step>,
    /// An input starts so far down that it runs at most about so many columns to its first gate.
    pub reach: i32,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub job: Job,
    pub habit: Habit,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    /// The term with this index of a net.
    Term(Net, usize),
    Call(usize),
}

#[derive(Clone, Copy)]
pub struct Habit {
    /// The clock moves down first, if that brings it at least so many tracks nearer.
    pub patience: u8,
    /// The clock may pass lines that later gates need, which are then brought down after it.
    pub is_bold: bool,
    /// So many free tracks are passed over for a new line.
    pub skip: u8,
}

impl Habit {
    pub fn random(rng: &mut Rng) -> Self {
        Self {
            patience: if rng.u8(..4) == 0 {
                u8::MAX
            } else {
                rng.u8(1..10)
            },
            is_bold: rng.bool(),
            skip: rng.u8(..6).saturating_sub(2),
        }
    }
}

impl Job {
    pub fn reads(self, logic: &Logic) -> impl Iterator<Item = Net> {
        let (of_term, of_call) = match self {
            Self::Term(net, index) => (logic.terms[net][index].reads(), &[][..]),
            Self::Call(call) => (&[][..], &logic.calls[call].inverses[..]),
        };
        of_term.iter().chain(of_call.iter().flatten()).copied()
    }

    pub fn feeds(self, logic: &Logic) -> impl Iterator<Item = Net> {
        let (of_term, of_call) = match self {
            Self::Term(net, _) => (Some(net), &[][..]),
            Self::Call(call) => (None, &logic.calls[call].outputs[..]),
        };
        of_term.into_iter().chain(of_call.iter().copied())
    }
}

impl Sequence {
    /// Goes depth first from the outputs, so that each net is made just before it is needed. The
    /// shallowest output comes first, and the deepest of what a gate reads.
    pub fn first(logic: &Logic, rng: &mut Rng) -> Self {
        let makers = makers(logic);
        let outputs = logic.outputs.iter().flat_map(|&net| &makers[net]).copied();
        let mut roots: Vec<Job> = outputs
            .chain((0..logic.calls.len()).map(Job::Call))
            .collect();
        let mut depths = vec![0; logic.terms.len()];
        for job in depth_first(logic, &makers, &roots, |_| 0) {
            let depth = 1 + job.reads(logic).map(|net| depths[net]).fold(0, usize::max);
            for net in job.feeds(logic) {
                depths[net] = depths[net].max(depth);
            }
        }
        let noise = rng.usize(1..4);
        let ranks: Vec<usize> = depths
            .iter()
            .map(|depth| depth + rng.usize(..noise))
            .collect();
        if rng.u8(..4) > 0 {
            roots.sort_by_key(|job| job.feeds(logic).map(|net| ranks[net]).max());
        }
        let habit = Habit {
            skip: 0,
            ..Habit::random(rng)
        };
        let jobs = depth_first(logic, &makers, &roots, |net| ranks[net]);
        Self {
            steps: jobs.into_iter().map(|job| Step { job, habit }).collect(),
            reach: 8 << rng.u8(..8),
        }
    }

    /// Moves a step to another index, and takes along the steps between that have to keep their side of it.
    pub fn shift(&mut self, from: usize, to: usize, logic: &Logic) {
        let is_later = to > from;
        let stretch = &mut self.steps[from.min(to)..=from.max(to)];
        if !is_later {
            stretch.reverse();
        }
        let mut dragged = Vec::new();
        let mut passed = Vec::new();
        let mut links = Vec::new();
        for (index, &step) in stretch.iter().enumerate() {
            let (reads, feeds): (Vec<Net>, Vec<Net>) = (
                step.job.reads(logic).collect(),
                step.job.feeds(logic).collect(),
            );
            let (behind, ahead) = if is_later {
                (reads, feeds)
            } else {
                (feeds, reads)
            };
            if index == 0 || behind.iter().any(|net| links.contains(net)) {
                dragged.push(step);
                links.extend(ahead);
            } else {
                passed.push(step);
            }
        }
        stretch.copy_from_slice(&[passed, dragged].concat());
        if !is_later {
            stretch.reverse();
        }
    }
}

/// For each net, the jobs that feed it.
fn makers(logic: &Logic) -> Vec<Vec<Job>> {
    let terms = |(net, terms): (Net, &Vec<_>)| {
        (0..terms.len())
            .map(|index| Job::Term(net, index))
            .collect()
    };
    let mut makers: Vec<Vec<Job>> = logic.terms.iter().enumerate().map(terms).collect();
    for (index, call) in logic.calls.iter().enumerate() {
        for &net in call.outputs.iter() {
            makers[net].push(Job::Call(index));
        }
    }
    makers
}

/// Of the nets that a job reads, the one with the highest rank is made first.
fn depth_first(
    logic: &Logic,
    makers: &[Vec<Job>],
    roots: &[Job],
    rank: impl Fn(Net) -> usize,
) -> Vec<Job> {
    let mut open: Vec<(Job, bool)> = roots.iter().rev().map(|&job| (job, false)).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut order = Vec::new();
    while let Some((job, has_its_reads)) = open.pop() {
        if has_its_reads {
            order.push(job);
        } else if seen.insert(job) {
            open.push((job, true));
            let mut reads: Vec<Net> = job.reads(logic).collect();
            reads.sort_by_key(|&net| rank(net));
            open.extend(
                reads
                    .iter()
                    .flat_map(|&net| &makers[net])
                    .map(|&maker| (maker, false)),
            );
        }
    }
    order
}
