//! Circuits from BLIF netlists.

use super::{build, faults_of};
use crate::support::circuits::{assert_computes, ports_of};
use crate::support::{for_all, topple};
use std::path::Path;
use std::{env, fs};

/// Covers of up to three nets, some by their zeros, and outputs that repeat, are constant or are never read.
fn random_blif(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut nets: Vec<String> = (0..rng.usize(9..14))
        .map(|bit| format!("x[{bit}]"))
        .collect();
    let inputs = nets.join(" ");
    let mut covers = Vec::new();
    for gate in 0..rng.usize(1..30) {
        let reads: Vec<String> = (0..rng.usize(..4))
            .map(|_| rng.choice(&nets).unwrap().clone())
            .collect();
        let value = if reads.is_empty() { 1 } else { rng.u8(..2) };
        let mut cube = || {
            reads
                .iter()
                .map(|_| rng.choice(['0', '1', '0', '1', '-']).unwrap())
                .collect::<String>()
        };
        let rows: String = (0..1 + gate % 3)
            .map(|_| format!("{} {value}\n", cube()))
            .collect();
        covers.push(format!(
            ".names {} $n{gate}\n{}",
            reads.join(" "),
            if gate % 11 == 10 { "" } else { &rows }
        ));
        nets.push(format!("$n{gate}"));
    }
    let outputs: Vec<String> = (0..rng.usize(1..6))
        .map(|bit| format!("y[{bit}]"))
        .collect();
    covers.extend(
        outputs
            .iter()
            .map(|output| format!(".names {} {output}\n1 1\n", rng.choice(&nets[6..]).unwrap())),
    );
    rng.shuffle(&mut covers);
    format!(
        ".model random\n.inputs {inputs}\n.outputs {}\n{}.end\n",
        outputs.join(" "),
        covers.concat()
    )
}

#[test]
fn random_netlists_become_dominoes_that_a_plain_model_agrees_with() {
    for_all(25, 0..u64::MAX, |seed| {
        let blif = random_blif(seed);
        let file = build(&format!("--file - --effort 300 --seed {seed}"), &blif);
        assert_computes(&file, &blif, 6);
        // With its `@in` and `@out` reversed, the ports must lie the other way round.
        let reversed = |setting| {
            ports_of(&file, setting)
                .into_iter()
                .rev()
                .collect::<Vec<_>>()
        };
        let formulas = file
            .lines()
            .filter(|line| line.starts_with("@let") || line.starts_with("@spec"));
        let settings = format!(
            "@in {}\n@out {}\n{}\n",
            reversed("@in").join(" "),
            reversed("@out").join(" "),
            formulas.collect::<Vec<_>>().join("\n")
        );
        let again = build("--file - --effort 100", &settings);
        assert!(again.starts_with(&settings));
        assert_computes(&again, &blif, 4);
    });
}

#[test]
fn odd_names_line_ends_and_comments_change_nothing() {
    let blif = "\u{feff}# made by hand\r\n.model m\r\n.inputs a.b a_b \\\r\n 7up # all\r\n.outputs 7up n1\r\n.names a.b a_b n1\r\n00 0\r\n";
    let file = build("--file - --effort 0", blif);
    assert!(
        file.contains("@spec n1 = a_b | a_b_1\n") && file.contains("@spec _7up_2 = _7up\n"),
        "{file}"
    );
    assert_eq!(faults_of(&file), [""; 0]);
}

#[test]
fn what_cannot_be_built_is_refused_by_name() {
    let chain: String = (0..2100)
        .map(|gate| format!(".names b n{gate} n{}\n01 1\n10 1\n", gate + 1))
        .collect();
    let long = format!(".names a n0\n1 1\n{chain}.names n2100 y\n1 1\n");
    for (body, message) in [
        (".latch a y re b 0", "`y` is a flip-flop or a latch"),
        (
            ".subckt $_DFF_P_ C=a D=b Q=y",
            "`$_DFF_P_` is a flip-flop or a latch",
        ),
        (".names a t y\n11 1\n.names y t\n0 1", "`y` is in a loop"),
        (
            ".names a t y\n11 1",
            "`t` is no input, and nothing drives it",
        ),
        (".names a y\n1 1\n.names b y\n1 1", "`y` is driven twice"),
        (
            ".names a b y\n1 1",
            "`1` must be 0, 1 or - for each of 2 inputs",
        ),
        (".names a b y\n11 1\n00 0", "`00` gives another value"),
        (&long, "up to 2,000 gates are built"),
    ] {
        let ran = topple(
            "build --file -",
            format!(".model m\n.inputs a b\n.outputs y\n{body}\n.end\n"),
        );
        assert!(
            ran.code == 2 && ran.out.is_empty() && ran.err.contains(message),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn real_netlists_are_built_and_a_real_adder_is_proved() {
    let folder = Path::new(&env::var("TOPPLE_CORPUS").unwrap()).join("netlists");
    for name in ["add32", "compare8", "ctrl", "router"] {
        let blif = fs::read_to_string(folder.join(name).with_extension("blif")).unwrap();
        assert_computes(&build("--file - --effort 500", &blif), &blif, 2);
    }
    let adder = fs::read_to_string(folder.join("add16.dom")).unwrap();
    assert_eq!(faults_of(&adder), [""; 0]);
    let wrong_once = adder.replace("a + b", "a + b + (a == 51966 & b == 47806)");
    assert_eq!(
        faults_of(&wrong_once),
        ["spec-mismatch: for a=51966 b=47806, expected sum=99773 but got sum=99772"]
    );
}

#[test]
fn timing_lines_a_continued_cube_and_accents_are_read() {
    let blif = ".model m\n.inputs é b c\n.outputs größe\n.default_input_arrival 0 0\n.area 3\n.names é b c größe\n1\\\n-1 1\n.end\n";
    let file = build("--file - --effort 0", blif);
    assert!(
        file.starts_with("@in é b c\n@out größe\n@spec größe = é & c\n"),
        "{file}"
    );
}

#[test]
fn a_lookup_table_is_not_expanded_into_its_cubes() {
    let odd_rows: String = (0..64u32)
        .filter(|row| row.count_ones() % 2 == 1)
        .map(|row| format!("{row:06b} 1\n"))
        .collect();
    let names = |letter: char, numbers: std::ops::Range<usize>| {
        numbers
            .map(|number| format!(" {letter}{number}"))
            .collect::<String>()
    };
    let tables: String = (0..20)
        .map(|index| {
            format!(
                ".names{} y{index}\n{odd_rows}",
                names('x', 6 * index..6 * index + 6)
            )
        })
        .collect();
    let blif = format!(
        ".inputs{}\n.outputs{}\n{tables}",
        names('x', 0..120),
        names('y', 0..20)
    );
    let file = build("--file - --effort 0", &blif);
    assert_eq!(
        (file.matches('^').count(), file.matches('&').count()),
        (100, 0)
    );
    assert_computes(&file, &blif, 3);
}
