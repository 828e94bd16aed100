//! Picks the way in which a text is read: by a declared format, by extraction, or by guessing.

use super::blanking::{self, blanked, without_heading_marks};
use super::declared::{self, AnswerPattern, Names};
use super::extract::{ExtractRule, Extraction, extract, retraction_in};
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
    /// Reads a script. `earlier` is the reading of the text before an edit, whose blocks may be used again.
    pub fn of_script(
        text: &Text,
        settings: &Settings,
        earlier: Option<(&Self, Unchanged)>,
    ) -> Self {
        if settings.extract || settings.answer_pattern.is_some() {
            return Self::of_answer(text, settings);
        }
        Self::of_all(text, settings, earlier)
    }

    /// Reads an answer, of which hidden reasoning is never a part.
    pub fn of_answer(text: &Text, settings: &Settings) -> Self {
        let whole = text.contents();
        let reasoning = blanking::reasoning(&whole);
        let mut reading = match &settings.answer_pattern {
            // A pattern may ask for the tags, so those stay.
            Some(pattern) => Self::of_match(
                &blanked(
                    &whole,
                    reasoning.iter().map(|block| block.without_tags.clone()),
                ),
                settings,
                pattern,
            ),
            None if reasoning.is_empty() => Self::of_spoken(text, settings),
            None => Self::of_spoken(
                &Text::new(blanked(
                    &whole,
                    reasoning.iter().map(|block| block.with_tags.clone()),
                )),
                settings,
            ),
        };
        let extraction = &mut reading.extraction;
        extraction.has_reasoning = !reasoning.is_empty();
        if extraction.has_reasoning && extraction.rule == ExtractRule::WholeText {
            extraction.rule = ExtractRule::HiddenReasoning;
        } else if settings.extract
            && settings.template.is_none()
            && extraction.rule == ExtractRule::WholeText
        {
            extraction.rule = ExtractRule::LastList;
        }
        reading
    }

    /// The text in which a move may have been passed over: the whole `text`, less what is no part of the answer.
    pub fn spoken<'a>(&'a self, text: &'a Text) -> &'a Text {
        self.extraction.spoken.as_ref().unwrap_or(text)
    }

    /// The stacks that a piece prints, with their spans in the text.
    pub fn stacks(&self, text: &Text, piece: &Piece) -> Vec<Stack> {
        self.choice.stacks(text, piece)
    }

    fn of_match(whole: &str, settings: &Settings, pattern: &AnswerPattern) -> Self {
        let found = pattern.find(whole);
        let answer = found.clone().unwrap_or_default();
        let mut reading = match settings.template {
            Some(_) => {
                let mut reading = Self::of_all(&Text::new(&whole[answer.clone()]), settings, None);
                reading.script = reading.script.shifted(answer.start);
                reading
            }
            None => Self::of_spoken(
                &Text::new(blanked(&whole[..answer.end], Some(0..answer.start))),
                settings,
            ),
        };
        reading.extraction.is_unmatched = found.is_none();
        if reading.extraction.rule == ExtractRule::WholeText {
            reading.extraction.rule = ExtractRule::AnswerPattern;
        }
        reading
    }

    fn of_spoken(text: &Text, settings: &Settings) -> Self {
        let mut reading = Self::of_all(text, settings, None);
        let is_whole_text_guessed = !settings.extract && settings.template.is_none();
        // Markdown's headings are this language's comments, but they may be the only moves.
        if !reading.script.has_moves() && is_whole_text_guessed {
            let unmarked = Self::of_all(
                &Text::new(without_heading_marks(&text.contents(), 2)),
                settings,
                None,
            );
            if unmarked.script.has_moves() {
                reading = unmarked;
            }
        }
        if let Some(list) = reading
            .script
            .judged_span()
            .filter(|_| is_whole_text_guessed)
        {
            reading.extraction.retraction = retraction_in(&text.slice(list.end..text.end()));
        }
        reading
            .extraction
            .spoken
            .get_or_insert_with(|| text.clone());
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
