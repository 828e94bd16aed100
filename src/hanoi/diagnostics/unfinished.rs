use crate::hanoi::analysis::Analysis;
use crate::hanoi::render::phrases;
use crate::report::words::count;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "unfinished",
    Severity::Error,
    "Every move is legal, but the disks are not at the goal at the end. In an editor this is only \
     info while the file is empty or has unsaved changes.",
)
.example("disks 2\nA -> B\n", "disks 2\nA -> B\nA -> C\nB -> C\n");

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let position = analysis.replay.judge.position;
    let goal = analysis.puzzle().goal;
    if analysis.replay.is_stopped() || position == goal {
        return None;
    }
    let target = phrases::end(analysis, &goal);
    let remaining_hint = analysis
        .remaining()
        .map(|left| format!("; it takes {} to reach {target}", count(left, "more move")))
        .unwrap_or_default();
    let (span, message) = match analysis.move_number(analysis.replay.moves) {
        Some(last) => {
            let opening = if goal.tower_peg().is_some() {
                format!("the tower is not on {target}")
            } else {
                "the disks are not at the goal".into()
            };
            let stacks = phrases::position(analysis, &position, ", ");
            (
                last.piece.content(),
                format!("{opening} ({stacks}){remaining_hint}"),
            )
        }
        None if analysis.settings.extract || analysis.settings.answer_pattern.is_some() => {
            (analysis.text.top(), "no list of moves was found".into())
        }
        None => (
            analysis.text.line_at(0).span(),
            format!("there are no moves yet, such as `A -> C`{remaining_hint}"),
        ),
    };
    Some(Diagnostic::new(&RULE, span, message).info_if(analysis.is_draft))
}
