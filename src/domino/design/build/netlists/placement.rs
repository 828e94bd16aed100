//! Gives each net of a sequence a track, and lays its gates and parts.
//!
//! One line is the *clock*: it always falls, and every gate that can be stopped branches from it. A gate
//! runs down, so its stoppers must be below the clock and its target below them. The clock follows the
//! work down the tracks, and a line that it has passed is brought down when it is needed again.

use super::logic::{Logic, Net, Term};
use super::sequence::{Habit, Job, Sequence, Step};
use super::socket::Socket;
use crate::domino::design::build::array::{Layout, POWER, Piece, Track};
use crate::domino::model::netlist::PortOrder;
use std::iter;

/// A shorter wait, in ticks, is spent on bypasses.
const SHORTEST_HAIRPIN: i32 = 7;

/// A rank for each port, from 0 and without gaps. The top port of each rank must lie above all ports of the next.
pub struct PortRanks {
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub logic: &'a Logic,
    /// One for each call.
    pub sockets: &'a [Socket],
    pub ranks: &'a PortRanks,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// Nothing has been on the track, so an input can start on it.
    Never,
    Free,
    Net(Net),
    /// It has the clock, or an output that is finished.
    Taken,
}

struct Placer<'a, Lay> {
    task: Task<'a>,
    layout: Layout<Lay>,
    clock: Track,
    /// What is on each track. Those beyond the end have never been used.
    uses: Vec<Use>,
    /// For each net: its track if it has one, how many steps have yet to read it, and whether it is an output.
    homes: Vec<Option<Track>>,
    reads_left: Vec<u32>,
    is_output: Vec<bool>,
    /// The track on which each input starts, once it has one.
    input_tracks: Vec<Option<Track>>,
    /// For each rank, the input that is read first.
    leaders: Vec<Net>,
    reach: i32,
}

impl Task<'_> {
    pub fn size(self, sequence: &Sequence) -> usize {
        let mut size = self
            .sockets
            .iter()
            .map(|socket| socket.domino_count)
            .sum::<usize>();
        let (width, _) = self.place(sequence, |piece, _, _| size += piece.size() as usize);
        size + width as usize
    }

    /// Calls `lay` with each piece, its track and its slot. Gives the circuit's width, and how its ports lie.
    pub fn place(
        self,
        sequence: &Sequence,
        lay: impl FnMut(Piece, Track, i32),
    ) -> (i32, PortOrder) {
        let logic = self.logic;
        let nets = self.logic.terms.len();
        let mut placer = Placer {
            task: self,
            layout: Layout::new(lay),
            clock: POWER,
            uses: vec![Use::Taken],
            homes: vec![None; nets],
            reads_left: vec![0; nets],
            is_output: vec![false; nets],
            input_tracks: vec![None; logic.input_count],
            leaders: self.leaders(sequence),
            reach: sequence.reach,
        };
        for step in &sequence.steps {
            for net in step.job.reads(logic) {
                placer.reads_left[net] += 1;
            }
        }
        for &net in logic.outputs.iter() {
            placer.is_output[net] = true;
        }
        for step in sequence.steps.iter() {
            placer.take(*step);
        }
        placer.finish()
    }

    fn leaders(self, sequence: &Sequence) -> Vec<Net> {
        let ranks = &self.ranks.inputs;
        let mut leaders = vec![None; ranks.iter().max().map_or(0, |last| last + 1)];
        let reads = sequence
            .steps
            .iter()
            .flat_map(|step| step.job.reads(self.logic));
        let mut missing = leaders.len();
        for input in reads.chain(0..ranks.len()).filter(|&net| net < ranks.len()) {
            if leaders[ranks[input]].is_none() {
                leaders[ranks[input]] = Some(input);
                missing -= 1;
            }
            if missing == 0 {
                break;
            }
        }
        leaders.into_iter().flatten().collect()
    }
}

impl<Lay: FnMut(Piece, Track, i32)> Placer<'_, Lay> {
    fn take(&mut self, Step { job, habit }: Step) {
        let logic = self.task.logic;
        for net in job.reads(logic) {
            self.open_if_input(net);
        }
        match job {
            Job::Term(net, index) => match logic.terms[net][index] {
                Term::Copy(source) => self.copy(source, net, habit),
                Term::Nor(ref stoppers) => {
                    let lowest = self.bring_below_clock(job, habit);
                    self.feed(self.clock, stoppers, lowest, net, habit);
                }
            },
            Job::Call(call) => {
                let lowest = self.bring_below_clock(job, habit);
                self.call(call, lowest + usize::from(habit.skip));
            }
        }
        if let Job::Term(..) = job {
            self.release(job);
        }
    }

    /// Frees the tracks of the nets that this job was the last to read.
    fn release(&mut self, job: Job) {
        for net in job.reads(self.task.logic) {
            self.reads_left[net] -= 1;
            if !self.is_needed(net) {
                self.settle(net, None);
            }
        }
    }

    fn is_needed(&self, net: Net) -> bool {
        self.reads_left[net] > 0 || self.is_output[net]
    }

    fn use_of(&self, track: Track) -> Use {
        self.uses.get(track).copied().unwrap_or(Use::Never)
    }

    fn set_use(&mut self, track: Track, new: Use) {
        self.uses.resize(self.uses.len().max(track + 1), Use::Never);
        self.uses[track] = new;
    }

    fn is_free(&self, track: Track) -> bool {
        matches!(self.use_of(track), Use::Never | Use::Free)
    }

    fn free_below(&self, above: Track, skip: u8) -> Track {
        let mut free = (above + 1..).filter(|&track| self.is_free(track));
        free.nth(skip.into()).expect("there is no last track")
    }

    /// Notes that a net is on another track from now on, or on none.
    fn settle(&mut self, net: Net, home: Option<Track>) {
        if let Some(old) = std::mem::replace(&mut self.homes[net], home) {
            self.set_use(old, Use::Free);
        }
        for track in home.into_iter() {
            self.set_use(track, Use::Net(net));
        }
    }

    /// An input gets its track when it is first read, after the leaders of the ranks above it.
    fn open_if_input(&mut self, net: Net) {
        if self.input_tracks.get(net) != Some(&None) {
            return;
        }
        let near_enough = (self.layout.first_clear_slot(self.clock..=self.clock) - self.reach)
            .max(0) as usize
            / 2;
        let rank = self.task.ranks.inputs[net];
        let above = self.clock.max(near_enough);
        let has_track = |&leader: &Net| self.input_tracks[leader].is_some();
        for unopened in self.leaders.partition_point(has_track)..=rank {
            self.open_input(self.leaders[unopened], above);
        }
        if self.input_tracks[net].is_none() {
            self.open_input(net, above);
        }
    }

    fn open_input(&mut self, input: Net, above: Track) {
        let earlier_rank = self.task.ranks.inputs[input].checked_sub(1);
        let earlier = earlier_rank.and_then(|rank| self.input_tracks[self.leaders[rank]]);
        let track = (above.max(earlier.unwrap_or(POWER)) + 1..)
            .find(|&track| self.use_of(track) == Use::Never)
            .expect("there is no last track");
        self.layout.open_input(track);
        self.input_tracks[input] = Some(track);
        self.set_use(track, Use::Free);
        self.settle(input, self.is_needed(input).then_some(track));
    }

    /// Moves the clock as the habit says, and what the job reads below it. Gives the lowest of all these tracks.
    fn bring_below_clock(&mut self, job: Job, habit: Habit) -> Track {
        let logic = self.task.logic;
        let is_awaited =
            |&track: &Track| matches!(self.uses[track], Use::Net(net) if self.reads_left[net] > 0);
        let obstacle = if habit.is_bold {
            job.reads(logic)
                .filter_map(|net| self.homes[net])
                .filter(|&track| track > self.clock)
                .min()
        } else {
            (self.clock + 1..self.uses.len()).find(is_awaited)
        };
        let mut nearer = self.clock + usize::from(habit.patience)..obstacle.unwrap_or(0);
        if let Some(track) = nearer.rfind(|&track| self.is_free(track)) {
            self.connect(self.clock, track, true);
            self.move_clock(track);
        }
        let mut lowest = self.clock;
        for net in job.reads(logic) {
            if let Some(home) = self.homes[net].filter(|&home| home < self.clock) {
                let track = self.free_below(self.clock, 0);
                self.connect(home, track, true);
                self.settle(net, Some(track));
            }
            lowest = lowest.max(self.homes[net].unwrap_or(0));
        }
        self.take_hairpin(job);
        lowest
    }

    /// A long wait for the stoppers is spent on a way down and up again, along which no other line has to go on.
    fn take_hairpin(&mut self, job: Job) {
        let wait = self.layout.wait(
            self.clock,
            job.reads(self.task.logic).filter_map(|net| self.homes[net]),
        );
        if wait >= SHORTEST_HAIRPIN {
            let turn = self.free_below(self.clock + (wait as usize - 2) / 4, 0);
            self.connect(self.clock, turn, true);
            self.layout.lift(turn, self.clock);
            self.set_use(turn, Use::Free);
        }
    }

    fn move_clock(&mut self, track: Track) {
        self.set_use(self.clock, Use::Free);
        self.set_use(track, Use::Taken);
        self.clock = track;
    }

    /// Lays a gate that nothing stops.
    fn connect(&mut self, source: Track, target: Track, is_restart: bool) {
        self.layout.gate(
            source,
            iter::empty,
            iter::once((target, is_restart)),
            target,
        );
    }

    /// Lays a gate for a net, whose line must then be below the track `lowest`.
    fn feed(&mut self, source: Track, stoppers: &[Net], lowest: Track, net: Net, habit: Habit) {
        let home = self.homes[net];
        let target = home
            .filter(|&home| home > lowest)
            .unwrap_or_else(|| self.free_below(lowest, habit.skip));
        let stoppers = || stoppers.iter().filter_map(|&stopper| self.homes[stopper]);
        self.layout.gate(
            source,
            stoppers,
            iter::once((target, home != Some(target))),
            target,
        );
        if let Some(home) = home.filter(|&home| home != target) {
            self.connect(home, target, false);
        }
        self.settle(net, Some(target));
    }

    /// A line that nothing else needs simply goes on as the net's own.
    fn copy(&mut self, source: Net, net: Net, habit: Habit) {
        let Some(track) = self.homes[source] else {
            return;
        };
        if self.reads_left[source] > 1 || self.is_output[source] || self.homes[net] > Some(track) {
            return self.feed(track, &[], track, net, habit);
        }
        if let Some(home) = self.homes[net] {
            self.connect(home, track, false);
        }
        self.settle(source, None);
        self.settle(net, Some(track));
    }

    /// Lays a part on free tracks, with its feeders below the track `lowest`.
    fn call(&mut self, index: usize, lowest: Track) {
        let call = &self.task.logic.calls[index];
        let socket = &self.task.sockets[index];
        let band = |top: Track| top - socket.tracks_above()..=top + socket.last_track as usize;
        // The clock and the inverses end before the part begins.
        let is_spare = |track: Track| match self.use_of(track) {
            Use::Net(net) => {
                !self.is_output[net]
                    && call
                        .inverses
                        .iter()
                        .filter(|read| **read == Some(net))
                        .count()
                        == self.reads_left[net] as usize
            }
            Use::Taken => track == self.clock,
            Use::Never | Use::Free => true,
        };
        let top = (lowest.max(socket.tracks_above()) + 1..)
            .find(|&top| band(top).all(is_spare))
            .expect("there is no last track");

        // Each input is its inverse, inverted by a gate from the clock, so it comes at a known tick. A feeder that
        // is one track further up has four columns less to go to the part, so its gate comes four ticks later.
        let stoppers = call
            .inverses
            .iter()
            .map(|net| net.map(|net| self.homes[net]));
        let feeders: Vec<(Track, Option<Track>)> = (top..)
            .zip([Some(None)].into_iter().chain(stoppers))
            .filter_map(|(track, stopper)| Some((track, stopper?)))
            .collect();
        self.layout.wait_for(
            self.clock,
            feeders.iter().filter_map(|&(_, stopper)| stopper),
        );
        let phase = self.layout.lateness(self.clock) + 4 * feeders[feeders.len() - 1].0 as i32;
        for &(track, stopper) in feeders.iter().rev() {
            self.layout.delay_to(self.clock, phase - 4 * track as i32);
            self.layout.gate(
                self.clock,
                || stopper.into_iter(),
                iter::once((track, true)),
                track,
            );
        }

        let clear = self
            .layout
            .first_clear_slot(*band(top).start() - 1..=*band(top).end() + 1);
        let offsets = || {
            (0..)
                .zip(&socket.feeder_rows)
                .map(|(down, row)| row - 2 * down)
        };
        let slot = clear - offsets().fold(0, i32::min);
        for &(track, _) in &feeders {
            let down = (track - top) as i32;
            let row = socket.feeder_rows[track - top];
            let end = if track == top && !socket.has_power_line {
                socket.last_column + 1
            } else {
                socket.corner.1
            };
            self.layout
                .turn_right(track, slot + row - 2 * down, end - (row - 4 * down));
        }
        (self.layout.lay)(
            Piece::Part {
                call: index,
                corner: socket.corner,
            },
            top,
            slot,
        );
        self.layout.reserve(band(top), slot + socket.last_slot);
        self.release(Job::Call(index));
        for track in band(top) {
            self.set_use(track, Use::Free);
        }

        for (exit, net) in socket
            .exits
            .iter()
            .zip([None].into_iter().chain(call.outputs.iter().map(Some)))
        {
            let track = top.wrapping_add_signed(exit.track as isize);
            let start = slot + exit.row - 2 * exit.track;
            match net {
                Some(&net) if !self.is_needed(net) => continue,
                Some(&net) => self.settle(net, Some(track)),
                None => self.move_clock(track),
            }
            let length = exit.row - 4 * exit.track - socket.last_column - 1;
            (self.layout.lay)(Piece::Exit(length), track, start);
            // A gate adds a tick to the clock's lateness.
            let lateness = phase + 1 - 4 * track as i32;
            self.layout
                .open_line(track, start + 1, lateness..=lateness + exit.detour);
        }
    }

    /// Gives an output a track of its own below the track `above`.
    fn output_track(&mut self, net: Net, above: Track) -> Track {
        let track = match self.homes[net] {
            Some(home) if home > above && self.use_of(home) != Use::Taken => home,
            Some(home) => {
                let track = self.free_below(above.max(home), 0);
                self.connect(home, track, true);
                track
            }
            None => {
                let track = self.free_below(above, 0);
                self.layout.end_line(track);
                track
            }
        };
        self.set_use(track, Use::Taken);
        track
    }

    fn finish(mut self) -> (i32, PortOrder) {
        let logic = self.task.logic;
        for input in 0..logic.input_count {
            self.open_if_input(input);
        }
        let ranks = &self.task.ranks.outputs;
        let mut by_rank: Vec<usize> = (0..ranks.len()).collect();
        by_rank.sort_by_key(|&output| ranks[output]);
        let mut tracks = vec![POWER; ranks.len()];
        let mut above = POWER;
        for outputs in by_rank.chunk_by(|&one, &next| ranks[one] == ranks[next]) {
            for &output in outputs {
                tracks[output] = self.output_track(logic.outputs[output], above);
            }
            above = outputs
                .iter()
                .map(|&output| tracks[output])
                .fold(Track::MAX, Track::min);
        }
        for &track in tracks.iter() {
            self.layout.output(track);
        }
        let mut order = PortOrder {
            inputs: (0..logic.input_count).collect(),
            outputs: (0..tracks.len()).collect(),
        };
        order.inputs.sort_by_key(|&input| self.input_tracks[input]);
        order.outputs.sort_by_key(|&output| tracks[output]);
        (self.layout.width(), order)
    }
}
