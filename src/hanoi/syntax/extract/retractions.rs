//! The words with which an answer takes back what it has just said, or hedges.

const RETRACTIONS: [&str; 12] = [
    "wait",
    "oops",
    "sorry",
    "actually",
    "correction",
    "corrected",
    "incorrect",
    "redo",
    "revised",
    "again",
    "wrong",
    "rather",
];

pub fn has_retraction(prose: &str) -> bool {
    let mut words = prose.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        RETRACTIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    })
}

/// Whether it ends with a line such as `Correction:`.
pub fn announces_correction(prose: &str) -> bool {
    let line = prose.trim_end().lines().next_back().unwrap_or_default();
    line.trim_end_matches('*').ends_with(':') && has_retraction(line)
}

/// Whether it is nothing but an "or".
pub fn offers_choice(prose: &str) -> bool {
    let words = prose.trim_matches(|c: char| !c.is_alphabetic());
    words.eq_ignore_ascii_case("or")
}
