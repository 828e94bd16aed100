//! No rewrite changes a meaning or loses a comment.

use crate::languages::Language;
use crate::report::{Effect, Intent, Rewrite};
use crate::testing::texts::scraps;
use crate::testing::{Doc, for_all};
use crate::text::Edit;
use std::cell::Cell;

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
