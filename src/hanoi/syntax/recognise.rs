//! Works out the shape of one piece of text.

use super::choice::{Choice, opening};
use super::cut::{CLOSING, OPENING, nesting};
use super::grammar::Parser;
use super::lex::{LONGEST_PIECE, Token};
use super::notation::{Found, Parse};
use super::phrase::Phrase;
use super::shape::{Broken, Kind, Notation, ParsedMove, SettingLine, Shape, Source, Word};
use super::strip;
use super::vocabulary::TokenKind::*;
use super::vocabulary::number_in;
use crate::text::Span;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::Arc;

const LONGEST_RESTATED: usize = 120;

pub struct Recogniser<'a> {
    choice: &'a Choice,
    parser: Parser,
    reads_settings: bool,
}

impl<'a> Recogniser<'a> {
    pub fn new(choice: &'a Choice, reads_settings: bool) -> Self {
        Self {
            choice,
            parser: Parser::new(),
            reads_settings,
        }
    }

    pub fn shape(&mut self, piece: &str, is_line: bool) -> Shape {
        let is_heading = is_line && self.choice.is_heading(piece.trim_end_matches(['\r', '\n']));
        let comment = strip::comment(piece)
            .filter(|_| !is_heading)
            .map(|start| start..piece.trim_end().len());
        let end = comment.as_ref().map_or(piece.len(), |span| span.start);
        let before = piece[..end].trim_end();
        let text = before.trim_start();
        let start = before.len() - text.len();
        let may_be_setting = self.reads_settings && is_line && text.len() <= LONGEST_PIECE;
        let setting = may_be_setting.then(|| self.parser.setting(text)).flatten();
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

    fn kind(&mut self, text: &str, start: usize) -> Kind {
        let phrase = self
            .choice
            .glossary
            .phrase(&text[..text.floor_char_boundary(LONGEST_PIECE)]);
        let native = self
            .parser
            .native_move(phrase.text)
            .filter(|_| self.choice.reads_native() && phrase.kind(0) != Disk);
        let native = native.map(|(from, to)| Parse::Move(Found::between(&phrase, from, to)));
        let native = native.map(|parse| (Some(Notation::Arrow), parse));
        match native.unwrap_or_else(|| self.choice.read(&phrase)) {
            (_, Parse::Move(_) | Parse::Stacks(_)) if text.len() > LONGEST_PIECE => {
                Kind::Broken(Broken::Ambiguous)
            }
            (Some(notation), Parse::Move(found)) => {
                Kind::Move(Arc::new(self.parsed(notation, &phrase, found, start)))
            }
            (_, Parse::Stacks(_)) => Kind::Stacks,
            _ if let Some(parsed) = self.restated(&phrase, start) => Kind::Move(Arc::new(parsed)),
            (_, Parse::Broken(why)) => Kind::Broken(why),
            _ => Kind::Text,
        }
    }

    /// A disk's name is lexed as a number, but unlike a number it cannot be the step or the source.
    fn parsed(
        &self,
        notation: Notation,
        phrase: &Phrase,
        mut found: Found,
        at: usize,
    ) -> ParsedMove {
        let is_name = |span: &mut Span| self.choice.glossary.is_disk(&phrase.text[span.clone()]);
        if let Some(name) = found
            .step
            .take_if(is_name)
            .or_else(|| found.lead.take_if(is_name))
        {
            let other = found.disk.replace(name);
            found.step = found.step.or(other);
        } else if found.disk.is_none()
            && matches!(found.source, Source::Number | Source::PegOrDisk)
            && let Some(name) = found.from.take_if(is_name)
        {
            found.disk = Some(name);
            found.source = Source::Peg;
        }
        self.with_declared_disk(parsed(notation, phrase, found, at), phrase, at)
    }

    /// A declared name is the disk if it comes before the destination, or is a whole remark.
    fn with_declared_disk(&self, mut parsed: ParsedMove, phrase: &Phrase, at: usize) -> ParsedMove {
        let names = &self.choice.disk_labels;
        let lower_case = || names.iter().map(|name| name.to_lowercase());
        let place = |word: &Word| lower_case().position(|name| name == word.text.to_lowercase());
        let word = |token: &Token| Word {
            text: token.text(phrase.text).into(),
            span: shifted(token.span.clone(), at),
        };
        let is_remark = |word: &Word| {
            let remark = |span: &Span| &phrase.text[span.start - at..span.end - at];
            let bare = |span| remark(span).trim_matches(|c: char| !c.is_alphabetic());
            parsed
                .remarks
                .iter()
                .any(|span| span.contains(&word.span.start) && bare(span) == word.text)
        };
        let before = phrase.tokens().iter().map(word).filter(|word| {
            word.span.start < parsed.to.span.start && Some(word) != parsed.from.as_ref()
        });
        let mut words = before.chain(phrase.all.iter().map(word).filter(is_remark));
        if parsed.disk.is_none() && !names.is_empty() {
            parsed.disk = words.find(|word| place(word).is_some());
        }
        let is_named = |disk: &&Word| place(disk).is_some() || number_in(&disk.text).is_none();
        let named = parsed
            .disk
            .as_ref()
            .filter(|disk| !names.is_empty() && is_named(disk));
        parsed.declared_disk = named.map(|disk| place(disk).map_or(0, |index| index as u8 + 1));
        parsed
    }

    /// One move as an arrow and in words, as in `Move disk 1 from A to C (A → C)`.
    fn restated(&self, phrase: &Phrase, start: usize) -> Option<ParsedMove> {
        let has_both = phrase.has(Arrow) && phrase.has(To);
        if !has_both || phrase.text.len() > LONGEST_RESTATED {
            return None;
        }
        let read = |span: Span| {
            let part = self
                .choice
                .glossary
                .phrase(phrase.text[span.clone()].trim_end());
            match self.choice.read(&part) {
                (Some(notation), Parse::Move(found)) if found.is_sure => {
                    Some(self.parsed(notation, &part, found, start + span.start))
                }
                _ => None,
            }
        };
        let mut joints = phrase
            .tokens()
            .iter()
            .filter(|token| token.kind.is_one_of("(:-–—|"));
        joints.find_map(|joint| {
            let mut first = read(0..joint.span.start)?;
            let second = read(joint.span.end..phrase.text.len())?;
            let is_restated = first.notation != second.notation && first.agrees_with(&second);
            first
                .remarks
                .push(shifted(joint.span.start..phrase.text.len(), start));
            first.disk = first.disk.or(second.disk);
            is_restated.then_some(first)
        })
    }
}

fn parsed(notation: Notation, phrase: &Phrase, found: Found, start: usize) -> ParsedMove {
    let shift = |span: Span| shifted(span, start);
    let word = |span: Span| Word {
        text: phrase.text[span.clone()].into(),
        span: shift(span),
    };
    // These two read the whole piece, and not what stripping leaves of it.
    let is_unstripped = notation == Notation::Table || notation == Notation::Keys;
    let prompt = phrase.prompt.clone().filter(|_| !is_unstripped);
    let has_own_steps = matches!(notation, Notation::Table | Notation::Pddl);
    let mut step = found
        .step
        .or(phrase.step.clone().filter(|_| !has_own_steps));
    let mut lead = found.lead;
    let mut disk = found.disk;
    match (&step, &disk) {
        (None, Some(_)) => step = lead.take(),
        (Some(_), None) => disk = lead.take(),
        _ => {}
    }
    let ends = found.stacks.first().zip(found.stacks.last());
    let in_cells = ends.map(|(first, last)| first.span.start..last.span.end);
    let stripped = phrase.position.as_ref().filter(|_| !is_unstripped);
    let position = in_cells.or(stripped.map(|(span, _)| span.clone()));
    let opens_with_prompt = prompt
        .as_ref()
        .filter(|prompt| step.as_ref().is_none_or(|step| step.start > prompt.start));
    let end = found.tail.as_ref().map(|tail| tail.start);
    let core = opens_with_prompt.map_or(0, |prompt| prompt.end)..end.unwrap_or(phrase.text.len());
    // A long number is no disk, and leaving it out lets its lines share a shape.
    let mut lead = lead.map(word);
    if let Some(long) = lead.as_mut().filter(|lead| lead.text.len() > 2) {
        long.text = "999".into();
    }
    ParsedMove {
        notation,
        step: step.map(shift),
        lead,
        disk: disk.map(word),
        declared_disk: None,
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
            .any(|index| phrase.kind(index) == Disk && phrase.kind(index - 1) == Word),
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
