#![no_main]

#[path = "../../src/testing/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::exercise("cards", bytes));
