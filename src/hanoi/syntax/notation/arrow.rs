//! `A -> C`, `C <- A`, `Disk 1: A → C`, `a->1->c` and `A --1--> C`.

use super::parse::{Found, MoveParser, Parse, Sample};
use super::parts::{Parts, account_for_rest, is_plain, named_disk, peg_after, peg_before};
use super::tuple;
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::Broken;
use crate::hanoi::syntax::vocabulary::TokenKind;

#[derive(Debug)]
struct Arrow;

pub fn learn(_: &Sample) -> Option<Box<dyn MoveParser>> {
    Some(Box::new(Arrow))
}

impl MoveParser for Arrow {
    fn read(&self, phrase: &Phrase) -> Parse {
        let mut arrows = phrase.find_all(TokenKind::is_arrow);
        arrows.retain(|&arrow| !tuple::follows_arrow(phrase, arrow));
        let parts = match arrows[..] {
            [] => return Parse::NotMine,
            [1] if phrase.len() == 3
                && !phrase.kind(0).is_mark()
                && !phrase.kind(2).is_mark()
                && phrase.kind(0) != TokenKind::Disk =>
            {
                let [from, to] = if phrase.kind(1) == TokenKind::Arrow {
                    [0, 2]
                } else {
                    [2, 0]
                };
                return Parse::Move(Found::between(
                    phrase,
                    phrase.span_of(from),
                    phrase.span_of(to),
                ));
            }
            [arrow] if phrase.word(arrow) == "\\xrightarrow" => labelled(phrase, arrow),
            [arrow] => around(phrase, arrow),
            [first, second] => chained(phrase, first, second),
            _ => None,
        };
        let Some(parts) = parts else {
            return Parse::Broken(Broken::Incomplete);
        };
        // In `from A to C -> done` the arrow is no move.
        let has_other_link = phrase
            .find_all(|kind| kind == TokenKind::To)
            .into_iter()
            .any(|link| {
                link < parts.to
                    && peg_after(phrase, link).is_some_and(|peg| phrase.kind(peg).is_value())
            });
        match account_for_rest(phrase, parts) {
            Parse::Move(_) if has_other_link => Parse::Broken(Broken::Ambiguous),
            Parse::Move(found) => {
                let has_value = parts
                    .from
                    .into_iter()
                    .chain([parts.to])
                    .any(|peg| phrase.kind(peg).is_value());
                Parse::Move(Found {
                    is_sure: has_value || is_plain(phrase, parts),
                    ..found
                })
            }
            other => other,
        }
    }
}

fn around(phrase: &Phrase, arrow: usize) -> Option<Parts> {
    let (left, right, disk) = (
        peg_before(phrase, arrow)?,
        peg_after(phrase, arrow)?,
        named_disk(phrase),
    );
    if phrase.kind(arrow) == TokenKind::BackArrow {
        return (disk != Some(left) && !phrase.has(TokenKind::From)).then_some(Parts {
            disk,
            from: Some(right),
            to: left,
        });
    }
    // In `A --1--> C` the disk rides on the arrow.
    let before_shaft = (0..left).rfind(|&index| !phrase.kind(index).is_one_of("-─(["));
    let rider = before_shaft.filter(|&peg| {
        peg + 1 < left
            && !phrase.kind(peg + 1).is_one_of("([")
            && phrase.kind(peg) == TokenKind::Label
    });
    Some(match (rider, disk) {
        (Some(from), None) if phrase.kind(left) == TokenKind::Number => Parts {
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
    let closing =
        (arrow..phrase.len()).rfind(|&index| phrase.kind(index) == TokenKind::Mark('}'))?;
    Some(Parts {
        disk: (arrow..closing).find(|&index| phrase.kind(index) == TokenKind::Number),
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
    match (phrase.kind(opening), phrase.kind(middle), phrase.kind(to)) {
        _ if phrase.has(TokenKind::BackArrow) => None,
        (_, TokenKind::Number, _) if is_alike && disk.is_none() => Some(Parts {
            disk: Some(middle),
            from: Some(opening),
            to,
        }),
        (TokenKind::Label, TokenKind::Word, TokenKind::Label)
            if !phrase.word(middle).is_ascii() =>
        {
            Some(Parts {
                disk,
                from: Some(opening),
                to,
            })
        }
        (TokenKind::Number, ..) => Some(Parts {
            disk,
            from: Some(middle),
            to,
        }),
        _ => None,
    }
}
