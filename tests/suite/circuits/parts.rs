//! Circuits that use other files as parts.

use super::{build, faults};
use crate::support::circuits::{bits_of, outputs_of, rows_of};
use crate::support::{read, topple};
use std::fs;
use std::path::{Path, PathBuf};

/// The settings of a ripple adder, with its ports in the order in which people write them.
pub fn ripple(part: &str, bits: usize) -> String {
    let carry = |bit: usize| {
        if bit == 0 {
            "0".into()
        } else {
            format!("s{}[1]", bit - 1)
        }
    };
    let stages: String = (0..bits)
        .map(|bit| {
            format!(
                "@let s{bit} = fa(a[{bit}], b[{bit}], {})\n@spec sum[{bit}] = s{bit}\n",
                carry(bit)
            )
        })
        .collect();
    format!(
        "@use fa {part}\n@in a[{0}:0] b[{0}:0]\n@out sum[{bits}:0]\n{stages}@spec sum[{bits}] = {1}\n",
        bits - 1,
        carry(bits)
    )
}

/// Writes the settings, and builds the file in place.
fn build_in(folder: &Path, name: &str, settings: &str) -> (PathBuf, String) {
    let path = folder.join(name);
    fs::write(&path, settings).unwrap();
    build(
        &format!("--file {0} -o {0} --effort 300", path.display()),
        "",
    );
    let file = fs::read_to_string(&path).unwrap();
    (path, file)
}

fn count_copies(part: &str, whole: &str) -> usize {
    let part = rows_of(part.trim_end());
    let whole = rows_of(whole);
    let part: Vec<&String> = part.iter().skip_while(|row| row.is_empty()).collect();
    let width = part.iter().map(|row| row.len()).max().unwrap();
    let lies_at = |top: usize, left: usize| {
        let cut = |row: &String| row.chars().skip(left).take(width).collect::<String>();
        part.iter()
            .zip(&whole[top..])
            .all(|(own, row)| cut(row).trim_end() == **own)
    };
    (0..=whole.len() - part.len())
        .map(|top| {
            (0..whole[top].len())
                .filter(|&left| {
                    whole[top][left..].starts_with(part[0].as_str()) && lies_at(top, left)
                })
                .count()
        })
        .sum()
}

#[test]
fn ripple_adders_are_built_from_a_built_a_drawn_and_a_composed_full_adder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("gates")).unwrap();
    fs::write(
        folder.path().join("gates/half.dom"),
        read("examples/gates/half-adder.dom"),
    )
    .unwrap();
    fs::write(
        folder.path().join("built.dom"),
        read("examples/circuits/full-adder.dom"),
    )
    .unwrap();
    fs::write(
        folder.path().join("drawn.dom"),
        read("tests/data/gates/full-adder.dom"),
    )
    .unwrap();
    let halves = "@use half gates/half.dom\n@in a b c\n@out carry sum\n@let x = half(a, b)\n@let y = half(x[0], c)\n@spec carry = x[1] | y[1]\n@spec sum = y[0]\n";
    build_in(folder.path(), "composed.dom", halves);
    for (part, bits) in ["built.dom", "drawn.dom", "composed.dom"]
        .into_iter()
        .flat_map(|part| [(part, 4), (part, 8)])
    {
        let (_, adder) = build_in(folder.path(), "adder.dom", &ripple(part, bits));
        assert_eq!(
            count_copies(
                &fs::read_to_string(folder.path().join(part)).unwrap(),
                &adder
            ),
            bits,
            "{part}"
        );
        for (a, b) in [(0, 0), (255, 1), (170, 85), (201, 119)]
            .map(|(a, b)| (a % (1 << bits), b % (1 << bits)))
        {
            let inputs = bits_of("a", a, bits).chain(bits_of("b", b, bits)).collect();
            assert_eq!(
                outputs_of(&adder, &inputs),
                bits_of("sum", a + b, bits + 1).collect(),
                "{part}"
            );
        }
        let dominoes = rows_of(&adder).concat().replace(' ', "").len();
        assert!(part != "built.dom" || dominoes <= 11_500, "{dominoes}");
    }
}

#[test]
fn any_gate_works_as_a_part_with_any_arguments() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = "@in p q r\n@out y[4:0]\n".to_string();
    for gate in ["and", "or", "xor", "not"] {
        fs::write(
            folder.path().join(gate).with_extension("dom"),
            read(&format!("tests/data/gates/{gate}.dom")),
        )
        .unwrap();
        settings += &format!("@use {gate} {gate}.dom\n");
    }
    let formula =
        "@spec y = {and(p, p), or(0, 0), xor(1, not(q)), and(or(p, q), !xor(q, r)), not(0)}\n";
    let (path, file) = build_in(folder.path(), "all.dom", &(settings + formula));
    assert_eq!(faults(path.to_str().unwrap(), ""), [""; 0]);
    assert_eq!(
        topple(&format!("table {} --format compact", path.display()), "").out,
        "00001,00001,00101,00111,10011,10001,10101,10111\n"
    );
    assert_eq!(
        topple(&format!("render {}", path.display()), "")
            .out
            .matches(">xor ")
            .count(),
        2,
        "{file}"
    );
}

#[test]
fn a_changed_part_is_stale_until_the_file_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("fa.dom"),
        read("tests/data/gates/full-adder.dom"),
    )
    .unwrap();
    let (path, file) = build_in(folder.path(), "adder.dom", &ripple("fa.dom", 2));
    fs::write(
        folder.path().join("fa.dom"),
        read("examples/circuits/full-adder.dom"),
    )
    .unwrap();
    assert_eq!(
        faults(path.to_str().unwrap(), ""),
        ["stale-part: the grid has no copy of `fa.dom` as it is now; build again"]
    );
    assert!(
        topple(&format!("shrink {}", path.display()), "")
            .err
            .contains("shrink each in its own file")
    );
    build_in(folder.path(), "adder.dom", &file);
    assert_eq!(faults(path.to_str().unwrap(), ""), [""; 0]);
}

#[test]
fn a_part_that_cannot_be_used_is_an_error_at_its_use() {
    let folder = tempfile::tempdir().unwrap();
    let main = folder.path().join("main.dom");
    let part = folder.path().join("part.dom");
    fs::write(
        &main,
        "@use f ./part.dom\n@in a[1:0]\n@out y\n@spec y = f(a)\n|||\n\n|\n",
    )
    .unwrap();
    assert!(
        faults(main.to_str().unwrap(), "")[0].ends_with("cannot be read: there is no such file")
    );
    for (text, message) in [
        (
            "@use back main.dom\n|||\n",
            "is in a cycle: `main.dom` uses `part.dom` uses `main.dom`",
        ),
        ("|?|\n", "has characters that are no cells"),
        ("|D|\n", "has a push letter"),
        ("-\n", "is no circuit"),
        ("@in a b\n|||\n", "has names that do not fit its ports"),
        (
            "|||\n|\n",
            "`f` takes 2 arguments, and this call has 1: `f(in1, in2)` gives `{out1}`",
        ),
        ("|||\n", "`f` takes 1 bit as argument 1, and is given 2"),
    ] {
        fs::write(&part, text).unwrap();
        let found = faults(main.to_str().unwrap(), "");
        assert!(found.len() == 1 && found[0].contains(message), "{found:?}");
    }
}

#[test]
fn the_words_of_a_built_circuit_keep_their_order_whatever_the_seed() {
    let formulas = "@let t = a[4:0] + b[4:0] + cin\n@spec carry = t[5]\n@spec sum[4:0] = t\n@spec is_zero = !t\n";
    for seed in 0..6 {
        let built = build(&format!("--file - --effort 60 --seed {seed}"), formulas);
        let words = |setting: &str| {
            let runs = built.lines().filter_map(|line| line.strip_prefix(setting));
            let mut words = Vec::new();
            for run in runs.flat_map(str::split_whitespace) {
                let name = run.split('[').next().unwrap();
                if !words.contains(&name) {
                    words.push(name);
                }
            }
            words
        };
        assert_eq!(words("@in "), ["a", "b", "cin"]);
        assert_eq!(words("@out "), ["carry", "sum", "is_zero"]);
    }
}
