//! The logic around one net, as truth tables over a few nets further back, and new terms for that net.

use super::logic::{Logic, Net, Term};
use crate::domino::design::build::array::Signal;
use crate::domino::design::build::random::Rng;
use crate::domino::model::Table;
use std::sync::LazyLock;

/// So many leaves have 256 rows, which fill four words.
const MOST_LEAVES: usize = 8;
const MOST_EXPANSIONS: usize = 14;
const MOST_DIVISORS: usize = 40;
const MOST_TERMS: usize = 4;

pub type Truth = Signal<4>;

static LEAVES: LazyLock<[Truth; MOST_LEAVES]> = LazyLock::new(|| {
    std::array::from_fn(|leaf| Truth::from_pages(|page| Table::input_word(MOST_LEAVES, leaf, page)))
});

pub struct Window {
    /// What the net computes.
    pub truth: Truth,
    /// The nets that it could read, since they are functions of the same leaves and do not depend on it.
    pub divisors: Vec<(Net, Truth)>,
}

impl Window {
    /// `readers` has the nets that read each net. The window reaches back past `unwanted`, and leaves it out.
    pub fn around(
        net: Net,
        unwanted: Option<Net>,
        logic: &Logic,
        readers: &[Vec<Net>],
        rng: &mut Rng,
    ) -> Option<Self> {
        let leaves = cut(net, unwanted, logic, rng)?;
        let mut window = Self {
            truth: Truth::NEVER,
            divisors: leaves.into_iter().zip(*LEAVES).collect(),
        };
        window.truth = window.evaluate(net, logic);
        window.divisors.pop();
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

    /// A few terms over the divisors that together fall in just the rows of `target`.
    pub fn cover(&self, target: Truth, rng: &mut Rng) -> Option<Vec<Term>> {
        let mut terms = Vec::new();
        let mut missing = target;
        while !missing.is_never() {
            if terms.len() >= MOST_TERMS {
                return None;
            }
            let row = missing.any_row(rng);
            let copies = self
                .divisors
                .iter()
                .filter(|(_, truth)| truth.meets(row) && truth.is_within(target));
            let copy = copies
                .max_by_key(|(_, truth)| (*truth & missing).row_count())
                .map(|&(net, truth)| (Term::Copy(net), truth));
            let (term, truth) = match copy {
                Some(copy) if rng.u8(..3) > 0 => copy,
                _ => self.nor(row, target, rng).or(copy)?,
            };
            missing = missing & !truth;
            terms.push(term);
        }
        Some(terms)
    }

    /// A term with few stoppers that falls in `row`, and only within `target`.
    fn nor(&self, row: Truth, target: Truth, rng: &mut Rng) -> Option<(Term, Truth)> {
        let mut stoppers = Vec::new();
        let mut falls = !Truth::NEVER;
        while !falls.is_within(target) {
            let idle = self.divisors.iter().filter(|(_, truth)| !truth.meets(row));
            let harmful = falls & !target;
            let scored =
                idle.map(|divisor| ((divisor.1 & harmful).row_count() * rng.u32(8..16), divisor));
            let (_, &(net, truth)) = scored
                .max_by_key(|(score, _)| *score)
                .filter(|(score, _)| *score > 0)?;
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

    /// Adds the net to the divisors, after those that it reads.
    pub fn evaluate(&mut self, net: Net, logic: &Logic) -> Truth {
        if let Some(truth) = self.known(net) {
            return truth;
        }
        let mut truth = Truth::NEVER;
        for term in &logic.terms[net] {
            let any = term
                .reads()
                .iter()
                .fold(Truth::NEVER, |any, &read| any | self.evaluate(read, logic));
            truth = truth | if let Term::Nor(_) = term { !any } else { any };
        }
        self.divisors.push((net, truth));
        truth
    }
}

/// Some nets that together decide this one. It goes back by preference where paths meet again.
fn cut(net: Net, unwanted: Option<Net>, logic: &Logic, rng: &mut Rng) -> Option<Vec<Net>> {
    let mut inner = Vec::new();
    let mut leaves = vec![net];
    let most_leaves = rng.usize(3..=MOST_LEAVES);
    for _ in 0..MOST_EXPANSIONS {
        let rank = |leaf: Net, rng: &mut Rng| {
            let added = logic
                .reads(leaf)
                .filter(|read| !leaves.contains(read) && !inner.contains(read))
                .count();
            if leaf == net || Some(leaf) == unwanted {
                Some(0)
            } else {
                (leaves.len() + added <= most_leaves + 1).then(|| 1 + 4 * added + rng.usize(..6))
            }
        };
        let ranked = leaves
            .iter()
            .enumerate()
            .filter(|(_, leaf)| **leaf >= logic.given);
        let Some((_, index)) = ranked
            .filter_map(|(index, &leaf)| Some((rank(leaf, rng)?, index)))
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
