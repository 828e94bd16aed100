//! Tree-sitter, one line at a time: a tree for a whole large file is too slow and too big.

use super::edit::Span;
use rustc_hash::FxHashMap;
use std::iter;
use std::rc::Rc;
use tree_sitter::{Language, Parser, Tree};
use tree_sitter_language::LanguageFn;

/// Bounds on what is remembered, for files in which no line repeats.
const REMEMBERED_LINES: usize = 4096;
const REMEMBERED_LENGTH: usize = 512;

/// The parser that `build.rs` compiled, by the name of its C function.
#[macro_export]
macro_rules! grammar {
    ($function:ident) => {{
        unsafe extern "C" {
            fn $function() -> *const ();
        }
        // SAFETY: tree-sitter generated the function, and it returns a static language.
        unsafe { tree_sitter_language::LanguageFn::from_raw($function) }
    }};
}

/// A named leaf of the syntax tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<Kind> {
    pub kind: Kind,
    pub span: Span,
}

pub struct LineParser<Kind> {
    grammar: LanguageFn,
    /// Turns the grammar's name for a leaf into the language's own type.
    kind_named: fn(&str) -> Kind,
    /// Made on first use: most grids have no line that needs it.
    parser: Option<Parser>,
    seen: FxHashMap<Box<str>, Rc<[Node<Kind>]>>,
}

impl<Kind: Clone> LineParser<Kind> {
    pub fn new(grammar: LanguageFn, kind_named: fn(&str) -> Kind) -> Self {
        Self {
            grammar,
            kind_named,
            parser: None,
            seen: FxHashMap::default(),
        }
    }

    /// The leaves of `line`, with spans within it.
    pub fn parse(&mut self, line: &str) -> Rc<[Node<Kind>]> {
        if let Some(nodes) = self.seen.get(line) {
            return nodes.clone();
        }
        let tree = self.tree(line);
        let shift = |node: Node<Kind>| Node {
            span: node.span.start - 1..node.span.end - 1,
            ..node
        };
        let nodes: Rc<[_]> = leaves(&tree, self.kind_named)
            .into_iter()
            .map(shift)
            .collect();
        if self.seen.len() == REMEMBERED_LINES {
            self.seen.clear();
        }
        if line.len() <= REMEMBERED_LENGTH {
            self.seen.insert(line.into(), nodes.clone());
        }
        nodes
    }

    /// The whole tree of `line`. Each offset in it is one more than that in the line.
    pub fn tree(&mut self, line: &str) -> Tree {
        let parser = self.parser.get_or_insert_with(|| {
            let mut parser = Parser::new();
            parser
                .set_language(&Language::new(self.grammar))
                .expect("the grammar's ABI is supported");
            parser
        });
        // Tree-sitter would skip a byte-order mark at the very start, and reads NUL as the end.
        let source = format!("\n{}", line.replace('\0', "\x01"));
        parser
            .parse(source, None)
            .expect("a parser with a language gives a tree")
    }

    /// As `parse`, for a line whose tree might not fit in memory. `piece_length` says how much of
    /// the rest of the line can be parsed alone.
    pub fn parse_in_pieces(
        &mut self,
        line: &str,
        piece_length: fn(&str) -> usize,
    ) -> impl Iterator<Item = Node<Kind>> {
        let mut next = 0;
        let pieces = iter::from_fn(move || {
            let start = next;
            next += piece_length(&line[start..]);
            (start < next).then(|| (start, self.parse(&line[start..next])))
        });
        pieces.flat_map(|(start, nodes)| {
            (0..nodes.len()).map(move |index| {
                let Node { kind, span } = nodes[index].clone();
                Node {
                    kind,
                    span: start + span.start..start + span.end,
                }
            })
        })
    }
}

/// The named leaves below the root, in order.
pub fn leaves<Kind>(tree: &Tree, kind_named: fn(&str) -> Kind) -> Vec<Node<Kind>> {
    let mut found = Vec::new();
    let mut cursor = tree.walk();
    let mut has_more = cursor.goto_first_child();
    while has_more {
        let node = cursor.node();
        if node.named_child_count() > 0 {
            cursor.goto_first_child();
            continue;
        }
        if node.is_named() {
            found.push(Node {
                kind: kind_named(node.kind()),
                span: node.byte_range(),
            });
        }
        while has_more && !cursor.goto_next_sibling() {
            has_more = cursor.goto_parent();
        }
    }
    found
}
