use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::render::phrases;
use crate::hanoi::render::rewording::{peg_of, reprinted};
use crate::hanoi::syntax::Stack;
use crate::hanoi::syntax::native::values::Numbering;
use crate::report::words::number;
use crate::report::{Diagnostic, Intent, Rewrite, Rule, Safety, Severity};
use itertools::Itertools;

pub static RULE: Rule = Rule::new(
    "wrong-position",
    Severity::Warning,
    "A position that is printed with the moves is not the one that they lead to. The moves are \
     judged, and not the positions. Only the first that differs is reported.",
)
.example(
    "A -> C\nA: [], B: [1], C: []\n",
    "A -> C\nA: [], B: [], C: [1]\n",
);

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let blocks = analysis.script.blocks.iter().positions(|(_, block)| {
        block
            .shapes
            .iter()
            .any(|(shape, _)| shape.prints_position())
    });
    let steps = blocks.flat_map(|block| analysis.block_steps(block));
    // Above the moves, a position may as well show the goal.
    let judged = steps.filter(|step| {
        step.number > 0
            && step.piece.shape.prints_position()
            && !matches!(step.outcome, Some(Err(_)))
    });
    judged
        .take_while(|step| step.position.is_some())
        .find_map(|step| differing(analysis, &step))
}

fn differing(analysis: &Analysis, step: &Step) -> Option<Diagnostic> {
    let position = step.position?;
    let actual = phrases::stacks(analysis, &position).0;
    // A stack may be printed from either end.
    let differs = |(index, stack): &(usize, Stack)| {
        let disks = peg_of(analysis, *index, stack).and_then(|peg| actual.get(usize::from(peg)));
        // Where no disk is called 0, a zero is an empty place.
        let printed = stack
            .disks
            .iter()
            .filter(|&&disk| disk > 0 || analysis.setup.numbering == Numbering::From0);
        disks.is_some_and(|disks| {
            !disks.iter().eq(printed.clone()) && !disks.iter().rev().eq(printed)
        })
    };
    let (_, stack) = analysis
        .reading
        .stacks(&analysis.text, &step.piece)
        .into_iter()
        .enumerate()
        .find(differs)?;
    let message = format!(
        "this is not the position after move {}, which is {}",
        number(step.number),
        phrases::position(analysis, &position, ", ")
    );
    let rewrite = Rewrite {
        edits: reprinted(analysis, &step.piece, &position),
        intent: Intent::Restate,
    };
    Some(Diagnostic::new(&RULE, stack.span, message).with_fix(
        "Print the real position",
        rewrite,
        Safety::AuthorChooses,
    ))
}
