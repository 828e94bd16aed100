//! The result, as it is printed and as an editor shows it beside the source.

use super::Dominoes;
use super::characters::shown;
use super::grid::{Cell, Grid, Place, Rectangle};
use crate::report::{Hint, Token, TokenKind};
use crate::text::{Line, Span, printable};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Editors stop drawing a line at about twice this.
const WIDEST_WITH_HINTS: usize = 5000;
const HOVER_WIDTH: u32 = 72;
const HOVER_HEIGHT: u32 = 12;

impl Dominoes {
    pub(super) fn print(&self, tick: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        let moment = tick.map(|tick| self.outcome.moment(tick));
        let grid = moment.as_ref().unwrap_or(&self.outcome.grid);
        let mut printed = Vec::new();
        for (row, line) in (0..).zip(self.text.lines(self.text.all())) {
            let (bytes, cells) = (line.text.as_bytes(), grid.row(row));
            printed.clear();
            if tick.is_none() && bytes.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte)) {
                // The same as below, in a form that the compiler does many bytes at a time.
                printed.extend(bytes.iter().zip(cells).map(|(&byte, cell)| if cell.is_fallen() { b'#' } else { byte }));
            } else {
                let each =
                    line.text.chars().zip(cells).map(|(c, &cell)| if cell.is_domino() { shown(cell) } else { c });
                printed.extend(printable(&each.collect::<String>()).bytes());
            }
            printed.push(b'\n');
            out.write_all(&printed)?;
        }
        Ok(())
    }

    pub(super) fn side_by_side(&self, within: Span) -> Vec<Hint> {
        let Some(bounds) = self.bounds else { return Vec::new() };
        let rows = self.line(bounds.first.row).start..self.line(bounds.last.row).next;
        let widest =
            *self.widest.get_or_init(|| self.text.lines(rows.clone()).map(|line| width(&line)).max().unwrap_or(0));
        if widest > WIDEST_WITH_HINTS {
            return Vec::new();
        }
        let hint = |line: Line| {
            let result = self.result_row(&line);
            let padding = " ".repeat(widest - width(&line) + 2);
            Hint { at: line.end(), label: format!("{padding}│{}", result.trim_end()) }
        };
        self.text.lines(within).filter(|line| rows.contains(&line.start)).map(hint).collect()
    }

    /// The result around `place`, in a frame whose arrows mark its row and column.
    pub(super) fn framed(&self, place: Place, bounds: Rectangle) -> (String, bool) {
        let Rectangle { first, last } = bounds.including(place);
        let window = |first: u32, last: u32, at: u32, size: u32| {
            let start = at.saturating_sub(size / 2).min((last + 1).saturating_sub(size)).max(first);
            start..(start + size).min(last + 1)
        };
        let rows = window(first.row, last.row, place.row, HOVER_HEIGHT);
        let columns = window(first.column, last.column, place.column, HOVER_WIDTH);
        let edge =
            |mark| columns.clone().map(|column| if column == place.column { mark } else { '─' }).collect::<String>();
        let mut picture = format!("┌{}┐\n", edge('↓'));
        for row in rows.clone() {
            let cells: String =
                columns.clone().map(|column| shown(self.outcome.grid.get(Place { row, column }))).collect();
            let (left, right) = if row == place.row { ('→', '←') } else { ('│', '│') };
            picture += &format!("{left}{cells}{right}\n");
        }
        picture += &format!("└{}┘", edge('↑'));
        let seen = Rectangle {
            first: Place { row: rows.start, column: columns.start },
            last: Place { row: rows.end - 1, column: columns.end - 1 },
        };
        (picture, !seen.contains(bounds.first) || !seen.contains(bounds.last))
    }

    pub(super) fn colours(&self, within: Span) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        for line in self.text.lines(within.clone()) {
            if self.is_stray(&line) {
                tokens.push(TokenKind::Comment.at(line.span()));
            }
            let cells = self.outcome.grid.cells[line.span()].iter().enumerate().filter(|(_, cell)| cell.is_domino());
            // Only a flawed row can have a domino after a character of more than one byte.
            let mut offsets = self.flaw(line.start).map(|_| line.text.char_indices().map(|(at, _)| at).enumerate());
            let dominoes = cells.filter_map(|(column, &cell)| {
                let at = offsets.as_mut().map_or(Some(column), |offsets| Some(offsets.find(|it| it.0 == column)?.1))?;
                Some((line.start + at, kind(cell)))
            });
            for (at, kind) in dominoes.skip_while(|(at, _)| *at < within.start).take_while(|(at, _)| *at < within.end) {
                match tokens.last_mut() {
                    Some(last) if last.kind == kind && last.span.end == at => last.span.end += 1,
                    _ => tokens.push(kind.at(at..at + 1)),
                }
            }
        }
        tokens
    }

    /// Without its comment or setting. A character that is not allowed stays, so that it can be seen.
    fn result_row(&self, line: &Line) -> String {
        let content = line.text.split(';').next().filter(|content| !content.trim_start().starts_with('@'));
        let (content, cells) = (content.unwrap_or_default(), &self.outcome.grid.cells[line.span()]);
        let mut row: Vec<u8> = match content.is_ascii() {
            true => content.into(),
            false => content.chars().map(|c| c.try_into().unwrap_or(b' ')).collect(),
        };
        for (byte, cell) in row.iter_mut().zip(cells) {
            let standing = if byte.is_ascii_graphic() { *byte } else { b' ' };
            *byte = if cell.is_fallen() { b'#' } else { standing };
        }
        String::from_utf8(row).unwrap_or_default()
    }
}

/// A row with every domino standing, as a player draws it before tick 0.
pub fn standing_row(grid: &Grid, row: u32) -> String {
    grid.row(row).iter().map(|cell| shown(cell.untouched())).collect::<String>().trim_end().into()
}

fn width(line: &Line) -> usize {
    if line.text.is_ascii() { line.text.len() } else { line.text.width() }
}

fn kind(cell: Cell) -> TokenKind {
    match cell {
        _ if cell.is_start() => TokenKind::Pushed,
        _ if cell.is_fallen() => TokenKind::Fallen,
        _ if cell.is_locked() => TokenKind::Locked,
        _ => TokenKind::Standing,
    }
}
