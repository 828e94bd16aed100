//! Tree-sitter, one line at a time: a tree for a whole large file is too slow and too big.

use super::Span;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use tree_sitter::{Language, Parser, Tree};
use tree_sitter_language::LanguageFn;

/// Bounds on what is remembered, for files in which no line repeats.
const REMEMBERED_LINES: usize = 4096;
const REMEMBERED_LENGTH: usize = 512;

/// A named leaf of the syntax tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: Rc<str>,
    pub span: Span,
}

pub struct LineParser {
    grammar: LanguageFn,
    /// Made on first use: most grids have no line that needs it.
    parser: Option<Parser>,
    seen: FxHashMap<Box<str>, Rc<[Node]>>,
}

impl LineParser {
    pub fn new(grammar: LanguageFn) -> Self {
        Self { grammar, parser: None, seen: FxHashMap::default() }
    }

    /// The leaves of `line`, with spans within it.
    pub fn parse(&mut self, line: &str) -> Rc<[Node]> {
        if let Some(nodes) = self.seen.get(line) {
            return nodes.clone();
        }
        let parser = self.parser.get_or_insert_with(|| {
            let mut parser = Parser::new();
            parser.set_language(&Language::new(self.grammar)).expect("the grammar's ABI is supported");
            parser
        });
        // Tree-sitter would skip a byte-order mark at the very start, and reads NUL as the end.
        let source = format!("\n{}", line.replace('\0', "\x01"));
        let tree = parser.parse(source, None).expect("a parser with a language gives a tree");
        let shift = |node: Node| Node { span: node.span.start - 1..node.span.end - 1, ..node };
        let nodes: Rc<[Node]> = leaves(&tree).into_iter().map(shift).collect();
        if self.seen.len() == REMEMBERED_LINES {
            self.seen.clear();
        }
        if line.len() <= REMEMBERED_LENGTH {
            self.seen.insert(line.into(), nodes.clone());
        }
        nodes
    }
}

/// The named leaves below the root, in order.
pub fn leaves(tree: &Tree) -> Vec<Node> {
    let mut kinds: FxHashMap<u16, Rc<str>> = FxHashMap::default();
    let mut found = Vec::new();
    let mut cursor = tree.walk();
    let mut more = cursor.goto_first_child();
    while more {
        let node = cursor.node();
        if node.named_child_count() > 0 {
            cursor.goto_first_child();
            continue;
        }
        if node.is_named() {
            let kind = kinds.entry(node.kind_id()).or_insert_with(|| node.kind().into());
            found.push(Node { kind: kind.clone(), span: node.byte_range() });
        }
        while more && !cursor.goto_next_sibling() {
            more = cursor.goto_parent();
        }
    }
    found
}
