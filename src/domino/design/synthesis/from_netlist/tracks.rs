//! Keeps account of which net is on which track while a sequence is placed.

use super::logic::{Logic, Net};
use super::sequence::{Job, Sequence};
use crate::domino::design::synthesis::layout::{POWER, Track};

#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    /// No line has been on the track, so an input can start on it.
    NeverUsed,
    Free,
    Net(Net),
    /// The track has the clock, or an output that is finished.
    Reserved,
}

pub struct Tracks {
    /// The track of the line that always falls, from which every gate with stoppers branches.
    pub clock: Track,
    /// The tracks beyond the end of this list have never been used.
    occupants: Vec<Occupant>,
    nets: Vec<NetState>,
}

#[derive(Clone, Copy, Default)]
pub struct NetState {
    pub track: Option<Track>,
    /// How many times the jobs that are yet to be placed read the net.
    pub reads_left: usize,
    pub is_output: bool,
}

impl Tracks {
    pub fn new(logic: &Logic, sequence: &Sequence) -> Self {
        let mut nets = vec![NetState::default(); logic.terms.len()];
        for entry in &sequence.entries {
            for net in entry.job.reads(logic) {
                nets[net].reads_left += 1;
            }
        }
        for &net in &logic.outputs {
            nets[net].is_output = true;
        }
        Self {
            clock: POWER,
            occupants: vec![Occupant::Reserved],
            nets,
        }
    }

    pub fn net(&self, net: Net) -> NetState {
        self.nets[net]
    }

    /// Gives the track of a net. A net that never falls has none.
    pub fn track_of(&self, net: Net) -> Option<Track> {
        self.nets[net].track
    }

    pub fn is_needed(&self, net: Net) -> bool {
        self.nets[net].reads_left > 0 || self.nets[net].is_output
    }

    pub fn occupant(&self, track: Track) -> Occupant {
        self.occupants
            .get(track)
            .copied()
            .unwrap_or(Occupant::NeverUsed)
    }

    pub fn set_occupant(&mut self, track: Track, occupant: Occupant) {
        if track >= self.occupants.len() {
            self.occupants.resize(track + 1, Occupant::NeverUsed);
        }
        self.occupants[track] = occupant;
    }

    pub fn is_free(&self, track: Track) -> bool {
        matches!(self.occupant(track), Occupant::NeverUsed | Occupant::Free)
    }

    /// Finds a free track below `above`, after passing over `skipped` free ones.
    pub fn free_below(&self, above: Track, skipped: u8) -> Track {
        let mut free = (above + 1..).filter(|&track| self.is_free(track));
        free.nth(skipped.into()).expect("there is no last track")
    }

    pub fn never_used_below(&self, above: Track) -> Track {
        let mut tracks = above + 1..;
        tracks
            .find(|&track| self.occupant(track) == Occupant::NeverUsed)
            .expect("there is no last track")
    }

    /// Finds the first track below the clock whose net some job has yet to read.
    pub fn first_awaited_below_clock(&self) -> Option<Track> {
        (self.clock + 1..self.occupants.len())
            .find(|&track| matches!(self.occupants[track], Occupant::Net(net) if self.nets[net].reads_left > 0))
    }

    /// Notes that a net is on this track from now on, and frees its old one.
    pub fn move_net(&mut self, net: Net, track: Track) {
        self.drop_net(net);
        self.nets[net].track = Some(track);
        self.set_occupant(track, Occupant::Net(net));
    }

    pub fn drop_net(&mut self, net: Net) {
        if let Some(track) = self.nets[net].track.take() {
            self.set_occupant(track, Occupant::Free);
        }
    }

    pub fn move_clock(&mut self, track: Track) {
        self.set_occupant(self.clock, Occupant::Free);
        self.set_occupant(track, Occupant::Reserved);
        self.clock = track;
    }

    /// Frees the tracks of the nets that this job was the last to read.
    pub fn finish_job(&mut self, job: Job, logic: &Logic) {
        for net in job.reads(logic) {
            self.nets[net].reads_left -= 1;
            if !self.is_needed(net) {
                self.drop_net(net);
            }
        }
    }
}
