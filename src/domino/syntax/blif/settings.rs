//! Writes a netlist's ports and gates as settings, with names that formulas can have.

use super::model::{Cover, Model, Token};
use crate::domino::model::word::MAX_WIDTH;
use crate::domino::syntax::malformed::Malformed;
use crate::report::words::number;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// The functions of two inputs, by their values for 00, 01, 10 and 11 from the lowest bit. Each is one gate at most.
const OF_TWO: [&str; 16] = [
    "0", "!A & !B", "!A & B", "!A", "A & !B", "!B", "A ^ B", "!A | !B", "A & B", "A == B", "B",
    "!A | B", "A", "A | !B", "A | B", "1",
];

/// Gives out names, and no name twice.
#[derive(Default)]
struct Names<'a> {
    taken: FxHashSet<String>,
    /// What each word is called, by whether it is an output and by its name in the netlist.
    words: FxHashMap<(bool, &'a str), String>,
    next_number: usize,
}

/// Gives the `@in` and `@out` lines, and the formulas.
pub fn write(model: &Model, most_gates: usize) -> Result<(String, String), Malformed> {
    let mut names = Names::default();
    let outputs: Vec<Token> = model
        .outputs
        .iter()
        .copied()
        .unique_by(|output| output.text)
        .collect();
    let input_names: Vec<String> = model
        .inputs
        .iter()
        .map(|input| names.port(input.text, false))
        .collect();
    let output_names: Vec<String> = outputs
        .iter()
        .map(|output| names.port(output.text, true))
        .collect();
    let ports = format!(
        "@in {}\n@out {}\n",
        input_names.join(" "),
        output_names.join(" ")
    );
    let mut known: FxHashMap<&str, String> = model
        .inputs
        .iter()
        .map(|input| input.text)
        .zip(input_names)
        .collect();
    let mut unspecified: FxHashMap<&str, &String> = outputs
        .iter()
        .map(|output| output.text)
        .zip(&output_names)
        .collect();
    let mut formulas = String::new();
    let mut gates = 0;
    for (net, cover) in in_order(model, &outputs)? {
        let inputs: Vec<&str> = cover
            .inputs
            .iter()
            .map(|input| known[input.text].as_str())
            .collect();
        let formula = formula(cover, &inputs);
        gates += usize::from(formula.contains(['&', '|', '^', '=']));
        if gates > most_gates {
            let message = format!(
                "up to {} gates are built, and this netlist has more",
                number(most_gates)
            );
            return Err(Malformed::too_large(net.span(), message));
        }
        let (setting, name) = match unspecified.remove(net.text) {
            Some(output) => ("@spec", output.clone()),
            None => ("@let", names.numbered("n")),
        };
        formulas += &format!("{setting} {name} = {formula}\n");
        known.insert(net.text, name);
    }
    // The outputs that are left are inputs too.
    for (output, name) in outputs
        .iter()
        .zip(&output_names)
        .filter(|(output, _)| unspecified.contains_key(output.text))
    {
        formulas += &format!("@spec {name} = {}\n", known[output.text]);
    }
    Ok((ports, formulas))
}

/// The covers on which the outputs depend, each after those that it reads.
fn in_order<'m, 'a>(
    model: &'m Model<'a>,
    outputs: &[Token<'a>],
) -> Result<Vec<(Token<'a>, &'m Cover<'a>)>, Malformed> {
    let mut is_finished: FxHashMap<&str, bool> = FxHashMap::default();
    let mut open: Vec<(Token, bool)> = outputs
        .iter()
        .rev()
        .map(|&output| (output, false))
        .collect();
    let mut order = Vec::new();
    while let Some((net, has_its_inputs)) = open.pop() {
        let driver = model
            .drivers
            .get(net.text)
            .ok_or_else(|| net.fault("is no input, and nothing drives it"))?;
        match (driver, is_finished.get(net.text)) {
            (None, _) | (_, Some(true)) => {}
            (Some(cover), _) if has_its_inputs => {
                is_finished.insert(net.text, true);
                order.push((net, cover));
            }
            (_, Some(false)) => return Err(net.fault("is in a loop: it depends on itself")),
            (Some(cover), None) => {
                is_finished.insert(net.text, false);
                open.push((net, true));
                open.extend(cover.inputs.iter().rev().map(|&input| (input, false)));
            }
        }
    }
    Ok(order)
}

fn formula(cover: &Cover, inputs: &[&str]) -> String {
    if let [one, other] = *inputs {
        let is_on = |row: &str| {
            cover.cubes.iter().any(|cube| {
                cube.chars()
                    .zip(row.chars())
                    .all(|(wanted, bit)| wanted == '-' || wanted == bit)
            })
        };
        let values = ["11", "10", "01", "00"].map(|row| is_on(row) != cover.is_inverted);
        let pattern = OF_TWO[values
            .iter()
            .fold(0, |bits, &bit| 2 * bits + usize::from(bit))];
        return pattern
            .chars()
            .map(|c| match c {
                'A' => one.into(),
                'B' => other.into(),
                _ => c.to_string(),
            })
            .collect();
    }
    let product = |cube: &&str| {
        let literals = cube
            .chars()
            .zip(inputs)
            .filter(|(wanted, _)| *wanted != '-');
        let product = literals
            .map(|(wanted, input)| format!("{}{input}", if wanted == '0' { "!" } else { "" }))
            .join(" & ");
        if product.is_empty() {
            "1".into()
        } else {
            product
        }
    };
    match cover.cubes.iter().map(product).join(" | ") {
        sum if sum.is_empty() => "0".into(),
        sum if cover.is_inverted => format!("!({sum})"),
        sum => sum,
    }
}

impl<'a> Names<'a> {
    /// A net such as `a[3]` stays a bit of a word.
    fn port(&mut self, net: &'a str, is_output: bool) -> String {
        let is_bit = |written: &str| {
            written
                .parse::<usize>()
                .is_ok_and(|bit| bit < MAX_WIDTH && bit.to_string() == written)
        };
        let indexed = net
            .strip_suffix(']')
            .and_then(|open| open.rsplit_once('['))
            .filter(|(_, bit)| is_bit(bit));
        let Some((word, bit)) = indexed else {
            return self.like(net);
        };
        if !self.words.contains_key(&(is_output, word)) {
            let name = self.like(word);
            self.words.insert((is_output, word), name);
        }
        format!("{}[{bit}]", self.words[&(is_output, word)])
    }

    fn like(&mut self, net: &str) -> String {
        let mut name = net.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|c: char| !c.is_ascii_digit()) {
            name.insert(0, '_');
        }
        if self.taken.insert(name.clone()) {
            name
        } else {
            self.numbered(&format!("{name}_"))
        }
    }

    fn numbered(&mut self, stem: &str) -> String {
        loop {
            self.next_number += 1;
            let name = format!("{stem}{}", self.next_number);
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
