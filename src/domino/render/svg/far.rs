//! Each chain as a line. A straight stretch is one segment however long it is, which keeps the file small.

use super::view::{FALLING, STANDING, View};
use crate::domino::analysis::Analysis;
use crate::domino::model::{Direction, Place, Simulation};
use crate::report::Svg;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::{io, iter};

/// A thin line needs a stronger colour than a tile does.
const FALLEN: &str = "#2f9e77";
const GUIDE: &str = "#b9b5a8";
/// An animation has about so many frames.
const FRAMES: usize = 200;
/// Each pair of neighbours lies in one of these directions from the first of the two.
const FORWARDS: [Direction; 4] = [
    Direction::Right,
    Direction::DownRight,
    Direction::Down,
    Direction::DownLeft,
];

pub fn draw(
    svg: &mut Svg,
    view: &View,
    analysis: &Analysis,
    simulation: &Simulation,
) -> io::Result<()> {
    let ticks_per_frame = (view.last_tick + 1).div_ceil(FRAMES);
    let frame_of = |place: Place| {
        if !simulation.has_fallen(place) {
            return None;
        }
        let tick = if view.is_animated {
            simulation.tick(place)?
        } else {
            0
        };
        Some(tick / ticks_per_frame)
    };
    let width = (view.cell * 0.5).clamp(1.0, 2.5);
    for (frame, path) in paths(view, analysis, frame_of) {
        let (colour, animation) = match frame {
            Some(frame) if view.is_animated => {
                let start = frame * ticks_per_frame;
                let end = (start + ticks_per_frame).min(view.last_tick + 1);
                (
                    STANDING,
                    view.animation(
                        "stroke",
                        &[(start, STANDING), (start + 1, FALLING), (end + 2, FALLEN)],
                    ),
                )
            }
            Some(_) => (FALLEN, String::new()),
            None => (STANDING, String::new()),
        };
        svg.add("path", format!(r#"d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round""#), animation)?;
    }
    Ok(())
}

/// Faint lines below the tiles of a circuit, by which the eye can follow a wire that stands.
pub fn draw_guides(svg: &mut Svg, view: &View, analysis: &Analysis) -> io::Result<()> {
    for path in paths(view, analysis, |_| None).into_values() {
        svg.add(
            "path",
            format!(r#"d="{path}" fill="none" stroke="{GUIDE}" stroke-width="2""#),
            "",
        )?;
    }
    Ok(())
}

/// The lines outside the parts, as one path for each frame in which some fall, and one for those that stand.
fn paths(
    view: &View,
    analysis: &Analysis,
    frame_of: impl Fn(Place) -> Option<usize>,
) -> BTreeMap<Option<usize>, String> {
    let board = analysis.board();
    let in_parts: FxHashSet<Place> = analysis
        .copies()
        .iter()
        .flat_map(|copy| board.dominoes_in(copy.area))
        .map(|(place, _)| place)
        .collect();
    // Two dominoes are joined if one can push the other. Their line has fallen once both have.
    let joint = |place: Place, side: Direction| {
        let next = place.towards(side);
        let is_hidden = || in_parts.contains(&place) && in_parts.contains(&next);
        let is_joined = board
            .get(place)
            .domino()?
            .touches(side, board.get(next).domino()?)
            && !is_hidden();
        is_joined.then(|| {
            frame_of(place)
                .zip(frame_of(next))
                .map(|(one, other)| one.max(other))
        })
    };

    let mut paths = BTreeMap::<Option<usize>, String>::new();
    let mut add_segment = |frame, ends: [Place; 2]| {
        let [(x, y), (end_x, end_y)] = ends.map(|end| view.centre(end));
        let _ = write!(
            paths.entry(frame).or_default(),
            "M{x:.1} {y:.1} {end_x:.1} {end_y:.1}"
        );
    };
    for (place, _) in board.dominoes() {
        let mut is_alone = !in_parts.contains(&place);
        for side in FORWARDS {
            let behind = joint(place.towards(side.opposite()), side);
            let ahead = joint(place, side);
            is_alone &= behind.is_none() && ahead.is_none();
            if let Some(frame) = ahead.filter(|_| behind != ahead) {
                let run = iter::successors(Some(place), |&last| {
                    (joint(last, side) == ahead).then(|| last.towards(side))
                });
                add_segment(frame, [place, run.last().unwrap_or(place)]);
            }
        }
        if is_alone {
            add_segment(frame_of(place), [place, place]);
        }
    }

    paths
}
