//! Every Hanoi setting, declared once.
//!
//! The table below is all that flags, the keys of records, Python's arguments, setting lines and
//! completion know of a setting. To add one, add a row and use its field. If it may stand in a script,
//! `grammar/hanoi/grammar.js` must know its keyword too, and a test says so until it does.

use super::declared::{AnswerPattern, Names, Template};
use super::native::values::{self, Numbering, PegName, RuleSet, Stacks};
use super::notation::Notation;
use crate::report::words::{count, did_you_mean, quote};
use crate::text::Span;
use strum::{EnumString, IntoStaticStr, VariantArray};

/// Makes the enum [`Setting`] with a variant for each row, and the struct [`Settings`] with a field.
macro_rules! settings {
    ($($setting:ident { $($about:tt)* } $(=> $field:ident: $type:ty = $parse:path)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        pub enum Setting {
            $($setting,)*
        }

        impl Setting {
            pub fn about(self) -> About {
                match self {
                    $(Self::$setting => About { $($about)* },)*
                }
            }
        }

        /// What has been said of a puzzle, and of the text that answers it.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $($(pub $field: $type,)?)*
            pub origins: Origins,
        }

        impl Settings {
            /// Parses a value into its field, or says what is wrong with it.
            pub fn set(&mut self, setting: Setting, written: &str) -> Result<(), String> {
                match setting {
                    $(Setting::$setting => { $(self.$field = $parse(written)?.into();)? })*
                }
                Ok(())
            }

            pub fn has(&self, setting: Setting) -> bool {
                match setting {
                    $($(Setting::$setting => self.$field != <$type>::default(),)?)*
                    _ => false,
                }
            }
        }
    };
}

settings! {
    Disks {
        help: "The number of disks, from 1 to 64",
        takes: "a whole number from 1 to 64",
        placeholder: "N",
        reach: Reach::Everywhere,
    } => disks: Option<u64> = values::whole_number;
    Pegs {
        help: "The number of pegs, from 3 to 9",
        takes: "a whole number from 3 to 9",
        placeholder: "N",
        reach: Reach::Everywhere,
    } => pegs: Option<u64> = values::whole_number;
    From {
        help: "The peg that the tower starts on: a label, or first, middle or last",
        takes: PegName::FORM,
        placeholder: "PEG",
        reach: Reach::Everywhere,
    } => from: Option<PegName> = str::parse::<PegName>;
    To {
        help: "The peg that the tower must end on: a label, or first, middle or last",
        takes: PegName::FORM,
        placeholder: "PEG",
        reach: Reach::Everywhere,
    } => to: Option<PegName> = str::parse::<PegName>;
    Start {
        help: "The position to start from, each peg from the bottom up, such as '3 1 / 2 / -'",
        takes: Stacks::FORM,
        placeholder: "POSITION",
        reach: Reach::Everywhere,
    } => start: Option<Stacks> = str::parse::<Stacks>;
    Goal {
        help: "The position to reach, such as '- / 1 / 3 2'",
        takes: Stacks::FORM,
        placeholder: "POSITION",
        reach: Reach::Everywhere,
    } => goal: Option<Stacks> = str::parse::<Stacks>;
    Rules {
        help: "The allowed moves: classic, adjacent, cyclic, or a list such as 'A->B B->C C->A'",
        takes: RuleSet::FORM,
        placeholder: "RULES",
        reach: Reach::Everywhere,
    } => rules: Option<RuleSet> = str::parse::<RuleSet>;
    Numbering {
        help: "How the disks are numbered: from-1, from-0 or largest-1",
        takes: Numbering::FORM,
        placeholder: "NUMBERING",
        reach: Reach::Everywhere,
    } => numbering: Option<Numbering> = str::parse::<Numbering>;
    Budget {
        help: "The most moves allowed",
        takes: "a whole number",
        placeholder: "N",
        reach: Reach::Everywhere,
    } => budget: Option<u64> = values::whole_number;
    // Lines of `allow` add up, so `SettingLines` keeps them and there is no field.
    Allow {
        help: "Silence these warnings in this file",
        takes: "a code such as `detour`",
        placeholder: "CODE",
        reach: Reach::Script,
    };
    Labels {
        help: "The pegs' names in order, such as 0,1,2",
        takes: "comma-separated names",
        placeholder: "NAMES",
        reach: Reach::FlagOrRecord,
    } => labels: Option<Names> = Names::of_pegs;
    DiskLabels {
        help: "The disks' names, the smallest first",
        takes: "comma-separated names",
        placeholder: "NAMES",
        reach: Reach::FlagOrRecord,
    } => disk_labels: Option<Names> = Names::of_disks;
    Template {
        help: "How one move is written, such as 'Move disk {disk} from {from} to {to}'. Nothing is guessed then",
        takes: "a move with `{from}` and `{to}` in it",
        placeholder: "TEMPLATE",
        reach: Reach::FlagOrRecord,
    } => template: Option<Template> = str::parse::<Template>;
    AnswerPattern {
        help: "A regular expression. The first group of its last match is the answer",
        takes: "a regular expression with a group",
        placeholder: "REGEX",
        reach: Reach::FlagOrRecord,
    } => answer_pattern: Option<AnswerPattern> = str::parse::<AnswerPattern>;
    Notation {
        help: "Read the moves only in this notation",
        takes: "the name of a notation",
        placeholder: "NAME",
        reach: Reach::Flag,
    } => notation: Option<Notation> = str::parse::<Notation>;
    Extract {
        help: "Judge only what a longer text marks as its answer, or else its last list of moves",
        takes: "true or false",
        placeholder: "",
        reach: Reach::Flag,
    } => extract: bool = values::switch;
    Diagnose {
        help: "Add to each grade the fault of a program that would print those moves",
        takes: "true or false",
        placeholder: "",
        reach: Reach::Flag,
    } => diagnose: bool = values::switch;
}

/// What users are told of a setting.
pub struct About {
    /// The help of its flag, and the detail of its completion.
    pub help: &'static str,
    /// What a message says that its value must be.
    pub takes: &'static str,
    /// What the help calls its value. It is empty for a flag that takes none.
    pub placeholder: &'static str,
    pub reach: Reach,
}

/// Where a setting can be given.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// As a line of a script, a flag, or a key of a record.
    Everywhere,
    /// Only as a line of a script.
    Script,
    /// As a flag, or as a key of a record, so each answer may have its own.
    FlagOrRecord,
    /// Only as a flag, which holds for all the answers of a run.
    Flag,
}

/// Where a setting was given. Messages point there, and name it as the user did.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    Flag,
    /// A key of a record, or an argument in Python.
    #[default]
    Key,
    /// The value on a line of the script.
    Line(Span),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origins {
    /// The origin of each setting that is not listed, whether it is given or only asked for.
    usual: Origin,
    listed: Vec<(Setting, Origin)>,
}

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The settings that may stand above a script's moves.
    pub fn of_scripts() -> impl Iterator<Item = Self> {
        Self::all().filter(|setting| setting.is_keyword())
    }

    /// The settings with which a record sets its own puzzle and format.
    pub fn of_records() -> impl Iterator<Item = Self> {
        Self::all().filter(|setting| {
            matches!(
                setting.about().reach,
                Reach::Everywhere | Reach::FlagOrRecord
            )
        })
    }

    /// The settings that are flags, and arguments in Python.
    pub fn of_commands() -> impl Iterator<Item = Self> {
        Self::all().filter(|setting| setting.about().reach != Reach::Script)
    }

    /// The setting that a line of a script starts with, in any letter case.
    pub fn of_keyword(word: &str) -> Option<Self> {
        word.parse()
            .ok()
            .filter(|setting: &Self| setting.is_keyword())
    }

    /// Its name in a record and in Python, such as `disk_labels`. A keyword of scripts is spelled the same.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Its name on the command line without the dashes before it, such as `disk-labels`.
    pub fn flag(self) -> String {
        self.key().replace('_', "-")
    }

    /// What a message calls it.
    pub fn name_at(self, origin: &Origin) -> String {
        match origin {
            Origin::Flag => format!("`--{}`", self.flag()),
            Origin::Key | Origin::Line(_) => format!("`{}`", self.key()),
        }
    }

    fn is_keyword(self) -> bool {
        matches!(self.about().reach, Reach::Everywhere | Reach::Script)
    }
}

impl Origin {
    pub fn span(&self) -> Option<Span> {
        match self {
            Self::Line(span) => Some(span.clone()),
            Self::Flag | Self::Key => None,
        }
    }
}

impl Origins {
    pub fn of(&self, setting: Setting) -> &Origin {
        let listed = self.listed.iter().rfind(|(own, _)| *own == setting);
        listed.map_or(&self.usual, |(_, origin)| origin)
    }

    pub fn record(&mut self, setting: Setting, origin: Origin) {
        self.listed.push((setting, origin));
    }

    pub fn is_command_line(&self) -> bool {
        self.usual == Origin::Flag
    }
}

impl Settings {
    /// No settings yet, for a command line. Messages will name them as flags.
    pub fn of_command_line() -> Self {
        let mut settings = Self::default();
        settings.origins.usual = Origin::Flag;
        settings
    }

    /// Sets what a key of a record or an argument in Python names, or says what is wrong with it.
    pub fn set_key(&mut self, key: &str, written: &str) -> Result<(), String> {
        let Some(setting) = Setting::of_commands().find(|setting| setting.key() == key) else {
            let hint = did_you_mean(key, Setting::of_records().map(Setting::key));
            return Err(format!("{} is no setting{hint}", quote(key)));
        };
        // A data frame writes whole numbers as `3.0`.
        let whole = written
            .strip_suffix(".0")
            .filter(|digits| digits.parse::<i64>().is_ok());
        self.set(setting, whole.unwrap_or(written))
            .map_err(|cause| format!("`{key}` is {}: {cause}", quote(written)))?;
        self.origins.record(setting, Origin::Key);
        Ok(())
    }

    /// What a message calls a setting: its flag or its key.
    pub fn name_of(&self, setting: Setting) -> String {
        setting.name_at(self.origins.of(setting))
    }

    /// The number of disks, if it is given in any way.
    pub fn disk_count(&self) -> Option<u64> {
        let in_position = self.position().map(|position| position.disk_count() as u64);
        let named = self.disk_labels.as_ref().map(Names::count);
        self.disks.or(in_position).or(named)
    }

    /// Says why the parts of a declared format do not go together, if they do not.
    pub fn check_format(&self) -> Result<(), String> {
        if self.template.is_some() && self.labels.is_none() {
            let origin = self.origins.of(Setting::Template);
            let template = Setting::Template.name_at(origin);
            let labels = Setting::Labels.name_at(origin);
            return Err(format!("{template} needs {labels}, the names of the pegs"));
        }
        let misfit = |setting, names: &Names, needed: u64, noun| {
            let name = self.name_of(setting);
            format!(
                "{name} has {} for {}",
                count(names.count(), "name"),
                count(needed, noun)
            )
        };
        let pegs_in_position = self.position().map(|position| position.0.len() as u64);
        if let Some(names) = &self.labels
            && let Some(pegs) = self.pegs.or(pegs_in_position)
            && names.count() != pegs
        {
            return Err(misfit(Setting::Labels, names, pegs, "peg"));
        }
        if let Some(names) = &self.disk_labels
            && let Some(disks) = self.disk_count()
            && names.count() < disks
        {
            return Err(misfit(Setting::DiskLabels, names, disks, "disk"));
        }
        Ok(())
    }

    /// The start or else the goal. Either shows how many pegs and disks there are.
    fn position(&self) -> Option<&Stacks> {
        self.start.as_ref().or(self.goal.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::Setting;
    use crate::hanoi::syntax::native::grammar::Parser;

    #[test]
    fn the_grammar_knows_the_keyword_of_each_setting_of_a_script() {
        let mut parser = Parser::default();
        for setting in Setting::of_scripts() {
            let lines =
                ["3", "word", "1 / - / -"].map(|value| format!("{}: {value}", setting.key()));
            assert!(
                lines.iter().any(|line| parser.setting(line).is_some()),
                "add `{}` to grammar/hanoi/grammar.js",
                setting.key()
            );
        }
    }
}
