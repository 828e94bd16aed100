//! Picks the way in which a text is read: by a declared format, by extraction, or by guessing.

use super::declared::{self, AnswerPattern, Names};
use super::extract::{ExtractRule, Extraction, extract};
use super::guess::choice::{Choice, Hints};
use super::guess::glossary::Glossary;
use super::guess::stacks::Stack;
use super::guess::whole_text;
use super::script::{Piece, Script};
use super::settings::Settings;
use crate::text::{Text, Unchanged};

/// A text's script, and how it was arrived at.
pub struct Reading {
    pub script: Script,
    pub extraction: Extraction,
    /// The notations that were guessed. Under a template there are none.
    choice: Choice,
}

impl Reading {
    /// `earlier` is the reading of the text before an edit, whose blocks may be used again.
    pub fn of(text: &Text, settings: &Settings, earlier: Option<(&Self, Unchanged)>) -> Self {
        match &settings.answer_pattern {
            Some(pattern) => Self::of_match(text, settings, pattern),
            None => Self::of_all(text, settings, earlier),
        }
    }

    /// The stacks that a piece prints, with their spans in the text.
    pub fn stacks(&self, text: &Text, piece: &Piece) -> Vec<Stack> {
        self.choice.stacks(text, piece)
    }

    fn of_match(text: &Text, settings: &Settings, pattern: &AnswerPattern) -> Self {
        let whole = text.contents();
        let found = pattern.find(&whole);
        let answer = found.clone().unwrap_or_default();
        let mut reading = Self::of_all(&Text::new(&whole[answer.clone()]), settings, None);
        if reading.extraction.rule == ExtractRule::WholeText || found.is_none() {
            reading.extraction.rule = ExtractRule::AnswerPattern;
        }
        reading.script = reading.script.shifted(answer.start);
        for rival in &mut reading.extraction.rivals {
            rival.script = rival.script.shifted(answer.start);
        }
        reading
    }

    fn of_all(text: &Text, settings: &Settings, earlier: Option<(&Self, Unchanged)>) -> Self {
        if let (Some(template), Some(pegs)) = (&settings.template, &settings.labels) {
            return Self {
                script: declared::read(text, template, pegs, settings.disk_labels.as_ref()),
                extraction: Extraction::default(),
                choice: Choice::default(),
            };
        }
        let hints = hints(settings);
        if settings.extract {
            let (script, extraction, choice) = extract(text, &hints);
            return Self {
                script,
                extraction,
                choice,
            };
        }
        let choice = whole_text::choose_notation(text, &hints);
        let reusable = earlier
            .filter(|(earlier, _)| earlier.is_whole_text_read_like(&choice))
            .map(|(earlier, unchanged)| (&earlier.script, unchanged));
        Self {
            script: whole_text::read(text, &choice, reusable),
            extraction: Extraction::default(),
            choice,
        }
    }

    fn is_whole_text_read_like(&self, choice: &Choice) -> bool {
        self.extraction.rule == ExtractRule::WholeText && self.choice.reads_like(choice)
    }
}

fn hints(settings: &Settings) -> Hints {
    let names = |names: &Option<Names>| names.as_ref().map_or(Vec::new(), |names| names.0.clone());
    let disk_labels = names(&settings.disk_labels);
    Hints {
        notation: settings.notation,
        glossary: Glossary::new(&names(&settings.labels), &disk_labels),
        disk_labels,
    }
}
