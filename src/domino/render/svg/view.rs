//! From cells to pixels, and from ticks to seconds.

use crate::domino::analysis::Analysis;
use crate::domino::model::{Place, Rectangle};
use crate::report::{Framing, Shot, Svg};
use itertools::Itertools;

pub const STANDING: &str = Svg::INK;
pub const FALLING: &str = "#e8912d";
pub const FALLEN: &str = "#7fb7a4";
pub const LOCKED: &str = "#d1344b";

const USUAL_CELL: f64 = 24.0;
/// The free pixels around the grid and its labels.
pub const MARGIN: f64 = 24.0;

/// The pixels that the labels of the ports need.
pub struct Room {
    pub left: f64,
    pub right: f64,
    pub height: f64,
}

pub struct View {
    pub width: usize,
    pub height: usize,
    /// The side of a cell, in pixels.
    pub cell: f64,
    pub is_animated: bool,
    pub last_tick: usize,
    bounds: Rectangle,
    left: f64,
    speed: f64,
}

impl View {
    pub fn new(analysis: &Analysis, framing: Framing, room: Room) -> Self {
        let bounds = analysis
            .bounds
            .unwrap_or(Rectangle::around(Place::default()));
        let columns = f64::from(bounds.width());
        let rows = f64::from(bounds.height());
        let beside = room.left + room.right + 2.0 * MARGIN;
        // Labels leave the grid at least half the width that is meant. The whole picture is then scaled down.
        let across = |width: u32| (f64::from(width) - beside).max(f64::from(width) / 2.0) / columns;
        // If the labels make the picture taller anyway, the grid grows with it, so that each stays near its port.
        let usual_height = room
            .height
            .max(f64::from(Framing::USUAL_SIDE) - 2.0 * MARGIN);
        let cell = match framing.width {
            Some(width) => across(width),
            None => USUAL_CELL
                .min(across(Framing::USUAL_SIDE))
                .min(usual_height / rows),
        };
        Self {
            width: (beside + cell * columns).round() as usize,
            height: (2.0 * MARGIN + room.height.max(cell * rows)).round() as usize,
            cell,
            is_animated: framing.shot == Shot::Animation,
            last_tick: analysis.simulation.last_tick().unwrap_or(0),
            bounds,
            left: MARGIN + room.left,
            speed: framing.speed,
        }
    }

    pub fn centre(&self, place: Place) -> (f64, f64) {
        let (down, right) = self.bounds.first.step_to(place);
        (
            self.left + (f64::from(right) + 0.5) * self.cell,
            MARGIN + (f64::from(down) + 0.5) * self.cell,
        )
    }

    /// Takes an attribute through values, each at its tick. At the usual speed a run takes at most half a minute.
    pub fn animation(&self, attribute: &str, at_ticks: &[(usize, &str)]) -> String {
        let pace = (30.0 / (self.last_tick + 1) as f64).min(0.15);
        let frames = at_ticks
            .iter()
            .map(|&(tick, value)| (0.6 + tick as f64 * pace, value));
        let period = 2.1 + pace * (self.last_tick + 3) as f64;
        Svg::animation(attribute, &frames.collect_vec(), period, self.speed)
    }
}
