//! Reads a text into a grid, and notes what else was there.
//!
//! A row's cells lie at the same index in the grid as its bytes do in the text, so in an ASCII row
//! a cell's index is its offset.

use super::LANGUAGE;
use super::characters::{cell, standing_cell};
use super::grid::{Cell, Grid, Place, Rectangle};
use crate::text::{Line, LineParser, Node, Span, Text};

#[derive(Default)]
pub struct Source {
    pub grid: Grid,
    pub letters: Vec<Place>,
    pub dominoes: usize,
    /// The smallest rectangle around the dominoes.
    pub bounds: Option<Rectangle>,
    /// Where the lines that hold a setting start.
    pub settings: Vec<usize>,
    pub size: Option<Span>,
    /// Where the lines start that have a character to report, or are a title or a fence.
    pub flawed: Vec<(usize, Flaw)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    Characters,
    StrayText,
}

pub fn read(text: &Text) -> Source {
    let mut source = Source::default();
    source.grid.cells = Vec::with_capacity(text.end());
    source.grid.cells.resize(text.start(), Cell::EMPTY);
    let mut parser = LineParser::new(LANGUAGE.grammar);
    // Lines that are titles unless the grid goes on below them.
    let mut titles = Vec::new();
    for line in text.lines(text.all()) {
        let row = source.grid.rows.len() as u32;
        source.grid.rows.push(line.start as u32);
        let is_plain = source.read_plain(&line);
        source.grid.cells.resize(line.next, Cell::EMPTY);
        if !is_plain {
            let nodes = parser.parse(&line.text);
            if is_stray(&line.text, &nodes) {
                source.grid.cells[line.span()].fill(Cell::EMPTY);
                titles.push(row);
                continue;
            }
            source.read_parsed(&line, &nodes);
        }
        let had_grid = source.bounds.is_some();
        if source.take_stock(row, &line) {
            source.settle(titles.drain(..), had_grid, text, &mut parser);
        }
    }
    source.settle(titles.into_iter(), false, text, &mut parser);
    source.grid.rows.push(text.end() as u32);
    source.flawed.sort_by_key(|&(start, _)| start);
    source
}

impl Source {
    /// One line alone, as a row inside a grid. `None` if it is a setting, or could be a size line.
    pub fn of_row(line: &Line) -> Option<Self> {
        let line = Line { start: 0, text: line.text.as_ref().into(), next: line.next - line.start };
        let mut source = Self::default();
        let is_plain = source.read_plain(&line);
        source.grid.cells.resize(line.next, Cell::EMPTY);
        if !is_plain {
            source.read_parsed(&line, &LineParser::new(LANGUAGE.grammar).parse(&line.text));
        }
        source.take_stock(0, &line);
        (source.settings.is_empty() && source.size.is_none()).then_some(source)
    }

    /// A row of nothing but standing dominoes and spaces is its own parse.
    fn read_plain(&mut self, line: &Line) -> bool {
        // Much of a large grid is the margin to either side.
        let is_blank = |part: &&[u8]| *part == [b' '; 32];
        let margin = 32 * line.text.as_bytes().chunks(32).take_while(is_blank).count();
        let bytes = &line.text.as_bytes()[margin..];
        let bytes = &bytes[..bytes.len() - 32 * bytes.rchunks(32).take_while(is_blank).count()];
        self.grid.cells.resize(line.start + margin, Cell::EMPTY);
        self.grid.cells.extend(bytes.iter().map(|&byte| standing_cell(byte)));
        let cells = &mut self.grid.cells[line.start + margin..];
        let is_other = |(&byte, cell): (&u8, &Cell)| (byte != b' ') & !cell.is_domino();
        if !bytes.iter().zip(&*cells).fold(false, |any, pair| any | is_other(pair)) {
            return true;
        }
        // So is one with push letters among them.
        bytes.iter().zip(cells).all(|(&byte, slot)| {
            if is_other((&byte, slot)) {
                *slot = cell(byte.into());
            }
            byte == b' ' || slot.is_domino()
        })
    }

    fn read_parsed(&mut self, line: &Line, nodes: &[Node]) {
        let cells = &mut self.grid.cells[line.span()];
        cells.fill(Cell::EMPTY);
        let is_alone = nodes.iter().filter(|node| &*node.kind != "comment").count() == 1;
        let (mut column, mut done, mut is_flawed) = (0, 0, false);
        for node in nodes {
            column += line.text[done..node.span.start].chars().count();
            done = node.span.start;
            match &*node.kind {
                "comment" | "value" => {}
                "name" => self.settings.push(line.start),
                "size" if is_alone && self.bounds.is_none() && self.size.is_none() => {
                    self.size = Some(line.absolute(&node.span));
                }
                kind @ ("dominoes" | "push" | "lower_push") => {
                    is_flawed |= kind == "lower_push";
                    for (slot, c) in cells[column..].iter_mut().zip(line.text[node.span.clone()].chars()) {
                        *slot = cell(c.to_ascii_uppercase());
                    }
                }
                _ => is_flawed = true,
            }
        }
        if is_flawed {
            self.flawed.push((line.start, Flaw::Characters));
        }
    }

    /// Counts a row's dominoes in, and says whether it has any.
    fn take_stock(&mut self, row: u32, line: &Line) -> bool {
        let cells = &self.grid.cells[line.span()];
        let (mut first, mut last) = (None, None);
        // Sums of at most 128 fit in a byte, which lets the compiler add many at once.
        for (start, part) in (0..).step_by(128).zip(cells.chunks(128)) {
            let (count, all) =
                part.iter().fold((0u8, 0), |(count, all), cell| (count + u8::from(cell.is_domino()), all | cell.0));
            if count > 0 {
                self.dominoes += usize::from(count);
                first = first.or(Some((start, part)));
                last = Some((start, part));
            }
            if Cell(all).is_start() {
                let starts = (start..).zip(part).filter(|(_, cell)| cell.is_start());
                self.letters.extend(starts.map(|(column, _)| Place { row, column }));
            }
        }
        let first = first.and_then(|(start, part)| Some(start + part.iter().position(|cell| cell.is_domino())? as u32));
        let last = last.and_then(|(start, part)| Some(start + part.iter().rposition(|cell| cell.is_domino())? as u32));
        for place in first.into_iter().chain(last).map(|column| Place { row, column }) {
            self.bounds = Some(self.bounds.unwrap_or(Rectangle::around(place)).including(place));
        }
        first.is_some()
    }

    /// Lines that look like titles are rows like any other if they turn out to be inside the grid.
    fn settle(&mut self, titles: impl Iterator<Item = u32>, inside: bool, text: &Text, parser: &mut LineParser) {
        for row in titles {
            let start = self.grid.rows[row as usize] as usize;
            if inside {
                let line = text.line_at(start);
                self.read_parsed(&line, &parser.parse(&line.text));
                self.take_stock(row, &line);
            } else {
                self.flawed.push((start, Flaw::StrayText));
            }
        }
    }
}

/// Whether a line looks like a title or a Markdown fence.
fn is_stray(line: &str, nodes: &[Node]) -> bool {
    let (mut letters, mut dominoes, mut has_word) = (0, 0, false);
    for Node { kind, span } in nodes {
        let text = &line[span.clone()];
        let length = text.chars().count();
        match &**kind {
            "dominoes" if text.split(' ').any(|run| run.len() > 1) => return false,
            "dominoes" => dominoes += text.split_whitespace().count(),
            "push" | "lower_push" => {
                let is_domino = |c: char| standing_cell(c.try_into().unwrap_or_default()).is_domino();
                let is_beside = line[..span.start].ends_with(is_domino) || line[span.end..].starts_with(is_domino);
                if length == 1 && is_beside {
                    return false;
                }
                letters += length;
            }
            "word" => {
                letters += length;
                has_word |= length >= 3;
            }
            _ => {}
        }
    }
    let fence = line.trim().strip_prefix("```").or_else(|| line.trim().strip_prefix("~~~"));
    (has_word && letters > dominoes) || (fence.is_some() && dominoes == 0)
}
