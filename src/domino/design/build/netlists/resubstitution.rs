//! Makes logic smaller by writing one net after another in terms of its neighbours.

use super::logic::{Logic, Net, Term};
use super::window::Window;
use crate::domino::design::build::anneal::Walker;
use crate::domino::design::build::random::Rng;
use std::mem;

/// A read costs the most, since it keeps a line alive, which every gate in between must cross.
const COST_OF_NET: usize = 6;
const COST_OF_TERM: usize = 16;
const COST_OF_READ: usize = 30;
/// One window takes as long as this many falls.
const WORK_OF_WINDOW: u64 = 150;
/// A net with more readers than this is not replaced.
const MOST_READERS: usize = 4;

pub struct LogicWalker {
    logic: Logic,
    /// For each net, the nets in use that read it, once for each time that they do.
    readers: Vec<Vec<Net>>,
    /// For each net, whether an output or a call reads it.
    is_root: Vec<bool>,
    cost: usize,
    /// The nets that the present step has changed, with their old terms.
    undo: Vec<(Net, Vec<Term>)>,
    windows: u64,
}

impl LogicWalker {
    /// Every net of the logic must be in use.
    pub fn new(logic: &Logic) -> Self {
        let mut readers = vec![Vec::new(); logic.terms.len()];
        let mut is_root = vec![false; logic.terms.len()];
        for net in 0..logic.terms.len() {
            for read in logic.reads(net) {
                readers[read].push(net);
            }
        }
        for net in logic.roots() {
            is_root[net] = true;
        }
        let cost = logic.terms.iter().map(|terms| cost(terms)).sum();
        Self {
            logic: logic.clone(),
            readers,
            is_root,
            cost,
            undo: Vec::new(),
            windows: 0,
        }
    }

    fn is_in_use(&self, net: Net) -> bool {
        self.is_root[net] || !self.readers[net].is_empty()
    }

    fn change(&mut self, net: Net, rng: &mut Rng) -> Option<()> {
        match rng.u8(..8) {
            0..2 => self.rewrite(net, None, rng),
            2..4 => self.rewrite_with_helper(net, rng),
            4..6 => self.bypass(net, rng),
            _ => {
                let window = self.window(net, None, rng)?;
                let inverse = self.add(window.cover(!window.truth, rng)?);
                self.replace(net, vec![Term::Nor(vec![inverse])]);
                // The inverse is kept even if some readers still need the net.
                self.bypass(net, rng).or(Some(()))
            }
        }
    }

    fn rewrite(&mut self, net: Net, unwanted: Option<Net>, rng: &mut Rng) -> Option<()> {
        let window = self.window(net, unwanted, rng)?;
        self.replace(net, window.cover(window.truth, rng)?);
        Some(())
    }

    /// Offers the net a new neighbour in place of one that it reads, and the other readers of that one too.
    fn rewrite_with_helper(&mut self, net: Net, rng: &mut Rng) -> Option<()> {
        let unwanted = rng.choice(self.logic.reads(net).collect::<Vec<_>>());
        let mut window = self.window(net, unwanted, rng)?;
        let mut stoppers: Vec<Net> = (0..rng.u8(1..=2))
            .filter_map(|_| Some(rng.choice(&window.divisors)?.0))
            .collect();
        stoppers.dedup();
        let helper = self.add(vec![Term::Nor(stoppers)]);
        window.evaluate(helper, &self.logic);
        self.replace(net, window.cover(window.truth, rng)?);
        unwanted
            .and_then(|unwanted| self.bypass(unwanted, rng))
            .or(Some(()))
    }

    /// Rewrites the readers of a net so that they do without it.
    fn bypass(&mut self, net: Net, rng: &mut Rng) -> Option<()> {
        if self.readers[net].len() > MOST_READERS || net < self.logic.given {
            return None;
        }
        let readers = self.readers[net].clone();
        for reader in readers {
            if self.readers[net].contains(&reader) {
                self.rewrite(reader, Some(net), rng)?;
            }
        }
        Some(())
    }

    fn window(&mut self, net: Net, unwanted: Option<Net>, rng: &mut Rng) -> Option<Window> {
        self.windows += 1;
        Window::around(net, unwanted, &self.logic, &self.readers, rng)
    }

    /// The net costs nothing until something reads it.
    fn add(&mut self, terms: Vec<Term>) -> Net {
        self.readers.push(Vec::new());
        self.is_root.push(false);
        self.logic.add(terms)
    }

    fn replace(&mut self, net: Net, terms: Vec<Term>) {
        let old = self.set_terms(net, terms);
        self.undo.push((net, old));
    }

    /// Gives the old terms. The new ones are counted first, so that a net which both read stays in use.
    fn set_terms(&mut self, net: Net, terms: Vec<Term>) -> Vec<Term> {
        let old = mem::replace(&mut self.logic.terms[net], terms);
        self.cost = self.cost + cost(&self.logic.terms[net]) - cost(&old);
        self.count_reads(
            self.logic.reads(net).map(|read| (net, read)).collect(),
            true,
        );
        self.count_reads(
            old.iter()
                .flat_map(Term::reads)
                .map(|&read| (net, read))
                .collect(),
            false,
        );
        old
    }

    /// Adds or removes pairs of a reader and what it reads, and so on for the nets that come into use or go out of it.
    fn count_reads(&mut self, mut reads: Vec<(Net, Net)>, is_added: bool) {
        while let Some((reader, net)) = reads.pop() {
            let was_in_use = self.is_in_use(net);
            let readers = &mut self.readers[net];
            if is_added {
                readers.push(reader);
            } else if let Some(index) = readers.iter().position(|&other| other == reader) {
                readers.swap_remove(index);
            }
            if self.is_in_use(net) != was_in_use {
                let own = cost(&self.logic.terms[net]);
                self.cost = if is_added {
                    self.cost + own
                } else {
                    self.cost - own
                };
                reads.extend(self.logic.reads(net).map(|read| (net, read)));
            }
        }
    }
}

fn cost(terms: &[Term]) -> usize {
    let of_terms: usize = terms
        .iter()
        .map(|term| COST_OF_TERM + COST_OF_READ * term.reads().len())
        .sum();
    if terms.is_empty() {
        0
    } else {
        COST_OF_NET + of_terms
    }
}

impl Walker for LogicWalker {
    type Design = Logic;

    fn design(&self) -> Logic {
        self.logic.compacted()
    }

    fn size(&self) -> usize {
        self.cost
    }

    fn step(&mut self, most: usize, rng: &mut Rng) -> u64 {
        let net_count = self.logic.terms.len();
        let Some(net) = rng
            .choice(self.logic.given..net_count)
            .filter(|&net| self.is_in_use(net))
        else {
            return 1;
        };
        if self.change(net, rng).is_none() || self.cost > most {
            while let Some((net, terms)) = self.undo.pop() {
                self.set_terms(net, terms);
            }
            self.logic.terms.truncate(net_count);
            self.readers.truncate(net_count);
            self.is_root.truncate(net_count);
        }
        self.undo.clear();
        WORK_OF_WINDOW * mem::take(&mut self.windows) + 1
    }
}
