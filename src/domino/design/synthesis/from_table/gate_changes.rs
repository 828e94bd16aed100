//! Random changes to a plan's logic. Each starts from the gate with some index, and gives `None` if it cannot be made.

use super::cover::widened;
use super::draft::Draft;
use super::plan::Gate;
use super::track_set::{Tracks, above, any_of, below, only, set_of};
use crate::domino::design::synthesis::random::Rng;

/// Takes out the gate and up to two others like it, and covers their rows afresh.
pub fn rebuild<const N: usize>(draft: &mut Draft<N>, mut index: usize) -> Option<()> {
    let nearby = index.saturating_sub(4);
    let count = draft.rng.usize(1..=3);
    let mut targets = 0;
    for removed in 1..=count {
        targets |= draft.plan.gates.remove(index).targets;
        match draft.any_gate_for(targets, nearby) {
            Some(other) if removed < count => index = other,
            _ => break,
        }
    }
    // A gate that serves more lines lets others go later.
    if draft.rng.bool() {
        targets |= set_of(draft.plan.outputs.iter().copied());
    }
    draft.cover(index, targets, count + 1);
    Some(())
}

/// Moves the gate to another place in the order, near or far.
pub fn reorder<const N: usize>(draft: &mut Draft<N>, index: usize) -> Option<()> {
    let gates = &mut draft.plan.gates;
    let reach = if draft.rng.bool() { 2 } else { gates.len() };
    let gate = gates.remove(index);
    let places = index.saturating_sub(reach)..=gates.len().min(index + reach);
    gates.insert(draft.rng.usize(places), gate);
    Some(())
}

/// Changes a stopper, a target or the source, without regard to what that computes.
pub fn rewire<const N: usize>(draft: &mut Draft<N>, index: usize) -> Option<()> {
    let all = above(draft.track_count());
    let gate = &mut draft.plan.gates[index];
    let rng = &mut *draft.rng;
    let one_of = |tracks: Tracks, rng: &mut Rng| any_of(tracks, rng).map(only);
    let crossed = below(gate.source) & above(gate.first_target());
    // The cases drop, toggle or exchange a stopper; drop or add a target; or pick another source.
    match rng.u8(..7) {
        0 => gate.stoppers ^= one_of(gate.stoppers, rng)?,
        1 => gate.stoppers ^= one_of(crossed, rng)?,
        2 => gate.stoppers ^= one_of(gate.stoppers, rng)? | one_of(crossed, rng)?,
        3 => gate.targets ^= one_of(gate.targets, rng)?,
        4 => gate.targets |= one_of(all & below(gate.source), rng)?,
        _ => {
            gate.source = rng.usize(..gate.first_target());
            gate.stoppers &= below(gate.source);
        }
    }
    gate.restarts &= gate.targets;
    if gate.targets == 0 {
        draft.plan.gates.remove(index);
    }
    Some(())
}

/// Makes the same signal from another source and other stoppers.
pub fn substitute<const N: usize>(draft: &mut Draft<N>, index: usize) -> Option<()> {
    let signals = draft.plan.signals_at(index, draft.truth);
    let gate = &mut draft.plan.gates[index];
    let signal = gate.signal(&signals);
    let tracks = 0..gate.first_target();
    draft.gates_examined += index + tracks.len();
    let holding = tracks
        .clone()
        .filter(|&track| signal.is_within(signals[track]));
    let idle = tracks.filter(|&track| !signal.meets(signals[track]));
    gate.source = any_of(set_of(holding), draft.rng)?;
    gate.stoppers = set_of(idle) & below(gate.source);
    *gate = widened(*gate, &signals, signal, draft.rng);
    Some(())
}

/// Has the gate read a new line in place of some others, and then builds that line. Other gates
/// with the same target may go too. This is how the logic gets more than two levels.
pub fn delegate<const N: usize>(draft: &mut Draft<N>, mut index: usize) -> Option<()> {
    let track = draft.open_track_across(index)?;
    let gate = &mut draft.plan.gates[index];
    if draft.rng.u8(..4) == 0 {
        gate.source = track;
        gate.stoppers &= below(track);
    } else {
        // The gate keeps its stoppers below the new line, and about a quarter of the others.
        let a_quarter = draft.rng.u64(..) & draft.rng.u64(..);
        gate.stoppers = gate.stoppers & (below(track) | a_quarter) | only(track);
    }
    let targets = gate.targets;
    for _ in 0..draft.rng.u8(..3) {
        let other = draft
            .any_gate_for(targets, 0)
            .filter(|&other| other != index)?;
        draft.plan.gates.remove(other);
        index -= usize::from(other < index);
    }
    draft.cover(index, only(track), 3);
    Some(())
}

/// Makes a line of the gate's upper part, from which every gate that starts alike can branch.
pub fn share_start<const N: usize>(draft: &mut Draft<N>, index: usize) -> Option<()> {
    let track = draft.open_track_across(index)?;
    let gates = &mut draft.plan.gates;
    let start = Gate::new(
        gates[index].source,
        gates[index].stoppers & above(track),
        only(track),
    );
    for later in &mut gates[index..] {
        let starts_alike =
            later.source == start.source && later.stoppers & above(track) == start.stoppers;
        if starts_alike && later.first_target() > track {
            later.source = track;
            later.stoppers &= below(track);
        }
    }
    gates.insert(index, start);
    Some(())
}

/// Adds a random line, and rebuilds some later gates in the hope that they use it.
pub fn add_helper<const N: usize>(draft: &mut Draft<N>, index: usize) -> Option<()> {
    let track = draft.open_track_across(index)?;
    let count = draft.rng.usize(1..=2);
    for _ in 0..count {
        let source = draft.rng.usize(..track);
        let stoppers = set_of([(); 2].map(|()| draft.rng.usize(..track))) & below(source);
        let helper = Gate::new(source, stoppers, only(track));
        draft.plan.gates.insert(index, helper);
    }
    let later = draft.rng.usize(index + count..draft.plan.gates.len());
    rebuild(draft, later)
}
