//! Diagnostics about what is not a move, and the one pass that gathers all that have a place.

use super::Hanoi;
use super::codes::{COUNT_MISMATCH, IGNORED_TEXT, INVALID_SETTING, UNREADABLE_MOVE};
use super::game::Meaning;
use super::judge::{Step, is_unreadable_at};
use super::read::{Class, Header};
use super::settings::NAMES;
use crate::report::Diagnostic;
use crate::report::words::{count, did_you_mean, number, quote};
use crate::text::{Edit, describe_undecodable};
use std::iter;

impl Hanoi {
    /// Replays only the blocks in which the judge saw something.
    pub(super) fn findings(&self) -> impl Iterator<Item = Diagnostic> {
        let blocks = (0..self.script.blocks.len()).filter(|&block| self.judgement.checkpoints[block].is_notable);
        let steps = blocks.flat_map(|block| self.block_steps(block)).filter(|step| step.meaning != Meaning::Blank);
        let mut steps = steps.peekable();
        let mut previous: Option<Step> = None;
        let each = iter::from_fn(move || {
            let step = steps.next()?;
            let before = previous.replace(step).filter(|before| before.number + 1 == step.number);
            Some(match step.meaning {
                Meaning::Move(_) if step.is_wasted => {
                    let before =
                        before.or_else(|| self.move_number(step.number - 1)).and_then(|before| before.played());
                    self.detour(step, &mut steps, before)
                }
                Meaning::Move(_) => self.illegal(&step),
                Meaning::UnknownPeg => self.unknown_peg(&step),
                Meaning::Setting { .. } if step.number == 0 => None,
                _ if is_unreadable_at(step.meaning, step.number, &self.game) => Some(self.unreadable(&step)),
                _ => self.aside(&step),
            })
        });
        each.flatten()
    }

    pub(super) fn skipped_steps(&self) -> impl Iterator<Item = Diagnostic> {
        let notation = &self.game.notation;
        // After a slip the count may go on from either number.
        let mut expected: Option<[u64; 2]> = None;
        let steps = notation.is_numbered.then(|| notation.steps(&self.script)).into_iter().flatten();
        steps.filter_map(move |(span, step)| {
            let missed = expected.filter(|expected| !expected.contains(&step)).map(|expected| expected[0]);
            expected = Some([step, missed.unwrap_or(step)].map(|step| step.saturating_add(1)));
            let message = format!("this is numbered {step}, but step {} was next; was a move lost?", missed?);
            Some(COUNT_MISMATCH.at(span, message))
        })
    }

    fn unreadable(&self, step: &Step) -> Diagnostic {
        let (span, phrase) = (step.piece.content(), &step.piece.form.phrase);
        if let Meaning::Setting { .. } = step.meaning {
            return INVALID_SETTING.at(span, "a setting must stand above the first move");
        }
        let example = self.game.first_move.clone().filter(|_| self.game.notation.class != Class::Native);
        let example = example.map_or("`A -> C`".into(), |first| quote(&self.text.slice(first)));
        let message = match phrase.text.chars().find_map(describe_undecodable) {
            Some(cause) => cause,
            None if phrase.is_pddl() => "PDDL plans are not read; expected a move such as `A -> C`".into(),
            None if phrase.moves_several() => "only one disk moves at a time, so each needs a move of its own".into(),
            None if phrase.is_elision() => "moves are left out here, and every move must be written".into(),
            None if step.meaning == (Meaning::Text { is_broken: true }) => {
                format!("this is no whole move; expected one such as {example}")
            }
            None => format!("text between moves could hide one; expected a move such as {example}, or a `#` comment"),
        };
        self.with_comment_fix(UNREADABLE_MOVE.at(span, message), step)
    }

    /// Text above or below the moves.
    fn aside(&self, step: &Step) -> Option<Diagnostic> {
        let (span, moves) = (step.piece.content(), self.game.moves as u64);
        let text = self.text.slice(span.clone());
        let header = Header::read(&text);
        let is_disks = |stated: u64| stated == u64::from(self.game.puzzle.disks);
        match header.moves.clone() {
            Some((stated, _)) if stated == moves || (header.is_bare && is_disks(stated)) => None,
            Some((stated, within)) if !self.judgement.is_unreadable => {
                let at = span.start + within.start..span.start + within.end;
                let message = format!("this says {}, but the script has {}", number(stated), count(moves, "move"));
                Some(
                    COUNT_MISMATCH
                        .at(at.clone(), message)
                        .fix(format!("Change to `{moves}`"), Edit::replace(at, moves.to_string())),
                )
            }
            // The moves cannot be counted until all of them can be read.
            Some(_) => None,
            None if header.disks.is_some_and(|(stated, _)| is_disks(stated) || stated > 64) => None,
            None => {
                let words: Vec<_> = text.split_whitespace().take(3).collect();
                let is_setting_like = words.len() == 2 && step.number == 0;
                let hint =
                    if is_setting_like { did_you_mean(words[0], NAMES.map(|(name, _)| name)) } else { "".into() };
                let message = format!("this is no move, setting or total, so it is not judged{hint}");
                Some(self.with_comment_fix(IGNORED_TEXT.at(span, message), step))
            }
        }
    }

    fn with_comment_fix(&self, diagnostic: Diagnostic, step: &Step) -> Diagnostic {
        // A comment runs to the end of the line, where there may be moves.
        if step.piece.form.line_ends == 0 && step.piece.end() < self.text.end() {
            return diagnostic;
        }
        diagnostic.fix("Comment it out", Edit::insert(step.piece.content().start, "# "))
    }
}
