//! The few English phrases that count, where the structure of an answer does not decide.

use crate::hanoi::syntax::guess::header;
use crate::lazy::Lazy;
use crate::text::{Pattern, Span, line_length};
use regex::Regex;

/// These take a list back, or change it, even if no other follows.
const DISOWNING: &str = "wrong|incorrect|sorry|apolog[a-z]+|mistake|no solution|unsolvable|give up|disregard|\
    scratch that|not (?:sure|correct|right|valid)|(?:doesn['’]t|does not|won['’]t) work|(?:this|that|it) (?:fails|violates|is illegal|is invalid)|\
    oops|use (?:this|these) instead|(?:step|move) [0-9]+ should|swap (?:steps|moves)|then repeat (?:these|this)|undo (?:the last|that|this|step|move)|repeat (?:step|move) [0-9]+|\
    I (?:can ?not|can['’]t|could not|couldn['’]t|am unable|was unable|failed)";
/// These do so only between two lists.
const CORRECTING: &str =
    "wait|instead|actually|correction|corrected|redo|revised|again|rather|error|fix|fixed";

fn words(alternatives: &str) -> Regex {
    Regex::new(&format!(r"(?i)(?-u:\b)(?:{alternatives})(?-u:\b)")).expect("the pattern is valid")
}

pub fn disowning(prose: &str) -> Option<&str> {
    static WORDS: Lazy<Regex> = Lazy::new(|| words(DISOWNING));
    Some(WORDS.find(prose)?.as_str())
}

pub fn has_retraction(prose: &str) -> bool {
    static WORDS: Lazy<Regex> = Lazy::new(|| words(CORRECTING));
    /// `If you want to end on B instead` offers another list, and takes nothing back.
    static OFFER: Pattern = Pattern::new(r"\b(?: if \s+ (?:you|we|the) | alternatively )\b");
    let corrects = || WORDS.is_match(prose) && !OFFER.is_in(prose);
    prose.contains(char::is_alphabetic) && (corrects() || disowning(prose).is_some())
}

/// Whether it ends with a line such as `Correction:`.
pub fn announces_correction(prose: &str) -> bool {
    let line = prose
        .trim_end()
        .rsplit(['\n', '\r'])
        .next()
        .unwrap_or_default();
    line.trim_end_matches('*').ends_with(':') && has_retraction(line)
}

/// Whether it is nothing but an "or".
pub fn offers_choice(prose: &str) -> bool {
    prose
        .trim_matches(|c: char| !c.is_alphabetic())
        .eq_ignore_ascii_case("or")
}

/// Whether a mark's first line only counts the moves, or says that they stand above.
pub fn points_back(marked: &str) -> bool {
    static BACK: Lazy<Regex> =
        Lazy::new(|| words("above|previous|earlier|preceding|as (?:listed|shown|given)"));
    let line = first_line(marked);
    let says_count = !line.contains(['[', '>', '→']) && header::read(line).moves.is_some();
    (is_count(line) || says_count || BACK.is_match(line)) && disowning(marked).is_none()
}

/// Leaves out a first line that is only a count, since `15` could pass for a move.
pub fn without_count(text: &str, part: Span) -> Span {
    let marked = text[part.clone()].trim_start();
    let (line, rest) = marked.split_once(['\n', '\r']).unwrap_or((marked, ""));
    if is_count(line) && !is_count(first_line(rest)) {
        part.end - rest.len()..part.end
    } else {
        part
    }
}

/// The first that is not blank.
fn first_line(text: &str) -> &str {
    let text = text.trim_start();
    &text[..line_length(text).0]
}

/// A number, or a sum such as `2^3 - 1 = 7`.
fn is_count(line: &str) -> bool {
    let result = line
        .rsplit('=')
        .next()
        .unwrap_or_default()
        .trim_matches([' ', '*', '$', '.', '`']);
    result.parse::<u64>().is_ok() && !result.starts_with('0') && !line.contains('>')
}

/// Where a list is opened, if the text ends right there.
pub fn cut_off_list(text: &str) -> Option<Span> {
    let whole = text.trim_end();
    let before = text.trim_end_matches(|c: char| c == '[' || c.is_whitespace());
    (before.len() < whole.len() && before.ends_with(['=', ':']))
        .then(|| whole.len() - 1..whole.len())
}

/// Whether a line is a program's trace, such as `calling hanoi(3, A, C, B)`.
pub fn is_trace(line: &str) -> bool {
    static CALL: Pattern = Pattern::new(r"\w\( [\w\s='\x22-]+ (?: , [\w\s='\x22]+ ){3} \)");
    line.contains('(') && CALL.is_in(line)
}

/// Whether it is nothing but the heading of a later part, such as `**Phase 2**`.
pub fn heads_later_part(prose: &str) -> bool {
    static HEADING: Pattern = Pattern::new(
        r"^ \W* (?: phase | stage ) \s* (?: [2-9] | i{2,3} | two | three ) \b [^\n\r]* \W* $",
    );
    HEADING.is_in(prose)
}
