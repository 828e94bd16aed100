//! Card-stack scripts (`.cards`). Knows nothing of files, the terminal, the protocol or other languages.

mod codes;
mod replay;
mod rules;
mod syntax;

use crate::report::words::count;
use crate::report::*;
use crate::text::{Edit, Line, LineParser, Span, Text};
use itertools::Itertools;
use replay::{MOST_SHOWN, Replay, written};
use rules::Stack;
use serde_json::json;
use std::{io, sync::Arc};

pub static LANGUAGE: Language = Language {
    id: "cards",
    extension: "cards",
    grammar: crate::grammar!(tree_sitter_cards),
    rules: &codes::ALL,
    analyze: |input| Arc::new(Cards::new(input.text)),
};

const OPERATIONS: [(&str, &str); 9] = [
    ("stack", "CARD…: lay out a new stack, bottom first"),
    ("get", "POSITION: the card there"),
    ("set", "POSITION CARD: replace the card there"),
    ("insert top", "CARD: put it on top"),
    ("insert bottom", "CARD: put it underneath"),
    ("remove", "POSITION: take that card out"),
    ("remove top", "Take the top card off"),
    ("remove bottom", "Take the bottom card out"),
    ("size", "How many cards there are"),
];
/// Where `fmt` puts `=>`, if the operation is short enough.
const ARROW_COLUMN: usize = 18;
const CHECKPOINT_BYTES: usize = 4096;

struct Cards {
    text: Arc<Text>,
    /// Places to replay from: where a line starts, the stack, and whether it is being judged.
    checkpoints: Vec<(usize, Stack, bool)>,
    /// The first `stack` lines, each with the end of its last operation and their number.
    sections: Vec<(Span, usize, usize)>,
    /// From the first line with a diagnostic to the last.
    faulty: Option<Span>,
    operations: usize,
    /// `None` if judging has stopped.
    stack: Option<Stack>,
}

impl Cards {
    fn new(text: Arc<Text>) -> Self {
        let mut replay = Replay::new(Stack::new(), true);
        let (mut checkpoints, mut sections) = (vec![(0, Stack::new(), true)], Vec::new());
        let (mut faulty, mut operations, mut stacks) = (None::<Span>, 0, 0);
        for line in text.lines(text.all()) {
            // Spaced so that together they are never larger than the text.
            if checkpoints.last().is_some_and(|last| line.start - last.0 > CHECKPOINT_BYTES + replay.stack.len()) {
                checkpoints.push((line.start, replay.stack.clone(), replay.is_judging));
            }
            let Some(statement) = replay.play(&line) else { continue };
            if !statement.faults.is_empty() {
                faulty.get_or_insert(line.span()).end = line.end();
            }
            stacks += usize::from(statement.is_stack);
            operations += usize::from(!statement.is_stack);
            match sections.last_mut().filter(|_| !statement.is_stack) {
                _ if stacks > MOST_PLACES => {}
                Some((_, end, count)) => (*end, *count) = (line.end(), *count + 1),
                None => sections.extend(statement.is_stack.then(|| (statement.span, line.end(), 0))),
            }
        }
        Self { text, checkpoints, sections, faulty, operations, stack: replay.is_judging.then_some(replay.stack) }
    }

    /// As things stand before the line that holds `at`.
    fn replay_to(&self, at: usize) -> Replay {
        let start = self.text.line_start(at);
        let (from, stack, is_judging) =
            self.checkpoints[self.checkpoints.partition_point(|it| it.0 <= start) - 1].clone();
        let mut replay = Replay::new(stack, is_judging);
        self.text.lines(from..start).filter(|line| line.start < start).for_each(|line| _ = replay.play(&line));
        replay
    }
}

impl Analysis for Cards {
    fn diagnostics(&self) -> Diagnostics<'_> {
        Box::new(self.faulty.iter().flat_map(|span| {
            let mut replay = self.replay_to(span.start);
            self.text
                .lines(span.clone())
                .filter_map(move |line| replay.play(&line))
                .flat_map(|statement| statement.faults)
        }))
    }

    fn summary(&self) -> Summary {
        let values = vec![("operations", json!(self.operations)), ("stack", json!(self.stack))];
        let stack = self.stack.as_ref().map_or("not known".into(), |stack| written(stack.iter(), MOST_SHOWN));
        Summary {
            values,
            headline: format!("{}; the stack is {stack}", count(self.operations, "operation")),
            notes: Vec::new(),
        }
    }

    fn format(&self) -> Vec<Edit> {
        let mut parser = LineParser::new(LANGUAGE.grammar);
        self.text.tidy_lines(|line| {
            let mut tidied = String::new();
            for node in parser.parse(&line.text).iter() {
                let word = &line.text[node.span.clone()];
                tidied = match &*node.kind {
                    "comment" if tidied.is_empty() => line.text.trim_end().into(),
                    "comment" => format!("{tidied}  {}", word.trim_end()),
                    "arrow" => format!("{tidied:0$} =>", ARROW_COLUMN - 1),
                    _ if tidied.is_empty() => word.to_lowercase(),
                    _ => tidied + " " + &word.to_lowercase(),
                };
            }
            tidied
        })
    }

    fn run(&self, tick: Option<usize>, out: &mut dyn io::Write) -> io::Result<()> {
        let mut replay = Replay::new(Stack::new(), true);
        let results = self.text.lines(self.text.all()).filter_map(|line| {
            replay
                .play(&line)
                .filter(|statement| !statement.is_stack && replay.is_judging)
                .map(|_| replay.result(usize::MAX))
        });
        results.take(tick.unwrap_or(usize::MAX)).try_for_each(|result| writeln!(out, "{result}"))
    }

    fn hover(&self, at: usize) -> Option<Hover> {
        let (line, mut replay) = (self.text.line_at(at), self.replay_to(at));
        let shown = |replay: &Replay| {
            if replay.is_judging { written(replay.stack.iter(), MOST_SHOWN) } else { "not known".into() }
        };
        let before = shown(&replay);
        let statement =
            replay.play(&line).filter(|_| !line.text[..at.clamp(line.start, line.end()) - line.start].contains('#'))?;
        let opening = match replay.is_judging {
            true => format!("Yields `{}`. The stack, bottom first:", replay.result(MOST_SHOWN)),
            false => "Not carried out: an error stops the judging until the next `stack`.".into(),
        };
        Some(Hover {
            span: statement.span,
            paragraphs: vec![opening],
            picture: format!("before  {before}\nafter   {}", shown(&replay)),
        })
    }

    fn hints(&self, within: Span) -> Vec<Hint> {
        let mut replay = self.replay_to(within.start);
        let hint = |line: Line| {
            let statement = replay.play(&line).filter(|statement| replay.is_judging && !statement.is_stack)?;
            let (at, padding) = match statement.expected {
                Some((_, span)) => (span.end, 2),
                None => (statement.span.end, ARROW_COLUMN.saturating_sub(statement.span.len()).max(2)),
            };
            Some(Hint { at, label: format!("{:padding$}→ {}", "", replay.result(MOST_SHOWN)) })
        };
        self.text.lines(within).filter_map(hint).collect()
    }

    fn tokens(&self, within: Span) -> Vec<Token> {
        let mut parser = LineParser::new(LANGUAGE.grammar);
        let kind = |kind: &str| match kind {
            "verb" | "end" | "empty" => Some(TokenKind::Keyword),
            "number" => Some(TokenKind::Number),
            "arrow" => Some(TokenKind::Operator),
            "comment" => Some(TokenKind::Comment),
            _ => None,
        };
        let tokens = self.text.lines(within.clone()).flat_map(|line| {
            parser
                .parse(&line.text)
                .iter()
                .filter_map(|node| Some(kind(&node.kind)?.at(line.absolute(&node.span))))
                .collect_vec()
        });
        tokens.filter(|token| token.span.end > within.start && token.span.start < within.end).collect()
    }

    fn completions(&self, at: usize) -> Vec<Completion> {
        let typed = self.text.slice(self.text.line_start(at).min(at)..at).trim_start().to_ascii_lowercase();
        let is_open = |(name, _): &(&str, &str)| !typed.contains([' ', '#']) || name.starts_with(&typed);
        Completion::each(&OPERATIONS.into_iter().filter(is_open).collect_vec(), &(at - typed.len()..at))
    }

    fn outline(&self) -> Vec<Symbol> {
        let symbol = |(span, end, operations): &(Span, usize, usize)| {
            Symbol::new(
                words::crop(&self.text.slice(span.clone()), 60),
                count(*operations, "operation"),
                span.start..*end,
            )
        };
        self.sections.iter().map(symbol).collect()
    }
}
