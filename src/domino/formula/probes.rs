//! The places in formulas whose values an editor shows: each statement, and each call of a part.

use crate::domino::model::netlist::Netlist;
use crate::domino::model::word::Word;
use crate::text::Span;
use num_bigint::BigInt;

#[derive(Clone)]
pub struct Probe {
    pub span: Span,
    pub result: Word,
    /// What goes into a call. A statement has `None`.
    pub arguments: Option<Vec<Word>>,
}

/// The numbers that some words of a netlist are for these inputs.
pub fn values(netlist: &Netlist, words: &[&Word], inputs: &[bool]) -> Vec<BigInt> {
    let wires = |word: &&Word| {
        (0..word.width())
            .map(|bit| word.bit(bit))
            .chain([word.sign()])
            .collect::<Vec<_>>()
    };
    let all: Vec<_> = words.iter().flat_map(wires).collect();
    let mut bits = netlist.evaluate_wires(&all, inputs).into_iter();
    let value = |word: &&Word| {
        let mut value = BigInt::ZERO;
        for (place, bit) in (0..word.width() as u64).zip(&mut bits) {
            value.set_bit(place, bit);
        }
        let is_negative = bits.next() == Some(true);
        value - (BigInt::from(is_negative) << word.width())
    };
    words.iter().map(value).collect()
}
