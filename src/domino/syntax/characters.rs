//! What a character that is no cell was probably meant to be.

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

/// What to write for a character that is not allowed. An invisible one was not meant to be there.
pub fn intended(c: char) -> Option<char> {
    look_alike(c).or((!is_invisible(c)).then_some(' '))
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
