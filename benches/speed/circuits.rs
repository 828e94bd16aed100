//! Proofs, and the circuits that `build` makes from netlists, formulas and parts.

use crate::TOPPLE;
use crate::inputs::{Inputs, corpus};
use crate::plain_circuits::{assert_computes, rows_of};
use crate::timing::{Table, in_turn, peak_megabytes, process};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// This is the mean of release 3.
const LEAST_MEAN_GAIN: f64 = 6.2;
const MOST_SECONDS: f64 = 60.0;
const MOST_FOR_RIPPLE_ADDER: usize = 11_500;

pub fn proofs(_: &Inputs, table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    let made = |formula: &str| {
        let path = folder.path().join("made.dom");
        fs::write(&path, build(&[formula, "--effort", "1000"]).0).unwrap();
        path
    };
    let adder =
        corpus("netlists/add16.dom").unwrap_or_else(|| made("sum[16:0] = a[15:0] + b[15:0]"));
    let times = in_turn(
        21,
        || process(&[TOPPLE, "check"], &adder),
        || process(&[TOPPLE, "run"], &adder),
    );
    table.row(
        "The proof of a 16-bit adder",
        "one `run`",
        times,
        "ms",
        30.0,
    );

    let multiplier = made("p[31:0] = a[15:0] * b[15:0]");
    let said = Command::new(TOPPLE)
        .arg("check")
        .arg(&multiplier)
        .output()
        .unwrap()
        .stdout;
    assert!(String::from_utf8_lossy(&said).contains("warning[unproved]"));
    let work = "Giving up on a 16-bit multiplier";
    let check = [TOPPLE, "check"];
    table.row(
        work,
        "20 s",
        [process(&check, &multiplier) / 1000.0, 20.0],
        "s",
        1.0,
    );
    table.row(
        work,
        "2 GiB",
        [peak_megabytes(&check, &multiplier), 2147.0],
        "MB",
        1.0,
    );
}

pub fn netlists(_: &Inputs, table: &mut Table) {
    println!("\n| Circuit | Plain | Topple | Times smaller | Seconds |\n|---|--:|--:|--:|--:|");
    let index = corpus("netlists/index.tsv").map(|index| fs::read_to_string(index).unwrap());
    let mut gains = Vec::new();
    for (name, plain) in index
        .iter()
        .flat_map(|index| index.lines().skip(1))
        .filter_map(|line| line.split_once('\t'))
    {
        let path = corpus(&format!("netlists/{name}")).unwrap();
        let (file, size, seconds) = build(&["--file", path.to_str().unwrap()]);
        assert_computes(&file, &fs::read_to_string(path).unwrap(), 20);
        let gain = plain.parse::<f64>().unwrap() / size as f64;
        println!(
            "| {name} | {plain} | {size} | {gain:.1} | {seconds:.0}{} |",
            table.note(seconds > MOST_SECONDS)
        );
        gains.push(gain.ln());
    }
    match (gains.iter().sum::<f64>() / gains.len() as f64).exp() {
        _ if gains.is_empty() => eprintln!("There is no TOPPLE_CORPUS, so no netlist is built."),
        mean => println!(
            "| Geometric mean | | | {mean:.1}{} | |",
            table.note(mean < LEAST_MEAN_GAIN)
        ),
    }
    let (_, size, seconds) = build(&["sum[64:0] = a[63:0] + b[63:0]"]);
    println!(
        "| A 64-bit adder | 313324 | {size} | {:.1} | {seconds:.0} |",
        313_324.0 / size as f64
    );
    for (bits, is_ordered) in [(8, true), (8, false), (16, false)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ripple.dom");
        fs::write(&path, ripple_adder(bits, is_ordered)).unwrap();
        let (_, size, seconds) = build(&["--file", path.to_str().unwrap()]);
        let order = if is_ordered {
            "by word"
        } else {
            "in any order"
        };
        let miss = table.note(bits == 8 && size > MOST_FOR_RIPPLE_ADDER);
        println!("| {bits} full adders, ports {order} | | {size}{miss} | | {seconds:.0} |");
    }
}

fn ripple_adder(bits: usize, is_ordered: bool) -> String {
    let part = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/circuits/full-adder.dom");
    let ports = if is_ordered {
        format!("@in a[{0}:0] b[{0}:0]\n@out sum[{bits}:0]\n", bits - 1)
    } else {
        String::new()
    };
    let stage = |bit: usize| {
        format!(
            "@let s{} = fa(a[{bit}], b[{bit}], s{bit}[1])\n@spec sum[{bit}] = s{0}\n",
            bit + 1
        )
    };
    format!(
        "@use fa {}\n{ports}@let s0 = 0\n{}@spec sum[{bits}] = s{bits}[1]\n",
        part.display(),
        String::from_iter((0..bits).map(stage))
    )
}

/// Gives the file, its dominoes and the seconds that it took.
fn build(arguments: &[&str]) -> (String, usize, f64) {
    let start = Instant::now();
    let output = Command::new(TOPPLE)
        .arg("build")
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let seconds = start.elapsed().as_secs_f64();
    let file = String::from_utf8(output.stdout).unwrap();
    let size = rows_of(&file).concat().replace(' ', "").len();
    (file, size, seconds)
}
