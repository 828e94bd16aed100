//! The examples in each diagnostic's explanation.

use crate::languages::Language;
use crate::testing::Doc;

#[test]
fn each_rule_s_bad_example_shows_it_and_its_last_fix_mends_that() {
    let mut without_fix = Vec::new();
    for language in Language::ALL {
        // These take a huge file, or several files. The benchmark and `tests/suite/circuits` show them.
        for rule in language
            .rules()
            .iter()
            .filter(|rule| !["unproved", "stale-part", "broken-part"].contains(&rule.code))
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
    let expected = "conflict-lock no-push left-standing result-mismatch spec-mismatch assert-failed contest-rule invalid-setting over-budget budget-lost unfinished detour \
        undone-move largest-disk-again unjudged-move invalid-card position-out-of-range empty-stack";
    assert_eq!(without_fix.join(" "), expected);
}
