//! `@assert`, and when a circuit is called proved.

use crate::support::folder::Folder;

const OR: &str = "|||/\n    ||||\n|||\\\n";

fn or_gate(settings: &str) -> Folder {
    Folder::with(&[("or.dom", &format!("@in a b\n@out y\n{settings}\n{OR}"))])
}

#[test]
fn an_assertion_is_about_what_the_dominoes_give() {
    assert!(or_gate("@assert y == (a | b)").is_proved("or.dom"));
    assert!(or_gate("@let off = !y\n@assert off == (a + b == 0)").is_proved("or.dom"));
    let wrong = or_gate("@spec y = a ^ b\n@assert y >= a\n@assert y == (a ^ b)");
    assert_eq!(
        wrong.faults("or.dom"),
        [
            "spec-mismatch: for a=1 b=1, expected y=0 but got y=1",
            "assert-failed: this is false for a=1 b=1, where the dominoes give y=1"
        ]
    );
    assert!(
        or_gate("@assert y == a")
            .run("check or.dom")
            .out
            .contains("help: Preview inputs a=0 b=1")
    );
}

#[test]
fn an_assertion_that_could_hold_for_the_wrong_reason_is_refused() {
    for (assertion, fault) in [
        (
            "y == a | b",
            "misleading-formula: `y == a` is worked out first",
        ),
        (
            "a | b == y",
            "misleading-formula: `b == y` is worked out first",
        ),
        (
            "y = a | b",
            "invalid-setting: an assertion gives no name a value",
        ),
        ("z", "invalid-setting: `z` is no input"),
    ] {
        let faults = or_gate(&format!("@assert {assertion}")).faults("or.dom");
        assert!(
            faults.len() == 1 && faults[0].starts_with(fault),
            "{faults:?}"
        );
    }
    assert!(or_gate("@assert !a | y == 1\n@assert y >= a & y >= b").is_proved("or.dom"));
}

#[test]
fn any_error_takes_the_word_away_and_an_open_output_is_named() {
    for settings in [
        "@spec y = a | b\n@table 0,1,1,0",
        "@spec y = a | b\n@tabel 0",
        "@spec y = a | b\n@expect contest",
    ] {
        assert!(
            !or_gate(settings).summary("or.dom").contains("proved"),
            "{settings}"
        );
    }
    let wires = "|||\n\n|||\n\n|||\n";
    let open = |settings: &str| {
        Folder::with(&[(
            "w.dom",
            &format!("@in a b c\n@out x y[1:0]\n{settings}\n{wires}"),
        )])
        .summary("w.dom")
    };
    assert!(open("@spec x = a").ends_with("; proved, but nothing specifies `y`"));
    assert!(open("@spec y[1] = b").ends_with("; proved, but nothing specifies `x` or `y[0]`"));
    assert!(open("@spec x = a\n@assert y == {b, c}").ends_with("; proved"));
}

#[test]
fn each_wrong_spec_has_its_own_error() {
    let text =
        "@in a b c\n@out x y z\n@spec x = a & b\n@spec y = b\n@spec z = c | a\n|||\n\n|||\n\n|||\n";
    assert_eq!(
        Folder::with(&[("w.dom", text)]).faults("w.dom"),
        [
            "spec-mismatch: for a=1 b=0 c=0, expected x=0 but got x=1",
            "spec-mismatch: for a=1 b=0 c=0, expected z=1 but got z=0"
        ]
    );
}

#[test]
fn build_checks_the_assertions_before_it_searches() {
    let folder = Folder::with(&[
        ("wrong.dom", "@spec s[1:0] = a ^ b\n@assert s == a + b\n"),
        (
            "free.dom",
            "@in a b\n@out y\n@table 0,x,x,1\n@assert y == (a | b)\n",
        ),
    ]);
    let ran = folder.run("build --file wrong.dom --effort 99999999999");
    assert_eq!((ran.code, &*ran.out), (2, ""));
    assert!(
        ran.err.contains(
            "the assertion `s == a + b` is false for a=1 b=1, where the circuit would give s=0"
        ),
        "{ran:?}"
    );
    folder.build("free.dom");
    assert!(folder.is_proved("free.dom"));
}
