//! What a logger writes before a move: `2026-01-02 10:04:59,123 - hanoi - INFO - `.

use super::lex::Token;
use crate::hanoi::syntax::guess::vocabulary::TokenKind;

/// A date and a level take no more tokens than this.
const LATEST_CLOCK: usize = 12;
/// In these patterns, a `0` stands for any digit.
const MINUTES_AND_SECONDS: &str = ":00:00";
const MILLISECONDS: &str = ",000";
const ZONES: [&str; 7] = ["Z", "+00:00", "-00:00", "+0000", "-0000", " AM", " PM"];

/// How many of the first tokens it takes. It must have a time of day.
pub fn length(text: &str, tokens: &[Token]) -> Option<usize> {
    let end = time_stamp_end(text, tokens)?;
    let stamp = tokens.partition_point(|token| token.span.start < end);
    // The names of a thread, a level and a logger end with a dash or a bracket.
    let is_name = |token: &&Token| {
        matches!(token.kind, TokenKind::Word | TokenKind::Many) || token.kind.is_one_of("[]-|.")
    };
    let names = tokens[stamp..].iter().take_while(is_name).count();
    let is_separator = |token: &Token| {
        token.kind.is_one_of("]-|") && text[token.span.end..].starts_with(char::is_whitespace)
    };
    let separator = tokens[stamp..stamp + names].iter().rposition(is_separator);
    let length = stamp + separator.map_or(0, |separator| separator + 1);
    (length < tokens.len()).then_some(length)
}

fn time_stamp_end(text: &str, tokens: &[Token]) -> Option<usize> {
    let mut opening = tokens.iter().take(LATEST_CLOCK);
    let colon = opening.position(|token| token.kind == TokenKind::Mark(':'))?;
    let rest = after(&text[tokens[colon].span.start..], MINUTES_AND_SECONDS)?;
    let (_hour, date) = tokens[..colon].split_last()?;
    let is_of_date = |token: &Token| {
        matches!(token.kind, TokenKind::Number | TokenKind::Word) || token.kind.is_one_of("[]-/.")
    };
    if !date.iter().all(is_of_date) {
        return None;
    }

    let rest = match rest.strip_prefix('.') {
        Some(fraction) => fraction.trim_start_matches(|c: char| c.is_ascii_digit()),
        None => after(rest, MILLISECONDS).unwrap_or(rest),
    };
    let without_zone = ZONES.iter().find_map(|zone| after(rest, zone));
    let rest = without_zone.unwrap_or(rest);
    let is_whole = !rest.starts_with(char::is_alphanumeric);
    is_whole.then_some(text.len() - rest.len())
}

/// What follows, if the text starts as the pattern does.
fn after<'a>(text: &'a str, pattern: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(pattern.len())?;
    let fits = |(byte, wanted): (u8, u8)| byte == wanted || wanted == b'0' && byte.is_ascii_digit();
    start.bytes().zip(pattern.bytes()).all(fits).then_some(rest)
}
