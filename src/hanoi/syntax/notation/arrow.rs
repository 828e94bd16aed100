//! `A -> C`, `C <- A`, `Disk 1: A → C`, `a->1->c` and `A --1--> C`. This includes the native form.

use super::parts::{Parts, account_for_rest, is_plain, named_disk, peg_after, peg_before};
use super::reading::{Found, Notation, Reading, Sample};
use super::tuple;
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::{Broken, Source};
use crate::hanoi::syntax::vocabulary::Cue;

#[derive(Debug)]
struct Arrow;

pub fn learn(_: &Sample) -> Option<Box<dyn Notation>> {
    Some(Box::new(Arrow))
}

impl Notation for Arrow {
    fn read(&self, phrase: &Phrase) -> Reading {
        let mut arrows = phrase.find_all(Cue::is_arrow);
        arrows.retain(|&arrow| !tuple::follows_arrow(phrase, arrow));
        let parts = match arrows[..] {
            [] => return Reading::NotMine,
            [1] if phrase.len() == 3
                && !phrase.cue(0).is_mark()
                && !phrase.cue(2).is_mark()
                && phrase.cue(0) != Cue::Disk =>
            {
                return Reading::Move(native(phrase));
            }
            [arrow] if phrase.word(arrow) == "\\xrightarrow" => labelled(phrase, arrow),
            [arrow] => around(phrase, arrow),
            [first, second] => chained(phrase, first, second),
            _ => None,
        };
        let Some(parts) = parts else {
            return Reading::Broken(Broken::Incomplete);
        };
        // In `from A to C -> done` the arrow is no move.
        let has_other_link = phrase
            .find_all(|cue| cue == Cue::To)
            .into_iter()
            .any(|link| {
                link < parts.to
                    && peg_after(phrase, link).is_some_and(|peg| phrase.cue(peg).is_value())
            });
        match account_for_rest(phrase, parts) {
            Reading::Move(_) if has_other_link => Reading::Broken(Broken::Ambiguous),
            Reading::Move(found) => {
                let has_value = parts
                    .from
                    .into_iter()
                    .chain([parts.to])
                    .any(|peg| phrase.cue(peg).is_value());
                Reading::Move(Found {
                    is_sure: has_value || is_plain(phrase, parts),
                    ..found
                })
            }
            other => other,
        }
    }
}

/// With nothing else on the line, any two words are pegs.
fn native(phrase: &Phrase) -> Found {
    let (from, to) = if phrase.cue(1) == Cue::Arrow {
        (0, 2)
    } else {
        (2, 0)
    };
    let source = if phrase.cue(from) == Cue::Number {
        Source::Number
    } else {
        Source::Peg
    };
    Found {
        is_sure: true,
        from: Some(phrase.span_of(from)),
        source,
        to: phrase.span_of(to),
        ..Found::default()
    }
}

fn around(phrase: &Phrase, arrow: usize) -> Option<Parts> {
    let (left, right, disk) = (
        peg_before(phrase, arrow)?,
        peg_after(phrase, arrow)?,
        named_disk(phrase),
    );
    if phrase.cue(arrow) == Cue::BackArrow {
        return (disk != Some(left) && !phrase.has(Cue::From)).then_some(Parts {
            disk,
            from: Some(right),
            to: left,
        });
    }
    // In `A --1--> C` the disk rides on the arrow.
    let before_shaft = (0..left).rfind(|&index| !phrase.cue(index).is_one_of("-─(["));
    let rider = before_shaft.filter(|&peg| {
        peg + 1 < left && !phrase.cue(peg + 1).is_one_of("([") && phrase.cue(peg) == Cue::Label
    });
    Some(match (rider, disk) {
        (Some(from), None) if phrase.cue(left) == Cue::Number => Parts {
            disk: Some(left),
            from: Some(from),
            to: right,
        },
        (_, Some(named)) if named == left && !phrase.word(right).starts_with(['d', 'D']) => Parts {
            disk,
            from: None,
            to: right,
        },
        _ => Parts {
            disk,
            from: Some(left),
            to: right,
        },
    })
}

/// LaTeX's `A \xrightarrow{1} C`, with the disk above the arrow.
fn labelled(phrase: &Phrase, arrow: usize) -> Option<Parts> {
    let closing = (arrow..phrase.len()).rfind(|&index| phrase.cue(index) == Cue::Mark('}'))?;
    Some(Parts {
        disk: (arrow..closing).find(|&index| phrase.cue(index) == Cue::Number),
        from: Some(peg_before(phrase, arrow)?),
        to: peg_after(phrase, closing)?,
    })
}

/// `a -> 1 -> c`, `1 -> a -> c`, or `a -> word -> c`.
fn chained(phrase: &Phrase, first: usize, second: usize) -> Option<Parts> {
    let middle =
        peg_after(phrase, first).filter(|&middle| peg_before(phrase, second) == Some(middle))?;
    let (opening, to, disk) = (
        peg_before(phrase, first)?,
        peg_after(phrase, second)?,
        named_disk(phrase),
    );
    let is_alike = phrase.word(first) == phrase.word(second);
    match (phrase.cue(opening), phrase.cue(middle), phrase.cue(to)) {
        _ if phrase.has(Cue::BackArrow) => None,
        (_, Cue::Number, _) if is_alike && disk.is_none() => Some(Parts {
            disk: Some(middle),
            from: Some(opening),
            to,
        }),
        (Cue::Label, Cue::Word, Cue::Label) if !phrase.word(middle).is_ascii() => Some(Parts {
            disk,
            from: Some(opening),
            to,
        }),
        (Cue::Number, ..) => Some(Parts {
            disk,
            from: Some(middle),
            to,
        }),
        _ => None,
    }
}
