//! Random changes to which line runs on which track. They leave the logic as it is.

use super::draft::Draft;
use super::track_set::{any_of, has, moved, only, swapped};
use crate::domino::design::synthesis::layout::POWER;

/// Exchanges two neighbouring tracks.
pub fn swap<const N: usize>(draft: &mut Draft<N>) -> Option<()> {
    let upper = draft.rng.choice(POWER + 1..draft.track_count() - 1)?;
    draft
        .plan
        .rename(|tracks| swapped(tracks, upper, upper + 1));
    Some(())
}

/// Puts a line that this gate feeds on another track, from here until it is restarted.
pub fn move_line<const N: usize>(draft: &mut Draft<N>, index: usize) -> Option<()> {
    let other = match draft.rng.u8(..3) {
        0 => draft.open_track(POWER + 1, draft.track_count())?,
        _ => draft.rng.usize(..draft.track_count()),
    };
    let (first, later) = draft.plan.gates[index..].split_first_mut()?;
    let track = any_of(first.targets, draft.rng).filter(|&track| track != other)?;
    first.targets = moved(first.targets, track, other);
    first.restarts = first.restarts & !only(track) | only(other);
    for gate in later {
        if has(gate.restarts, track) {
            return Some(());
        }
        gate.rename(|tracks| moved(tracks, track, other));
    }
    if let Some(output) = draft
        .plan
        .outputs
        .iter_mut()
        .find(|output| **output == track)
    {
        *output = other;
    }
    Some(())
}

/// Has an input start on another track, which it may share with a line that starts later.
pub fn move_input<const N: usize>(draft: &mut Draft<N>) -> Option<()> {
    let other = if draft.rng.bool() {
        draft.open_track(POWER + 1, draft.track_count())?
    } else {
        draft.rng.usize(POWER + 1..draft.track_count())
    };
    let input = draft.rng.usize(..draft.plan.inputs.len());
    let track = std::mem::replace(&mut draft.plan.inputs[input], other);
    let gates = &mut draft.plan.gates;
    if let Some(first) = gates.iter_mut().find(|gate| has(gate.targets, other)) {
        first.restarts |= only(other);
    }
    for gate in gates {
        if has(gate.restarts, track) {
            break;
        }
        if has(gate.reads() | gate.targets, track) {
            gate.rename(|tracks| swapped(tracks, track, other));
        }
    }
    Some(())
}
