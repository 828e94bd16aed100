//! Asks the model which program would print a script's moves.

use super::judged::Analysis;
use super::setup::Reason;
use crate::hanoi::model::diagnosis::{Diagnosis, Premise, diagnose};
use crate::hanoi::model::recursion::{Change, Exercise, MoveLine, Printed, RIGHT_MOVE, Role};
use crate::hanoi::model::{Disk, MAX_DISKS, Verdict};
use crate::hanoi::syntax::native::values::Numbering;
use crate::hanoi::syntax::{Notation, Setting};
use itertools::{Itertools, iproduct};

impl Analysis {
    /// The faults of a program that prints these moves, if they fail a classic puzzle of three pegs.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        let (from, to) = self.puzzle().classic_ends()?;
        let is_on_course = self
            .replay
            .judge
            .first_illegal
            .or(self.replay.judge.first_wasted)
            .is_none();
        let verdict = self.verdict();
        if self.puzzle().pegs != 3
            || is_on_course
            || verdict.passes()
            || verdict == Verdict::Unreadable
        {
            return None;
        }
        // A faulty program's moves say little about its ends, so those that were inferred give way to the usual ones.
        let is_from_moves = |setting| {
            matches!(
                self.setup.reason_for(setting),
                Some(Reason::FirstMove | Reason::TowerEnds)
            )
        };
        let is_usual = is_from_moves(Setting::From)
            && self
                .setup
                .reason_for(Setting::To)
                .is_some_and(|reason| reason != Reason::Text);
        let (from, to) = if is_usual { (0, 2) } else { (from, to) };
        // A disk 0 may come from a fault, or from a program that counts from 0.
        let raises: &[Disk] = match self.setup.numbering {
            Numbering::From0 if self.settings.numbering.is_none() => &[1, 0],
            _ => &[0],
        };
        let premises = iproduct!(self.likely_sizes(), raises).map(|(disks, &raised_by)| Premise {
            exercise: Exercise { disks, from, to },
            raised_by,
        });
        let moves = || {
            self.replay
                .attempts(&self.script)
                .map(|(_, attempt)| attempt)
        };
        diagnose(&premises.collect_vec(), self.replay.moves, moves)
            .filter(|diagnosis| !self.may_be_misread(diagnosis))
    }

    /// In a wording that it does not know, Topple guesses that the source comes first. If every move then runs
    /// backwards, that guess is likelier to be wrong than the program.
    fn may_be_misread(&self, diagnosis: &Diagnosis) -> bool {
        let backwards = Change::Move(MoveLine {
            pegs: Printed::Roles(Role::Destination, Role::Source),
            serves_as_base: true,
            ..RIGHT_MOVE
        });
        diagnosis.explanations.iter().flatten().contains(&backwards)
            && self
                .script
                .moves()
                .any(|(parsed, _)| parsed.notation == Notation::Wording)
    }

    /// The numbers of disks that the program may have been run for. Unless that is given, the length of the list hints at it.
    fn likely_sizes(&self) -> Vec<Disk> {
        let disks = usize::from(self.puzzle().disks);
        let moves = self.replay.moves;
        let by_length = (moves + 1).ilog2() as usize;
        let sizes = match self.setup.reason_for(Setting::Disks) {
            Some(Reason::MostAway) => vec![by_length, by_length + 1, moves],
            Some(Reason::LargestNamed) => vec![disks, by_length],
            _ => vec![disks],
        };
        let possible = sizes
            .into_iter()
            .filter(|size| (2..=usize::from(MAX_DISKS)).contains(size));
        possible.map(|size| size as Disk).unique().collect()
    }
}
