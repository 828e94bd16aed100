//! Pieces of messages, so that every language words them alike.

use crate::monitor::Activity;
use crate::text::printable;

/// `1234567` as `1,234,567`.
pub fn number(value: impl TryInto<u128>) -> String {
    let mut digits = value.try_into().unwrap_or(u128::MAX).to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `1 move`, `2 moves`.
pub fn count(value: impl TryInto<u128>, noun: &str) -> String {
    let value = number(value);
    let ending = match noun {
        _ if value == "1" => "",
        "domino" => "es",
        _ => "s",
    };
    format!("{value} {noun}{ending}")
}

/// `a, b and c`.
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A piece of the user's text, short and safe enough for a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", printable(&crop(text, 40)))
}

pub fn crop(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = crop(word, 40).to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, name), name));
    let (distance, name) = scored.min_by_key(|&(distance, _)| distance)?;
    (distance <= name.len().div_ceil(3)).then_some(name)
}

/// What to write in place of `word`. A number that it runs into is kept.
pub fn correction<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let (stem, digits) = word.split_at(
        word.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',')
            .len(),
    );
    let name = nearest(stem, candidates)?;
    Some(if digits.contains(char::is_numeric) {
        format!("{name} {digits}")
    } else {
        name.into()
    })
}

/// The end of a message, if there is something to suggest.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates)
        .map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

/// Says in a few words what long work is doing, for a progress bar.
pub fn activity(activity: Activity) -> String {
    match activity {
        Activity::Searching { best_size } => format!("{} so far", count(best_size, "domino")),
        Activity::Proving => "proving it".into(),
        Activity::TryingTwoCells => "trying two cells".into(),
    }
}
