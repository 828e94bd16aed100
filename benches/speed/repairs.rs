//! How often `repair` restores the table of a real circuit in which random cells are broken.

use crate::TOPPLE;
use crate::inputs::{Inputs, corpus};
use crate::timing::Table;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::process::Command;
use std::time::Instant;

struct Circuit {
    /// With its `@table`.
    text: Vec<u8>,
    /// Where each domino that is no input or output is.
    dominoes: Vec<usize>,
}

pub fn measure(inputs: &Inputs, table: &mut Table) {
    let Some(circuits) = circuits() else {
        return eprintln!("There is no TOPPLE_CORPUS, so `repair` is not measured.");
    };
    println!(
        "\n| Circuits | Broken cells | Trials | Repaired | Least | Slowest |\n|---|--:|--:|--:|--:|--:|"
    );
    let sets: [(&str, RangeInclusive<usize>, usize, usize, f64); 3] = [
        ("The 37 smaller", 0..=10_000, 1, 10, 98.0),
        ("The two largest", 10_001..=usize::MAX, 1, 10, 100.0),
        ("Of 100 to 1,500 dominoes", 100..=1500, 2, 5, 70.0),
    ];
    for (name, sizes, breaks, trials_each, least) in sets {
        let chosen = circuits
            .iter()
            .filter(|circuit| sizes.contains(&circuit.dominoes.len()));
        let trials = chosen.flat_map(|circuit| {
            (0..1000)
                .filter_map(move |seed| trial(inputs, circuit, breaks, seed))
                .take(trials_each)
        });
        let (are_repaired, seconds): (Vec<bool>, Vec<f64>) = trials.unzip();
        let rate = 100.0
            * are_repaired
                .iter()
                .filter(|&&is_repaired| is_repaired)
                .count() as f64
            / seconds.len() as f64;
        let slowest = seconds.iter().copied().fold(0.0, f64::max);
        table.has_miss |= rate < least || slowest > 30.0;
        println!(
            "| {name} | {breaks} | {} | {rate:.0}% | {least}% | {slowest:.1} s |",
            seconds.len()
        );
    }
}

fn circuits() -> Option<Vec<Circuit>> {
    let index = fs::read_to_string(corpus("circuits/index.tsv")?).unwrap();
    let read = |row: &str| {
        let fields: Vec<&str> = row.split('\t').collect();
        let grid = fs::read_to_string(corpus(&format!("circuits/{}", fields[0]))?).unwrap();
        let heading = format!("@table {}\n", fields[4]);
        let stride = grid.find('\n')? + 1;
        let is_inner = |&(at, glyph): &(usize, u8)| {
            !glyph.is_ascii_whitespace() && (1..stride - 2).contains(&(at % stride))
        };
        let dominoes = grid
            .bytes()
            .enumerate()
            .filter(is_inner)
            .map(|(at, _)| heading.len() + at)
            .collect();
        Some(Circuit {
            text: (heading + &grid).into(),
            dominoes,
        })
    };
    index.lines().skip(1).map(read).collect()
}

/// Whether it was repaired with no more changes than breaks, and in how many seconds.
/// `None` if one of the breaks, or all together, do the table no harm.
fn trial(inputs: &Inputs, circuit: &Circuit, breaks: usize, seed: usize) -> Option<(bool, f64)> {
    let holds = |text: &[u8]| {
        Command::new(TOPPLE)
            .arg("check")
            .arg(inputs.scratch("checked.dom", text))
            .output()
            .unwrap()
            .status
            .success()
    };
    let mut broken = circuit.text.clone();
    for number in 0..breaks {
        let mut hasher = DefaultHasher::new();
        (seed, number, circuit.text.len()).hash(&mut hasher);
        let random = hasher.finish() as usize;
        let at = circuit.dominoes[random % circuit.dominoes.len()];
        let glyph = br"|/-\ "[(random >> 32) % 5];
        let mut alone = circuit.text.clone();
        alone[at] = glyph;
        broken[at] = glyph;
        if holds(&alone) {
            return None;
        }
    }
    if holds(&broken) {
        return None;
    }
    let start = Instant::now();
    let output = Command::new(TOPPLE)
        .arg("repair")
        .arg(inputs.scratch("broken.dom", &broken))
        .output()
        .unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let changes = String::from_utf8_lossy(&output.stderr).lines().count();
    Some((
        output.status.success() && changes <= breaks && holds(&output.stdout),
        seconds,
    ))
}
