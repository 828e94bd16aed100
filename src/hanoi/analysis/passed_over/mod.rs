//! A second look at all the text that a guess has passed over, whatever dropped it.
//!
//! `stretches` finds that text, `suspects` says which of it may be a move, and `rules` tries to explain
//! each suspect. One that nothing explains makes the list unreadable if it stands in the list or touches
//! it. Otherwise it is left for the grader, who asks whether it would change the grade.

mod item;
mod rules;
mod stretches;
mod suspects;

mod tokens;

use super::replay::Replay;
use super::setup::Setup;
use crate::hanoi::model::{Attempt, Spot};
use crate::hanoi::syntax::{Labels, Notation, Piece, PieceKind, Reading, Script};
use crate::text::{Span, Text};
use item::ItemShape;
use itertools::{Itertools, izip};
use rules::{Case, Place, Rule};
use rustc_hash::FxHashSet;
use std::iter::zip;

use stretches::Surroundings;
pub use suspects::Suspect;
use suspects::{Detector, Evidence};

/// The rules see so many bytes on either side of a suspect.
const CONTEXT: usize = 300;

/// Some text near the list that may be a move.
pub struct Finding {
    pub suspect: Suspect,
    pub rule: Option<&'static Rule>,
    /// It is in the list, or on a line that touches it.
    pub touches: bool,
}

/// How much of a text is taken on trust.
#[derive(Clone, Copy, PartialEq)]
pub enum Scrutiny {
    /// Comments, remarks and positions are what they seem.
    Script,
    /// Only the disks and the pegs of the judged moves are.
    Answer,
}

pub struct SecondLook<'a> {
    /// The text without its hidden reasoning.
    pub text: &'a Text,
    pub reading: &'a Reading,
    /// What was played: the reading's script, or the moves between its positions.
    pub script: &'a Script,
    pub setup: &'a Setup,
    /// The names of the pegs, which are the setup's unless no move was read.
    pub labels: &'a Labels,
    pub replay: &'a Replay,
    pub scrutiny: Scrutiny,
}

/// A suspect, and the stretch of text in which it was found.
struct Found {
    suspect: Suspect,
    stretch: Span,
}

impl Finding {
    pub fn is_explained(&self) -> bool {
        self.rule.is_some_and(|rule| rule.is_sure)
    }

    /// Whether it is written as a move, and no rule says that it is something else than a move.
    pub fn may_be_of_list(&self) -> bool {
        let is_move = self
            .rule
            .is_none_or(|rule| !rule.is_sure || rules::OF_MOVES_ELSEWHERE.contains(&rule.name));
        self.suspect.evidence > Evidence::TwoPegs && is_move
    }

    pub fn makes_unreadable(&self) -> bool {
        self.touches && self.rule.is_none()
    }
}

impl SecondLook<'_> {
    /// What may be a move in the list, and in the paragraphs before and after it.
    pub fn near_list(&self) -> Vec<Finding> {
        let Some(list) = self
            .script
            .judged_span()
            .filter(|_| self.script.has_moves())
        else {
            return Vec::new();
        };
        let around = Surroundings::of(self.text, list);
        self.findings(&around, around.near.clone())
    }

    /// What may be a move in the whole text.
    pub fn everywhere(&self) -> Vec<Finding> {
        let list = self.script.judged_span().unwrap_or(self.text.all());
        self.findings(&Surroundings::of(self.text, list), self.text.all())
    }

    fn findings(&self, around: &Surroundings, within: Span) -> Vec<Finding> {
        let found = self.find(within);
        if found.is_empty() {
            return Vec::new();
        }
        let moves = self.replay.attempts(self.script).collect_vec();
        let repeated = found
            .iter()
            .map(|found| self.repeated_move(&found.suspect, &moves))
            .collect_vec();
        let by_items = zip(&found, &repeated)
            .filter(|(found, _)| found.suspect.evidence == Evidence::ItemShape);
        let is_repeating_usual = by_items.filter_map(|(_, index)| *index).dedup().count() > 1;
        let distinct_moves = moves
            .iter()
            .map(|&(_, attempt)| attempt)
            .unique()
            .collect_vec();
        let rows = self.rows_of_table();
        let quoted = self.quoted_runs(&found, &moves);
        let extraction = &self.reading.extraction;
        let puzzle = &self.setup.solver.puzzle;
        let mut findings = Vec::new();
        for (Found { suspect, stretch }, repeated, is_in_quoted_run) in
            izip!(found, repeated, quoted)
        {
            let Span { start, end } = suspect.span;
            let place = match start {
                _ if start < around.list.start => Place::Above,
                _ if start < around.list.end => Place::Within,
                _ => Place::Below,
            };
            let earliest = self.text.floor(start.saturating_sub(CONTEXT));
            let latest = self.text.floor(end + CONTEXT);
            let paragraph = match place {
                Place::Above => {
                    earliest.max(around.near.start.min(start))
                        ..latest.min(around.list.start.max(end))
                }
                Place::Within => {
                    stretch.start.max(earliest)..latest.min(next_start(&moves, end).unwrap_or(end))
                }
                Place::Below => earliest.max(around.list.end)..latest.min(around.near.end.max(end)),
            };
            let touches = around.touching.contains(&start);
            let rule = rules::explain(&Case {
                suspect: &suspect,
                own: &self.text.slice(start..end),
                before: &self.text.slice(stretch.start.max(earliest)..start),
                after: &self.text.slice(end..stretch.end.min(latest)),
                place,
                touches,
                task: (puzzle.start.tower_peg(), puzzle.goal.tower_peg()),
                repeats_neighbour: repeated.is_some(),
                fits_neighbours: fits_neighbours(&suspect, &moves),
                is_repeating_usual,
                is_in_read_row: rows
                    .get(rows.partition_point(|row| row.end <= start))
                    .is_some_and(|row| row.contains(&start)),
                is_move_of_list: self
                    .attempt(&suspect)
                    .is_some_and(|said| distinct_moves.iter().any(|&judged| agree(said, judged))),
                is_in_quoted_run,
                has_corrections: !extraction.corrected.is_empty(),

                is_in_other_list: extraction.is_in_other_list(start),
                is_in_script: self.scrutiny == Scrutiny::Script,
                is_outside_mark: extraction
                    .marked
                    .as_ref()
                    .is_some_and(|marked| !marked.contains(&start)),
                paragraph: &self.text.slice(paragraph),
            });
            findings.push(Finding {
                suspect,
                rule,
                touches,
            });
        }
        findings
    }

    fn find(&self, within: Span) -> Vec<Found> {
        let judged = match self.scrutiny {
            Scrutiny::Script => stretches::judged_of_script(&self.reading.script, self.text),
            Scrutiny::Answer => stretches::judged_of_answer(&self.reading.script, self.setup.roles),
        };
        let model = self.script.first_move();
        let notation = self.notation();
        let shapes = model.iter().map(|piece| self.shape_of(piece)).collect();
        let detector = Detector::new(self.labels, shapes, notation == Some(Notation::Pair));
        // An item of JSON or YAML may take several lines.
        let line_ends: &[char] = if model.is_some_and(|piece| piece.shape.line_ends > 1) {
            &[]
        } else {
            &['\n', '\r']
        };
        let mut found = Vec::new();
        for gap in stretches::gaps(&judged, within).filter(|gap| gap.len() > 1) {
            let mut start = gap.start;
            for line in self.text.slice(gap).split_inclusive(line_ends) {
                let stretch = start..start + line.len();
                start = stretch.end;
                if !line.contains(char::is_alphanumeric) {
                    continue;
                }
                let mut suspects = detector.suspects(line, stretch.start);
                if notation == Some(Notation::Positions) && self.shows_every_disk(line) {
                    suspects = vec![Suspect::of_shape(
                        stretch.start..stretch.start + line.trim_end().len(),
                    )];
                }
                found.extend(suspects.into_iter().map(|suspect| Found {
                    suspect,
                    stretch: stretch.clone(),
                }));
            }
        }
        found
    }

    fn notation(&self) -> Option<Notation> {
        Some(self.script.first_move()?.parsed_move()?.notation)
    }

    /// The heading, the positions and the judged moves, if the list is a table.
    fn rows_of_table(&self) -> Vec<Span> {
        if self.notation() != Some(Notation::Table) {
            return Vec::new();
        }
        let all = self
            .reading
            .extraction
            .region
            .as_ref()
            .unwrap_or(self.script);
        let others = all
            .pieces()
            .filter(|piece| matches!(piece.shape.kind, PieceKind::Heading | PieceKind::Stacks));
        let judged = self
            .script
            .pieces()
            .filter(|piece| piece.parsed_move().is_some());
        others
            .merge_by(judged, |one, other| one.start < other.start)
            .map(|row| row.content())
            .collect()
    }

    fn shape_of(&self, piece: &Piece) -> ItemShape {
        ItemShape::of(
            &self.text.slice(piece.span()),
            piece.start,
            &stretches::fields(piece, self.setup.roles),
        )
    }

    /// In a list of positions, that is the shape of an item.
    fn shows_every_disk(&self, line: &str) -> bool {
        let disks = self.setup.solver.puzzle.disks;
        let numbers = line
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse)
            .collect_vec();
        line.contains(['[', '/', '|', ':'])
            && disks > 1
            && (1..=disks).all(|disk| numbers.contains(&self.setup.numbering.written(disk, disks)))
    }

    /// The index of the judged move just before or after a suspect, if the suspect says the same.
    fn repeated_move(&self, suspect: &Suspect, moves: &[(Span, Attempt)]) -> Option<usize> {
        let said = self.attempt(suspect)?;
        let agrees = |&index: &usize| agree(said, moves[index].1);
        let next = moves.partition_point(|(span, _)| span.start <= suspect.span.start);
        (next.saturating_sub(1)..moves.len().min(next + 1)).find(agrees)
    }

    /// For each suspect, whether it and one beside it are two moves in a row of the list.
    fn quoted_runs(&self, found: &[Found], moves: &[(Span, Attempt)]) -> Vec<bool> {
        let pegs = |attempt: &Attempt| (attempt.from, attempt.to);
        let mut quoted = vec![false; found.len()];
        if found.len() < 2 {
            return quoted;
        }
        let in_a_row: FxHashSet<_> = moves
            .iter()
            .map(|(_, attempt)| Some(pegs(attempt)))
            .tuple_windows::<(_, _)>()
            .collect();
        let said = found
            .iter()
            .map(|found| self.attempt(&found.suspect).as_ref().map(pegs));
        for (index, pair) in said.tuple_windows::<(_, _)>().enumerate() {
            let [one, next] = [&found[index].suspect, &found[index + 1].suspect];
            let are_alike = one.evidence == next.evidence && one.evidence > Evidence::TwoPegs;
            if are_alike
                && next.span.start < next_start(moves, one.span.end).unwrap_or(usize::MAX)
                && in_a_row.contains(&pair)
            {
                quoted[index..index + 2].fill(true);
            }
        }
        quoted
    }

    /// The move that a suspect would be. `None` if it names a peg that there is not.
    pub fn attempt(&self, suspect: &Suspect) -> Option<Attempt> {
        let disks = self.setup.solver.puzzle.disks;
        let disk = suspect
            .disk
            .map(|number| self.setup.numbering.disk(number, disks));
        let from = suspect.from.map(Spot::Peg);
        let to = Spot::Peg(suspect.to?);
        (from.is_some() || disk.is_some()).then_some(Attempt { disk, from, to })
    }
}

/// A line about several disks may head the moves below it, or sum up those above.
fn fits_neighbours(suspect: &Suspect, moves: &[(Span, Attempt)]) -> bool {
    let (above, below) =
        moves.split_at(moves.partition_point(|(span, _)| span.start <= suspect.span.start));
    let heads = below
        .first()
        .is_some_and(|(_, next)| agree_if_known(suspect.from.map(Spot::Peg), next.from));
    heads
        || above
            .last()
            .is_some_and(|(_, last)| suspect.to.map(Spot::Peg) == Some(last.to))
}

fn agree(said: Attempt, judged: Attempt) -> bool {
    said.to == judged.to
        && agree_if_known(said.from, judged.from)
        && agree_if_known(said.disk, judged.disk)
}

fn agree_if_known<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

/// Where the first judged move after an offset starts.
fn next_start(moves: &[(Span, Attempt)], after: usize) -> Option<usize> {
    let next = moves.partition_point(|(span, _)| span.start < after);
    moves.get(next).map(|(span, _)| span.start)
}
