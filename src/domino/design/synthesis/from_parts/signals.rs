//! When a wire falls, in each of some runs.

use crate::domino::model::part::Part;
use crate::domino::model::{Rows, Start};
use itertools::Itertools;

/// For each page of 64 runs, the ticks at which it falls, each with the runs in which it does then.
#[derive(Clone)]
pub struct Signal(Vec<Vec<(i32, Rows)>>);

impl Signal {
    /// One that falls at tick 0, in these runs of each page.
    pub fn at_once(pages: impl Iterator<Item = Rows>) -> Self {
        Self(pages.map(|runs| vec![(0, runs)]).collect())
    }

    /// One that falls in the same runs, as this does after a latch.
    pub fn without_jitter(&self) -> Self {
        Self::at_once((0..self.0.len()).map(|page| self.runs(page)))
    }

    pub fn earliest(&self) -> i32 {
        self.ticks().min().unwrap_or(0)
    }

    pub fn latest(&self) -> i32 {
        self.ticks().max().unwrap_or(0)
    }

    /// By how many ticks its fall varies from run to run.
    pub fn jitter(&self) -> i32 {
        self.latest() - self.earliest()
    }

    fn ticks(&self) -> impl Iterator<Item = i32> {
        self.0.iter().flatten().map(|&(tick, _)| tick)
    }

    fn runs(&self, page: usize) -> Rows {
        self.0[page].iter().fold(0, |all, (_, runs)| all | runs)
    }
}

/// A signal at one of a part's inputs, which falls there so many ticks later.
pub type Delayed<'a> = (&'a Signal, i32);

/// Gives the signals of a part's outputs, or `None` if this timing makes one of them wrong. An input that is
/// `None` never falls. A power line is pushed at `power_tick`.
pub fn through(
    part: &Part,
    inputs: &[Option<Delayed>],
    power_tick: i32,
    pages: usize,
) -> Option<Vec<Signal>> {
    let machine = &part.machine;
    let ports = &machine.circuit.outputs;
    let numbers = ports
        .iter()
        .map(|&port| machine.board.number_at(port))
        .collect_vec();
    let mut outputs = vec![Signal(vec![Vec::new(); pages]); ports.len()];
    for page in 0..pages {
        let values = inputs
            .iter()
            .map(|input| input.map_or(0, |(signal, _)| signal.runs(page)))
            .collect_vec();
        let mut starts = Vec::new();
        for (index, start) in machine.starts(&values).into_iter().enumerate() {
            let falls = match inputs.get(index) {
                Some(Some((signal, delay))) => signal.0[page]
                    .iter()
                    .map(|&(tick, runs)| (tick + delay, runs))
                    .collect(),
                Some(None) => Vec::new(),
                None => vec![(power_tick, start.runs)],
            };
            starts.extend(falls.into_iter().map(|(tick, runs)| Start {
                tick: tick as usize,
                runs,
                ..start
            }));
        }
        let fallen = machine.board.topple(starts, ports, |number, tick, &runs| {
            if let Some(output) = numbers.iter().position(|&own| own == number) {
                outputs[output].0[page].push((tick as i32, runs));
            }
        });
        if fallen != machine.outputs(&values) {
            return None;
        }
    }
    Some(outputs)
}

/// For each input of a part, whether the part ever knocks it over from within.
pub fn backflow(part: &Part, inputs: &[Option<&Signal>], pages: usize) -> Vec<bool> {
    let machine = &part.machine;
    let mut flows_back = vec![false; inputs.len()];
    for page in 0..pages {
        let values = inputs
            .iter()
            .map(|input| input.map_or(0, |signal| signal.runs(page)))
            .collect_vec();
        let fallen = machine.board.topple(
            machine.starts(&values),
            &machine.circuit.inputs,
            |_, _, _| {},
        );
        for (flows_back, (fallen, value)) in
            flows_back.iter_mut().zip(fallen.into_iter().zip(values))
        {
            *flows_back |= fallen != value;
        }
    }
    flows_back
}
