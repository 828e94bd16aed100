//! How cells are written, and what a character that is no cell was probably meant to be.

use super::grid::Cell;
use super::rules::{Direction, Domino};
use crate::report::words::quote;
use crate::text::describe_undecodable;
use unicode_width::UnicodeWidthChar;

/// In the order of [`Direction::ALL`].
const LETTERS: [u8; 8] = *b"DCXZAQWE";
/// In the order of [`Domino::ALL`].
const SYMBOLS: [u8; 4] = *br"|/-\";

const LOOK_ALIKES: [(&str, char); 12] = [
    ("│┃║¦∣｜ǀ丨", '|'),
    ("─━═–—―−‐‑‒－_一ー", '-'),
    ("╱∕⁄／⧸", '/'),
    ("╲∖＼⧹⧵¥₩", '\\'),
    ("АΑＡ", 'A'),
    ("СϹＣ", 'C'),
    ("ЕΕＥ", 'E'),
    ("ХΧＸ×", 'X'),
    ("ΖＺ", 'Z'),
    ("Ｄ", 'D'),
    ("Ｑ", 'Q'),
    ("Ｗ", 'W'),
];

pub fn letter(way: Direction) -> char {
    LETTERS[way as usize].into()
}

pub fn symbol(domino: Domino) -> char {
    SYMBOLS[domino.ways()[0] as usize].into()
}

/// As in `right (D)`.
pub fn way_name(way: Direction) -> String {
    let names = ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"];
    format!("{} ({})", names[way as usize], letter(way))
}

/// The cell for a standing domino, or else an empty one. Free of branches, so that the compiler
/// can read a row many bytes at a time.
#[inline]
pub fn standing_cell(byte: u8) -> Cell {
    let of = |kind: usize| u8::from(byte == SYMBOLS[kind]) * Cell::standing(Domino::ALL[kind]).0;
    Cell(of(0) | of(1) | of(2) | of(3))
}

pub fn cell(c: char) -> Cell {
    let byte = u8::try_from(c).unwrap_or_default();
    match LETTERS.iter().position(|&letter| letter == byte) {
        Some(way) => Cell::start(Direction::ALL[way]),
        None => standing_cell(byte),
    }
}

/// How a cell shows in a result, or at one moment.
pub fn shown(cell: Cell) -> char {
    match cell.domino() {
        None => ' ',
        Some(_) if cell.is_fallen() => '#',
        Some(domino) if cell.is_standing() || cell.is_locked() => symbol(domino),
        Some(_) => letter(cell.way()),
    }
}

/// What to write for a character that is not allowed. An invisible one was not meant to be there.
pub fn intended(c: char) -> Option<char> {
    look_alike(c).or((!is_invisible(c)).then_some(' '))
}

pub fn look_alike(c: char) -> Option<char> {
    LOOK_ALIKES.iter().find(|(alikes, _)| alikes.contains(c)).map(|&(_, meant)| meant)
}

/// The likely reason why `run` is in the grid.
pub fn cause(run: &str) -> String {
    let is_word = run.chars().any(|c| c.is_alphabetic() && look_alike(c).is_none());
    let known = run.chars().find_map(|c| {
        let code = format!("U+{:04X}", c as u32);
        describe_undecodable(c).or_else(|| match (c, look_alike(c)) {
            ('@', _) => Some("`@` starts a setting only on a line of its own".into()),
            _ if is_word => None,
            ('\t', _) => Some("a tab counts as one cell, however wide it looks; use spaces".into()),
            ('#', _) => Some("`#` is a fallen domino; is this a pasted result? Comments start with `;`".into()),
            ('0'..='9', _) => Some("digits belong only in a size line above the grid, as in `19 8`".into()),
            (_, Some(meant)) => Some(format!("`{c}` ({code}) only looks like `{meant}`")),
            _ if is_invisible(c) || c.is_whitespace() => Some(format!("{code} is an invisible character")),
            _ => None,
        })
    });
    known.unwrap_or_else(|| match is_word {
        true => format!("{} is text, not push letters; comments start with `;`", quote(run)),
        false => format!(r"{} is neither a domino (| - / \) nor a push letter", quote(run)),
    })
}

fn is_invisible(c: char) -> bool {
    c != '\t' && c.width().unwrap_or(0) == 0
}
