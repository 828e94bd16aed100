//! The logic of an array: which gate does what to which track.

use super::track_set::{MAX_TRACKS, Tracks, above, below, each, has, only, set_of};
use crate::domino::design::synthesis::layout::{Array, Drawing, POWER, Piece, Target, Track};
use crate::domino::design::synthesis::signal::Signal;
use crate::domino::model::{Board, Table};

/// The signal that each track carries at some point between two gates.
pub type Signals<const N: usize> = [Signal<N>; MAX_TRACKS];

/// A gate falls if its source does and none of its stoppers does. From the top come the source, the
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
        self.stoppers | only(self.source)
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

    /// Puts the gate on other tracks. `renamed` gives the new tracks for a set of old ones.
    pub fn rename(&mut self, renamed: impl Fn(Tracks) -> Tracks) {
        self.source = renamed(only(self.source)).trailing_zeros() as Track;
        for tracks in [&mut self.stoppers, &mut self.targets, &mut self.restarts] {
            *tracks = renamed(*tracks);
        }
    }
}

impl Plan {
    /// Does what `clone_from` does, but keeps its allocations.
    pub fn copy(&mut self, other: &Self) {
        self.gates.clone_from(&other.gates);
        self.inputs.clone_from(&other.inputs);
        self.outputs.clone_from(&other.outputs);
    }

    /// Works out the signals just before the gate with this index.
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

    /// Says whether the plan can be laid out: its ports go down in order, and every gate runs downwards.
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
        self.gates.iter().fold(ports | only(POWER), |used, gate| {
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
            *track = renamed(only(*track)).trailing_zeros() as Track;
        }
    }

    /// Drops what has no effect, and closes the tracks that this frees.
    pub fn tidy(&mut self) {
        self.drop_reads_of_empty_tracks();
        self.drop_unread_targets();
        self.gates.retain(|gate| gate.targets != 0);
        self.close_unused_tracks();
    }

    /// Counts the dominoes of the circuit without drawing it.
    pub fn size(&self) -> usize {
        let mut size = 0;
        let power_line = self.lay_out(|piece, _, _| size += piece.size());
        (size + power_line) as usize
    }

    pub fn draw(&self) -> Board {
        let mut drawing = Drawing::new(&[]);
        let width = self.lay_out(|piece, track, slot| drawing.add(piece, track, slot));
        drawing.finish(width)
    }

    /// Calls `lay` with each piece, and gives the circuit's width.
    fn lay_out(&self, lay: impl FnMut(Piece, Track, i32)) -> i32 {
        let mut array = Array::new(lay);
        for &track in &self.inputs {
            array.open_input(track);
        }
        for gate in &self.gates {
            let targets = each(gate.targets).map(|track| Target {
                track,
                restarts: has(gate.restarts, track),
            });
            array.gate(
                gate.source,
                each(gate.stoppers),
                targets,
                gate.last_target(),
            );
        }
        for &track in &self.outputs {
            array.output(track);
        }
        array.width()
    }

    fn drop_reads_of_empty_tracks(&mut self) {
        let mut filled = set_of(self.inputs.iter().copied()) | only(POWER);
        for gate in &mut self.gates {
            gate.stoppers &= filled;
            if !has(filled, gate.source) {
                gate.targets = 0;
            }
            gate.restarts &= filled;
            filled |= gate.targets;
        }
    }

    fn drop_unread_targets(&mut self) {
        let mut read_later = set_of(self.outputs.iter().copied());
        for gate in self.gates.iter_mut().rev() {
            gate.targets &= read_later;
            gate.restarts &= gate.targets;
            if gate.targets != 0 {
                read_later = (read_later & !gate.restarts) | gate.reads();
            }
        }
    }

    fn close_unused_tracks(&mut self) {
        let mut used = self.used_tracks();
        // There is a gap as long as fewer tracks are used than reach down to the lowest of them.
        while used.count_ones() <= used.ilog2() {
            let gap = used.trailing_ones() as Track;
            let closed = |tracks| (tracks & above(gap)) | (tracks & below(gap)) >> 1;
            self.rename(closed);
            used = closed(used);
        }
    }
}
