//! Diagnostics about the moves: illegal, wasted, too many or too few.

use super::Hanoi;
use super::codes::*;
use super::judge::Step;
use super::rules::{Fault, Move, Pegs};
use crate::report::words::{count, list, number, quote};
use crate::report::{Diagnostic, Fix};
use crate::text::Edit;
use itertools::Itertools;
use std::iter::Peekable;

impl Hanoi {
    pub(super) fn illegal(&self, step: &Step) -> Option<Diagnostic> {
        let (fault, pegs, attempt) = (step.outcome?.err()?, step.pegs?, step.meaning.attempt()?);
        let (name, slots) = (|peg| self.game.labels.name(peg), self.game.notation.slots(&step.piece.form.phrase)?);
        let opening = format!("move {}", number(step.number));
        let from = attempt.from.or(attempt.disk.and_then(|disk| pegs.peg_of(disk)));
        let whereabouts = attempt.disk.map(|disk| self.whereabouts(&pegs, disk, from));
        let (rule, message, witness) = match fault {
            Fault::SamePeg => (&SAME_PEG, format!("{opening} starts and ends on peg {}", name(attempt.to)), None),
            Fault::EmptyPeg => {
                let aside =
                    whereabouts.map(|it| format!("; disk {} {it}", attempt.disk.unwrap_or(0))).unwrap_or_default();
                (&EMPTY_PEG, format!("{opening} takes from peg {}, which is empty{aside}", name(from?)), attempt.disk)
            }
            Fault::WrongDisk => {
                let named = self.text.slice(step.piece.word_span(slots.disk?));
                let digits = named.trim_matches(|c: char| !c.is_ascii_digit());
                let named = if digits.is_empty() { &named } else { digits };
                (&WRONG_DISK, format!("{opening} names disk {named}, which {}", whereabouts?), attempt.disk)
            }
            Fault::LargerOnSmaller(Move { disk, to, .. }) => {
                let message =
                    format!("{opening} puts disk {disk} on the smaller disk {} on peg {}", pegs.top(to)?, name(to));
                (&LARGER_ON_SMALLER, message, pegs.top(to))
            }
        };
        let mut diagnostic = rule.at(step.piece.content(), message);
        if let Some(earlier) = witness.and_then(|disk| self.last_move_of(disk, step.piece.start)) {
            let Move { disk, to, .. } = earlier.played()?;
            let note = format!("move {} put disk {disk} on peg {}", number(earlier.number), name(to));
            diagnostic = diagnostic.related(earlier.piece.content(), note);
        }
        let on_top = pegs.legal_moves().find(|legal| (Some(legal.from), legal.to) == (attempt.from, attempt.to));
        let fixes = on_top.into_iter().chain(pegs.best_move()).dedup();
        Some(fixes.fold(diagnostic, |diagnostic, better| diagnostic.with(self.change_to(step, better))))
    }

    pub(super) fn unknown_peg(&self, step: &Step) -> Option<Diagnostic> {
        let phrase = &step.piece.form.phrase;
        let slots = self.game.notation.slots(phrase)?;
        let word =
            slots.from.into_iter().chain([slots.to]).find(|&word| self.game.labels.peg(phrase.word(word)).is_none())?;
        let (span, names) = (step.piece.word_span(word), self.game.peg_names());
        let message = format!("{} is not a peg here; the pegs are {}", quote(phrase.word(word)), list(&names, "and"));
        let other =
            slots.from.into_iter().chain([slots.to]).find(|&other| other != word).map(|other| phrase.word(other));
        let choices = names.iter().filter(|name| other.is_none_or(|other| !other.eq_ignore_ascii_case(name)));
        let fix = |diagnostic: Diagnostic, name: &&str| {
            diagnostic.fix(format!("Change to `{name}`"), Edit::replace(span.clone(), *name))
        };
        Some(choices.fold(UNKNOWN_PEG.at(span.clone(), message), fix))
    }

    /// Takes the rest of the run of wasted moves that `first` opens.
    pub(super) fn detour<'a>(
        &'a self,
        first: Step<'a>,
        rest: &mut Peekable<impl Iterator<Item = Step<'a>>>,
        mut previous: Option<Move>,
    ) -> Option<Diagnostic> {
        let (mut last, mut undoing, mut largest) = (first, None, None);
        for step in [first].into_iter().chain(rest.peeking_take_while(|step| step.is_wasted)) {
            let played = step.played()?;
            let is_undoing = previous.replace(played) == Some(Move { from: played.to, to: played.from, ..played });
            undoing = undoing.or(is_undoing.then_some(step));
            largest = largest.or((played.disk == self.game.puzzle.disks).then_some(step));
            last = step;
        }
        let (before, moves) = (first.pegs_before()?, last.number - first.number + 1);
        let cost = count((last.pegs?.remaining()? - before.remaining()?).saturating_add(moves as u64), "move");
        let advice = match before.best_move() {
            Some(best) => format!("play `{}` as move {} instead", self.native(best), number(first.number)),
            None => "the puzzle was already solved".into(),
        };
        let (rule, span, opening) = match (largest, undoing) {
            (Some(step), _) => (
                &LARGEST_DISK_AGAIN,
                step.piece.content(),
                "the largest disk should move exactly once, straight to the goal".into(),
            ),
            (None, Some(step)) => {
                (&UNDONE_MOVE, step.piece.content(), format!("move {} takes back the one before", number(step.number)))
            }
            (None, None) => {
                let which = match moves {
                    1 => format!("move {} is", number(first.number)),
                    _ => format!("moves {} to {} are", number(first.number), number(last.number)),
                };
                (&DETOUR, first.piece.content().start..last.piece.content().end, format!("{which} wasted"))
            }
        };
        let diagnostic = rule.at(span.clone(), format!("{opening}. The detour costs {cost}; {advice}"));
        let starts_here = span.start == first.piece.content().start;
        Some(if starts_here { diagnostic } else { diagnostic.related(first.piece.content(), "the detour starts here") })
    }

    /// On more than three pegs no single move is known to be wasted.
    pub(super) fn long_solution(&self) -> Option<Diagnostic> {
        let (puzzle, moves) = (self.game.puzzle, self.game.moves);
        let optimum = (puzzle.pegs > 3 && self.is_solved())
            .then(|| puzzle.optimum())
            .filter(|&optimum| moves as u64 > optimum)?;
        let best = if puzzle.pegs == 4 { "shortest" } else { "best known" };
        let message = format!(
            "this solution takes {}, and the {best} on {} pegs takes {}",
            count(moves, "move"),
            puzzle.pegs,
            number(optimum)
        );
        Some(DETOUR.at(self.move_number(optimum as usize + 1)?.piece.content(), message))
    }

    pub(super) fn over_budget(&self) -> Option<Diagnostic> {
        let budget = self.game.settings.budget.filter(|&budget| self.judgement.legal_moves as u64 > budget)?;
        let (optimum, first) = (self.game.puzzle.optimum(), self.move_number(budget as usize + 1)?);
        let message = format!("move {} is past the budget of {}", number(first.number), count(budget, "move"));
        if optimum > budget {
            let message = format!("{message}, which no solution meets: the shortest takes {}", number(optimum));
            return Some(OVER_BUDGET.at(first.piece.content(), message));
        }
        let diagnostic = OVER_BUDGET.at(first.piece.content(), message);
        Some(match self.judgement.doomed.and_then(|doomed| self.move_number(doomed)) {
            Some(doomed) => {
                diagnostic.related(doomed.piece.content(), "after this move the budget could no longer be met")
            }
            None => diagnostic,
        })
    }

    pub(super) fn unfinished(&self) -> Option<Diagnostic> {
        let pegs = Some(self.judgement.pegs).filter(|_| !self.judgement.is_stopped && !self.is_solved())?;
        let goal = self.game.labels.name(pegs.puzzle.to);
        let rest = match pegs.remaining().filter(|_| self.game.has_disks) {
            Some(remaining) => format!("; it takes {} to reach {goal}", count(remaining, "more move")),
            None => String::new(),
        };
        let (span, message) = match self.move_number(self.game.moves) {
            Some(last) => {
                (last.piece.content(), format!("the tower is not on {goal} ({}){rest}", self.stacks(&pegs, ", ")))
            }
            None if self.options.extract => (self.text.start()..self.text.start(), "no list of moves was found".into()),
            None => (self.text.line_at(0).span(), format!("there are no moves yet, such as `A -> C`{rest}")),
        };
        Some(UNFINISHED.at(span, message).info_if(self.options.unsaved))
    }

    pub(super) fn assumed_pegs(&self) -> Option<Diagnostic> {
        let (puzzle, span) = (self.game.puzzle, self.game.first_move.clone()?);
        let is_usual = |name| match name {
            "from" => puzzle.from == 0,
            "to" => puzzle.to == puzzle.usual_goal(),
            name => name != "pegs",
        };
        let unusual = self.game.inferred.iter().filter(|(name, ..)| !is_usual(*name)).collect_vec();
        let said = unusual.iter().map(|(name, value, reason)| format!("`{name} {value}` ({reason})")).collect_vec();
        let lines: String = unusual.iter().map(|(name, value, _)| format!("{name} {value}\n")).collect();
        let message = format!("assumed {}; declare what is meant, and it is enforced", list(&said, "and"));
        let diagnostic =
            ASSUMED_PEGS.at(span, message).fix("Declare it", self.text.insert_lines(self.text.start(), &lines));
        (!unusual.is_empty()).then_some(diagnostic)
    }

    fn whereabouts(&self, pegs: &Pegs, disk: u8, source: Option<u8>) -> String {
        if disk == 0 {
            return "does not exist: disks count from 1, the smallest, not from 0".into();
        }
        let Some(peg) = pegs.peg_of(disk) else {
            return format!("does not exist: the disks are 1 to {}", pegs.puzzle.disks);
        };
        let (name, top) = (|peg| self.game.labels.name(peg), |peg| pegs.top(peg).unwrap_or(0));
        match source.filter(|&source| source != peg) {
            None => format!("is buried under disk {} on peg {}", top(peg), name(peg)),
            Some(source) if top(source) == 0 => format!("is on peg {}", name(peg)),
            Some(source) => format!("is on peg {}; the top of peg {} is disk {}", name(peg), name(source), top(source)),
        }
    }

    fn change_to(&self, step: &Step, better: Move) -> Fix {
        let title = format!("Change to disk {}, `{}`", better.disk, self.native(better));
        Fix { title, edits: self.reworded(step, better), safe: false }
    }
}
