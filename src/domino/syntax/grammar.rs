//! The leaves of one line, as the grammar reads it.

use crate::text::{LineParser, Node};
use tree_sitter_language::LanguageFn;

pub const GRAMMAR: LanguageFn = crate::grammar!(tree_sitter_domino);

/// A longer row is parsed in pieces of about this many bytes.
const PIECE_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaf {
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

pub struct Parser(LineParser<Leaf>);

impl Default for Parser {
    fn default() -> Self {
        Self(LineParser::new(GRAMMAR, |name| match name {
            "name" => Leaf::Name,
            "value" => Leaf::Value,
            "size" => Leaf::Size,
            "dominoes" => Leaf::Dominoes,
            "push" => Leaf::Push,
            "lower_push" => Leaf::LowerPush,
            "word" => Leaf::Word,
            "no_break_space" => Leaf::NoBreakSpace,
            "comment" => Leaf::Comment,
            _ => Leaf::Invalid,
        }))
    }
}

impl Parser {
    pub fn nodes(&mut self, line: &str) -> impl Iterator<Item = Node<Leaf>> {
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
