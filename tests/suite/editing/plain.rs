//! A plain model of a grid's text, which shares no code with the product.

use crate::support::read;
use std::collections::BTreeMap;

/// By line and column, from 1.
pub type Cells = BTreeMap<(i64, i64), char>;

/// Each line's number, and the column from which it is a comment or a setting.
fn starts_of_text(text: &str) -> impl Iterator<Item = (i64, &str, usize)> {
    (1..)
        .zip(text.lines())
        .map(|(number, line)| (number, line, line.find([';', '@']).unwrap_or(usize::MAX)))
}

pub fn cells(text: &str) -> Cells {
    let mut cells = Cells::new();
    for (number, line, end) in starts_of_text(text) {
        let glyphs = (1..)
            .zip(line.chars().take(end))
            .filter(|(_, glyph)| *glyph != ' ');
        cells.extend(glyphs.map(|(column, glyph)| ((number, column), glyph)));
    }
    cells
}

pub fn is_under_text(text: &str, (line, column): (i64, i64)) -> bool {
    starts_of_text(text).any(|(number, _, end)| number == line && column as usize > end)
}

pub fn comments(text: &str) -> Vec<&str> {
    let comments = text.lines().flat_map(|line| line.split(';').skip(1));
    let mut all: Vec<_> = comments.map(str::trim).collect();
    all.sort();
    all
}

pub fn shifted(cells: &Cells, (down, right): (i64, i64)) -> Cells {
    cells
        .iter()
        .map(|(&(line, column), &glyph)| ((line + down, column + right), glyph))
        .collect()
}

/// The cells of an example gate, with its top left corner there.
pub fn gate(name: &str, (line, column): (i64, i64)) -> Cells {
    let cells = cells(&read(&format!("tests/data/gates/{name}.dom")));
    let top = cells.keys().next().unwrap().0;
    shifted(&cells, (line - top, column - 1))
}

pub fn rows(cells: &Cells) -> Vec<String> {
    let mut rows = vec![String::new(); cells.keys().last().unwrap().0 as usize];
    for (&(line, column), &glyph) in cells {
        let row = &mut rows[line as usize - 1];
        *row = format!("{row:width$}{glyph}", width = column as usize - 1);
    }
    rows
}
