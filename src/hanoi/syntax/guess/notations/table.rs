//! CSV, TSV and Markdown tables. The heading says what each column holds.

use super::arrow::ArrowParser;
use super::keys::{Field, field, only_word};
use super::parse::{Found, MoveParser, Parse, Sample};
use super::sentence::SentenceParser;
use crate::hanoi::syntax::guess::lex::{Token, lex};
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::stacks::{self, Stack};
use crate::hanoi::syntax::guess::vocabulary::{TokenKind, disk_letter, is_disk_code};
use crate::hanoi::syntax::shape::Broken;
use crate::hanoi::syntax::sizes::Size;
use crate::text::Span;
use itertools::Itertools;

const DELIMITERS: [char; 5] = ['|', '\t', ',', ';', ' '];

#[derive(Debug, PartialEq)]
struct Table {
    delimiter: char,
    columns: Vec<Column>,
}

#[derive(Debug, PartialEq)]
enum Column {
    Field(Field),
    /// A whole move, such as `A -> C`.
    Move,
    /// The disks on the peg with this label.
    Stack(String),
    /// It has the name of an earlier column, so it belongs to a second move.
    Repeated,
}

/// Learns the table from the last heading, since the last table of an answer is the one that counts.
pub fn learn(sample: &Sample) -> Option<Box<dyn MoveParser>> {
    let mut lines = sample.lines.iter().rev();
    let table = lines.find_map(|line| Table::with_heading(line))?;
    Some(Box::new(table))
}

/// A first test, which is cheap enough to ask of every line of an answer.
pub fn may_be_heading(line: &str) -> bool {
    let has_either = |one, other| memchr::memchr2(one, other, line.as_bytes()).is_some();
    line.len() <= 200
        && (line.starts_with('|') || !has_either(b':', b'=') && !has_either(b'>', b'{'))
}

impl Table {
    fn with_heading(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS
            .into_iter()
            .find(|&delimiter| line.trim().contains(delimiter))?;
        let is_spaced = delimiter == ' ';
        let is_prose = is_spaced && line.contains(|c: char| c.is_ascii_digit() || c == '#');
        if !may_be_heading(line) || is_prose || line.starts_with("# ") {
            return None;
        }
        let names = cells(line, delimiter)
            .into_iter()
            .map(|cell| &line[cell])
            .collect_vec();
        let has_clause = names.iter().any(|name| name.split_whitespace().count() > 5);
        if !(2..=16).contains(&names.len()) || (delimiter != '|' && has_clause) {
            return None;
        }
        let mut table = Self {
            delimiter,
            columns: Vec::new(),
        };
        // Words that are only parted by single spaces are a heading only if each is a known one.
        let is_loose = is_spaced && !line.trim().contains("  ");
        for name in &names {
            let column = Column::named(name, &table.columns, &names);
            if is_loose && !matches!(column, Column::Field(field) if field != Field::Other) {
                return None;
            }
            table.columns.push(column);
        }
        if table.has(Field::To) && (table.has(Field::From) || table.has(Field::Disk)) {
            return Some(table);
        }
        if is_spaced || !(table.has(Field::Step) || table.has(Field::Disk)) {
            return None;
        }
        let index = table.column_of_whole_move(&names)?;
        table.columns[index] = Column::Move;
        Some(table)
    }

    fn has(&self, field: Field) -> bool {
        self.columns.contains(&Column::Field(field))
    }

    /// With no column for the destination, one that is called a move holds all of it.
    fn column_of_whole_move(&self, names: &[&str]) -> Option<usize> {
        let first_group = self
            .columns
            .iter()
            .take_while(|column| **column != Column::Repeated)
            .count();
        names[..first_group].iter().rposition(|name| {
            let name = name.trim_matches(['*', ' ']).to_lowercase();
            ["move", "action", "from"]
                .iter()
                .any(|start| name.starts_with(start))
        })
    }

    /// Whether a row has a cell for each column. A remark in brackets may follow a Markdown row.
    fn is_aligned(&self, text: &str, cells: &[Span]) -> bool {
        let ends_in_remark = text.starts_with('|') && text.ends_with(')');
        cells.len() == self.columns.len()
            || (ends_in_remark && cells.len() == self.columns.len() + 1)
    }

    /// Whether the move's cells can be found in a row. With a cell too many, nobody knows which was
    /// split, so the move must come before every column that could be.
    fn can_read(&self, text: &str, cells: &[Span]) -> bool {
        let last_needed = self.columns.iter().rposition(|column| {
            matches!(
                column,
                Column::Move | Column::Field(Field::Disk | Field::From | Field::To)
            )
        });
        let first_that_may_split = self
            .columns
            .iter()
            .position(|column| matches!(column, Column::Stack(_) | Column::Field(Field::Other)));
        last_needed < Some(cells.len())
            && (self.is_aligned(text, cells) || first_that_may_split >= last_needed)
    }
}

/// What the cells of one row have given.
#[derive(Default)]
struct Row {
    found: Found,
    to: Option<Span>,
    /// The cell of the disk or of the source cannot be read.
    is_faulty: bool,
    /// Some cell that should name a peg has words in it.
    names_pegs: bool,
}

/// A cell's place in its row, and its tokens.
struct Cell {
    span: Span,
    tokens: Vec<Token>,
}

impl Column {
    /// The column with this name, after the `earlier` ones, in a heading with `all` these names.
    fn named(name: &str, earlier: &[Self], all: &[&str]) -> Self {
        if all[..earlier.len()].contains(&name) && field(name) != Field::Other {
            return Self::Repeated;
        }
        let tokens = lex(name);
        let is_literal = |name: &&str| {
            lex(name)
                .iter()
                .any(|token| matches!(token.kind, TokenKind::From | TokenKind::To))
        };
        let field = match field(name) {
            // Beside `from` and `to`, a column called `source` shows that peg.
            Field::From | Field::To
                if !is_literal(&name) && all.iter().copied().filter(is_literal).count() >= 2 =>
            {
                Field::Other
            }
            field if earlier.contains(&Self::Field(field)) => Field::Other,
            field => field,
        };
        match only_word(&tokens).filter(|word| field == Field::Other && word.kind.is_value()) {
            Some(word) => Self::Stack(name[word.span.clone()].into()),
            None => Self::Field(field),
        }
    }
}

impl MoveParser for Table {
    fn is_heading(&self, line: &str) -> bool {
        let could_be = line.bytes().filter(u8::is_ascii_alphabetic).count() >= 5
            && !line
                .trim_start_matches(['|', ' '])
                .starts_with(|c: char| c.is_ascii_digit());
        could_be && Self::with_heading(line).as_ref() == Some(self)
    }

    fn read(&self, phrase: &Phrase) -> Parse {
        let text = phrase.text;
        let cells = cells(text, self.delimiter);
        if !self.can_read(text, &cells) {
            return Parse::NotMine;
        }
        let is_aligned = self.is_aligned(text, &cells);
        let mut row = Row::default();
        for (column, span) in self.columns.iter().zip(cells) {
            let cell = Cell::at(phrase, span);
            match column {
                Column::Repeated if !cell.is_empty() => return Parse::Broken(Broken::TwoGroups),
                Column::Field(field) => row.add_field(phrase, *field, cell),
                Column::Move => {
                    row.names_pegs = !cell.is_empty();
                    row.to = whole_move(text, &cell.span, &mut row.found);
                }
                Column::Stack(label) if is_aligned => {
                    if let Some(stack) = stacks::read_stack(text, &cell.tokens, cell.span.start) {
                        row.found.stacks.push(Stack {
                            label: Some(label.clone()),
                            ..stack
                        });
                    }
                }
                Column::Stack(_) | Column::Repeated => row.add_field(phrase, Field::Other, cell),
            }
        }
        row.finish(text)
    }
}

impl Cell {
    fn at(phrase: &Phrase, span: Span) -> Self {
        let mut tokens = lex(&phrase.text[span.clone()]);
        for token in &mut tokens {
            token.span = span.start + token.span.start..span.start + token.span.end;
            if token.kind == TokenKind::Word {
                token.kind = phrase.kind_at(&token.span);
            }
        }
        Self { span, tokens }
    }

    fn is_empty(&self) -> bool {
        self.tokens.iter().all(|token| token.kind.is_mark())
    }
}

impl Row {
    fn add_field(&mut self, phrase: &Phrase, field: Field, cell: Cell) {
        let text = phrase.text;
        let word = only_word(&cell.tokens).map(|word| word.span.clone());
        let is_number = |word: &Span| {
            phrase.kind_at(word) == TokenKind::Number || is_disk_code(&text[word.clone()])
        };
        let is_letter = |word: &Span| disk_letter(&text[word.clone()]).is_some();
        match field {
            Field::Step => self.found.step = word.filter(is_number),
            Field::StepOrDisk => self.found.lead = word.filter(is_number),
            Field::Disk => {
                let words = cell
                    .tokens
                    .iter()
                    .filter(|token| !token.kind.is_mark() && token.kind != TokenKind::Disk);
                let size = words
                    .map(|token| token.span.clone())
                    .reduce(|first, last| first.start..last.end);
                let size = size.filter(|size| Size::of(&text[size.clone()]).is_some());
                self.found.disk = word
                    .filter(|word| is_number(word) || is_letter(word))
                    .or(size);
                let is_described = cell
                    .tokens
                    .iter()
                    .any(|token| token.kind == TokenKind::Word);
                self.is_faulty |= self.found.disk.is_none() && !is_described;
            }
            Field::From => {
                self.is_faulty |= word.is_none();
                self.names_pegs |= !cell.is_empty();
                self.found.from = word;
            }
            Field::To => {
                self.names_pegs |= !cell.is_empty();
                self.to = word;
            }
            Field::Other => match stacks::read_position(text, &cell.tokens) {
                Some(stacks) => self.found.stacks.extend(stacks),
                None if cell.is_empty() => {}
                None => self.found.extras.push(cell.span),
            },
        }
    }

    fn finish(self, text: &str) -> Parse {
        let found = self.found;
        // A peg in a column that is not understood may be the source, which must not go unjudged.
        let is_peg = |cell: &Span| cell.len() <= 2 && TokenKind::of(&text[cell.clone()]).is_value();
        if self.to.is_some() && found.from.is_none() && found.extras.iter().any(is_peg) {
            return Parse::Broken(Broken::Ambiguous);
        }
        let is_whole = !self.is_faulty && (found.from.is_some() || found.disk.is_some());
        let only_shows_start = match &found.step {
            Some(step) => &text[step.clone()] == "0",
            None => !self.names_pegs && !found.stacks.is_empty(),
        };
        match self.to {
            Some(to) if is_whole => Parse::Move(Found { to, ..found }),
            None if only_shows_start => Parse::Stacks(found.stacks),
            _ if found.step.is_some() => Parse::Broken(Broken::Incomplete),
            _ => Parse::NotMine,
        }
    }
}

/// Reads a cell as an arrow or a sentence, and gives its destination.
fn whole_move(text: &str, cell: &Span, found: &mut Found) -> Option<Span> {
    let phrase = Phrase::new(&text[cell.clone()]);
    let as_arrow = ArrowParser.read(&phrase).into_move();
    let inner = as_arrow.or_else(|| SentenceParser.read(&phrase).into_move())?;
    let shift = |span: Span| cell.start + span.start..cell.start + span.end;
    found.from = inner.from.map(shift);
    found.disk = inner.disk.or(inner.lead).map(shift).or(found.disk.take());
    found
        .extras
        .extend(inner.extras.into_iter().chain(inner.tail).map(shift));
    Some(shift(inner.to))
}

/// The cells of a row, without the spaces around them. A delimiter within quotes or brackets is part of its cell.
fn cells(line: &str, delimiter: char) -> Vec<Span> {
    let mut cells = Vec::new();
    let mut start = 0;
    let mut depth = 0u32;
    let mut is_quoted = false;
    for (at, c) in line.char_indices().chain([(line.len(), delimiter)]) {
        match c {
            _ if c == delimiter && (at == line.len() || (depth == 0 && !is_quoted)) => {
                let cell = line[start..at].trim_start();
                let is_border = cell.trim().is_empty()
                    && (delimiter == ' ' || (delimiter == '|' && (start == 0 || at == line.len())));
                if !is_border {
                    cells.push(at - cell.len()..at - cell.len() + cell.trim_end().len());
                }
                start = (at + 1).min(line.len());
            }
            '"' => is_quoted = !is_quoted,
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    cells
}
