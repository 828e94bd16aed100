//! Gives each net of a sequence a track, and lays its gates and parts.
//!
//! One line is the *clock*: it always falls, and every gate that can be stopped branches from it. A gate
//! runs down, so its stoppers must be below the clock and its target below them. The clock follows the
//! work down the tracks, and a line that it has passed is brought down when it is needed again.

use super::logic::{Logic, Net, Term};
use super::sequence::{Entry, Job, Sequence, TrackChoices};
use super::tracks::{Occupant, Tracks};
use crate::domino::design::synthesis::layout::{Array, POWER, Piece, Socket, Target, Track};
use crate::domino::model::netlist::PortOrder;
use std::ops::RangeInclusive;

/// A wait of fewer ticks than this is spent on bypasses, and a longer one on a hairpin.
const SHORTEST_HAIRPIN: i32 = 7;

/// Limits on the order of the ports of one side. Each port has a rank, from 0 and without gaps, and the top
/// port of one rank must lie above all ports of the next. So equal ranks leave the order free.
pub type Ranks = Vec<usize>;

#[derive(Clone, Copy)]
pub struct PortRanks<'a> {
    pub inputs: &'a Ranks,
    pub outputs: &'a Ranks,
}

/// All that is fixed while sequences are tried.
#[derive(Clone, Copy)]
pub struct Blueprint<'a> {
    pub logic: &'a Logic,
    /// There is a socket for each call.
    pub sockets: &'a [Socket],
    pub ranks: PortRanks<'a>,
}

struct Placer<'a, Lay> {
    blueprint: Blueprint<'a>,
    array: Array<Lay>,
    tracks: Tracks,
    /// The track on which each input starts, once it has one.
    input_tracks: Vec<Option<Track>>,
    /// For each rank, the input that is read first. It becomes the top port of that rank.
    first_of_rank: Vec<Net>,
    longest_input_run: i32,
}

/// The line that brings the power, or one input, to a part.
struct Feeder {
    /// Its index in the socket.
    index: usize,
    /// The track of the input's inverse, which stops the gate that feeds this line.
    stopper: Option<Track>,
}

impl Blueprint<'_> {
    /// Counts the dominoes of the circuit that a sequence gives.
    pub fn size(self, sequence: &Sequence) -> usize {
        let mut size: usize = self.sockets.iter().map(|socket| socket.domino_count).sum();
        let (power_line, _) = self.place(sequence, |piece, _, _| size += piece.size() as usize);
        size + power_line as usize
    }

    /// Calls `lay` with each piece, its track and its slot. Gives the circuit's width, and the order of its ports.
    pub fn place(
        self,
        sequence: &Sequence,
        lay: impl FnMut(Piece, Track, i32),
    ) -> (i32, PortOrder) {
        let mut placer = Placer {
            blueprint: self,
            array: Array::new(lay),
            tracks: Tracks::new(self.logic, sequence),
            input_tracks: vec![None; self.logic.input_count],
            first_of_rank: self.first_of_each_rank(sequence),
            longest_input_run: sequence.longest_input_run,
        };
        for &entry in &sequence.entries {
            placer.place(entry);
        }
        placer.finish()
    }

    fn first_of_each_rank(self, sequence: &Sequence) -> Vec<Net> {
        let ranks = &self.ranks.inputs;
        let rank_count = ranks.iter().max().map_or(0, |last| last + 1);
        let reads = sequence
            .entries
            .iter()
            .flat_map(|entry| entry.job.reads(self.logic));
        // An input that nothing reads comes after all that are read.
        let inputs = reads.filter(|&net| net < ranks.len()).chain(0..ranks.len());
        let mut firsts = vec![None; rank_count];
        let mut missing = rank_count;
        for input in inputs {
            if firsts[ranks[input]].is_none() {
                firsts[ranks[input]] = Some(input);
                missing -= 1;
            }
            if missing == 0 {
                break;
            }
        }
        firsts.into_iter().flatten().collect()
    }
}

impl<Lay: FnMut(Piece, Track, i32)> Placer<'_, Lay> {
    fn place(&mut self, Entry { job, choices }: Entry) {
        let logic = self.blueprint.logic;
        for net in job.reads(logic) {
            self.open_if_input(net);
        }
        match job {
            Job::Term(net, index) => {
                match &logic.terms[net][index] {
                    Term::Copy(source) => self.copy(*source, net, choices),
                    Term::Nor(stoppers) => {
                        let lowest = self.prepare_clock(job, choices);
                        self.feed(self.tracks.clock, stoppers, lowest, net, choices);
                    }
                }
                self.tracks.finish_job(job, logic);
            }
            Job::Call(call) => {
                let lowest = self.prepare_clock(job, choices);
                self.call(call, lowest + usize::from(choices.tracks_skipped));
            }
        }
    }

    /// An input gets its track when it is first read, so that its line is no longer than it has to be.
    fn open_if_input(&mut self, net: Net) {
        if self.input_tracks.get(net) != Some(&None) {
            return;
        }
        let clock = self.tracks.clock;
        // An input that starts one track further down is two slots nearer.
        let excess = self.array.first_clear_slot(clock..=clock) - self.longest_input_run;
        let above = clock.max(excess.max(0) as usize / 2);
        let open_ranks = self
            .first_of_rank
            .partition_point(|&first| self.input_tracks[first].is_some());
        for rank in open_ranks..=self.blueprint.ranks.inputs[net] {
            self.open_input(self.first_of_rank[rank], above);
        }
        if self.input_tracks[net].is_none() {
            self.open_input(net, above);
        }
    }

    fn open_input(&mut self, input: Net, above: Track) {
        let rank_before = self.blueprint.ranks.inputs[input].checked_sub(1);
        let top_of_rank_before =
            rank_before.and_then(|rank| self.input_tracks[self.first_of_rank[rank]]);
        let track = self
            .tracks
            .never_used_below(above.max(top_of_rank_before.unwrap_or(POWER)));
        self.array.open_input(track);
        self.input_tracks[input] = Some(track);
        if self.tracks.is_needed(input) {
            self.tracks.move_net(input, track);
        } else {
            self.tracks.set_occupant(track, Occupant::Free);
        }
    }

    /// Puts the clock above all that a job reads, and late enough for that to stop it. Gives the lowest
    /// of the tracks involved.
    fn prepare_clock(&mut self, job: Job, choices: TrackChoices) -> Track {
        self.lower_clock(job, choices);
        let clock = self.tracks.clock;
        let mut lowest = clock;
        for net in job.reads(self.blueprint.logic) {
            let Some(mut track) = self.tracks.track_of(net) else {
                continue;
            };
            if track < clock {
                let below_clock = self.tracks.free_below(clock, 0);
                self.array.connect(track, Target::restarting(below_clock));
                self.tracks.move_net(net, below_clock);
                track = below_clock;
            }
            lowest = lowest.max(track);
        }
        self.take_hairpin(job);
        lowest
    }

    /// Moves the clock down towards the job, which shortens this gate and those after it.
    fn lower_clock(&mut self, job: Job, choices: TrackChoices) {
        let clock = self.tracks.clock;
        let obstacle = if choices.clock_may_pass_lines {
            let read = job
                .reads(self.blueprint.logic)
                .filter_map(|net| self.tracks.track_of(net));
            read.filter(|&track| track > clock).min()
        } else {
            self.tracks.first_awaited_below_clock()
        };
        let Some(obstacle) = obstacle else {
            return;
        };
        let mut candidates = clock + usize::from(choices.least_clock_move)..obstacle;
        if let Some(track) = candidates.rfind(|&track| self.tracks.is_free(track)) {
            self.array.connect(clock, Target::restarting(track));
            self.tracks.move_clock(track);
        }
    }

    /// Spends a long wait for the stoppers on a way down and up again. Bypasses would take as many slots
    /// as ticks, and every other line would have to run along beside them.
    fn take_hairpin(&mut self, job: Job) {
        let clock = self.tracks.clock;
        let stoppers = job
            .reads(self.blueprint.logic)
            .filter_map(|net| self.tracks.track_of(net));
        let wait = self.array.ticks_to_wait(clock, stoppers);
        if wait < SHORTEST_HAIRPIN {
            return;
        }
        let turn = self.tracks.free_below(clock + (wait as usize - 2) / 4, 0);
        self.array.connect(clock, Target::restarting(turn));
        self.array.lift(turn, clock);
        self.tracks.set_occupant(turn, Occupant::Free);
    }

    /// Lays a gate that feeds a net. If the net's line is not below the track `lowest`, it is moved there.
    fn feed(
        &mut self,
        source: Track,
        stoppers: &[Net],
        lowest: Track,
        net: Net,
        choices: TrackChoices,
    ) {
        let old_track = self.tracks.track_of(net);
        let target = match old_track {
            Some(track) if track > lowest => Target::joining(track),
            _ => Target::restarting(self.tracks.free_below(lowest, choices.tracks_skipped)),
        };
        let stoppers = stoppers
            .iter()
            .filter_map(|&stopper| self.tracks.track_of(stopper));
        self.array.gate(source, stoppers, [target], target.track);
        if let Some(old_track) = old_track
            && target.restarts
        {
            self.array.connect(old_track, Target::joining(target.track));
        }
        self.tracks.move_net(net, target.track);
    }

    /// ORs the net `source` into another. A line that nothing else needs simply goes on as that net's own.
    fn copy(&mut self, source: Net, net: Net, choices: TrackChoices) {
        let state = self.tracks.net(source);
        let Some(track) = state.track else {
            return;
        };
        let old_track = self.tracks.track_of(net);
        if state.reads_left > 1 || state.is_output || old_track > Some(track) {
            self.feed(track, &[], track, net, choices);
            return;
        }
        if let Some(old_track) = old_track {
            self.array.connect(old_track, Target::joining(track));
        }
        self.tracks.drop_net(source);
        self.tracks.move_net(net, track);
    }

    /// Lays the part of a call, with its feeders below the track `lowest`.
    fn call(&mut self, call: usize, lowest: Track) {
        let socket = &self.blueprint.sockets[call];
        let top = self.room_for_part(call, lowest);
        let covered = tracks_covered(socket, top);
        let feeders = self.feeders(call);
        let phase = self.start_feeders(&feeders, top);

        let clear = self
            .array
            .first_clear_slot(covered.start() - 1..=covered.end() + 1);
        let turns = (0..socket.feeder_rows.len()).map(|feeder| socket.turn_slot(feeder));
        let slot = clear - turns.fold(0, i32::min);
        for &Feeder { index, .. } in &feeders {
            self.array.turn_right(
                top + index,
                slot + socket.turn_slot(index),
                socket.feeder_length(index),
            );
        }
        (self.array.lay)(
            Piece::Part {
                call,
                corner: socket.corner,
            },
            top,
            slot,
        );
        self.array.reserve(covered.clone(), slot + socket.last_slot);
        self.tracks
            .finish_job(Job::Call(call), self.blueprint.logic);
        for track in covered {
            self.tracks.set_occupant(track, Occupant::Free);
        }
        self.open_exits(call, top, slot, phase);
    }

    /// Finds the track for the power's feeder, such that the part is in the way of no line that goes on.
    fn room_for_part(&self, call: usize, lowest: Track) -> Track {
        let socket = &self.blueprint.sockets[call];
        let inverses = &self.blueprint.logic.calls[call].inverses;
        // The clock, and the nets that only this call reads, end before the part begins.
        let is_spare = |track: Track| match self.tracks.occupant(track) {
            Occupant::NeverUsed | Occupant::Free => true,
            Occupant::Reserved => track == self.tracks.clock,
            Occupant::Net(net) => {
                let own_reads = inverses.iter().filter(|&&read| read == Some(net)).count();
                let state = self.tracks.net(net);
                !state.is_output && state.reads_left == own_reads
            }
        };
        let mut tops = lowest.max(socket.tracks_above()) + 1..;
        tops.find(|&top| tracks_covered(socket, top).all(is_spare))
            .expect("there is no last track")
    }

    /// Lists the feeders of a call. An input that is never on has none.
    fn feeders(&self, call: usize) -> Vec<Feeder> {
        let mut feeders = vec![Feeder {
            index: 0,
            stopper: None,
        }];
        for (input, inverse) in self.blueprint.logic.calls[call].inverses.iter().enumerate() {
            if let Some(inverse) = *inverse {
                feeders.push(Feeder {
                    index: input + 1,
                    stopper: self.tracks.track_of(inverse),
                });
            }
        }
        feeders
    }

    /// Starts each feeder by a gate from the clock, which the input's inverse can stop. So an input comes at a
    /// known tick, however late its signal was. Gives the *phase*: the tick less the column, which all the
    /// feeders share once they have turned right.
    fn start_feeders(&mut self, feeders: &[Feeder], top: Track) -> i32 {
        let clock = self.tracks.clock;
        self.array
            .wait_for(clock, feeders.iter().filter_map(|feeder| feeder.stopper));
        let lowest = top + feeders[feeders.len() - 1].index;
        let phase = self.array.lateness(clock) + 4 * lowest as i32;
        // A feeder that is one track further up has four columns less to go, so its gate comes four ticks later.
        for feeder in feeders.iter().rev() {
            let track = top + feeder.index;
            self.array.delay_to(clock, phase - 4 * track as i32);
            self.array.gate(
                clock,
                feeder.stopper.into_iter(),
                [Target::restarting(track)],
                track,
            );
        }
        phase
    }

    /// Starts the lines that come out of a part: the clock, and each output that is needed.
    fn open_exits(&mut self, call: usize, top: Track, part_slot: i32, phase: i32) {
        let socket = &self.blueprint.sockets[call];
        let outputs = &self.blueprint.logic.calls[call].outputs;
        for (index, exit) in socket.exits.iter().enumerate() {
            let track = top.wrapping_add_signed(exit.track as isize);
            if index == 0 {
                self.tracks.move_clock(track);
            } else if self.tracks.is_needed(outputs[index - 1]) {
                self.tracks.move_net(outputs[index - 1], track);
            } else {
                continue;
            }
            let slot = part_slot + exit.slot();
            (self.array.lay)(Piece::Exit(socket.exit_length(exit)), track, slot);
            // The gate that started the feeder has added a tick.
            let lateness = phase + 1 - 4 * track as i32;
            self.array
                .open_line(track, slot + 1, lateness..=lateness + exit.detour);
        }
    }

    /// Gives an output a track of its own, below the track `above`.
    fn output_track(&mut self, net: Net, above: Track) -> Track {
        let track = match self.tracks.track_of(net) {
            Some(track) if track > above && self.tracks.occupant(track) != Occupant::Reserved => {
                track
            }
            Some(old_track) => {
                let track = self.tracks.free_below(above.max(old_track), 0);
                self.array.connect(old_track, Target::restarting(track));
                track
            }
            None => {
                let track = self.tracks.free_below(above, 0);
                self.array.end_line(track);
                track
            }
        };
        self.tracks.set_occupant(track, Occupant::Reserved);
        track
    }

    fn finish(mut self) -> (i32, PortOrder) {
        let logic = self.blueprint.logic;
        for input in 0..logic.input_count {
            self.open_if_input(input);
        }
        let ranks = &self.blueprint.ranks.outputs;
        let mut by_rank: Vec<usize> = (0..ranks.len()).collect();
        by_rank.sort_by_key(|&output| ranks[output]);
        let mut output_tracks = vec![POWER; ranks.len()];
        let mut top_of_rank_before = POWER;
        for outputs in by_rank.chunk_by(|&one, &next| ranks[one] == ranks[next]) {
            let mut top = Track::MAX;
            for &output in outputs {
                output_tracks[output] =
                    self.output_track(logic.outputs[output], top_of_rank_before);
                top = top.min(output_tracks[output]);
            }
            top_of_rank_before = top;
        }
        for &track in &output_tracks {
            self.array.output(track);
        }
        let mut order = PortOrder {
            inputs: (0..logic.input_count).collect(),
            outputs: (0..output_tracks.len()).collect(),
        };
        order.inputs.sort_by_key(|&input| self.input_tracks[input]);
        order.outputs.sort_by_key(|&output| output_tracks[output]);
        (self.array.width(), order)
    }
}

fn tracks_covered(socket: &Socket, top: Track) -> RangeInclusive<Track> {
    top - socket.tracks_above()..=top + socket.last_track as usize
}
