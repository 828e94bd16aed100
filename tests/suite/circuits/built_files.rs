//! What `build` writes, `check` accepts.

use crate::support::circuits::ports_of;
use crate::support::folder::Folder;
use crate::support::{for_all, topple};
use fastrand::Rng;

/// Settings of which each line may be missing, or may not fit the others.
fn random_settings(rng: &mut Rng) -> String {
    let choices: [&[&str]; 9] = [
        &["", "", "@in a b", "@in b a", "@in a b c", "@in a[1:0]"],
        &["", "", "@out x", "@out x y", "@out y x", "@out x[1:0]"],
        &[
            "",
            "",
            "",
            "@table 0,0,0,1",
            "@table 00,01,01,10",
            "@table x0,x1,0x,1x",
            "@table 0,1",
            "@table 0,x,x,1",
        ],
        &[
            "",
            "@spec x = a & b",
            "@spec x = a & b",
            "@spec x = a + b",
            "@spec x = ~a ? b : 0",
            "@spec x[0] = a",
            "@use w wire.dom\n@spec x = w(a) & b",
        ],
        &["", "", "@spec y = a ^ b", "@spec y = x; z = b"],
        &[
            "",
            "",
            "",
            "@assert x <= a + b",
            "@assert x == 0",
            "@let t = x + 1\n@assert t > a",
        ],
        &[
            "",
            "",
            "",
            "@inputs 10",
            "@inputs a=1",
            "@inputs 1",
            "@inputs q=1",
        ],
        &["", "", "", "@expect contest", "@allow no-push"],
        &["", "", "; a remark\n|||\n", "3 1\n|||"],
    ];
    choices
        .map(|lines| rng.choice(lines).unwrap().to_string() + "\n")
        .concat()
}

#[test]
fn build_refuses_with_a_cause_or_writes_a_file_that_check_accepts() {
    let folder = Folder::with(&[("wire.dom", "|||\n"), ("out/other.txt", "")]);
    let built = std::cell::Cell::new(0);
    for_all(400, 0..u64::MAX, |seed| {
        let settings = random_settings(&mut Rng::with_seed(seed));
        folder.write("in.dom", &settings);
        let ran = folder.run("build --file in.dom -o out/built.dom --effort 1");
        if ran.code == 0 {
            let checked = folder.run("check out/built.dom");
            assert_eq!(checked.code, 0, "{settings}{checked:?}");
            built.set(built.get() + 1);
        } else {
            let is_late = ran.err.contains("would have an error") || ran.err.contains("bug");
            assert!(
                ran.code == 2 && ran.err.starts_with("error") && !is_late,
                "{settings}{ran:?}"
            );
        }
    });
    assert!(built.get() > 30, "{built:?}");
}

#[test]
fn an_output_comes_from_its_formula_or_from_the_table_or_is_refused() {
    let folder = Folder::with(&[
        (
            "both.dom",
            "@in a b\n@out carry sum\n@table 00,01,01,10\n@spec carry = a & b\n",
        ),
        ("wire.dom", "|||\n"),
        (
            "part.dom",
            "@use w wire.dom\n@in a b\n@out carry sum\n@table 00,01,01,10\n@spec carry = w(a) & b\n",
        ),
        (
            "comment.dom",
            "@out carry sum\n@spec carry = a & b; sum = a ^ b\n",
        ),
    ]);
    for name in ["both.dom", "part.dom"] {
        folder.build(name);
        assert_eq!(
            folder.run(&format!("table {name} --format compact")).out,
            "00,01,01,10\n"
        );
    }
    let refusal = folder.run("build --file comment.dom").err;
    assert!(
        refusal.contains("what the output `sum` is; on line 2, what follows `;` is a comment"),
        "{refusal}"
    );
}

#[test]
fn an_output_with_no_stated_width_gets_the_bits_that_it_needs() {
    let outputs = |formulas: &str| {
        let ran = topple(
            "build --file - --effort 0",
            format!("@in a[3:0] b[3:0] c d\n@spec {formulas}\n"),
        );
        (ran.code, ports_of(&ran.out, "@out").len())
    };
    assert_eq!(outputs("y = a + b"), (0, 5));
    assert_eq!(outputs("y = ~a"), (0, 4));
    assert_eq!(outputs("y = a / 10"), (0, 1));
    assert_eq!(outputs("y = c * d + !c * !d"), (0, 1));
    assert_eq!(outputs("y = c + d\n@spec z = {y, y}"), (0, 6));
    assert_eq!(outputs("y = a - b"), (2, 0));
}

#[test]
fn a_free_bit_makes_a_smaller_circuit_in_build_and_in_shrink() {
    assert_eq!(
        topple("build 0,x,x,1 --effort 3000", "").err,
        "Built with 5 dominoes.\n"
    );
    let and = topple("build 0,0,0,1 --effort 0", "")
        .out
        .replace("0,0,0,1", "0,x,x,1");
    assert!(
        topple("shrink - --language domino --effort 3000", and)
            .err
            .ends_with("to 5 dominoes.\n")
    );
}

#[test]
fn the_ports_lie_in_an_order_that_reads_well_and_a_bare_grid_tells_it() {
    for seed in 0..4 {
        let build = |flags| {
            topple(
                &format!("build s=a[3:0]+b[3:0] --effort 200 --seed {seed} {flags}"),
                "",
            )
        };
        assert!(
            build("")
                .out
                .starts_with("@in a[0] b[0] a[1] b[1] a[2] b[2] a[3] b[3]\n")
        );
        assert!(build("--contest").err.ends_with(
            "The inputs, from the top: a[3:0] b[3:0]\nThe outputs, from the top: s[4:0]\n"
        ));
    }
}

#[test]
fn a_circuit_past_the_challenge_s_limits_is_refused() {
    let ran = topple("build p=a[13:0]*b[13:0] --contest --effort 0", "");
    assert!(
        ran.code == 2 && ran.err.contains("challenge's limits"),
        "{}",
        ran.err
    );
}
