#![no_main]

use topple::domino::formula::blif;
use topple::report::Flaw;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match blif::parse(text, 100) {
        // Whatever the names were, each output has a formula that could be read.
        Ok(recipe) => assert!(
            recipe
                .specification
                .netlist()
                .outputs
                .iter()
                .all(Option::is_some)
        ),
        Err(fault) => assert!(
            text.get(fault.span.clone()).is_some()
                && (!fault.span.is_empty()
                    || fault.flaw == Flaw::TooLarge
                    || fault.message.starts_with("a circuit needs")),
            "{fault}"
        ),
    }
});
