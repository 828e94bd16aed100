//! Reads a stretch of text into a block of pieces. A script repeats a few dozen lines, so only a
//! new one is lexed.

use super::choice::Choice;
use super::cut::{self, CLOSING, CUTTERS, Cutter, OPENING};
use super::lex::LONGEST_PIECE;
use super::recognise::Recogniser;
use super::shape::{Broken, Kind, ParsedMove, Shape};
use super::strip;
use super::vocabulary::number_in;
use crate::text::line_length;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

const MOST_CACHED: usize = 1 << 12;

/// Some pieces in a row. It stands alone, so an edit elsewhere leaves it as it is.
#[derive(Default)]
pub struct Block {
    pub length: usize,
    /// The shapes, each with the number of pieces that have it.
    pub shapes: Vec<(Shape, usize)>,
    /// For each piece, the index of its shape.
    pub pieces: Vec<u32>,
    /// The value of each counter, for the moves that have one.
    pub counters: Vec<u32>,
}

/// What a piece was read as.
#[derive(Clone, Copy)]
struct Entry {
    shape: u32,
    /// The value of the number that may count the steps.
    counter: Option<u32>,
}

pub struct Reader<'a> {
    recogniser: Recogniser<'a>,
    /// The pieces that were read so far, by their text and by whether they are a whole line.
    cache: FxHashMap<(&'a str, bool), Entry>,
    /// The parts of the block that is being made.
    shapes: IndexMap<Shape, usize, FxBuildHasher>,
    pieces: Vec<u32>,
    counters: Vec<u32>,
}

impl Block {
    /// Adds a shape that no piece has yet, and gives its index.
    pub fn add_shape(&mut self, shape: Shape) -> u32 {
        self.shapes.push((shape, 0));
        self.shapes.len() as u32 - 1
    }

    pub fn add_piece(&mut self, index: u32, counter: Option<u32>) {
        let (shape, count) = &mut self.shapes[index as usize];
        *count += 1;
        self.length += shape.length;
        self.pieces.push(index);
        let place = shape.parsed_move().and_then(ParsedMove::counter);
        self.counters.extend(place.map(|_| counter.unwrap_or(0)));
    }

    pub fn push(&mut self, shape: Shape, counter: Option<u32>) {
        let index = self.add_shape(shape);
        self.add_piece(index, counter);
    }
}

impl<'a> Reader<'a> {
    pub fn read(text: &'a str, choice: &'a Choice, reads_settings: bool) -> Block {
        let mut reader = Self {
            recogniser: Recogniser::new(choice, reads_settings),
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
                && let entry = self.entry(statement, false)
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
        let entry = self.entry(line, true);
        let may_be_list = match self.kind(entry) {
            // Cut in two, the half that is right would pass.
            Kind::Broken(Broken::Contradicted) => false,
            kind => matches!(kind, Kind::Text | Kind::Broken(_)),
        };
        let mut cutters = CUTTERS.into_iter();
        if !(may_be_list && cutters.any(|cutter| self.add_list(line, cutter))) {
            self.add(entry);
        }
    }

    /// Adds the pieces of a line, if its first two show it to be a list of moves.
    fn add_list(&mut self, line: &'a str, cutter: Cutter) -> bool {
        let content = line[..strip::comment(line).unwrap_or(line.len())].trim_end();
        let mut pieces = cut::pieces(content, cutter);
        let first = pieces.next().filter(|first| could_be_move(first));
        let Some((first, second)) = first.and_then(|first| Some((first, pieces.next()?))) else {
            return false;
        };
        let mut is_move = |piece| {
            let entry = self.entry(piece, false);
            self.is_move(entry)
        };
        if !is_move(first) || !(is_move(second) || ends_list(first, second)) {
            return false;
        }
        let ending = Some(&line[content.len()..]).filter(|ending| !ending.is_empty());
        for piece in [first, second].into_iter().chain(pieces).chain(ending) {
            let entry = self.entry(piece, false);
            self.add(entry);
        }
        true
    }

    fn add(&mut self, Entry { shape, counter }: Entry) {
        self.shapes[shape as usize] += 1;
        self.pieces.push(shape);
        self.counters.extend(counter);
    }

    fn kind(&self, entry: Entry) -> &Kind {
        let shape = self.shapes.get_index(entry.shape as usize);
        &shape.expect("an entry has a shape").0.kind
    }

    fn is_move(&self, entry: Entry) -> bool {
        matches!(self.kind(entry), Kind::Move(_))
    }

    fn entry(&mut self, piece: &'a str, is_line: bool) -> Entry {
        if let Some(&entry) = self.cache.get(&(piece, is_line)) {
            return entry;
        }
        let shape = self.recogniser.shape(piece, is_line);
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
            self.cache.insert((piece, is_line), entry);
        }
        entry
    }
}

/// Whether `first` is a tuple that closes its list, or is followed by a gap or a broken tuple.
fn ends_list(first: &str, second: &str) -> bool {
    let is_tuple = first.contains(OPENING) && first.contains(',');
    is_tuple && (first.matches(CLOSING).count() > 1 || second.starts_with(['.', '…', '[']))
}

/// Cheap enough to ask of every clause of a long text, so that few have to be lexed on trial.
fn could_be_move(piece: &str) -> bool {
    let has_second_word = || {
        let words = piece.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty()).nth(1).is_some()
    };

    piece.len() <= 120
        && (piece.len() <= 4 || piece.contains(['[', '(', '{', '"']) || has_second_word())
}
