//! What holds for every language.

use crate::languages::Language;
use crate::report::{Effect, Intent, Rewrite};
use crate::testing::exercise::exercise;
use crate::testing::texts::scraps;
use crate::testing::{Doc, for_all};
use crate::text::{Edit, LineParser, Node, Text, leaves};
use crate::{cards, domino, hanoi};
use std::cell::Cell;
use std::fs;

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
fn each_rule_s_bad_example_shows_it_and_its_last_fix_mends_that() {
    let mut without_fix = Vec::new();
    for language in Language::ALL {
        // These two take a huge file, and two files. The benchmark and `tests/suite/circuits` show them.
        for rule in language
            .rules()
            .iter()
            .filter(|rule| !["unproved", "stale-part"].contains(&rule.code))
        {
            assert_eq!(Doc::new(language, rule.good).found(), "", "{}", rule.code);
            let bad = Doc::new(language, rule.bad);
            let shown = bad
                .analysis
                .diagnostics()
                .find(|found| found.rule.code == rule.code)
                .unwrap_or_else(|| panic!("{}: {}", rule.code, bad.found()));
            match shown.fixes.last() {
                Some(fix) => assert!(
                    !bad.rewritten(&fix.rewrite)
                        .unwrap()
                        .found()
                        .contains(rule.code),
                    "{}",
                    rule.code
                ),
                None => without_fix.push(rule.code),
            }
        }
    }
    let expected = "conflict-lock no-push left-standing result-mismatch spec-mismatch contest-rule invalid-setting over-budget unfinished detour \
        undone-move largest-disk-again invalid-card position-out-of-range empty-stack";
    assert_eq!(without_fix.join(" "), expected);
}

/// The letters of a text's comments, found without Topple's readers.
fn comment_letters(language: Language, source: &str) -> usize {
    let mark = if language == Language::Domino {
        ";"
    } else {
        "# "
    };
    let comments = source
        .split(['\r', '\n'])
        .filter_map(|line| line.split_once(mark));
    comments
        .map(|(_, comment)| comment.chars().filter(|c| c.is_alphabetic()).count())
        .sum()
}

#[test]
fn every_rewrite_that_is_offered_keeps_the_meaning_and_the_comments() {
    let let_through = Cell::new(0);
    let refused = Cell::new(0);
    for language in Language::ALL {
        for_all(1000, scraps(language.id(), 12), |source| {
            let doc = Doc::new(language, &source);
            let faults = |doc: &Doc| doc.analysis.syntax_errors().count();
            let mut rewrites: Vec<Rewrite> = doc
                .analysis
                .diagnostics()
                .flat_map(|found| found.fixes)
                .map(|fix| fix.rewrite)
                .collect();
            if doc.analysis.unreadable().next().is_none() {
                rewrites.push(Rewrite::restate(doc.analysis.formatting()));
            }
            for at in [doc.text().start(), doc.text().end()] {
                let effects = doc
                    .analysis
                    .code_actions(at..at)
                    .into_iter()
                    .map(|action| action.effect);
                rewrites.extend(effects.filter_map(|effect| {
                    if let Effect::Rewrite { size: ..4096, make } = effect {
                        make().ok()
                    } else {
                        None
                    }
                }));
            }
            for rewrite in &rewrites {
                let after = match doc.rewritten(rewrite) {
                    Ok(after) => after,
                    // Beside text that is not read, a domino may become part of a word, and a word half a move.
                    Err(_) if faults(&doc) > 0 || doc.found().contains("ignored-text") => {
                        refused.set(refused.get() + 1);
                        continue;
                    }
                    Err(why) => panic!("{why}: {source:?} {rewrite:?}"),
                };
                assert!(faults(&after) <= faults(&doc), "{:?}", after.source());
                assert!(
                    comment_letters(language, &after.source())
                        >= comment_letters(language, &source),
                    "{:?}",
                    after.source()
                );
                if rewrite.intent == Intent::Restate {
                    let counted = |doc: &Doc| {
                        doc.figures()
                            .as_object()
                            .unwrap()
                            .iter()
                            .filter(|(key, _)| *key != "first_wasted_move")
                            .map(|(_, value)| value.clone())
                            .collect::<Vec<_>>()
                    };
                    assert_eq!(counted(&after), counted(&doc), "{:?}", after.source());
                }
                let_through.set(let_through.get() + 1);
            }
        });
    }
    assert!(let_through.get() > 2000);
    assert!(
        refused.get() * 10 < let_through.get(),
        "{refused:?} of {let_through:?}"
    );
}

#[test]
fn a_rewrite_that_does_harm_is_dropped() {
    let doc = Doc::script("A -> C # easy\ndisks: 1\n");
    let refusal = |rewrite| doc.rewritten(&rewrite).err().unwrap();
    assert_eq!(
        refusal(Rewrite::fix(Edit::delete(19..20))),
        "it would make some text unreadable: a setting must stand above the first move"
    );
    assert_eq!(
        refusal(Rewrite::restate(vec![Edit::replace(5..6, "B")])),
        "it would change how the text around it is read"
    );
    assert_eq!(
        refusal(Rewrite::fix(Edit::delete(6..13))),
        "some words would be lost"
    );
}

#[test]
fn formatting_needs_no_dropping_and_is_idempotent() {
    for language in Language::ALL {
        let changed = Cell::new(0);
        for_all(3000, scraps(language.id(), 6), |source| {
            let doc = Doc::new(language, &source);
            if doc.analysis.unreadable().next().is_none() {
                let tidy = doc
                    .rewritten(&Rewrite::restate(doc.analysis.formatting()))
                    .unwrap();
                assert_eq!(
                    (tidy.figures(), tidy.formatted().source()),
                    (doc.figures(), tidy.source())
                );
                changed.set(changed.get() + usize::from(tidy.source() != source));
            }
        });
        assert!(changed.get() > 100, "{language:?}");
    }
}

#[test]
fn what_the_fuzzer_found_stays_mended() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/findings"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!files.is_empty());
    for file in files {
        exercise(
            Language::by_path(&file).unwrap().id(),
            &fs::read(&file).unwrap(),
        );
    }
}

#[test]
fn every_feature_answers_any_text() {
    for language in Language::ALL {
        for_all(300, scraps(language.id(), 30), |source| {
            exercise(language.id(), source.as_bytes())
        });
    }
}
