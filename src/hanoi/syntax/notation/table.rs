//! CSV, TSV and Markdown tables. The heading says what each column holds.

use super::arrow::ArrowParser;
use super::keys::{Field, field, only_word};
use super::parse::{Found, MoveParser, Parse, Sample};
use super::sentence::SentenceParser;
use crate::hanoi::syntax::lex::{Token, lex};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::Broken;
use crate::hanoi::syntax::stacks::{self, Stack};
use crate::hanoi::syntax::vocabulary::TokenKind::*;
use crate::hanoi::syntax::vocabulary::{TokenKind, disk_letter, is_disk_code};
use crate::text::Span;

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

/// From the last heading, since the last table of an answer is the one that counts.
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
        let is_prose = !may_be_heading(line)
            || (delimiter == ' ' && line.contains(|c: char| c.is_ascii_digit() || c == '#'));
        if is_prose || line.starts_with("# ") {
            return None;
        }
        let names: Vec<&str> = cells(line, delimiter)
            .into_iter()
            .map(|cell| &line[cell])
            .collect();
        // Words that are only parted by single spaces are a heading only if each is a known one.
        let is_loose = delimiter == ' ' && !line.trim().contains("  ");
        if !(2..=16).contains(&names.len())
            || (delimiter != '|' && names.iter().any(|name| name.split_whitespace().count() > 5))
        {
            return None;
        }
        let mut columns: Vec<Column> = Vec::new();
        for name in &names {
            let is_repeated = names[..columns.len()].contains(name) && field(name) != Field::Other;
            let column = if is_repeated {
                Column::Repeated
            } else {
                Column::named(name, &columns, &names)
            };
            if is_loose && !matches!(column, Column::Field(field) if field != Field::Other) {
                return None;
            }
            columns.push(column);
        }
        let has = |field| columns.contains(&Column::Field(field));
        let has_parts = has(Field::To) && (has(Field::From) || has(Field::Disk));
        if !has_parts && delimiter != ' ' {
            // With no column for the destination, one that is called a move holds all of it.
            let is_move = |name: &&str| {
                let name = name.trim_matches(['*', ' ']).to_lowercase();
                name.starts_with("move") || name.starts_with("action") || name.starts_with("from")
            };
            let first_group = columns
                .iter()
                .position(|column| *column == Column::Repeated)
                .unwrap_or(names.len());
            let index = names[..first_group]
                .iter()
                .rposition(is_move)
                .filter(|_| has(Field::Step) || has(Field::Disk))?;
            columns[index] = Column::Move;
        } else if !has_parts {
            return None;
        }
        Some(Self { delimiter, columns })
    }
}

impl Column {
    fn named(name: &str, earlier: &[Self], all: &[&str]) -> Self {
        let tokens = lex(name);
        let is_literal = |name: &&str| {
            lex(name)
                .iter()
                .any(|token| matches!(token.kind, From | To))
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
        let cells = cells(phrase.text, self.delimiter);
        let needed = self.columns.iter().rposition(|column| match column {
            Column::Field(field) => matches!(field, Field::Disk | Field::From | Field::To),
            other => *other == Column::Move,
        });
        // With a cell too many, nobody knows which of them was split, unless the move comes before all that could be.
        let first_list = self
            .columns
            .iter()
            .position(|column| matches!(column, Column::Stack(_) | Column::Field(Field::Other)));
        let ends_in_remark =
            cells.len() == self.columns.len() + 1 && text.starts_with('|') && text.ends_with(')');
        let is_aligned = cells.len() == self.columns.len() || ends_in_remark;
        if needed >= Some(cells.len()) || (!is_aligned && first_list < needed) {
            return Parse::NotMine;
        }
        let mut found = Found::default();
        let mut to = None;
        let mut is_whole = true;
        let mut is_blank = true;
        for (column, cell) in self.columns.iter().zip(&cells) {
            let shift = |Token { kind, span }| {
                let span = cell.start + span.start..cell.start + span.end;
                let kind = if kind == Word {
                    phrase.kind_at(&span)
                } else {
                    kind
                };
                Token { kind, span }
            };
            let tokens: Vec<Token> = lex(&text[cell.clone()]).into_iter().map(shift).collect();
            let word = only_word(&tokens).map(|word| word.span.clone());
            let number = word
                .clone()
                .filter(|word| phrase.kind_at(word) == Number || is_disk_code(&text[word.clone()]));
            let is_empty = tokens.iter().all(|token| token.kind.is_mark());
            match column {
                Column::Field(Field::Step) => found.step = number,
                Column::Field(Field::StepOrDisk) => found.lead = number,
                Column::Repeated if !is_empty => return Parse::Broken(Broken::TwoGroups),
                Column::Field(Field::Disk) => {
                    let number =
                        number.or(word.filter(|word| disk_letter(&text[word.clone()]).is_some()));
                    is_whole &= number.is_some() || tokens.iter().any(|token| token.kind == Word);
                    found.disk = number;
                }
                Column::Field(Field::From) => {
                    (is_whole, is_blank, found.from) =
                        (is_whole && word.is_some(), is_blank && is_empty, word)
                }
                Column::Field(Field::To) => (is_blank, to) = (is_blank && is_empty, word),
                Column::Move => (is_blank, to) = (is_empty, whole_move(text, cell, &mut found)),
                Column::Stack(label) if is_aligned => {
                    let stack = stacks::disks(text, &tokens, cell.start);
                    let label = Some(label.clone());
                    found
                        .stacks
                        .extend(stack.map(|stack| Stack { label, ..stack }));
                }
                _ => match stacks::whole(text, &tokens) {
                    Some(stacks) => found.stacks.extend(stacks),
                    None => found.extras.extend((!is_empty).then(|| cell.clone())),
                },
            }
        }
        // A peg in a column that is not understood may be the source, which must not go unjudged.
        let is_peg = |cell: &Span| cell.len() <= 2 && TokenKind::of(&text[cell.clone()]).is_value();
        if to.is_some() && found.from.is_none() && found.extras.iter().any(is_peg) {
            return Parse::Broken(Broken::Ambiguous);
        }
        let is_step_zero = found.step.clone().is_some_and(|step| &text[step] == "0");
        match to {
            Some(to) if is_whole && (found.from.is_some() || found.disk.is_some()) => {
                Parse::Move(Found { to, ..found })
            }
            // The first row may only show the start.
            None if is_step_zero
                || (is_blank && found.step.is_none() && !found.stacks.is_empty()) =>
            {
                Parse::Stacks(found.stacks)
            }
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

/// A delimiter within quotes or brackets is part of its cell.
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
