//! Reads a stretch of text into a block of pieces. A script repeats a few dozen lines, so only a
//! new one is lexed.

use super::choice::Choice;
use super::cut::{self, CLOSING, CUTTERS, Cutter, OPENING};
use super::lex::LONGEST_PIECE;
use super::recognise::{Extent, Recogniser};
use super::strip;
use super::vocabulary::number_in;
use crate::hanoi::syntax::blanking::without_colours;
use crate::hanoi::syntax::script::Block;
use crate::hanoi::syntax::shape::{Broken, ParsedMove, PieceKind, Shape};
use crate::text::line_length;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

const MOST_CACHED: usize = 1 << 12;

/// Whether a line such as `disks 3` is a setting. Within a longer answer it is only text.
#[derive(Clone, Copy, PartialEq)]
pub enum SettingsAre {
    Read,
    Text,
}

/// What a piece was read as.
#[derive(Clone, Copy)]
struct Entry {
    shape: u32,
    /// The value of the number that may count the steps.
    counter: Option<u32>,
}

pub struct BlockReader<'a> {
    recogniser: Recogniser<'a>,
    settings: SettingsAre,
    /// The pieces that were read so far.
    cache: FxHashMap<(&'a str, Extent), Entry>,
    /// The parts of the block that is being made.
    shapes: IndexMap<Shape, usize, FxBuildHasher>,
    pieces: Vec<u32>,
    counters: Vec<u32>,
}

impl<'a> BlockReader<'a> {
    pub fn read(text: &str, choice: &Choice, settings: SettingsAre) -> Block {
        let text = &*without_colours(text);
        let mut reader = BlockReader {
            recogniser: Recogniser::new(choice),
            settings,
            cache: FxHashMap::default(),
            shapes: IndexMap::default(),
            pieces: Vec::new(),
            counters: Vec::new(),
        };
        let mut rest = text;
        while !rest.is_empty() {
            rest = &rest[reader.add_statement(rest)..];
        }
        reader.pieces.shrink_to_fit();
        Block {
            length: text.len(),
            shapes: reader.shapes.into_iter().collect(),
            pieces: reader.pieces,
            counters: reader.counters,
        }
    }

    /// Adds the first line of `rest`, or a move that takes several lines. Says how much that was.
    fn add_statement(&mut self, rest: &'a str) -> usize {
        let line = &rest[..line_length(rest).1];
        if line.len() < LONGEST_PIECE && cut::may_go_on(line) {
            let statement = &rest[..cut::statement_length(rest)];
            if statement.len() > line.len()
                && let entry = self.entry(statement, Extent::Part)
                && self.is_move(entry)
            {
                self.add(entry);
                return statement.len();
            }
        }
        self.add_line(line);
        line.len()
    }

    /// A line that cannot be read as a whole may be a list of moves.
    fn add_line(&mut self, line: &'a str) {
        let entry = self.entry(line, Extent::Line);
        let may_be_list = match self.kind(entry) {
            // If a line that contradicts itself were cut in two, the half that is right would pass.
            PieceKind::Broken(Broken::Contradicted) => false,
            kind => matches!(kind, PieceKind::Text | PieceKind::Broken(_)),
        };
        if may_be_list {
            for cutter in CUTTERS {
                if self.add_list(line, cutter) {
                    return;
                }
            }
        }
        self.add(entry);
    }

    /// Adds the pieces of a line, if its first two show it to be a list of moves.
    fn add_list(&mut self, line: &'a str, cutter: Cutter) -> bool {
        let content = line[..strip::comment(line).unwrap_or(line.len())].trim_end();
        let mut pieces = cut::pieces(content, cutter);
        let Some(first) = pieces.next().filter(|first| could_be_move(first)) else {
            return false;
        };
        let Some(second) = pieces.next() else {
            return false;
        };
        let mut is_move = |piece| {
            let entry = self.entry(piece, Extent::Part);
            self.is_move(entry)
        };
        if !is_move(first) || !(is_move(second) || ends_list(first, second)) {
            return false;
        }
        let ending = Some(&line[content.len()..]).filter(|ending| !ending.is_empty());
        for piece in [first, second].into_iter().chain(pieces).chain(ending) {
            let entry = self.entry(piece, Extent::Part);
            self.add(entry);
        }
        true
    }

    fn add(&mut self, Entry { shape, counter }: Entry) {
        self.shapes[shape as usize] += 1;
        self.pieces.push(shape);
        self.counters.extend(counter);
    }

    fn kind(&self, entry: Entry) -> &PieceKind {
        let shape = self.shapes.get_index(entry.shape as usize);
        &shape.expect("an entry has a shape").0.kind
    }

    fn is_move(&self, entry: Entry) -> bool {
        matches!(self.kind(entry), PieceKind::Move(_))
    }

    fn entry(&mut self, piece: &'a str, extent: Extent) -> Entry {
        if let Some(&entry) = self.cache.get(&(piece, extent)) {
            return entry;
        }
        let mut shape = self.recogniser.shape(piece, extent);
        if self.settings == SettingsAre::Read && extent == Extent::Line {
            self.recogniser.recognise_setting(piece, &mut shape);
        }
        let counter = shape
            .parsed_move()
            .and_then(ParsedMove::counter)
            .map(|span| number_in(&piece[span.clone()]).unwrap_or(u64::MAX))
            .map(|counter| counter.try_into().unwrap_or(u32::MAX));
        let slot = self.shapes.entry(shape);
        let entry = Entry {
            shape: slot.index() as u32,
            counter,
        };
        slot.or_default();
        if self.cache.len() < MOST_CACHED {
            self.cache.insert((piece, extent), entry);
        }
        entry
    }
}

/// Whether `first` is a tuple that closes its list, or is followed by a gap or a broken tuple.
fn ends_list(first: &str, second: &str) -> bool {
    let is_tuple = first.contains(OPENING) && first.contains(',');
    is_tuple && (first.matches(CLOSING).count() > 1 || second.starts_with(['.', '…', '[']))
}

/// A first test of a piece. It is cheap enough to ask of every clause of a long text, so that few
/// have to be lexed on trial.
fn could_be_move(piece: &str) -> bool {
    let has_second_word = || {
        let words = piece.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty()).nth(1).is_some()
    };

    piece.len() <= 120
        && (piece.len() <= 4 || piece.contains(['[', '(', '{', '"']) || has_second_word())
}
