//! The plainest way to cut a text into words and marks. It shares nothing with the notations' lexer, so
//! that what fools the one need not fool the other.

use crate::text::Span;

/// Emphasis, quotes and typesetting, which may stand anywhere in a move.
const DECORATION: &str = "*_`~$\\\"'“”‘’";

/// A run of letters and digits, or one other character.
#[derive(Clone)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// Cuts a text that starts at the offset `start`. Spaces, decoration and colour codes are left out.
pub fn tokens(text: &str, start: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if is_spaced_letter(first) {
            let end = rest.find(|c| !is_spaced_letter(c) && c != '_');
            rest[..end.unwrap_or(rest.len())]
                .trim_end_matches('_')
                .len()
        } else if first == '\x1b' {
            rest.find(char::is_alphabetic)
                .map_or(1, |letter| rest.ceil_char_boundary(letter + 1))
        } else {
            first.len_utf8()
        };
        if !first.is_whitespace() && !first.is_control() && !DECORATION.contains(first) {
            let at = start + text.len() - rest.len();
            tokens.push(Token {
                text: &rest[..length],
                span: at..at + length,
            });
        }
        rest = &rest[length..];
    }
    tokens
}

/// Chinese and Japanese put no spaces around a peg's name, so each of their characters is a token.
fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{2e80}'
}

impl Token<'_> {
    pub fn is_any(&self, words: &[&str]) -> bool {
        words
            .iter()
            .any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphanumeric)
    }

    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn opens(&self) -> bool {
        self.is_any(&["(", "[", "{"])
    }

    pub fn closes(&self) -> bool {
        self.is_any(&[")", "]", "}"])
    }

    /// Whether it leads from a source to a destination, as `to` and the head of `->` do.
    pub fn leads_on(&self) -> bool {
        let is_arrow = |c| {
            matches!(
                c,
                '>' | '→' | '⇒' | '↦' | '⇨' | '⟶' | '⟹' | '►' | '▶' | '⭢' | '➔'..='➾'
            )
        };
        self.text.starts_with(is_arrow)
            || self.text.to_ascii_lowercase().ends_with("rightarrow")
            || self.is_any(&["to", "onto", "into", "toward", "towards", "rarr", "gt"])
    }

    /// Whether it leads from a destination back to a source, as `from` and the head of `<-` do.
    pub fn leads_back(&self) -> bool {
        self.is_any(&["from", "off", "<", "←", "⟵", "⇐", "⬅", "leftarrow"])
    }
}
