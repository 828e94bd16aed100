//! The name and the values of one column of a table.

use super::sheet::Sheet;
use crate::domino::formula::names::{self, Reference, parse_number, parse_reference};
use crate::report::Malformed;
use crate::report::words::{count, quote};
use crate::text::Span;
use itertools::Itertools;
use num_bigint::BigUint;

/// No circuit is built with a wider word.
const WIDEST: usize = 256;

/// A bit that does not matter is `None`.
pub type Bits = Vec<Option<bool>>;

pub struct Column {
    pub heading: Span,
    /// `None` for the bits under `in` or `out`, which have no names.
    pub name: Option<Reference>,
    pub width: usize,
    /// For each row, the bits from the highest.
    pub values: Vec<Bits>,
    /// Its values were read as hexadecimal, though they could be decimal too.
    pub may_be_misread: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Radix {
    Binary,
    Decimal,
    /// Logisim allows this under its own kind of heading.
    Hexadecimal,
}

impl Column {
    pub fn read(text: &str, sheet: &Sheet, index: usize) -> Result<Self, Malformed> {
        let cells = &sheet.columns[index];
        let heading = &text[cells.heading.clone()];
        let at_heading = |message| Malformed::new(cells.heading.clone(), message);
        let mut name = parse_reference(&heading.replace("..", ":"), cells.heading.start)
            .map_err(|fault| at_heading(fault.message))?;
        name.span = cells.heading.clone();
        let stated = name.bits.map(|bits| bits.ascending().count());
        let written = cells
            .values
            .iter()
            .map(|(value, _)| value.as_str())
            .filter(|value| !is_free(value))
            .collect_vec();
        let longest = written.iter().map(|value| value.len()).max().unwrap_or(1);
        let are_bits = are_bits(&written, stated.unwrap_or(longest));
        let is_unnamed = stated.is_none()
            && are_bits
            && sheet.is_whole_side(index)
            && (heading == "in" || (heading == "out" && longest > 1));
        let shows_bits = |value: &&str| {
            value.contains(['x', '-']) || (value.len() > 1 && value.starts_with('0'))
        };

        let radix = match stated {
            _ if are_bits && (is_unnamed || written.iter().any(shows_bits)) => Radix::Binary,
            Some(width) if are_bits && longest == width => Radix::Binary,
            Some(_) if heading.contains("..") => Radix::Hexadecimal,
            None if are_bits && longest > 1 && !sheet.has_decimals => {
                return Err(at_heading(format!(
                    "the values may be binary or decimal; state the width, as in `{heading}[{}:0]`",
                    longest - 1
                )));
            }
            _ => Radix::Decimal,
        };
        let values: Vec<Option<Bits>> = cells
            .values
            .iter()
            .map(|(value, span)| bits_of(value, span, radix, stated))
            .try_collect()?;
        let width = stated
            .or(values.iter().flatten().map(Vec::len).max())
            .unwrap_or(1)
            .max(1);
        if width > WIDEST {
            return Err(Malformed::too_large(
                cells.heading.clone(),
                format!("a column can have up to {WIDEST} bits"),
            ));
        }
        if let Some((_, (value, span))) = values
            .iter()
            .zip(&cells.values)
            .find(|(bits, _)| bits.as_ref().is_some_and(|bits| bits.len() > width))
        {
            return Err(Malformed::new(
                span.clone(),
                format!("{} does not fit in {}", quote(value), count(width, "bit")),
            ));
        }
        let widened = |bits: Option<Bits>| match bits {
            Some(bits) => [vec![Some(false); width - bits.len()], bits].concat(),
            None => vec![None; width],
        };
        if stated.is_none() && width > 1 {
            name.bits = Some(names::Bits {
                first: width - 1,
                last: 0,
            });
        }
        Ok(Self {
            heading: cells.heading.clone(),
            name: (!is_unnamed).then_some(name),
            width,
            values: values.into_iter().map(widened).collect(),
            may_be_misread: radix == Radix::Hexadecimal
                && longest > 1
                && written
                    .iter()
                    .all(|value| value.bytes().all(|c| c.is_ascii_digit())),
        })
    }
}

/// Whether these values may be bits. Among bits that do not matter, each value must spell out the whole
/// word, or else `-1` and `0x10` would pass for bits.
fn are_bits(values: &[&str], width: usize) -> bool {
    let only = |allowed: &str| {
        values
            .iter()
            .all(|value| value.chars().all(|c| allowed.contains(c)))
    };
    let are_whole = values.iter().all(|value| value.len() == width);
    let are_hexadecimal = values
        .iter()
        .all(|value| value.len() > 2 && value.starts_with("0x"));
    only("01") || (only("01x-") && are_whole && !are_hexadecimal)
}

/// Whether a value says that none of its bits matters, however many there are.
fn is_free(value: &str) -> bool {
    ["x", "-"].contains(&value)
}

/// The bits of a value from the highest, or `None` if none matters.
fn bits_of(
    value: &str,
    span: &Span,
    radix: Radix,
    width: Option<usize>,
) -> Result<Option<Bits>, Malformed> {
    let unreadable = || {
        let found = if value.is_empty() {
            "an empty cell".into()
        } else {
            quote(value)
        };
        Malformed::new(
            span.clone(),
            format!(
                "expected a number, bits, or `x` or `-` for what does not matter, and found {found}"
            ),
        )
    };
    let is_bits = value.chars().all(|c| "01x-".contains(c));
    let number = match radix {
        _ if is_free(value) => return Ok(None),
        _ if value.is_empty() || value.len() > WIDEST => return Err(unreadable()),
        Radix::Binary => {
            return Ok(Some(
                value
                    .chars()
                    .map(|c| c.to_digit(2).map(|bit| bit == 1))
                    .collect(),
            ));
        }
        Radix::Hexadecimal if is_bits && Some(value.len()) == width => {
            return bits_of(value, span, Radix::Binary, width);
        }
        Radix::Hexadecimal => BigUint::parse_bytes(value.as_bytes(), 16),
        Radix::Decimal if ["true", "false"].contains(&value) => Some((value == "true").into()),
        Radix::Decimal => parse_number(value, span.clone()).ok(),
    };
    let number = number.ok_or_else(unreadable)?;
    Ok(Some(
        (0..number.bits())
            .rev()
            .map(|bit| Some(number.bit(bit)))
            .collect(),
    ))
}
