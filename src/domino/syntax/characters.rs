//! What a character that is no cell was probably meant to be.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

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

/// A corner becomes the diagonal domino that takes a chain round it.
const CORNERS: [(&str, char); 2] = [("┐┓╗╮└┗╚╰┬├", '/'), ("┌┏╔╭┘┛╝╯┴┤", '\\')];

const ACROSS: &str = "─━═";
const UPRIGHT: &str = "│┃║";

pub fn look_alike(c: char) -> Option<char> {
    let found = LOOK_ALIKES
        .iter()
        .chain(&CORNERS)
        .find(|(alikes, _)| alikes.contains(c));
    found.map(|&(_, meant)| meant)
}

pub fn is_corner(c: char) -> bool {
    CORNERS.iter().any(|(corners, _)| corners.contains(c))
}

pub fn is_invisible(c: char) -> bool {
    c != '\t' && c.width().unwrap_or(0) == 0
}

/// How a pasted picture draws its chains.
#[derive(Clone, Copy, PartialEq)]
pub enum Strokes {
    /// A stroke is a domino, which stands across the chain, as in `││┐`.
    Dominoes,
    /// A stroke is the way of the chain, and runs into its corners, as in `──┐`.
    Lines,
}

impl Strokes {
    /// It goes by which strokes stand beside the corners of these rows.
    pub fn of(rows: impl Iterator<Item: AsRef<str>>) -> Self {
        let mut across = 0;
        let mut upright = 0;
        for row in rows {
            let cells = row.as_ref().chars().take_while(|&c| c != ';');
            for pair in cells
                .tuple_windows::<(_, _)>()
                .map(<[char; 2]>::from)
                .filter(|pair| pair.iter().any(|&c| is_corner(c)))
            {
                across += usize::from(pair.iter().any(|&c| ACROSS.contains(c)));
                upright += usize::from(pair.iter().any(|&c| UPRIGHT.contains(c)));
            }
        }
        if across > upright {
            Self::Lines
        } else {
            Self::Dominoes
        }
    }

    /// What to write for a character that is not allowed. One that takes no room on the screen was
    /// not meant to be there, but an editor gives a control character a cell.
    pub fn intended(self, c: char) -> Option<char> {
        match self {
            Self::Lines if ACROSS.contains(c) => Some('|'),
            Self::Lines if UPRIGHT.contains(c) => Some('-'),
            _ => look_alike(c).or((c.is_control() || !is_invisible(c)).then_some(' ')),
        }
    }
}

/// Capitals for push letters, and spaces for no-break spaces.
pub fn standard(cells: &str) -> String {
    cells
        .chars()
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else {
                c.to_ascii_uppercase()
            }
        })
        .collect()
}
