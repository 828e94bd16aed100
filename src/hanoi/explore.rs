//! Finding one's way round a script: hovers, hints, colours, navigation and completion.

use super::game::Meaning;
use super::judge::Step;
use super::read::Kind;
use super::settings::{NAMES, POSITIONS};
use super::{Hanoi, LANGUAGE};
use crate::report::words::{count, number};
use crate::report::{Completion, Hint, Hover, MOST_PLACES, Token, TokenKind};
use crate::text::Span;
use itertools::Itertools;
use std::collections::VecDeque;

/// How many bytes to either side of the cursor are highlighted.
const HIGHLIGHT_REACH: usize = 16 << 10;

impl Hanoi {
    pub(super) fn explain(&self, at: usize) -> Option<Hover> {
        let step = self
            .step_at(at)
            .filter(|step| step.piece.form.comment.as_ref().is_none_or(|it| at < step.piece.start + it.start))?;
        let paragraphs = match (step.meaning, step.outcome) {
            (Meaning::Setting { .. }, _) => [vec![self.headline()], self.notes()].concat(),
            (_, Some(Err(_))) => {
                vec![format!("Illegal: {}.", self.illegal(&step)?.message), "The pegs before it:".into()]
            }
            (_, Some(Ok(played))) => {
                let before = step.pegs_before()?;
                let left = self.moves_left(&step).map(|left| format!(" {left}.")).unwrap_or_default();
                let opening =
                    format!("Move {}: disk {}, `{}`.{left}", number(step.number), played.disk, self.native(played));
                let better = before.best_move().filter(|_| step.is_wasted);
                let advice = better.map(|better| format!("It is wasted; the best move was `{}`.", self.native(better)));
                [opening].into_iter().chain(advice).chain(self.phase(&before, played)).collect()
            }
            (Meaning::Move(_), None) => {
                vec![format!("Move {} is not judged, because of an error above.", number(step.number))]
            }
            _ => return None,
        };
        let picture = step.pegs.filter(|_| self.game.has_disks).map(|pegs| self.sketch(&pegs)).unwrap_or_default();
        Some(Hover { span: step.piece.content(), paragraphs, picture })
    }

    pub(super) fn annotations(&self, within: Span) -> Vec<Hint> {
        let hint = |step: Step| {
            let (played, at) = (step.played()?, step.piece.content().end);
            let left = self.moves_left(&step).map(|left| format!(" · {left}")).unwrap_or_default();
            let verdict = (step.number == self.game.moves).then(|| Hint { at, label: self.verdict_hint() });
            let label = format!("  disk {} · {}{left}", played.disk, self.stacks(&step.pegs?, "  "));
            Some([Hint { at, label }].into_iter().chain(verdict))
        };
        let mut hints = self.steps(within.clone()).filter_map(hint).flatten().take(MOST_PLACES).collect_vec();
        // Where the last move is not judged, the verdict still follows it.
        if self.judgement.legal_moves < self.game.moves {
            let at = self.move_number(self.game.moves).map(|last| last.piece.content().end);
            let at = at.filter(|at| (within.start..=within.end).contains(at));
            hints.extend(at.map(|at| Hint { at, label: self.verdict_hint() }));
        }
        hints
    }

    pub(super) fn colours(&self, within: Span) -> Vec<Token> {
        let tokens = self.steps(within).flat_map(|Step { piece, is_wasted, .. }| {
            let mut tokens = Vec::new();
            if let Kind::Setting { keyword, value, .. } = &piece.form.kind {
                let kind = match &*self.text.slice(piece.absolute(keyword)).to_lowercase() {
                    "from" | "to" => Some(TokenKind::Peg),
                    "allow" => None,
                    _ => Some(TokenKind::Number),
                };
                tokens.push(TokenKind::Keyword.at(piece.absolute(keyword)));
                tokens.extend(kind.filter(|_| !value.is_empty()).map(|kind| kind.at(piece.absolute(value))));
            } else if is_wasted && !piece.form.phrase.text.contains(['\r', '\n']) {
                tokens.push(TokenKind::Wasted.at(piece.content()));
            } else if let Some(slots) = self.game.notation.slots(&piece.form.phrase) {
                let peg = if is_wasted { TokenKind::Wasted } else { TokenKind::Peg };
                let words = [
                    (slots.step, TokenKind::Number),
                    (slots.disk, TokenKind::Disk),
                    (slots.from, peg),
                    (Some(slots.to), peg),
                ];
                tokens.extend(words.into_iter().filter_map(|(word, kind)| Some(kind.at(piece.word_span(word?)))));
                tokens.sort_by_key(|token| token.span.start);
            }
            let comment = piece.form.comment.as_ref().filter(|_| piece.form.line_ends <= 1);
            tokens.extend(comment.map(|comment| TokenKind::Comment.at(piece.absolute(comment))));
            tokens
        });
        tokens.collect()
    }

    pub(super) fn previous_move(&self, at: usize) -> Option<Span> {
        let step = self.step_at(at)?;
        Some(self.last_move_of(disk_of(&step)?, step.piece.start)?.piece.content())
    }

    pub(super) fn nearby_moves(&self, at: usize) -> Vec<Span> {
        self.moves_of_disk(at, at.saturating_sub(HIGHLIGHT_REACH)..at + HIGHLIGHT_REACH)
    }

    /// Those nearest to `at`, if there are too many.
    pub(super) fn moves_of_disk(&self, at: usize, within: Span) -> Vec<Span> {
        let Some(disk) = self.step_at(at).as_ref().and_then(disk_of) else { return Vec::new() };
        let mut spans: VecDeque<Span> = VecDeque::new();
        for step in self.steps(within).filter(|step| disk_of(step) == Some(disk)) {
            if spans.len() == MOST_PLACES && (spans[MOST_PLACES / 2].start >= at || spans.pop_front().is_none()) {
                break;
            }
            spans.push_back(step.piece.content());
        }
        spans.into()
    }

    pub(super) fn complete(&self, at: usize) -> Vec<Completion> {
        let start = self.text.line_start(at).min(at);
        let typed = self.text.slice(start..at);
        let (line, word) = (at - typed.trim_start().len()..at, Completion::last_word(&typed, at));
        let last = self.last_step(start, |step| step.meaning.is_move());
        let keyword = typed.trim_start().split_once([' ', ':', '=']).map(|(keyword, _)| keyword.to_lowercase());
        match keyword.as_deref() {
            _ if typed.contains('#') => return Vec::new(),
            Some("allow") => return Completion::codes(LANGUAGE.rules, &word),
            Some("from" | "to") if last.is_none() => {
                return [self.game.peg_names(), POSITIONS.into()]
                    .concat()
                    .into_iter()
                    .map(|peg| Completion::new(peg, "peg", &word))
                    .collect();
            }
            Some(keyword) if NAMES.iter().any(|(name, _)| *name == keyword) => return Vec::new(),
            _ => {}
        }
        let pegs = last.map_or(Some(self.game.puzzle.start()), |last| last.played().and(last.pegs));
        let moves = pegs.iter().flat_map(|pegs| {
            pegs.legal_moves().map(|legal| (pegs.after(legal).remaining(), pegs.best_move() == Some(legal), legal))
        });
        let moves = moves.sorted_by_key(|(remaining, ..)| *remaining).map(|(remaining, is_best, legal)| {
            let left = remaining.map(|remaining| format!(", then {} left", number(remaining))).unwrap_or_default();
            Completion::new(
                self.native(legal),
                format!("{}disk {}{left}", if is_best { "best: " } else { "" }, legal.disk),
                &line,
            )
        });
        let settings = (last.is_none() && keyword.is_none()).then(|| Completion::each(&NAMES, &line));
        moves.chain(settings.into_iter().flatten()).collect()
    }

    fn verdict_hint(&self) -> String {
        let culprit = self.judgement.first_illegal.map(|first| format!(" at move {}", number(first)));
        format!("  ⇒ {}{}", self.verdict(), culprit.filter(|_| !self.judgement.is_unreadable).unwrap_or_default())
    }

    fn moves_left(&self, step: &Step) -> Option<String> {
        step.pegs?.remaining().map(|remaining| format!("{} left", count(remaining, "move")))
    }
}

fn disk_of(step: &Step) -> Option<u8> {
    step.played().map(|played| played.disk).or(step.meaning.attempt()?.disk)
}
