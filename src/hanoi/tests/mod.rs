//! Scripts as a whole: from a text to its verdict, its diagnostics and its rewrites.

mod converting;
mod declared_names;
mod diagnoses;
mod editor_answers;
mod extracted_lists;
mod faults;
mod grades;
mod notations;
mod passed_over;
mod playing;
mod printing;
mod puzzles;
mod random_lists;
mod rewrites;
mod statements;
mod templates;

use crate::testing::texts::worded;

const ABC: [&str; 3] = ["A", "B", "C"];

fn sentences() -> String {
    worded(3, "Move disk {d} from {f} to {t}", ABC)
}
