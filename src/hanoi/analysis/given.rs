//! A puzzle that a grader sets. Nothing that an answer says can change it.

use super::setup::Setup;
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
        roles: NumberRoles,
    ) -> Setup {
        let clues = PegClues {
            printed_labels,
            usual_count: Some(3),
        };
        Stated::new(&self.0, script, roles, &clues).complete(&Completion::default())
    }
}
