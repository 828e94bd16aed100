//! The diagnostics of a grid, explained.

use crate::report::{Rule, Severity::*};

pub static ALL: [&Rule; 9] = [
    &INVALID_CHARACTER,
    &NONSTANDARD_CHARACTER,
    &STRAY_TEXT,
    &SIZE_MISMATCH,
    &CONFLICT_LOCK,
    &NO_PUSH,
    &LEFT_STANDING,
    &TABLE_MISMATCH,
    &INVALID_SETTING,
];

pub static INVALID_CHARACTER: Rule = Rule::unreadable(
    "invalid-character",
    "A grid holds only spaces, the four dominoes and the eight push letters. Any other character \
     counts as one empty cell, so the preview goes on around it. Common causes are a tab, a `#` \
     from a pasted result, and a character that only looks like a domino.",
)
.example("D|│|\n", "D|||\n");

pub static NONSTANDARD_CHARACTER: Rule = Rule::new(
    "nonstandard-character",
    Warning,
    "A lower-case push letter or a no-break space. It is read as the standard character, which \
     other programs may not do.",
)
.example("d|||\n", "D|||\n");

pub static STRAY_TEXT: Rule = Rule::new(
    "stray-text",
    Warning,
    "A title or a Markdown fence above or below the grid. It is read as a comment, so its letters \
     push nothing.",
)
.example("A short wire\nD|||\n", "; A short wire\nD|||\n");

pub static SIZE_MISMATCH: Rule = Rule::new(
    "size-mismatch",
    Warning,
    "The grid is wider or taller than its size line says. The whole grid is simulated anyway. A \
     smaller grid is fine, since editors trim trailing spaces.",
)
.example("3 1\nD|||\n", "4 1\nD|||\n");

pub static CONFLICT_LOCK: Rule = Rule::new(
    "conflict-lock",
    Warning,
    "A domino was pushed in both of its directions in one tick. It stays standing for good and \
     pushes nothing. Make one path longer or shorter to end the tie. Circuits lock on purpose, so \
     in a file with `@table` this is only info.",
)
.example("D|A\n", "D||A\n");

pub static NO_PUSH: Rule = Rule::new(
    "no-push",
    Info,
    "There are dominoes, but nothing starts them. Replace one with a push letter, or add `@table` \
     if the grid is a circuit.",
)
.example("||||\n", "D|||\n");

pub static LEFT_STANDING: Rule = Rule::new(
    "left-standing",
    Error,
    "The file says `@expect all`, and some dominoes do not fall. Each group of dominoes that touch \
     is reported once, where its chain broke.",
)
.example("@expect all\nD| ||\n", "@expect all\nD||||\n");

pub static TABLE_MISMATCH: Rule = Rule::new(
    "table-mismatch",
    Error,
    "The circuit does not compute the table in `@table`. Preview the failing inputs with \
     `@inputs`, then follow the wrong output back to its cause.",
)
.example("@table 0,1\n|| ||\n", "@table 0,1\n|||||\n");

pub static INVALID_SETTING: Rule = Rule::unreadable(
    "invalid-setting",
    "An `@` line has an unknown name or a bad value, or does not fit the grid: the table has the \
     wrong shape, or the grid has no inputs or no outputs.",
)
.example("@expects all\nD|||\n", "@expect all\nD|||\n");
