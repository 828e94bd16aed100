//! Reads one line as an operation and its assertion. Knows nothing of what the operation does.

use super::model::{CARDS, Card, End, Operation};
use crate::text::{Line, LineParser, Node, Span};
use std::iter::Peekable;
use tree_sitter_language::LanguageFn;

pub const GRAMMAR: LanguageFn = crate::grammar!(tree_sitter_cards);

/// A longer line is parsed in pieces of about this many bytes.
const PIECE_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Verb,
    End,
    Empty,
    Number,
    Arrow,
    Word,
    Comment,
}

pub struct Statement {
    /// `None` if it cannot be carried out.
    pub operation: Option<Operation>,
    pub is_stack: bool,
    /// The operation without its assertion.
    pub span: Span,
    pub first_argument: Span,
    /// The numbers after `=>`, and where they are.
    pub expected: Option<(Vec<i64>, Span)>,
    pub invalid_cards: Vec<Span>,
    pub unexpected: Option<Unexpected>,
}

/// The word at which reading stopped.
pub struct Unexpected {
    pub wanted: Wanted,
    pub span: Span,
    /// Nothing was there, so the span is that of the word next to the gap.
    pub is_missing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Operation,
    Position,
    Card,
    End,
    PositionOrEnd,
    Number,
    CardsOrEmpty,
    ArrowOrNothing,
    Nothing,
}

pub struct Parser(LineParser<Kind>);

struct Words<'a, Nodes: Iterator> {
    line: &'a Line<'a>,
    nodes: Peekable<Nodes>,
    /// The last word that was taken.
    last: Span,
    statement: Statement,
}

impl Parser {
    pub fn new() -> Self {
        Self(LineParser::new(GRAMMAR, |name| match name {
            "verb" => Kind::Verb,
            "end" => Kind::End,
            "empty" => Kind::Empty,
            "number" => Kind::Number,
            "arrow" => Kind::Arrow,
            "comment" => Kind::Comment,
            _ => Kind::Word,
        }))
    }

    pub fn nodes(&mut self, line: &str) -> impl Iterator<Item = Node<Kind>> {
        self.0.parse_in_pieces(line, piece_length)
    }

    /// `None` for a line that is blank or only a comment.
    pub fn statement(&mut self, line: &Line) -> Option<Statement> {
        let mut nodes = self
            .nodes(&line.text)
            .filter(|node| node.kind != Kind::Comment)
            .peekable();
        let first = nodes.peek()?.span.clone();
        let statement = Statement {
            operation: None,
            is_stack: line.text[first.clone()].eq_ignore_ascii_case("stack"),
            span: line.absolute(&first),
            first_argument: line.absolute(&first),
            expected: None,
            invalid_cards: Vec::new(),
            unexpected: None,
        };
        let mut words = Words {
            line,
            nodes,
            last: first,
            statement,
        };
        words.read();
        Some(words.statement)
    }
}

/// Any word may stand anywhere, so a line can be cut between words, though not within its comment.
fn piece_length(rest: &str) -> usize {
    let is_cut =
        |(at, byte): &(usize, u8)| *byte == b'#' || (*at >= PIECE_BYTES && b" ,\t".contains(byte));
    match rest.bytes().enumerate().find(is_cut) {
        Some((at, byte)) if byte != b'#' => at,
        _ => rest.len(),
    }
}

impl<Nodes: Iterator<Item = Node<Kind>>> Words<'_, Nodes> {
    fn read(&mut self) {
        let operation = self
            .operation()
            .filter(|_| self.end(Wanted::ArrowOrNothing).is_some());
        while self.has_more() {
            self.advance();
        }
        self.statement.span.end = self.line.start + self.last.end;
        let Some(operation) = operation.filter(|_| self.statement.invalid_cards.is_empty()) else {
            return;
        };
        if self.take(Kind::Arrow).is_some() {
            self.statement.expected = self.expectation(&operation);
        }
        self.statement.operation = Some(operation);
    }

    fn operation(&mut self) -> Option<Operation> {
        let verb = self
            .take(Kind::Verb)
            .or_else(|| self.fail(Wanted::Operation))?;
        if let Some(next) = self.nodes.peek().filter(|next| next.kind != Kind::Arrow) {
            self.statement.first_argument = self.line.absolute(&next.span);
        }
        Some(match &*verb {
            "stack" if self.take(Kind::Empty).is_some() => Operation::Stack(Vec::new()),
            "stack" => {
                let mut cards = Vec::new();
                while self.has_more() {
                    cards.push(self.card()?);
                }
                Operation::Stack(cards)
            }
            "get" => Operation::Get(self.number(Wanted::Position)?),
            "set" => Operation::Set(self.number(Wanted::Position)?, self.card()?),
            "insert" => {
                let end = self.end_of_stack().or_else(|| self.fail(Wanted::End))?;
                Operation::Insert(end, self.card()?)
            }
            "remove" => match self.end_of_stack() {
                Some(end) => Operation::Remove(end),
                None => Operation::RemoveAt(self.number(Wanted::PositionOrEnd)?),
            },
            _ => Operation::Size,
        })
    }

    fn expectation(&mut self, operation: &Operation) -> Option<(Vec<i64>, Span)> {
        let start = self.nodes.peek().map_or(0, |first| first.span.start);
        let mut numbers = Vec::new();
        if self.take(Kind::Empty).is_none() {
            let yields_number = matches!(operation, Operation::Get(_) | Operation::Size);
            numbers.push(self.number(if yields_number {
                Wanted::Number
            } else {
                Wanted::CardsOrEmpty
            })?);
            while self.has_more() {
                numbers.push(self.number(Wanted::Number)?);
            }
        }
        if let Some(extra) = self.nodes.next() {
            let span = self.line.absolute(&extra.span);
            self.statement.unexpected = Some(Unexpected {
                wanted: Wanted::Nothing,
                span,
                is_missing: false,
            });
            return None;
        }
        Some((numbers, self.line.absolute(&(start..self.last.end))))
    }

    fn end_of_stack(&mut self) -> Option<End> {
        let word = self.take(Kind::End)?;
        Some(if word == "top" { End::Top } else { End::Bottom })
    }

    /// Reading goes on past a bad card, so that every one of a stack is named.
    fn card(&mut self) -> Option<Card> {
        let card = Card::try_from(self.number(Wanted::Card)?).unwrap_or(0);
        if !CARDS.contains(&card) {
            self.statement
                .invalid_cards
                .push(self.line.absolute(&self.last));
        }
        Some(card)
    }

    fn number(&mut self, wanted: Wanted) -> Option<i64> {
        let digits = self.take(Kind::Number).or_else(|| self.fail(wanted))?;
        Some(digits.parse().unwrap_or(i64::MAX))
    }

    fn end(&mut self, wanted: Wanted) -> Option<()> {
        if self.has_more() {
            self.fail(wanted)
        } else {
            Some(())
        }
    }

    /// Whether a word follows before the next `=>`.
    fn has_more(&mut self) -> bool {
        self.nodes
            .peek()
            .is_some_and(|next| next.kind != Kind::Arrow)
    }

    fn advance(&mut self) {
        if let Some(next) = self.nodes.next() {
            self.last = next.span;
        }
    }

    /// The next word in lower case, if it is of this kind.
    fn take(&mut self, kind: Kind) -> Option<String> {
        self.last = self.nodes.next_if(|next| next.kind == kind)?.span;
        Some(self.line.text[self.last.clone()].to_lowercase())
    }

    fn fail<T>(&mut self, wanted: Wanted) -> Option<T> {
        let next = self.nodes.peek().filter(|next| next.kind != Kind::Arrow);
        let span = self
            .line
            .absolute(next.map_or(&self.last, |next| &next.span));
        self.statement.unexpected = Some(Unexpected {
            wanted,
            span,
            is_missing: next.is_none(),
        });
        None
    }
}
