//! Rotating and mirroring a rectangle of the grid.

use super::Dominoes;
use super::characters::{letter, symbol};
use super::grid::{Place, Rectangle};
use super::rules::{Direction, Domino};
use crate::report::{Action, ActionKind};
use crate::text::{Edit, Line, MAX_BYTES, Span};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
enum Transform {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

const TITLES: [(Transform, &str); 4] = [
    (Transform::Clockwise, "Rotate {} clockwise"),
    (Transform::Anticlockwise, "Rotate {} anticlockwise"),
    (Transform::LeftRight, "Mirror {} left to right"),
    (Transform::TopBottom, "Mirror {} top to bottom"),
];

impl Transform {
    fn way(self, way: Direction) -> Direction {
        match self {
            Self::Clockwise => way.turned(2),
            Self::Anticlockwise => way.turned(-2),
            Self::LeftRight => Direction::Left.turned(-(way as i8)),
            Self::TopBottom => Direction::Right.turned(-(way as i8)),
        }
    }

    /// The top left corner of `area` stays where it is.
    fn place(self, place: Place, area: Rectangle) -> Place {
        let (top, left) = (place.row - area.first.row, place.column - area.first.column);
        let (bottom, right) = (area.last.row - place.row, area.last.column - place.column);
        let (down, across) = match self {
            Self::Clockwise => (left, bottom),
            Self::Anticlockwise => (right, top),
            Self::LeftRight => (top, right),
            Self::TopBottom => (bottom, left),
        };
        area.first.by((down as i32, across as i32))
    }

    fn area(self, area: Rectangle) -> Rectangle {
        Rectangle::around(self.place(area.first, area)).including(self.place(area.last, area))
    }
}

impl Dominoes {
    pub(super) fn transforms(&self, selection: Span) -> Vec<Action<'_>> {
        let Some(area) = self.selected(&selection) else { return Vec::new() };
        let is_whole = selection.is_empty();
        let action = |(transform, title): (Transform, &str)| Action {
            title: title.replace("{}", if is_whole { "the grid" } else { "the selection" }),
            kind: ActionKind::Rewrite,
            edits: match self.obstacle(transform, area) {
                Some(reason) => Err(reason),
                None => Ok(Box::new(move || self.rewrite(transform, area, is_whole))),
            },
        };
        TITLES.map(action).into()
    }

    fn selected(&self, selection: &Span) -> Option<Rectangle> {
        let bounds = self.bounds?;
        let (start, end) = (self.place(selection.start), self.place(selection.end));
        let (left, right) = (start.column.min(end.column), start.column.max(end.column));
        let area = match right {
            _ if selection.is_empty() => bounds,
            // Whole lines.
            0 => {
                Rectangle::around(start).including(Place { row: end.row.saturating_sub(1), column: bounds.last.column })
            }
            _ if left == right => return None,
            _ => Rectangle::around(Place { column: left, ..start }).including(Place { column: right - 1, ..end }),
        };
        self.outcome.grid.dominoes(area).next().map(|_| area)
    }

    fn obstacle(&self, transform: Transform, area: Rectangle) -> Option<String> {
        let (grid, target) = (&self.outcome.grid, transform.area(area));
        if (target.last.column as usize).saturating_mul(target.height() as usize) > MAX_BYTES {
            return Some("the result could be too large".into());
        }
        let mut flawed = self.flaws().filter(|flaw| flaw.rule.unreadable).map(|flaw| self.place(flaw.span.start));
        if let Some(place) =
            flawed.find(|place| (area.first.row..=area.last.row.max(target.last.row)).contains(&place.row))
        {
            return Some(format!("there is an invalid character at {place}"));
        }
        let is_all = self.bounds == Some(area);
        if let Some((place, _)) =
            (!is_all).then(|| grid.dominoes(target).find(|(place, _)| !area.contains(*place))).flatten()
        {
            return Some(format!("it would overwrite the domino at {place}"));
        }
        let rows = self.line(target.first.row).start..self.line(target.last.row).next;
        let limits = self.text.lines(rows).map(|line| self.free_columns(&line)).collect_vec();
        let is_blocked = |place: &Place| {
            limits.get((place.row - target.first.row) as usize).is_some_and(|&limit| place.column >= limit)
        };
        let mut landings = grid.dominoes(area).map(|(place, _)| transform.place(place, area));
        let blocked = limits.iter().any(|&limit| limit <= target.last.column).then(|| landings.find(is_blocked));
        blocked.flatten().map(|place| format!("it would overwrite the text at {place}"))
    }

    /// How many columns of a line can take a domino without touching other text.
    fn free_columns(&self, line: &Line) -> u32 {
        if self.is_stray(line) || line.text.trim_start().starts_with(|c: char| c == '@' || c.is_ascii_digit()) {
            return 0;
        }
        line.text.find(';').map_or(u32::MAX, |start| line.text[..start].chars().count() as u32)
    }

    fn rewrite(&self, transform: Transform, area: Rectangle, is_whole: bool) -> Vec<Edit> {
        let (grid, top) = (&self.outcome.grid, area.first.row);
        let height = area.height().max(transform.area(area).height()) as usize;
        let lines = self.text.lines(self.line(top).start..self.text.end()).take(height).collect_vec();
        let mut rows = lines.iter().map(|line| line.text.chars().collect_vec()).collect_vec();
        rows.resize(height, Vec::new());

        let mut put = |place: Place, c: char| {
            let (row, column) = (&mut rows[(place.row - top) as usize], place.column as usize);
            row.resize(row.len().max(column + 1), ' ');
            std::mem::replace(&mut row[column], c)
        };
        let lifted = grid.dominoes(area).map(|(place, cell)| (place, cell, put(place, ' '))).collect_vec();
        for (place, cell, written) in lifted {
            let way = transform.way(cell.way());
            put(
                transform.place(place, area),
                if written.is_alphabetic() { letter(way) } else { symbol(Domino::that_falls(way)) },
            );
        }

        // In a selection, trailing spaces stay so that the same corners can be selected again.
        let mut rows = rows
            .into_iter()
            .map(String::from_iter)
            .map(|row| if is_whole { row.trim_end().into() } else { row })
            .collect_vec();
        let (start, last) = (lines[0].start, &lines[lines.len() - 1]);
        let newline = self.text.newline();
        while last.next == self.text.end()
            && (is_whole || rows.len() > lines.len())
            && rows.last().is_some_and(String::is_empty)
        {
            rows.pop();
        }
        vec![Edit::replace(start..last.end(), rows.join(&newline))]
    }
}
