//! A script, read and judged, and the ways to look up its steps.

use super::given::GivenPuzzle;
use super::inferred::{InferredPuzzle, disks_in_header};
use super::judgement::{Judgement, too_deep};
use super::position_list::PositionList;
use super::replay::{Conditions, Detail, Replay, Step};
use super::setup::{Reason, Setup, usual_goal};
use super::statement::Role;
use crate::hanoi::model::{Disk, Position, Puzzle, Solver, Verdict};
use crate::hanoi::syntax::native::setting_lines::SettingLines;
use crate::hanoi::syntax::{Piece, PieceKind, Reading, Script, Setting, Settings};
use crate::report::Version;
use crate::text::{Span, Text, Unchanged};
use std::sync::{Arc, OnceLock};

pub struct Analysis {
    pub text: Arc<Text>,
    /// The puzzle that the text answers. Without one it is a script, which sets its own.
    pub given: Option<GivenPuzzle>,
    /// The settings that came from outside the text.
    outer_settings: Settings,
    /// Those, and the ones on the text's own lines.
    pub settings: Settings,
    pub setting_lines: SettingLines,
    /// It is still being written, so it is no error that it is unfinished.
    pub is_draft: bool,
    pub reading: Reading,
    /// What is judged: the reading's script, or the moves between its positions if it has only those.
    pub script: Script,
    pub setup: Setup,
    pub replay: Replay,
    /// The piece at which brackets nest too deeply.
    pub too_deep: Option<Span>,
    pub first_move: Option<Span>,
    /// The numbers could be read in another way, in which it would not pass.
    pub has_other_reading: bool,
    onward_solver: OnceLock<Option<Solver>>,
}

/// A text of only white space is still a draft, if it is open and no longer than this.
const LONGEST_EMPTY_DRAFT: usize = 63;

impl Analysis {
    /// Analyses a script. The `settings` win over its own lines, and what both leave open is inferred.
    pub fn new(version: Version, settings: Settings) -> Self {
        let reading = Reading::of(&version.text, &settings, None);
        Self::of_script(version, settings, reading)
    }

    /// Analyses a later version of this script, and reuses the blocks that the edit has not touched.
    pub fn after_edit(&self, version: Version, unchanged: Unchanged, settings: Settings) -> Self {
        let reading = Reading::of(&version.text, &settings, Some((&self.reading, unchanged)));
        Self::of_script(version, settings, reading)
    }

    /// Analyses another text in the same way as this one.
    pub fn with_text(&self, text: Arc<Text>) -> Self {
        match &self.given {
            Some(puzzle) => Self::of_answer(text, puzzle.clone()),
            None => Self::new(Version::of(text), self.outer_settings.clone()),
        }
    }

    /// Analyses an answer to a puzzle. Nothing about the puzzle is inferred.
    pub fn of_answer(text: Arc<Text>, puzzle: GivenPuzzle) -> Self {
        let settings = puzzle.settings().clone();
        let reading = Reading::of(&text, &settings, None);
        let positions = PositionList::of(&text, &reading, &settings, Role::Answer);
        let (script, printed_labels) = match positions {
            Some(positions) => (positions.script, positions.labels),
            None => (reading.script.clone(), Vec::new()),
        };
        let too_deep = too_deep(&script);
        let conditions = Conditions {
            role: Role::Answer,
            budget: settings.budget,
            is_faulty: too_deep.is_some(),
        };
        let judgement = Judgement::of_answer(&puzzle, &script, &printed_labels, conditions);
        Self {
            text,
            given: Some(puzzle),
            outer_settings: Settings::default(),
            settings,
            setting_lines: SettingLines::default(),
            is_draft: false,
            reading,
            first_move: script.first_move().map(|first| first.content()),
            script,
            setup: judgement.setup,
            replay: judgement.replay,
            too_deep,
            has_other_reading: judgement.has_other_reading,
            onward_solver: OnceLock::new(),
        }
    }

    fn of_script(version: Version, outer_settings: Settings, reading: Reading) -> Self {
        let text = version.text;
        let mut settings = outer_settings.clone();
        let setting_lines = SettingLines::read(&text, above_moves(&reading.script), &mut settings);
        let positions = PositionList::of(&text, &reading, &settings, Role::Script);
        let (script, printed_labels, shown_disks) = match positions {
            Some(positions) => (positions.script, positions.labels, Some(positions.disks)),
            None if settings.template.is_some() => (reading.script.clone(), Vec::new(), None),
            None => (
                reading.script.clone(),
                Vec::new(),
                disks_in_header(&text, &reading.script),
            ),
        };
        let too_deep = too_deep(&script);
        let conditions = Conditions {
            role: Role::Script,
            budget: settings.budget,
            is_faulty: too_deep.is_some() || !setting_lines.faults.is_empty(),
        };
        let puzzle = InferredPuzzle {
            settings: &settings,
            script: &script,
            shown_disks,
            printed_labels: &printed_labels,
        };
        let judgement = Judgement::of_script(&puzzle, conditions);
        let is_empty = text.all().len() <= LONGEST_EMPTY_DRAFT && text.contents().trim().is_empty();
        Self {
            is_draft: version.is_unsaved || (version.is_open && is_empty),
            text,
            given: None,
            outer_settings,
            settings,
            setting_lines,
            reading,
            first_move: script.first_move().map(|first| first.content()),
            script,
            setup: judgement.setup,
            replay: judgement.replay,
            too_deep,
            has_other_reading: judgement.has_other_reading,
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
            let is_passing = self.setup.reason_for(Setting::To) == Some(Reason::TowerEnds)
                && goal != puzzle.goal;
            is_passing
                .then(|| Solver::new(Puzzle { goal, ..*puzzle }))
                .filter(|solver| !solver.is_impossible())
        };
        self.onward_solver.get_or_init(solve).as_ref()
    }

    pub fn verdict(&self) -> Verdict {
        self.replay.verdict(self.solver())
    }

    /// Whether another list of the same answer would pass in its place.
    pub fn passes_with(&self, puzzle: &GivenPuzzle, script: &Script) -> bool {
        let conditions = Conditions {
            role: Role::Answer,
            budget: self.settings.budget,
            is_faulty: false,
        };
        Judgement::of_answer(puzzle, script, &[], conditions).passes()
    }

    /// The position at the end, if more moves can follow.
    pub fn open_end(&self) -> Option<Position> {
        (!self.replay.is_stopped() && self.setup.has_disks).then_some(self.replay.judge.position)
    }

    pub fn remaining(&self) -> Option<u128> {
        self.open_end().and(self.replay.judge.distance.moves())
    }

    pub fn block_steps(&self, block: usize) -> impl Iterator<Item = Step<'_>> {
        self.replay
            .steps(&self.script, self.solver(), block, Detail::Full)
    }

    /// The steps of a block that may be errors.
    pub fn faulty_steps(&self, block: usize) -> impl Iterator<Item = Step<'_>> {
        self.replay.faulty_steps(&self.script, self.solver(), block)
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

    /// The last legal move of a disk before an offset.
    pub fn last_move_of(&self, disk: Disk, before: usize) -> Option<Step<'_>> {
        let bit = 1u64.checked_shl(u32::from(disk.checked_sub(1)?))?;
        let is_wanted = |step: &Step| step.played().is_some_and(|played| played.disk == disk);
        let blocks = (0..=self.script.block_at(before))
            .rev()
            .filter(|&block| self.replay.blocks[block].moved & bit != 0);
        blocks.into_iter().find_map(|block| {
            let steps = self
                .replay
                .steps(&self.script, self.solver(), block, Detail::Positions);
            steps
                .take_while(|step| step.piece.start < before)
                .filter(is_wanted)
                .last()
        })
    }

    /// The position after so many moves, or as far as they are legal.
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

/// The pieces before the first move, or before the first position in a script that has only those.
fn above_moves(script: &Script) -> impl Iterator<Item = Piece<'_>> {
    let has_moves = script.has_moves();
    script
        .pieces()
        .take_while(move |piece| match piece.shape.kind {
            PieceKind::Move(_) => false,
            PieceKind::Stacks => has_moves,
            _ => true,
        })
}
