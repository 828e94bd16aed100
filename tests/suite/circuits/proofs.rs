//! Formulas, and their proofs.

use super::{build, faults_of};
use crate::support::circuits::{bits_of, outputs_of};
use crate::support::{checked, read, topple};
use serde_json::json;

#[test]
fn a_wide_adder_is_proved_and_one_wrong_input_is_found() {
    let adder = build("sum[24:0]=a[23:0]+b[23:0] --effort 200", "");
    let inputs = bits_of("a", 9_999_999, 24)
        .chain(bits_of("b", 7_654_321, 24))
        .collect();
    assert_eq!(
        outputs_of(&adder, &inputs),
        bits_of("sum", 17_654_320, 25).collect()
    );
    assert!(
        topple("check - --language domino --format concise", &*adder)
            .err
            .contains("; proved")
    );
    let wrong_once = adder.replace("+b[23:0]", "+b[23:0] ^ (a == 0xabcdef & b == 77) << 3");
    assert_eq!(
        faults_of(&wrong_once),
        ["spec-mismatch: for a=11259375 b=77, expected sum=11259444 but got sum=11259452"]
    );
}

#[test]
fn words_are_entered_and_read_as_numbers() {
    let adder = read("examples/circuits/adder.dom");
    let summary = &checked("- --language domino", &*adder)["summary"];
    assert_eq!(summary["outputs"], json!({"sum": 14}));
    assert!(summary["width"].as_u64() > Some(9) && summary["height"].as_u64() > Some(9));
    assert_eq!(
        topple("run - --language domino --inputs a=0xf,b=0b11", &*adder).err,
        "a=15 b=3 gives sum=18\n"
    );
    assert_eq!(
        topple("run - --language domino --inputs b=2", &*adder).err,
        "a=0 b=2 gives sum=2\n"
    );
    let table = topple("table - --language domino", &*adder).out;
    assert!(
        table.starts_with(" a  b │ sum\n") && table.contains("\n 9  5 │  14\n"),
        "{table}"
    );
    assert!(
        topple("render - --language domino", &*adder)
            .out
            .contains(">sum[4] = 0</text>")
    );
}

#[test]
fn a_bit_that_does_not_matter_is_not_checked_and_is_kept() {
    assert_eq!(faults_of("@table 0,x\n|| ||\n"), [""; 0]);
    assert_eq!(faults_of("@table 1x,x1\n|||\n\n  |\n").len(), 1);
    assert!(build("0,x,1,x --effort 100", "").starts_with("@table 0,x,1,x\n"));
    // An output with no `@spec` is free.
    assert_eq!(
        faults_of("@in a\n@out y z\n@spec y = a\n|||\n\n  |\n"),
        [""; 0]
    );
}

#[test]
fn repair_and_shrink_take_a_spec() {
    let whole = read("examples/gates/xor.dom").replace("@table 0,1,1,0\n", "");
    let broken = whole.replacen("||||/", "|-||/", 1);
    assert!(faults_of(&broken)[0].starts_with(
        "spec-mismatch: for a=1 b=0, expected y=1 but got y=0; the fault is at line 8"
    ));
    assert_eq!(topple("repair - --language domino", broken).out, whole);
    let shrunk = topple("shrink - --language domino --effort 2000", &*whole).out;
    assert!(
        shrunk.len() < whole.len() && !shrunk.contains("@table") && faults_of(&shrunk).is_empty()
    );
}

#[test]
fn a_file_is_built_from_its_settings_and_keeps_its_words() {
    let given = "; Less\r\n@spec less = A[4:0] < b[4:0] ; unsigned\r\n@inputs A=3 b=4\r\n";
    let file = build("--file - --effort 100", given);
    assert!(
        file.starts_with("; Less\r\n@in ")
            && file.contains(&given[8..])
            && !file.replace("\r\n", "").contains('\n')
    );
    assert_eq!(
        checked("- --language domino", &*file)["summary"]["outputs"],
        json!({"less": 1})
    );
    assert_eq!(topple("fmt - --language domino", &*file).out, file);
    let changed = build("--file - --effort 100", &file.replace(" < ", " > "));
    assert_eq!(
        checked("- --language domino", changed)["summary"]["outputs"],
        json!({"less": 0})
    );
}

#[test]
fn every_bad_setting_names_its_cause() {
    let deep = format!("@spec y = {}a{}", "(".repeat(101), ")".repeat(101));
    for (setting, message) in [
        (
            "@in c",
            "invalid-setting: `@in` names 3 inputs, but the grid has 2",
        ),
        ("@in a[1]", "invalid-setting: `a[1]` is named twice"),
        (
            "@in a",
            "invalid-setting: `a` is named both with bits and without",
        ),
        ("@in 2x", "invalid-setting: `2x` is no port"),
        ("@out", "invalid-setting: `@out` needs the names of ports"),
        (
            "@in b[99999]",
            "too-large: the highest bit of a word is 1,023",
        ),
        (
            "@spec a + 1",
            "invalid-setting: `@spec` needs a name before `=`",
        ),
        (
            "@spec",
            "invalid-setting: expected a name, a number or `(`, but the formula ends",
        ),
        (
            "@spec yy = a",
            "invalid-setting: `yy` is not an output; did you mean `y`?",
        ),
        (
            "@spec y[1] = a",
            "invalid-setting: the output `y` has no bit 1",
        ),
        ("@spec y = a[2]", "invalid-setting: `a` has no bit 2"),
        (
            "@spec y = c",
            "invalid-setting: `c` is no input and has no `@let`",
        ),
        (
            "@spec y = t\n@let t = a",
            "invalid-setting: `t` is used before its `@let`",
        ),
        (
            "@let a = 1",
            "invalid-setting: `a` is already the name of something else",
        ),
        (
            "@let y = 1",
            "invalid-setting: `y` is an output, so its formula is a `@spec`",
        ),
        (
            "@spec y = {a + 1, a}",
            "invalid-setting: value 1 of this join has no known width",
        ),
        (
            "@spec y = 1 << a - 1",
            "invalid-setting: the count of this shift can be negative",
        ),
        ("@spec y = f(a)", "invalid-setting: `f` is no part"),
        (
            "@spec y = a << 5000",
            "too-large: this can have more than 1,024 bits",
        ),
        (
            "@spec y = (a << 200) * (a << 200)",
            "too-large: the widths of two factors",
        ),
        (&deep, "too-large: at most 100 brackets"),
        (
            "@inputs a=4",
            "invalid-setting: in `@inputs`, `4` does not fit in `a`, which has 2 bits",
        ),
        (
            "@inputs b=1",
            "invalid-setting: in `@inputs`, `b` is not an input",
        ),
        (
            "@inputs a=1 a=2",
            "invalid-setting: in `@inputs`, `a` is given twice",
        ),
        ("@use f", "invalid-setting: `@use` needs a name and a file"),
    ] {
        let found = faults_of(&format!("@in a[1:0]\n@out y\n{setting}\n|||\n\n|\n"));
        assert!(
            found.len() == 1 && found[0].starts_with(message),
            "{setting}: {found:?}"
        );
    }
    assert!(faults_of("@spec y = a\n|||\n")[0].contains("a formula needs `@in`"));
}
