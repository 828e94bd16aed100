//! What the tests share: plain models to compare with, texts to try, and a document to ask.

pub mod boards;
mod doc;
pub mod exercise;
pub mod reference;
pub mod texts;

pub use doc::Doc;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let passes = |value| {
        check(value);
        Ok(())
    };
    TestRunner::new(config)
        .run(&strategy, passes)
        .unwrap_or_else(|failure| panic!("{failure}"));
}

/// A file of the repository.
pub fn read(relative: &str) -> String {
    std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(relative))
        .unwrap()
}
