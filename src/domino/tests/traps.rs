//! Formulas that do not mean what they look like, and their fixes.

use crate::domino::formula::recipe;
use crate::testing::Doc;

fn table(formulas: &str) -> String {
    recipe::parse(formulas)
        .unwrap()
        .specification
        .netlist()
        .table()
        .to_string()
}

#[test]
fn an_inverted_value_has_its_operand_s_width_where_all_its_bits_count() {
    for (written, meant) in [
        ("y = ~s ? a : b", "y = s ? b : a"),
        ("y = !(~a & ~b)", "y = a | b"),
        ("y = ~a[1:0] == b[1:0]", "y = a[1:0] + b[1:0] == 3"),
        ("y[1:0] = ~a[1:0] >> 1", "y[1:0] = a[1:0] < 2"),
        ("y = ~a[1:0] / 2", "y = a[1:0] < 2"),
        ("let n = ~s; y = n ? a : b", "y = s ? b : a"),
        ("y[2:0] = a[1:0] + ~b[1:0] + 1", "y[2:0] = a[1:0] - b[1:0]"),
    ] {
        assert_eq!(table(written), table(meant), "{written}");
    }
}

#[test]
fn each_trap_is_an_error_and_its_fixes_write_out_what_it_may_mean() {
    for (formula, fixed) in [
        ("0 < a < 3", &["(0 < a) & (a < 3)", "(0 < a) < 3"][..]),
        (
            "b == (a + 1) < 3",
            &["(b == (a + 1)) & ((a + 1) < 3)", "b == ((a + 1) < 3)"],
        ),
        ("a & 1 == 0", &["(a & 1) == 0"]),
        ("0 == 1 & b", &["0 == (1 & b)"]),
        ("a & (b) == 0", &["(a & (b)) == 0", "a & ((b) == 0)"]),
        ("b | (2 > 1)", &[]),
        ("~(a + b) ? b : c", &["(~(a + b))[2:0] ? b : c"]),
        ("a == ~0", &["a == (~0)[0]"]),
        ("a[0]*b + c", &["a[0]*b | c", "(a[0]*b + c)[0]"]),
        ("b - c", &["(b - c)[0]"]),
        ("b & !c + !b & c", &["b & !c | !b & c", "b & (!c + !b) & c"]),
        ("a == 101", &[]),
        ("b == 0 | 1", &["b == (0 | 1)", "(b == 0) | 1"]),
        ("(~b * a)[0]", &["(!b * a)[0]"]),
        ("b ; assert y == c", &[]),
        ("b\n   | c", &[]),
    ] {
        let settings = |formula: &str| format!("@in a[1:0] b c\n@out y\n@spec y = {formula}\n");
        let doc = Doc::grid(&settings(formula));
        let fault = doc
            .analysis
            .diagnostics()
            .find(|found| found.rule.code == "misleading-formula")
            .expect(formula);
        let texts: Vec<String> = fault
            .fixes
            .iter()
            .map(|fix| doc.rewritten(&fix.rewrite).unwrap().source())
            .collect();
        assert_eq!(
            texts,
            fixed
                .iter()
                .map(|formula| settings(formula))
                .collect::<Vec<_>>()
        );
    }
    assert_eq!(table("y = a == 1 & b == 0"), "0,0,1,0");
}

#[test]
fn the_notations_of_textbooks_are_shown_how_to_be_written() {
    for (written, shown) in [
        ("y = AB' + C", "`A & !B | C`"),
        ("y = a and not b", "`a & !b`"),
        ("y = not a", "`a & !b`"),
        ("y = a ∧ b", "`a & !b`"),
    ] {
        assert!(
            recipe::parse(written)
                .err()
                .unwrap()
                .message
                .ends_with(shown),
            "{written}"
        );
    }
}

#[test]
fn a_changed_table_offers_to_build_again_and_a_bad_setting_offers_no_shrinking() {
    let offers = |text: &str, title: &str| {
        let doc = Doc::grid(text);
        let mut actions = doc.analysis.code_actions(0..0).into_iter();
        actions.any(|action| {
            action.title == title && matches!(action.effect, crate::report::Effect::Search(_))
        })
    };
    assert!(
        offers("@table 1,0\n|||\n", "Build again from the table")
            && offers("@table 0,0,0,1\n|||\n", "Build again from the table")
    );
    assert!(!offers("@table 0,1\n|||\n", "Build again from the table"));
    assert!(
        offers("@table 0,1\n|||\n", "Shrink the circuit")
            && !offers("@use p missing.dom\n|||\n", "Shrink the circuit")
    );
}

#[test]
fn an_assertion_is_refused_unless_its_brackets_are_plain() {
    let is_refused = |formula: &str| {
        Doc::grid(&format!("@in a b w[1:0]\n@out y\n@assert {formula}\n"))
            .found()
            .contains("misleading-formula")
    };
    for formula in [
        "y == (a < b) | (a == b)",
        "y == a ? 3 : 5",
        "y == a ? b : 0",
        "!a | !b == y",
        "y == a; y == b",
    ] {
        assert!(is_refused(formula), "{formula}");
    }
    for formula in [
        "y == a | y == b",
        "!y | w == 2",
        "a == b ? y == 0 : y == 1",
        "(a == b) ? y : !y",
        "y == a ; so y == 1 if a is on",
    ] {
        assert!(!is_refused(formula), "{formula}");
    }
}

#[test]
fn formatting_keeps_the_case_of_an_assertion() {
    assert_eq!(
        Doc::grid("@in A\n@out Y\n@ASSERT  Y == A\n|||\n")
            .formatted()
            .source(),
        "@in A\n@out Y\n@assert Y == A\n|||\n"
    );
}
