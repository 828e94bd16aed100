//! The passes that take off whatever stands around a move.

use super::lex::Token;
use super::vocabulary::{TokenKind, is_among, is_disk_code, role};
use crate::text::Span;

/// No peg is called by one of these, so a caption never takes a move's last word.
const CAPTIONS: &str = "state position configuration board result pegs rods poles towers stacks \
    new current resulting now after";

/// Where a comment starts: at `//`, or at a `#` that is no number sign.
pub fn comment(piece: &str) -> Option<usize> {
    let bytes = piece.as_bytes();
    memchr::memchr2_iter(b'#', b'/', bytes).find(|&at| match bytes[at] {
        b'#' => !bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        _ => bytes.get(at + 1) == Some(&b'/') && !piece[..at].ends_with(':'),
    })
}

/// Drops emphasis, code marks and quotes. Text that is struck through is a move that is not made.
pub fn markdown(tokens: &mut Vec<Token>) {
    tokens.retain_mut(|token| {
        match token.kind {
            TokenKind::Mark('*' | '_' | '`' | '$' | '\\' | '"' | '\'' | '“' | '”' | '‘' | '’') =>
            {
                return false;
            }
            TokenKind::Mark('~') => token.kind = TokenKind::Not,
            _ => {}
        }
        true
    });
}

/// Drops the commas of a sentence that Python printed as a tuple: `('Move disk', 1, 'to', 'C')`.
pub fn printed_tuple(text: &str, tokens: &mut Vec<Token>) {
    let is_link = |token: &Token| token.kind == TokenKind::To || token.kind.is_arrow();
    let is_tuple = text.starts_with('(') && text.ends_with(')') && text.contains("', ");
    if is_tuple && tokens.iter().any(is_link) {
        tokens.retain(|token| token.kind != TokenKind::Mark(','));
    }
}

/// How many of the first tokens are bullets, with the box of a task list.
pub fn bullets(text: &str, tokens: &[Token]) -> usize {
    let bullets = tokens
        .iter()
        .take_while(|token| token.kind.is_one_of("-–—•·▪◦‣+>"))
        .count();
    if bullets > 0 {
        bullets + task_box(text, &tokens[bullets..])
    } else {
        0
    }
}

/// How many of the first tokens are a `[x]` or a `[ ]`.
fn task_box(text: &str, tokens: &[Token]) -> usize {
    let length = match tokens
        .first()
        .and_then(|open| text.get(open.span.start..open.span.start + 3))
    {
        Some("[x]" | "[X]") => 3,
        Some("[ ]") => 2,
        _ => return 0,
    };
    // In `- [x] -> [z]` the letter is a peg.
    let starts_move = |next: &Token| {
        next.kind.is_one_of("[({")
            || !(next.kind.is_arrow() || next.kind.is_mark() || next.kind == TokenKind::To)
    };
    if tokens.get(length).is_some_and(starts_move) {
        length
    } else {
        0
    }
}

/// What the words since the last prompt have shown.
#[derive(Default)]
struct Clause {
    /// It has what could be a disk or a peg.
    has_value: bool,
    /// It speaks of several disks or moves, so its number only counts them.
    has_many: bool,
}

/// How many of the first tokens are a prompt: `How many disks?`, `moves =`, `The sequence is` or `To finish,`.
/// Several may follow each other, as in `Enter n: The moves are:`.
pub fn prompt(text: &str, tokens: &[Token]) -> usize {
    let mut length = 0;
    let mut clause = Clause::default();
    let mut has_link = false;
    for end in 1..tokens.len() {
        let before = &tokens[..end - 1];
        let after = &tokens[end..];
        let token = &tokens[end - 1];
        let word = token.text(text);
        let may_be_move = clause.has_value && !clause.has_many;
        let ends_prompt = match token.kind {
            TokenKind::Arrow | TokenKind::BackArrow | TokenKind::Not => break,
            // The sentence was a move, and what follows is a remark.
            TokenKind::Mark('.') if has_link && may_be_move => break,
            TokenKind::Mark(',') if length == 0 && is_opening_clause(before, after) => return end,
            TokenKind::Mark('?' | '？') => true,
            TokenKind::Mark(':' | '：' | '=') => before
                .last()
                .is_some_and(|last| clause.has_many || !is_key(text, last)),
            TokenKind::Mark(_) => false,
            _ if !has_link && opens_list_of_tuples(after) => true,
            _ => matches!(word, "is" | "are") && starts_moves(text, after),
        };
        if ends_prompt && !may_be_move {
            length = end;
            clause = Clause::default();
        }
        // `Enter n:` and `Final answer:` have words that could be pegs elsewhere.
        let is_short_label = token.kind == TokenKind::Label && token.span.len() <= 2;
        clause.has_value |= token.kind == TokenKind::Number || is_short_label || is_disk_code(word);
        clause.has_many |= token.kind == TokenKind::Many;
        has_link |= token.kind == TokenKind::To;
    }
    length
}

/// Whether a word before a colon names a part of the move, as in `from: A`.
fn is_key(text: &str, token: &Token) -> bool {
    matches!(
        token.kind,
        TokenKind::Disk | TokenKind::From | TokenKind::To | TokenKind::Step
    ) || role(token.text(text)).is_some()
}

fn opens_list_of_tuples(tokens: &[Token]) -> bool {
    matches!(tokens, [outer, inner, ..] if outer.kind.is_one_of("[") && inner.kind.is_one_of("[("))
}

/// Whether the tokens start with `A to`, `A ->`, `AC` or a bracket.
fn starts_moves(text: &str, tokens: &[Token]) -> bool {
    match tokens {
        [peg, link, ..]
            if peg.kind.is_value() && (link.kind == TokenKind::To || link.kind.is_arrow()) =>
        {
            true
        }
        [first, ..] => first.kind.is_one_of("[(") || is_pair(first.text(text)),
        [] => false,
    }
}

/// Whether some words before a comma, such as `To finish`, are no move and lead up to one.
fn is_opening_clause(clause: &[Token], rest: &[Token]) -> bool {
    let has = |tokens: &[Token], kind| tokens.iter().any(|token| token.kind == kind);
    let links_pegs = clause
        .windows(3)
        .any(|words| words[1].kind == TokenKind::To && words[0].kind.is_value())
        || (has(clause, TokenKind::From) && has(clause, TokenKind::To));
    let opens_plainly = clause.first().is_some_and(|first| {
        !matches!(
            first.kind,
            TokenKind::Number | TokenKind::Step | TokenKind::Verb | TokenKind::Disk
        ) && !first.kind.is_mark()
    });
    opens_plainly && !links_pegs && has(&rest[..rest.len().min(3)], TokenKind::Verb)
}

/// A number that is surely the step, as in `3.`, `[3/7]`, `#3:` or `Step 3 -`, and how many tokens that takes.
pub fn step(text: &str, tokens: &[Token]) -> Option<(Span, usize)> {
    let kind = |index: usize| {
        tokens
            .get(index)
            .map_or(TokenKind::Mark('\n'), |token| token.kind)
    };
    let is_bracketed = kind(0).is_one_of("[(");
    let mut next = if is_bracketed { 1 } else { 0 };
    // Something says that the number is a step: the word, a `#`, or a total after it.
    let mut is_named = kind(next) == TokenKind::Step;
    if matches!(kind(next), TokenKind::Step | TokenKind::Verb) {
        next += 1;
    }
    if kind(next) == TokenKind::Mark('#') {
        is_named |= kind(next + 2).is_one_of(":.-");
        next += 1;
    }
    let number = tokens
        .get(next)
        .filter(|token| token.kind == TokenKind::Number)?;
    next += 1;
    let is_out_of = tokens
        .get(next)
        .is_some_and(|token| matches!(token.text(text), "/" | "of"));
    if is_out_of && kind(next + 1) == TokenKind::Number && kind(next + 2).is_one_of(":.)]") {
        is_named = true;
        next += 2;
    }
    let is_closed = kind(next).is_one_of(if is_bracketed { ")]" } else { ".)" });
    if is_closed || kind(next).is_one_of(":-–—,") {
        next += 1;
    }
    let is_step = is_closed || (is_named && !is_bracketed);
    if is_step && next < tokens.len() {
        Some((number.span.clone(), next))
    } else {
        None
    }
}

/// How many tokens come before any last words that announce a position, such as `new state:`.
pub fn before_caption(text: &str, tokens: &[Token]) -> usize {
    let has_colon = tokens.last().is_some_and(|last| last.kind.is_one_of(":="));
    let end = tokens.len() - usize::from(has_colon);
    let is_of_caption = |token: &&Token| is_among(token.text(text), CAPTIONS);
    match tokens[..end].iter().rev().take_while(is_of_caption).count() {
        0 => tokens.len(),
        words => end - words,
    }
}

/// How many tokens come before any last arrow or mark that only leads from a move to its position.
pub fn before_joint(tokens: &[Token]) -> usize {
    let is_joint = |last: &Token| last.kind == TokenKind::Arrow || last.kind.is_one_of("(.-–—");
    tokens.len() - usize::from(tokens.last().is_some_and(is_joint))
}

/// Whether a word is two capitals, such as `AC`.
pub fn is_pair(word: &str) -> bool {
    word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_uppercase())
}
