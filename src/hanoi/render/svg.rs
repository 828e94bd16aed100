//! The pegs from the side, as an SVG.

use super::phrases;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Disk, Peg, Position};
use crate::report::words::{crop, number};
use crate::report::{Framing, Shot, Svg};
use itertools::Itertools;
use std::io::{self, Write};

const MOST_ANIMATED: usize = 4095;
const COLUMN: usize = 200;
/// How far below the top a disk flies from peg to peg.
const FLIGHT: usize = 16;

struct Layout {
    disks: usize,
    thickness: usize,
    floor: usize,
}

/// Why a script cannot be animated, if it cannot.
pub fn animation_obstacle(analysis: &Analysis) -> Option<String> {
    let is_too_long = analysis.replay.judge.legal_moves > MOST_ANIMATED;
    is_too_long.then(|| {
        format!(
            "at most {} moves can be animated; draw one with `--tick`",
            number(MOST_ANIMATED)
        )
    })
}

/// Draws the position after so many moves, or at the end, or else all the moves as an animation.
pub fn svg(analysis: &Analysis, framing: Framing, out: &mut dyn Write) -> io::Result<()> {
    let shot = framing.shot;
    let tick = shot.tick();
    let is_animated = shot == Shot::Animation;
    let puzzle = analysis.puzzle();
    let disks = usize::from(puzzle.disks);
    let width = COLUMN * usize::from(puzzle.pegs);
    let thickness = (240 / disks).clamp(6, 22);
    let layout = Layout {
        disks,
        thickness,
        floor: 52 + thickness * (disks + 1),
    };
    let shown_width = framing
        .width
        .unwrap_or(Framing::USUAL_SIDE.min(40 + width as u32));
    let mut svg = Svg::scaled(out, 40 + width, layout.floor + 48, shown_width as usize)?;
    let wood = format!(r#"rx="4" fill="{}""#, Svg::INK);
    svg.add(
        "rect",
        format!(
            r#"x="20" y="{}" width="{width}" height="8" {wood}"#,
            layout.floor
        ),
        "",
    )?;
    for peg in 0..puzzle.pegs {
        svg.add(
            "rect",
            format!(
                r#"x="{}" y="48" width="8" height="{}" {wood}"#,
                centre(peg) - 4,
                layout.floor - 42
            ),
            "",
        )?;
        svg.label(
            centre(peg),
            layout.floor + 32,
            &crop(phrases::peg(analysis, peg), 18),
        )?;
    }

    let moves = analysis.replay.judge.legal_moves;
    let pace = (40.0 / moves.max(1) as f64).min(0.8);
    let flights = if is_animated {
        flights(analysis, &layout, pace)
    } else {
        vec![Vec::new(); disks]
    };
    let position = analysis.position_after(if is_animated { Some(0) } else { tick });
    let all = || (1..=puzzle.disks).filter(|_| analysis.setup.has_disks);
    // A goal that is no tower cannot be guessed, so its outline is drawn.
    for disk in all().filter(|_| puzzle.goal.tower_peg().is_none()) {
        let outline = format!(
            r#"fill="none" stroke="{}" stroke-dasharray="4 3" opacity="0.55""#,
            Svg::INK
        );
        svg.add(
            "rect",
            format!("{} {outline}", layout.shape(disk, &puzzle.goal)),
            "",
        )?;
    }
    for (disk, frames) in all().zip(&flights) {
        let frames = frames
            .iter()
            .map(|(time, place)| (*time, place.as_str()))
            .collect_vec();
        let hue = 20 + 200 * usize::from(disk - 1) / disks;
        let animation = Svg::animation(
            "transform",
            &frames,
            2.1 + pace * moves as f64,
            framing.speed,
        );
        svg.add(
            "rect",
            format!(
                r#"{} fill="hsl({hue},62%,56%)""#,
                layout.shape(disk, &position)
            ),
            animation,
        )?;
    }
    svg.close()
}

/// For each disk, the times and the places through which it passes.
fn flights(analysis: &Analysis, layout: &Layout, pace: f64) -> Vec<Vec<(f64, String)>> {
    let mut flights = vec![Vec::new(); layout.disks];
    for step in analysis.steps(analysis.text.all()) {
        let (Some(played), Some(before), Some(after)) =
            (step.played(), step.position_before(), step.position)
        else {
            continue;
        };
        let above = |peg| format!("{} {FLIGHT}", centre(peg));
        let path = [
            (0.0, layout.resting(played.disk, &before)),
            (0.3, above(played.from)),
            (0.6, above(played.to)),
            (0.9, layout.resting(played.disk, &after)),
        ];
        let timed =
            path.map(|(part, place)| (0.6 + pace * (step.number as f64 - 1.0 + part), place));
        flights[usize::from(played.disk) - 1].extend(timed);
    }
    flights
}

impl Layout {
    fn resting(&self, disk: Disk, position: &Position) -> String {
        let peg = position.peg_of(disk).unwrap_or(0);
        let height = position
            .stack(peg)
            .take_while(|&other| other >= disk)
            .count();
        format!("{} {}", centre(peg), self.floor - self.thickness * height)
    }

    fn shape(&self, disk: Disk, position: &Position) -> String {
        let width = 32 + (COLUMN - 48) * usize::from(disk) / self.disks;
        let size = format!(
            r#"width="{width}" height="{}" rx="{}""#,
            self.thickness - 1,
            self.thickness / 2
        );
        format!(
            r#"x="-{}" {size} transform="translate({})""#,
            width / 2,
            self.resting(disk, position)
        )
    }
}

fn centre(peg: Peg) -> usize {
    20 + COLUMN * usize::from(peg) + COLUMN / 2
}
