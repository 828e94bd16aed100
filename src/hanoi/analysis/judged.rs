//! A script, read and judged, and the ways to look up its steps.

use super::reading;
use super::replay::{Replay, Step};
use super::setup::{Clues, Reason, Setup, usual_goal};
use super::statement::NumberRoles;
use crate::hanoi::model::{Disk, Position, Puzzle, Solver, Verdict};
use crate::hanoi::syntax::positions::{self, Printed};
use crate::hanoi::syntax::settings::Settings;
use crate::hanoi::syntax::values::Numbering;
use crate::hanoi::syntax::{
    Evidence, Extraction, Kind, Labels, Name, Options, Piece, Script, header,
};
use crate::report::Version;
use crate::text::{Span, Text, Unchanged};
use std::sync::{Arc, OnceLock};

pub const MAX_NESTING: i32 = 8;

pub struct Analysis {
    pub text: Arc<Text>,
    pub options: Options,
    /// It is still being written, so it is no error that it is unfinished.
    pub is_draft: bool,
    pub script: Script,
    pub extraction: Extraction,
    pub settings: Settings,
    pub setup: Setup,
    pub replay: Replay,
    /// The piece at which brackets nest too deeply.
    pub too_deep: Option<Span>,
    pub first_move: Option<Span>,
    /// The numbers could be read in another way, in which it would not pass.
    pub has_other_reading: bool,
    onward_solver: OnceLock<Option<Solver>>,
}

impl Analysis {
    pub fn new(version: Version, options: Options) -> Self {
        Self::reusing(None, version, options)
    }

    /// Analyses a later version of this text, and reuses the blocks that the edit has not touched.
    pub fn after_edit(&self, version: Version, unchanged: Unchanged, options: Options) -> Self {
        Self::reusing(Some((&self.script, unchanged)), version, options)
    }

    fn reusing(
        earlier_script: Option<(&Script, Unchanged)>,
        version: Version,
        options: Options,
    ) -> Self {
        let Version {
            text,
            is_open,
            is_unsaved,
        } = version;
        let (mut script, extraction) = reading::read(&text, &options, earlier_script);
        let has_moves = script.moves().next().is_some();
        let is_above = |piece: &Piece| {
            piece.parsed_move().is_none() && (has_moves || piece.shape.kind != Kind::Stacks)
        };
        let settings = Settings::read(&text, script.pieces().take_while(is_above), &options);
        let is_fixed = options.is_grading || options.template.is_some();
        let mut stated_disks = (!is_fixed).then(|| stated_disks(&text, &script)).flatten();
        let mut printed = if has_moves || script.blocks.is_empty() {
            Vec::new()
        } else {
            positions::read(&text, &script)
        };
        if let Some(start) = start_of_positions(&mut printed, &settings, options.is_grading) {
            script = positions::with_moves(&script, &printed, &start);
            stated_disks = Some(start.iter().map(Vec::len).sum::<usize>() as u64);
        }

        let too_deep = too_deep(&script);
        let first = script
            .moves()
            .next()
            .and_then(|_| script.pieces().find(|piece| piece.parsed_move().is_some()));
        let printed_labels = printed.first().map_or(&[][..], |first| &first.labels);
        let clues = Clues {
            script: &script,
            settings: &settings,
            first_move: first.and_then(|first| first.parsed_move()),
            stated_disks,
            printed_labels,
            options: &options,
            is_grading: is_fixed,
        };
        let (setup, replay, has_other_reading) = best_setup(&clues, too_deep.is_some());
        let is_draft =
            is_unsaved || (is_open && text.all().len() < 64 && text.contents().trim().is_empty());
        let first_move = first.map(|first| first.content());
        Self {
            text,
            options,
            is_draft,
            script,
            extraction,
            settings,
            setup,
            replay,
            too_deep,
            first_move,
            has_other_reading,
            onward_solver: OnceLock::new(),
        }
    }

    pub fn solver(&self) -> &Solver {
        &self.setup.solver
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.setup.solver.puzzle
    }

    /// The solver of the usual goal, if the goal is another only because the tower now stands there.
    /// Advice that went by that peg would turn back to it after every move.
    pub fn onward_solver(&self) -> Option<&Solver> {
        let solve = || {
            let puzzle = self.puzzle();
            let goal = Position::tower(puzzle.disks, usual_goal(puzzle.start, puzzle.pegs));
            let is_passing =
                self.setup.reason_for(Name::To) == Some(Reason::TowerEnds) && goal != puzzle.goal;
            is_passing
                .then(|| Solver::new(Puzzle { goal, ..*puzzle }))
                .filter(|solver| !solver.is_impossible())
        };
        self.onward_solver.get_or_init(solve).as_ref()
    }

    pub fn budget(&self) -> Option<u64> {
        self.settings.budget.as_ref().map(|given| given.value)
    }

    pub fn verdict(&self) -> Verdict {
        self.replay.verdict(self.solver())
    }

    /// Whether another list of the same text would pass in its place.
    pub fn passes_with(&self, script: &Script) -> bool {
        let first_move = script.pieces().find_map(|piece| piece.parsed_move());
        let clues = Clues {
            script,
            settings: &self.settings,
            first_move,
            stated_disks: None,
            printed_labels: &[],
            options: &self.options,
            is_grading: true,
        };
        let (setup, replay, _) = best_setup(&clues, false);
        replay.verdict(&setup.solver).passes()
    }

    /// The position at the end, if more moves can follow.
    pub fn open_end(&self) -> Option<Position> {
        (!self.replay.is_stopped() && self.setup.has_disks).then_some(self.replay.judge.position)
    }

    pub fn remaining(&self) -> Option<u128> {
        self.open_end().and(self.replay.judge.distance.moves())
    }

    pub fn block_steps(&self, block: usize) -> impl Iterator<Item = Step<'_>> {
        self.replay.steps(&self.script, self.solver(), block)
    }

    /// The steps of a block that may be errors.
    pub fn faulty_steps(&self, block: usize) -> impl Iterator<Item = Step<'_>> {
        self.replay.faulty_steps(&self.script, self.solver(), block)
    }

    /// The steps of a block, without the distances and the waste.
    fn plain_steps(&self, block: usize) -> impl Iterator<Item = Step<'_>> {
        self.replay.plain_steps(&self.script, self.solver(), block)
    }

    /// The pieces that `span` touches.
    pub fn steps(&self, span: Span) -> impl Iterator<Item = Step<'_>> {
        let blocks = self.script.block_at(span.start)..self.script.blocks.len();
        let steps = blocks.flat_map(|block| self.block_steps(block));
        steps
            .skip_while(move |step| step.piece.end() <= span.start)
            .take_while(move |step| step.piece.start < span.end)
    }

    pub fn step_at(&self, at: usize) -> Option<Step<'_>> {
        let is_open_end = at == self.text.end() && self.text.line_start(at) < at;
        let at = at - usize::from(is_open_end);
        self.steps(at..at + 1).next()
    }

    /// The move with this number, which counts from 1.
    pub fn move_number(&self, number: usize) -> Option<Step<'_>> {
        let block = self
            .replay
            .blocks
            .partition_point(|block| block.moves_before < number)
            .checked_sub(1)?;
        self.block_steps(block).find(|step| step.number == number)
    }

    /// The last piece that starts before `at` and is wanted.
    pub fn last_step(&self, at: usize, is_wanted: impl Fn(&Step) -> bool) -> Option<Step<'_>> {
        let blocks = (0..self.script.blocks.len()).take(self.script.block_at(at) + 1);
        blocks.rev().find_map(|block| {
            self.block_steps(block)
                .take_while(|step| step.piece.start < at)
                .filter(&is_wanted)
                .last()
        })
    }

    pub fn last_move_of(&self, disk: Disk, before: usize) -> Option<Step<'_>> {
        let bit = 1u64.checked_shl(u32::from(disk.checked_sub(1)?))?;
        let is_wanted = |step: &Step| step.played().is_some_and(|played| played.disk == disk);
        let blocks = (0..=self.script.block_at(before))
            .rev()
            .filter(|&block| self.replay.blocks[block].moved & bit != 0);
        blocks.into_iter().find_map(|block| {
            let steps = self.plain_steps(block);
            steps
                .take_while(|step| step.piece.start < before)
                .filter(is_wanted)
                .last()
        })
    }

    /// After so many moves, or as far as they are legal.
    pub fn position_after(&self, moves: Option<usize>) -> Position {
        match moves.filter(|&moves| moves < self.replay.judge.legal_moves) {
            Some(moves) => self
                .move_number(moves)
                .and_then(|step| step.position)
                .unwrap_or(self.puzzle().start),
            None => self.replay.judge.position,
        }
    }
}

/// Legality picks only between readings that the text does not tell apart. Also says whether only
/// one of them passes.
fn best_setup(clues: &Clues, is_too_deep: bool) -> (Setup, Replay, bool) {
    let play = |roles: NumberRoles, trusts_ending: bool| {
        let setup = Setup::new(clues, roles, trusts_ending);
        let is_faulty =
            is_too_deep || !setup.errors.is_empty() || !clues.settings.faults.is_empty();
        let budget = clues.settings.budget.as_ref().map(|given| given.value);
        let replay = Replay::new(clues.script, &setup, budget, clues.is_grading, is_faulty);
        (setup, replay)
    };
    let roles = NumberRoles::of(clues.script);
    let mut best = play(roles, true);
    let passes = |(setup, replay): &(Setup, Replay)| replay.verdict(&setup.solver).passes();
    let mut has_other_reading = false;
    if roles.is_ambiguous {
        let other = play(
            NumberRoles {
                is_by_disk: true,
                ..roles
            },
            true,
        );
        has_other_reading = passes(&other) && !passes(&best);
        if other.1.judge.legal_moves > best.1.judge.legal_moves || has_other_reading {
            best = other;
        }
    }
    // From a start that is only inferred, any reading would be as good as another.
    let has_start =
        clues.is_grading || clues.settings.start.is_some() || clues.settings.from.is_some();
    if best.0.labels.may_count_from_0 && has_start {
        let other = play(
            NumberRoles {
                counts_from_0: true,
                ..best.0.roles
            },
            true,
        );
        has_other_reading |= passes(&other) != passes(&best);
        if passes(&other) && !passes(&best) {
            best = other;
        }
    }
    // Illegal moves may pile every disk on a peg that the script was never heading for.
    let judge = &best.1.judge;
    let strays_at_once =
        judge.first_illegal.is_some() && (judge.legal_moves == 0 || judge.first_wasted == Some(1));
    if strays_at_once && best.0.reason_for(Name::To) == Some(Reason::TowerEnds) {
        best = play(best.0.roles, false);
    }
    if is_puzzle_in_doubt(&best.0, &best.1) {
        best.1.judge.first_wasted = None;
    }
    (best.0, best.1, has_other_reading)
}

/// A slip may have changed what was inferred, and then no move can be called wasted.
fn is_puzzle_in_doubt(setup: &Setup, replay: &Replay) -> bool {
    let has_guessed_disks = matches!(
        setup.reason_for(Name::Disks),
        Some(Reason::LargestNamed | Reason::MostAway)
    );
    let has_guessed_order =
        setup.labels.are_unordered && replay.judge.position != setup.solver.puzzle.goal;
    (replay.is_stopped() && has_guessed_disks)
        || (replay.is_unreadable && setup.reason_for(Name::To).is_some())
        || has_guessed_order
}

/// What a line above the moves, or a prompt before the first, says.
fn stated_disks(text: &Text, script: &Script) -> Option<u64> {
    for piece in script.pieces() {
        let span = match &piece.shape.kind {
            Kind::Text | Kind::Broken(_) => piece.content(),
            Kind::Move(parsed) => {
                return header::read(&text.slice(piece.start..piece.start + parsed.core.start))
                    .disks
                    .map(|(disks, _)| disks);
            }
            _ => continue,
        };
        if let Some((disks, _)) = header::read(&text.slice(span)).disks {
            return Some(disks);
        }
    }
    None
}

/// The position that a list of positions starts from, as they would print it. `None` if there are
/// too few to be such a list. Positions without labels get those that the settings use.
fn start_of_positions(
    printed: &mut Vec<Printed>,
    settings: &Settings,
    is_grading: bool,
) -> Option<Vec<Vec<u64>>> {
    let is_declared = settings.start.is_some()
        || settings
            .disks
            .as_ref()
            .is_some_and(|disks| disks.value == 1);
    if printed.len() < if is_declared { 1 } else { 2 }
        || !(3..=9).contains(&printed[0].stacks.len())
    {
        printed.clear();
        return None;
    }
    let pegs = printed[0].stacks.len() as u8;
    let declared = [&settings.from, &settings.to]
        .into_iter()
        .filter_map(|given| given.as_ref()?.value.label())
        .collect();
    let labels = Labels::new(&Evidence {
        declared,
        pegs: Some(pegs),
        ..Evidence::default()
    });
    for position in printed
        .iter_mut()
        .filter(|position| !position.is_labelled && position.labels.len() == usize::from(pegs))
    {
        position.labels = labels.names().into_iter().map(String::from).collect();
    }
    if let Some(start) = &settings.start {
        return Some(start.value.0.clone());
    }
    let first = &printed[0];
    let has_zero = first.stacks.iter().flatten().any(|&disk| disk == 0);
    let numbering = settings.numbering.as_ref().map_or(
        if has_zero {
            Numbering::From0
        } else {
            Numbering::From1
        },
        |given| given.value,
    );
    let disks = settings
        .disks
        .as_ref()
        .map_or(
            first.stacks.iter().map(Vec::len).sum::<usize>() as u64,
            |disks| disks.value,
        )
        .min(64) as Disk;
    let tower: Vec<u64> = (1..=disks)
        .rev()
        .map(|disk| numbering.written(disk, disks))
        .collect();
    let named = |label: &str| {
        first
            .labels
            .iter()
            .position(|own| own.eq_ignore_ascii_case(label))
    };
    let declared = settings.from.as_ref().and_then(|from| {
        from.value
            .place(pegs)
            .map(usize::from)
            .or_else(|| named(from.value.label()?))
    });
    let shown = first.stacks.iter().position(|stack| {
        !is_grading && stack.first() == tower.first() && (disks > 1 || printed.len() > 1)
    });
    let mut start = vec![Vec::new(); pegs.into()];
    start[declared.or(shown).unwrap_or(0)] = tower;
    Some(start)
}

fn too_deep(script: &Script) -> Option<Span> {
    let most_open: usize = script
        .shapes()
        .map(|(shape, count)| shape.nesting.1.max(0) as usize * count)
        .sum();
    let could_be_deep = script
        .shapes()
        .any(|(shape, _)| most_open + shape.nesting.0 as usize > MAX_NESTING as usize);
    let mut depth = 0;
    let is_too_deep = |piece: &Piece| {
        let (deepest, change) = piece.shape.nesting;
        let is_past_limit = depth + deepest > MAX_NESTING;
        depth = (depth + change).max(0);
        is_past_limit
    };
    could_be_deep
        .then(|| script.pieces().find(is_too_deep))
        .flatten()
        .map(|piece| piece.content())
}
