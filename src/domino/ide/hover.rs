use super::explain::explanations;
use super::names;
use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::damage::Damage;
use crate::domino::diagnostics::faulty_cell::one_cell_repair;
use crate::domino::model::blame::{Blame, MOST_SEARCHED, blame};
use crate::domino::model::{Domino, Fate, Place, Rectangle};
use crate::domino::render::phrases::{
    change, conflict, direction_name, fall_name, place_name, reason,
};
use crate::domino::render::ports::goal_name;
use crate::domino::render::table;
use crate::report::Hover;
use crate::report::words::{count, crop, list, number};
use crate::text::Span;
use itertools::Itertools;
use std::ops::Range;

const MOST_TABLE_ROWS: usize = 16;
const WIDTH: u32 = 72;
const HEIGHT: u32 = 12;

pub fn hover(analysis: &Analysis, at: usize) -> Option<Hover> {
    if let Some(setting) = analysis
        .source
        .settings
        .table
        .as_ref()
        .filter(|setting| setting.span().contains(&at))
    {
        return on_table(analysis, setting.span());
    }
    if let Some(hover) = names::hover(analysis, at) {
        return Some(hover);
    }
    let place = analysis.place(at)?;
    let bounds = analysis.bounds?;
    let fate = analysis.simulation.fate(place);
    if fate == Fate::Empty && !is_on_empty_cell(analysis, at) {
        return None;
    }
    let (picture, is_cropped) = framed_result(analysis, place, bounds);
    let mut paragraphs =
        vec![as_wrong_output(analysis, place).unwrap_or_else(|| describe(analysis, place, fate))];
    if fate != Fate::Empty {
        paragraphs.extend(explanations(analysis, place));
    }
    if is_cropped {
        paragraphs.push(format!(
            "The result is cropped from {} × {} cells.",
            bounds.width(),
            bounds.height()
        ));
    }
    Some(Hover {
        span: analysis.span(place),
        paragraphs,
        picture,
    })
}

/// A comment, a setting, a title and a bad character are no cells. The last has its diagnostic.
fn is_on_empty_cell(analysis: &Analysis, at: usize) -> bool {
    let line = analysis.text.line_at(at);
    let (before, rest) = line.text.split_at(line.before(at).len());
    let is_in_grid =
        before.len() <= analysis.source.grid_part(&line).len() && !before.contains(';');
    let is_row = !line.text.trim_start().starts_with('@') && !analysis.source.is_title(&line);
    is_in_grid
        && is_row
        && rest
            .chars()
            .next()
            .is_none_or(|c| c == ' ' || c == '\u{a0}')
}

fn on_table(analysis: &Analysis, span: Span) -> Option<Hover> {
    let table = analysis.table()?;
    let mut heading = "What this circuit computes".to_string();
    if table.row_count() > MOST_TABLE_ROWS {
        heading += &format!(
            ", in the first {MOST_TABLE_ROWS} of {} rows",
            number(table.row_count())
        );
    }
    let picture = table::lines(analysis, table)
        .take(MOST_TABLE_ROWS + 1)
        .map(|line| crop(&line, WIDTH as usize))
        .join("\n");
    Some(Hover {
        span,
        paragraphs: vec![heading + ":"],
        picture,
    })
}

/// A circuit's gaps and locks are mostly meant, so the nearest of them is not blamed.
fn as_wrong_output(analysis: &Analysis, place: Place) -> Option<String> {
    let advice = || match one_cell_repair(analysis) {
        Some(repair) => format!(
            "The fault is at {}. {}, and {} holds.",
            place_name(analysis, repair.0),
            change(analysis, repair, Some(repair.0)),
            goal_name(analysis)
        ),
        None if let Some(damage) = Damage::behind(analysis, &analysis.wiring.bits) => {
            format!("Here {}.", damage.message)
        }
        None => "The quick fix `Repair the grid` looks for the cells that are at fault.".into(),
    };
    analysis.is_wrong_output(place).then(|| {
        format!(
            "This output is not as `{}` says. {}",
            if analysis.wiring.expected.is_some() {
                "@table"
            } else {
                "@spec"
            },
            advice()
        )
    })
}

fn describe(analysis: &Analysis, place: Place, fate: Fate) -> String {
    let simulation = &analysis.simulation;
    let pushers = || {
        let name = |pusher| {
            format!(
                "the domino at {}, falling {}",
                place_name(analysis, pusher),
                fall_name(analysis, pusher)
            )
        };
        simulation
            .pushers(place)
            .into_iter()
            .map(name)
            .join(", and ")
    };
    if let Some(lock) = simulation.lock_at(place) {
        return format!("Locked {}, by {}.", conflict(analysis, lock), pushers());
    }
    match (fate, simulation.tick(place)) {
        (Fate::Fallen(way), Some(0)) => {
            format!(
                "Falls {} at tick 0, pushed at the start.",
                direction_name(way)
            )
        }
        (Fate::Fallen(way), Some(tick)) => format!(
            "Falls {} at tick {tick}, pushed by {}.",
            direction_name(way),
            pushers()
        ),
        (Fate::Standing(domino), _) => why_standing(analysis, place, domino),
        _ => "Empty cell.".into(),
    }
}

fn why_standing(analysis: &Analysis, place: Place, domino: Domino) -> String {
    let stop = match blame(&analysis.simulation, place, analysis.inputs()) {
        Blame::Found(stop) => stop,
        _ if analysis.simulation.fallen_count() == 0 => {
            return with_its_ways("nothing is pushed, so nothing leads to it", domino);
        }
        Blame::Nothing => return with_its_ways("nothing that falls leads to it", domino),
        Blame::GaveUp => {
            return with_its_ways(
                &format!(
                    "no fall reaches the nearest {} that lead to it",
                    count(MOST_SEARCHED, "domino")
                ),
                domino,
            );
        }
    };
    let there = place_name(analysis, stop.place);
    let what = reason(analysis, stop);
    let why = match (stop.place == place, stop.cause.is_break()) {
        (true, _) => format!("it {what}"),
        (false, true) => format!("its chain broke at {there}. The domino there {what}"),
        (false, false) => format!("its chain is whole back to {there}. The domino there {what}"),
    };
    match analysis
        .board()
        .get(stop.place)
        .domino()
        .filter(|_| stop.cause.is_break())
    {
        Some(domino) => with_its_ways(&why, domino),
        None => format!("Left standing: {why}."),
    }
}

fn with_its_ways(why: &str, domino: Domino) -> String {
    let ways = list(&domino.ways().map(direction_name), "or");
    format!(
        "Left standing: {why}. A `{}` can fall {ways}.",
        char::from(domino.symbol())
    )
}

/// The result around `place`, in a frame whose arrows mark its row and column, and whether it is cropped.
fn framed_result(analysis: &Analysis, place: Place, bounds: Rectangle) -> (String, bool) {
    let Rectangle { first, last } = bounds.including(place);
    let rows = window(first.row..last.row + 1, place.row, HEIGHT);
    let columns = window(first.column..last.column + 1, place.column, WIDTH);
    let edge = |mark| {
        columns
            .clone()
            .map(|column| if column == place.column { mark } else { '─' })
            .collect::<String>()
    };
    let mut picture = format!("┌{}┐\n", edge('↓'));
    for row in rows.clone() {
        let glyph = |column| char::from(analysis.simulation.fate(Place::new(row, column)).glyph());
        let (left, right) = if row == place.row {
            ('→', '←')
        } else {
            ('│', '│')
        };
        picture += &format!(
            "{left}{}{right}\n",
            columns.clone().map(glyph).collect::<String>()
        );
    }
    picture += &format!("└{}┘", edge('↑'));
    let is_seen = |corner: Place| rows.contains(&corner.row) && columns.contains(&corner.column);
    (picture, !is_seen(bounds.first) || !is_seen(bounds.last))
}

/// At most `size` of `all`, with `centre` as near to the middle as can be.
fn window(all: Range<u32>, centre: u32, size: u32) -> Range<u32> {
    let start = centre
        .saturating_sub(size / 2)
        .min(all.end.saturating_sub(size))
        .max(all.start);
    start..(start + size).min(all.end)
}

#[cfg(test)]
mod tests {
    use crate::testing::{Doc, read};

    fn first_line(doc: &Doc, line: usize, column: usize) -> String {
        doc.hover(line, column).lines().next().unwrap().into()
    }

    #[test]
    fn it_gives_every_kind_of_fate() {
        let doc = Doc::grid("D||-||\n\nD|A  --\n\nD| ||\n");
        for (line, column, said) in [
            (1, 1, "Falls right (D) at tick 0, pushed at the start."),
            (
                1,
                3,
                "Falls right (D) at tick 2, pushed by the domino at line 1, column 2, falling right (D).",
            ),
            (
                1,
                4,
                "it is struck by the domino at line 1, column 3, which falls right (D), and cannot",
            ),
            (1, 6, "its chain broke at line 1, column 4."),
            (
                3,
                2,
                "Locked at tick 1: it is pushed right (D) and left (A) at once",
            ),
            (3, 7, "nothing that falls leads to it"),
            (
                5,
                5,
                "is cut off by a gap from the domino at line 5, column 2",
            ),
            (3, 4, "Empty cell."),
        ] {
            assert!(
                first_line(&doc, line, column).contains(said),
                "{}",
                doc.hover(line, column)
            );
        }
        assert!(doc.hover(3, 2).ends_with(
            "┌─↓─────┐\n│###-|| │\n│       │\n→#|#  --←\n│       │\n│## ||  │\n└─↑─────┘"
        ));
    }

    #[test]
    fn a_whole_chain_is_not_said_to_be_broken() {
        let race = Doc::grid("D||||/\n     -\n     -\n     -\n     -\n   D\\-\n     /||\n");
        let said = first_line(&race, 7, 8);
        assert!(
            said.contains("fell the other way at tick 5, and the push only arrives at tick 6"),
            "{said}"
        );
        let xor = read("tests/data/gates/xor.dom");
        assert!(
            first_line(&Doc::grid(&xor), 8, 14)
                .contains("whole back to line 8, column 6. The domino there locks at tick 6")
        );
        assert!(
            first_line(&Doc::grid(&format!("@inputs 00\n{xor}")), 9, 14)
                .contains("is an input that is off")
        );
    }

    #[test]
    fn a_wide_result_is_cropped_and_says_so() {
        let hover = Doc::grid(&format!("D{}\n", "|".repeat(300)).repeat(40)).hover(20, 150);
        assert!(hover.contains("cropped"));
        assert_eq!(
            hover
                .lines()
                .filter(|line| line.matches('#').count() == 72)
                .count(),
            12
        );
    }

    #[test]
    fn a_bad_character_is_not_called_an_empty_cell() {
        assert!(Doc::grid("D|?|\n").analysis.hover(2).is_none());
    }
}
