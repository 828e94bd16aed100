//! A puzzle that a grader sets. Nothing that an answer says can change it.

use super::prose::Prose;
use super::setup::{Reason, Setup};
use super::stated::{Completion, PegClues, Stated};
use super::statement::NumberRoles;
use crate::hanoi::syntax::{Script, Setting, Settings};

/// Settings that give the number of disks. What else they leave open has its usual value: three pegs,
/// and a tower that goes from the first to the last.
#[derive(Clone)]
pub struct GivenPuzzle(Settings);

impl GivenPuzzle {
    /// Says why the settings are not enough to judge by, if they are not.
    pub fn new(settings: Settings) -> Result<Self, String> {
        if settings.disk_count().is_none() {
            let disks = settings.name_of(Setting::Disks);
            return Err(format!("the number of disks is not given; set {disks}"));
        }
        settings.check_format()?;
        Ok(Self(settings))
    }

    pub fn settings(&self) -> &Settings {
        &self.0
    }

    /// The puzzle in the words of one answer.
    pub(super) fn set_up(
        &self,
        script: &Script,
        printed_labels: &[String],
        prose: &Prose,
        roles: NumberRoles,
    ) -> Setup {
        let clues = PegClues {
            printed_labels,
            usual_count: Some(3),
        };
        let stated = Stated::new(&self.0, script, roles, &clues);
        // Among names that have no order, only the text can say which is the last.
        let mut completion = Completion::default();
        if stated.labels.are_unordered {
            let disks = stated.disk_count(None).unwrap_or(1);
            let goal = prose.stated_goal(&stated.labels, disks, stated.start_peg(None));
            completion.to = goal.map(|goal| (goal, Reason::Text));
        }
        stated.complete(&completion)
    }
}
