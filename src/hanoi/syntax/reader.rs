//! Reads a stretch of text into a block of pieces. A script repeats a few dozen lines, so only a
//! new one is lexed.

use super::choice::Choice;
use super::cut::{self, CLOSING, CUTTERS, OPENING};
use super::memo::{Lexed, Memo};
use super::recognise::{LONGEST_PIECE, Recogniser};
use super::shape::{Broken, Kind, Shape, Written};
use super::strip;
use super::vocabulary::number_in;
use crate::text::line_length;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::ops::Range;

const MOST_REMEMBERED: usize = 1 << 12;
const USUAL_SHAPES: usize = 100;
const USUAL_PIECES: usize = 1 << 11;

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

/// Where in the block the pieces of one line are, and their counters.
#[derive(Clone)]
struct Run {
    pieces: Range<usize>,
    counters: Range<usize>,
}

pub struct Reader<'a> {
    recogniser: Recogniser<'a>,
    /// Only for answers, of which there are many alike.
    memo: Option<Memo>,
    lines: FxHashMap<&'a [u8], Entry>,
    /// The lines that list several moves.
    lists: FxHashMap<&'a str, Run>,
    parts: FxHashMap<&'a str, Entry>,
    /// For each cutter, pieces with the first byte of the next, which shows that they end there.
    listed: [FxHashMap<&'a [u8], Entry>; CUTTERS.len()],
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

    fn repeat(&mut self, run: Run) {
        for &index in &self.pieces[run.pieces.clone()] {
            self.shapes[index as usize].1 += 1;
        }
        self.pieces.extend_from_within(run.pieces);
        self.counters.extend_from_within(run.counters);
    }
}

impl<'a> Reader<'a> {
    pub fn read(text: &'a str, choice: &'a Choice, reads_settings: bool) -> Block {
        // Growing step by step would cost a short answer more than reading it does.
        let distinct = (text.len() / 32).min(USUAL_SHAPES);
        let mut reader = Self {
            recogniser: Recogniser::new(choice, reads_settings),
            memo: (!reads_settings).then(|| Memo::take(choice.fingerprint())),
            lines: FxHashMap::with_capacity_and_hasher(distinct, FxBuildHasher),
            lists: FxHashMap::default(),
            parts: FxHashMap::with_capacity_and_hasher(distinct, FxBuildHasher),
            listed: Default::default(),
            indices: FxHashMap::with_capacity_and_hasher(distinct, FxBuildHasher),
            block: Block {
                shapes: Vec::with_capacity(distinct),
                pieces: Vec::with_capacity((text.len() / 8).min(USUAL_PIECES)),
                ..Block::default()
            },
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
        } else if let Some(run) = self.lists.get(line) {
            self.block.repeat(run.clone());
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
        let (pieces, counters) = (self.block.pieces.len(), self.block.counters.len());
        let whole = self.add_line(line);
        // What such a line means depends on those below it.
        if !may_go_on && self.lines.len() + self.lists.len() < MOST_REMEMBERED {
            let run = Run {
                pieces: pieces..self.block.pieces.len(),
                counters: counters..self.block.counters.len(),
            };
            match whole {
                Some(entry) => _ = self.lines.insert(line.as_bytes(), entry),
                None => _ = self.lists.insert(line, run),
            }
        }
        line.len()
    }

    /// Gives its entry, unless it is a list and so has several.
    fn add_line(&mut self, line: &'a str) -> Option<Entry> {
        let content = line[..strip::comment(line).unwrap_or(line.len())].trim_end();
        // A list of tuples is the commonest long text, so it is not lexed whole first.
        if is_list_of_tuples(content) && self.add_list(line, content, cut::BY_TUPLE) {
            return None;
        }
        let entry = self.entry(line, true);
        let may_be_list = match &self.block.shapes[entry.0 as usize].0.kind {
            // Cut in two, the half that is right would pass.
            Kind::Broken(Broken::Contradicted) => false,
            kind => matches!(kind, Kind::Text | Kind::Broken(_)),
        };
        if may_be_list && (0..CUTTERS.len()).any(|cutter| self.add_list(line, content, cutter)) {
            return None;
        }
        self.add(entry);
        Some(entry)
    }

    /// Adds the pieces of a line, if its first two show it to be a list of moves.
    fn add_list(&mut self, line: &'a str, content: &'a str, cutter: usize) -> bool {
        let mut pieces = cut::pieces(content, CUTTERS[cutter]);
        let first = pieces
            .next()
            .filter(|first| first.len() < content.len() && could_be_move(first));
        let Some((first, second)) = first.and_then(|first| Some((first, pieces.next()?))) else {
            return false;
        };
        let opening = self.part(first);
        if !self.is_move(opening) {
            return false;
        }
        let next = self.part(second);
        if !self.is_move(next) && !ends_list(first, second) {
            return false;
        }
        self.add(opening);
        self.add(next);
        let rest = &content[first.len() + second.len()..];
        self.add_rest_of_list(rest, cutter, second.len());
        if line.len() > content.len() {
            let ending = self.part(&line[content.len()..]);
            self.add(ending);
        }
        true
    }

    /// `length` is that of the piece before.
    fn add_rest_of_list(&mut self, mut rest: &'a str, cutter: usize, mut length: usize) {
        if self.listed[cutter].is_empty() {
            self.listed[cutter].reserve(self.parts.capacity());
        }
        while !rest.is_empty() {
            // As with lines, most pieces are as long as the one before.
            let guess = rest.as_bytes().get(..=length);
            match guess.and_then(|piece| self.listed[cutter].get(piece)) {
                Some(&entry) => self.add(entry),
                None => length = self.add_listed(rest, cutter),
            }
            rest = &rest[length..];
        }
    }

    /// Says how much of `rest` it took.
    fn add_listed(&mut self, rest: &'a str, cutter: usize) -> usize {
        let length = CUTTERS[cutter](rest);
        let entry = self.part(&rest[..length]);
        self.add(entry);
        let is_cut_sure =
            rest[length..].starts_with(|c: char| OPENING.contains(&c) || c.is_ascii_alphanumeric());
        if is_cut_sure && self.listed[cutter].len() < MOST_REMEMBERED {
            self.listed[cutter].insert(&rest.as_bytes()[..=length], entry);
        }
        length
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
        let shape = self.recogniser.shape(piece, is_line);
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
}

/// Whether `first` is a tuple that closes its list, or is followed by a gap or a broken tuple.
fn ends_list(first: &str, second: &str) -> bool {
    let is_tuple = first.contains(OPENING) && first.contains(',');
    is_tuple && (first.matches(CLOSING).count() > 1 || second.starts_with(['.', '…', '[']))
}

/// Two tuples or more, with no words. It is not a position, which never has a number twice.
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
    let list = content.trim_ascii_start();
    let list = list.strip_prefix("moves = [").unwrap_or(list);
    let Some(inside) = list.strip_prefix('[') else {
        return false;
    };
    has_repeat() && !has_words_or_stacks(inside.as_bytes())
}

/// It looks at every byte without stopping, so that the compiler can do many at once.
fn has_words_or_stacks(list: &[u8]) -> bool {
    let is_of_word = |byte: u8| (byte == b':') | byte.is_ascii_lowercase();
    let has_words = list.iter().fold(false, |any, &byte| any | is_of_word(byte));
    let is_of_stacks = |(&byte, &next): (&u8, &u8)| (byte == b'[') & matches!(next, b'[' | b']');
    let pairs = list.iter().zip(list.get(1..).unwrap_or_default());
    has_words || pairs.fold(false, |any, pair| any | is_of_stacks(pair))
}

/// Cheap enough to ask of every clause of a long text, so that few have to be lexed on trial.
fn could_be_move(piece: &str) -> bool {
    let has_second_word = || {
        let words = piece.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty()).nth(1).is_some()
    };
    let has_opening = || {
        piece
            .bytes()
            .any(|byte| matches!(byte, b'[' | b'(' | b'{' | b'"'))
    };
    piece.len() <= 120
        && (piece.len() <= 4
            || piece.trim_ascii_start().starts_with('[')
            || has_second_word()
            || has_opening())
}
