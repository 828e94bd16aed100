//! The text that `--feedback` writes for each student.

use super::reason::cause;
use super::runs::{Marked, has_broken_off};
use crate::hanoi::grading::{Review, Unread};
use crate::report::words::{count, list};
use crate::text::printable;
use anyhow::{Context, ensure};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{self, Path, PathBuf};

pub struct Feedback {
    folder: PathBuf,
    /// The deepest folder that holds all the programs. Below it, the feedback has the same folders.
    common: PathBuf,
}

/// Each text starts with this and its program's path, so that no other file is ever overwritten.
const TITLE: &str = "Feedback on ";

impl Feedback {
    /// Fails if the text of some program would take the place of another file.
    pub fn new(folder: &Path, programs: &[PathBuf]) -> anyhow::Result<Self> {
        let paths: Vec<PathBuf> = programs
            .iter()
            .map(|program| located(program))
            .try_collect()?;
        let mut folders = paths
            .iter()
            .take(1)
            .flat_map(|first| first.ancestors().skip(1));
        let common = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
        let feedback = Self {
            folder: folder.into(),
            common: common
                .context("the programs are in no common folder")?
                .into(),
        };
        for program in programs {
            let file = feedback.file_for(program)?;
            let is_own = |subject: PathBuf| {
                shown(program).ends_with(&subject) || subject.ends_with(shown(program))
            };
            ensure!(
                !file.exists() || subject_of(&file).is_some_and(is_own),
                "{} is no feedback on {}, so it is not overwritten; name another folder",
                file.display(),
                program.display()
            );
        }
        Ok(feedback)
    }

    pub fn write(&self, marked: &Marked) -> anyhow::Result<()> {
        let file = self.file_for(&marked.path)?;
        let text = format!(
            "{TITLE}{}\n\n{}",
            shown(&marked.path).display(),
            paragraphs(marked).join("\n\n")
        );
        fs::create_dir_all(file.parent().unwrap_or(&self.folder))
            .and_then(|()| fs::write(&file, text.lines().map(printable).join("\n") + "\n"))
            .with_context(|| format!("cannot write {}", file.display()))
    }

    fn file_for(&self, program: &Path) -> anyhow::Result<PathBuf> {
        Ok(self
            .folder
            .join(located(program)?.strip_prefix(&self.common)?)
            .with_added_extension("txt"))
    }
}

/// The program that a file is the feedback on, if it is feedback.
pub fn subject_of(file: &Path) -> Option<PathBuf> {
    let first_line = BufReader::new(File::open(file).ok()?.take(1 << 16))
        .lines()
        .next()?
        .ok()?;
    Some(first_line.strip_prefix(TITLE)?.into())
}

/// A program's path as a title has it.
fn shown(program: &Path) -> PathBuf {
    let path = program.strip_prefix(".").unwrap_or(program);
    printable(&path.to_string_lossy()).to_string().into()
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

fn paragraphs(marked: &Marked) -> Vec<String> {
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
        "It {}.",
        [true, false].into_iter().filter_map(sizes).join(", and ")
    )];
    if let Some(failure) = marked.first_failure() {
        paragraphs.push(explanation(failure));
        paragraphs.extend(side_by_side(failure));
    }
    paragraphs.extend(
        marked
            .ignoring_size()
            .map(|habit| format!("It seems not to use its input: {habit}.")),
    );
    if !marked.faults().is_empty() {
        let faults = marked
            .faults()
            .iter()
            .map(|fault| &fault.message)
            .join("\n");
        paragraphs.push(format!(
            "Its moves for all the sizes point to one cause.\n{faults}"
        ));
        paragraphs.push(WORDS.into());
    }
    if let Some(Review { grade, .. }) = marked.most_wasteful() {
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

const HOW_TO_PRINT: &str = "Each move needs a line of its own, as in `Move disk 1 from A to C`, with nothing else between the moves.\n\
                            If the program asks for the number of disks, end that question with `:` or with a line end.";

fn explanation(review: &Review) -> String {
    let opening = format!("For {}", count(review.grade.disks, "disk"));
    let cause = cause(review);
    match (&review.unread, &review.wrong_peg) {
        _ if has_broken_off(review) => match &review.grade.notes[..] {
            errors @ [_, _, ..] => format!(
                "{opening}, {cause}\nIts errors end:\n\n  {}",
                errors.join("\n  ")
            ),
            _ => format!("{opening}, {cause}"),
        },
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
