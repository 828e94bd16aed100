//! The text that `--feedback` writes for each student.

use super::reason::cause;
use super::runs::{CRASHED, Marked, TIMED_OUT};
use crate::hanoi::grading::{Review, Unread};
use crate::report::words::{count, list};
use crate::text::printable;
use anyhow::Context;
use itertools::Itertools;
use std::fs;
use std::path::{self, Path, PathBuf};

pub struct Feedback {
    folder: PathBuf,
    /// The deepest folder that holds all the programs. Below it, the feedback has the same folders.
    common: PathBuf,
}

impl Feedback {
    pub fn new(folder: &Path, programs: &[PathBuf]) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let programs: Vec<PathBuf> = programs
            .iter()
            .map(|program| located(program))
            .try_collect()?;
        let mut folders = programs
            .iter()
            .take(1)
            .flat_map(|first| first.ancestors().skip(1));
        let common =
            folders.find(|folder| programs.iter().all(|program| program.starts_with(folder)));
        Ok(Self {
            folder: folder.into(),
            common: common.unwrap_or(Path::new("")).into(),
        })
    }

    pub fn write(&self, marked: &Marked) -> anyhow::Result<()> {
        let program = located(&marked.path)?;
        let name = program
            .strip_prefix(&self.common)
            .ok()
            .filter(|name| name.is_relative())
            .context("the programs are in no common folder")?;
        let file = self.folder.join(name).with_added_extension("txt");
        let lines = paragraphs(marked, name).join("\n\n");
        fs::create_dir_all(file.parent().unwrap_or(&self.folder))
            .and_then(|()| fs::write(&file, lines.lines().map(printable).join("\n") + "\n"))
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

/// A program's path with no `..` in it. A link keeps its own name.
fn located(program: &Path) -> anyhow::Result<PathBuf> {
    let whole = path::absolute(program)?;
    let (folder, name) = whole
        .parent()
        .zip(whole.file_name())
        .context("a program must be a file")?;
    Ok(folder.canonicalize()?.join(name))
}

fn paragraphs(marked: &Marked, name: &Path) -> Vec<String> {
    let sizes = |passed: bool| {
        let reviews = marked
            .reviews
            .iter()
            .filter(|review| review.grade.passed == passed);
        let sizes = reviews
            .map(|review| review.grade.disks.to_string())
            .collect_vec();
        let verdict = if passed { "passes" } else { "fails" };
        let noun = if sizes == ["1"] { "disk" } else { "disks" };
        (!sizes.is_empty()).then(|| format!("{verdict} for {} {noun}", list(&sizes, "and")))
    };
    let mut paragraphs = vec![format!(
        "{} {}.",
        name.display(),
        [true, false].into_iter().filter_map(sizes).join(", and ")
    )];
    if let Some(failure) = marked.first_failure() {
        paragraphs.push(explanation(failure));
        paragraphs.extend(side_by_side(failure));
    }
    if !marked.faults().is_empty() {
        paragraphs.push(
            marked
                .faults()
                .iter()
                .map(|fault| &fault.message)
                .join("\n"),
        );
        paragraphs.push(WORDS.into());
    }
    if let Some(Review { grade, .. }) = marked.first_wasteful() {
        let fewest = grade
            .optimal
            .map_or(String::new(), |fewest| format!(", where {fewest} would do"));
        paragraphs.push(format!(
            "For {} it takes {}{fewest}.",
            count(grade.disks, "disk"),
            count(grade.moves, "move")
        ));
    }
    if let Some(review) = marked.first_with_warnings().or(marked.first_failure()) {
        let disks = count(review.grade.disks, "disk");
        paragraphs.extend(
            review
                .warnings
                .iter()
                .map(|warning| format!("For {disks} it prints {warning}.")),
        );
    }
    paragraphs
}

const WORDS: &str = "Each call moves its disks from a source peg to a destination peg, and the third peg is its spare.\n\
                     The first and the second call are those that the function makes to itself.";

const HOW_TO_PRINT: &str = "The moves may be right. Print one on each line, as in `Move disk 1 from A to C`, and nothing between them.";

fn explanation(review: &Review) -> String {
    let opening = format!("For {}", count(review.grade.disks, "disk"));
    let cause = cause(review);
    match (&review.unread, &review.wrong_peg) {
        _ if [CRASHED, TIMED_OUT].contains(&review.grade.verdict) => format!("{opening}, {cause}"),
        (Some(Unread::Line(..)), _) => format!("{opening}, {cause}\n\n{HOW_TO_PRINT}"),
        (Some(Unread::Whole(lines)), _) => format!(
            "{opening}, {cause}. It starts:\n\n  {}\n\n{HOW_TO_PRINT}",
            lines.join("\n  ")
        ),
        (None, Some(peg)) => format!(
            "{opening}, every move is allowed, but the tower ends on {peg}, which is the wrong peg."
        ),
        (None, None) => format!("{opening}, {cause}."),
    }
}

/// A list that could not be read has no moves to compare.
fn side_by_side(review: &Review) -> Option<String> {
    let moves = &review.comparison;
    let first_wrong = moves
        .iter()
        .find(|compared| compared.differs)
        .filter(|_| review.unread.is_none())?;
    let width = moves
        .iter()
        .map(|compared| compared.expected.chars().count())
        .fold("Expected".len(), usize::max);
    let mut lines = vec![format!("  Move  {:width$}  Yours", "Expected")];
    for compared in moves {
        let mark = if compared.number == first_wrong.number {
            "  <- the first difference"
        } else {
            ""
        };
        let [expected, printed] = [&compared.expected, &compared.printed]
            .map(|side| if side.is_empty() { "(none)" } else { side });
        lines.push(format!(
            "  {:>4}  {expected:width$}  {printed}{mark}",
            compared.number
        ));
    }
    Some(lines.join("\n"))
}
