//! Groups an answer's moves into lists, and tells the last list from commentary on it.

use super::echoes;
use super::retractions::{announces_correction, has_retraction, offers_choice};
use crate::hanoi::syntax::cut::{OPENING, nesting};
use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Broken, Kind, Written};
use itertools::Itertools;

/// How many lines of other text may stand between two parts of one list.
const LONGEST_ASIDE: usize = 6;

/// Moves that belong together, with the positions and slips among them.
struct List<'a> {
    /// Indices of pieces.
    pieces: Vec<usize>,
    moves: Vec<&'a Written>,
    first_step: Option<u32>,
    last_step: Option<u32>,
    /// All of it is inside one pair of brackets.
    is_bracketed: bool,
    /// Its first line is a title, as in `Phase 2: Move the largest disk from A to C`.
    is_titled: bool,
    has_asides: bool,
    /// Dots, or a line that cannot be read, are a part of it.
    has_gap: bool,
    /// Lines of other text since the list before.
    aside: usize,
    /// Where its last piece ends.
    end: usize,
    start: usize,
    /// Where its first move starts, after any prompt.
    first_move: usize,
}

/// Which of an answer's lists is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Last,
    /// The same, within tags or a box.
    Enclosed,
    /// The text follows words such as "final answer", so what comes after its first list only explains.
    Announced,
}

/// The indices of the pieces of that list. There are none if there is no list, or a choice of them.
pub fn find(script: &Script, text: &str, wanted: Wanted) -> Vec<usize> {
    let (mut kept, mut remarks): (Option<List>, _) = (None, 0);
    for mut list in find_all(script, text) {
        list.aside += std::mem::take(&mut remarks);
        let Some(last) = &mut kept else {
            kept = Some(list);
            continue;
        };
        let between = &text[last.end.min(list.start)..list.start];
        let is_correction = announces_correction(between) && last.is_written_like(&list);
        if wanted != Wanted::Last && offers_choice(&text[last.end.min(list.start)..list.first_move])
        {
            return Vec::new();
        } else if last.goes_on_with(&list, is_correction) {
            last.append(list);
        } else if !is_correction && last.is_quoted_by(&list) {
            remarks = list.aside + list.moves.len();
        } else if wanted == Wanted::Announced
            && last.stands_before(&list)
            && !has_retraction(between)
        {
            break;
        } else {
            kept = Some(list);
        }
    }
    let stacks = || {
        script
            .pieces()
            .positions(|piece| piece.shape.kind == Kind::Stacks)
            .collect_vec()
    };
    // With no moves, the positions may be the answer. Two or three only show the task.
    kept.map_or_else(
        || {
            Some(stacks())
                .filter(|all| {
                    all.len() > 3 || script.pieces().all(|piece| piece.shape.kind != Kind::Text)
                })
                .unwrap_or_default()
        },
        |list| list.pieces,
    )
}

fn find_all<'a>(script: &'a Script, text: &str) -> Vec<List<'a>> {
    let mut lists: Vec<List> = Vec::new();
    let (mut depth, mut aside, mut is_open, mut is_bracketed) = (0, 0, false, false);
    // A broken move just above a list is its first line.
    let mut slip: Option<(usize, usize)> = None;
    let echoes = echoes::find(script, text);
    for (number, piece) in script.pieces_of(0).enumerate() {
        let is_inside = depth > 0 && is_open && is_bracketed;
        // Most pieces are tuples in the midst of a list, which only make it longer.
        if let (true, Some(written), Some(last)) = (is_inside, piece.written(), lists.last_mut())
            && piece.shape.nesting.1 == 0
        {
            last.push(number, &piece, written);
            continue;
        }
        if echoes.binary_search(&number).is_ok() {
            if let Some(last) = lists.last_mut().filter(|last| last.end == piece.start) {
                last.end = piece.end();
            }
            continue;
        }
        let (shape, content) = (piece.shape, &text[piece.content()]);
        if depth == 0 {
            is_bracketed = opens_list(&piece, content);
        }
        // Prose may leave a bracket open, so only those of a list are counted.
        let is_fence =
            shape.kind == Kind::Blank && content.len() >= 3 && content.starts_with(['`', '~']);
        let is_counted = shape.written().is_some() || is_inside || shape.kind == Kind::Blank;
        depth = if is_counted && !is_fence {
            (depth + shape.nesting.1).max(0)
        } else {
            0
        };

        match (&shape.kind, lists.last_mut().filter(|_| is_open)) {
            (Kind::Move(written), Some(last)) if is_inside => last.push(number, &piece, written),
            (Kind::Move(written), last) => {
                let mut list = List::new(number, &piece, written, is_bracketed, aside, content);
                match last {
                    Some(last)
                        if last.runs_into(&list) && !opens_own_list(&piece, written, text) =>
                    {
                        last.append(list)
                    }
                    _ => {
                        list.pieces.splice(
                            ..0,
                            slip.filter(|&(_, end)| end == piece.start && !is_bracketed)
                                .map(|(number, _)| number),
                        );
                        lists.push(list);
                    }
                }
                (aside, is_open) = (0, true);
            }
            (Kind::Stacks, Some(last)) if !is_inside => {
                last.pieces.push(number);
                last.end = piece.end();
            }
            // A step that cannot be read must not part its list in two.
            (Kind::Text | Kind::Broken(_), Some(last))
                if !is_inside && last.is_next_step(content) =>
            {
                last.add_gap(number, &piece);
                last.last_step = step_number(content);
            }
            // A gap or a slip in a list is a part of it, and is reported.
            (Kind::Text | Kind::Broken(_) | Kind::Stacks, Some(last))
                if is_inside || is_slip(&piece, content, last.end == piece.start) =>
            {
                last.add_gap(number, &piece)
            }
            (Kind::Blank, _)
                if !is_fence
                    && (is_inside
                        || shape
                            .comment
                            .as_ref()
                            .is_none_or(|comment| comment.start > 0)) =>
            {
                // What is left of a line that has a move keeps the next line next to it.
                if let Some(last) = lists
                    .last_mut()
                    .filter(|last| last.end == piece.start && !text[..piece.start].ends_with('\n'))
                {
                    last.end = piece.end();
                }
            }
            _ => {
                let is_first_line = match shape.kind {
                    Kind::Broken(Broken::Elision | Broken::SeveralDisks) => false,
                    Kind::Broken(_) => {
                        is_slip(&piece, content, true) || step_number(content).is_some()
                    }
                    _ => false,
                };
                slip = is_first_line.then(|| (number, piece.end()));
                (aside, is_open) = (aside + 1, false);
            }
        }
        is_open &= depth > 0 || !lists.last().is_some_and(|list| list.is_bracketed);
    }
    lists
}

/// Whether it has a square bracket that is not part of a remark or a position after a move.
fn opens_list(piece: &Piece, content: &str) -> bool {
    let move_end = piece.written().map_or(usize::MAX, |written| {
        written.to.span.end - piece.shape.content.start
    });
    let has_position = piece
        .written()
        .is_some_and(|written| written.position.is_some());
    let Some(bracket) = content.find('[') else {
        return false;
    };
    let is_nested = content[bracket + 1..].trim_start().starts_with(OPENING);
    let is_left_open = nesting(&content[bracket..]).1 > 0;
    (is_nested || is_left_open)
        && !has_position
        && !content[..bracket].ends_with('(')
        && bracket < move_end
}

/// As in `In short: A -> B, A -> C`, where more moves follow on the line.
fn opens_own_list(piece: &Piece, written: &Written, text: &str) -> bool {
    let prompt = &text[piece.content().start..piece.start + written.core.start];
    prompt.contains(':')
        && text[piece.content()].ends_with([',', ';'])
        && piece.shape.line_ends == 0
}

/// The number of a line that starts with one, such as `3.` or `Step 3:`.
fn step_number(line: &str) -> Option<u32> {
    let line = line.trim_start_matches(['*', '-', ' ']);
    let line = line.strip_prefix("Step ").unwrap_or(line);
    let (digits, _) = line.split_once(['.', ')', ':'])?;
    digits.parse().ok()
}

/// Dots, or a short line right beside a move that was meant to be one too.
fn is_slip(piece: &Piece, content: &str, is_beside: bool) -> bool {
    match &piece.shape.kind {
        Kind::Broken(Broken::Elision) => true,
        Kind::Broken(Broken::SeveralDisks) => false,
        Kind::Broken(_) => {
            is_beside && content.split(' ').count() <= 9 && !content.contains([':', '['])
                || is_beside
                    && content.starts_with(|c: char| c.is_ascii_digit() || c == '[')
                    && content.len() < 24
        }
        _ => false,
    }
}

impl<'a> List<'a> {
    fn new(
        number: usize,
        piece: &Piece,
        written: &'a Written,
        is_bracketed: bool,
        aside: usize,
        content: &str,
    ) -> Self {
        let step = step_of(piece, written);
        let is_titled = written.disk.is_none() && written.lead.is_some() && content.contains(':');
        Self {
            pieces: vec![number],
            moves: vec![written],
            first_step: step,
            last_step: step,
            is_bracketed,
            is_titled,
            has_asides: false,
            has_gap: false,
            aside,
            start: piece.start,
            first_move: piece.start + written.core.start,
            end: piece.end(),
        }
    }

    fn push(&mut self, number: usize, piece: &Piece, written: &'a Written) {
        self.pieces.push(number);
        self.moves.push(written);
        (self.last_step, self.end) = (step_of(piece, written), piece.end());
    }

    fn add_gap(&mut self, number: usize, piece: &Piece) {
        self.pieces.push(number);
        (self.has_gap, self.end) = (true, piece.end());
    }

    fn is_next_step(&self, line: &str) -> bool {
        let next = self.last_step.and_then(|last| last.checked_add(1));
        self.moves[0].step.is_some() && next.is_some() && step_number(line) == next
    }

    fn append(&mut self, next: Self) {
        self.has_asides |= self.moves.len() < 3 && self.end < next.start;
        self.has_gap |= next.has_gap;
        self.pieces.extend(next.pieces);
        self.moves.extend(next.moves);
        (self.last_step, self.end) = (next.last_step, next.end);
    }

    /// Arrows and sentences may be mixed, as long as each says what it is.
    fn is_written_like(&self, other: &Self) -> bool {
        let kind = |written: &Written| match written.notation {
            "arrow" | "sentence" => ("words", false),
            notation => (notation, written.lead.is_some() || written.disk.is_some()),
        };
        kind(self.moves[0]) == kind(other.moves[0])
    }

    fn runs_into(&self, next: &Self) -> bool {
        // A number that is not called a step may be the disk, unless it has counted the moves.
        let counts = self.moves[0].step.is_some()
            || (self.moves.len() >= 3 && self.last_step >= Some(self.moves.len() as u32));
        let restarts = counts
            && next
                .first_step
                .is_some_and(|step| step <= 1 && self.last_step > Some(step));
        let is_heading = |line: &Self, of: &Self| {
            line.moves.len() == 1 && line.is_titled && of.moves[0].disk.is_some()
        };
        let is_next_line =
            self.end == next.start && !is_heading(self, next) && !is_heading(next, self);
        self.is_written_like(next)
            && !next.is_bracketed
            && !restarts
            && (is_next_line || self.moves[0].opening == next.moves[0].opening)
    }

    /// After a heading or a remark, a list may go on where it left off.
    fn goes_on_with(&self, next: &Self, is_correction: bool) -> bool {
        let (first, next_first) = (self.moves[0], next.moves[0]);
        let follows = match (self.last_step, next.first_step) {
            (_, Some(1)) if is_correction => false,
            // Each part of a list may count from 1.
            (Some(_), Some(1)) if first.step.is_some() => !self.is_restarted_by(next),
            // A step that comes again is a correction.
            (Some(last), Some(step)) if first.step.is_some() => {
                let redoes_end = next.last_step >= Some(last) && next.aside <= 3;
                // Steps that are missing do not make the rest a list of its own.
                let is_later = step > last && (step - last == 1 || next.moves.len() > 1);
                is_later || (step > 1 && step <= last && (redoes_end || is_correction))
            }
            (Some(last), Some(step)) => step.checked_sub(last) == Some(1),
            (None, None) => {
                !self.is_restarted_by(next)
                    || (next.moves.len() == 1 && (self.moves.len() == 1 || self.has_asides))
            }
            _ => false,
        };
        let is_near =
            next.aside <= LONGEST_ASIDE || (first.notation == "table" && self.last_step.is_some());
        is_near
            && follows
            && self.is_written_like(next)
            && first.opening == next_first.opening
            && !self.is_bracketed
            && !next.is_bracketed
    }

    /// Every attempt at one puzzle first takes the smallest disk off the same peg.
    fn is_restarted_by(&self, next: &Self) -> bool {
        let source = |list: &Self| list.moves[0].from.as_ref().map(|from| from.text.clone());
        let disk = next.moves[0].disk.as_ref().or(next.moves[0].lead.as_ref());
        source(self) == source(next) && disk.is_none_or(|disk| &*disk.text == "1")
    }

    /// Whether it can be a whole answer, and is no sample of the later one.
    fn stands_before(&self, later: &Self) -> bool {
        let mut pairs = self.moves.iter().zip(&later.moves);
        let is_opening_of_later = self.moves.len() < later.moves.len()
            && pairs.all(|(own, other)| own.agrees_with(other));
        self.moves.len() > 1 && !self.has_gap && !is_opening_of_later
    }

    /// A lone move in prose, or some of this list's moves in other words, only comment on it.
    fn is_quoted_by(&self, later: &Self) -> bool {
        let mut own = self.moves.iter().map(|written| &written.to.text);
        let is_excerpt = later.moves.len() < self.moves.len()
            && later
                .moves
                .iter()
                .all(|quoted| own.contains(&&quoted.to.text));
        let is_reworded = !self.is_written_like(later) || self.is_bracketed;
        let is_lone = later.moves.len() == 1 && (self.moves.len() > 1 || self.is_bracketed);
        // Bare values are no prose, so they are an answer of their own unless they number their lines.
        let is_prose = matches!(later.moves[0].notation, "arrow" | "sentence")
            || later.first_step.is_some()
            || later.moves.len() == 1
            || later.moves[0].position.is_some()
            || later
                .moves
                .iter()
                .all(|written| !written.remarks.is_empty());
        !later.is_bracketed && (is_lone || (is_excerpt && is_reworded && is_prose))
    }
}

/// A leading number in a tuple is more often the disk.
fn step_of(piece: &Piece, written: &Written) -> Option<u32> {
    piece
        .counter
        .filter(|_| written.step.is_some() || written.notation != "bare")
}
