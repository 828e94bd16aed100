//! The leaves of one line, as the grammar reads it.

use crate::text::{LineParser, Node};
use tree_sitter_language::LanguageFn;

pub const GRAMMAR: LanguageFn = crate::grammar!(tree_sitter_domino);

/// A longer row is parsed in pieces of about this many bytes.
const PIECE_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Value,
    Size,
    Dominoes,
    Push,
    LowerPush,
    Word,
    NoBreakSpace,
    Invalid,
    Comment,
}

pub struct Parser(LineParser<Kind>);

impl Default for Parser {
    fn default() -> Self {
        Self(LineParser::new(GRAMMAR, |name| match name {
            "name" => Kind::Name,
            "value" => Kind::Value,
            "size" => Kind::Size,
            "dominoes" => Kind::Dominoes,
            "push" => Kind::Push,
            "lower_push" => Kind::LowerPush,
            "word" => Kind::Word,
            "no_break_space" => Kind::NoBreakSpace,
            "comment" => Kind::Comment,
            _ => Kind::Invalid,
        }))
    }
}

impl Parser {
    /// The tree of a formula, and the offset in that tree at which the formula starts.
    pub fn formula_tree(&mut self, formula: &str) -> (tree_sitter::Tree, usize) {
        const NAME: &str = "@let ";
        // The grammar knows one kind of space. The others become as many bytes of that.
        let spaced = |c: char| {
            if c.is_whitespace() {
                " ".repeat(c.len_utf8())
            } else {
                c.into()
            }
        };
        let line: String = NAME.chars().chain(formula.chars()).map(spaced).collect();
        (self.0.tree(&line), NAME.len() + 1)
    }

    pub fn nodes(&mut self, line: &str) -> impl Iterator<Item = Node<Kind>> {
        // The grammar lets a setting's name take in the indent, and so does any other first leaf.
        self.0.parse_in_pieces(line, piece_length).map(|mut node| {
            node.span.start = node.span.end - line[node.span.clone()].trim_start_matches(' ').len();
            node
        })
    }
}

/// A row can be cut before any domino, though not within its comment. A setting cannot be cut.
fn piece_length(rest: &str) -> usize {
    let is_cut =
        |(at, byte): &(usize, u8)| *byte == b';' || (*at >= PIECE_BYTES && br"|/-\".contains(byte));
    match rest.bytes().enumerate().find(is_cut) {
        Some((at, byte)) if byte != b';' && !rest.trim_start().starts_with('@') => at,
        _ => rest.len(),
    }
}
