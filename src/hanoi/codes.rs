//! The diagnostics of a Hanoi script, explained.

use crate::report::{Rule, Severity::*};

pub static ALL: [&Rule; 15] = [
    &LARGER_ON_SMALLER,
    &EMPTY_PEG,
    &SAME_PEG,
    &UNKNOWN_PEG,
    &WRONG_DISK,
    &UNREADABLE_MOVE,
    &INVALID_SETTING,
    &OVER_BUDGET,
    &UNFINISHED,
    &DETOUR,
    &UNDONE_MOVE,
    &LARGEST_DISK_AGAIN,
    &ASSUMED_PEGS,
    &COUNT_MISMATCH,
    &IGNORED_TEXT,
];

const ONE: &str = "A -> C\n";
const TWO: &str = "A -> B\nA -> C\nB -> C\n";

pub static LARGER_ON_SMALLER: Rule = Rule::new(
    "larger-on-smaller",
    Error,
    "A disk may only go on an empty peg or on a larger disk. The diagnostic points at the move that put the smaller \
     disk there, which is often the real mistake.",
)
.example("A -> C\nA -> C\n", TWO);

pub static EMPTY_PEG: Rule =
    Rule::new("empty-peg", Error, "The move takes a disk from a peg that has none.").example("A -> C\nB -> C\n", ONE);

pub static SAME_PEG: Rule = Rule::new(
    "same-peg",
    Error,
    "The move ends on the peg where it starts. In a recursive program, look for an argument that is passed twice.",
)
.example("A -> A\n", ONE);

pub static UNKNOWN_PEG: Rule = Rule::unreadable(
    "unknown-peg",
    "The label is not of the family that most moves use, or it lies beyond the number of pegs in `pegs`.",
)
.example("A -> B\nA -> Q\nB -> C\n", TWO);

pub static WRONG_DISK: Rule = Rule::new(
    "wrong-disk",
    Error,
    "The move names a disk that is not on top of its source: it is buried, or on another peg. Disk 1 is the smallest.",
)
.example("disks 2\nMove disk 2 from A to C\n", "Move disk 1 from A to C\n");

pub static UNREADABLE_MOVE: Rule = Rule::unreadable(
    "unreadable-move",
    "The text stands between moves or looks like a broken move, so passing over it could lose one. Mend it, or start \
     the line with `#`. To judge only the last list in a longer answer, pass `--extract`.",
)
.example("A -> B\nA ->\nB -> C\n", TWO);

pub static INVALID_SETTING: Rule = Rule::unreadable(
    "invalid-setting",
    "A setting or its flag has a bad value, contradicts another, or stands below the first move.",
)
.example("pegs 2\nA -> C\n", "pegs 3\nA -> C\n");

pub static OVER_BUDGET: Rule = Rule::new(
    "over-budget",
    Error,
    "There are more moves than `budget` allows. The diagnostic points at the move after which the budget could no \
     longer be met.",
)
.example("budget 1\nA -> B\nB -> C\n", "budget 1\nA -> C\n");

pub static UNFINISHED: Rule = Rule::new(
    "unfinished",
    Error,
    "Every move is legal, but the tower is not on the goal at the end. In an editor this is only info until the file \
     is saved.",
)
.example("disks 2\nA -> B\n", "disks 2\nA -> B\nA -> C\nB -> C\n");

pub static DETOUR: Rule = Rule::new(
    "detour",
    Warning,
    "These moves are legal, but none of them lowers the number of moves still needed. On more than three pegs, the \
     solution as a whole is longer than the shortest known.",
)
.example("A -> C\nC -> B\nA -> C\nB -> C\n", TWO);

pub static UNDONE_MOVE: Rule =
    Rule::new("undone-move", Warning, "A detour in which a move takes back the one before it.")
        .example("A -> B\nB -> A\nA -> B\nA -> C\nB -> C\n", TWO);

pub static LARGEST_DISK_AGAIN: Rule = Rule::new(
    "largest-disk-again",
    Warning,
    "A detour that makes the largest disk move more than once. It should go straight to the goal, since each of its \
     moves means shifting every other disk.",
)
.example("A -> B\nB -> C\n", ONE);

pub static ASSUMED_PEGS: Rule = Rule::new(
    "assumed-pegs",
    Warning,
    "The script does not go from the first peg to the last, or uses a fourth peg, and no setting says so. Many correct \
     programs end on the middle peg, but that is also a classic mistake. Declare what is meant, and it is enforced.",
)
.example("A -> B\n", "to B\nA -> B\n");

pub static COUNT_MISMATCH: Rule = Rule::new(
    "count-mismatch",
    Warning,
    "A total differs from the number of moves, or the step numbers skip. A move may have been lost in copying.",
)
.example("A -> C\nTotal moves: 2\n", "A -> C\nTotal moves: 1\n");

pub static IGNORED_TEXT: Rule = Rule::new(
    "ignored-text",
    Info,
    "Text above or below the moves that is no move, setting or total. It is not judged.",
)
.example("My solution\nA -> C\n", "# My solution\nA -> C\n");
