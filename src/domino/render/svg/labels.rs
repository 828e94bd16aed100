//! The names and values of a circuit's ports, and the boxes and names of its parts.

use super::view::{MARGIN, Room, View};
use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::{Place, Rectangle, Simulation};
use crate::report::Svg;
use crate::report::words::crop;
use itertools::Itertools;
use std::io;

const PART: &str = "#4a72c4";
/// The room for one letter, and for one line of them.
const LETTER: f64 = 10.0;
const LINE: f64 = 18.0;
/// The room for the thin line from a label to its port.
const GAP: f64 = 24.0;
const LONGEST_NAME: usize = 40;

/// The labels of the inputs and of the outputs, each from the top.
pub struct PortLabels([Vec<(Place, String)>; 2]);

impl PortLabels {
    /// An animation has no one `moment`, so its outputs have no values.
    pub fn of(analysis: &Analysis, moment: Option<&Simulation>) -> Self {
        let wiring = &analysis.wiring;
        Self([Side::Inputs, Side::Outputs].map(|side| {
            let label = |(port, &place): (usize, &Place)| {
                // An input may be knocked over from within, so its fall does not show its value.
                let is_on = match side {
                    Side::Inputs => wiring.bits.get(port).copied(),
                    Side::Outputs => moment.map(|moment| moment.has_fallen(place)),
                };
                let name = wiring
                    .names(side)
                    .map(|names| cropped_port_name(&names.name(port)));
                (
                    place,
                    name.into_iter()
                        .chain(is_on.map(|is_on| u8::from(is_on).to_string()))
                        .join(" = "),
                )
            };
            wiring.ports(side).iter().enumerate().map(label).collect()
        }))
    }

    pub fn room(&self) -> Room {
        let [left, right] = self.0.each_ref().map(|labels| {
            let longest = labels.iter().map(|(_, label)| label.chars().count()).max();
            longest.map_or(0.0, |letters| GAP + LETTER * letters as f64)
        });
        Room {
            left,
            right,
            height: LINE * self.0[0].len().max(self.0[1].len()) as f64,
        }
    }

    pub fn draw(&self, svg: &mut Svg, view: &View) -> io::Result<()> {
        for (labels, (anchor, outwards)) in self.0.iter().zip([("end", -1.0), ("start", 1.0)]) {
            let wanted = Vec::from_iter(labels.iter().map(|&(place, _)| view.centre(place).1));
            for ((place, label), y) in labels
                .iter()
                .zip(spread(wanted, view.height as f64 - MARGIN))
            {
                let (port_x, port_y) = view.centre(*place);
                let edge = port_x + outwards * view.cell / 2.0;
                let x = edge + outwards * GAP;
                if (y - port_y).abs() > 1.0 {
                    let line = format!(
                        r#"x1="{edge:.1}" y1="{port_y:.1}" x2="{:.1}" y2="{y:.1}" stroke="{PART}""#,
                        x - outwards * 3.0
                    );
                    svg.add("line", line, "")?;
                }
                svg.text(x as usize, y as usize + 5, anchor, label)?;
            }
        }
        Ok(())
    }
}

/// The number of its bit stays.
fn cropped_port_name(name: &str) -> String {
    let (word, bit) = name.split_at(name.find('[').unwrap_or(name.len()));
    crop(word, LONGEST_NAME) + bit
}

/// Moves labels down until each has a line of its own, and then up until the last is above `bottom`.
fn spread(mut heights: Vec<f64>, bottom: f64) -> Vec<f64> {
    let mut free = 0.0;
    for height in &mut heights {
        *height = height.max(free);
        free = *height + LINE;
    }
    free = bottom;
    for height in heights.iter_mut().rev() {
        *height = height.min(free);
        free = *height - LINE;
    }
    heights
}

/// The left, the top, the width and the height of some cells.
fn pixels(view: &View, area: Rectangle) -> [f64; 4] {
    let (x, y) = view.centre(area.first);
    [
        x - view.cell / 2.0,
        y - view.cell / 2.0,
        f64::from(area.width()) * view.cell,
        f64::from(area.height()) * view.cell,
    ]
}

pub fn frame_parts(
    svg: &mut Svg,
    view: &View,
    analysis: &Analysis,
    is_near: bool,
) -> io::Result<()> {
    let opacity = if is_near { 0.12 } else { 0.25 };
    for copy in analysis.copies() {
        let [x, y, width, height] = pixels(view, copy.area);
        let place =
            format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="4""#);
        svg.add(
            "rect",
            format!(
                r#"{place} fill="{PART}" fill-opacity="{opacity}" stroke="{PART}" stroke-width="2""#
            ),
            "",
        )?;
    }
    Ok(())
}

/// From near, a name stands in the empty row above its copy. From far it stands in the box, or beside one that it would hide.
pub fn name_parts(
    svg: &mut Svg,
    view: &View,
    analysis: &Analysis,
    is_near: bool,
) -> io::Result<()> {
    for (copy, name) in analysis.named_copies() {
        let [x, y, width, height] = pixels(view, copy.area);
        let name = crop(name, LONGEST_NAME);
        let middle = (y + height / 2.0) as usize + 5;
        if is_near {
            svg.text(x as usize, (y - 4.0) as usize, "start", &name)?;
        } else if 2.0 * width >= LETTER * name.chars().count() as f64 {
            svg.label((x + width / 2.0) as usize, middle, &name)?;
        } else {
            svg.text((x + width) as usize + 4, middle, "start", &name)?;
        }
    }
    Ok(())
}
