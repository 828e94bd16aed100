//! What holds for every language.

use crate::support::texts::scraps;
use crate::support::*;
use topple::languages::ALL;
use topple::report::Severity;
use topple::text::{LineParser, Node, Text, leaves};

#[test]
fn parsing_a_line_at_a_time_equals_the_whole_tree() {
    for language in ALL {
        for_all(500, scraps(language.id, 40), |source| {
            // Editors hand tree-sitter neither a byte-order mark at the start nor a NUL.
            let source = source.trim_start_matches('\u{feff}').replace('\0', "\x01");
            let mut parser = tree_sitter::Parser::new();
            parser.set_language(&language.grammar.into()).unwrap();
            let tree = parser.parse(&source, None).unwrap();
            assert!(!tree.root_node().has_error());
            let (text, mut parser, mut by_line) = (Text::new(source), LineParser::new(language.grammar), Vec::new());
            for line in text.lines(text.all()) {
                by_line.extend(
                    parser
                        .parse(&line.text)
                        .iter()
                        .map(|node| Node { span: line.absolute(&node.span), kind: node.kind.clone() }),
                );
            }
            assert_eq!(by_line, leaves(&tree));
        });
    }
}

#[test]
fn a_plain_row_means_the_same_when_tree_sitter_reads_it() {
    for_all(300, texts::grids(r"|-/\  QWEADZXC"), |grid| {
        let plain = texts::written(&grid);
        assert_eq!(
            Doc::new("domino", &plain.replace('\n', ";\n")).run().replace(';', ""),
            Doc::new("domino", &plain).run()
        );
    });
}

#[test]
fn each_rule_has_a_bad_example_that_shows_it_and_a_good_one_that_is_clean() {
    for (language, rule) in ALL.iter().flat_map(|language| language.rules.iter().map(|rule| (language.id, rule))) {
        let (bad, good) = rule.example.unwrap();
        assert_eq!(Doc::new(language, good).found(), "", "{}", rule.code);
        let bad = Doc::new(language, bad);
        let shown = bad
            .analysis
            .diagnostics()
            .find(|it| it.rule.code == rule.code)
            .unwrap_or_else(|| panic!("{}: {}", rule.code, bad.found()));
        // A fix that only previews, or that picks one of several pegs, leaves the author more to do.
        if let Some(fix) = shown.fixes.last().filter(|_| rule.code != "larger-on-smaller") {
            let mended = bad.edited(&fix.edits);
            assert!(!mended.found().contains(rule.code), "{}: {}", fix.title, mended.found());
        }
    }
}

#[test]
fn a_safe_fix_adds_no_error() {
    let errors = |doc: &Doc| {
        doc.analysis
            .diagnostics()
            .filter(|it| it.severity == Severity::Error && it.rule.code == "invalid-character")
            .count()
    };
    for_all(500, scraps("domino", 20), |source| {
        let doc = Doc::new("domino", &source);
        for fix in doc.analysis.diagnostics().flat_map(|it| it.fixes).filter(|fix| fix.safe) {
            assert!(errors(&doc.edited(&fix.edits)) <= errors(&doc), "{}", fix.title);
        }
    });
}

#[test]
fn formatting_keeps_the_meaning_and_is_idempotent() {
    for language in ALL {
        for_all(3000, scraps(language.id, 10), |source| {
            let doc = Doc::new(language.id, &source);
            if !doc.analysis.diagnostics().any(|it| it.rule.unreadable) {
                let tidy = doc.formatted();
                assert_eq!(tidy.analysis.summary().values, doc.analysis.summary().values);
                assert_eq!(tidy.formatted().source(), tidy.source());
            }
        });
    }
}

#[test]
fn what_the_fuzzer_found_stays_mended() {
    for file in std::fs::read_dir(path("tests/data/findings")).unwrap().map(|entry| entry.unwrap().path()) {
        exercise::exercise(topple::languages::by_path(&file).unwrap().id, &std::fs::read(&file).unwrap());
    }
}

#[test]
fn every_feature_answers_any_text() {
    for language in ALL {
        for_all(300, scraps(language.id, 30), |source| {
            crate::support::exercise::exercise(language.id, source.as_bytes())
        });
    }
}
