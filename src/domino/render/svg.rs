//! A grid from above, as an SVG.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::{Direction, Fate, Place, Rectangle, Simulation};
use crate::report::{Shot, Svg};
use itertools::Itertools;
use std::io::{self, Write};

const CELL: f64 = 24.0;
/// The room for one letter of a name.
const LETTER: usize = 10;
const PART: &str = "#4a72c4";
const STANDING: &str = Svg::INK;
const FALLING: &str = "#e8912d";
const FALLEN: &str = "#7fb7a4";
const LOCKED: &str = "#d1344b";
/// A path holds at most this many dominoes, so that a picture of any size takes little memory.
const TILES_PER_PATH: usize = 4096;

type Tile = (Place, Direction);

struct Picture<'a> {
    svg: Svg<'a>,
    bounds: Rectangle,
    /// The room to the left for the names of the inputs.
    indent: f64,
    /// Seconds for each tick, and for a whole round of the animation.
    pace: f64,
    period: f64,
}

/// Draws one tick, or the end, or else the whole run as an animation.
pub fn svg(analysis: &Analysis, shot: Shot, out: &mut dyn Write) -> io::Result<()> {
    let tick = shot.tick();
    let is_animated = shot == Shot::Animation;
    let bounds = analysis
        .bounds
        .unwrap_or(Rectangle::around(Place::default()));
    let size = |cells: u32| (f64::from(cells + 2) * CELL) as usize;
    let moment = tick.map(|tick| analysis.simulation.moment(tick));
    let simulation = moment.as_ref().unwrap_or(&analysis.simulation);
    // A whole run takes at most half a minute.
    let ticks = analysis.simulation.last_tick().unwrap_or(0);
    let pace = (30.0 / (ticks + 1) as f64).min(0.15);
    let [indent, overhang] = [Side::Inputs, Side::Outputs].map(|side| {
        let lengths = analysis
            .named_ports(side)
            .map(|(_, name)| name.chars().count());
        lengths.max().unwrap_or(0) * LETTER
    });
    let svg = Svg::open(
        out,
        indent + size(bounds.width()) + overhang,
        size(bounds.height()),
    )?;
    let mut picture = Picture {
        svg,
        bounds,
        indent: indent as f64,
        pace,
        period: 2.1 + pace * (ticks + 3) as f64,
    };

    picture.parts(analysis)?;
    picture.names(analysis)?;
    let tiles = |is_wanted: fn(Fate) -> bool| {
        let fates = analysis
            .board()
            .dominoes()
            .map(|(place, _)| (place, simulation.fate(place)));
        fates
            .filter(move |(_, fate)| is_wanted(*fate))
            .filter_map(|(place, fate)| match fate {
                Fate::Falling(way) | Fate::Fallen(way) => Some((place, way)),
                _ => Some((place, fate.domino()?.ways()[0])),
            })
    };
    picture.still(
        tiles(|fate| matches!(fate, Fate::Standing(_))),
        0.0,
        STANDING,
    )?;
    if is_animated {
        picture.animated(simulation, ticks)?;
    } else {
        picture.still(tiles(|fate| matches!(fate, Fate::Fallen(_))), 1.0, FALLEN)?;
        picture.still(tiles(|fate| matches!(fate, Fate::Falling(_))), 0.5, FALLING)?;
    }
    picture.still(tiles(|fate| matches!(fate, Fate::Locked(_))), 0.0, STANDING)?;
    picture.rings(simulation, is_animated)?;
    picture.svg.close()
}

impl Picture<'_> {
    fn names(&mut self, analysis: &Analysis) -> io::Result<()> {
        for (side, anchor, gap) in [(Side::Inputs, "end", -0.6), (Side::Outputs, "start", 1.1)] {
            for (place, name) in analysis.named_ports(side) {
                let (x, y) = self.centre(place);
                self.svg
                    .text((x + gap * CELL) as usize, y as usize + 5, anchor, &name)?;
            }
        }
        Ok(())
    }

    /// Each copy has an empty row above it, and its name stands there.
    fn parts(&mut self, analysis: &Analysis) -> io::Result<()> {
        for (copy, name) in analysis.named_copies() {
            let (x, y) = self.centre(copy.area.first);
            let x = x - CELL / 2.0;
            let y = y - CELL / 2.0;
            let [width, height] =
                [copy.area.width(), copy.area.height()].map(|cells| f64::from(cells) * CELL);
            let frame = format!(
                r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{PART}" fill-opacity="0.12" stroke="{PART}" stroke-width="2""#
            );
            self.svg.add("rect", frame, "")?;
            self.svg.text(x as usize, y as usize - 6, "start", name)?;
        }
        Ok(())
    }

    fn still(
        &mut self,
        tiles: impl Iterator<Item = Tile>,
        lean: f64,
        fill: &str,
    ) -> io::Result<()> {
        for part in &tiles.chunks(TILES_PER_PATH) {
            let outline = self.outline(&part.collect_vec(), lean);
            self.svg.add("path", style(&outline, fill), "")?;
        }
        Ok(())
    }

    /// Later dominoes are drawn first, since they lie under the ones that pushed them.
    fn animated(&mut self, simulation: &Simulation, last_tick: usize) -> io::Result<()> {
        for (tick, wave) in (0..=last_tick).rev().zip(simulation.waves().rev()) {
            for part in &wave.chunks(TILES_PER_PATH) {
                let tiles = part.collect_vec();
                let up = self.outline(&tiles, 0.0);
                let down = self.outline(&tiles, 1.0);
                let tipping = self.animation("d", &[(tick, &up), (tick + 2, &down)]);
                let colours = self.animation(
                    "fill",
                    &[(tick, STANDING), (tick + 1, FALLING), (tick + 3, FALLEN)],
                );
                self.svg
                    .add("path", style(&up, STANDING), tipping + &colours)?;
            }
        }
        Ok(())
    }

    fn rings(&mut self, simulation: &Simulation, is_animated: bool) -> io::Result<()> {
        for lock in simulation.locks() {
            let (x, y) = self.centre(lock.place);
            let tick = lock.tick as usize;
            let appearing =
                is_animated.then(|| self.animation("opacity", &[(tick, "0"), (tick + 1, "1")]));
            let ring = format!(
                r#"cx="{x}" cy="{y}" r="13" fill="none" stroke="{LOCKED}" stroke-width="3""#
            );
            self.svg
                .add("circle", ring, appearing.unwrap_or_default())?;
        }
        Ok(())
    }

    fn animation(&self, attribute: &str, at_ticks: &[(usize, &str)]) -> String {
        let frames = at_ticks
            .iter()
            .map(|&(tick, value)| (0.6 + tick as f64 * self.pace, value));
        Svg::animation(attribute, &frames.collect_vec(), self.period)
    }

    fn centre(&self, place: Place) -> (f64, f64) {
        let (down, right) = self.bounds.first.step_to(place);
        (
            self.indent + (f64::from(right) + 1.5) * CELL,
            (f64::from(down) + 1.5) * CELL,
        )
    }

    /// A domino is upright at a `lean` of 0, and lies flat at 1.
    fn outline(&self, tiles: &[Tile], lean: f64) -> String {
        let back = -0.11;
        let front = 0.11 + 0.75 * lean;
        let side = 0.36;
        let one = |&(place, way): &Tile| {
            let (x, y) = self.centre(place);
            let (down, right) = way.step();
            let unit = CELL / f64::from(down * down + right * right).sqrt();
            let dx = f64::from(right) * unit;
            let dy = f64::from(down) * unit;
            let point = |(along, across): (f64, f64)| {
                format!(
                    "{:.1} {:.1}",
                    x + dx * along - dy * across,
                    y + dy * along + dx * across
                )
            };
            format!(
                "M{}Z",
                [(back, -side), (front, -side), (front, side), (back, side)]
                    .map(point)
                    .join(" ")
            )
        };
        tiles.iter().map(one).collect()
    }
}

fn style(outline: &str, fill: &str) -> String {
    format!(
        r#"d="{outline}" fill="{fill}" stroke="{}" stroke-linejoin="round""#,
        Svg::PAPER
    )
}
