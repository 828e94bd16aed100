//! Names for the nets of a netlist. A net may be called `$abc$12`, which no formula can say.

use super::model::Token;
use crate::domino::formula::names::{Bits, Reference};
use crate::domino::model::word::MAX_WIDTH;
use rustc_hash::{FxHashMap, FxHashSet};

/// Gives out names, and no name twice.
#[derive(Default)]
pub struct Namer {
    taken: FxHashSet<String>,
    last_number: usize,
}

impl Namer {
    /// Names the ports of one side. Nets such as `a[0]` and `a[1]` stay bits of one word.
    pub fn ports(&mut self, nets: &[Token]) -> Vec<Reference> {
        let mut words: FxHashMap<&str, String> = FxHashMap::default();
        let mut ports = Vec::new();
        for net in nets {
            let (name, bits) = match split_index(net.text) {
                Some((word, bit)) => {
                    let name = words.entry(word).or_insert_with(|| self.like(word));
                    (
                        name.clone(),
                        Some(Bits {
                            first: bit,
                            last: bit,
                        }),
                    )
                }
                None => (self.like(net.text), None),
            };
            ports.push(Reference {
                name,
                span: net.span(),
                bits,
            });
        }
        ports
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
        let mut name = net.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|c: char| !c.is_ascii_digit()) {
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
fn split_index(net: &str) -> Option<(&str, usize)> {
    let (word, written) = net.strip_suffix(']')?.rsplit_once('[')?;
    let bit: usize = written.parse().ok()?;
    (bit < MAX_WIDTH && bit.to_string() == written).then_some((word, bit))
}
