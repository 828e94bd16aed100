//! One list of moves in an answer, and how a later one relates to it.

use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Notation, ParsedMove};
use itertools::Itertools;

/// How many lines of other text may stand between two parts of one list.
const LONGEST_ASIDE: usize = 6;

/// Moves that belong together, with the positions and slips among them.
pub struct List<'a> {
    pub pieces: Vec<usize>,
    /// How many of them are moves, and the first of those.
    pub length: usize,
    first: &'a ParsedMove,
    first_step: Option<u32>,
    pub last_step: Option<u32>,
    /// All of it is inside one pair of brackets.
    pub is_bracketed: bool,
    /// Its first line is a title, as in `Phase 2: Move the largest disk from A to C`.
    is_titled: bool,
    has_asides: bool,
    /// Dots, or a line that cannot be read, are a part of it.
    has_gap: bool,
    /// Lines of other text since the list before.
    pub aside: usize,
    /// Where its last piece ends.
    pub end: usize,
    pub start: usize,
    /// Where its first move starts, after any prompt.
    pub first_move: usize,
}

impl<'a> List<'a> {
    pub fn new(
        number: usize,
        piece: &Piece,
        parsed: &'a ParsedMove,
        is_bracketed: bool,
        aside: usize,
        content: &str,
    ) -> Self {
        let step = step_of(piece, parsed);
        let is_titled = parsed.disk.is_none() && parsed.lead.is_some() && content.contains(':');
        Self {
            pieces: vec![number],
            length: 1,
            first: parsed,
            first_step: step,
            last_step: step,
            is_bracketed,
            is_titled,
            has_asides: false,
            has_gap: false,
            aside,
            start: piece.start,
            first_move: piece.start + parsed.core.start,
            end: piece.end(),
        }
    }

    pub fn push(&mut self, number: usize, piece: &Piece, parsed: &ParsedMove) {
        self.pieces.push(number);
        self.length += 1;
        (self.last_step, self.end) = (step_of(piece, parsed), piece.end());
    }

    pub fn add_gap(&mut self, number: usize, piece: &Piece) {
        self.pieces.push(number);
        (self.has_gap, self.end) = (true, piece.end());
    }

    pub fn is_next_step(&self, line: &str) -> bool {
        let next = self.last_step.and_then(|last| last.checked_add(1));
        self.first.step.is_some() && next.is_some() && step_number(line) == next
    }

    pub fn append(&mut self, next: Self) {
        self.has_asides |= self.length < 3 && self.end < next.start;
        self.has_gap |= next.has_gap;
        self.pieces.extend(&next.pieces);
        self.length += next.length;
        (self.last_step, self.end) = (next.last_step, next.end);
    }

    /// Arrows and sentences may be mixed, as long as each says what it is.
    pub fn is_written_like(&self, other: &Self) -> bool {
        let kind = |parsed: &ParsedMove| match parsed.notation {
            Notation::Arrow | Notation::Sentence => (Notation::Arrow, false),
            notation => (notation, parsed.lead.is_some() || parsed.disk.is_some()),
        };
        kind(self.first) == kind(other.first)
    }

    pub fn runs_into(&self, next: &Self) -> bool {
        // A number that is not called a step may be the disk, unless it has counted the moves.
        let counts = self.first.step.is_some()
            || (self.length >= 3 && self.last_step >= Some(self.length as u32));
        let restarts = counts
            && next
                .first_step
                .is_some_and(|step| step <= 1 && self.last_step > Some(step));
        let is_heading =
            |line: &Self, of: &Self| line.length == 1 && line.is_titled && of.first.disk.is_some();
        let is_next_line =
            self.end == next.start && !is_heading(self, next) && !is_heading(next, self);
        self.is_written_like(next)
            && !next.is_bracketed
            && !restarts
            && (is_next_line || self.first.opening == next.first.opening)
    }

    /// After a heading or a remark, a list may go on where it left off.
    pub fn goes_on_with(&self, next: &Self, is_correction: bool) -> bool {
        let (first, next_first) = (self.first, next.first);
        let follows = match (self.last_step, next.first_step) {
            (_, Some(1)) if is_correction => false,
            // Each part of a list may count from 1.
            (Some(_), Some(1)) if first.step.is_some() => !self.is_restarted_by(next),
            // A step that comes again is a correction.
            (Some(last), Some(step)) if first.step.is_some() => {
                let redoes_end = next.last_step >= Some(last) && next.aside <= 3;
                // Steps that are missing do not make the rest a list of its own.
                let is_later = step > last && (step - last == 1 || next.length > 1);
                is_later || (step > 1 && step <= last && (redoes_end || is_correction))
            }
            (Some(last), Some(step)) => step.checked_sub(last) == Some(1),
            (None, None) => {
                !self.is_restarted_by(next)
                    || (next.length == 1 && (self.length == 1 || self.has_asides))
            }
            _ => false,
        };
        let is_near = next.aside <= LONGEST_ASIDE
            || (first.notation == Notation::Table && self.last_step.is_some());
        is_near
            && follows
            && self.is_written_like(next)
            && first.opening == next_first.opening
            && !self.is_bracketed
            && !next.is_bracketed
    }

    fn moves<'s>(&self, script: &'s Script) -> impl Iterator<Item = &'s ParsedMove> {
        let block = &script.blocks[0].1;
        let indices = self.pieces.iter().map(|&number| &block.pieces[number]);
        indices.filter_map(|&index| block.shapes[index as usize].0.parsed_move())
    }

    /// Every attempt at one puzzle first takes the smallest disk off the same peg.
    fn is_restarted_by(&self, next: &Self) -> bool {
        let source = |list: &Self| list.first.from.as_ref().map(|from| from.text.clone());
        let disk = next.first.disk.as_ref().or(next.first.lead.as_ref());
        source(self) == source(next) && disk.is_none_or(|disk| &*disk.text == "1")
    }

    /// Whether it can be a whole answer, and is no sample of the later one.
    pub fn stands_before(&self, later: &Self, script: &Script) -> bool {
        let mut pairs = self.moves(script).zip(later.moves(script));
        let is_opening_of_later =
            self.length < later.length && pairs.all(|(own, other)| own.agrees_with(other));
        self.length > 1 && !self.has_gap && !is_opening_of_later
    }

    /// A lone move in prose, or some of this list's moves in other words, only comment on it.
    pub fn is_quoted_by(&self, later: &Self, script: &Script) -> bool {
        let mut own = self.moves(script).map(|parsed| &parsed.to.text);
        let is_excerpt = later.length < self.length
            && later
                .moves(script)
                .all(|quoted| own.contains(&&quoted.to.text));
        let is_reworded = !self.is_written_like(later) || self.is_bracketed;
        let is_lone = later.length == 1 && (self.length > 1 || self.is_bracketed);
        // Bare values are no prose, so they are an answer of their own unless they number their lines.
        let is_prose = matches!(later.first.notation, Notation::Arrow | Notation::Sentence)
            || later.first_step.is_some()
            || later.length == 1
            || later.first.position.is_some()
            || later.moves(script).all(|parsed| !parsed.remarks.is_empty());
        !later.is_bracketed && (is_lone || (is_excerpt && is_reworded && is_prose))
    }
}

/// A leading number in a tuple is more often the disk.
fn step_of(piece: &Piece, parsed: &ParsedMove) -> Option<u32> {
    piece
        .counter
        .filter(|_| parsed.step.is_some() || parsed.notation != Notation::Bare)
}

/// The number of a line that starts with one, such as `3.` or `Step 3:`.
pub fn step_number(line: &str) -> Option<u32> {
    let line = line.trim_start_matches(['*', '-', ' ']);
    let line = line.strip_prefix("Step ").unwrap_or(line);
    let (digits, _) = line.split_once(['.', ')', ':'])?;
    digits.parse().ok()
}
