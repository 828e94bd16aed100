//! Prints lists of moves in every wording, and judges them plainly.

use crate::testing::read;
use crate::testing::reference::after_move;
use itertools::Itertools;

/// A heading, and a wording in which `{p}` is the position and `{u}` and `{v}` a plan's places.
const WITH_HEADINGS: [(&str, &str); 12] = [
    ("to,from,disk\n", "{t},{f},{d}"),
    ("Step\tDisk\tSource\tDestination\n", "{n}\t{d}\t{f}\t{t}"),
    (
        "| To | From | Note |\n|---|---|---|\n",
        "| {t} | {f} | fine |",
    ),
    ("step;from;to;state\n", "{n};{f};{t};{p}"),
    ("moves:\n", "- to: {t}\n  disk: {d}\n  from: {f}"),
    ("", "{t} <- {f}"),
    ("", "disk {d}: {f} ───► {t}"),
    ("", "from={f} to={t} n={d}"),
    ("", "Set disk {d} on {t}, having lifted it from {f}"),
    ("", "{f} -> {t}\n{p}"),
    ("", "{p}"),
    ("; a plan\n", "{n}.000: (MOVE D{d} {u} {v})"),
];

#[derive(Debug)]
pub struct Answer {
    pub disks: usize,
    pub labels: Vec<String>,
    pub text: String,
    /// The text of each move, without its line end.
    pub lines: Vec<String>,
    /// From 1.
    pub first_illegal: Option<usize>,
    pub is_solved: bool,
    pub moves: usize,
}

/// The labels, the heading and the wording of each way to print a list that can be judged from its text alone.
pub fn wordings() -> Vec<(String, &'static str, String)> {
    let mut all = WITH_HEADINGS
        .map(|(heading, wording)| ("A B C".to_string(), heading, wording.to_string()))
        .to_vec();
    // These print a fixed position, or have names without an order, or can be read in two ways.
    let is_fair = |(labels, wording): &(&str, &str)| {
        let has_no_order = ["blue", "links"]
            .iter()
            .any(|name| labels.starts_with(name));
        let is_disk_or_peg =
            labels.starts_with('1') && wording.starts_with("Move {") && wording.len() == 15;
        let is_disk_or_count = wording.starts_with("Move {d} disk");
        !(wording.contains("[3") || has_no_order || is_disk_or_peg || is_disk_or_count)
    };
    let listed = read("tests/data/wordings.txt");
    let listed = listed
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once('\t'));
    all.extend(
        listed
            .filter(is_fair)
            .map(|(labels, wording)| (labels.into(), "", wording.into())),
    );
    all
}

/// Prints the moves, and judges as much of them as the wording shows.
pub fn printed(disks: usize, moves: &[[usize; 3]], wording: &str, labels: Vec<String>) -> Answer {
    let mut position = vec![0; disks];
    let mut lines = Vec::new();
    let mut first_illegal = None;

    for (index, &[disk, from, to]) in moves.iter().enumerate() {
        let top = |position: &[usize], peg| {
            position
                .iter()
                .position(|&other| other == peg)
                .map(|index| index + 1)
        };
        let from = if wording.contains("{f}") {
            from
        } else {
            position[disk - 1]
        };
        let outside_comment = wording.split("  #").next().unwrap();
        let disk = if outside_comment.contains("{d}") || !wording.contains("{f}") {
            disk
        } else {
            top(&position, from).unwrap_or(1)
        };
        let next = after_move(&position, (from, to)).filter(|_| top(&position, from) == Some(disk));
        // Positions alone cannot show an illegal move.
        if next.is_none() && wording == "{p}" {
            break;
        }
        first_illegal = first_illegal.or(next.is_none().then_some(index + 1));
        let support = |peg: usize, above: usize| {
            (above + 1..=disks)
                .find(|other| position[other - 1] == peg)
                .map_or(format!("peg{}", peg + 1), |other| format!("d{other}"))
        };
        let places = [support(from, disk), support(to, 0)];
        position = next.unwrap_or(position);
        let stacks = (0..3)
            .map(|peg| {
                format!(
                    "{:?}",
                    (1..=disks)
                        .rev()
                        .filter(|disk| position[disk - 1] == peg)
                        .collect_vec()
                )
            })
            .join(" ");
        let parts = [
            ("{n}", (index + 1).to_string()),
            ("{d}", disk.to_string()),
            ("{f}", labels[from].clone()),
            ("{t}", labels[to].clone()),
            ("{p}", stacks),
        ];
        let line = parts.iter().fold(
            wording
                .replace("{u}", &places[0])
                .replace("{v}", &places[1]),
            |line, (name, value)| line.replace(name, value),
        );
        lines.push(line.replace("{{", "{").replace("}}", "}"));
    }
    Answer {
        disks,
        labels,
        text: lines.iter().map(|line| format!("{line}\n")).collect(),

        first_illegal,
        is_solved: first_illegal.is_none() && position == vec![2; disks],
        moves: lines.len(),
        lines,
    }
}
