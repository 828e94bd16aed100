//! What writes moves: the formatter, `solve`, and the code actions.

use super::Hanoi;
use super::game::Meaning;
use super::judge::Step;
use super::read::{Class, Kind};
use super::rules::{Move, Pegs};
use crate::report::words::count;
use crate::report::{Action, ActionKind, Severity};
use crate::text::{Edit, Span};
use itertools::Itertools;
use std::io::{self, Write};

/// The most moves that an action writes into the editor: 20 disks' worth.
const MOST_WRITTEN: u64 = 1 << 20;
/// How far ahead the end of a detour is looked for.
const LONGEST_DETOUR: usize = 4096;

impl Hanoi {
    pub(super) fn native(&self, Move { from, to, .. }: Move) -> String {
        format!("{} -> {}", self.game.labels.name(from), self.game.labels.name(to))
    }

    /// Turns a move into another, in its own wording.
    pub(super) fn reworded(&self, step: &Step, Move { disk, from, to }: Move) -> Vec<Edit> {
        let Some(slots) = self.game.notation.slots(&step.piece.form.phrase) else { return Vec::new() };
        let name = |peg| self.game.labels.name(peg).to_string();
        let words = [(slots.disk, disk.to_string()), (slots.from, name(from)), (Some(slots.to), name(to))];
        let edits = words.into_iter().filter_map(|(word, text)| Some(Edit::replace(step.piece.word_span(word?), text)));
        edits.sorted_by_key(|edit| edit.span.start).collect()
    }

    pub(super) fn tidy(&self) -> Vec<Edit> {
        if self.game.notation.class != Class::Native {
            return Vec::new();
        }
        let mut pieces = self.script.pieces().peekable();
        self.text.tidy_lines(|line| {
            let on_line = pieces.peeking_take_while(|piece| piece.start < line.next).collect_vec();
            let Some(piece) = on_line.first().filter(|piece| piece.span() == (line.start..line.next)) else {
                return line.text.trim_end().into();
            };
            let (form, phrase) = (piece.form, &piece.form.phrase);
            let content = match (&form.kind, phrase.reading) {
                (Kind::Setting { keyword, value, .. }, _) => {
                    let values = line.text[value.clone()].split([' ', '\t', ',']).filter(|value| !value.is_empty());
                    format!("{} {}", line.text[keyword.clone()].to_lowercase(), values.format(" "))
                }
                (_, Some((Class::Native, _))) => format!("{} -> {}", phrase.word(0), phrase.word(2)),
                _ => return line.text.trim_end().into(),
            };
            let rest = line.text[form.content.end..].trim_end();
            format!("{}{}{rest}", content.trim_end(), if rest.starts_with('#') { " " } else { "" })
        })
    }

    /// The whole script for an empty text, and otherwise the moves that finish it.
    pub(super) fn print_solution(&self, out: &mut dyn Write) -> io::Result<()> {
        let puzzle = self.game.puzzle;
        let lines = (0..puzzle.pegs)
            .map(|from| (0..puzzle.pegs).map(|to| self.native(Move { disk: 0, from, to }) + "\n").collect_vec())
            .collect_vec();
        if !self.game.has_disks {
            return Err(io::Error::other("the number of disks is not known; give `--disks`"));
        }
        if self.text.all().is_empty() {
            let is_needed = |name: &str| match name {
                "pegs" => puzzle.pegs > 3,
                "from" | "to" => (puzzle.from, puzzle.to) != (0, puzzle.pegs - 1),
                _ => true,
            };
            write!(out, "{}", self.declarations(is_needed))?;
        }
        let mut print = |from: u8, to: u8| out.write_all(lines[usize::from(from)][usize::from(to)].as_bytes());
        match puzzle.pegs {
            _ if self.judgement.is_stopped => Ok(()),
            3 => self.judgement.pegs.best_moves().try_for_each(|best| print(best.from, best.to)),
            _ if self.game.moves == 0 => puzzle.solve(&mut print),
            _ if self.is_solved() => Ok(()),
            _ => Err(io::Error::other("a script can only be finished on three pegs")),
        }
    }

    pub(super) fn offers(&self, selection: Span) -> Vec<Action<'_>> {
        let step = self.step_at(selection.start);
        let removal = step.filter(|step| step.is_wasted).and_then(|step| self.remove_detour(step));
        [removal, self.next_best(selection.start), self.finish(), self.convert()].into_iter().flatten().collect()
    }

    /// After the cursor's line, unless the next move is already that one.
    fn next_best(&self, cursor: usize) -> Option<Action<'_>> {
        let line = self.text.line_at(cursor);
        let here = if line.text.trim().is_empty() { line.start } else { line.next };
        let (at, pegs) = match self.steps(here..self.text.end()).find(|step| step.meaning.is_move()) {
            Some(next) if next.number == 1 || (next.played().is_some() && !next.is_wasted) => return None,
            Some(next) => (here, next.pegs_before()?),
            None => (self.end_of_moves(), self.open_end()?),
        };
        let best = pegs.best_move()?;
        let title = format!("Add the next best move, `{}`", self.native(best));
        Some(Action::new(title, ActionKind::Fix, move || self.text.insert_lines(at, &(self.native(best) + "\n"))))
    }

    fn finish(&self) -> Option<Action<'_>> {
        let pegs = self.open_end()?;
        let remaining = pegs.remaining().filter(|&remaining| remaining > 0)?;
        let lines = move || pegs.best_moves().map(|best| self.native(best) + "\n").collect::<String>();
        let title = format!("Finish the solution ({})", count(remaining, "move"));
        let action = Action::new(title, ActionKind::Fix, move || self.text.insert_lines(self.end_of_moves(), &lines()));
        let too_many = || Err("too many moves for an editor; `topple solve` streams them".into());
        Some(if remaining > MOST_WRITTEN { Action { edits: too_many(), ..action } } else { action })
    }

    /// Rewrites the moves from the start of the detour to where the script is back on the best path.
    fn remove_detour<'a>(&'a self, within: Step<'a>) -> Option<Action<'a>> {
        let last_good = self.last_step(within.piece.start, |step| step.meaning.is_move() && !step.is_wasted);
        let first = self.move_number(last_good.map_or(1, |step| step.number + 1))?;
        let (start, mut steps) = (first.pegs_before()?, Vec::new());
        let (mut ideal, mut better) = (start, Vec::new());
        let ahead = self.steps(first.piece.start..self.text.end()).filter(|step| step.played().is_some());
        for step in ahead.take(LONGEST_DETOUR) {
            let pegs = step.pegs?;
            steps.push(step);
            if pegs.remaining() < ideal.remaining() {
                better.extend(ideal.best_move());
                ideal.play(*better.last()?);
            }
            if step.number >= within.number && (pegs == ideal || step.number == self.game.moves) {
                let title = format!("Remove the detour ({} fewer)", count(steps.len() - better.len(), "move"));
                let is_own_line = |step: &Step| {
                    self.text.line_at(step.piece.start).next == step.piece.end()
                        && self.text.line_start(step.piece.start) == step.piece.start
                };
                let edits: Box<dyn FnOnce() -> Vec<Edit>> = match steps.iter().all(is_own_line) {
                    true => Box::new(move || self.replace_moves(&steps, &better)),
                    false => {
                        return Some(Action {
                            title,
                            kind: ActionKind::Fix,
                            edits: Err("convert to native form first".into()),
                        });
                    }
                };
                return Some(Action { title, kind: ActionKind::Fix, edits: Ok(edits) });
            }
        }
        None
    }

    /// Comments stay.
    fn replace_moves(&self, steps: &[Step], better: &[Move]) -> Vec<Edit> {
        let edits = steps.iter().enumerate().flat_map(|(index, step)| match better.get(index) {
            Some(&better) => self.reworded(step, better),
            None => {
                let end = step
                    .piece
                    .form
                    .comment
                    .as_ref()
                    .map_or(step.piece.end(), |comment| step.piece.start + comment.start);
                vec![Edit::replace(step.piece.start..end, "")]
            }
        });
        edits.collect()
    }

    fn convert(&self) -> Option<Action<'_>> {
        let has_errors = self.judgement.is_stopped
            || [self.over_budget(), self.unfinished()].iter().flatten().any(|it| it.severity == Severity::Error);
        let edit = || Edit::replace(self.text.all(), self.converted().replace('\n', &self.text.newline()));
        (self.game.notation.class != Class::Native && !has_errors)
            .then(|| Action::new("Convert to native form", ActionKind::Rewrite, edit))
    }

    /// Text that is no move becomes a comment, so none is lost.
    fn converted(&self) -> String {
        let mut script = self.declarations(|name| self.game.inferred.iter().any(|(inferred, ..)| *inferred == name));
        for step in self.steps(self.text.all()) {
            let (piece, content) = (step.piece, self.text.slice(step.piece.content()));
            let comment =
                piece.form.comment.as_ref().map(|span| self.text.slice(piece.absolute(span)).replacen("//", "#", 1));
            let line = match (step.played(), step.meaning) {
                (Some(played), _) => Some(self.native(played)),
                (None, Meaning::Setting { .. }) if step.number == 0 => Some(content.into()),
                (None, Meaning::Blank)
                    if !content.contains(char::is_alphanumeric) || content.starts_with(['`', '~']) =>
                {
                    None
                }
                (None, _) => Some(format!("# {content}")),
            };
            let is_blank_line = piece.form.content.is_empty() && self.text.line_start(piece.start) == piece.start;
            if line.is_some() || comment.is_some() || is_blank_line {
                script += &(line.into_iter().chain(comment).join("  ") + "\n");
            }
        }
        script
    }

    fn declarations(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let (puzzle, name) = (self.game.puzzle, |peg| self.game.labels.name(peg).to_string());
        let all = [
            ("disks", puzzle.disks.to_string()),
            ("pegs", puzzle.pegs.to_string()),
            ("from", name(puzzle.from)),
            ("to", name(puzzle.to)),
        ];
        all.into_iter().filter(|(name, _)| is_wanted(name)).map(|(name, value)| format!("{name} {value}\n")).collect()
    }

    /// The pegs at the end, if more moves can follow.
    fn open_end(&self) -> Option<Pegs> {
        (!self.judgement.is_stopped && self.game.has_disks).then_some(self.judgement.pegs)
    }

    /// Before any total, since text between moves is an error.
    fn end_of_moves(&self) -> usize {
        let last = self.move_number(self.game.moves);
        last.map_or(self.text.end(), |last| self.text.line_at(last.piece.content().end).next)
    }
}
