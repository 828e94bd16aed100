//! `--extract`: finds the last move list in a longer answer.

use super::form::{Form, Kind};
use super::notation::Notation;
use super::phrase::{Class, Slots};
use super::script::{Piece, Script};
use super::words::Cue;
use crate::text::{Line, Span, Text};
use itertools::Itertools;

/// How many lines of other text may stand between two parts of one list.
const LONGEST_ASIDE: usize = 6;

/// Moves that belong together.
struct List {
    spans: Vec<Span>,
    class: Class,
    /// All of it is inside one pair of brackets.
    is_bracketed: bool,
    /// The destination of each, as a hash.
    moves: Vec<u64>,
    first: Opening,
    last_step: Option<u64>,
    /// Lines of other text since the list before.
    aside: usize,
}

struct Opening {
    step: Option<u64>,
    disk: Option<u64>,
    from: Option<String>,
    /// The first word that says something, which tells a list's own lines from prose about it.
    verb: Option<String>,
    /// That word opens a title, as in `Phase 2:`.
    is_titled: bool,
    names_disk: bool,
}

/// The same text with all but its last move list blanked, so that every place stays where it was.
pub fn extract(text: &Text) -> Text {
    let whole = text.slice(0..text.end());
    let mut spoken = Text::new(blanked(&whole, &outside_thoughts(&whole)));
    let list = last_list(&spoken).or_else(|| {
        spoken = without_heading_marks(&spoken);
        last_list(&spoken)
    });
    Text::new(blanked(&spoken.slice(0..spoken.end()), &list.map(|list| list.spans).unwrap_or_default()))
}

fn last_list(text: &Text) -> Option<List> {
    let (mut kept, mut remarks): (Option<List>, _) = (None, 0);
    for mut list in find_lists(text) {
        list.aside += std::mem::take(&mut remarks);
        match &mut kept {
            Some(last) if last.goes_on_with(&list) => last.append(list),
            Some(last) if last.is_quoted_by(&list) => remarks = list.aside + list.moves.len(),
            _ => kept = Some(list),
        }
    }
    kept
}

fn find_lists(text: &Text) -> Vec<List> {
    let script = Script::read(text, None);
    let notation = Notation::of(&script);
    let mut lists: Vec<List> = Vec::new();
    let (mut depth, mut aside, mut is_open, mut is_bracketed) = (0, 0, false, false);
    for piece in script.pieces() {
        let (form, reading) = (piece.form, reading(piece.form, &notation));
        let is_inside = depth > 0 && is_open && is_bracketed;
        if depth == 0 {
            is_bracketed = opens_list(form, &text.slice(piece.content()));
        }
        // Prose may leave a bracket open, so only those of a list are counted.
        let is_counted = reading.is_some() || is_inside || form.kind == Kind::Blank;
        depth = if is_counted && !is_fence(form) { (depth + form.nesting.1).max(0) } else { 0 };

        match (reading, lists.last_mut().filter(|_| is_open)) {
            (Some((class, slots)), last) => {
                let list = List::new(piece, class.max(Class::Cued), slots, is_bracketed, aside);
                match last {
                    Some(last) if is_inside || last.runs_into(&list) => last.append(list),
                    _ => lists.push(list),
                }
                (aside, is_open) = (0, true);
            }
            // A gap or a slip in a list is a part of it, and is reported.
            (None, Some(last)) if form.kind == Kind::Words && (is_inside || is_slip(piece, last, &notation)) => {
                last.spans.push(piece.span());
            }
            _ if form.kind == Kind::Words || is_fence(form) || (is_heading(form) && !is_inside) => {
                (aside, is_open) = (aside + 1, false);
            }
            _ => {}
        }
        is_open &= depth > 0 || !lists.last().is_some_and(|list| list.is_bracketed);
    }
    lists
}

/// An answer may use several notations, so tuples count even where sentences are more.
fn reading(form: &Form, notation: &Notation) -> Option<(Class, Slots)> {
    let is_tuple = |class| matches!(class, Class::Bare(_)) && form.nesting.0 > 0;
    let own = form.phrase.reading.filter(|&(class, _)| class <= Class::Cued || is_tuple(class));
    own.or_else(|| Some((notation.class, notation.slots(&form.phrase)?)))
}

/// With a square bracket that is not in a remark after a move.
fn opens_list(form: &Form, content: &str) -> bool {
    let has_picture = form.phrase.reading.is_some() && form.phrase.text.len() < content.len();
    let is_deep = (form.nesting.0 > 1 || form.nesting.1 > 0) && !has_picture;
    let move_end = form.phrase.reading.map_or(usize::MAX, |(_, slots)| form.phrase.words[slots.to].span.end);
    is_deep && content.split_once('[').is_some_and(|(before, _)| !before.ends_with('(') && before.len() < move_end)
}

fn is_fence(form: &Form) -> bool {
    form.kind == Kind::Blank && form.content.len() >= 3 && form.nesting == (0, 0)
}

/// Markdown's headings are this language's comments.
fn is_heading(form: &Form) -> bool {
    form.comment.as_ref().is_some_and(|comment| comment.start == 0)
}

/// For an answer whose only moves are its headings.
fn without_heading_marks(text: &Text) -> Text {
    let unmarked = |line: Line| line.end() - line.text.trim_start_matches('#').len()..line.next;
    Text::new(blanked(&text.slice(0..text.end()), &text.lines(text.all()).map(unmarked).collect_vec()))
}

/// Dots, or a short line right below a move that was meant to be one too.
fn is_slip(piece: Piece, list: &List, notation: &Notation) -> bool {
    let phrase = &piece.form.phrase;
    let is_next = list.spans.last().is_some_and(|span| span.end == piece.start);
    let is_short = phrase.words.iter().filter(|word| word.cue == Cue::Other).count() <= 1;
    let is_alike =
        if list.class == Class::Template { notation.is_broken(phrase) } else { is_short && phrase.is_like_a_move };
    phrase.is_elision() || (is_next && is_alike && !phrase.text.contains(['[', ':']))
}

impl List {
    fn new(piece: Piece, class: Class, slots: Slots, is_bracketed: bool, aside: usize) -> Self {
        let phrase = &piece.form.phrase;
        let step =
            slots.step.or(slots.lead.filter(|_| !matches!(class, Class::Bare(_)))).map(|word| piece.number(word));
        let disk = slots.disk.or(slots.lead).map(|word| piece.number(word));
        let verb = phrase.indices().find(|&word| !phrase.is_value(word) && !phrase.is(word, Cue::Filler));
        let first = Opening {
            step,
            disk,
            is_titled: verb.is_some_and(|word| phrase.is(word + 1, Cue::Number) && phrase.gap(word + 1).contains(':')),
            names_disk: slots.disk.is_some(),
            verb: verb.map(|word| phrase.word(word).to_lowercase()),
            from: slots.from.map(|word| phrase.word(word).to_lowercase()),
        };
        let destination =
            std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, phrase.word(slots.to).to_lowercase());
        let spans = vec![piece.span()];
        Self { spans, class, is_bracketed, moves: vec![destination], first, last_step: step, aside }
    }

    fn append(&mut self, next: Self) {
        self.spans.extend(next.spans);
        self.moves.extend(next.moves);
        self.last_step = next.last_step;
    }

    fn runs_into(&self, next: &Self) -> bool {
        let restarts = next.first.step.is_some_and(|step| step <= 1 && self.last_step > Some(step));
        let is_next_line = self.spans.last().map(|span| span.end) == next.spans.first().map(|span| span.start);
        let is_heading = |line: &Self, of: &Self| {
            line.moves.len() == 1 && line.first.is_titled && !line.first.names_disk && of.first.names_disk
        };
        self.class == next.class
            && !next.is_bracketed
            && !restarts
            && ((is_next_line && !is_heading(self, next) && !is_heading(next, self))
                || self.first.verb == next.first.verb)
    }

    /// After a heading or a picture of the pegs, a list may go on where it left off.
    fn goes_on_with(&self, next: &Self) -> bool {
        let is_near = next.aside <= LONGEST_ASIDE;
        let follows = match (self.last_step, next.first.step) {
            (Some(last), Some(step)) => step.checked_sub(last) == Some(1),
            (None, None) => {
                let starts_afresh = next.first.from == self.first.from && next.first.disk.is_none_or(|disk| disk == 1);
                let has_asides = self.spans.iter().tuple_windows().take(2).any(|(a, b)| a.end < b.start);
                if next.moves.len() > 1 {
                    !starts_afresh
                } else {
                    self.moves.len() == 1 || has_asides || !starts_afresh
                }
            }
            _ => false,
        };
        is_near
            && follows
            && self.class == next.class
            && self.first.verb == next.first.verb
            && !self.is_bracketed
            && !next.is_bracketed
    }

    /// A lone move in prose, or some of this list's moves in other words, only comment on it.
    fn is_quoted_by(&self, later: &Self) -> bool {
        let mut own = self.moves.iter();
        let is_excerpt = later.moves.len() < self.moves.len() && later.moves.iter().all(|quoted| own.contains(quoted));
        let is_reworded = self.class != later.class || self.is_bracketed;
        !later.is_bracketed
            && ((later.moves.len() == 1 && (self.moves.len() > 1 || self.is_bracketed)) || (is_excerpt && is_reworded))
    }
}

/// A block that is never closed runs to the end, and one that was never opened from the start.
fn outside_thoughts(text: &str) -> Vec<Span> {
    let lower = text.to_ascii_lowercase();
    let tags = ["<think>", "</think>", "<thinking>", "</thinking>"].map(|tag| lower.match_indices(tag));
    let (mut spans, mut start) = (Vec::new(), Some(0));
    for (at, tag) in tags.into_iter().kmerge() {
        if !tag.starts_with("</") {
            spans.extend(start.take().map(|start| start..at));
        } else if start.replace(at + tag.len()).is_some() {
            spans.clear();
        }
    }
    spans.extend(start.map(|start| start..text.len()));
    spans
}

fn blanked(text: &str, kept: &[Span]) -> String {
    let mut result = String::with_capacity(text.len());
    for span in kept.iter().chain([&(text.len()..text.len())]) {
        let blanks =
            text[result.len()..span.start].bytes().map(|byte| if b"\r\n".contains(&byte) { byte.into() } else { ' ' });
        result.extend(blanks);
        result += &text[span.clone()];
    }
    result
}
