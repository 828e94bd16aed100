//! Names for the nets of a netlist. A net may be called `$abc$12`, which no formula can say.

use super::model::Token;
use crate::domino::formula::names::{Bits, Reference, is_name};
use crate::domino::model::word::MAX_WIDTH;
use crate::report::words::quote;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Gives out names, and no name twice.
#[derive(Default)]
pub struct Namer {
    taken: FxHashSet<String>,
    last_number: usize,
    /// For each word whose bits have got other numbers, a sentence that says so.
    pub renumberings: Vec<String>,
}

/// Which bit of its word a net such as `a[3]` is.
#[derive(Clone, Copy, PartialEq)]
pub enum BitOrder {
    /// Its index says so.
    ByIndex,
    /// Its place in the list says so. Yosys lists a port from its least significant bit, whether it was
    /// declared as `[3:0]`, `[0:3]` or `[1:-2]`.
    ByPosition,
}

impl Namer {
    /// Names the ports of one side. Nets such as `a[0]` and `a[1]` stay bits of one word.
    pub fn ports(&mut self, nets: &[Token], order: BitOrder) -> Vec<Reference> {
        let indexed = nets.iter().filter_map(|net| split_index(net.text));
        let mut indices = indexed.into_group_map();
        indices.retain(|_, indices| match order {
            BitOrder::ByIndex => indices
                .iter()
                .all(|index| (0..MAX_WIDTH as i64).contains(index)),
            BitOrder::ByPosition => indices.len() <= MAX_WIDTH,
        });
        let mut words: FxHashMap<&str, (String, usize)> = FxHashMap::default();
        let mut ports = Vec::new();
        for net in nets {
            let Some((word, index)) =
                split_index(net.text).filter(|(word, _)| indices.contains_key(word))
            else {
                ports.push(Reference {
                    name: self.like(net.text),
                    span: net.span(),
                    bits: None,
                });
                continue;
            };
            let (name, position) = words.entry(word).or_insert_with(|| {
                let name = self.like(word);
                if order == BitOrder::ByPosition {
                    self.note_renumbering(word, &name, &indices[word]);
                }
                (name, 0)
            });
            let bit = if order == BitOrder::ByIndex {
                index as usize
            } else {
                *position
            };
            *position += 1;
            ports.push(Reference {
                name: name.clone(),
                span: net.span(),
                bits: Some(Bits {
                    first: bit,
                    last: bit,
                }),
            });
        }
        ports
    }

    fn note_renumbering(&mut self, word: &str, name: &str, indices: &[i64]) {
        if !indices.iter().copied().eq(0..indices.len() as i64) {
            let last = indices.len() - 1;
            let declared = quote(&format!("{word}[{}:{}]", indices[last], indices[0]));
            self.renumberings.push(format!("The port {declared} is `{name}[{last}:0]` here, where bit 0 is the least significant."));
        }
    }

    /// Names a net that is no port.
    pub fn inner(&mut self, net: Token) -> Reference {
        Reference {
            name: self.numbered("n"),
            span: net.span(),
            bits: None,
        }
    }

    fn like(&mut self, net: &str) -> String {
        let mut name = net.replace(|c: char| !is_name(&format!("_{c}")), "_");
        if !is_name(&name) {
            name.insert(0, '_');
        }
        if self.taken.insert(name.clone()) {
            return name;
        }
        self.numbered(&format!("{name}_"))
    }

    fn numbered(&mut self, stem: &str) -> String {
        loop {
            self.last_number += 1;
            let name = format!("{stem}{}", self.last_number);
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

/// Splits `a[3]` into `a` and 3.
fn split_index(net: &str) -> Option<(&str, i64)> {
    let (word, written) = net.strip_suffix(']')?.rsplit_once('[')?;
    let index: i64 = written.parse().ok()?;
    (index.to_string() == written).then_some((word, index))
}
