//! The order in which the gates and parts of some logic are laid, with a few choices for each.

use super::logic::{Logic, Net};
use crate::domino::design::synthesis::random::Rng;

#[derive(Clone)]
pub struct Sequence {
    /// Every term of a net comes before all the jobs that read the net.
    pub entries: Vec<Entry>,
    /// An input starts so far down that it runs at most about this many columns to its first gate.
    pub longest_input_run: i32,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub job: Job,
    pub choices: TrackChoices,
}

/// One gate or one part to lay.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    /// The term of a net that has this index.
    Term(Net, usize),
    Call(usize),
}

/// What the placement is free to choose for one job. Any choices give a right circuit.
#[derive(Clone, Copy)]
pub struct TrackChoices {
    /// The clock moves down before the job, if it can move by at least this many tracks.
    pub least_clock_move: u8,
    /// The clock may pass lines that later gates need, which are then brought down after it.
    pub clock_may_pass_lines: bool,
    /// This many free tracks are passed over for a new line, which leaves them to later ones.
    pub tracks_skipped: u8,
}

impl TrackChoices {
    pub fn random(rng: &mut Rng) -> Self {
        let clock_stays = rng.u8(..4) == 0;
        Self {
            least_clock_move: if clock_stays { u8::MAX } else { rng.u8(1..10) },
            clock_may_pass_lines: rng.bool(),
            tracks_skipped: rng.u8(..6).saturating_sub(2),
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
    /// Makes a sequence that goes depth first from the outputs, so that each net is made just before it is
    /// needed. The shallowest output comes first, and of the nets that a gate reads, the deepest.
    pub fn first(logic: &Logic, rng: &mut Rng) -> Self {
        let feeders = jobs_that_feed(logic);
        let output_jobs = logic.outputs.iter().flat_map(|&net| &feeders[net]).copied();
        let mut roots: Vec<Job> = output_jobs
            .chain((0..logic.calls.len()).map(Job::Call))
            .collect();
        let mut depths = vec![0; logic.terms.len()];
        for job in depth_first(logic, &feeders, &roots, |_| 0) {
            let depth = 1 + job.reads(logic).map(|net| depths[net]).fold(0, usize::max);
            for net in job.feeds(logic) {
                depths[net] = depths[net].max(depth);
            }
        }
        // Noise in the depths makes each first sequence another one.
        let noise = rng.usize(1..4);
        for depth in &mut depths {
            *depth += rng.usize(..noise);
        }
        if rng.u8(..4) > 0 {
            roots.sort_by_key(|job| job.feeds(logic).map(|net| depths[net]).max());
        }
        let choices = TrackChoices {
            tracks_skipped: 0,
            ..TrackChoices::random(rng)
        };
        let jobs = depth_first(logic, &feeders, &roots, |net| depths[net]);
        Self {
            entries: jobs.into_iter().map(|job| Entry { job, choices }).collect(),
            longest_input_run: 8 << rng.u8(..8),
        }
    }

    /// Moves an entry to another index. The entries on the way that depend on it, or on which it depends,
    /// move with it, so that every net is still made before it is read.
    pub fn shift(&mut self, from: usize, to: usize, logic: &Logic) {
        let moves_later = to > from;
        let stretch = &mut self.entries[from.min(to)..=from.max(to)];
        // A move to an earlier index is the mirror image of a move to a later one.
        if !moves_later {
            stretch.reverse();
        }
        let mut moving = Vec::new();
        let mut passed = Vec::new();
        let mut binding_nets = Vec::new();
        for (index, &entry) in stretch.iter().enumerate() {
            let mut behind: Vec<Net> = entry.job.reads(logic).collect();
            let mut ahead: Vec<Net> = entry.job.feeds(logic).collect();
            if !moves_later {
                std::mem::swap(&mut behind, &mut ahead);
            }
            if index == 0 || behind.iter().any(|net| binding_nets.contains(net)) {
                moving.push(entry);
                binding_nets.extend(ahead);
            } else {
                passed.push(entry);
            }
        }
        stretch.copy_from_slice(&[passed, moving].concat());
        if !moves_later {
            stretch.reverse();
        }
    }
}

/// Lists, for each net, the jobs that feed it.
fn jobs_that_feed(logic: &Logic) -> Vec<Vec<Job>> {
    let mut jobs = vec![Vec::new(); logic.terms.len()];
    for (net, terms) in logic.terms.iter().enumerate() {
        jobs[net].extend((0..terms.len()).map(|index| Job::Term(net, index)));
    }
    for (index, call) in logic.calls.iter().enumerate() {
        for &net in &call.outputs {
            jobs[net].push(Job::Call(index));
        }
    }
    jobs
}

/// Orders the jobs that the `roots` need. Of the nets that a job reads, the one with the highest priority is made first.
fn depth_first(
    logic: &Logic,
    feeders: &[Vec<Job>],
    roots: &[Job],
    priority: impl Fn(Net) -> usize,
) -> Vec<Job> {
    enum Visit {
        Enter(Job),
        Leave(Job),
    }
    let mut stack: Vec<Visit> = roots.iter().rev().copied().map(Visit::Enter).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut order = Vec::new();
    while let Some(visit) = stack.pop() {
        match visit {
            Visit::Leave(job) => order.push(job),
            Visit::Enter(job) if seen.insert(job) => {
                stack.push(Visit::Leave(job));
                let mut reads: Vec<Net> = job.reads(logic).collect();
                reads.sort_by_key(|&net| priority(net));
                for net in reads {
                    stack.extend(feeders[net].iter().copied().map(Visit::Enter));
                }
            }
            Visit::Enter(_) => {}
        }
    }
    order
}
