//! The sizes of circuits that are made of parts, beside those that release 3 built.

use crate::TOPPLE;
use crate::inputs::Inputs;
use crate::plain_circuits::rows_of;
use crate::timing::Table;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const MOST_SECONDS: f64 = 60.0;

const HALF_ADDERS: &str = "@use ha half-adder.dom\n@use or or.dom\n@let one = ha(a, b)\n@let two = ha(one[0], c)\n@spec carry = or(one[1], two[1])\n@spec sum = two[0]\n";
const FIVE_GATES: &str = "@use and and.dom\n@use xor xor.dom\n@use or or.dom\n@let d = xor(a, b)\n@spec carry = or(and(a, b), and(d, c))\n@spec sum = xor(d, c)\n";
const CHOICE: &str = "@use and and.dom\n@use or or.dom\n@spec y = or(and(s, a), and(!s, b))\n";
const PARITY: &str =
    "@use xor xor.dom\n@spec y = xor(xor(xor(a, b), xor(c, d)), xor(xor(e, f), xor(g, h)))\n";

pub fn measure(_: &Inputs, table: &mut Table) {
    let folder = tempfile::tempdir().unwrap();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    for name in [
        "gates/and",
        "gates/or",
        "gates/xor",
        "gates/half-adder",
        "circuits/full-adder",
    ] {
        let path = examples.join(name).with_extension("dom");
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    let calculator = fs::read_to_string(examples.join("circuits/calculator.dom")).unwrap();
    let calculator = calculator
        .lines()
        .filter(|line| line.starts_with('@'))
        .map(|line| line.replace("../gates/", "") + "\n");
    let circuits: [(&str, String, usize); _] = [
        (
            "A full adder from two half adders and an OR",
            HALF_ADDERS.into(),
            1239,
        ),
        ("A full adder from five gates", FIVE_GATES.into(), 1791),
        (
            "An 8-bit ripple adder of full adders",
            ripple_adder(8),
            3970,
        ),
        (
            "A 64-bit adder from a formula",
            "@spec s[64:0] = a[63:0] + b[63:0]\n".into(),
            25385,
        ),
        ("A 2-bit ripple adder of full adders", ripple_adder(2), 819),
        ("A choice of two, from gates and a `!`", CHOICE.into(), 980),
        ("The parity of 8 bits, from XOR gates", PARITY.into(), 2249),
        ("The 4-bit calculator", calculator.collect(), 4084),
        (
            "`a + b + c` of 4, 4 and 1 bits",
            "@spec s[4:0] = a[3:0] + b[3:0] + c\n".into(),
            2029,
        ),
    ];
    println!("\n| Circuit | Release 3 | Now | Seconds |\n|---|--:|--:|--:|");
    for (name, settings, earlier) in circuits {
        let file = folder.path().join("circuit.dom");
        fs::write(&file, settings).unwrap();
        let start = Instant::now();
        let built = Command::new(TOPPLE)
            .arg("build")
            .arg(&file)
            .output()
            .unwrap();
        let seconds = start.elapsed().as_secs_f64();
        assert!(built.status.success(), "{built:?}");
        let size = rows_of(&String::from_utf8_lossy(&built.stdout))
            .concat()
            .matches(['|', '/', '-', '\\'])
            .count();
        let miss = table.note(size > earlier || seconds > MOST_SECONDS);
        println!("| {name} | {earlier} | {size}{miss} | {seconds:.0} |");
    }
}

fn ripple_adder(bits: usize) -> String {
    let mut settings = "@use fa full-adder.dom\n".to_string();
    let (mut carry, mut sums) = ("0".to_string(), String::new());
    for bit in 0..bits {
        settings += &format!("@let s{bit} = fa(a[{bit}], b[{bit}], {carry})\n");
        (carry, sums) = (format!("s{bit}[1]"), format!(", s{bit}[0]{sums}"));
    }
    settings + &format!("@spec sum[{bits}:0] = {{{carry}{sums}}}\n")
}
