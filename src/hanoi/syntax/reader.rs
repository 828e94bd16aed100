//! Reads a stretch of text into a block of pieces. A script repeats a few dozen lines, so only a
//! new one is lexed.

use super::choice::{Choice, opening};
use super::cut::{self, CLOSING, CUTTERS, Cutter, OPENING, nesting};
use super::grammar::Parser;
use super::memo::{Lexed, Memo};
use super::notation::{Found, Reading};
use super::phrase::Phrase;
use super::shape::{Broken, Kind, SettingLine, Shape, Word, Written};
use super::strip;
use super::vocabulary::{Cue, number_in};
use crate::text::{Span, line_length};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::sync::Arc;

/// No move is longer, so a longer piece is not lexed.
pub const LONGEST_PIECE: usize = 1000;
const LONGEST_RESTATED: usize = 120;
const MOST_REMEMBERED: usize = 1 << 12;

/// Some pieces in a row. It stands alone, so an edit elsewhere leaves it as it is.
#[derive(Default)]
pub struct Block {
    pub length: usize,
    /// Each with the number of pieces that have it.
    pub shapes: Vec<(Shape, usize)>,
    /// Indices of shapes.
    pub pieces: Vec<u32>,
    /// The value of each counter, for the moves that have one.
    pub counters: Vec<u32>,
}

/// A shape's index, and the value of its counter.
type Entry = (u32, Option<u32>);

pub struct Reader<'a> {
    choice: &'a Choice,
    /// `None` where settings have no effect, which spares the parse.
    parser: Option<Parser>,
    /// Only for answers, of which there are many alike.
    memo: Option<Memo>,
    lines: FxHashMap<&'a [u8], Entry>,
    parts: FxHashMap<&'a str, Entry>,
    /// By a hash of the shape.
    indices: FxHashMap<u64, u32>,
    block: Block,
}

impl Block {
    pub fn push(&mut self, shape: Shape, counter: Option<u32>) {
        self.pieces.push(self.shapes.len() as u32);
        self.length += shape.length;
        self.counters.extend(
            shape
                .written()
                .and_then(Written::counter)
                .map(|_| counter.unwrap_or(0)),
        );
        self.shapes.push((shape, 1));
    }
}

impl<'a> Reader<'a> {
    pub fn read(text: &'a str, choice: &'a Choice, reads_settings: bool) -> Block {
        let (lines, parts, indices, block) = Default::default();
        let mut reader = Self {
            choice,
            parser: reads_settings.then(Parser::new),
            memo: (!reads_settings).then(|| Memo::take(choice.fingerprint())),
            lines,
            parts,
            indices,
            block,
        };
        let (mut rest, mut length) = (text, 0);
        while !rest.is_empty() {
            // Most lines are as long as the one before, which saves looking for the end.
            let guess = rest
                .as_bytes()
                .get(..length)
                .filter(|line| line.ends_with(b"\n"));
            match guess.and_then(|line| reader.lines.get(line)) {
                Some(&entry) => reader.add(entry),
                None => length = reader.add_statement(rest),
            }
            rest = &rest[length..];
        }
        reader.block.pieces.shrink_to_fit();
        Block {
            length: text.len(),
            ..reader.block
        }
    }

    #[inline]
    fn add(&mut self, (index, counter): Entry) {
        self.block.shapes[index as usize].1 += 1;
        self.block.pieces.push(index);
        if let Some(counter) = counter {
            self.block.counters.push(counter);
        }
    }

    /// Says how much of `rest` it took.
    fn add_statement(&mut self, rest: &'a str) -> usize {
        let line = &rest[..line_length(rest).1];
        if let Some(&entry) = self.lines.get(line.as_bytes()) {
            self.add(entry);
            return line.len();
        }
        let may_go_on = line.len() < LONGEST_PIECE && cut::may_go_on(line);
        let statement = if may_go_on {
            &rest[..cut::statement_length(rest)]
        } else {
            line
        };
        if statement.len() > line.len() {
            let entry = self.part(statement);
            if self.is_move(entry) {
                self.add(entry);
                return statement.len();
            }
        }
        let content = line[..strip::comment(line).unwrap_or(line.len())].trim_end();
        // A list of tuples is the commonest long text, so it is not lexed whole first.
        if !(is_list_of_tuples(content) && self.add_list(line, content, CUTTERS[0])) {
            let entry = self.entry(line, true);
            let is_unread = matches!(
                self.block.shapes[entry.0 as usize].0.kind,
                Kind::Text | Kind::Broken(_)
            );
            if !(is_unread
                && CUTTERS
                    .into_iter()
                    .any(|cutter| self.add_list(line, content, cutter)))
            {
                self.add(entry);
                if !may_go_on && self.lines.len() < MOST_REMEMBERED {
                    self.lines.insert(line.as_bytes(), entry);
                }
            }
        }
        line.len()
    }

    /// Adds the pieces of a line, if its first two show it to be a list of moves.
    fn add_list(&mut self, line: &'a str, content: &'a str, cutter: Cutter) -> bool {
        let mut pieces = cut::pieces(content, cutter);
        let Some((first, second)) = pieces
            .next()
            .zip(pieces.next())
            .filter(|(first, _)| could_be_move(first))
        else {
            return false;
        };
        let opening = self.part(first);
        if !self.is_move(opening) {
            return false;
        }
        let next = self.part(second);
        let is_tuple = first.contains(OPENING) && first.contains(',');
        let ends_list =
            is_tuple && (first.matches(CLOSING).count() > 1 || second.starts_with(['.', '…', '[']));
        if !self.is_move(next) && !ends_list {
            return false;
        }
        self.add(opening);
        self.add(next);
        for piece in pieces
            .chain([&line[content.len()..]])
            .filter(|piece| !piece.is_empty())
        {
            let entry = self.part(piece);
            self.add(entry);
        }
        true
    }

    fn is_move(&self, entry: Entry) -> bool {
        self.block.shapes[entry.0 as usize].0.written().is_some()
    }

    #[inline]
    fn part(&mut self, piece: &'a str) -> Entry {
        if let Some(&entry) = self.parts.get(piece) {
            return entry;
        }
        let entry = self.entry(piece, false);
        if self.parts.len() < MOST_REMEMBERED {
            self.parts.insert(piece, entry);
        }
        entry
    }

    fn entry(&mut self, piece: &str, is_line: bool) -> Entry {
        let (shape, hash, counter) = self.lex(piece, is_line);
        let next = self.block.shapes.len() as u32;
        let mut index = *self.indices.entry(hash).or_insert(next);
        if self
            .block
            .shapes
            .get(index as usize)
            .is_none_or(|(known, _)| *known != shape)
        {
            index = next;
            self.block.shapes.push((shape, 0));
        }
        (index, counter)
    }

    fn lex(&mut self, piece: &str, is_line: bool) -> Lexed {
        if let Some(known) = self.memo.as_ref().and_then(|memo| memo.get(piece, is_line)) {
            return known.clone();
        }
        let shape = self.shape(piece, is_line);
        let counter = shape
            .written()
            .and_then(Written::counter)
            .and_then(|span| number_in(&piece[span.clone()]))
            .map(|counter| counter.try_into().unwrap_or(u32::MAX));
        let hash = FxBuildHasher.hash_one(&shape);
        let lexed = (shape, hash, counter);
        if let Some(memo) = &mut self.memo {
            memo.remember(piece, is_line, &lexed);
        }
        lexed
    }

    fn shape(&mut self, piece: &str, is_line: bool) -> Shape {
        let is_heading = is_line && self.choice.is_heading(piece.trim_end_matches(['\r', '\n']));
        let comment = strip::comment(piece)
            .filter(|_| !is_heading)
            .map(|start| start..piece.trim_end().len());
        let before = piece[..comment
            .as_ref()
            .map_or(piece.len(), |comment| comment.start)]
            .trim_end();
        let text = before.trim_start();
        let start = if text.is_empty() {
            0
        } else {
            before.len() - text.len()
        };
        let setting = self
            .parser
            .as_mut()
            .filter(|_| is_line && text.len() <= LONGEST_PIECE)
            .and_then(|parser| parser.setting(text));
        let kind = match setting {
            _ if is_heading => Kind::Heading,
            Some(line) => Kind::Setting(SettingLine {
                keyword: shifted(line.keyword, start),
                value: shifted(line.value, start),
                ..line
            }),
            None if is_blank(text) => Kind::Blank,
            None => self.kind(text, start),
        };
        let line_ends = memchr::memchr2_iter(b'\r', b'\n', piece.as_bytes())
            .filter(|&at| !piece[at..].starts_with("\r\n"))
            .count();
        Shape {
            length: piece.len(),
            line_ends: line_ends as u32,
            content: start..start + text.len(),
            comment,
            nesting: nesting(text),
            kind,
        }
    }

    fn kind(&self, text: &str, start: usize) -> Kind {
        let phrase = Phrase::new(&text[..text.floor_char_boundary(LONGEST_PIECE)]);
        match self.choice.read(&phrase) {
            (_, Reading::Move(_) | Reading::Stacks(_)) if text.len() > LONGEST_PIECE => {
                Kind::Broken(Broken::Ambiguous)
            }
            (notation, Reading::Move(found)) => {
                Kind::Move(Arc::new(written(notation, &phrase, found, start)))
            }
            (_, Reading::Stacks(_)) => Kind::Stacks,
            _ if let Some(written) = self.restated(&phrase, start) => Kind::Move(Arc::new(written)),
            (_, Reading::Broken(why)) => Kind::Broken(why),
            (_, Reading::NotMine) => Kind::Text,
        }
    }

    /// One move as an arrow and in words, as in `Move disk 1 from A to C (A → C)`.
    fn restated(&self, phrase: &Phrase, start: usize) -> Option<Written> {
        let has_both = phrase.has(Cue::Arrow) && phrase.has(Cue::To);
        if !has_both || phrase.text.len() > LONGEST_RESTATED {
            return None;
        }
        let read = |span: Span| {
            let part = Phrase::new(phrase.text[span.clone()].trim_end());
            match self.choice.read(&part) {
                (notation, Reading::Move(found)) if found.is_sure => {
                    Some(written(notation, &part, found, start + span.start))
                }
                _ => None,
            }
        };
        let mut joints = phrase
            .tokens()
            .iter()
            .filter(|token| token.cue.is_one_of("(:-–—|"));
        joints.find_map(|joint| {
            let mut first = read(0..joint.span.start)?;
            let second = read(joint.span.end..phrase.text.len())?;
            let is_restated = first.notation != second.notation && first.agrees_with(&second);
            first
                .remarks
                .push(shifted(joint.span.start..phrase.text.len(), start));
            let (disk, lead) = (first.disk.or(second.disk), first.lead);
            is_restated.then_some(Written {
                disk,
                lead,
                ..first
            })
        })
    }
}

fn written(notation: &'static str, phrase: &Phrase, found: Found, start: usize) -> Written {
    let shift = |span: Span| shifted(span, start);
    let word = |span: Span| Word {
        text: phrase.text[span.clone()].into(),
        span: shift(span),
    };
    // These two read the whole piece, and not what stripping leaves of it.
    let is_unstripped = notation == "table" || notation == "keys";
    let prompt = phrase.prompt.clone().filter(|_| !is_unstripped);
    let mut step = found.step.or(phrase
        .step
        .clone()
        .filter(|_| notation != "table" && notation != "pddl"));
    let (mut lead, mut disk) = (found.lead, found.disk);
    match (&step, &disk) {
        (None, Some(_)) => step = lead.take(),
        (Some(_), None) => disk = lead.take(),
        _ => {}
    }
    let in_cells = found
        .stacks
        .first()
        .zip(found.stacks.last())
        .map(|(first, last)| first.span.start..last.span.end);
    let position = in_cells.or(phrase
        .position
        .as_ref()
        .map(|(span, _)| span.clone())
        .filter(|_| !is_unstripped));
    let opens_with_prompt = prompt
        .as_ref()
        .filter(|prompt| step.as_ref().is_none_or(|step| step.start > prompt.start));
    let core = opens_with_prompt.map_or(0, |prompt| prompt.end)
        ..found
            .tail
            .as_ref()
            .map_or(phrase.text.len(), |tail| tail.start);
    Written {
        notation,
        step: step.map(shift),
        // A long number is no disk, and leaving it out lets its lines share a shape.
        lead: lead.map(word).map(|lead| {
            if lead.text.len() > 2 {
                Word {
                    text: "999".into(),
                    ..lead
                }
            } else {
                lead
            }
        }),
        disk: disk.map(word),
        from: found.from.map(word),
        source: found.source,
        to: word(found.to),
        core: shift(without_list_marks(phrase.text, core)),
        remarks: prompt
            .into_iter()
            .chain(found.extras)
            .chain(found.tail)
            .map(shift)
            .collect(),
        position: position.map(shift),
        describes_disk: (1..phrase.len())
            .any(|index| phrase.cue(index) == Cue::Disk && phrase.cue(index - 1) == Cue::Word),
        opening: opening(phrase)
            .filter(|word| word.len() > 2)
            .map_or(0, |word| FxBuildHasher.hash_one(word) as u32),
    }
}

/// Leaves out the commas and brackets that belong to the list around a move.
fn without_list_marks(text: &str, mut span: Span) -> Span {
    loop {
        let inner = &text[span.clone()];
        let (_, depth) = nesting(inner);
        let is_doubled = inner.starts_with('[')
            && inner[1..].trim_start().starts_with(OPENING)
            && inner.ends_with(']')
            && depth == 0;
        if inner.starts_with(char::is_whitespace) {
            span.start = span.end - inner.trim_start().len();
        } else if inner.ends_with(char::is_whitespace) {
            span.end = span.start + inner.trim_end().len();
        } else if inner.starts_with(OPENING) && (depth > 0 || is_doubled) {
            span.start += 1;
        } else if inner.ends_with(CLOSING) && depth < 0
            || inner.ends_with([',', ';']) && inner.contains(OPENING)
        {
            span.end -= 1;
        } else {
            return span;
        }
    }
}

fn shifted(span: Span, by: usize) -> Span {
    span.start + by..span.end + by
}

/// Two tuples or more, and not a position, which never has a number twice.
fn is_list_of_tuples(content: &str) -> bool {
    let mut seen = 0u16;
    let bytes = content.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut lone_digits = (0..bytes.len())
        .filter(|&at| is_digit(at) && !is_digit(at.wrapping_sub(1)) && !is_digit(at + 1));
    let mut has_repeat = || {
        lone_digits.any(|at| {
            let bit = 1 << (bytes[at] - b'0');
            let is_seen = seen & bit != 0;
            seen |= bit;
            is_seen
        })
    };
    content.trim_start().starts_with('[') && has_repeat() && !content.contains("[]")
}

/// Cheap enough to ask of every clause of a long text, so that few have to be lexed on trial.
fn could_be_move(piece: &str) -> bool {
    piece.len() <= 120
        && (piece.len() <= 4
            || piece
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .nth(1)
                .is_some()
            || piece.contains(OPENING)
            || piece.contains('"'))
}

fn is_blank(text: &str) -> bool {
    let fence = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    let is_fence = fence.is_some_and(|tag| tag.chars().all(char::is_alphanumeric));
    let is_rule = text
        .chars()
        .all(|c| "[](){},;:|+*_=~`$\\ \t\r\n-─━═".contains(c));
    let opens_list = text.ends_with(OPENING)
        && !text.contains(|c: char| c.is_ascii_digit() || CLOSING.contains(&c) || c == '>');
    is_fence || is_rule || opens_list || text == "moves:"
}
