//! The mark sheet for a terminal.

use super::answers::Mark;
use super::tally::{MOST_LISTED, Rate, Tally};
use crate::cli::output::terminal::{BOLD, GREEN, RED};
use crate::hanoi::grading::record::as_text;
use crate::report::words::{count, crop, number};
use crate::text::printable;
use itertools::Itertools;
use std::cmp::Reverse;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const BAR_WIDTH: usize = 30;
const MOST_FAULTS: usize = 6;

pub fn write(tally: &Tally, out: &mut dyn Write) -> io::Result<()> {
    if tally.total.answers <= MOST_LISTED {
        write_answers(&tally.listed, out)?;
    }
    let rate_width = if tally.total.in_doubt() > 0 {
        "99–100%".width()
    } else {
        "100%".len()
    };
    for (group, rates) in &tally.rates {
        if let Some(name) = tally.name_of(group) {
            writeln!(out, "{BOLD}{}{BOLD:#}", shown(name))?;
        }
        writeln!(
            out,
            "{BOLD}Disks  Passed  Answers  {:>rate_width$}  95% interval{BOLD:#}",
            "Rate"
        )?;
        for (disks, &rate) in rates {
            writeln!(
                out,
                "{disks:>5}  {:>6}  {:>7}  {:>rate_width$}  {:>12}  {}",
                number(rate.passed),
                number(rate.answers),
                rate.as_range(),
                interval(rate),
                bar(rate)
            )?;
        }
        writeln!(out)?;
    }
    if !tally.faults.is_empty() {
        writeln!(out, "{BOLD}Commonest faults{BOLD:#}")?;
        for (code, times) in tally
            .faults
            .iter()
            .sorted_by_key(|(_, times)| Reverse(**times))
            .take(MOST_FAULTS)
        {
            writeln!(out, "{:>7}  {code}", number(*times))?;
        }
        writeln!(out)?;
    }
    let total = tally.total;
    writeln!(out, "The pass rate's 95% interval is {}", interval(total))?;
    if total.in_doubt() > 0 {
        writeln!(out, "{}", tally.doubt_note())?;
    }
    if tally.ungraded > 0 {
        writeln!(out, "{RED}{}{RED:#}", tally.ungraded_note())?;
    }
    writeln!(
        out,
        "{BOLD}{} of {} passed ({}){BOLD:#}",
        number(total.passed),
        count(total.answers, "answer"),
        total.as_range()
    )
}

fn write_answers(marks: &[Mark], out: &mut dyn Write) -> io::Result<()> {
    let names = marks
        .iter()
        .map(|mark| shown(&as_text(&mark.id)))
        .collect_vec();
    let width = names
        .iter()
        .map(|name| name.width())
        .max()
        .unwrap_or(0)
        .max("Answer".len());
    writeln!(
        out,
        "{BOLD}{:width$}  Verdict      Disks    Moves  First error{BOLD:#}",
        "Answer"
    )?;
    for (Mark { grade, .. }, name) in marks.iter().zip(names) {
        let style = if grade.passed { GREEN } else { RED };
        let padding = " ".repeat(width - name.width());
        let error = grade
            .message
            .as_ref()
            .map(|message| format!("  {}", printable(&crop(message, 90))))
            .unwrap_or_default();
        let error = if grade.doubt {
            format!("  (in doubt){error}")
        } else {
            error
        };
        writeln!(
            out,
            "{name}{padding}  {style}{:11}{style:#}  {:>5}  {:>7}{error}",
            grade.verdict,
            grade.disks,
            number(grade.moves)
        )?;
    }
    writeln!(out)
}

/// A long path keeps its end, which is what tells it from the others.
fn shown(name: &str) -> String {
    let reversed: String = name.chars().rev().collect();
    let name: String = crop(&reversed, 48).chars().rev().collect();
    let name = printable(&name)
        .replace(['\t', '\x0c', '\u{85}'], " ")
        .replace("##[", "## [");
    if name.trim_start().starts_with("::") {
        format!("\"{name}\"")
    } else {
        name
    }
}

fn interval(rate: Rate) -> String {
    let [least, most] = rate.interval().map(|share| 100.0 * share);
    format!("{least:.0}–{most:.0}%")
}

fn bar(rate: Rate) -> String {
    let full = (rate.percent() * BAR_WIDTH)
        .div_ceil(100)
        .min(BAR_WIDTH - usize::from(rate.passed < rate.answers));
    format!(
        "{GREEN}{}{GREEN:#}{}",
        "█".repeat(full),
        "·".repeat(BAR_WIDTH - full)
    )
}
