//! The first model of a BLIF file, as it is written.

use crate::report::Malformed;
use crate::report::words::{count, quote};
use crate::text::{Span, span_within};
use rustc_hash::FxHashMap;

/// A word of the text, which is the name of a net or part of a command.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    start: usize,
}

/// One `.names`: a net as a sum of products of others.
pub struct Cover<'a> {
    pub inputs: Vec<Token<'a>>,
    /// Each has `0`, `1` or `-` for each input.
    pub cubes: Vec<&'a str>,
    /// The cubes say where the net is 0, and not where it is 1.
    pub is_inverted: bool,
}

#[derive(Default)]
pub struct Model<'a> {
    pub inputs: Vec<Token<'a>>,
    pub outputs: Vec<Token<'a>>,
    /// What drives each net. That of an input is `None`.
    pub drivers: FxHashMap<&'a str, Option<Cover<'a>>>,
}

impl Token<'_> {
    pub fn span(self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// A fault of which this token is the subject.
    pub fn fault(self, what: &str) -> Malformed {
        Malformed::new(self.span(), format!("{} {what}", quote(self.text)))
    }
}

pub fn read(text: &str) -> Result<Model<'_>, Malformed> {
    let mut model = Model::default();
    let mut open_cover = None;
    for line in lines(text) {
        let command = line[0];
        let arguments = &line[1..];
        if !command.text.starts_with('.') {
            let cover = open_cover.and_then(|net| model.drivers.get_mut(net)?.as_mut());
            cover
                .ok_or_else(|| command.fault("stands below no `.names`"))?
                .add_cube(&line)?;
            continue;
        }
        open_cover = None;
        match (command.text, arguments) {
            (".end" | ".exdc", _) => break,
            (".model", _) if !model.drivers.is_empty() => break,
            (".model" | ".attr" | ".param" | ".cname", _) => {}
            (".inputs", _) => {
                arguments
                    .iter()
                    .try_for_each(|&input| model.drive(input, None))?;
                model.inputs.extend(arguments);
            }
            (".outputs", _) => model.outputs.extend(arguments),
            (".names", [inputs @ .., net]) => {
                model.drive(
                    *net,
                    Some(Cover {
                        inputs: inputs.into(),
                        cubes: Vec::new(),
                        is_inverted: false,
                    }),
                )?;
                open_cover = Some(net.text);
            }
            (".conn" | ".barbuf", &[from, net]) => model.drive(
                net,
                Some(Cover {
                    inputs: vec![from],
                    cubes: vec!["1"],
                    is_inverted: false,
                }),
            )?,
            (".latch", [_, net, ..]) => {
                return Err(
                    net.fault("is a latch; dominoes fall once, so a circuit can keep no state")
                );
            }
            (".subckt" | ".gate" | ".mlatch", [cell, ..]) => {
                return Err(cell.fault("is a latch or a cell of its own; only `.names` can be built, as Yosys writes after `synth -flatten`"));
            }
            (".names" | ".conn" | ".barbuf" | ".latch" | ".subckt" | ".gate" | ".mlatch", _) => {
                return Err(command.fault("lacks the names of its nets"));
            }
            _ => return Err(command.fault("is not a command of a combinational netlist")),
        }
    }
    match (model.inputs.is_empty(), model.outputs.is_empty()) {
        (true, _) => Err(Malformed::new(
            0..0,
            "a circuit needs an input, and there is no `.inputs`",
        )),
        (_, true) => Err(Malformed::new(
            0..0,
            "a circuit needs an output, and there is no `.outputs`",
        )),
        _ => Ok(model),
    }
}

/// The tokens of each line that has some. A line goes on after a `\` at its end.
fn lines(text: &str) -> impl Iterator<Item = Vec<Token<'_>>> {
    let mut written = text
        .trim_start_matches('\u{feff}')
        .split(['\r', '\n'])
        .filter(|line| !line.is_empty());
    std::iter::from_fn(move || {
        let mut tokens = Vec::new();
        for line in written.by_ref() {
            let line = line.split('#').next().unwrap_or_default().trim_end();
            let words = line.strip_suffix('\\').unwrap_or(line).split_whitespace();
            tokens.extend(words.map(|word| Token {
                text: word,
                start: span_within(text, word).start,
            }));
            if !line.ends_with('\\') && !tokens.is_empty() {
                break;
            }
        }
        (!tokens.is_empty()).then_some(tokens)
    })
}

impl<'a> Model<'a> {
    fn drive(&mut self, net: Token<'a>, cover: Option<Cover<'a>>) -> Result<(), Malformed> {
        match self.drivers.insert(net.text, cover) {
            Some(_) => Err(net.fault("is driven twice")),
            None => Ok(()),
        }
    }
}

impl<'a> Cover<'a> {
    /// Gives the net's value for a row such as `01`, which has a bit for each input.
    pub fn value(&self, row: &str) -> bool {
        let fits = |cube: &&str| {
            cube.chars()
                .zip(row.chars())
                .all(|(wanted, bit)| wanted == '-' || wanted == bit)
        };
        self.cubes.iter().any(fits) != self.is_inverted
    }

    fn add_cube(&mut self, line: &[Token<'a>]) -> Result<(), Malformed> {
        let (cube, value) = match line {
            [value] => ("", value.text),
            [cube, value] => (cube.text, value.text),
            _ => ("", ""),
        };
        if cube.len() != self.inputs.len()
            || cube.contains(|c| !"01-".contains(c))
            || !["0", "1"].contains(&value)
        {
            return Err(line[0].fault(&format!(
                "must be 0, 1 or - for each of {}, and then 0 or 1",
                count(self.inputs.len(), "input")
            )));
        }
        if !self.cubes.is_empty() && self.is_inverted != (value == "0") {
            return Err(line[0].fault("gives another value than the rows above it"));
        }
        self.is_inverted = value == "0";
        self.cubes.push(cube);
        Ok(())
    }
}
