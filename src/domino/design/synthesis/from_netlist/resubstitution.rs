//! Makes logic smaller by resubstitution: one net after another is written anew in terms of its neighbours.

use super::logic::{Logic, Net, Term};
use super::window::Window;
use crate::domino::design::synthesis::anneal::Walker;
use crate::domino::design::synthesis::random::Rng;
use std::mem;

/// These costs estimate dominoes. A read costs the most, since it keeps a line alive, which every gate in between must cross.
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
    windows_made: u64,
}

struct Read {
    reader: Net,
    net: Net,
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
            windows_made: 0,
        }
    }

    fn is_in_use(&self, net: Net) -> bool {
        self.is_root[net] || !self.readers[net].is_empty()
    }

    /// Tries one random change at a net. With `None` the change has failed, and must be undone.
    fn change(&mut self, net: Net, rng: &mut Rng) -> Option<()> {
        match rng.u8(..8) {
            0..2 => self.rewrite(net, None, rng),
            2..4 => self.rewrite_with_helper(net, rng),
            4..6 => self.eliminate(net, rng),
            _ => self.invert(net, rng),
        }
    }

    /// Makes the net's inverse, and has the net's readers use that in its place where they can.
    fn invert(&mut self, net: Net, rng: &mut Rng) -> Option<()> {
        let window = self.window(net, None, rng)?;
        let inverse = self.add(window.cover(!window.truth, rng)?);
        self.replace(net, vec![Term::Nor(vec![inverse])]);
        self.eliminate(net, rng);
        Some(())
    }

    /// Gives a net new terms, which do not read the net `unwanted`.
    fn rewrite(&mut self, net: Net, unwanted: Option<Net>, rng: &mut Rng) -> Option<()> {
        let window = self.window(net, unwanted, rng)?;
        self.replace(net, window.cover(window.truth, rng)?);
        Some(())
    }

    /// Adds a random net, and offers it in place of one that this net reads, to all the readers of that one.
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
        if let Some(unwanted) = unwanted {
            self.eliminate(unwanted, rng);
        }
        Some(())
    }

    /// Rewrites the readers of a net so that they do without it.
    fn eliminate(&mut self, net: Net, rng: &mut Rng) -> Option<()> {
        if self.readers[net].len() > MOST_READERS || net < self.logic.given_count {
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
        self.windows_made += 1;
        Window::around(net, unwanted, &self.logic, &self.readers, rng)
    }

    /// Adds a net, which costs nothing until something reads it.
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
        self.add_reads(reads_of(net, &self.logic.terms[net]).collect());
        self.remove_reads(reads_of(net, &old).collect());
        old
    }

    /// Notes some reads. A net that comes into use adds its cost, and its own reads in turn.
    fn add_reads(&mut self, mut reads: Vec<Read>) {
        while let Some(Read { reader, net }) = reads.pop() {
            if !self.is_in_use(net) {
                self.cost += cost(&self.logic.terms[net]);
                reads.extend(reads_of(net, &self.logic.terms[net]));
            }
            self.readers[net].push(reader);
        }
    }

    /// Forgets some reads. A net that goes out of use takes away its cost, and its own reads in turn.
    fn remove_reads(&mut self, mut reads: Vec<Read>) {
        while let Some(Read { reader, net }) = reads.pop() {
            let Some(index) = self.readers[net].iter().position(|&other| other == reader) else {
                continue;
            };
            self.readers[net].swap_remove(index);
            if !self.is_in_use(net) {
                self.cost -= cost(&self.logic.terms[net]);
                reads.extend(reads_of(net, &self.logic.terms[net]));
            }
        }
    }
}

fn reads_of(reader: Net, terms: &[Term]) -> impl Iterator<Item = Read> {
    terms
        .iter()
        .flat_map(Term::reads)
        .map(move |&net| Read { reader, net })
}

fn cost(terms: &[Term]) -> usize {
    if terms.is_empty() {
        return 0;
    }
    let reads = terms.iter().flat_map(Term::reads).count();
    COST_OF_NET + COST_OF_TERM * terms.len() + COST_OF_READ * reads
}

impl Walker for LogicWalker {
    type Design = Logic;

    const COUNTS_DOMINOES: bool = false;

    fn design(&self) -> Logic {
        self.logic.compacted()
    }

    fn size(&self) -> usize {
        self.cost
    }

    fn step(&mut self, most: usize, rng: &mut Rng) -> u64 {
        let net_count = self.logic.terms.len();
        let Some(net) = rng
            .choice(self.logic.given_count..net_count)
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
        WORK_OF_WINDOW * mem::take(&mut self.windows_made) + 1
    }
}
