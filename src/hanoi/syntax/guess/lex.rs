//! Cuts a piece of text into tokens. Punctuation is kept, and only spaces and colour codes go.

use super::vocabulary::{TokenKind, is_unspaced};
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

impl Token {
    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.span.clone()]
    }
}

/// No move is longer, so a longer piece is not lexed.
pub const LONGEST_PIECE: usize = 1000;
const USUAL_TOKENS: usize = 40;
const SHAFTS: &str = "-=–—─━═";
const HEADS: &str = "→⟶➔➜➝➞➡⇒⟹⇨↦⭢►▶";
const BACK_HEADS: &str = "←⟵⬅⇐⟸⇦↤⭠◄◀";
const SPELLED: [(&str, TokenKind); 12] = [
    ("~>", TokenKind::Arrow),
    ("\\rightarrow", TokenKind::Arrow),
    ("\\Rightarrow", TokenKind::Arrow),
    ("\\longrightarrow", TokenKind::Arrow),
    ("\\xrightarrow", TokenKind::Arrow),
    ("\\to", TokenKind::Arrow),
    ("-&gt;", TokenKind::Arrow),
    ("&rarr;", TokenKind::Arrow),
    ("\\leftarrow", TokenKind::BackArrow),
    ("\\gets", TokenKind::BackArrow),
    ("&lt;-", TokenKind::BackArrow),
    ("&larr;", TokenKind::BackArrow),
];
/// LaTeX that only sets the type.
const TYPESETTING: [&str; 7] = [
    "\\text", "\\mathrm", "\\left", "\\right", "\\quad", "\\qquad", "\\,",
];

pub fn lex(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len().min(USUAL_TOKENS));
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (length, kind) = if first.is_whitespace() {
            (first.len_utf8(), None)
        } else if is_letter(first) || is_minus(&text[..at], rest, tokens.last()) {
            let word = word(rest, first);
            // In `disk 1 moves` the word is a verb.
            let is_verb = word.eq_ignore_ascii_case("moves")
                && tokens.iter().any(|token| token.kind == TokenKind::Disk);
            let kind = if is_verb {
                TokenKind::Verb
            } else {
                TokenKind::of(word)
            };
            (word.len(), Some(kind))
        } else if matches!(first, ',' | '[' | ']' | '(' | ')' | '.' | ':' | '*' | '`') {
            (1, Some(TokenKind::Mark(first)))
        } else if let Some((length, kind)) = arrow(rest) {
            (length, Some(kind))
        } else if let Some(length) = colour_code(rest).or_else(|| typesetting(rest)) {
            (length, None)
        } else if first == '↔' {
            (first.len_utf8(), Some(TokenKind::Not))
        } else {
            (first.len_utf8(), Some(TokenKind::Mark(first)))
        };
        if let Some(kind) = kind {
            let span = at..at + length;
            tokens.push(Token { kind, span });
        }
        at += length;
    }
    tokens
}

/// The text and the kind of each token, as far as a move could reach.
pub fn words(text: &str) -> Vec<(&str, TokenKind)> {
    let tokens = lex(&text[..text.floor_char_boundary(LONGEST_PIECE)]);
    tokens
        .iter()
        .map(|token| (token.text(text), token.kind))
        .collect()
}

fn word(rest: &str, first: char) -> &str {
    // A script without spaces runs straight into its digits and Latin letters.
    let goes_on = |c: char| (is_letter(c) || c == '_') && is_unspaced(c) == is_unspaced(first);
    // Most words are ASCII, whose letters are quicker to pass as bytes.
    let plain = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let tail = rest[plain.max(first.len_utf8())..].trim_start_matches(goes_on);
    rest[..rest.len() - tail.len()].trim_end_matches('_')
}

/// Combining marks count too, although Rust does not call them alphabetic.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{966}'..='\u{eff}')
}

/// A minus sign belongs to its number, which is then no disk and no peg.
fn is_minus(before: &str, rest: &str, previous: Option<&Token>) -> bool {
    let has_digit = rest
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    has_digit
        && before.ends_with([' ', ',', '[', '(', '='])
        && previous.is_none_or(|token| !token.kind.is_name())
}

fn arrow(text: &str) -> Option<(usize, TokenKind)> {
    let without_shaft = |text| str::trim_start_matches(text, |c| SHAFTS.contains(c));
    let head = without_shaft(text);
    let first = head.chars().next()?;
    let after = &head[first.len_utf8()..];
    let has_shaft = head.len() < text.len();
    let (rest, kind) = match first {
        '>' if has_shaft => (after.trim_start_matches('>'), TokenKind::Arrow),
        _ if HEADS.contains(first) => (after.trim_start_matches('\u{fe0f}'), TokenKind::Arrow),
        _ if !has_shaft
            && (BACK_HEADS.contains(first)
                || (first == '<' && without_shaft(after).len() < after.len())) =>
        {
            let rest = without_shaft(after.trim_start_matches('\u{fe0f}'));
            rest.strip_prefix('>')
                .map_or((rest, TokenKind::BackArrow), |rest| (rest, TokenKind::Not))
        }
        _ => SPELLED
            .iter()
            .find_map(|&(name, kind)| Some((text.strip_prefix(name)?, kind)))?,
    };
    Some((text.len() - rest.len(), kind))
}

fn colour_code(text: &str) -> Option<usize> {
    let ending = text
        .strip_prefix("\x1b[")?
        .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    ending
        .starts_with(['m', 'K'])
        .then(|| text.len() - ending.len() + 1)
}

fn typesetting(text: &str) -> Option<usize> {
    TYPESETTING
        .iter()
        .find(|command| text.starts_with(*command))
        .map(|command| command.len())
}
