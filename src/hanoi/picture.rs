//! The pegs: in a line of text, as a sketch, as an SVG, and as a timeline for an editor's player.

use super::Hanoi;
use super::rules::{Move, Pegs};
use crate::report::Svg;
use crate::report::words::{crop, number};
use itertools::Itertools;
use serde_json::{Value, json};
use std::io;

const SKETCH_WIDTH: usize = 72;
const MOST_ANIMATED: usize = 4095;
const COLUMN: usize = 200;

impl Hanoi {
    /// `A: 9–4 1  B: 3 2  C: –`, each from the bottom up.
    pub(super) fn stacks(&self, pegs: &Pegs, between: &str) -> String {
        let stack = |peg| {
            let disks = pegs.stack(peg).collect_vec();
            let runs = disks.chunk_by(|below, above| below - 1 == *above).map(|run| match run {
                [largest, _, _, .., smallest] => format!("{largest}–{smallest}"),
                _ => run.iter().join(" "),
            });
            format!(
                "{}: {}",
                self.game.labels.name(peg),
                if disks.is_empty() { "–".into() } else { runs.collect_vec().join(" ") }
            )
        };
        (0..pegs.puzzle.pegs).map(stack).join(between)
    }

    pub(super) fn sketch(&self, pegs: &Pegs) -> String {
        let (disks, all) = (usize::from(pegs.puzzle.disks), 0..pegs.puzzle.pegs);
        let width = (2 * disks + 3).max(9);
        if width * all.len() > SKETCH_WIDTH {
            return self.stacks(pegs, "\n");
        }
        let row = |cell: &dyn Fn(u8) -> String| {
            all.clone().map(|peg| format!("{:^width$}", cell(peg))).join("").trim_end().to_string()
        };
        let level = |height| {
            row(&|peg| {
                pegs.stack(peg)
                    .nth(height)
                    .map_or("│".into(), |disk| format!("{0}{disk}{0}", "■".repeat(disk.into())))
            })
        };
        let labels = row(&|peg| crop(self.game.labels.name(peg), width - 2));
        (0..disks).rev().map(level).chain(["─".repeat(width * all.len()), labels]).join("\n")
    }

    pub(super) fn moves_and_lines(&self) -> Value {
        let (mut moves, mut line) = (String::new(), 0);
        // Runs of a first line, a count, and 1 if each move has its own line or 0 if they share one.
        let mut lines: Vec<[u32; 3]> = Vec::new();
        for step in self.steps(self.text.all()) {
            if let Some(Move { from, to, .. }) = step.played() {
                moves.extend([from, to].map(|peg| char::from(b'0' + peg)));
                match lines.last_mut() {
                    Some([first, count @ 1, stride]) if line <= *first + 1 => (*count, *stride) = (2, line - *first),
                    Some([first, count, stride]) if line == *first + *count * *stride => *count += 1,
                    _ => lines.push([line, 1, 1]),
                }
            }
            line += step.piece.form.line_ends;
        }
        let puzzle = self.game.puzzle;
        let disks = if self.game.has_disks { puzzle.disks } else { 0 };
        json!({
            "kind": "pegs",
            "pegs": self.game.peg_names(),
            "disks": disks,
            "from": puzzle.from,
            "to": puzzle.to,
            "moves": moves,
            "lines": lines,
        })
    }

    pub(super) fn draw(&self, tick: Option<usize>, animate: bool) -> io::Result<Svg> {
        let (puzzle, moves) = (self.game.puzzle, self.judgement.legal_moves);
        if animate && moves > MOST_ANIMATED {
            let message = format!("at most {} moves can be animated; draw one with `--tick`", number(MOST_ANIMATED));
            return Err(io::Error::other(message));
        }
        let disks = usize::from(puzzle.disks);
        let thickness = (240 / disks).clamp(6, 22);
        let (lifted, floor) = (16, 52 + thickness * (disks + 1));
        let centre = |peg: u8| 20 + COLUMN * usize::from(peg) + COLUMN / 2;
        let mut svg = Svg::new(40 + COLUMN * usize::from(puzzle.pegs), floor + 48);
        let wood = r##"rx="4" fill="#2b3240""##;
        svg.add(
            "rect",
            &format!(r#"x="20" y="{floor}" width="{}" height="8" {wood}"#, COLUMN * usize::from(puzzle.pegs)),
            "",
        );
        for peg in 0..puzzle.pegs {
            svg.add("rect", &format!(r#"x="{}" y="48" width="8" height="{}" {wood}"#, centre(peg) - 4, floor - 42), "");
            svg.label(centre(peg), floor + 32, &crop(self.game.labels.name(peg), 18));
        }

        let resting = |pegs: &Pegs, disk: u8| {
            let peg = pegs.peg_of(disk).unwrap_or(0);
            format!(
                "{} {}",
                centre(peg),
                floor - thickness * pegs.stack(peg).take_while(|&other| other >= disk).count()
            )
        };
        let pace = (40.0 / moves.max(1) as f64).min(0.8);
        let mut frames = vec![Vec::new(); disks + 1];
        for step in self.steps(self.text.all()).take_while(|_| animate) {
            let (Some(Move { disk, from, to }), Some(before), Some(after)) =
                (step.played(), step.pegs_before(), step.pegs)
            else {
                continue;
            };
            let above = |peg| format!("{} {lifted}", centre(peg));
            let path =
                [(0.0, resting(&before, disk)), (0.3, above(from)), (0.6, above(to)), (0.9, resting(&after, disk))];
            frames[usize::from(disk)]
                .extend(path.map(|(part, place)| (0.6 + pace * (step.number as f64 - 1.0 + part), place)));
        }
        let pegs = self.pegs_after(if animate { Some(0) } else { tick });
        for disk in (1..=puzzle.disks).filter(|_| self.game.has_disks) {
            let (width, hue) =
                (32 + (COLUMN - 48) * usize::from(disk) / disks, 20 + 200 * usize::from(disk - 1) / disks);
            let shape =
                format!(r#"x="-{}" width="{width}" height="{}" rx="{}""#, width / 2, thickness - 1, thickness / 2);
            let path = frames[usize::from(disk)].iter().map(|(time, place)| (*time, place.as_str())).collect_vec();
            let attributes =
                format!(r#"{shape} fill="hsl({hue},62%,56%)" transform="translate({})""#, resting(&pegs, disk));
            svg.add("rect", &attributes, &Svg::animation("transform", &path, 2.1 + pace * moves as f64));
        }
        Ok(svg)
    }
}
