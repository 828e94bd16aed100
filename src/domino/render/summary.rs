//! The counts of a run.

use super::ports::values;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::Rectangle;
use crate::report::Summary;
use crate::report::words::{count, crop, number};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

const LONGEST_RUN: usize = 120;

#[derive(Serialize)]
struct Figures {
    dominoes: usize,
    fallen: usize,
    standing: usize,
    locked: usize,
    ticks: Option<usize>,
    width: u32,
    height: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    outputs: Option<Values>,
}

/// The value of each word. JSON has numbers of any size, so each is written out whole.
struct Values(Vec<(String, Box<RawValue>)>);

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn outputs(analysis: &Analysis) -> Option<Values> {
    let names = analysis.wiring.names(Side::Outputs)?;
    let bits = analysis.bits(Side::Outputs);
    let values = names
        .values(&bits)
        .map(|(name, value)| Some((name.into(), RawValue::from_string(value.to_string()).ok()?)));
    values.collect::<Option<_>>().map(Values)
}

/// `proof` is what the verdict has to say, such as "proved".
pub fn summary(analysis: &Analysis, proof: Option<String>) -> Summary {
    let mut line = headline(analysis);
    if let Some(run) = named_run(analysis) {
        line += &format!("; {}", crop(&run, LONGEST_RUN));
    }
    if let Some(proof) = proof {
        line += &format!("; {proof}");
    }
    Summary::new(&figures(analysis), line)
}

/// The inputs and outputs of this run, if the outputs have names.
pub fn named_run(analysis: &Analysis) -> Option<String> {
    analysis.wiring.names(Side::Outputs)?;
    let [inputs, outputs] =
        [Side::Inputs, Side::Outputs].map(|side| values(analysis, side, &analysis.bits(side)));
    Some(format!("{inputs} gives {outputs}"))
}

pub fn headline(analysis: &Analysis) -> String {
    let Figures {
        dominoes,
        fallen,
        standing,
        locked,
        ticks,
        ..
    } = figures(analysis);
    let [fallen, standing, locked] = [fallen, standing, locked].map(number);
    let ticks = ticks
        .map(|ticks| format!(", {}", count(ticks, "tick")))
        .unwrap_or_default();
    format!(
        "{}: {fallen} fallen, {standing} standing, {locked} locked{ticks}",
        count(dominoes, "domino")
    )
}

fn figures(analysis: &Analysis) -> Figures {
    let simulation = &analysis.simulation;
    let dominoes = analysis.board().domino_count();
    let fallen = simulation.fallen_count();
    let locked = simulation.locks().len();
    Figures {
        dominoes,
        fallen,
        standing: dominoes - fallen - locked,
        locked,
        ticks: simulation.last_tick(),
        width: analysis.bounds.map_or(0, Rectangle::width),
        height: analysis.bounds.map_or(0, Rectangle::height),
        outputs: outputs(analysis),
    }
}
