//! The logic of an array: which gate does what to which track.

use super::signal::Signal;
use crate::domino::design::build::random::Rng;
use crate::domino::model::Table;
use std::iter;

/// The number of a track, counted from the top.
pub type Track = usize;
/// A bit for each track.
pub type Tracks = u64;

pub const MAX_TRACKS: usize = Tracks::BITS as usize;
/// The track on which the power starts.
pub const POWER: Track = 0;

/// What each track carries at some point.
pub type Signals<const N: usize> = [Signal<N>; MAX_TRACKS];

/// It falls if its source does and none of its stoppers. From the top come the source, the
/// stoppers and then the targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub source: Track,
    pub stoppers: Tracks,
    pub targets: Tracks,
    /// The targets whose old line ends before this gate, so that the track can be used again.
    pub restarts: Tracks,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The gates, from left to right.
    pub gates: Vec<Gate>,
    pub inputs: Vec<Track>,
    pub outputs: Vec<Track>,
}

/// The table that a plan must have.
pub struct Truth<const N: usize> {
    pub always: Signal<N>,
    pub inputs: Vec<Signal<N>>,
    pub outputs: Vec<Signal<N>>,
}

pub fn each(mut tracks: Tracks) -> impl Iterator<Item = Track> {
    iter::from_fn(move || {
        if tracks == 0 {
            return None;
        }
        let first = tracks.trailing_zeros() as Track;
        tracks &= tracks - 1;
        Some(first)
    })
}

pub fn any_of(tracks: Tracks, rng: &mut Rng) -> Option<Track> {
    each(tracks).nth(rng.choice(0..tracks.count_ones() as usize)?)
}

pub fn set_of(tracks: impl IntoIterator<Item = Track>) -> Tracks {
    tracks.into_iter().fold(0, |set, track| set | 1 << track)
}

pub fn above(track: Track) -> Tracks {
    (1 << track) - 1
}

pub fn below(track: Track) -> Tracks {
    !above(track) << 1
}

impl<const N: usize> Truth<N> {
    /// The table must have `N` pages.
    pub fn of(table: &Table) -> Self {
        let inputs = table.input_count();
        let input = |input| Signal::from_pages(|page| Table::input_word(inputs, input, page));
        let output = |output| Signal::from_pages(|page| table.page(page)[output]);
        Self {
            always: Signal::from_pages(|_| Table::full_word(inputs)),
            inputs: (0..inputs).map(input).collect(),
            outputs: (0..table.output_count()).map(output).collect(),
        }
    }
}

impl Gate {
    pub fn new(source: Track, stoppers: Tracks, targets: Tracks) -> Self {
        Self {
            source,
            stoppers,
            targets,
            restarts: 0,
        }
    }

    pub fn reads(&self) -> Tracks {
        self.stoppers | 1 << self.source
    }

    pub fn first_target(&self) -> Track {
        self.targets.trailing_zeros() as Track
    }

    pub fn last_target(&self) -> Track {
        self.targets.ilog2() as Track
    }

    pub fn is_in_order(&self) -> bool {
        self.targets != 0
            && self.reads() & !above(self.first_target()) == 0
            && self.stoppers & !below(self.source) == 0
    }

    pub fn signal<const N: usize>(&self, signals: &Signals<N>) -> Signal<N> {
        each(self.stoppers).fold(signals[self.source], |left, stopper| {
            left & !signals[stopper]
        })
    }

    pub fn apply<const N: usize>(&self, signals: &mut Signals<N>) {
        let signal = self.signal(signals);
        for track in each(self.restarts) {
            signals[track] = Signal::NEVER;
        }
        for track in each(self.targets) {
            signals[track] = signals[track] | signal;
        }
    }

    pub fn rename(&mut self, renamed: impl Fn(Tracks) -> Tracks) {
        self.source = renamed(1 << self.source).trailing_zeros() as Track;
        for tracks in [&mut self.stoppers, &mut self.targets, &mut self.restarts] {
            *tracks = renamed(*tracks);
        }
    }
}

impl Plan {
    /// As `clone_from`, but it keeps its allocations.
    pub fn copy(&mut self, other: &Self) {
        self.gates.clone_from(&other.gates);
        self.inputs.clone_from(&other.inputs);
        self.outputs.clone_from(&other.outputs);
    }

    /// Just before the gate with this index.
    pub fn signals_at<const N: usize>(&self, index: usize, truth: &Truth<N>) -> Signals<N> {
        let mut signals = [Signal::NEVER; MAX_TRACKS];
        signals[POWER] = truth.always;
        for (&track, &signal) in self.inputs.iter().zip(&truth.inputs) {
            signals[track] = signal;
        }
        for gate in &self.gates[..index] {
            gate.apply(&mut signals);
        }
        signals
    }

    /// Whether it can be laid out.
    pub fn is_in_order(&self) -> bool {
        let descend = |tracks: &[Track]| tracks.is_sorted_by(|upper, lower| upper < lower);
        let are_below_power = self.inputs[0] > POWER;
        are_below_power
            && descend(&self.inputs)
            && descend(&self.outputs)
            && self.gates.iter().all(Gate::is_in_order)
    }

    pub fn is_right<const N: usize>(&self, truth: &Truth<N>) -> bool {
        let signals = self.signals_at(self.gates.len(), truth);
        let outputs = self.outputs.iter().map(|&track| &signals[track]);
        outputs.eq(&truth.outputs)
    }

    pub fn used_tracks(&self) -> Tracks {
        let ports = set_of(self.inputs.iter().chain(&self.outputs).copied());
        self.gates.iter().fold(ports | 1 << POWER, |used, gate| {
            used | gate.reads() | gate.targets
        })
    }

    /// Moves this track and all below it down by one. The last track must be free.
    pub fn open_track(&mut self, track: Track) {
        self.rename(|tracks| tracks & above(track) | (tracks & !above(track)) << 1);
    }

    pub fn rename(&mut self, renamed: impl Fn(Tracks) -> Tracks) {
        for gate in self.gates.iter_mut() {
            gate.rename(&renamed);
        }
        for track in self.inputs.iter_mut().chain(&mut self.outputs) {
            *track = renamed(1 << *track).trailing_zeros() as Track;
        }
    }

    /// Drops what reads an empty track or feeds nothing, and closes the tracks that this frees.
    pub fn tidy(&mut self) {
        let mut filled = set_of(self.inputs.iter().copied()) | 1 << POWER;
        for gate in &mut self.gates {
            gate.stoppers &= filled;
            if filled & 1 << gate.source == 0 {
                gate.targets = 0;
            }
            gate.restarts &= filled;
            filled |= gate.targets;
        }
        let mut wanted = set_of(self.outputs.iter().copied());
        for gate in self.gates.iter_mut().rev() {
            gate.targets &= wanted;
            gate.restarts &= gate.targets;
            if gate.targets != 0 {
                wanted = wanted & !gate.restarts | gate.reads();
            }
        }
        self.gates.retain(|gate| gate.targets != 0);

        let mut used = self.used_tracks();
        while used.count_ones() <= used.ilog2() {
            let free = used.trailing_ones() as Track;
            let closed = |tracks| tracks & above(free) | (tracks & below(free)) >> 1;
            self.rename(closed);
            used = closed(used);
        }
    }
}
