//! Reads text into a block. A script repeats a few dozen lines, so only a new one is parsed.

use super::form::{self, Form, Kind, OPENING};
use super::script::{Block, REACH};
use crate::hanoi::LANGUAGE;
use crate::text::{LineParser, Span, line_length};
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

const REMEMBERED: usize = 1 << 14;
const LONGEST_REMEMBERED: usize = 512;
/// A number of this many digits is taken for a counter, and lines that differ only in it share a form.
const COUNTER_DIGITS: usize = 3;
/// What stands in a key for each byte of a comment or a counter. No text has these bytes.
const COMMENT: u8 = 0xFE;
const COUNTER: u8 = 0xFF;

pub struct Reader {
    parser: LineParser,
    /// By extent, and then by key: the piece's bytes, with those that do not matter masked.
    seen: [FxHashMap<Box<[u8]>, Seen>; 2],
    /// The lengths of the parts of lines that hold several moves.
    cuts: FxHashMap<Box<str>, Rc<[usize]>>,
    block: Block,
    blocks_read: u32,
}

struct Seen {
    form: Arc<Form>,
    /// The block that last used it, and its index there.
    home: (u32, u32),
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Line,
    /// Of a line with several moves, or a tuple that spans lines.
    Part,
}

impl Reader {
    pub fn new() -> Self {
        let (seen, cuts, block) = Default::default();
        Self { parser: LineParser::new(LANGUAGE.grammar), seen, cuts, block, blocks_read: 0 }
    }

    pub fn read(&mut self, text: &str) -> Block {
        self.blocks_read += 1;
        let (mut rest, mut length) = (text, 0);
        while !rest.is_empty() {
            // Most lines are as long as the one before, which saves looking for the end.
            let guess = rest.as_bytes().get(..length).filter(|line| line.ends_with(b"\n"));
            if !guess.is_some_and(|line| self.repeat(Extent::Line, line)) {
                length = self.add_line(rest);
            }
            rest = &rest[length..];
        }
        self.block.pieces.shrink_to_fit();
        Block { length: text.len(), ..std::mem::take(&mut self.block) }
    }

    /// Adds a piece if its form is known.
    #[inline(always)]
    fn repeat(&mut self, extent: Extent, key: &[u8]) -> bool {
        let Some(seen) = self.seen[extent as usize].get_mut(key) else { return false };
        if seen.home.0 != self.blocks_read {
            seen.home = (self.blocks_read, self.block.forms.len() as u32);
            self.block.forms.push((seen.form.clone(), 0));
        }
        self.block.forms[seen.home.1 as usize].1 += 1;
        self.block.pieces.push(seen.home.1);
        true
    }

    /// Says how much of `rest` it took.
    fn add_line(&mut self, rest: &str) -> usize {
        let (line, below) = rest.split_at(line_length(rest).1);
        if self.repeat(Extent::Line, line.as_bytes()) {
            return line.len();
        }
        if let Some(more) = opens_bracket(line).then(|| form::rest_of_tuple(below, REACH / 2)).flatten() {
            self.add_part(&rest[..line.len() + more]);
            return line.len() + more;
        }
        match self.cuts.get(line).cloned() {
            Some(lengths) => self.add_parts(line, &lengths),
            None => self.add(Extent::Line, line),
        }
        line.len()
    }

    fn add_parts(&mut self, mut line: &str, lengths: &[usize]) {
        for &length in lengths {
            self.add_part(&line[..length]);
            line = &line[length..];
        }
    }

    fn add_part(&mut self, part: &str) {
        if !part.is_empty() && !self.repeat(Extent::Part, part.as_bytes()) {
            self.add(Extent::Part, part);
        }
    }

    fn add(&mut self, extent: Extent, piece: &str) {
        let comment = comment_body(piece).filter(|_| extent == Extent::Line);
        let mut plain_key = (piece.len() < LONGEST_REMEMBERED).then(|| masked(piece.as_bytes(), comment, COMMENT));
        // A line that opens a bracket may start a tuple, so its text alone must not find it.
        plain_key.iter_mut().filter(|_| opens_bracket(piece)).for_each(|key| key.push(COMMENT));
        let digits = plain_key.as_deref().and_then(counter);
        let counter_key =
            plain_key.as_ref().filter(|_| digits.is_some()).map(|key| masked(key, digits.clone(), COUNTER));
        let value = digits.clone().map(|digits| piece[digits].parse().unwrap_or(u32::MAX));
        if counter_key.as_ref().is_some_and(|key| self.repeat(extent, key)) {
            return self.block.counters.extend(value);
        } else if plain_key.as_ref().is_some_and(|key| self.repeat(extent, key)) {
            return;
        }

        let mut form = if extent == Extent::Line { self.parse(piece) } else { Form::new(piece, None) };
        if extent == Extent::Line && self.add_several(piece, &form) {
            return;
        }
        let slots = form.phrase.reading.map_or([None; 3], |(_, slots)| [slots.from, Some(slots.to), slots.disk]);
        let word = form.phrase.indices().find(|&word| Some(form.word_span(word)) == digits);
        form.counter = word.filter(|_| form.kind == Kind::Words && !slots.contains(&word));
        self.block.counters.extend(form.counter.and(value));
        self.keep(extent, if form.counter.is_some() { counter_key } else { plain_key }, form);
    }

    /// Adds the parts of a line, if it is a list of moves.
    fn add_several(&mut self, line: &str, whole: &Form) -> bool {
        let (content, tail) = line.split_at(whole.content.end);
        let Some(parts) = whole.may_hold_several().then(|| form::cut(content)).flatten() else { return false };
        let mut lengths = Vec::new();
        for part in parts {
            self.add_part(part);
            lengths.extend((line.len() < LONGEST_REMEMBERED).then_some(part.len()));
        }
        if let Some(comment) = &whole.comment {
            let comment = comment.start - content.len()..comment.end - content.len();
            self.keep(Extent::Part, None, Form::new(tail, Some(comment)));
            return true;
        }
        self.add_part(tail);
        if !lengths.is_empty() && self.cuts.len() < REMEMBERED {
            self.cuts.insert(line.into(), lengths.into_iter().chain([tail.len()]).collect());
        }
        true
    }

    fn parse(&mut self, line: &str) -> Form {
        let text = line.trim_end();
        // A long list with no comment is its own parse.
        let is_plain = text.len() > 8 * LONGEST_REMEMBERED && text.contains(OPENING) && !text.contains('#');
        if is_plain { Form::new(line, None) } else { Form::of_line(line, &self.parser.parse(text)) }
    }

    fn keep(&mut self, extent: Extent, key: Option<Vec<u8>>, form: Form) {
        let (form, id) = (Arc::new(form), self.block.forms.len() as u32);
        self.block.forms.push((form.clone(), 1));
        self.block.pieces.push(id);
        let seen = &mut self.seen[extent as usize];
        if seen.len() == REMEMBERED {
            seen.clear();
        }
        seen.extend(key.map(|key| (key.into(), Seen { form, home: (self.blocks_read, id) })));
    }
}

fn opens_bracket(line: &str) -> bool {
    line.trim_end().ends_with(OPENING)
}

fn masked(bytes: &[u8], span: Option<Span>, mask: u8) -> Vec<u8> {
    let mut key = bytes.to_vec();
    key[span.unwrap_or_default()].fill(mask);
    key
}

/// What follows `# `, which can only be in a comment.
fn comment_body(line: &str) -> Option<Span> {
    let line = line.trim_end();
    line.find("# ").map(|start| start + 2..line.len())
}

/// The first long number.
fn counter(key: &[u8]) -> Option<Span> {
    let start = key.windows(COUNTER_DIGITS).position(|window| window.iter().all(u8::is_ascii_digit))?;
    Some(start..start + key[start..].iter().take_while(|byte| byte.is_ascii_digit()).count())
}
