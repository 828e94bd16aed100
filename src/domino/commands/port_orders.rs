//! The orders in which the ports of a circuit may lie, if no setting has fixed them.

use crate::domino::design::synthesis::Ranks;
use crate::domino::formula::ports::Ports;
use crate::domino::model::netlist::positions;
use itertools::Itertools;
use std::cmp::Reverse;

/// With more words than this on a side, a circuit is hardly called as a part, and their order costs most.
const MOST_WORDS_IN_ORDER: usize = 8;

/// The ports as they are named.
pub fn as_named(ports: &Ports) -> Vec<Ranks> {
    vec![(0..ports.count()).collect()]
}

/// The orders that read well: word after word as in `a[0:1] b[0:1]`, or bit after bit as in
/// `a[0] b[0] a[1] b[1]`, each from either end. The words keep their order, since a call depends on that.
pub fn readable(ports: &Ports) -> Vec<Ranks> {
    if ports.words.len() > MOST_WORDS_IN_ORDER {
        return vec![vec![0; ports.count()]];
    }
    let word = |port: usize| ports.word_index(port);
    let from_lowest = |port: usize| {
        let (_, own, bit) = ports.word_of(port);
        own.ports[..bit].iter().flatten().count()
    };
    let from_highest = |port: usize| {
        let (_, own, bit) = ports.word_of(port);
        own.ports[bit + 1..].iter().flatten().count()
    };
    let all = || 0..ports.count();
    let orders = [
        all()
            .sorted_by_key(|&port| (word(port), Reverse(from_lowest(port))))
            .collect_vec(),
        all()
            .sorted_by_key(|&port| (word(port), from_lowest(port)))
            .collect_vec(),
        all()
            .sorted_by_key(|&port| (from_lowest(port), word(port)))
            .collect_vec(),
        all()
            .sorted_by_key(|&port| (from_highest(port), word(port)))
            .collect_vec(),
    ];
    orders
        .iter()
        .map(|order| positions(order))
        .unique()
        .collect()
}
