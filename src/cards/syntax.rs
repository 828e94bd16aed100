//! Reads one line's leaves as an operation and its assertion.

use super::codes::{INVALID_CARD, UNREADABLE_OPERATION};
use super::rules::{CARDS, Card, End, Operation};
use crate::report::Diagnostic;
use crate::report::words::{correction, list, quote};
use crate::text::{Edit, Line, Node, Span, describe_undecodable};

pub const VERBS: [&str; 6] = ["stack", "get", "set", "insert", "remove", "size"];

pub struct Statement {
    /// `None` if it cannot be carried out.
    pub operation: Option<Operation>,
    pub is_stack: bool,
    /// The operation without its assertion, and its first argument.
    pub span: Span,
    pub argument: Span,
    /// The numbers after `=>`, and where they are.
    pub expected: Option<(Vec<i64>, Span)>,
    pub faults: Vec<Diagnostic>,
}

struct Words<'a> {
    line: &'a Line<'a>,
    rest: &'a [Node],
    /// The last word that was taken.
    last: Span,
    faults: Vec<Diagnostic>,
}

/// `None` for a line that is blank or only a comment.
pub fn read(line: &Line, nodes: &[Node]) -> Option<Statement> {
    let nodes = nodes.split(|node| &*node.kind == "comment").next()?;
    let arrow = nodes.iter().position(|node| &*node.kind == "arrow").unwrap_or(nodes.len());
    let (first, (head, assertion)) = (nodes.first()?, nodes.split_at(arrow));
    let span = line.absolute(&(first.span.start..head.last().unwrap_or(first).span.end));
    let argument = line.absolute(&head.get(1).unwrap_or(first).span);

    let mut words = Words { line, rest: head, last: first.span.clone(), faults: Vec::new() };
    let operation = words
        .operation()
        .filter(|_| words.end("the end of the operation, or `=>`").is_some() && words.faults.is_empty());
    let expected = assertion.split_first().zip(operation.as_ref()).and_then(|((arrow, values), operation)| {
        (words.rest, words.last) = (values, arrow.span.clone());
        let numbers = words.expectation(operation.yields_number())?;
        Some((numbers, line.absolute(&(values.first()?.span.start..words.last.end))))
    });
    let is_stack = line.text[first.span.clone()].eq_ignore_ascii_case("stack");
    Some(Statement { operation, is_stack, span, argument, expected, faults: words.faults })
}

impl Words<'_> {
    fn operation(&mut self) -> Option<Operation> {
        let Some(verb) = self.take("verb") else {
            return self.fail(&format!("an operation: {}", list(&VERBS, "or")), &VERBS);
        };
        Some(match &*verb {
            "stack" if self.take("empty").is_some() => Operation::Stack(Vec::new()),
            "stack" => Operation::Stack(
                std::iter::from_fn(|| (!self.rest.is_empty()).then(|| self.card())).collect::<Option<_>>()?,
            ),
            "get" => Operation::Get(self.number("a position")?),
            "set" => Operation::Set(self.number("a position")?, self.card()?),
            "insert" => Operation::Insert(
                self.end_of_stack().or_else(|| self.fail("`top` or `bottom`", &["top", "bottom"]))?,
                self.card()?,
            ),
            "remove" => match self.end_of_stack() {
                Some(end) => Operation::Remove(end),
                None => Operation::RemoveAt(self.number_or("a position, `top` or `bottom`", &["top", "bottom"])?),
            },
            _ => Operation::Size,
        })
    }

    fn expectation(&mut self, is_number: bool) -> Option<Vec<i64>> {
        let mut numbers = Vec::new();
        if self.take("empty").is_none() {
            numbers.push(self.number_or(if is_number { "a number" } else { "cards, or `empty`" }, &["empty"])?);
            while !self.rest.is_empty() {
                numbers.push(self.number("a number")?);
            }
        }
        self.end("the end of the line").map(|()| numbers)
    }

    fn end_of_stack(&mut self) -> Option<End> {
        self.take("end").map(|end| if end == "top" { End::Top } else { End::Bottom })
    }

    fn card(&mut self) -> Option<Card> {
        let card = Card::try_from(self.number("a card from 1 to 10")?).ok().filter(|card| CARDS.contains(card));
        if card.is_none() {
            let message =
                format!("there is no card {}: cards are numbered 1 to 10", quote(&self.line.text[self.last.clone()]));
            self.faults.push(INVALID_CARD.at(self.line.absolute(&self.last), message));
        }
        // Reading goes on, so that every bad card of a stack is named.
        Some(card.unwrap_or(0))
    }

    fn number(&mut self, expected: &str) -> Option<i64> {
        self.number_or(expected, &[])
    }

    fn number_or(&mut self, expected: &str, keywords: &[&str]) -> Option<i64> {
        self.take("number").map(|digits| digits.parse().unwrap_or(i64::MAX)).or_else(|| self.fail(expected, keywords))
    }

    fn end(&mut self, expected: &str) -> Option<()> {
        if self.rest.is_empty() { Some(()) } else { self.fail(expected, &[]) }
    }

    /// In lower case.
    fn take(&mut self, kind: &str) -> Option<String> {
        let (next, rest) = self.rest.split_first().filter(|(next, _)| &*next.kind == kind)?;
        (self.rest, self.last) = (rest, next.span.clone());
        Some(self.line.text[next.span.clone()].to_lowercase())
    }

    fn fail<T>(&mut self, expected: &str, keywords: &[&str]) -> Option<T> {
        let span = self.rest.first().map_or(&self.last, |next| &next.span);
        let (word, span) = (&self.line.text[span.clone()], self.line.absolute(span));
        let meant = correction(word, keywords.iter().copied()).filter(|_| !self.rest.is_empty());
        let side = if keywords == VERBS { "before" } else { "after" };
        let message = match (word.chars().find_map(describe_undecodable), &meant) {
            (Some(cause), _) => cause,
            (None, Some(meant)) => format!("{} is not known; did you mean `{meant}`?", quote(word)),
            (None, None) if self.rest.is_empty() => format!("expected {expected} {side} {}", quote(word)),
            (None, None) => format!("expected {expected}, but found {}", quote(word)),
        };
        let fault = UNREADABLE_OPERATION.at(span.clone(), message);
        self.faults.push(
            meant.into_iter().fold(fault, |fault, meant| {
                fault.fix(format!("Change to `{meant}`"), Edit::replace(span.clone(), meant))
            }),
        );
        None
    }
}
