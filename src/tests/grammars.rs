//! The grammars, a line at a time and whole.

use crate::languages::Language;
use crate::testing::for_all;
use crate::testing::texts::scraps;
use crate::text::{LineParser, Node, Text, leaves};
use crate::{cards, domino, hanoi};

#[test]
fn parsing_a_line_at_a_time_equals_the_whole_tree() {
    for (language, grammar) in
        Language::ALL
            .into_iter()
            .zip([domino::GRAMMAR, hanoi::GRAMMAR, cards::GRAMMAR])
    {
        for_all(500, scraps(language.id(), 40), |source| {
            // Editors hand tree-sitter neither a byte-order mark at the start nor a NUL.
            let source = source.trim_start_matches('\u{feff}').replace('\0', "\x01");
            let mut parser = tree_sitter::Parser::new();
            parser.set_language(&grammar.into()).unwrap();
            let tree = parser.parse(&source, None).unwrap();
            assert!(!tree.root_node().has_error());
            let text = Text::new(source);
            let mut parser = LineParser::new(grammar, str::to_string);
            let mut by_line = Vec::new();
            for line in text.lines(text.all()) {
                by_line.extend(parser.parse(&line.text).iter().map(|node| Node {
                    span: line.absolute(&node.span),
                    kind: node.kind.clone(),
                }));
            }
            assert_eq!(by_line, leaves(&tree, str::to_string));
        });
    }
}

#[test]
fn every_hanoi_setting_is_a_keyword_in_both_grammars_and_in_the_manual() {
    for file in [
        "grammar/hanoi/grammar.js",
        "editors/vscode/syntaxes/hanoi.tmLanguage.json",
        "docs/hanoi.md",
    ] {
        let text = crate::testing::read(file);
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
        for setting in crate::hanoi::Setting::of_scripts() {
            assert!(
                words.contains(&setting.key()),
                "{file} lacks {}",
                setting.key()
            );
        }
    }
}
