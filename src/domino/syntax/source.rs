//! Reads a text, line by line, into a board and whatever else was there.

use super::characters::Strokes;
use super::grammar::{Leaf, Parser};
use super::list::{self, ListFault, Problem};
use super::settings::Settings;
use super::source_map::SourceMap;
use super::titles::is_title;
use crate::domino::model::{Board, Cell, Place};
use crate::text::{Line, Node, Span, Text, Unchanged};
use std::ops::{ControlFlow, Range};

const ARROW: &str = "-->";
/// How far ahead the first string of a list is looked for, in bytes.
const LIST_LOOKAHEAD: usize = 512;

pub struct Source {
    pub board: Board,
    pub map: SourceMap,
    pub form: Form,
    pub settings: Settings,
    /// The width and height above the grid.
    pub size: Option<Span>,
    /// Where the lines start that have a character to report, in order.
    pub flawed: Vec<u32>,
    /// Where the titles and fences above and below the grid start, in order.
    pub titles: Vec<u32>,
    /// The rows whose lines hold more than cells, in order.
    parsed_rows: Vec<u32>,
}

pub enum Form {
    Plain,
    /// The expected result stands right of an arrow, which starts in this column.
    BesideResult {
        arrow: usize,
    },
    List {
        span: Span,
        faults: Vec<ListFault>,
        comments: Vec<Span>,
    },
}

struct SourceReader<'a> {
    text: &'a Text,
    parser: Parser,
    source: Source,
    starts: Vec<u32>,
    wide_rows: Vec<u32>,
    /// Lines below a row that look like titles. They are rows too if the grid goes on below them.
    doubtful: Vec<(u32, usize)>,
    /// The cells of those that turned out to be rows.
    late_cells: Vec<(Place, Cell)>,
}

/// What was read from an earlier version, its length, and what of it is still there.
pub type Earlier<'a> = (&'a Source, usize, Unchanged);

/// Why the lines are not read to the end.
enum Stop {
    List,
    /// A plain grid has turned out to have one, in this column.
    Arrow(usize),
}

pub fn read(text: &Text, earlier: Option<Earlier>) -> Source {
    let mut reader = SourceReader::new(text, Form::Plain);
    let flow = match earlier {
        Some(earlier) => reader.reread(earlier),
        None => reader.read_lines(text.all()),
    };
    if let ControlFlow::Break(Stop::Arrow(arrow)) = flow {
        // The lines above the arrow have a result beside them too.
        reader = SourceReader::new(text, Form::BesideResult { arrow });
        _ = reader.read_lines(text.all());
    }
    reader.finish()
}

impl Source {
    pub fn is_title(&self, line: &Line) -> bool {
        self.titles.binary_search(&(line.start as u32)).is_ok()
    }

    /// Whether the grid has characters that could not be read as cells. A push letter in lower case counts.
    pub fn has_flaws(&self, text: &Text) -> bool {
        let is_flawed = |&start: &u32| {
            let line = text.line_at(start as usize);
            let mut cells = self.grid_part(&line).chars().take_while(|&c| c != ';');
            cells.any(|c| c == '\t' || !(c.is_whitespace() || r"|/-\".contains(c)))
        };
        self.flawed.iter().any(is_flawed)
            || matches!(&self.form, Form::List { faults, .. } if !faults.is_empty())
    }

    pub fn strokes(&self, text: &Text) -> Strokes {
        Strokes::of(
            self.flawed
                .iter()
                .map(|&start| text.line_at(start as usize).text),
        )
    }

    /// The part of a line that is left of any arrow.
    pub fn grid_part<'a>(&self, line: &'a Line) -> &'a str {
        let Form::BesideResult { arrow } = self.form else {
            return &line.text;
        };
        let left = line.before(line.offset_of(arrow));
        if left.contains(';') { &line.text } else { left }
    }

    /// The part of a line that is right of the arrow, without its comment.
    pub fn result_part(&self, line: &Line) -> Option<Span> {
        let Form::BesideResult { arrow } = self.form else {
            return None;
        };
        let end = line.start + line.text.find(';').unwrap_or(line.text.len());
        let is_row = !line.text.trim_start().starts_with('@') && !self.is_title(line);
        let start = line.offset_of(arrow).min(end);
        let has_arrow = line.text[start - line.start..].starts_with(ARROW);
        is_row.then(|| start + if has_arrow { ARROW.len() } else { 0 }..end)
    }
}

impl<'a> SourceReader<'a> {
    fn new(text: &'a Text, form: Form) -> Self {
        let map = SourceMap::Lines {
            starts: Vec::new(),
            wide_rows: Vec::new(),
        };
        let source = Source {
            board: Board::default(),
            map,
            form,
            settings: Settings::default(),
            size: None,
            flawed: Vec::new(),
            titles: Vec::new(),
            parsed_rows: Vec::new(),
        };
        Self {
            text,
            parser: Parser::default(),
            source,
            starts: Vec::new(),
            wide_rows: Vec::new(),
            doubtful: Vec::new(),
            late_cells: Vec::new(),
        }
    }

    /// Only the lines that have changed are read, and those that are more than cells.
    fn reread(
        &mut self,
        (earlier, old_end, Unchanged { head, tail }): Earlier,
    ) -> ControlFlow<Stop> {
        let (Form::Plain, SourceMap::Lines { starts, .. }) = (&earlier.form, &earlier.map) else {
            return self.read_lines(self.text.all());
        };
        let end = self.text.end();
        let head = head.min(end).min(old_end);
        let tail = tail.min(end.min(old_end) - head);
        // A line is only whole if the bytes on both sides of its ends are, since CR may join LF.
        let rows_before =
            |offset: usize| starts.partition_point(|&start| (start as usize) < offset);
        let above = 0..rows_before(head).saturating_sub(1);
        let below = rows_before(old_end - tail + 1).max(1).min(starts.len())..starts.len();
        let moved = |start: u32| end - (old_end - start as usize);

        let first = if above.is_empty() {
            self.text.start()
        } else {
            starts[above.end] as usize
        };
        let last = starts.get(below.start).map_or(end, |&start| moved(start));
        self.take_over(earlier, above, |row| starts[row] as usize)?;
        self.read_lines(first..last)?;
        self.take_over(earlier, below, |row| moved(starts[row]))
    }

    fn take_over(
        &mut self,
        earlier: &Source,
        rows: Range<usize>,
        start_of: impl Fn(usize) -> usize,
    ) -> ControlFlow<Stop> {
        for row in rows {
            if earlier.parsed_rows.binary_search(&(row as u32)).is_ok() {
                self.read_line(&self.text.line_at(start_of(row)))?;
                continue;
            }
            let dominoes = self.source.board.domino_count();
            self.starts.push(start_of(row) as u32);
            self.source.board.copy_row(&earlier.board, row as u32);
            self.end_row(dominoes);
        }
        ControlFlow::Continue(())
    }

    fn read_lines(&mut self, span: Span) -> ControlFlow<Stop> {
        let mut lines = self
            .text
            .lines(span.clone())
            .take_while(|line| line.start < span.end);
        lines.try_for_each(|line| self.read_line(&line))
    }

    fn read_line(&mut self, line: &Line) -> ControlFlow<Stop> {
        let row = self.starts.len() as u32;
        let dominoes = self.source.board.domino_count();
        self.starts.push(line.start as u32);
        let is_plain_form = matches!(self.source.form, Form::Plain);
        // A row of nothing but cells is its own parse.

        if !(is_plain_form && self.source.board.try_push_row(line.text.as_bytes())) {
            self.source.parsed_rows.push(row);
            if !line.text.is_ascii() {
                self.wide_rows.push(row);
            }
            let mut cells = Vec::new();
            if self.source.settings.read(line, &mut self.parser) {
            } else if is_title(&line.text, &mut self.parser)
                && !(dominoes == 0 && self.opens_list(line) && line.text.contains('='))
            {
                self.doubtful.push((row, line.start));
            } else if is_plain_form && dominoes == 0 && self.opens_list(line) {
                self.read_list(line);
                return ControlFlow::Break(Stop::List);
            } else if is_plain_form && let Some(arrow) = arrow_column(&line.text) {
                return ControlFlow::Break(Stop::Arrow(arrow));
            } else {
                cells = self.cells_of(line);
            }
            self.source.board.append_row(cells);
        }
        self.end_row(dominoes);
        ControlFlow::Continue(())
    }

    fn end_row(&mut self, dominoes_above: usize) {
        if self.source.board.domino_count() == dominoes_above {
            return;
        }
        if dominoes_above > 0 {
            self.take_doubtful_as_rows();
        } else {
            self.take_doubtful_as_titles();
        }
    }

    fn finish(mut self) -> Source {
        self.take_doubtful_as_titles();
        if !self.late_cells.is_empty() {
            self.source.board = self.source.board.changed(&self.late_cells);
        }
        if !matches!(self.source.form, Form::List { .. }) {
            self.source.map = SourceMap::Lines {
                starts: self.starts,
                wide_rows: self.wide_rows,
            };
        }
        self.source.flawed.sort_unstable();
        self.source
    }

    /// Lines of words between two rows with dominoes are rows themselves.
    fn take_doubtful_as_rows(&mut self) {
        for (row, start) in std::mem::take(&mut self.doubtful) {
            for (column, cell) in (0..).zip(self.cells_of(&self.text.line_at(start))) {
                if cell != Cell::Empty {
                    self.late_cells.push((Place::new(row, column), cell));
                }
            }
        }
    }

    /// Lines of words above or below all the dominoes are titles.
    fn take_doubtful_as_titles(&mut self) {
        let starts = self.doubtful.drain(..).map(|(_, start)| start as u32);
        self.source.titles.extend(starts);
    }

    /// Also notes the line if it is the size, or has a character to report.
    fn cells_of(&mut self, line: &Line) -> Vec<Cell> {
        let text = self.source.grid_part(line);
        let mut cells = Vec::new();
        let mut done = 0;
        let mut is_flawed = false;
        for Node { kind, span } in self.parser.nodes(text) {
            cells.extend(text[done..span.start].chars().map(|_| Cell::Empty));
            done = span.start;
            match kind {
                Leaf::Comment => break,
                Leaf::Size
                    if self.source.board.domino_count() == 0
                        && self.source.size.is_none()
                        && is_blank(&text[span.end..]) =>
                {
                    self.source.size = Some(line.absolute(&span));
                }
                Leaf::Dominoes | Leaf::Push | Leaf::LowerPush => {
                    is_flawed |= kind == Leaf::LowerPush;
                    let glyphs = text[span.clone()]
                        .bytes()
                        .map(|glyph| glyph.to_ascii_uppercase());
                    cells.extend(glyphs.filter_map(Cell::from_glyph));
                    done = span.end;
                }
                _ => is_flawed = true,
            }
        }
        if is_flawed {
            self.source.flawed.push(line.start as u32);
        }
        cells
    }

    fn opens_list(&self, line: &Line) -> bool {
        // A size on a line of its own is read as the size line of any grid.
        let ahead = self
            .text
            .slice(line.start..self.text.floor(line.start + LIST_LOOKAHEAD));
        list::opens(&ahead)
    }

    fn read_list(&mut self, first: &Line) {
        self.take_doubtful_as_titles();
        let mut list = list::read(&self.text.slice(first.start..self.text.end()), first.start);
        for line in self.text.lines(list.end..self.text.end()) {
            let rest = &line.text[line.before(list.end).len()..];
            let is_own_line = line.start >= list.end;
            if is_blank(rest) || (is_own_line && self.source.settings.read(&line, &mut self.parser))
            {
            } else if is_own_line && is_title(rest, &mut self.parser) {
                self.source.titles.push(line.start as u32);
            } else {
                list.faults.push(ListFault {
                    span: line.end() - rest.trim_start().len()..line.end(),
                    problem: Problem::Unexpected,
                });
            }
        }
        list.faults.sort_by_key(|fault| fault.span.start);
        self.source.size = self.source.size.take().or(list.size);
        self.source.board = list.board;
        self.source.map = SourceMap::List {
            cells: list.cells,
            rows: list.rows,
        };
        self.source.form = Form::List {
            span: first.start..list.end,
            faults: list.faults,
            comments: list.comments,
        };
    }
}

/// Whether there is nothing but perhaps a comment.
fn is_blank(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    text.is_empty() || text.starts_with(';')
}

fn arrow_column(line: &str) -> Option<usize> {
    let (left, _) = line.split(';').next()?.split_once(ARROW)?;
    Some(left.chars().count())
}
