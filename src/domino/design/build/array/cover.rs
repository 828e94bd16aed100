//! Adds gates until no row is missing from an output. This is where the logic is minimised.

use super::plan::{Gate, Plan, Signals, Track, Tracks, Truth};
use super::plan::{any_of, below, each, set_of};
use super::signal::Signal;
use crate::domino::design::build::random::Rng;

/// What feeding a track at some point would do.
struct Opening<const N: usize> {
    track: Track,
    /// The rows in which it does no harm.
    allowed: Signal<N>,
    /// The rows among those in which the gate corrects an output.
    wanted: Signal<N>,
}

/// Where gates may be added, and for what.
pub struct Gap {
    pub index: usize,
    pub targets: Tracks,
    pub most_gates: usize,
    /// Each gate starts at the power and mends all of its row. That is not the smallest, but it is
    /// never large: there is at most one gate for each row, and no line has to wait long.
    pub is_plain: bool,
}

/// Gives how many gates it looked at, as a measure of its work.
pub fn cover<const N: usize>(plan: &mut Plan, truth: &Truth<N>, gap: Gap, rng: &mut Rng) -> usize {
    let Gap {
        mut index, targets, ..
    } = gap;
    let mut signals = plan.signals_at(index, truth);
    let mut work = index;
    for _ in 0..gap.most_gates {
        let openings = openings(plan, truth, index, &signals, targets);
        work += (plan.gates.len() - index + 4) * (1 + targets.count_ones() as usize);
        let Some(gate) = widest_gate(&signals, &openings, gap.is_plain, rng) else {
            break;
        };
        gate.apply(&mut signals);
        plan.gates.insert(index, gate);
        index += 1;
    }
    work
}

fn openings<const N: usize>(
    plan: &Plan,
    truth: &Truth<N>,
    index: usize,
    signals: &Signals<N>,
    targets: Tracks,
) -> Vec<Opening<N>> {
    let later = &plan.gates[index..];
    let finish = |mut signals: Signals<N>| {
        for gate in later.iter() {
            gate.apply(&mut signals);
        }
        signals
    };
    let as_is = finish(*signals);
    let touched = later
        .iter()
        .fold(0, |touched, gate| touched | gate.reads() | gate.restarts);
    let opening = |track: Track| {
        // A line that nothing reads only reaches its own output.
        let fed = (touched & 1 << track != 0).then(|| {
            let mut fed = *signals;
            fed[track] = truth.always;
            finish(fed)
        });
        let mut harmed = Signal::NEVER;
        let mut mended = Signal::NEVER;
        for (&output, &expected) in plan.outputs.iter().zip(&truth.outputs) {
            let after = match &fed {
                Some(fed) => fed[output],
                None if output == track => truth.always,
                None => continue,
            };
            let was_wrong = as_is[output] ^ expected;
            let is_wrong = after ^ expected;
            harmed = harmed | is_wrong & !was_wrong;
            mended = mended | was_wrong & !is_wrong;
        }
        Opening {
            track,
            allowed: !harmed,
            wanted: mended & !harmed,
        }
    };
    each(targets).map(opening).collect()
}

/// One that falls in some wanted row, and in as many others as it may.
fn widest_gate<const N: usize>(
    signals: &Signals<N>,
    openings: &[Opening<N>],
    is_plain: bool,
    rng: &mut Rng,
) -> Option<Gate> {
    let wanted = openings
        .iter()
        .fold(Signal::NEVER, |any, opening| any | opening.wanted);
    if wanted.is_never() {
        return None;
    }
    let row = wanted.any_row(rng);
    let mut chosen: Vec<&Opening<N>> = openings
        .iter()
        .filter(|opening| opening.wanted.meets(row))
        .collect();
    // A gate for fewer lines can be wider.
    if !is_plain && rng.u8(..3) == 0 {
        rng.shuffle(&mut chosen);
        chosen.truncate(rng.usize(1..=chosen.len()));
    }
    let allowed = chosen
        .iter()
        .fold(!Signal::NEVER, |all, opening| all & opening.allowed);
    let targets = set_of(chosen.iter().map(|opening| opening.track));

    let mut candidates = narrowest_gates(signals, row, allowed, targets);
    let mut narrow = if is_plain {
        candidates.next()
    } else {
        candidates.next_back()
    }?;
    // A source near the targets is the likeliest.
    while !is_plain
        && rng.bool()
        && let Some(higher) = candidates.next_back()
    {
        narrow = higher;
    }
    let mut gate = widened(narrow, signals, allowed, rng);
    let signal = gate.signal(signals);
    let lowest_read = gate.reads().ilog2() as Track;
    let also_served = openings.iter().filter(|opening| {
        opening.track > lowest_read
            && signal.is_within(opening.allowed)
            && signal.meets(opening.wanted)
    });
    gate.targets |= set_of(also_served.map(|opening| opening.track));
    Some(gate)
}

/// Drops its stoppers in a random order, as long as it only falls where that is allowed.
pub fn widened<const N: usize>(
    mut gate: Gate,
    signals: &Signals<N>,
    allowed: Signal<N>,
    rng: &mut Rng,
) -> Gate {
    let mut untried = gate.stoppers;
    while let Some(stopper) = any_of(untried, rng) {
        untried ^= 1 << stopper;
        gate.stoppers ^= 1 << stopper;
        if !gate.signal(signals).is_within(allowed) {
            gate.stoppers ^= 1 << stopper;
        }
    }
    gate
}

/// For each source that will do, from the top: the gate with every stopper that spares `row`.
fn narrowest_gates<const N: usize>(
    signals: &Signals<N>,
    row: Signal<N>,
    allowed: Signal<N>,
    targets: Tracks,
) -> impl DoubleEndedIterator<Item = Gate> {
    let tracks = 0..targets.trailing_zeros() as Track;
    let is_idle = |&track: &Track| !signals[track].is_never() && !signals[track].meets(row);
    let idle = set_of(tracks.clone().filter(is_idle));
    tracks
        .filter(move |&source| signals[source].meets(row))
        .map(move |source| Gate::new(source, idle & below(source), targets))
        .filter(move |gate| gate.signal(signals).is_within(allowed))
}
