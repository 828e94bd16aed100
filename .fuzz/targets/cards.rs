#![no_main]

#[path = "../../tests/suite/support/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::exercise("cards", bytes));
