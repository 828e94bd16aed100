//! Printed positions, such as `A: [3, 2], B: [], C: [1]`, which must not pass for moves.

use super::lex::Token;
use super::vocabulary::{is_among, number_in};
use crate::hanoi::syntax::guess::vocabulary::TokenKind;
use crate::text::Span;
use itertools::Itertools;

const FEWEST_PEGS: usize = 3;

/// One peg's disks, as they were printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    /// The peg's name. A stack that has none belongs to the peg at its index.
    pub label: Option<String>,
    pub disks: Vec<u64>,
    /// Where the disks are written.
    pub span: Span,
}

/// Reads tokens that are nothing but a position, or one peg of it, perhaps behind a caption.
pub fn read_position(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    let labelled = labelled(text, tokens);
    let stacks = labelled
        .or_else(|| unlabelled(text, tokens))
        .or_else(|| behind_caption(text, tokens))?;
    has_each_disk_once(&stacks).then_some(stacks)
}

/// Zeros may come often, since some programs print one for each empty place on a peg. In a list of
/// tuples, though, no more than two numbers in three are zeros.
fn has_each_disk_once(stacks: &[Stack]) -> bool {
    let numbers = || stacks.iter().flat_map(|stack| &stack.disks);
    let zeros = numbers().filter(|&&number| number == 0).count();
    let is_padded =
        stacks.iter().all(|stack| stack.label.is_some()) || 3 * zeros >= 2 * numbers().count();
    numbers()
        .filter(|&&number| number > 0 || !is_padded)
        .all_unique()
}

/// Finds a whole position at the end of a move's tokens, and says at which token it starts.
pub fn position_at_end(text: &str, tokens: &[Token]) -> Option<(usize, Vec<Stack>)> {
    let bracket = tokens
        .iter()
        .rposition(|token| token.kind == TokenKind::Mark('['))?;
    let second_value = tokens
        .iter()
        .positions(|token| token.kind.is_value())
        .nth(1)?;
    // The first two values are the move's own.
    let earliest = (second_value + 1).max(after_last_repeat(text, tokens));
    (earliest..bracket).find_map(|start| {
        let rest = &tokens[start..];
        let stacks = labelled(text, rest).or_else(|| unlabelled(text, rest))?;
        // In `| A | C | A:[3]` the first labels belong to the move.
        let are_distinct = stacks.iter().flat_map(|stack| &stack.label).all_unique()
            && has_each_disk_once(&stacks);
        (stacks.len() >= FEWEST_PEGS && are_distinct).then_some((start, stacks))
    })
}

/// A position names each disk once, so it must start after the last disk that is repeated later.
/// Without this, a line of tuples would be tried from each of its tokens.
fn after_last_repeat(text: &str, tokens: &[Token]) -> usize {
    let mut seen = [false; 128];
    for (index, pair) in tokens.windows(2).enumerate().rev() {
        if pair[0].kind == TokenKind::Number
            && pair[1].kind.is_one_of(",]")
            && let Some(disk @ 1..128) = number_in(pair[0].text(text))
        {
            if seen[disk as usize] {
                return index + 1;
            }
            seen[disk as usize] = true;
        }
    }
    0
}

/// Reads numbers with any punctuation, or a word for none, as in a table's cell. If nothing at all is
/// written, the stack's span is at `empty_at`.
pub fn read_stack(text: &str, tokens: &[Token], empty_at: usize) -> Option<Stack> {
    let is_nothing =
        |token: &Token| token.kind.is_mark() || is_among(token.text(text), "empty none");
    let numbers = tokens
        .iter()
        .filter(|token| !is_nothing(token))
        .collect_vec();
    let disks = numbers
        .iter()
        .map(|token| number_in(token.text(text)).filter(|_| token.kind == TokenKind::Number));
    let inner = tokens
        .iter()
        .filter(|token| !token.kind.is_one_of("[](){}\"',;|"))
        .collect_vec();
    let after_bracket = tokens
        .iter()
        .find(|token| token.kind.is_one_of("[(\""))
        .map_or(empty_at, |token| token.span.end);
    let span = inner
        .first()
        .zip(inner.last())
        .map_or(after_bracket..after_bracket, |(first, last)| {
            first.span.start..last.span.end
        });
    Some(Stack {
        label: None,
        disks: disks.collect::<Option<_>>()?,
        span,
    })
}

/// `A: [3, 2]`, `Peg 0 = [3]`, `A|3 2` or `B:`, once or several times.
fn labelled(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    let first = tokens
        .iter()
        .position(|token| token.kind != TokenKind::Peg && !token.kind.is_one_of("({"))?;
    if !is_label(tokens, first) {
        return None;
    }
    let labels = (first..tokens.len()).filter(|&index| is_label(tokens, index));
    let mut stacks = Vec::new();
    for (label, mut end) in labels.chain([tokens.len()]).tuple_windows() {
        if end < tokens.len() && tokens[end - 1].kind == TokenKind::Peg {
            end -= 1;
        }
        stacks.push(labelled_stack(text, &tokens[label..end])?);
    }
    match &stacks[..] {
        [stack] if is_move_or_count(text, tokens, first, stack) => None,
        _ => Some(stacks),
    }
}

/// Whether one stack, with its label at this token, is a numbered move such as `1: [1, 0, 2]`, or a count
/// such as `x = 3` or `n: 3`.
fn is_move_or_count(text: &str, tokens: &[Token], label: usize, stack: &Stack) -> bool {
    if tokens[label].kind == TokenKind::Number {
        return label == 0 && !is_sorted(&stack.disks);
    }
    let is_assignment =
        tokens[label + 1].kind.is_one_of("=") && !tokens.iter().any(is_square_bracket);
    is_assignment || tokens[label].text(text).eq_ignore_ascii_case("n")
}

/// Whether a token heads a stack. A number does so only behind a word for "peg", or before a bracket.
fn is_label(tokens: &[Token], index: usize) -> bool {
    let after = &tokens[index + 1..];
    let is_followed_by = |marks| after.first().is_some_and(|next| next.kind.is_one_of(marks));
    match tokens[index].kind {
        TokenKind::Label => is_followed_by(":=|["),
        TokenKind::Number => {
            let has_peg_word = index > 0 && tokens[index - 1].kind == TokenKind::Peg;
            is_followed_by(":=") && (has_peg_word || after.get(1).is_some_and(is_square_bracket))
        }
        _ => false,
    }
}

/// Reads a label, the mark after it, and its disks.
fn labelled_stack(text: &str, tokens: &[Token]) -> Option<Stack> {
    let [label, mark, after_mark @ ..] = tokens else {
        return None;
    };
    let contents = if is_square_bracket(mark) {
        &tokens[1..]
    } else {
        after_mark
    };
    if contents
        .iter()
        .filter(|token| is_square_bracket(token))
        .count()
        > 1
    {
        return None;
    }
    Some(Stack {
        label: Some(label.text(text).into()),
        ..read_stack(text, contents, mark.span.end)?
    })
}

fn is_square_bracket(token: &Token) -> bool {
    token.kind == TokenKind::Mark('[')
}

/// `[3, 2] [] [1]`, `[[3, 2], [], [1]]` or `3 2 / - / 1`.
fn unlabelled(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    if !tokens
        .iter()
        .all(|token| token.kind == TokenKind::Number || token.kind.is_one_of("[]()}|,;./-–"))
    {
        return None;
    }
    let is_bracket = |token: &Token| token.kind.is_one_of("[]()");
    let brackets = tokens.iter().filter(|token| is_bracket(token)).count();
    let mut stacks = Vec::new();
    if brackets >= 2 * FEWEST_PEGS {
        for (open, close) in tokens.iter().positions(is_bracket).tuple_windows() {
            if tokens[open].kind.is_one_of("[(") && tokens[close].kind.is_one_of("])") {
                stacks.push(read_stack(
                    text,
                    &tokens[open..=close],
                    tokens[open].span.end,
                )?);
            }
        }
    } else if brackets == 0 && text.contains(" / ") {
        let parts = tokens.split(|token| token.kind == TokenKind::Mark('/'));
        stacks = parts
            .map(|part| read_stack(text, part, text.len()))
            .collect::<Option<_>>()?;
    }
    let numbers = tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Number)
        .count();
    let is_all =
        numbers > 0 && numbers == stacks.iter().map(|stack| stack.disks.len()).sum::<usize>();
    (is_all && stacks.len() >= FEWEST_PEGS).then_some(stacks)
}

/// `State: …`, `After move 3: …` or `3. …`.
fn behind_caption(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    let end = tokens
        .iter()
        .position(|token| token.kind.is_one_of(":=.)") || token.kind == TokenKind::Arrow)?;
    let rest = &tokens[end + 1..];
    let stacks = labelled(text, rest).or_else(|| unlabelled(text, rest));
    stacks.filter(|stacks| stacks.len() >= FEWEST_PEGS && is_caption(&tokens[..end]))
}

/// A caption may have the number of a step, but no more that could belong to a move.
fn is_caption(tokens: &[Token]) -> bool {
    /// A longer value, such as `final` or `start`, is plain English here.
    const LONGEST_VALUE: usize = 3;
    let values = tokens
        .iter()
        .filter(|token| token.kind.is_value() && token.span.len() <= LONGEST_VALUE);
    let is_of_move = |token: &Token| {
        matches!(
            token.kind,
            TokenKind::To | TokenKind::From | TokenKind::Mark('[')
        )
    };
    values.count() <= 1 && !tokens.iter().any(is_of_move)
}

/// Whether the disks could lie on one peg in this order, from the bottom up.
pub fn is_sorted(disks: &[u64]) -> bool {
    !disks.contains(&0) && disks.is_sorted_by(|lower, upper| lower > upper)
}
