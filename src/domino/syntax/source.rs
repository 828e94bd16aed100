//! Reads a text, line by line, into a board and whatever else was there.

use super::grammar::{Kind, Parser};
use super::list::{self, ListFault, Problem};
use super::settings::Settings;
use super::source_map::SourceMap;
use super::titles::is_title;
use crate::domino::model::{Board, Cell, Place};
use crate::text::{Line, Node, Span, Text};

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

struct Reader<'a> {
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

pub fn read(text: &Text) -> Source {
    let mut reader = Reader::new(text, Form::Plain);
    let Some(arrow) = reader.read() else {
        return reader.finish();
    };
    // The lines above the arrow have a result beside them too.
    let mut reader = Reader::new(text, Form::BesideResult { arrow });
    reader.read();
    reader.finish()
}

impl Source {
    pub fn is_title(&self, line: &Line) -> bool {
        self.titles.binary_search(&(line.start as u32)).is_ok()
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

impl<'a> Reader<'a> {
    fn new(text: &'a Text, form: Form) -> Self {
        let map = SourceMap::Lines {
            starts: Vec::new(),
            wide_rows: Vec::new(),
        };
        let source = Source {
            board: Board::with_capacity(text.end()),
            map,
            form,
            settings: Settings::default(),
            size: None,
            flawed: Vec::new(),
            titles: Vec::new(),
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

    /// Stops early with the column of an arrow, if a plain grid turns out to have one.
    fn read(&mut self) -> Option<usize> {
        for line in self.text.lines(self.text.all()) {
            let (row, dominoes) = (self.starts.len() as u32, self.source.board.domino_count());
            self.starts.push(line.start as u32);
            let is_plain_form = matches!(self.source.form, Form::Plain);
            // A row of nothing but cells is its own parse.
            if !(is_plain_form && self.source.board.try_push_row(line.text.as_bytes())) {
                self.wide_rows
                    .extend((!line.text.is_ascii()).then_some(row));
                let mut cells = Vec::new();
                if self.source.settings.read(&line, &mut self.parser) {
                } else if is_title(&line.text, &mut self.parser)
                    && !(dominoes == 0 && self.opens_list(&line) && line.text.contains('='))
                {
                    self.doubtful.push((row, line.start));
                } else if is_plain_form && dominoes == 0 && self.opens_list(&line) {
                    self.read_list(&line);
                    return None;
                } else if is_plain_form && let Some(arrow) = arrow_column(&line.text) {
                    return Some(arrow);
                } else {
                    cells = self.cells_of(&line);
                }
                self.source.board.push_row(cells);
            }
            if self.source.board.domino_count() > dominoes {
                self.settle_doubts(dominoes > 0);
            }
        }
        None
    }

    fn finish(mut self) -> Source {
        self.settle_doubts(false);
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

    fn settle_doubts(&mut self, are_rows: bool) {
        for (row, start) in std::mem::take(&mut self.doubtful) {
            if are_rows {
                let cells = (0..).zip(self.cells_of(&self.text.line_at(start)));
                self.late_cells.extend(
                    cells
                        .filter(|(_, cell)| *cell != Cell::Empty)
                        .map(|(column, cell)| (Place::new(row, column), cell)),
                );
            } else {
                self.source.titles.push(start as u32);
            }
        }
    }

    /// Also notes the line if it is the size, or has a character to report.
    fn cells_of(&mut self, line: &Line) -> Vec<Cell> {
        let text = self.source.grid_part(line);
        let (mut cells, mut done, mut is_flawed) = (Vec::new(), 0, false);
        for Node { kind, span } in self.parser.nodes(text) {
            cells.extend(text[done..span.start].chars().map(|_| Cell::Empty));
            done = span.start;
            match kind {
                Kind::Comment => break,
                Kind::Size
                    if self.source.board.domino_count() == 0
                        && self.source.size.is_none()
                        && is_blank(&text[span.end..]) =>
                {
                    self.source.size = Some(line.absolute(&span));
                }
                Kind::Dominoes | Kind::Push | Kind::LowerPush => {
                    is_flawed |= kind == Kind::LowerPush;
                    let glyphs = text[span.clone()]
                        .bytes()
                        .map(|glyph| glyph.to_ascii_uppercase());
                    cells.extend(glyphs.filter_map(Cell::from_glyph));
                    done = span.end;
                }
                _ => is_flawed = true,
            }
        }
        self.source
            .flawed
            .extend(is_flawed.then_some(line.start as u32));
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
        self.settle_doubts(false);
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
