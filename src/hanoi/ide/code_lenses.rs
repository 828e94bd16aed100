use crate::hanoi::analysis::Analysis;
use crate::hanoi::render::{headline, notes, phase_note};
use crate::report::CodeLens;

pub fn code_lenses(analysis: &Analysis) -> Vec<CodeLens> {
    let play = analysis.setup.has_disks.then(CodeLens::play);
    let notes = notes(analysis)
        .into_iter()
        .chain(phase_note(analysis))
        .map(CodeLens::label);
    [CodeLens::label(headline(analysis))]
        .into_iter()
        .chain(play)
        .chain(notes)
        .collect()
}
