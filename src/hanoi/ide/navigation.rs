//! Definition, references and highlights, which follow one disk.

use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::model::Disk;
use crate::report::MOST_PLACES;
use crate::text::Span;
use std::collections::VecDeque;

/// How many bytes to either side of the cursor are highlighted.
const HIGHLIGHT_REACH: usize = 16 << 10;

/// The disk's previous move.
pub fn definition(analysis: &Analysis, at: usize) -> Vec<Span> {
    let previous = analysis
        .step_at(at)
        .and_then(|step| analysis.last_move_of(disk_of(&step)?, step.piece.start));
    previous
        .map(|previous| previous.piece.content())
        .into_iter()
        .collect()
}

pub fn declaration(analysis: &Analysis, at: usize) -> Option<Span> {
    analysis
        .step_at(at)
        .filter(|step| disk_of(step).is_some())
        .map(|step| step.piece.content())
}

pub fn references(analysis: &Analysis, at: usize) -> Vec<Span> {
    moves_of_disk(analysis, at, analysis.text.all())
}

pub fn document_highlights(analysis: &Analysis, at: usize) -> Vec<Span> {
    moves_of_disk(
        analysis,
        at,
        at.saturating_sub(HIGHLIGHT_REACH)..at + HIGHLIGHT_REACH,
    )
}

/// If there are too many, those nearest to `at`.
fn moves_of_disk(analysis: &Analysis, at: usize, within: Span) -> Vec<Span> {
    let Some(disk) = analysis.step_at(at).as_ref().and_then(disk_of) else {
        return Vec::new();
    };
    let mut spans: VecDeque<Span> = VecDeque::new();
    for step in analysis
        .steps(within)
        .filter(|step| disk_of(step) == Some(disk))
    {
        if spans.len() == MOST_PLACES {
            if spans[MOST_PLACES / 2].start >= at {
                break;
            }
            spans.pop_front();
        }
        spans.push_back(step.piece.content());
    }
    spans.into()
}

fn disk_of(step: &Step) -> Option<Disk> {
    step.played()
        .map(|played| played.disk)
        .or(step.statement.attempt()?.disk)
}
