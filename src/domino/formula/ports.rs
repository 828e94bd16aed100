//! The names of a circuit's inputs or of its outputs, and the values of its words.

use super::names::{Bits, Reference, parse_number};
use crate::report::Malformed;
use crate::report::words::{count, did_you_mean, number, quote};
use crate::text::{Span, entries};
use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;

const MAX_PORTS: usize = 4096;

#[derive(Clone, Default)]
pub struct Ports {
    /// By name, in the order of their first ports.
    pub words: IndexMap<String, PortWord>,
    /// For each port from the top: the index of its word, and its bit in that.
    rows: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub struct PortWord {
    /// Where it is first named.
    pub span: Span,
    /// It is written with bits, even if it has only one.
    pub is_indexed: bool,
    /// The port of each bit, from the least significant. A bit may have none.
    pub ports: Vec<Option<usize>>,
}

/// One `NAME=VALUE` of `@inputs`, with spans within that setting's value.
pub struct Assignment {
    pub name: Span,
    value: Span,
}

impl Ports {
    /// Names the next ports.
    pub fn add(&mut self, Reference { name, span, bits }: &Reference) -> Result<(), Malformed> {
        let entry = self.words.entry(name.clone());
        let index = entry.index();
        let word = entry.or_insert(PortWord {
            span: span.clone(),
            is_indexed: bits.is_some(),
            ports: Vec::new(),
        });
        if word.is_indexed != bits.is_some() {
            return Err(Malformed::new(
                span.clone(),
                format!("{} is named both with bits and without", quote(name)),
            ));
        }
        for bit in bits.unwrap_or(Bits { first: 0, last: 0 }).as_written() {
            if self.rows.len() == MAX_PORTS {
                return Err(Malformed::too_large(
                    span.clone(),
                    format!(
                        "at most {} ports on a side can have names",
                        number(MAX_PORTS)
                    ),
                ));
            }
            word.ports.resize(word.ports.len().max(bit + 1), None);
            if word.ports[bit].is_some() {
                return Err(Malformed::new(
                    span.clone(),
                    format!("{} is named twice", quote(&word.bit_name(name, bit))),
                ));
            }
            word.ports[bit] = Some(self.rows.len());
            self.rows.push((index, bit));
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// The name of a port, as in `a[2]`.
    pub fn name(&self, port: usize) -> String {
        let (name, word, bit) = self.word_of(port);
        word.bit_name(name, bit)
    }

    pub fn word_index(&self, port: usize) -> usize {
        self.rows[port].0
    }

    /// The word to which a port belongs, and its bit in that.
    pub fn word_of(&self, port: usize) -> (&str, &PortWord, usize) {
        let (index, bit) = self.rows[port];
        let (name, word) = self.words.get_index(index).expect("every port has a word");
        (name, word, bit)
    }

    /// The value of each word, given a bit for each port.
    pub fn values<'a>(&'a self, bits: &'a [bool]) -> impl Iterator<Item = (&'a str, BigUint)> {
        self.words
            .iter()
            .map(|(name, word)| (name.as_str(), word.value(bits)))
    }

    /// The values as `@inputs` takes them, as in `a=9 b=5`.
    pub fn assignments(&self, bits: &[bool]) -> String {
        self.values(bits)
            .map(|(name, value)| format!("{name}={value}"))
            .join(" ")
    }

    /// Reads values by name, and sets them in a bit for each port.
    pub fn assign(&self, text: &str, mut bits: Vec<bool>) -> Result<Vec<bool>, Malformed> {
        let mut given = Vec::new();
        for Assignment { name: span, value } in assignments(text)? {
            let name = &text[span.clone()];
            let Some(word) = self.words.get(name) else {
                let hint = did_you_mean(name, self.words.keys().map(String::as_str));
                return Err(Malformed::new(
                    span,
                    format!("{} is not an input{hint}", quote(name)),
                ));
            };
            if given.contains(&name) {
                return Err(Malformed::new(
                    span,
                    format!("{} is given twice", quote(name)),
                ));
            }
            given.push(name);
            if !word.set(
                &parse_number(&text[value.clone()], value.clone())?,
                &mut bits,
            ) {
                let size = count(word.ports.iter().flatten().count(), "bit");
                let message = format!(
                    "{} does not fit in {}, which has {size}",
                    quote(&text[value.clone()]),
                    quote(name)
                );
                return Err(Malformed::new(value, message));
            }
        }
        Ok(bits)
    }

    /// These ports as `@in` or `@out` names them, with neighbouring bits of a word as one run.
    pub fn runs(&self, order: &[usize]) -> Vec<String> {
        let follows = |&one: &usize, &next: &usize| {
            let (word, bit) = self.rows[one];
            let (next_word, next_bit) = self.rows[next];
            word == next_word && bit.abs_diff(next_bit) == 1
        };
        let run = |ports: &[usize]| match *ports {
            [first, .., last] => format!(
                "{}[{}:{}]",
                self.word_of(first).0,
                self.rows[first].1,
                self.rows[last].1
            ),
            _ => self.name(ports[0]),
        };
        order.chunk_by(follows).map(run).collect()
    }
}

impl PortWord {
    fn bit_name(&self, name: &str, bit: usize) -> String {
        if self.is_indexed {
            format!("{name}[{bit}]")
        } else {
            name.into()
        }
    }

    /// The word with all its bits, as in `a[3:0]`.
    pub fn declaration(&self, name: &str) -> String {
        if self.is_indexed {
            format!("{name}[{}:0]", self.ports.len() - 1)
        } else {
            name.into()
        }
    }

    pub fn value(&self, bits: &[bool]) -> BigUint {
        let mut value = BigUint::ZERO;
        for (bit, port) in (0..).zip(&self.ports) {
            value.set_bit(bit, port.is_some_and(|port| bits[port]));
        }
        value
    }

    /// Sets the bits of its own ports, and says whether they hold the whole value.
    pub fn set(&self, value: &BigUint, bits: &mut [bool]) -> bool {
        for (bit, port) in (0..).zip(&self.ports) {
            if let Some(port) = *port {
                bits[port] = value.bit(bit);
            }
        }
        self.value(bits) == *value
    }
}

/// Splits `a=9 b=5` or `a = 9, b = 5`.
pub fn assignments(text: &str) -> Result<Vec<Assignment>, Malformed> {
    let spaced = text.replace('=', " ");
    let mut words = entries(&spaced);
    let mut found = Vec::new();
    while let Some(name) = words.next() {
        match words
            .next()
            .filter(|value| text[name.end..value.start].trim() == "=")
        {
            Some(value) => found.push(Assignment { name, value }),
            None => {
                return Err(Malformed::new(
                    name.clone(),
                    format!(
                        "{} needs a name and a value, as in `a=9`",
                        quote(&text[name])
                    ),
                ));
            }
        }
    }
    Ok(found)
}
