//! Names and numbers, as settings and formulas write them.

use crate::domino::model::word::MAX_WIDTH;
use crate::lazy::Lazy;
use crate::report::Malformed;
use crate::report::words::{number, quote};
use crate::text::Span;
use num_bigint::BigUint;
use regex::Regex;
use std::fmt;
use std::ops::RangeInclusive;

/// It is the grammar's `identifier`.
static NAME: Lazy<Regex> =
    Lazy::new(|| Regex::new(r"^[\p{L}_][\p{L}\p{M}\p{N}_]*$").expect("the pattern is valid"));

/// A name with perhaps some of its bits, as in `carry`, `a[2]` or `a[3:0]`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: String,
    /// Where the name is, without the bits.
    pub span: Span,
    pub bits: Option<Bits>,
}

/// A run of bits, with its ends in the order in which they are written.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub first: usize,
    pub last: usize,
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bits {
            None => write!(f, "{}", self.name),
            Some(Bits { first, last }) if first == last => write!(f, "{}[{first}]", self.name),
            Some(Bits { first, last }) => write!(f, "{}[{first}:{last}]", self.name),
        }
    }
}

impl Bits {
    pub fn ascending(self) -> RangeInclusive<usize> {
        self.first.min(self.last)..=self.first.max(self.last)
    }

    pub fn as_written(self) -> impl Iterator<Item = usize> {
        let steps = 0..=self.first.abs_diff(self.last);
        steps.map(move |step| {
            if self.first < self.last {
                self.first + step
            } else {
                self.first - step
            }
        })
    }
}

pub fn is_name(text: &str) -> bool {
    // The pattern takes a while to compile, and most names are plain.
    if text.is_ascii() {
        text.starts_with(|c: char| !c.is_ascii_digit())
            && text.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_')
    } else {
        NAME.is_match(text)
    }
}

/// Reads a number in decimal, or after `0x` or `0b`.
pub fn parse_number(written: &str, span: Span) -> Result<BigUint, Malformed> {
    let (radix, digits) = match written.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => (10, written),
    };
    let too_wide = || {
        Malformed::too_large(
            span.clone(),
            format!("a number can have at most {} bits", number(MAX_WIDTH)),
        )
    };
    if digits.len() > 2 * MAX_WIDTH {
        return Err(too_wide());
    }
    match BigUint::parse_bytes(digits.as_bytes(), radix) {
        Some(value) if value.bits() > MAX_WIDTH as u64 => Err(too_wide()),
        Some(value) => Ok(value),
        None => Err(Malformed::new(
            span,
            format!(
                "{} is no number; write one as 9, 0x9 or 0b1001",
                quote(written)
            ),
        )),
    }
}

/// Reads the number of a bit.
pub fn parse_bit(written: &str, span: Span) -> Result<usize, Malformed> {
    let bit = usize::try_from(parse_number(written, span.clone())?)
        .ok()
        .filter(|&bit| bit < MAX_WIDTH);
    bit.ok_or_else(|| {
        Malformed::too_large(
            span,
            format!("the highest bit of a word is {}", number(MAX_WIDTH - 1)),
        )
    })
}

/// Reads one port or run of ports, which starts at the offset `start`.
pub fn parse_reference(written: &str, start: usize) -> Result<Reference, Malformed> {
    let whole = start..start + written.len();
    let indexed = written
        .strip_suffix(']')
        .and_then(|open| open.split_once('['));
    let name = indexed.map_or(written, |(name, _)| name);
    if !is_name(name) {
        return Err(Malformed::new(
            whole,
            format!(
                "{} is no port; write one as `carry`, `a[2]` or `a[3:0]`",
                quote(written)
            ),
        ));
    }
    let bits = indexed.map(|(_, ends)| {
        let (first, last) = ends.split_once(':').unwrap_or((ends, ends));
        Ok::<_, Malformed>(Bits {
            first: parse_bit(first, whole.clone())?,
            last: parse_bit(last, whole.clone())?,
        })
    });
    Ok(Reference {
        name: name.into(),
        span: start..start + name.len(),
        bits: bits.transpose()?,
    })
}
