//! Adds gates to a plan until no output lacks a row. Each new gate is made to fall in as many rows as it may,
//! which is what minimises the logic.

use super::plan::{Gate, Plan, Signals, Truth};
use super::track_set::{Tracks, any_of, below, each, has, only, set_of};
use crate::domino::design::synthesis::layout::Track;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::design::synthesis::signal::Signal;

/// What it would do to the outputs if a new gate fed one track.
struct FeedEffect<const N: usize> {
    track: Track,
    /// The rows in which the gate makes no output wrong.
    allowed: Signal<N>,
    /// The rows among those in which the gate corrects an output.
    wanted: Signal<N>,
}

/// Where gates may be added, and what they may feed.
pub struct Insertion {
    /// The new gates come before the gate with this index.
    pub index: usize,
    pub targets: Tracks,
    pub most_gates: usize,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Each gate starts at the power, and mends every output of its row. That is not the smallest way, but
    /// it is never large: there is at most one gate for each row, and no line has to wait long.
    SumOfProducts,
    /// The sources and the targets are picked at random.
    Random,
}

/// Adds the gates. Gives how many gates it has looked at, as a measure of its work.
pub fn cover<const N: usize>(
    plan: &mut Plan,
    truth: &Truth<N>,
    insertion: Insertion,
    rng: &mut Rng,
) -> usize {
    let Insertion {
        mut index, targets, ..
    } = insertion;
    let mut signals = plan.signals_at(index, truth);
    let mut work = index;
    for _ in 0..insertion.most_gates {
        let effects = feed_effects(plan, truth, index, &signals, targets);
        work += (plan.gates.len() - index + 4) * (1 + targets.count_ones() as usize);
        let Some(gate) = widest_gate(&signals, &effects, insertion.style, rng) else {
            break;
        };
        gate.apply(&mut signals);
        plan.gates.insert(index, gate);
        index += 1;
    }
    work
}

/// Works out the effect of feeding each target, by running the later gates with that track always on.
fn feed_effects<const N: usize>(
    plan: &Plan,
    truth: &Truth<N>,
    index: usize,
    signals: &Signals<N>,
    targets: Tracks,
) -> Vec<FeedEffect<N>> {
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
    let effect = |track: Track| {
        // A line that nothing reads only reaches its own output.
        let fed = (has(touched, track)).then(|| {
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
        FeedEffect {
            track,
            allowed: !harmed,
            wanted: mended & !harmed,
        }
    };
    each(targets).map(effect).collect()
}

/// Makes a gate that mends some row that is wrong, and that falls in as many other rows as it may.
fn widest_gate<const N: usize>(
    signals: &Signals<N>,
    effects: &[FeedEffect<N>],
    style: Style,
    rng: &mut Rng,
) -> Option<Gate> {
    let wanted = effects
        .iter()
        .fold(Signal::NEVER, |any, effect| any | effect.wanted);
    if wanted.is_never() {
        return None;
    }
    let row = wanted.any_row(rng);
    let mut chosen: Vec<&FeedEffect<N>> = effects
        .iter()
        .filter(|effect| effect.wanted.meets(row))
        .collect();
    // A gate that feeds fewer lines can fall in more rows.
    if style == Style::Random && rng.u8(..3) == 0 {
        rng.shuffle(&mut chosen);
        chosen.truncate(rng.usize(1..=chosen.len()));
    }
    let allowed = chosen
        .iter()
        .fold(!Signal::NEVER, |all, effect| all & effect.allowed);
    let targets = set_of(chosen.iter().map(|effect| effect.track));

    let mut candidates = narrowest_gates(signals, row, allowed, targets);
    let narrow = match style {
        Style::SumOfProducts => candidates.next()?,
        Style::Random => mostly_last(candidates, rng)?,
    };
    let mut gate = widened(narrow, signals, allowed, rng);
    let signal = gate.signal(signals);
    let lowest_read = gate.reads().ilog2() as Track;
    for effect in effects {
        if effect.track > lowest_read
            && signal.is_within(effect.allowed)
            && signal.meets(effect.wanted)
        {
            gate.targets |= only(effect.track);
        }
    }
    Some(gate)
}

/// Picks a gate, each half as often as the next. The last has the source that is nearest to the targets.
fn mostly_last(mut gates: impl DoubleEndedIterator<Item = Gate>, rng: &mut Rng) -> Option<Gate> {
    let mut gate = gates.next_back()?;
    while rng.bool()
        && let Some(earlier) = gates.next_back()
    {
        gate = earlier;
    }
    Some(gate)
}

/// Drops a gate's stoppers in a random order, as long as the gate only falls in the `allowed` rows.
pub fn widened<const N: usize>(
    mut gate: Gate,
    signals: &Signals<N>,
    allowed: Signal<N>,
    rng: &mut Rng,
) -> Gate {
    let mut untried = gate.stoppers;
    while let Some(stopper) = any_of(untried, rng) {
        untried ^= only(stopper);
        gate.stoppers ^= only(stopper);
        if !gate.signal(signals).is_within(allowed) {
            gate.stoppers ^= only(stopper);
        }
    }
    gate
}

/// Lists a gate for each source that will do, from the top. Each has every stopper that does not fall in `row`.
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
