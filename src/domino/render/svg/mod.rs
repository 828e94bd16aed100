//! A grid from above, as an SVG.
//!
//! The `view` settles how large a cell is. From `near`, each domino is drawn. From `far`, a chain is a line and
//! a part is a box. The `labels` have the same size in both.

mod far;
mod labels;
mod near;
mod view;

use crate::domino::analysis::Analysis;
use crate::domino::model::Simulation;
use crate::report::{Framing, Shot, Svg};
use labels::PortLabels;
use std::io::{self, Write};
use view::{LOCKED, View};

/// With fewer pixels for a cell, a domino could not be made out.
const SMALLEST_NEAR_CELL: f64 = 7.0;

/// Draws one tick, or the end, or else the whole run as an animation.
pub fn svg(analysis: &Analysis, framing: Framing, out: &mut dyn Write) -> io::Result<()> {
    let moment = framing
        .shot
        .tick()
        .map(|tick| analysis.simulation.moment(tick));
    let simulation = moment.as_ref().unwrap_or(&analysis.simulation);
    let ports = PortLabels::of(
        analysis,
        (framing.shot != Shot::Animation).then_some(simulation),
    );
    let view = View::new(analysis, framing, ports.room());
    let mut svg = Svg::scaled(
        out,
        view.width,
        view.height,
        framing.width.map_or(view.width, |width| width as usize),
    )?;
    let is_near = view.cell >= SMALLEST_NEAR_CELL;
    labels::frame_parts(&mut svg, &view, analysis, is_near)?;
    if is_near {
        if analysis.wiring.circuit.is_some() {
            far::draw_guides(&mut svg, &view, analysis)?;
        }
        near::draw(&mut svg, &view, analysis.board(), simulation)?;
        draw_locks(&mut svg, &view, simulation)?;
    } else {
        far::draw(&mut svg, &view, analysis, simulation)?;
        // A circuit that works locks in hundreds of places, whose rings would hide it.
        if analysis.wiring.circuit.is_none() {
            draw_locks(&mut svg, &view, simulation)?;
        }
    }
    labels::name_parts(&mut svg, &view, analysis, is_near)?;
    ports.draw(&mut svg, &view)?;
    svg.close()
}

fn draw_locks(svg: &mut Svg, view: &View, simulation: &Simulation) -> io::Result<()> {
    let radius = (view.cell * 0.54).max(4.0);
    let line = (view.cell / 8.0).max(1.5);
    for lock in simulation.locks() {
        let (x, y) = view.centre(lock.place);
        let tick = lock.tick as usize;
        let appearing = view
            .is_animated
            .then(|| view.animation("opacity", &[(tick, "0"), (tick + 1, "1")]));
        let ring = format!(
            r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="none" stroke="{LOCKED}" stroke-width="{line:.1}""#
        );
        svg.add("circle", ring, appearing.unwrap_or_default())?;
    }
    Ok(())
}
