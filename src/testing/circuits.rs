//! Plain models of a circuit with names, and of a BLIF netlist. They share no code with the product.

use super::reference::topple_plainly;
use std::collections::HashMap;

/// The value of each port or net, by names such as `a[2]`.
pub type Bits = HashMap<String, bool>;

/// The rows of a file that has no comments beside them.
pub fn rows_of(file: &str) -> Vec<String> {
    file.lines()
        .filter(|line| !line.starts_with(['@', ';']))
        .map(|line| line.split(';').next().unwrap().trim_end().into())
        .collect()
}

/// The ports that the lines with this setting name, from the top.
pub fn ports_of(file: &str, setting: &str) -> Vec<String> {
    let runs = file
        .lines()
        .filter_map(|line| line.strip_prefix(setting)?.strip_prefix(' '))
        .flat_map(str::split_whitespace);
    let ports = |run: &str| match run.split(['[', ':', ']']).collect::<Vec<_>>()[..] {
        [name, first, last, _] => {
            let [first, last] = [first, last].map(|end| end.parse::<i32>().unwrap());
            (0..=(last - first).abs())
                .map(|step| format!("{name}[{}]", first + step * (last - first).signum()))
                .collect()
        }
        _ => vec![run.to_string()],
    };
    runs.flat_map(ports).collect()
}

/// Topples a built file, whose rows start in the first column.
pub fn outputs_of(file: &str, inputs: &Bits) -> Bits {
    let mut rows = rows_of(file);
    rows.retain({
        let mut has_started = false;
        move |row| {
            has_started |= !row.is_empty();
            has_started
        }
    });
    let width = rows.iter().map(String::len).max().unwrap();
    let output_rows: Vec<usize> = (0..rows.len())
        .filter(|&row| rows[row].get(width - 1..) == Some("|"))
        .collect();
    if rows[0] == "/".repeat(width) {
        rows[0].replace_range(..1, "C");
    }
    for (row, name) in rows
        .iter_mut()
        .filter(|row| row.starts_with('|'))
        .zip(ports_of(file, "@in"))
    {
        row.replace_range(..1, if inputs[&name] { "D" } else { "|" });
    }
    let result = topple_plainly(&rows).result;
    ports_of(file, "@out")
        .into_iter()
        .zip(output_rows)
        .map(|(name, row)| (name, result[row].ends_with('#')))
        .collect()
}

pub fn bits_of(word: &str, value: u128, width: usize) -> impl Iterator<Item = (String, bool)> {
    (0..width).map(move |bit| (format!("{word}[{bit}]"), value >> bit & 1 == 1))
}

/// Works out every net that it can, over and over, until it has all the outputs.
pub fn evaluate_blif(blif: &str, inputs: &Bits) -> Bits {
    let joined = blif.replace("\\\n", " ");
    let commands: Vec<Vec<Vec<&str>>> = joined
        .split("\n.")
        .map(|command| {
            command
                .lines()
                .map(|line| line.split_whitespace().collect())
                .collect()
        })
        .collect();
    let listed = |name: &'static str| commands.iter().filter(move |command| command[0][0] == name);
    let outputs: Vec<&str> = listed("outputs")
        .flat_map(|command| command[0][1..].to_vec())
        .collect();
    let mut nets = inputs.clone();
    while outputs.iter().any(|output| !nets.contains_key(*output)) {
        for command in listed("names") {
            let (net, reads) = command[0][1..].split_last().unwrap();
            let Some(values) = reads
                .iter()
                .map(|read| nets.get(*read).copied())
                .collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let rows = || command[1..].iter().filter(|row| !row.is_empty());
            let is_met = rows().any(|row| {
                row[0]
                    .chars()
                    .zip(&values)
                    .all(|(wanted, &value)| wanted == '-' || (wanted == '1') == value)
            });
            nets.insert(
                net.to_string(),
                is_met != rows().any(|row| row.last() == Some(&"0")),
            );
        }
    }
    outputs
        .into_iter()
        .map(|output| (output.into(), nets[output]))
        .collect()
}

/// Compares a built file with its netlist, for so many random inputs.
pub fn assert_computes(file: &str, blif: &str, runs: usize) {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..runs {
        let inputs: Bits = ports_of(file, "@in")
            .into_iter()
            .map(|name| (name, rng.bool()))
            .collect();
        assert_eq!(
            outputs_of(file, &inputs),
            evaluate_blif(blif, &inputs),
            "for {inputs:?}"
        );
    }
}
