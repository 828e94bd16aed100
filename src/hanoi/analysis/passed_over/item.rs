//! The shape that the items of a list have.
//!
//! The judged move `Move disk 1 from A to C` gives the shape `DISK from FROM to TO`, and `[1, 0, 2]`
//! gives `( DISK , FROM , TO )`. Whatever stands before or after that is no part of the shape.

use super::tokens::{Token, tokens};
use crate::hanoi::model::Peg;
use crate::hanoi::syntax::Labels;
use crate::text::Span;

#[derive(PartialEq)]
pub struct ItemShape(Vec<Element>);

#[derive(PartialEq)]
enum Element {
    Slot(Field, Spelling),
    Literal(String),
    /// A bracket of any kind.
    Opening,
    Closing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Disk,
    From,
    To,
}

/// How a value looks. `[3, 2, 5]` has the shape of a move, although there is no peg 5.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Digit,
    Number,
    Capital,
    /// Letters and then digits, as in `d2`.
    Code,
    Word,
}

/// The tokens that stand in the slots of a shape.
#[derive(Default)]
pub struct Item<'a> {
    pub disk: Option<&'a str>,
    pub from: Option<&'a str>,
    pub to: &'a str,
    /// How many tokens the item has.
    pub length: usize,
}

impl ItemShape {
    /// The shape of a move whose `text` starts at the offset `start`, and has these fields.
    pub fn of(text: &str, start: usize, fields: &[(Field, Span)]) -> Self {
        let tokens = tokens(text, start);
        let field_of = |token: &Token| {
            fields
                .iter()
                .find(|(_, span)| span.contains(&token.span.start))
        };
        let first = tokens
            .iter()
            .position(|token| field_of(token).is_some())
            .unwrap_or(0);
        let end = tokens
            .iter()
            .rposition(|token| field_of(token).is_some())
            .map_or(0, |last| last + 1);
        let mut elements = Vec::new();
        for token in &tokens[first..end] {
            match field_of(token) {
                Some((field, span)) if span.end <= token.span.end => {
                    elements.push(Element::Slot(*field, Spelling::of(token.text)))
                }
                // A field of several words, such as `2nd smallest`, has one slot.
                Some(_) => {}
                None => elements.push(Element::Literal(token.text.into())),
            }
        }
        if first > 0 && tokens[first - 1].opens() && tokens.get(end).is_some_and(Token::closes) {
            elements.insert(0, Element::Opening);
            elements.push(Element::Closing);
        }
        Self(elements)
    }

    /// `[1, A, C]` and `(A, C)`, which may be moves beside a list of any shape.
    pub fn tuples() -> [Self; 2] {
        [
            Self::of(
                "(1,a,c)",
                0,
                &[(Field::Disk, 1..2), (Field::From, 3..4), (Field::To, 5..6)],
            ),
            Self::of("(a,c)", 0, &[(Field::From, 1..2), (Field::To, 3..4)]),
        ]
    }

    /// The item with which these tokens start, if they start with one.
    pub fn item<'a>(&self, tokens: &[Token<'a>], labels: &Labels) -> Option<Item<'a>> {
        if self.0.len() < 2 || tokens.len() < self.0.len() {
            return None;
        }
        let mut item = Item {
            length: self.0.len(),
            ..Item::default()
        };
        let mut names_place = false;
        for (element, token) in self.0.iter().zip(tokens) {
            let fits = match *element {
                Element::Opening => token.opens(),
                Element::Closing => token.closes(),
                Element::Literal(ref literal) => token.is_any(&[literal]),
                Element::Slot(Field::Disk, spelling) => {
                    item.disk = Some(token.text);
                    token.is_number() || (token.is_word() && Spelling::of(token.text) == spelling)
                }
                Element::Slot(field, spelling) => {
                    match field {
                        Field::From => item.from = Some(token.text),
                        _ => item.to = token.text,
                    }
                    let is_peg = peg_named(labels, token.text).is_some();
                    let looks_alike =
                        spelling != Spelling::Word && Spelling::of(token.text) == spelling;
                    // A plan names a disk such as `d2` as a place.
                    names_place |= is_peg || (looks_alike && spelling == Spelling::Code);
                    is_peg || looks_alike
                }
            };
            if !fits {
                return None;
            }
        }
        names_place.then_some(item)
    }
}

/// The peg that a word names. A letter that this answer does not use names none, although the reader would
/// take `C` for the centre beside `L` and `R`.
pub fn peg_named(labels: &Labels, word: &str) -> Option<Peg> {
    if !word.starts_with(char::is_alphanumeric) {
        return None;
    }
    let peg = labels.peg(word)?;
    let is_other_letter = word.len() == 1
        && labels.name(peg).len() == 1
        && !labels.name(peg).eq_ignore_ascii_case(word);
    (!is_other_letter).then_some(peg)
}

impl Spelling {
    fn of(word: &str) -> Self {
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        match word.as_bytes() {
            [b'0'..=b'9'] => Self::Digit,
            [b'A'..=b'Z'] => Self::Capital,
            _ if letters.is_empty() => Self::Number,
            _ if letters.len() < word.len() => Self::Code,
            _ => Self::Word,
        }
    }
}
