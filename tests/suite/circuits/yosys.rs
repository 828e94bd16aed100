//! Verilog modules and formulas, against what real Yosys makes of them. `.ci/run verilog` runs these.

use crate::support::circuits::{outputs_of, ports_of};
use crate::support::folder::Folder;
use crate::support::read;
use fastrand::Rng;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::process::Command;

type Values = BTreeMap<String, u64>;

const MODULES: [&str; 13] = [
    "(input [3:0] a, b, output [4:0] y); assign y = a + b;",
    "(input [0:3] a, b, output [0:4] y); assign y = a + b;",
    "(input [4:1] a, input [0:3] b, output [8:4] y); assign y = a + b;",
    "(input [1:-2] a, b, output [2:-2] y); assign y = a - b;",
    "(input [-2:1] a, input [7:5] b, output [0:6] y); assign y = a * b;",
    "(input [0:3] a, b, output y, z); assign y = a < b; assign z = a == b;",
    "(input [0:3] a, b, input s, output [3:0] y); assign y = s ? a : b;",
    "(input [0:7] a, input [1:3] b, output y); assign y = a[b];",
    "(input [5:2] a, input [0:1] b, output [1:7] y); assign y = a << b;",
    "(input [0:5] a, output [3:1] y, output [4:7] z); assign y = a / 10; assign z = a % 10;",
    "(input signed [0:3] a, b, output y); assign y = a > b;",
    "(input [3:0] a, output [0:3] y, output [2:2] z); assign y = a; assign z = ^a;",
    "(input [1:4] a, output reg [0:1] y); always @* casez (a) 4'b1???: y = 3; 4'b01??: y = 2; 4'b001?: y = 1; default: y = 0; endcase",
];

fn yosys(folder: &Folder, script: &str) -> Result<String, String> {
    let output = Command::new("yosys")
        .args(["-p", script])
        .current_dir(folder.root())
        .output()
        .expect("yosys is on PATH");
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        Ok(said)
    } else {
        Err(said)
    }
}

/// The manual's own way from `max.v` to `max.blif`.
fn script_of_manual() -> String {
    let manual = read("docs/building.md");
    let line = manual
        .lines()
        .find(|line| line.starts_with("yosys "))
        .unwrap();
    line.split('\'').nth(1).unwrap().into()
}

/// The word of a port such as `a[2]`, and its bit.
fn word_and_bit(port: &str) -> (String, u32) {
    let (word, bit) = port.split_once('[').unwrap_or((port, "0"));
    (word.into(), bit.trim_end_matches(']').parse().unwrap())
}

/// Compares a built file with Yosys's `eval` of `max.v`, by the values of their words.
fn assert_agrees(folder: &Folder, file: &str, rng: &mut Rng) {
    let runs = (0..24)
        .map(|_| {
            ports_of(file, "@in")
                .into_iter()
                .map(|port| (port, rng.bool()))
                .collect()
        })
        .collect_vec();
    let values = |bits: &crate::support::circuits::Bits| {
        let mut values = Values::new();
        for (port, &is_on) in bits {
            let (word, bit) = word_and_bit(port);
            *values.entry(word).or_default() |= u64::from(is_on) << bit;
        }
        values
    };
    let mut script = "read_verilog max.v; proc; opt".to_string();
    let mut expected = Vec::new();
    for inputs in &runs {
        let outputs = values(&outputs_of(file, inputs));
        let sets = values(inputs)
            .iter()
            .map(|(word, value)| format!("-set {word} {value}"))
            .join(" ");
        for (word, value) in outputs {
            script += &format!("; eval {sets} -show {word}");
            expected.push(value);
        }
    }
    let said = yosys(folder, &script).unwrap();
    let results = said
        .lines()
        .filter_map(|line| line.strip_prefix("Eval result: ")?.rsplit_once('\''));
    let evaluated =
        results.map(|(_, bits)| u64::from_str_radix(bits.trim_end_matches('.'), 2).unwrap());
    assert_eq!(
        evaluated.collect_vec(),
        expected,
        "{}",
        folder.read("max.v")
    );
}

#[test]
#[ignore = "needs Yosys"]
fn ordinary_modules_agree_by_the_values_of_their_words() {
    for module in MODULES {
        let folder = Folder::with(&[("max.v", &format!("module m{module} endmodule\n"))]);
        yosys(&folder, &script_of_manual()).unwrap();
        let ran = folder.run("build --file max.blif --effort 0");
        assert_eq!(ran.code, 0, "{module}: {ran:?}");
        assert_eq!(
            ran.err.contains("least significant"),
            module != MODULES[0],
            "{module}"
        );
        assert_agrees(&folder, &ran.out, &mut Rng::with_seed(1));
    }
}

/// A value of three bits, which reads the same as Verilog and as a formula.
fn word(depth: u32, rng: &mut Rng) -> String {
    if depth == 0 {
        return rng.choice(["a", "b", "~a", "~b"]).unwrap().into();
    }
    let [one, other] = [(); 2].map(|()| word(depth - 1, rng));
    match rng.u8(..4) {
        0 => format!("~({one})"),
        1 => format!("({} ? {one} : {other})", condition(depth - 1, rng)),
        _ => format!("({one} {} {other})", rng.choice(["&", "|", "^"]).unwrap()),
    }
}

fn condition(depth: u32, rng: &mut Rng) -> String {
    let [one, other] = [(); 2].map(|()| word(depth, rng));
    match rng.u8(..5) {
        0 => one,
        1 => format!("!({one})"),
        2 => format!("~s & ({one} != {other})"),
        _ => format!(
            "({one} {} {other})",
            rng.choice(["==", "!=", "<", ">="]).unwrap()
        ),
    }
}

#[test]
#[ignore = "needs Yosys"]
fn random_formulas_with_inversions_mean_what_they_do_in_verilog() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..40 {
        let formula = format!(
            "{} ? {} : {} >> 1",
            condition(2, rng),
            word(2, rng),
            word(1, rng)
        );
        let folder = Folder::with(&[
            (
                "max.v",
                &format!(
                    "module m(input [2:0] a, b, input s, output [2:0] y); assign y = {formula}; endmodule\n"
                ),
            ),
            (
                "f.dom",
                &format!("@in a[2:0] b[2:0] s\n@out y[2:0]\n@spec y = {formula}\n"),
            ),
        ]);
        let ran = folder.run("build --file f.dom --effort 0");
        assert_eq!(ran.code, 0, "{ran:?}");
        assert_agrees(&folder, &ran.out, rng);
    }
}

#[test]
#[ignore = "needs Yosys"]
fn what_cannot_be_dominoes_gets_a_message_that_fits() {
    for (module, message) in [
        (
            "(input a, output y); wire w; assign y = a & w;",
            "has no driver",
        ),
        (
            "(input clock, a, output reg y); always @(posedge clock) y <= a;",
            "flip-flop",
        ),
        (
            "(input clock, reset, a, output reg y); always @(posedge clock) y <= reset ? 0 : a;",
            "flip-flop",
        ),
        ("(input a, b, inout y); assign y = a & b;", "`inout`"),
        ("; reg a; initial a = 1;", "test bench"),
    ] {
        let folder = Folder::with(&[("max.v", &format!("module m{module} endmodule\n"))]);
        let said = yosys(&folder, &script_of_manual())
            .map_or_else(|said| said, |_| folder.run("build --file max.blif").err);
        assert!(said.contains(message), "{module}: {said}");
    }
}
