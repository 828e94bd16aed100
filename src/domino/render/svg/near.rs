//! Each domino as a tile.

use super::view::{FALLEN, FALLING, STANDING, View};
use crate::domino::model::{Board, Direction, Fate, Place, Simulation};
use crate::report::Svg;
use itertools::Itertools;
use std::io;

/// A path holds at most this many dominoes, so that a picture of any size takes little memory.
const TILES_PER_PATH: usize = 4096;

type Tile = (Place, Direction);

pub fn draw(svg: &mut Svg, view: &View, board: &Board, simulation: &Simulation) -> io::Result<()> {
    let still = |svg: &mut Svg, is_wanted: fn(Fate) -> bool, lean: f64, fill: &str| {
        let fates = board
            .dominoes()
            .map(|(place, _)| (place, simulation.fate(place)));
        let tiles =
            fates
                .filter(|(_, fate)| is_wanted(*fate))
                .filter_map(|(place, fate)| match fate {
                    Fate::Falling(way) | Fate::Fallen(way) => Some((place, way)),
                    _ => Some((place, fate.domino()?.ways()[0])),
                });
        for part in &tiles.chunks(TILES_PER_PATH) {
            svg.add(
                "path",
                style(view, &outline(view, &part.collect_vec(), lean), fill),
                "",
            )?;
        }
        io::Result::Ok(())
    };
    still(svg, |fate| matches!(fate, Fate::Standing(_)), 0.0, STANDING)?;
    if view.is_animated {
        animated(svg, view, simulation)?;
    } else {
        still(svg, |fate| matches!(fate, Fate::Fallen(_)), 1.0, FALLEN)?;
        still(svg, |fate| matches!(fate, Fate::Falling(_)), 0.5, FALLING)?;
    }
    still(svg, |fate| matches!(fate, Fate::Locked(_)), 0.0, STANDING)
}

/// Later dominoes are drawn first, since they lie under the ones that pushed them.
fn animated(svg: &mut Svg, view: &View, simulation: &Simulation) -> io::Result<()> {
    for (tick, wave) in (0..=view.last_tick).rev().zip(simulation.waves().rev()) {
        for part in &wave.chunks(TILES_PER_PATH) {
            let tiles = part.collect_vec();
            let [up, down] = [0.0, 1.0].map(|lean| outline(view, &tiles, lean));
            let tipping = view.animation("d", &[(tick, &up), (tick + 2, &down)]);
            let colours = view.animation(
                "fill",
                &[(tick, STANDING), (tick + 1, FALLING), (tick + 3, FALLEN)],
            );
            svg.add("path", style(view, &up, STANDING), tipping + &colours)?;
        }
    }
    Ok(())
}

/// A domino is upright at a `lean` of 0, and lies flat at 1.
fn outline(view: &View, tiles: &[Tile], lean: f64) -> String {
    let back = -0.11;
    let front = 0.11 + 0.75 * lean;
    let side = 0.36;
    let one = |&(place, way): &Tile| {
        let (x, y) = view.centre(place);
        let (down, right) = way.step();
        let unit = view.cell / f64::from(down * down + right * right).sqrt();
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

fn style(view: &View, outline: &str, fill: &str) -> String {
    let (paper, edge) = (Svg::PAPER, view.cell / 24.0);
    format!(
        r#"d="{outline}" fill="{fill}" stroke="{paper}" stroke-width="{edge:.2}" stroke-linejoin="round""#
    )
}
