//! The passes that take off whatever stands around a move.

use super::lex::Token;
use super::vocabulary::TokenKind::*;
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
            Mark('*' | '_' | '`' | '$' | '\\' | '"' | '\'' | '“' | '”' | '‘' | '’') => {
                return false;
            }
            Mark('~') => token.kind = Not,
            _ => {}
        }
        true
    });
}

/// Drops the commas of a sentence that Python printed as a tuple: `('Move disk', 1, 'to', 'C')`.
pub fn printed_tuple(text: &str, tokens: &mut Vec<Token>) {
    let is_link = |token: &Token| token.kind == To || token.kind.is_arrow();
    let is_tuple = text.starts_with('(') && text.ends_with(')') && text.contains("', ");
    if is_tuple && tokens.iter().any(is_link) {
        tokens.retain(|token| token.kind != Mark(','));
    }
}

/// How many of the first tokens are bullets, with the ticked box of a task list.
pub fn bullets(text: &str, tokens: &[Token]) -> usize {
    let bullets = tokens
        .iter()
        .take_while(|token| token.kind.is_one_of("-–—•·▪◦‣+>"))
        .count();
    let has_box = bullets > 0 && opens_with_ticked_box(text, &tokens[bullets..]);
    if has_box { bullets + 3 } else { bullets }
}

fn opens_with_ticked_box(text: &str, tokens: &[Token]) -> bool {
    let [open, _, close, next, ..] = tokens else {
        return false;
    };
    // In `- [x] -> [z]` the letter is a peg.
    let is_peg = next.kind.is_arrow() || next.kind.is_mark() || next.kind == To;
    !is_peg && text[open.span.start..close.span.end].eq_ignore_ascii_case("[x]")
}

/// How many of the first tokens are a prompt: `How many disks?`, `moves =`, `The sequence is` or `To finish,`.
pub fn prompt(text: &str, tokens: &[Token]) -> usize {
    let word = |index: usize| tokens[index].text(text);
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let mut length = 0;
    let mut has_value = false;
    let mut has_many = false;
    let mut has_link = false;
    let opens_list = |index: usize| {
        kind(index) == Some(Mark('[')) && kind(index + 1).is_some_and(|next| next.is_one_of("[("))
    };
    for (index, token) in tokens
        .iter()
        .enumerate()
        .take(tokens.len().saturating_sub(1))
    {
        let ends_prompt = match token.kind {
            Arrow | BackArrow | Not => break,
            // The sentence was a move, and what follows is a remark.
            Mark('.') if has_link && has_value && !has_many => break,
            Mark(',')
                if length == 0 && is_opening_clause(&tokens[..index], &tokens[index + 1..]) =>
            {
                return index + 1;
            }
            Mark('?' | '？') => true,
            kind if !kind.is_mark() && !has_link && opens_list(index + 1) => true,
            Mark(':' | '：' | '=') if index > 0 => {
                let is_key = matches!(tokens[index - 1].kind, Disk | From | To | Step)
                    || role(word(index - 1)).is_some();
                has_many || !is_key
            }
            Filler | Word if matches!(word(index), "is" | "are") => {
                let starts_move = kind(index + 2).is_some_and(|link| link == To || link.is_arrow())
                    && kind(index + 1).is_some_and(TokenKind::is_value);
                starts_move
                    || kind(index + 1).is_some_and(|next| next.is_one_of("[("))
                    || (index + 1 < tokens.len() && is_pair(word(index + 1)))
            }
            _ => false,
        };
        if ends_prompt && (!has_value || has_many) {
            length = index + 1;
            has_value = false;
            has_many = false;
        }
        // `Enter n:` and `Final answer:` have words that could be pegs elsewhere.
        let is_short_label = token.kind == Label && token.span.len() <= 2;
        has_value =
            has_value || token.kind == Number || is_short_label || is_disk_code(word(index));
        has_many |= token.kind == Many;
        has_link |= token.kind == To;
    }
    length
}

/// Whether some words before a comma, such as `To finish`, are no move and lead up to one.
fn is_opening_clause(clause: &[Token], rest: &[Token]) -> bool {
    let has = |tokens: &[Token], kind| tokens.iter().any(|token| token.kind == kind);
    let links_pegs = clause
        .windows(3)
        .any(|words| words[1].kind == To && words[0].kind.is_value())
        || (has(clause, From) && has(clause, To));
    let opens_plainly = clause.first().is_some_and(|first| {
        !matches!(first.kind, Number | Step | Verb | Disk) && !first.kind.is_mark()
    });
    opens_plainly && !links_pegs && has(&rest[..rest.len().min(3)], Verb)
}

/// A number that is surely the step, as in `3.`, `[3/7]`, `#3:` or `Step 3 -`, and how many tokens that takes.
pub fn step(text: &str, tokens: &[Token]) -> Option<(Span, usize)> {
    let kind = |index: usize| tokens.get(index).map_or(Mark('\n'), |token| token.kind);
    let mut next = usize::from(kind(0).is_one_of("[("));
    let is_bracketed = next > 0;
    let mut is_named = kind(next) == Step;
    next += usize::from(is_named || kind(next) == Verb);
    if kind(next) == Mark('#') {
        is_named = is_named || kind(next + 2).is_one_of(":.-");
        next += 1;
    }
    let number = tokens.get(next).filter(|token| token.kind == Number)?;
    next += 1;
    let is_out_of = kind(next) == Mark('/')
        || tokens
            .get(next)
            .is_some_and(|token| token.text(text) == "of");
    if is_out_of && kind(next + 1) == Number && kind(next + 2).is_one_of(":.)]") {
        is_named = true;
        next += 2;
    }
    let is_closed = kind(next).is_one_of(if is_bracketed { ")]" } else { ".)" });
    let is_step = is_closed || (is_named && !is_bracketed);
    next += usize::from(is_closed || kind(next).is_one_of(":-–—,"));
    (is_step && next < tokens.len()).then(|| (number.span.clone(), next))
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

/// How many come before any last arrow or mark that only leads from a move to its position.
pub fn before_joint(tokens: &[Token]) -> usize {
    let is_joint = |last: &Token| last.kind == Arrow || last.kind.is_one_of("(.-–—");
    tokens.len() - usize::from(tokens.last().is_some_and(is_joint))
}

/// Two capitals, such as `AC`.
pub fn is_pair(word: &str) -> bool {
    word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_uppercase())
}
