//! From a text to the script that is judged: by a declared format, or by the guesser.

use crate::hanoi::syntax::{Extraction, Options, Rule, Script, declared, extract};
use crate::text::{Text, Unchanged};

pub fn read(
    text: &Text,
    options: &Options,
    earlier: Option<(&Script, Unchanged)>,
) -> (Script, Extraction) {
    let Some(pattern) = &options.answer_pattern else {
        return read_whole(text, options, earlier);
    };
    let whole = text.contents();
    let found = pattern.find(&whole);
    let answer = found.clone().unwrap_or_default();
    let (script, mut extraction) = read_whole(&Text::new(&whole[answer.clone()]), options, None);
    if extraction.rule == Rule::WholeText || found.is_none() {
        extraction.rule = Rule::AnswerPattern;
    }
    for rival in &mut extraction.rivals {
        rival.script = rival.script.shifted(answer.start);
    }
    (script.shifted(answer.start), extraction)
}

fn read_whole(
    text: &Text,
    options: &Options,
    earlier: Option<(&Script, Unchanged)>,
) -> (Script, Extraction) {
    let script = match options.template.as_ref().zip(options.labels.as_ref()) {
        Some((template, pegs)) => {
            declared::read(text, template, pegs, options.disk_labels.as_ref())
        }
        None if options.extract => return extract(text, &options.hints()),
        None => Script::read(text, &options.hints(), earlier),
    };
    (script, Extraction::default())
}
