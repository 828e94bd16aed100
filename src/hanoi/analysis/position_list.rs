//! A text that prints only positions. Its moves are the differences between them, from the start on.

use super::statement::TextRole;
use crate::hanoi::model::{Disk, MAX_DISKS, MAX_PEGS, Peg};
use crate::hanoi::syntax::guess::positions::{self, Printed};
use crate::hanoi::syntax::native::values::{Numbering, PegName};
use crate::hanoi::syntax::{Evidence, Labels, Reading, Script, Settings};
use crate::text::Text;

pub struct PositionList {
    /// The script with a move in place of each position.
    pub script: Script,
    /// The labels of the first position.
    pub labels: Vec<String>,
    pub disks: u64,
}

impl PositionList {
    /// `None` if the text has moves, or too few positions to be such a list.
    pub fn of(
        text: &Text,
        reading: &Reading,
        settings: &Settings,
        text_role: TextRole,
    ) -> Option<Self> {
        if reading.script.has_moves() {
            return None;
        }
        let mut printed = positions::read(&reading.script, |piece| reading.stacks(text, piece));
        let pegs = printed.first()?.stacks.len();
        // One position may be a whole answer only if it is known what came before it.
        let is_start_known = settings.start.is_some() || stated_disks(settings) == Some(1);
        if (printed.len() == 1 && !is_start_known) || !(3..=MAX_PEGS.into()).contains(&pegs) {
            return None;
        }
        label_like_settings(&mut printed, settings, pegs as Peg);
        let start = match &settings.start {
            Some(start) => start.0.clone(),
            None => tower_at_start(&printed, settings, text_role),
        };
        Some(Self {
            script: positions::with_moves(&reading.script, &printed, &start),
            labels: printed[0].labels.clone(),
            disks: start.iter().map(Vec::len).sum::<usize>() as u64,
        })
    }
}

fn stated_disks(settings: &Settings) -> Option<u64> {
    settings
        .disks
        .or(settings.disk_labels.as_ref().and(settings.disk_count()))
}

/// Gives the positions that have no labels those that the settings use.
fn label_like_settings(printed: &mut [Printed], settings: &Settings, pegs: Peg) {
    let ends = settings.from.iter().chain(&settings.to);
    let labels = Labels::new(&Evidence {
        declared: ends.filter_map(PegName::label).collect(),
        pegs: Some(pegs),
        ..Evidence::default()
    });
    for position in printed {
        if !position.is_labelled && position.labels.len() == usize::from(pegs) {
            position.labels = labels.names().into_iter().map(String::from).collect();
        }
    }
}

/// The whole tower on its starting peg, as the list would print it.
fn tower_at_start(printed: &[Printed], settings: &Settings, text_role: TextRole) -> Vec<Vec<u64>> {
    let first = &printed[0];
    let shown_disks = first.stacks.concat();
    let shown_numbering = if shown_disks.contains(&0) {
        Numbering::From0
    } else {
        Numbering::From1
    };
    let numbering = settings.numbering.unwrap_or(shown_numbering);
    let disks = stated_disks(settings)
        .unwrap_or(shown_disks.len() as u64)
        .min(MAX_DISKS.into()) as Disk;
    let tower: Vec<u64> = (1..=disks)
        .rev()
        .map(|disk| numbering.written(disk, disks))
        .collect();

    let stated_peg = match &settings.from {
        Some(PegName::Label(label)) => first
            .labels
            .iter()
            .position(|own| own.eq_ignore_ascii_case(label)),
        Some(name) => name.place(first.stacks.len() as Peg).map(usize::from),
        None => None,
    };
    // The largest disk has not moved yet in the first position, unless that is the whole solution.
    let may_infer = text_role == TextRole::Script && (disks > 1 || printed.len() > 1);
    let shown_peg = first
        .stacks
        .iter()
        .position(|stack| stack.first() == tower.first());
    let peg = stated_peg.or(shown_peg.filter(|_| may_infer)).unwrap_or(0);
    let mut start = vec![Vec::new(); first.stacks.len()];
    start[peg] = tower;
    start
}
