//! Reads a grid that is written as a list of row strings, or as a nested list of cells.

use crate::domino::model::{Board, Cell};
use crate::text::Span;

#[derive(Default)]
pub struct List {
    pub board: Board,
    /// Where each cell is written, and where each row starts among them.
    pub cells: Vec<(u32, u32)>,
    pub rows: Vec<u32>,
    /// The width and height that come before the rows.
    pub size: Option<Span>,
    pub faults: Vec<ListFault>,
    /// The `;` comments within it.
    pub comments: Vec<Span>,
    /// Where its last bracket ends.
    pub end: usize,
}

#[derive(Clone)]
pub struct ListFault {
    pub span: Span,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    /// A character in a string is no cell, or not a standard one.
    Cell(char),
    Unexpected,
    UnclosedString,
    UnclosedList,
    /// `\/` is one cell in JSON and two in Python.
    AmbiguousEscape,
    /// An item of a nested list is more than one cell.
    LongItem,
}

struct ListReader<'a> {
    text: &'a str,
    /// The offset of `text` in the whole.
    base: usize,
    at: usize,
    /// What `\/` stands for, if that is certain.
    escaped_slash: Option<&'static str>,
    row: Vec<Cell>,
    list: List,
}

/// Whether a list starts here, perhaps after a name and `=`, or a width and a height.
pub fn opens(text: &str) -> bool {
    let opening = without_name(text);
    let rest = opening
        .trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit() || ",[(".contains(c));
    opening[..opening.len() - rest.len()].contains(['[', '(']) && starts_string(rest)
}

/// `text` starts at offset `base`, and `opens` holds for it.
pub fn read(text: &str, base: usize) -> List {
    let at = text.len() - without_name(text).len();
    let mut reader = ListReader {
        text,
        base,
        at,
        escaped_slash: escaped_slash(&text[at..]),
        row: Vec::new(),
        list: List::default(),
    };
    if let Err(fault) = reader.read() {
        reader.list.faults.push(fault);
        reader.end_row();
        reader.at = text.len();
    }
    List {
        end: base + reader.at,
        ..reader.list
    }
}

fn without_name(text: &str) -> &str {
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " _".contains(c));
    after_name.strip_prefix('=').unwrap_or(text)
}

fn starts_string(text: &str) -> bool {
    text.strip_prefix(['r', 'R'])
        .unwrap_or(text)
        .starts_with(['"', '\''])
}

/// A JSON writer escapes every slash or none, and writes nothing that only Python reads.
fn escaped_slash(text: &str) -> Option<&'static str> {
    let cells = text
        .lines()
        .filter_map(|line| line.split(';').next())
        .collect::<String>()
        .replace(r"\\", "");
    let has_python_escape = cells
        .split('\\')
        .skip(1)
        .any(|escape| !escape.starts_with(['/', 'u', '"']));
    if has_python_escape || cells.contains(['\'', '(', 'r']) {
        return Some(r"\/");
    }
    (!cells.replace(r"\/", "").contains('/')).then_some("/")
}

impl ListReader<'_> {
    fn read(&mut self) -> Result<(), ListFault> {
        // For each open bracket: where it is, and whether strings stand directly in it.
        let mut open: Vec<usize> = Vec::new();
        let mut string_depth = None;
        let is_nested = self.is_nested();
        while let Some(c) = self.rest().chars().next() {
            let start = self.at;
            if starts_string(self.rest()) && *string_depth.get_or_insert(open.len()) == open.len() {
                self.string(is_nested)?;
                continue;
            }
            self.at += c.len_utf8();
            match c {
                '[' | '(' if string_depth.is_none_or(|depth| open.len() < depth) => {
                    open.push(start)
                }
                ']' | ')'
                    if open
                        .last()
                        .is_some_and(|&at| self.text[at..].starts_with('[') == (c == ']')) =>
                {
                    if is_nested && string_depth == Some(open.len()) {
                        self.end_row();
                    }
                    open.pop();
                    if open.is_empty() {
                        return Ok(());
                    }
                }
                '0'..='9' if string_depth.is_none() => {
                    self.list.size.get_or_insert(self.base + start..0).end = self.base + self.at
                }
                ';' => {
                    self.at += self.rest().find(['\r', '\n']).unwrap_or(self.rest().len());
                    self.list
                        .comments
                        .push(self.base + start..self.base + self.at);
                }
                _ if c == ',' || c.is_whitespace() => {}
                _ => return Err(self.fault(start..self.at, Problem::Unexpected)),
            }
        }
        let bracket = open.last().copied().unwrap_or(0);
        Err(self.fault(bracket..bracket + 1, Problem::UnclosedList))
    }

    /// Whether two brackets open just before the first string, with no size between them.
    fn is_nested(&self) -> bool {
        let opening = self.rest().split(['"', '\'']).next().unwrap_or_default();
        let after_size = opening
            .rsplit(|c: char| c.is_ascii_digit())
            .next()
            .unwrap_or_default();
        after_size.matches(['[', '(']).count() > 1
    }

    fn string(&mut self, is_one_cell: bool) -> Result<(), ListFault> {
        let start = self.at;
        let cells_before = self.row.len();
        let is_raw = self.rest().starts_with(['r', 'R']);
        self.at += usize::from(is_raw);
        let quote = char::from(self.text.as_bytes()[self.at]);
        self.at += 1;
        loop {
            match self.rest().chars().next() {
                None | Some('\r' | '\n') => {
                    return Err(self.fault(start..self.at, Problem::UnclosedString));
                }
                Some(c) if c == quote => break,
                Some('\\') if !is_raw => self.escape(quote)?,
                Some(c) => self.cell(c, c.len_utf8()),
            }
        }
        if is_one_cell && self.row.len() == cells_before {
            self.cell(' ', 0);
        }
        self.at += 1;
        if !is_one_cell {
            self.end_row();
        } else if self.row.len() > cells_before + 1 {
            return Err(self.fault(start..self.at, Problem::LongItem));
        }
        let next = self.rest().trim_start();
        if starts_string(next) {
            // Python would join the two strings into one row.
            let at = self.text.len() - next.len();
            return Err(self.fault(at..at + 1, Problem::Unexpected));
        }
        Ok(())
    }

    fn escape(&mut self, quote: char) -> Result<(), ListFault> {
        let code = self
            .rest()
            .strip_prefix("\\u")
            .and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
        match (
            code.and_then(char::from_u32),
            self.rest()[1..].chars().next(),
        ) {
            (Some(c), _) => self.cell(c, 6),
            (_, Some(c)) if c == '\\' || c == quote => self.cell(c, 2),
            (_, Some('/')) if self.escaped_slash == Some("/") => self.cell('/', 2),
            (_, Some('/')) if self.escaped_slash.is_none() => {
                return Err(self.fault(self.at..self.at + 2, Problem::AmbiguousEscape));
            }
            (_, Some(c)) if c.is_ascii_lowercase() => {
                return Err(self.fault(self.at..self.at + 2, Problem::Unexpected));
            }
            // Python keeps a backslash that escapes nothing.
            _ => self.cell('\\', 1),
        }
        Ok(())
    }

    fn cell(&mut self, c: char, length: usize) {
        let span = self.at..self.at + length;
        let of = |c: char| Cell::from_glyph(c.try_into().ok()?);
        if of(c).is_none() {
            self.list
                .faults
                .push(self.fault(span.clone(), Problem::Cell(c)));
        }
        self.row
            .push(of(c.to_ascii_uppercase()).unwrap_or(Cell::Empty));
        self.list.cells.push((
            (self.base + span.start) as u32,
            (self.base + span.end) as u32,
        ));
        self.at = span.end;
    }

    fn end_row(&mut self) {
        self.list
            .rows
            .push((self.list.cells.len() - self.row.len()) as u32);
        self.list.board.append_row(self.row.drain(..));
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn fault(&self, span: Span, problem: Problem) -> ListFault {
        ListFault {
            span: self.base + span.start..self.base + span.end,
            problem,
        }
    }
}
