//! No text makes a feature panic or point outside it.

use crate::languages::Language;
use crate::testing::exercise::exercise;
use crate::testing::for_all;
use crate::testing::texts::scraps;
use std::fs;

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
