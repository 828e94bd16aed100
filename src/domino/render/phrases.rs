//! Pieces of sentences that diagnostics, hovers and titles share.

use crate::domino::analysis::Analysis;
use crate::domino::formula::Use;
use crate::domino::model::blame::{Cause, Stop};
use crate::domino::model::{Cell, Direction, Lock, Place};
use crate::domino::syntax::Form;
use crate::report::words::quote;
use crate::text::{Unit, printable};

/// Names a direction, as in `right (D)`.
pub fn direction_name(way: Direction) -> String {
    let names = [
        "right",
        "down-right",
        "down",
        "down-left",
        "left",
        "up-left",
        "up",
        "up-right",
    ];
    format!("{} ({})", names[way as usize], char::from(way.letter()))
}

/// Names a place, as in `line 3, column 7`.
pub fn place_name(analysis: &Analysis, place: Place) -> String {
    let (line, column) = match analysis.source.form {
        Form::List { .. } => {
            let position = analysis
                .text
                .position(analysis.span(place).start, Unit::Char);
            (position.line, position.column)
        }
        _ => (place.row as usize, place.column as usize),
    };
    format!("line {}, column {}", line + 1, column + 1)
}

/// How the domino at `place` fell, as in `down (X)`.
pub fn fall_name(analysis: &Analysis, place: Place) -> String {
    analysis
        .simulation
        .fate(place)
        .fall()
        .map(direction_name)
        .unwrap_or_default()
}

/// Describes a lock's tick and its two pushes.
pub fn conflict(analysis: &Analysis, lock: Lock) -> String {
    let ways = analysis
        .simulation
        .fate(lock.place)
        .domino()
        .map(|domino| domino.ways().map(direction_name));
    let [one, other] = ways.unwrap_or_default();
    format!(
        "at tick {}: it is pushed {one} and {other} at once",
        lock.tick
    )
}

/// What happened to the domino at which a chain stopped, as a sentence without its subject.
pub fn reason(analysis: &Analysis, Stop { cause, place }: Stop) -> String {
    let simulation = &analysis.simulation;
    let faller = |other: Place| {
        format!(
            "the domino at {}, which falls {}",
            place_name(analysis, other),
            fall_name(analysis, other)
        )
    };
    let tick = |place| simulation.tick(place).unwrap_or(0);
    match cause {
        Cause::Locked => format!(
            "locks {}",
            simulation
                .lock_at(place)
                .map(|lock| conflict(analysis, lock))
                .unwrap_or_default()
        ),
        Cause::FellOtherWay(other) => format!(
            "fell the other way at tick {}, and the push only arrives at tick {}",
            tick(place),
            tick(other) + 1
        ),
        Cause::Off => "is an input that is off".into(),
        Cause::HitAtWrongAngle(other) => format!(
            "is struck by {}, and cannot follow that push",
            faller(other)
        ),
        Cause::Gap(other) => format!("is cut off by a gap from {}", faller(other)),
        Cause::Missed(other) => format!("is missed by {}", faller(other)),
    }
}

/// An instruction, as in "Turn line 2, column 4 to `|`". The place is left out if it is `here`.
pub fn change(analysis: &Analysis, (place, cell): (Place, Cell), here: Option<Place>) -> String {
    let name = place_name(analysis, place);
    let glyph = char::from(cell.glyph());
    match (analysis.board().get(place), cell) {
        (_, Cell::Empty) => format!("Remove the domino at {name}"),
        (Cell::Empty, _) => format!("Add `{glyph}` at {name}"),
        _ if here == Some(place) => format!("Turn to `{glyph}`"),
        _ => format!("Turn {name} to `{glyph}`"),
    }
}

/// A file as a message names it: by the path at which the user finds it.
pub fn file_name(file: &Analysis) -> String {
    format!("`{}`", printable(&file.path().to_string_lossy()))
}

/// The subject of a sentence about a file within a part, as in "the part `fa.dom` uses `xor.dom`, which".
pub fn route_to_part(used: &Use, part: &Analysis, inner: &Analysis) -> String {
    let mut route = format!("the part {}", quote(&used.path));
    let mut file = part;
    while let Some((next_use, next_file)) = next_part_towards(file, inner) {
        route += &format!(" uses {}, which", quote(&next_use.path));
        file = next_file;
    }
    route
}

/// The first of a file's parts that is the `inner` file, or has it within.
fn next_part_towards<'a>(file: &'a Analysis, inner: &Analysis) -> Option<(&'a Use, &'a Analysis)> {
    let is_inner = |part: &Analysis| std::ptr::eq(part, inner);
    for (used, part_file) in file.declarations.uses.iter().zip(&file.part_files) {
        if let Ok(part) = part_file.analysis.as_deref()
            && (is_inner(part) || part.all_parts().into_iter().any(is_inner))
        {
            return Some((used, part));
        }
    }
    None
}
