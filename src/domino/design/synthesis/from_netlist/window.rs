//! A window on the logic around one net, in which new terms for that net are found.
//!
//! The *leaves* are a few nets further back that together decide this one, so within the window every net
//! is a truth table over the leaves. The *divisors* are the nets that the new terms may read.

use super::logic::{Logic, Net, Term};
use crate::domino::design::synthesis::random::Rng;
use crate::domino::design::synthesis::signal::Signal;
use crate::domino::model::Table;
use crate::lazy::Lazy;

/// So many leaves have 256 rows, which fill four words.
const MOST_LEAVES: usize = 8;
const MOST_EXPANSIONS: usize = 14;
const MOST_DIVISORS: usize = 40;
const MOST_TERMS: usize = 4;

pub type Truth = Signal<4>;

static LEAVES: Lazy<[Truth; MOST_LEAVES]> = Lazy::new(|| {
    std::array::from_fn(|leaf| Truth::from_pages(|page| Table::input_word(MOST_LEAVES, leaf, page)))
});

pub struct Window {
    /// What the net computes.
    pub truth: Truth,
    /// The nets that it could read, since they are functions of the same leaves and do not depend on it.
    pub divisors: Vec<(Net, Truth)>,
}

impl Window {
    /// Makes the window around a net. `readers` has the nets that read each net. The window reaches back past
    /// the net `unwanted`, and does not offer that as a divisor.
    pub fn around(
        net: Net,
        unwanted: Option<Net>,
        logic: &Logic,
        readers: &[Vec<Net>],
        rng: &mut Rng,
    ) -> Option<Self> {
        let leaves = choose_leaves(net, unwanted, logic, rng)?;
        let mut window = Self {
            truth: Truth::NEVER,
            divisors: leaves.into_iter().zip(*LEAVES).collect(),
        };
        window.truth = window.evaluate(net, logic);
        // The net itself was added last, and must not read itself.
        window.divisors.pop();
        // Any other net that only reads divisors is a function of the leaves too.
        let mut next = 0;
        while next < window.divisors.len() && window.divisors.len() < MOST_DIVISORS {
            for &reader in readers[window.divisors[next].0].iter().take(MOST_DIVISORS) {
                if reader != net && logic.reads(reader).all(|read| window.known(read).is_some()) {
                    window.evaluate(reader, logic);
                }
            }
            next += 1;
        }
        window
            .divisors
            .retain(|&(divisor, _)| Some(divisor) != unwanted);
        Some(window)
    }

    /// Finds a few terms over the divisors that together fall in just the rows of `target`.
    pub fn cover(&self, target: Truth, rng: &mut Rng) -> Option<Vec<Term>> {
        let mut terms = Vec::new();
        let mut missing = target;
        while !missing.is_never() {
            if terms.len() == MOST_TERMS {
                return None;
            }
            let row = missing.any_row(rng);
            let copy = self.copy(row, target, missing);
            let (term, truth) = match copy {
                Some(copy) if rng.u8(..3) > 0 => copy,
                _ => self.nor(row, target, rng).or(copy)?,
            };
            missing = missing & !truth;
            terms.push(term);
        }
        Some(terms)
    }

    /// Finds the divisor that falls in `row`, only within `target`, and in most of the `missing` rows.
    fn copy(&self, row: Truth, target: Truth, missing: Truth) -> Option<(Term, Truth)> {
        let fitting = self
            .divisors
            .iter()
            .filter(|(_, truth)| truth.meets(row) && truth.is_within(target));
        let &(net, truth) = fitting.max_by_key(|(_, truth)| (*truth & missing).row_count())?;
        Some((Term::Copy(net), truth))
    }

    /// Finds a term with few stoppers that falls in `row`, and only within `target`. Each stopper is about the
    /// one that takes away most of the rows in which the term must not fall.
    fn nor(&self, row: Truth, target: Truth, rng: &mut Rng) -> Option<(Term, Truth)> {
        let mut stoppers = Vec::new();
        let mut falls = !Truth::NEVER;
        while !falls.is_within(target) {
            let wrong_rows = falls & !target;
            let sparing_row = self.divisors.iter().filter(|(_, truth)| !truth.meets(row));
            let scored = sparing_row.map(|&(net, truth)| {
                (
                    (truth & wrong_rows).row_count() * rng.u32(8..16),
                    net,
                    truth,
                )
            });
            let (score, net, truth) = scored.max_by_key(|&(score, ..)| score)?;
            if score == 0 {
                return None;
            }
            stoppers.push(net);
            falls = falls & !truth;
        }
        Some((Term::Nor(stoppers), falls))
    }

    fn known(&self, net: Net) -> Option<Truth> {
        self.divisors
            .iter()
            .find(|(divisor, _)| *divisor == net)
            .map(|&(_, truth)| truth)
    }

    /// Works out a net's truth table, and adds the net to the divisors after those that it reads.
    pub fn evaluate(&mut self, net: Net, logic: &Logic) -> Truth {
        if let Some(truth) = self.known(net) {
            return truth;
        }
        let mut truth = Truth::NEVER;
        for term in &logic.terms[net] {
            let mut any_read = Truth::NEVER;
            for &read in term.reads() {
                any_read = any_read | self.evaluate(read, logic);
            }
            truth = match term {
                Term::Nor(_) => truth | !any_read,
                Term::Copy(_) => truth | any_read,
            };
        }
        self.divisors.push((net, truth));
        truth
    }
}

/// Chooses the leaves. It starts from the net itself, and again and again puts in place of a leaf the nets
/// that this leaf reads. It prefers a leaf that adds few new ones, which is where paths meet again.
fn choose_leaves(
    net: Net,
    unwanted: Option<Net>,
    logic: &Logic,
    rng: &mut Rng,
) -> Option<Vec<Net>> {
    let mut inner = Vec::new();
    let mut leaves = vec![net];
    let most_leaves = rng.usize(3..=MOST_LEAVES);
    for _ in 0..MOST_EXPANSIONS {
        let cost_of_expanding = |(index, &leaf): (usize, &Net)| {
            if leaf < logic.given_count {
                return None;
            }
            if leaf == net || Some(leaf) == unwanted {
                return Some((0, index));
            }
            let added = logic
                .reads(leaf)
                .filter(|read| !leaves.contains(read) && !inner.contains(read))
                .count();
            if leaves.len() - 1 + added > most_leaves {
                return None;
            }
            Some((1 + 4 * added + rng.usize(..6), index))
        };
        let Some((_, index)) = leaves
            .iter()
            .enumerate()
            .filter_map(cost_of_expanding)
            .min()
        else {
            break;
        };
        let expanded = leaves.swap_remove(index);
        inner.push(expanded);
        for read in logic.reads(expanded) {
            if !leaves.contains(&read) && !inner.contains(&read) {
                leaves.push(read);
            }
        }
    }
    (leaves.len() <= MOST_LEAVES).then_some(leaves)
}
