//! The lists of an answer: all that is inside one pair of brackets, or moves that follow each other.

use super::echoes;
use super::phrases::is_trace;
use crate::hanoi::syntax::guess::cut::{OPENING, nesting};
use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Broken, ParsedMove, PieceKind};
use crate::hanoi::syntax::{Notation, Size};
use crate::text::Span;
use itertools::Itertools;

pub struct Candidate<'a> {
    /// Its moves, with the positions and the slips among them.
    pub pieces: Vec<Piece<'a>>,
    /// There is at least one.
    pub moves: Vec<&'a ParsedMove>,
    /// The numbers of its first and its last step, if it has any.
    pub first_step: Option<u32>,
    pub last_step: Option<u32>,
    /// From its first move, after any prompt, to the end of its last piece.
    pub span: Span,
    pub is_bracketed: bool,
    /// It starts in the middle of a sentence.
    pub is_in_prose: bool,
    /// Other text stands between its first moves.
    pub is_spread: bool,
}

/// The lists of a script, in order.
pub fn find<'a>(script: &'a Script, text: &str) -> Vec<Candidate<'a>> {
    let mut pieces = echoes::without_echoes(script, text).into_iter().peekable();
    let mut lists = Vec::<Candidate>::new();
    let mut depth = 0;
    // The piece of other text that last came after a list.
    let mut prose: Option<Piece> = None;
    while let Some(piece) = pieces.next() {
        let content = &text[piece.content()];
        let open = lists
            .last_mut()
            .filter(|last| prose.is_none() && !last.is_bracketed);
        match (&piece.shape.kind, open) {
            (PieceKind::Move(_), _) if depth > 0 || opens_list(&piece, content) => {
                let mut list = Candidate::new(piece, text);
                list.is_bracketed = true;
                depth += piece.shape.nesting.change;
                while let Some(inside) = pieces.next_if(|next| depth > 0 && !is_fence(next, text)) {
                    depth += inside.shape.nesting.change;
                    list.push(inside);
                }
                lists.push(list);
                prose = None;
            }
            (PieceKind::Move(_), open) => {
                let mut list = Candidate::new(piece, text);
                match open.filter(|last| last.runs_into(&list, text)) {
                    Some(last) => last.append(list),
                    None => {
                        let first_line = prose.filter(|above| {
                            above.end() == piece.start && is_first_line(above, text)
                        });
                        list.pieces.splice(..0, first_line);
                        lists.push(list);
                    }
                }
                prose = None;
            }
            (PieceKind::Blank, _)
                if !is_fence(&piece, text) && !text[piece.span()].starts_with('#') =>
            {
                if depth > 0 || opens_list(&piece, content) {
                    depth = (depth + piece.shape.nesting.change).max(0);
                }
                continue;
            }
            (PieceKind::Text | PieceKind::Broken(_), _) if is_trace(content) => continue,
            (_, Some(last)) if last.takes(&piece, text) => {
                last.last_step = last.next_step_in(content).or(last.last_step);
                last.push(piece);
            }
            _ => prose = Some(piece),
        }
        depth = 0;
    }
    lists
}

/// The printed positions of an answer that has no moves. Two or three in prose only show the task.
pub fn positions(script: &Script) -> Vec<Piece<'_>> {
    let stacks = script
        .pieces()
        .filter(|piece| piece.shape.kind == PieceKind::Stacks)
        .collect_vec();
    let has_prose = script
        .pieces()
        .any(|piece| piece.shape.kind == PieceKind::Text);
    if stacks.len() > 3 || !has_prose {
        stacks
    } else {
        Vec::new()
    }
}

impl<'a> Candidate<'a> {
    fn new(piece: Piece<'a>, text: &str) -> Self {
        let parsed = piece.parsed_move().expect("a list starts with a move");
        let prompt = text[piece.start..piece.start + parsed.core.start]
            .trim_end_matches(|c: char| !c.is_alphanumeric() && !":=".contains(c));
        let is_lead_in = |remark: &Span| {
            (parsed.core.start..parsed.to.span.start).contains(&remark.start)
                && text[piece.absolute(remark)].split(' ').count() > 2
        };
        Self {
            pieces: vec![piece],
            moves: vec![parsed],
            first_step: step_of(&piece),
            last_step: step_of(&piece),
            span: piece.start + parsed.core.start..piece.end(),
            is_bracketed: false,
            is_in_prose: prompt.ends_with(char::is_alphabetic)
                || (parsed.step.is_none() && parsed.remarks.iter().any(is_lead_in)),
            is_spread: false,
        }
    }

    pub fn first(&self) -> &'a ParsedMove {
        self.moves[0]
    }

    pub fn has_gap(&self) -> bool {
        self.pieces
            .iter()
            .any(|piece| matches!(piece.shape.kind, PieceKind::Text | PieceKind::Broken(_)))
    }

    fn push(&mut self, piece: Piece<'a>) {
        self.span.end = piece.end();
        if piece.shape.kind != PieceKind::Blank {
            self.pieces.push(piece);
        }
        if let Some(parsed) = piece.parsed_move() {
            self.moves.push(parsed);
            self.last_step = step_of(&piece);
        }
    }

    pub fn append(&mut self, next: Self) {
        self.is_spread |= self.moves.len() < 3 && self.span.end < next.pieces[0].start;
        self.pieces.extend(next.pieces);
        self.moves.extend(next.moves);
        self.last_step = next.last_step;
        self.span.end = next.span.end;
    }

    /// Arrows and sentences may be mixed, as long as each says what it is.
    pub fn is_written_like(&self, other: &Self) -> bool {
        let kind = |parsed: &ParsedMove| match parsed.notation {
            Notation::Arrow | Notation::Sentence => (Notation::Arrow, false),
            notation => (notation, parsed.lead.is_some() || parsed.disk.is_some()),
        };
        kind(self.first()) == kind(other.first())
    }

    /// Whether a move, with no other text before it, is the next of this list.
    fn runs_into(&self, next: &Self, text: &str) -> bool {
        let length = self.moves.len();
        let piece = next.pieces[0];
        // A number that is not called a step may be the disk, unless it has counted the moves.
        let counts =
            self.first().step.is_some() || (length >= 3 && self.last_step >= Some(length as u32));
        let restarts = counts
            && next
                .first_step
                .is_some_and(|step| step <= 1 && self.last_step > Some(step));
        // The number of a title such as `Phase 2: Move the largest disk from A to C` is no disk.
        let heads = |line: &Self, list: &Self| {
            let has_numbered_disk = |list: &Self| {
                list.first()
                    .disk
                    .as_ref()
                    .is_some_and(|disk| Size::of(&disk.text).is_none())
            };
            let is_titled = !has_numbered_disk(line)
                && line.first().counter().is_some()
                && text[line.pieces[0].content()].contains(':');
            line.moves.len() == 1 && is_titled && has_numbered_disk(list)
        };
        let is_next_line =
            self.is_just_above(&piece, text) && !heads(self, next) && !heads(next, self);
        // In `In short: A -> B, A -> C` a list of its own starts.
        let opens_own = text[piece.start..next.span.start].contains(':')
            && text[piece.content()].ends_with([',', ';'])
            && piece.shape.line_ends == 0;
        self.is_written_like(next)
            && !restarts
            && !opens_own
            && (is_next_line || self.first().opening == next.first().opening)
    }

    fn is_just_above(&self, piece: &Piece, text: &str) -> bool {
        let is_line_done = text[..self.span.end].ends_with(['\n', '\r']);
        let between = &text[self.span.end..piece.start];
        between.is_empty()
            || (!is_line_done && between.trim().is_empty() && between.lines().count() == 1)
    }

    /// The number of a line, if that is this list's next.
    fn next_step_in(&self, line: &str) -> Option<u32> {
        let next = self
            .first()
            .step
            .as_ref()
            .and(self.last_step?.checked_add(1));
        next.filter(|_| step_number(line) == next)
    }

    /// Whether a piece that is no move belongs here: a position, or a slip that must be reported.
    fn takes(&self, piece: &Piece, text: &str) -> bool {
        let content = &text[piece.content()];
        match &piece.shape.kind {
            PieceKind::Text | PieceKind::Broken(_) if self.next_step_in(content).is_some() => true,
            PieceKind::Stacks | PieceKind::Broken(Broken::Elision) => true,
            _ => self.is_just_above(piece, text) && is_slip(piece, content),
        }
    }
}

fn is_fence(piece: &Piece, text: &str) -> bool {
    piece.shape.kind == PieceKind::Blank
        && ["```", "~~~"]
            .iter()
            .any(|fence| text[piece.content()].starts_with(fence))
}

/// Whether it has a square bracket that is not part of a remark or a position after a move.
fn opens_list(piece: &Piece, content: &str) -> bool {
    let (Some(bracket), parsed) = (content.find('['), piece.parsed_move()) else {
        return false;
    };
    let is_nested = content[bracket + 1..].trim_start().starts_with(OPENING);
    let is_before_move = parsed.is_none_or(|parsed| {
        parsed.position.is_none() && piece.shape.content.start + bracket < parsed.to.span.end
    });
    (is_nested || nesting(&content[bracket..]).change > 0)
        && is_before_move
        && !content[..bracket].ends_with(['(', '\\'])
}

/// A line that was meant to be a move, and is no sentence about one.
fn is_slip(piece: &Piece, content: &str) -> bool {
    /// A move in words, with its step, takes fewer words than this.
    const SENTENCE: usize = 10;
    let is_terse = content.split(' ').count() < SENTENCE;
    let is_aside = content.trim_start_matches(['*', '_']).starts_with('(')
        && content.contains(char::is_lowercase)
        && !content.starts_with("(move");
    let starts_as_move = content.starts_with(|c: char| c.is_ascii_digit() || c == '[' || c == '|');
    match &piece.shape.kind {
        PieceKind::Broken(Broken::Elision | Broken::SeveralDisks) => false,
        PieceKind::Broken(Broken::Contradicted | Broken::TwoGroups) => true,
        PieceKind::Broken(_) if is_aside => false,
        PieceKind::Broken(_) => is_terse && (starts_as_move || !content.contains([':', '['])),
        _ => false,
    }
}

/// Whether a line just above a list is its first move, and broken.
fn is_first_line(piece: &Piece, text: &str) -> bool {
    let content = &text[piece.content()];
    let is_one_move = !matches!(
        piece.shape.kind,
        PieceKind::Broken(Broken::Elision | Broken::SeveralDisks)
    );
    is_slip(piece, content)
        || (matches!(piece.shape.kind, PieceKind::Broken(_))
            && is_one_move
            && step_number(content).is_some())
}

/// The step number of a move. A leading number in a tuple is more often the disk, so it is none.
fn step_of(piece: &Piece) -> Option<u32> {
    let parsed = piece.parsed_move()?;
    piece
        .counter
        .filter(|_| parsed.step.is_some() || parsed.notation != Notation::Bare)
}

/// The number of a line that starts with one, such as `3.`, `Step 3:` or `| 3 |`.
fn step_number(line: &str) -> Option<u32> {
    let line = line.trim_start_matches(['*', '-', ' ', '|']);
    let (digits, _) = line
        .strip_prefix("Step ")
        .unwrap_or(line)
        .split_once(['.', ')', ':', '|'])?;
    digits.trim_end_matches([' ', '*']).parse().ok()
}
