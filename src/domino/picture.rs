//! A grid from above: as an SVG, and as a timeline for an editor's player.

use super::Dominoes;
use super::grid::{Cell, Place, Rectangle};
use super::preview::standing_row;
use crate::report::Svg;
use itertools::Itertools;
use serde_json::{Value, json};

const CELL: f64 = 24.0;
const STANDING: &str = "#2b3240";
const FALLING: &str = "#e8912d";
const FALLEN: &str = "#7fb7a4";
const LOCKED: &str = "#d1344b";

impl Dominoes {
    pub(super) fn falls_by_tick(&self) -> Value {
        let grid = &self.outcome.grid;
        let rows = self.bounds.map_or(0, |bounds| bounds.last.row + 1);
        let fall = |index| {
            let Place { row, column } = grid.place(index);
            [row, column, grid.cells[index].way() as u32]
        };
        json!({
            "kind": "grid",
            "rows": (0..rows).map(|row| standing_row(grid, row)).collect_vec(),
            "ticks": self.outcome.waves().map(|wave| wave.cells().flat_map(fall).collect_vec()).collect_vec(),
            "locks": self.outcome.locks.iter().map(|lock| [lock.place.row, lock.place.column, lock.tick]).collect_vec(),
        })
    }

    pub(super) fn draw(&self, tick: Option<usize>, animate: bool) -> Svg {
        let bounds = self.bounds.unwrap_or(Rectangle::around(Place::default()));
        let size = |cells: u32| (f64::from(cells + 2) * CELL) as usize;
        let mut svg = Svg::new(size(bounds.width()), size(bounds.height()));
        let grid = self.outcome.moment(tick.unwrap_or(usize::MAX));
        let shapes = |places: &[Place], lean: f64| {
            places.iter().map(|&place| tile(centre(place, bounds), grid.get(place), lean)).join("")
        };
        let all = |is_wanted: fn(Cell) -> bool| {
            grid.dominoes(bounds).filter(|(_, cell)| is_wanted(*cell)).map(|(place, _)| place).collect_vec()
        };
        let style = |shapes: &str, fill: &str| {
            format!(r##"d="{shapes}" fill="{fill}" stroke="#f7f4ec" stroke-linejoin="round""##)
        };

        // Seconds for each tick, so that a whole run takes at most half a minute.
        let pace = (30.0 / (self.outcome.ticks.unwrap_or(0) + 1) as f64).min(0.15);
        let time = |tick: usize| 0.6 + tick as f64 * pace;
        let period = time(self.outcome.ticks.unwrap_or(0) + 3) + 1.5;

        svg.add("path", &style(&shapes(&all(Cell::is_standing), 0.0), STANDING), "");
        if animate {
            // Later dominoes lie under the ones that pushed them.
            for (now, wave) in self.outcome.waves().enumerate().collect_vec().into_iter().rev() {
                let places = wave.cells().map(|index| grid.place(index)).collect_vec();
                let (up, down) = (shapes(&places, 0.0), shapes(&places, 1.0));
                let tipping = Svg::animation("d", &[(time(now), &up), (time(now + 2), &down)], period);
                let colours = Svg::animation(
                    "fill",
                    &[(time(now), STANDING), (time(now + 1), FALLING), (time(now + 3), FALLEN)],
                    period,
                );
                svg.add("path", &style(&up, STANDING), &(tipping + &colours));
            }
        } else {
            let falling = all(|cell| !cell.is_standing() && !cell.is_locked() && !cell.is_fallen());
            svg.add("path", &style(&shapes(&all(Cell::is_fallen), 1.0), FALLEN), "");
            svg.add("path", &style(&shapes(&falling, 0.5), FALLING), "");
        }
        svg.add("path", &style(&shapes(&all(Cell::is_locked), 0.0), STANDING), "");
        for lock in self.outcome.locks.iter().filter(|lock| grid.get(lock.place).is_locked()) {
            let ((x, y), now) = (centre(lock.place, bounds), lock.tick as usize);
            let appearing = Svg::animation("opacity", &[(time(now), "0"), (time(now + 1), "1")], period);
            let ring = format!(r#"cx="{x}" cy="{y}" r="13" fill="none" stroke="{LOCKED}" stroke-width="3""#);
            svg.add("circle", &ring, if animate { &appearing } else { "" });
        }
        svg
    }
}

fn centre(place: Place, bounds: Rectangle) -> (f64, f64) {
    let along = |at: u32, first: u32| (f64::from(at - first) + 1.5) * CELL;
    (along(place.column, bounds.first.column), along(place.row, bounds.first.row))
}

/// The outline of a domino, which is upright at a `lean` of 0 and lies flat at 1.
fn tile((x, y): (f64, f64), cell: Cell, lean: f64) -> String {
    let (down, right) = cell.way().step();
    let unit = CELL / f64::from(down * down + right * right).sqrt();
    let (dx, dy) = (f64::from(right) * unit, f64::from(down) * unit);
    let (back, front, side) = (-0.11, 0.11 + 0.75 * lean, 0.36);
    let corners = [(back, -side), (front, -side), (front, side), (back, side)];
    let points = corners
        .map(|(along, across)| format!("{:.1} {:.1}", x + dx * along - dy * across, y + dy * along + dx * across));
    format!("M{}Z", points.join(" "))
}
