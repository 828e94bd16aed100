//! Text that is no move.

use super::count_mismatch;
use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::syntax::guess::header;
use crate::hanoi::syntax::native::setting_lines::is_pasted_text;
use crate::hanoi::syntax::{Broken, PieceKind, Setting, lacks_line_ends};
use crate::report::words::{crop, did_you_mean, list, quote};
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::{Edit, describe_undecodable, printable};
use itertools::Itertools;

pub static UNREADABLE_MOVE: Rule = Rule::unreadable(
    "unreadable-move",
    "The text stands between moves or looks like a broken move, so passing over it could lose \
     one. Mend it, or start the line with `#`. To judge only the last list in a longer answer, \
     pass `--extract`. To declare how a move is written, pass `--template`.",
)
.example("A -> B\nA ->\nB -> C\n", "A -> B\nA -> C\nB -> C\n");

pub static IGNORED_TEXT: Rule = Rule::new(
    "ignored-text",
    Severity::Info,
    "Text above or below the moves that is no move, setting or total. It is not judged.",
)
.example("My solution\nA -> C\n", "# My solution\nA -> C\n");

pub fn check(analysis: &Analysis, step: &Step) -> Option<Diagnostic> {
    match (step.statement, &step.piece.shape.kind) {
        (Statement::Blank | Statement::Move(_) | Statement::UnknownPeg | Statement::Stacks, _) => {
            None
        }
        (_, PieceKind::Setting(line))
            if step.number == 0 && !is_pasted_text(&analysis.text, &step.piece, line) =>
        {
            None
        }
        (statement, _) if statement.is_unreadable(step.number, analysis.replay.moves) => {
            let mut diagnostic = unreadable(analysis, step);
            let settings = &analysis.settings;
            // An editor has no way to declare a format.
            if (settings.origins.is_command_line() || analysis.given.is_some())
                && settings.template.is_none()
            {
                diagnostic.message += "; `--template` declares a format";
            }
            if settings.template.is_some() && settings.extract && settings.answer_pattern.is_none()
            {
                let pattern = settings.name_of(Setting::AnswerPattern);
                diagnostic.message += &format!(
                    "; beside a template, only {pattern} finds the answer in a longer text"
                );
            }
            Some(diagnostic)
        }
        _ => beside_moves(analysis, step),
    }
}

fn unreadable(analysis: &Analysis, step: &Step) -> Diagnostic {
    let example = match analysis
        .move_number(1)
        .and_then(|first| Some(first.piece.absolute(&first.piece.parsed_move()?.core)))
    {
        Some(first) => quote(&analysis.text.slice(first).split_whitespace().join(" ")),
        None => "`A -> C`".into(),
    };
    let content = analysis.text.slice(step.piece.content());
    let why = if let PieceKind::Broken(why) = &step.piece.shape.kind {
        Some(why)
    } else {
        None
    };
    let message = match (content.chars().find_map(describe_undecodable), why) {
        (Some(cause), _) => cause.into(),
                (_, None | Some(Broken::Incomplete | Broken::Ambiguous)) if lacks_line_ends(&content) => "these moves run together; print a line end after each".into(),
        (_, None) if step.piece.parsed_move().is_some() => "this size does not say which disk moves; name its number or its source".into(),
        (_, None) => format!(
            "text between moves could hide one; expected a move such as {example}, or a `#` comment"
        ),
        (_, Some(Broken::Incomplete | Broken::Undecodable)) => {
            format!("this is no whole move; expected one such as {example}")
        }
        (_, Some(Broken::Ambiguous)) => {
            format!("this has more in it than one move; expected one such as {example}")
        }
        (_, Some(Broken::Contradicted)) => {
            "the words and the tuple here are different moves".into()
        }
                (_, Some(Broken::PassedOver)) => format!("{} may be a move, but it cannot be read as one of the list; expected one such as {example}", quote(&content)),
        (_, Some(Broken::Denied)) => {
            "this may say that the move is not made, so it is not taken for one".into()
        }
        (_, Some(Broken::SeveralDisks)) => {
            "only one disk moves at a time, so each needs a move of its own".into()
        }
        (_, Some(Broken::Elision)) => {
            "moves are left out here, and every move must be written".into()
        }
        (_, Some(Broken::NoOneList)) => {
            return Diagnostic::new(
                &UNREADABLE_MOVE,
                step.piece.content(),
                "this marks the answer, but it holds no one list of moves",
            );
        }
        (_, Some(Broken::OffTemplate)) => {
            let template = analysis.settings.template.as_ref().map_or("", |template| &template.source);
            let mut message = format!("{} is no move of the form `{}`", quote(&content), printable(&crop(template, 80)));
            message.extend(way_past_prompt(analysis, step));
            return Diagnostic::new(&UNREADABLE_MOVE, step.piece.content(), message);
        }
        (_, Some(Broken::TwoGroups)) => "this table has two groups of columns, whose order is not known; write one move in each row".into(),
        (_, Some(Broken::OtherDisks)) => {
            "this position does not have the pegs and disks of the one before it".into()
        }
        (_, Some(Broken::Leap(disks))) => leap(disks, step.number == 0),
    };
    with_comment_fix(
        analysis,
        Diagnostic::new(&UNREADABLE_MOVE, step.piece.content(), message),
        step,
    )
}

/// The end of a message about text above the first move of a declared format.
fn way_past_prompt(analysis: &Analysis, step: &Step) -> Option<String> {
    let first = analysis
        .first_move
        .as_ref()
        .filter(|_| step.number == 0 && analysis.settings.answer_pattern.is_none())?;
    let above = analysis.text.slice(analysis.text.start()..first.start);
    let last_word = above.split_whitespace().next_back()?;
    if ["1.", "1)", "1:"].contains(&above.trim()) {
        return Some("; if the moves are numbered, put `{step}` in the template".into());
    }
    // Only letters are copied, so that the pattern is safe to paste into a shell.
    let spelled: String = last_word
        .chars()
        .map(|c| {
            if c.is_ascii_alphabetic() || c == ':' {
                c
            } else {
                '.'
            }
        })
        .collect();
    let is_telling =
        above.matches(last_word).count() == 1 && last_word.contains(char::is_alphabetic);
    let pattern = if is_telling {
        spelled
    } else {
        format!("^.{{{}}}", above.trim_end().chars().count())
    };
    Some(format!(
        "; if it is a prompt, print no prompt, or skip it by setting {} to '{pattern}(.*)'",
        analysis.settings.name_of(Setting::AnswerPattern)
    ))
}

fn leap(disks: &[u64], could_be_first: bool) -> String {
    let change = match disks {
        [] => "no disk has changed its peg".into(),
        [disk] => format!(
            "disk {disk} has moved, but is not on top or has changed the order of the others"
        ),
        _ => format!(
            "disks {} have moved",
            list(&disks.iter().map(u64::to_string).collect_vec(), "and")
        ),
    };
    let before = if could_be_first {
        "the start or the position before it"
    } else {
        "the one before it"
    };
    format!("this position is not one move from {before}: {change}")
}

fn beside_moves(analysis: &Analysis, step: &Step) -> Option<Diagnostic> {
    let span = step.piece.content();
    let content = analysis.text.slice(span.clone());
    let header = header::read(&content);
    let is_disks = |stated: u64| stated == u64::from(analysis.puzzle().disks);
    match (header.moves, header.disks) {
        (Some((stated, _)), _) if header.is_bare && is_disks(stated) => None,
        (Some((stated, within)), _) => count_mismatch::check_total(
            analysis,
            stated,
            span.start + within.start..span.start + within.end,
        ),
        (None, Some((stated, _))) if is_disks(stated) || stated > 64 => None,
        _ => {
            let is_like_setting = content.split_whitespace().take(3).count() == 2
                && step.number == 0
                && step.piece.shape.kind == PieceKind::Text;
            let first_word = content.split_whitespace().next().filter(|word| {
                is_like_setting && Setting::of_keyword(word.trim_end_matches(':')).is_none()
            });
            let hint = first_word
                .map(|word| did_you_mean(word, Setting::of_scripts().map(Setting::key)))
                .unwrap_or_default();
            let diagnostic = Diagnostic::new(
                &IGNORED_TEXT,
                span,
                format!("this is no move, setting or total, so it is not judged{hint}"),
            );
            Some(with_comment_fix(analysis, diagnostic, step))
        }
    }
}

fn with_comment_fix(analysis: &Analysis, diagnostic: Diagnostic, step: &Step) -> Diagnostic {
    // A comment runs to the end of the line, where there may be moves.
    if step.piece.shape.line_ends == 0 && step.piece.end() < analysis.text.end() {
        return diagnostic;
    }
    diagnostic.fix(
        "Comment it out",
        Edit::insert(step.piece.content().start, "# "),
    )
}
