//! The sizes of the circuits that `build` makes for the challenge's tables, beside the record.

use crate::TOPPLE;
use crate::inputs::{Inputs, corpus};
use crate::reference::table_plainly;
use crate::timing::Table;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const LEAST_GAIN: f64 = 4.0;
const LEAST_MEAN_GAIN: f64 = 14.0;
const LEAST_GAIN_OF_LARGEST: f64 = 15.0;
/// The two largest records have more dominoes than this.
const LARGE: f64 = 50_000.0;
const MOST_SECONDS: f64 = 30.0;

/// With `TOPPLE_SHUFFLE=SEED`, each table's inputs are shuffled first.
pub fn measure(_: &Inputs, table: &mut Table) {
    let Some(index) = corpus("circuits/index.tsv") else {
        return eprintln!("There is no TOPPLE_CORPUS, so nothing is built.");
    };
    let mut shuffle = env::var("TOPPLE_SHUFFLE")
        .ok()
        .map(|seed| fastrand::Rng::with_seed(seed.parse().unwrap()));
    println!(
        "\n| Table | Record | Topple | Times smaller | Seconds | Allowed |\n|---|--:|--:|--:|--:|--:|"
    );
    let mut gains = Vec::new();
    for line in fs::read_to_string(index).unwrap().lines().skip(1) {
        let [name, _, _, record, truth] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("the index has five columns");
        };
        let truth = shuffle
            .as_mut()
            .map_or(truth.into(), |rng| shuffled(truth, rng));
        let (size, seconds) = build(&truth);
        let record: f64 = record.parse().unwrap();
        let allowed = (truth.replace(',', "").len() as f64).min(MOST_SECONDS);
        let gain = record / size as f64;
        let least = if record > LARGE {
            LEAST_GAIN_OF_LARGEST
        } else {
            LEAST_GAIN
        };
        let miss = table.note(gain < least || seconds > allowed);
        let name = name.trim_end_matches(".dom");
        println!("| {name} | {record} | {size} | {gain:.1}{miss} | {seconds:.1} | {allowed} |");
        gains.push(gain.ln());
    }
    let mean = (gains.iter().sum::<f64>() / gains.len() as f64).exp();
    println!(
        "| Geometric mean | | | {mean:.1}{} | | |",
        table.note(mean < LEAST_MEAN_GAIN)
    );
}

/// Gives the size and the time, once the plain model has found the circuit right.
fn build(truth: &str) -> (usize, f64) {
    let start = Instant::now();
    let output = Command::new(TOPPLE)
        .args(["build", "--contest", truth])
        .output();
    let seconds = start.elapsed().as_secs_f64();
    let grid = String::from_utf8(output.unwrap().stdout).unwrap();
    let rows: Vec<String> = grid.lines().map(String::from).collect();
    assert!(is_in_contest_form(&rows), "{grid}");
    assert_eq!(table_plainly(&rows), truth);
    (grid.matches(['|', '/', '-', '\\']).count(), seconds)
}

fn is_in_contest_form(rows: &[String]) -> bool {
    let has_edges = |row: &String, edges: &[char]| {
        row.len() == rows[0].len() && row.starts_with(edges) && row.ends_with(edges)
    };
    rows[0].bytes().all(|cell| cell == b'/')
        && has_edges(&rows[1], &[' '])
        && rows[2..].iter().all(|row| has_edges(row, &[' ', '|']))
}

fn shuffled(truth: &str, rng: &mut fastrand::Rng) -> String {
    let rows: Vec<&str> = truth.split(',').collect();
    let mut bits: Vec<u32> = (0..rows.len().ilog2()).collect();
    rng.shuffle(&mut bits);
    let source = |row: usize| {
        (0..)
            .zip(&bits)
            .map(|(from, to)| (row >> from & 1) << to)
            .sum::<usize>()
    };
    let shuffled: Vec<&str> = (0..rows.len()).map(|row| rows[source(row)]).collect();
    shuffled.join(",")
}
