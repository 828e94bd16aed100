//! Random changes to which line runs on which track. They leave the logic as it is.

use super::draft::Draft;
use super::plan::{POWER, Track, Tracks, any_of};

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
    first.restarts = first.restarts & !(1 << track) | 1 << other;
    for gate in later {
        if gate.restarts & 1 << track != 0 {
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
    if let Some(first) = gates.iter_mut().find(|gate| gate.targets & 1 << other != 0) {
        first.restarts |= 1 << other;
    }
    let before_restart = gates
        .iter_mut()
        .take_while(|gate| gate.restarts & 1 << track == 0);
    for gate in before_restart.filter(|gate| (gate.reads() | gate.targets) & 1 << track != 0) {
        gate.rename(|tracks| swapped(tracks, track, other));
    }
    Some(())
}

fn moved(tracks: Tracks, from: Track, to: Track) -> Tracks {
    tracks & !(1 << from) | (tracks >> from & 1) << to
}

fn swapped(tracks: Tracks, one: Track, other: Track) -> Tracks {
    let differ = (tracks >> one ^ tracks >> other) & 1;
    tracks ^ (differ << one | differ << other)
}
