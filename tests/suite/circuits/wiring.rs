//! Parts that are wired directly, and the pictures of large circuits.

use crate::support::circuits::{Bits, outputs_of, ports_of, rows_of};
use crate::support::folder::Folder;
use crate::support::{read, topple};
use fastrand::Rng;
use itertools::Itertools;

const INPUTS: [&str; 4] = ["a", "b", "c", "d"];
/// The name of each part, and its number of inputs. `full` was built with a power line, and `nested` from parts.
const PARTS: [(&str, usize); 7] = [
    ("and", 2),
    ("or", 2),
    ("xor", 2),
    ("not", 1),
    ("half", 2),
    ("full", 3),
    ("nested", 2),
];

fn parts() -> Folder {
    let folder = Folder::with(&[(
        "nested.dom",
        "@use or or.dom\n@use not not.dom\n@in a b\n@out y\n@spec y = or(not(a), b)\n",
    )]);
    for (name, path) in [
        ("and", "gates/and"),
        ("or", "gates/or"),
        ("xor", "gates/xor"),
        ("not", "gates/not"),
        ("half", "gates/half-adder"),
        ("full", "circuits/full-adder"),
    ] {
        folder.write(
            &format!("{name}.dom"),
            &read(&format!("examples/{path}.dom")),
        );
    }
    assert_eq!(
        folder
            .run("build nested.dom -o nested.dom --effort 1000")
            .code,
        0
    );
    folder
}

/// What a part gives, from its least significant bit.
fn result_of(part: &str, bits: &[bool]) -> Vec<bool> {
    let ones = bits.iter().filter(|&&bit| bit).count();
    match part {
        "and" => vec![ones == 2],
        "or" => vec![ones > 0],
        "xor" => vec![ones == 1],
        "not" => vec![ones == 0],
        "nested" => vec![!bits[0] || bits[1]],
        _ => vec![ones % 2 == 1, ones > 1],
    }
}

/// A formula, and its value in each row of the table.
type Signal = (String, Vec<bool>);

/// Mostly one of the newer signals, and sometimes some logic on two.
fn argument(signals: &[Signal], rng: &mut Rng) -> Signal {
    let mut pick = || signals[rng.usize(..signals.len()).max(rng.usize(..signals.len()))].clone();
    let (one, other) = (pick(), pick());
    let combined = |formula: String, gate: fn(bool, bool) -> bool| {
        (
            formula,
            one.1
                .iter()
                .zip(&other.1)
                .map(|(&x, &y)| gate(x, y))
                .collect(),
        )
    };
    match rng.u8(..14) {
        0 => combined(format!("!{}", one.0), |x, _| !x),
        1 => combined(format!("({} & !{})", one.0, other.0), |x, y| x && !y),
        2 => combined(format!("({} | {})", one.0, other.0), |x, y| x || y),
        3 => combined(format!("({} ^ {})", one.0, other.0), |x, y| x != y),
        4 => combined(format!("({} & {})", one.0, other.0), |x, y| x && y),
        _ => one,
    }
}

/// Gives the settings, the part of each call, and the table of each output.
fn random_circuit(calls: usize, rng: &mut Rng) -> (String, Vec<&'static str>, Vec<Vec<bool>>) {
    let rows = || 0..1 << INPUTS.len();
    let mut signals: Vec<Signal> = (0..)
        .zip(INPUTS)
        .map(|(bit, name)| (name.into(), rows().map(|row| row >> bit & 1 == 1).collect()))
        .collect();
    let mut text = PARTS
        .map(|(name, _)| format!("@use {name} {name}.dom\n"))
        .concat()
        + "@in a b c d\n@out y0 y1\n";
    let mut called = Vec::new();
    for call in 0..calls {
        let (part, arity) = PARTS[rng.usize(..PARTS.len())];
        let arguments = (0..arity).map(|_| argument(&signals, rng)).collect_vec();
        text += &format!(
            "@let r{call} = {part}({})\n",
            arguments.iter().map(|(formula, _)| formula).join(", ")
        );
        let results = rows()
            .map(|row| {
                result_of(
                    part,
                    &arguments
                        .iter()
                        .map(|(_, values)| values[row])
                        .collect_vec(),
                )
            })
            .collect_vec();
        signals.extend((0..results[0].len()).map(|bit| {
            (
                format!("r{call}[{bit}]"),
                results.iter().map(|result| result[bit]).collect(),
            )
        }));
        called.push(part);
    }
    let outputs = [signals.last().unwrap().clone(), argument(&signals, rng)];
    text.extend(
        (0..)
            .zip(&outputs)
            .map(|(index, (formula, _))| format!("@spec y{index} = {formula}\n")),
    );
    (text, called, outputs.map(|(_, values)| values).into())
}

fn size(file: &str) -> usize {
    rows_of(file)
        .concat()
        .matches(['|', '/', '-', '\\'])
        .count()
}

/// How often the rows of a part stand unchanged in a file.
fn copies(file: &str, part: &str) -> usize {
    let [rows, own] = [file, part].map(|text| {
        rows_of(text)
            .into_iter()
            .skip_while(String::is_empty)
            .collect_vec()
    });
    let width = own.iter().map(String::len).max().unwrap();
    let is_at = |rows: &[String], left: usize| {
        rows.iter().zip(&own).all(|(row, own)| {
            row.chars()
                .skip(left)
                .take(width)
                .collect::<String>()
                .trim_end()
                == own
        })
    };
    rows.windows(own.len())
        .map(|rows| (0..rows[0].len()).filter(|&left| is_at(rows, left)).count())
        .sum()
}

/// `TOPPLE_CIRCUITS=55 cargo test --release` tries five circuits of each size from 2 to 12 parts.
#[test]
fn random_circuits_agree_with_a_plain_model_and_hold_their_parts() {
    let circuits = std::env::var("TOPPLE_CIRCUITS").map_or(4, |count| count.parse().unwrap());
    let folder = parts();
    let mut gains = 0;
    for seed in 0..circuits {
        let (settings, called, wanted) =
            random_circuit(2 + seed % 11, &mut Rng::with_seed(seed as u64));
        folder.write("top.dom", &settings);
        let effort = if circuits <= 4 { 3000 } else { 60_000 };
        let [built, array] = ["", " --contest"].map(|flag| {
            let ran = folder.run(&format!("build top.dom --effort {effort}{flag}"));
            assert_eq!(ran.code, 0, "{settings}{}", ran.err);
            ran.out
        });
        println!(
            "{} parts: {} dominoes, and {} on the array",
            called.len(),
            size(&built),
            size(&array)
        );
        assert!(size(&built) <= size(&array), "{built}");
        gains += usize::from(size(&built) < size(&array));
        assert_eq!(ports_of(&built, "@in"), INPUTS);
        for (row, (&first, &second)) in wanted[0].iter().zip(&wanted[1]).enumerate() {
            let inputs: Bits = (0..)
                .zip(INPUTS)
                .map(|(bit, name)| (name.into(), row >> bit & 1 == 1))
                .collect();
            let got = outputs_of(&built, &inputs);
            assert_eq!(
                [got["y0"], got["y1"]],
                [first, second],
                "row {row} of\n{built}"
            );
        }
        for (part, calls) in called.into_iter().counts() {
            assert!(
                copies(&built, &folder.read(&format!("{part}.dom"))) >= calls,
                "{part} in\n{built}"
            );
        }
        folder.write("top.dom", &built);
        assert!(folder.is_proved("top.dom"), "{built}");
    }
    assert!(2 * gains >= circuits);
}

#[test]
fn a_part_of_one_column_stays_as_it_is_drawn() {
    let folder = Folder::with(&[
        ("pair.dom", "|\n|\n"),
        ("top.dom", "@use pair pair.dom\n@spec y[1:0] = pair(a, b)\n"),
    ]);
    assert_eq!(folder.run("build top.dom -o top.dom --effort 2000").code, 0);
    assert!(folder.is_proved("top.dom") && !folder.read("top.dom").contains("///"));
}

#[test]
fn a_bit_for_a_word_and_a_larger_circuit_each_get_a_warning() {
    let folder = Folder::with(&[("pair.dom", "@in x[1:0]\n@out y[1:0]\n||\n\n||\n")]);
    for (argument, is_warned) in [("a", true), ("a[0]", false), ("a[1:0]", false)] {
        folder.write(
            "top.dom",
            &format!("@use pair pair.dom\n@spec y[1:0] = pair({argument})\n"),
        );
        let ran = folder.run("build top.dom --effort 0");
        assert_eq!(
            (ran.code, ran.err.contains("write `a[1:0]`")),
            (0, is_warned),
            "{}",
            ran.err
        );
    }
    for (grid, is_warned) in [("||", true), ("| |", false)] {
        folder.write("wire.dom", &format!("@table 0,1\n{grid}\n"));
        let ran = folder.run("build wire.dom --effort 0");
        assert_eq!(
            ran.err.contains("was smaller, with 2 dominoes"),
            is_warned,
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_third_term_of_one_bit_is_the_carry_of_one_adder() {
    let size_of =
        |formula: &str| size(&topple(&format!("build s[4:0]={formula} --effort 0"), "").out);
    let plain = size_of("a[3:0]+b[3:0]");
    for formula in ["a[3:0]+b[3:0]+c", "c+a[3:0]+b[3:0]", "a[3:0]+(b[3:0]+c)"] {
        assert!(2 * size_of(formula) < 3 * plain, "{formula}");
    }
}

#[test]
fn a_picture_fits_its_width_and_keeps_every_label() {
    for (flags, width, is_far) in [
        ("", 1000..=1600, false),
        (" --width 700", 700..=700, true),
        (" --width 120", 120..=120, true),
    ] {
        let svg = topple(
            &format!("render examples/circuits/calculator.dom --inputs minus=1,a=9,b=5{flags}"),
            "",
        )
        .out;
        let tree = roxmltree::Document::parse(&svg).unwrap();
        assert!(
            width.contains(
                &tree
                    .root_element()
                    .attribute("width")
                    .unwrap()
                    .parse()
                    .unwrap()
            )
        );
        assert_eq!(svg.contains("stroke-linejoin"), !is_far);
        let labels = tree
            .descendants()
            .filter(|node| node.has_tag_name("text"))
            .collect_vec();
        for wanted in [
            "flip0",
            "add0",
            "flip3",
            "add3",
            "minus = 1",
            "a[1] = 0",
            "result[2] = 1",
            "result[3] = 0",
        ] {
            assert!(
                labels.iter().any(|label| label.text() == Some(wanted)),
                "{wanted}"
            );
        }
        let inputs = labels
            .iter()
            .filter(|label| label.attribute("text-anchor") == Some("end"));
        let heights = inputs
            .map(|label| label.attribute("y").unwrap().parse::<i32>().unwrap())
            .collect_vec();
        assert!(
            heights.len() == 9
                && heights
                    .iter()
                    .tuple_windows()
                    .all(|(upper, lower)| lower - upper >= 16)
        );
    }
}

#[test]
fn a_grid_is_as_tall_as_the_labels_of_its_many_ports() {
    let grid = "@in a[199:0]\n@out y[199:0]\n".to_string() + &"|||\n\n".repeat(200);
    let svg = topple("render - --language domino", grid).out;
    // A label that has had to move from its port gets a line to it.
    assert!(
        svg.matches("<text").count() == 400 && !svg.contains("<line "),
        "{svg}"
    );
}

#[test]
fn an_animation_runs_at_the_speed_that_is_asked_for() {
    for file in ["race.dom", "three-disks.hanoi"] {
        let seconds = |speed| {
            let svg = topple(
                &format!("render examples/{file} --animate --speed {speed}"),
                "",
            )
            .out;
            svg.split("dur=\"")
                .nth(1)
                .unwrap()
                .split('s')
                .next()
                .unwrap()
                .parse::<f64>()
                .unwrap()
        };
        assert!((seconds("0.5") - 2.0 * seconds("1")).abs() < 0.02);
    }
}
