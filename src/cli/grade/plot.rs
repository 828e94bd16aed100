//! The pass rate against the number of disks, as an SVG with a line for each group.

use super::tally::Tally;
use crate::report::Svg;
use crate::report::words::crop;
use itertools::Itertools;
use std::io::{self, Write};

const LEFT: usize = 80;
const TOP: usize = 56;
const WIDTH: usize = 560;
const HEIGHT: usize = 320;
const LEGEND_WIDTH: usize = 280;
const LEGEND_ROW: usize = 26;
/// Colours that stay apart for the colour-blind. Further groups repeat them with dashes.
const COLOURS: [&str; 6] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
];
const DASHES: [&str; 3] = ["none", "8 5", "2 4"];

pub fn write(tally: &Tally, out: &mut dyn Write) -> io::Result<()> {
    let all_disks = tally
        .rates
        .values()
        .flat_map(|rates| rates.keys().map(|&disks| usize::from(disks)));
    let (fewest, most) = all_disks.minmax().into_option().unwrap_or((1, 1));
    let x = |disks: usize| LEFT + WIDTH * (2 * (disks - fewest) + 1) / (2 * (most - fewest + 1));
    let y = |share: f64| TOP + ((1.0 - share) * HEIGHT as f64).round() as usize;
    // The groups stand a little apart, so that their intervals do not hide each other.
    let shift = |group: usize| group * 24 / tally.rates.len().max(4);
    let has_legend = tally
        .rates
        .keys()
        .any(|group| tally.name_of(group).is_some());
    let height = (TOP + HEIGHT + 72).max(TOP + LEGEND_ROW * (tally.rates.len() + 1));
    let mut svg = Svg::open(
        out,
        LEFT + WIDTH + if has_legend { LEGEND_WIDTH } else { 32 },
        height,
    )?;

    svg.label(
        LEFT + WIDTH / 2,
        30,
        "Pass rate by number of disks, with 95% intervals",
    )?;
    for percent in (0..=100).step_by(25) {
        let level = y(f64::from(percent) / 100.0);
        svg.add(
            "line",
            format!(
                r##"x1="{LEFT}" x2="{}" y1="{level}" y2="{level}" stroke="#d8d3c6""##,
                LEFT + WIDTH
            ),
            "",
        )?;
        svg.text(LEFT - 12, level + 5, "end", &format!("{percent}%"))?;
    }
    for disks in (fewest..=most).step_by(1 + (most - fewest) / 20) {
        svg.label(x(disks), TOP + HEIGHT + 26, &disks.to_string())?;
    }
    svg.label(LEFT + WIDTH / 2, TOP + HEIGHT + 56, "Disks")?;

    for (index, (group, rates)) in tally.rates.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = DASHES[index / COLOURS.len() % DASHES.len()];
        let stroke = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}""#
        );
        let points = rates
            .iter()
            .map(|(&disks, rate)| {
                (
                    x(disks.into()) + shift(index) - shift(tally.rates.len() - 1) / 2,
                    y(rate.share()),
                )
            })
            .collect_vec();
        svg.add(
            "polyline",
            format!(
                r#"points="{}" {stroke}"#,
                points.iter().map(|(x, y)| format!("{x},{y}")).join(" ")
            ),
            "",
        )?;
        for ((x, level), rate) in points.into_iter().zip(rates.values()) {
            let [bottom, top] = rate.interval().map(y);
            let whisker = format!("M{x} {top}V{bottom}m-4 0h8M{} {top}h8", x - 4);
            svg.add(
                "path",
                format!(r#"d="{whisker}" stroke="{colour}" stroke-width="1.5" opacity="0.6""#),
                "",
            )?;
            svg.add(
                "circle",
                format!(r#"cx="{x}" cy="{level}" r="4.5" fill="{colour}""#),
                format!("<title>{} of {}</title>", rate.passed, rate.answers),
            )?;
        }
        if let Some(name) = tally.name_of(group) {
            let left = LEFT + WIDTH + 20;
            let level = TOP + LEGEND_ROW * index;
            svg.add(
                "line",
                format!(
                    r#"x1="{left}" x2="{}" y1="{level}" y2="{level}" {stroke}"#,
                    left + 28
                ),
                "",
            )?;
            svg.text(left + 36, level + 5, "start", &crop(name, 24))?;
        }
    }
    svg.close()
}
