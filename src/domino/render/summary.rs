//! The counts of a run.

use crate::domino::analysis::Analysis;
use crate::report::Summary;
use crate::report::words::{count, number};
use serde::Serialize;

#[derive(Serialize)]
struct Figures {
    dominoes: usize,
    fallen: usize,
    standing: usize,
    locked: usize,
    ticks: Option<usize>,
}

pub fn summary(analysis: &Analysis) -> Summary {
    Summary::new(&figures(analysis), headline(analysis))
}

pub fn headline(analysis: &Analysis) -> String {
    let Figures {
        dominoes,
        fallen,
        standing,
        locked,
        ticks,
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
    let (dominoes, fallen, locked) = (
        analysis.board().domino_count(),
        simulation.fallen_count(),
        simulation.locks().len(),
    );
    Figures {
        dominoes,
        fallen,
        standing: dominoes - fallen - locked,
        locked,
        ticks: simulation.last_tick(),
    }
}
