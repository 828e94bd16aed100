//! The editor features of a card script.

use super::analysis::{Analysis, Section};
use super::render::{MOST_SHOWN, describe, result};
use super::syntax::{Kind, Parser};
use crate::report::words::{count, crop};
use crate::report::{
    Completion, Digest, Hover, InlayHint, Meaning, Remarks, SemanticKind, SemanticToken, Symbol,
};
use crate::text::{Edit, Line, Span};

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

pub fn meaning(analysis: &Analysis) -> Meaning {
    let mut parser = Parser::new();
    let mut remarks = Remarks::default();
    let statements = analysis.text.lines(analysis.text.all()).filter_map(|line| {
        remarks.add(line.text.split_once('#').map_or("", |(_, comment)| comment));
        let statement = parser.statement(&line)?;
        Some((
            statement.operation,
            statement.expected.map(|(numbers, _)| numbers),
        ))
    });
    let content = Digest::of(statements);
    Meaning {
        content,
        setup: Digest::of([analysis.operations]),
        remarks,
    }
}

pub fn formatting(analysis: &Analysis) -> Vec<Edit> {
    let mut parser = Parser::new();
    analysis.text.tidy_lines(|line| {
        let mut tidied = String::new();
        for node in parser.nodes(&line.text) {
            let word = &line.text[node.span];
            match node.kind {
                Kind::Comment if tidied.is_empty() => return line.text.trim_end().into(),
                Kind::Comment => return format!("{tidied}  {}", word.trim_end()),
                Kind::Arrow => tidied = format!("{tidied:0$} =>", ARROW_COLUMN - 1),
                _ if tidied.is_empty() => tidied = word.to_lowercase(),
                _ => tidied += &format!(" {}", word.to_lowercase()),
            }
        }
        tidied
    })
}

pub fn hover(analysis: &Analysis, at: usize) -> Option<Hover> {
    let line = analysis.text.line_at(at);
    if line.before(at).contains('#') {
        return None;
    }
    let mut replay = analysis.replay_to(at);
    let before = describe(replay.stack.as_ref());
    let step = replay.play(&line)?;
    let opening = match result(&step, &replay, MOST_SHOWN) {
        Some(result) => format!("Yields `{result}`. The stack, bottom first:"),
        None => "Not carried out: an error stops the judging until the next `stack`.".into(),
    };
    let picture = format!(
        "before  {before}\nafter   {}",
        describe(replay.stack.as_ref())
    );
    Some(Hover {
        span: step.statement.span,
        paragraphs: vec![opening],
        picture,
    })
}

pub fn inlay_hints(analysis: &Analysis, within: Span) -> Vec<InlayHint> {
    let mut replay = analysis.replay_to(within.start);
    let hint = |line: Line| {
        let step = replay.play(&line).filter(|step| !step.statement.is_stack)?;
        let result = result(&step, &replay, MOST_SHOWN)?;
        let operation = step.statement.span;
        let (at, padding) = match step.statement.expected {
            Some((_, span)) => (span.end, 2),
            None => (
                operation.end,
                ARROW_COLUMN.saturating_sub(operation.len()).max(2),
            ),
        };
        Some(InlayHint {
            at,
            label: format!("{:padding$}→ {result}", ""),
        })
    };
    analysis.text.lines(within).filter_map(hint).collect()
}

pub fn semantic_tokens(analysis: &Analysis, within: Span) -> Vec<SemanticToken> {
    let mut parser = Parser::new();
    let mut tokens = Vec::new();
    for line in analysis.text.lines(within.clone()) {
        for node in parser.nodes(&line.text) {
            let kind = match node.kind {
                Kind::Verb | Kind::End | Kind::Empty => SemanticKind::Keyword,
                Kind::Number => SemanticKind::Number,
                Kind::Arrow => SemanticKind::Operator,
                Kind::Comment => SemanticKind::Comment,
                Kind::Word => continue,
            };
            let span = line.absolute(&node.span);
            if span.end > within.start && span.start < within.end {
                tokens.push(kind.at(span));
            }
        }
    }
    tokens
}

pub fn completion(analysis: &Analysis, at: usize) -> Vec<Completion> {
    let line = analysis.text.line_at(at);
    let typed = line.before(at).trim_start().to_ascii_lowercase();
    let span = at - typed.len()..at;
    let is_possible =
        |(name, _): &(&str, &str)| !typed.contains([' ', '#']) || name.starts_with(&typed);
    let complete =
        |(name, detail)| Completion::new(name, detail, &span).above_rest_of(&line, &analysis.text);
    OPERATIONS
        .into_iter()
        .filter(is_possible)
        .map(complete)
        .collect()
}

pub fn document_symbols(analysis: &Analysis) -> Vec<Symbol> {
    let symbol = |section: &Section| {
        let name = crop(&analysis.text.slice(section.heading.clone()), 60);
        Symbol::new(
            name,
            count(section.operations, "operation"),
            section.heading.start..section.end,
        )
    };
    analysis.sections.iter().map(symbol).collect()
}
