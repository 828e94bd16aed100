//! The Hanoi flags, which are made from the table of settings.

use crate::hanoi::syntax::Notation;
use crate::hanoi::{Setting, Settings};
use crate::languages::Options;
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

/// A flag for every setting.
pub struct HanoiFlags(pub Settings);

/// The flags of `generate`, which chooses the rest of each puzzle itself.
pub struct GeneratorFlags(pub Settings);

const OF_GENERATOR: [Setting; 3] = [Setting::Pegs, Setting::Rules, Setting::Labels];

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

fn read(matches: &ArgMatches, flags: impl IntoIterator<Item = Setting>) -> Result<Settings, Error> {
    let mut settings = Settings::of_command_line();
    for setting in flags {
        if let Some(written) = matches.get_one::<String>(setting.key()) {
            settings
                .set(setting, written)
                .map_err(|cause| Error::raw(ErrorKind::InvalidValue, cause))?;
        }
    }
    Ok(settings)
}

impl Args for HanoiFlags {
    fn augment_args(command: Command) -> Command {
        command
            .next_help_heading("Hanoi")
            .args(Setting::of_commands().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for HanoiFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        read(matches, Setting::of_commands()).map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for GeneratorFlags {
    fn augment_args(command: Command) -> Command {
        command
            .next_help_heading("Hanoi")
            .args(OF_GENERATOR.map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GeneratorFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        read(matches, OF_GENERATOR).map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
