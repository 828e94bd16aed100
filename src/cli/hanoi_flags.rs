//! The Hanoi flags, which are made from the table of settings.

use crate::hanoi::syntax::Notation;
use crate::hanoi::{Setting, Settings};
use crate::languages::Options;
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use std::marker::PhantomData;

/// The flags of the settings that `C` chooses.
pub struct HanoiFlags<C: Choice = Every>(pub Settings, PhantomData<C>);

pub trait Choice {
    fn has(setting: Setting) -> bool;
}

pub struct Every;
/// `grade` has a `--disks` of its own, which takes a range.
pub struct OfGrade;
/// `generate` chooses the rest of each puzzle itself.
pub struct OfGenerate;

impl Choice for Every {
    fn has(setting: Setting) -> bool {
        setting != Setting::Diagnose
    }
}

impl Choice for OfGrade {
    fn has(setting: Setting) -> bool {
        setting != Setting::Disks
    }
}

impl Choice for OfGenerate {
    fn has(setting: Setting) -> bool {
        [Setting::Pegs, Setting::Rules, Setting::Labels].contains(&setting)
    }
}

impl HanoiFlags {
    pub fn options(&self) -> Options {
        Options {
            hanoi: self.0.clone(),
            ..Options::default()
        }
    }
}

fn flag(setting: Setting) -> Arg {
    let about = setting.about();
    let flag = Arg::new(setting.key())
        .long(setting.flag())
        .help(about.help);
    if about.placeholder.is_empty() {
        return flag
            .action(ArgAction::Set)
            .num_args(0)
            .default_missing_value("true");
    }
    // A position such as `- / 1 / -` starts with a dash.
    let flag = flag.value_name(about.placeholder).allow_hyphen_values(true);
    if setting == Setting::Notation {
        return flag.value_parser(PossibleValuesParser::new(
            Notation::guessed().map(Notation::name),
        ));
    }
    // The value is tried here, so that clap reports a bad one as it does for any other flag.
    flag.value_parser(move |written: &str| {
        Settings::default().set(setting, written)?;
        Ok::<_, String>(written.to_string())
    })
}

fn chosen<C: Choice>() -> impl Iterator<Item = Setting> {
    Setting::of_commands().filter(|&setting| C::has(setting))
}

impl<C: Choice> Args for HanoiFlags<C> {
    fn augment_args(command: Command) -> Command {
        command
            .next_help_heading("Hanoi")
            .args(chosen::<C>().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: Choice> FromArgMatches for HanoiFlags<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut settings = Settings::of_command_line();
        for setting in chosen::<C>() {
            if let Some(written) = matches.get_one::<String>(setting.key()) {
                settings
                    .set(setting, written)
                    .map_err(|cause| Error::raw(ErrorKind::InvalidValue, cause))?;
            }
        }
        Ok(Self(settings, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
