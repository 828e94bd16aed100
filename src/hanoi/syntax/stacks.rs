//! Printed positions, such as `A: [3, 2], B: [], C: [1]`, which must not pass for moves.

use super::lex::Token;
use super::vocabulary::TokenKind::*;
use super::vocabulary::{is_among, number_in};
use crate::text::Span;
use itertools::Itertools;

const FEWEST_PEGS: usize = 3;

/// One peg's disks, as they were printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    /// Without one, it belongs to the peg at its place in the list.
    pub label: Option<String>,
    pub disks: Vec<u64>,
    /// Where the disks are written.
    pub span: Span,
}

/// Reads tokens that are nothing but a position, or one peg of it, perhaps behind a caption.
pub fn whole(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    let labelled = labelled(text, tokens);
    let stacks = labelled
        .or_else(|| unlabelled(text, tokens))
        .or_else(|| behind_caption(text, tokens))?;
    stacks
        .iter()
        .flat_map(|stack| &stack.disks)
        .all_unique()
        .then_some(stacks)
}

/// Finds a whole position at the end of a move's tokens, and says at which token it starts.
pub fn at_end(text: &str, tokens: &[Token]) -> Option<(usize, Vec<Stack>)> {
    let bracket = tokens.iter().rposition(|token| token.kind == Mark('['))?;
    let second_value = tokens
        .iter()
        .positions(|token| token.kind.is_value())
        .nth(1)?;
    ((second_value + 1).max(after_last_repeat(text, tokens))..bracket).find_map(|start| {
        let rest = &tokens[start..];
        let stacks = labelled(text, rest).or_else(|| unlabelled(text, rest))?;
        // In `| A | C | A:[3]` the first labels belong to the move.
        let are_distinct = stacks.iter().flat_map(|stack| &stack.label).all_unique()
            && stacks.iter().flat_map(|stack| &stack.disks).all_unique();
        (stacks.len() >= FEWEST_PEGS && are_distinct).then_some((start, stacks))
    })
}

/// No disk is in a position twice, so one can only start after the last that comes again.
/// Without this, a line of tuples would be tried from each of its tokens.
fn after_last_repeat(text: &str, tokens: &[Token]) -> usize {
    let mut seen = 0u128;
    let is_repeat = |index: &usize| {
        let is_disk = tokens[*index].kind == Number
            && tokens
                .get(index + 1)
                .is_some_and(|next| next.kind.is_one_of(",]"));
        let number = is_disk
            .then(|| number_in(tokens[*index].text(text)))
            .flatten();
        let bit = number
            .filter(|&number| number < 128)
            .map_or(0, |number| 1 << number);
        let is_seen = seen & bit != 0;
        seen |= bit;
        is_seen
    };
    (0..tokens.len())
        .rev()
        .find(is_repeat)
        .map_or(0, |index| index + 1)
}

/// Reads numbers with any punctuation, or a word for none, as in a table's cell.
pub fn disks(text: &str, tokens: &[Token], empty_at: usize) -> Option<Stack> {
    let is_nothing =
        |token: &Token| token.kind.is_mark() || is_among(token.text(text), "empty none");
    let numbers = tokens
        .iter()
        .filter(|token| !is_nothing(token))
        .collect_vec();
    let disks = numbers
        .iter()
        .map(|token| number_in(token.text(text)).filter(|_| token.kind == Number));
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
    let is_label = |index: usize| {
        let has_peg_word = index > 0 && tokens[index - 1].kind == Peg;
        let next = |ahead: usize| tokens.get(index + ahead).map(|token| token.kind);
        let has_bracket = next(1) == Some(Mark('[')) || next(2) == Some(Mark('['));
        match tokens[index].kind {
            Label => next(1).is_some_and(|kind| kind.is_one_of(":=|[")),
            Number => {
                next(1).is_some_and(|kind| kind.is_one_of(":=")) && (has_peg_word || has_bracket)
            }
            _ => false,
        }
    };
    let first = tokens
        .iter()
        .position(|token| token.kind != Peg && !token.kind.is_one_of("({"))
        .filter(|&first| is_label(first))?;
    let labels = (first..tokens.len())
        .filter(|&index| is_label(index))
        .collect_vec();
    let ends = labels
        .iter()
        .skip(1)
        .map(|&next| next - usize::from(tokens[next - 1].kind == Peg))
        .chain([tokens.len()]);
    let stack = |(&label, end): (&usize, usize)| {
        let contents = &tokens[label + 1..end];
        let contents = &contents[usize::from(contents.first()?.kind != Mark('['))..];
        let is_one_list = contents
            .iter()
            .filter(|token| token.kind == Mark('['))
            .count()
            <= 1;
        let stack = disks(text, contents, tokens[label + 1].span.end).filter(|_| is_one_list)?;
        Some(Stack {
            label: Some(text[tokens[label].span.clone()].into()),
            ..stack
        })
    };
    let stacks: Vec<Stack> = labels.iter().zip(ends).map(stack).collect::<Option<_>>()?;
    // `1: [1, 0, 2]` is a numbered move, and `n = 3` a count.
    let is_doubtful = stacks.len() == 1
        && match tokens[first].kind {
            Number => first == 0 && !is_sorted(&stacks[0].disks),
            _ => {
                tokens[first + 1].kind == Mark('=')
                    && !tokens.iter().any(|token| token.kind == Mark('['))
                    || text[tokens[first].span.clone()].eq_ignore_ascii_case("n")
            }
        };
    (!is_doubtful).then_some(stacks)
}

/// `[3, 2] [] [1]`, `[[3, 2], [], [1]]` or `3 2 / - / 1`.
fn unlabelled(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    if !tokens
        .iter()
        .all(|token| token.kind == Number || token.kind.is_one_of("[]()}|,;./-–"))
    {
        return None;
    }
    let is_bracket = |token: &Token| token.kind.is_one_of("[]()");
    let brackets = tokens.iter().filter(|token| is_bracket(token)).count();
    let mut stacks = Vec::new();
    if brackets >= 2 * FEWEST_PEGS {
        for (open, close) in tokens.iter().positions(is_bracket).tuple_windows() {
            if tokens[open].kind.is_one_of("[(") && tokens[close].kind.is_one_of("])") {
                stacks.push(disks(text, &tokens[open..=close], 0)?);
            }
        }
    } else if brackets == 0 && text.contains(" / ") {
        let parts = tokens.split(|token| token.kind == Mark('/'));
        stacks = parts
            .map(|part| disks(text, part, text.len()))
            .collect::<Option<_>>()?;
    }
    let numbers = tokens.iter().filter(|token| token.kind == Number).count();
    let is_all =
        numbers > 0 && numbers == stacks.iter().map(|stack| stack.disks.len()).sum::<usize>();
    (is_all && stacks.len() >= FEWEST_PEGS).then_some(stacks)
}

/// `State: …`, `After move 3: …` or `3. …`.
fn behind_caption(text: &str, tokens: &[Token]) -> Option<Vec<Stack>> {
    let end = tokens
        .iter()
        .position(|token| token.kind.is_one_of(":=.)") || token.kind == Arrow)?;
    let caption = &tokens[..end];
    let rest = &tokens[end + 1..];
    let is_caption = caption
        .iter()
        .filter(|token| token.kind.is_value() && token.span.len() <= 3)
        .count()
        <= 1
        && !caption
            .iter()
            .any(|token| matches!(token.kind, To | From | Mark('[')));
    let stacks = labelled(text, rest).or_else(|| unlabelled(text, rest));
    stacks.filter(|stacks| is_caption && stacks.len() >= FEWEST_PEGS)
}

/// Whether the disks could lie on one peg in this order, from the bottom up.
pub fn is_sorted(disks: &[u64]) -> bool {
    !disks.contains(&0) && disks.is_sorted_by(|lower, upper| lower > upper)
}
