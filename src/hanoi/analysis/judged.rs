//! A script, read and judged, and the ways to look up its steps.

use super::given::GivenPuzzle;
use super::inferred::{InferredPuzzle, disks_in_header};
use super::passed_over::{Finding, Scrutiny, SecondLook};
use super::position_list::PositionList;
use super::prose::Prose;
use super::readings::{Judgement, too_deep};
use super::replay::{Conditions, Detail, Replay, Step};
use super::setup::{Reason, Setup, solver_for_usual_goal};
use super::statement::TextRole;
use crate::hanoi::model::{Disk, Position, Puzzle, Solver, Verdict};
use crate::hanoi::syntax::native::setting_lines::SettingLines;
use crate::hanoi::syntax::{Broken, Piece, PieceKind, Reading, Script, Setting, Settings};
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
    /// The text in and near the list that may be a move, and was not judged.
    pub passed_over: Vec<Finding>,
    onward_solver: OnceLock<Option<Solver>>,
}

/// A text of only white space is still a draft, if it is open and no longer than this.
const LONGEST_EMPTY_DRAFT: usize = 63;

const MOST_FAULTS_PASSED_OVER: usize = 20;

impl Analysis {
    /// Analyses a script. The `settings` win over its own lines, and what both leave open is inferred.
    pub fn new(version: Version, settings: Settings) -> Self {
        let reading = Reading::of_script(&version.text, &settings, None);
        Self::of_script(version, settings, reading)
    }

    /// Analyses a later version of this script, and reuses the blocks that the edit has not touched.
    pub fn after_edit(&self, version: Version, unchanged: Unchanged, settings: Settings) -> Self {
        let reading =
            Reading::of_script(&version.text, &settings, Some((&self.reading, unchanged)));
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
        let reading = Reading::of_answer(&text, &settings);
        let positions = PositionList::of(&text, &reading, &settings, TextRole::Answer);
        let (script, printed_labels) = match positions {
            Some(positions) => (positions.script, positions.labels),
            None => (reading.script.clone(), Vec::new()),
        };
        let too_deep = too_deep(&script);
        let conditions = Conditions {
            text_role: TextRole::Answer,
            budget: settings.budget,
            is_faulty: too_deep.is_some(),
        };
        let prose = match settings.labels {
            Some(_) => Prose::default(),
            None => Prose::around(&text, &script),
        };
        let judgement = Judgement::of_answer(&puzzle, &script, &printed_labels, &prose, conditions);
        let analysis = Self {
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
            passed_over: Vec::new(),
            onward_solver: OnceLock::new(),
        };
        analysis.after_second_look(conditions)
    }

    fn of_script(version: Version, outer_settings: Settings, reading: Reading) -> Self {
        let text = version.text;
        let mut settings = outer_settings.clone();
        let setting_lines = SettingLines::read(&text, above_moves(&reading.script), &mut settings);
        let positions = PositionList::of(&text, &reading, &settings, TextRole::Script);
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
            text_role: TextRole::Script,
            budget: settings.budget,
            is_faulty: too_deep.is_some() || !setting_lines.faults.is_empty(),
        };
        let puzzle = InferredPuzzle {
            settings: &settings,
            script: &script,
            shown_disks,
            printed_labels: &printed_labels,
            prose: &Prose::around(&text, &script),
        };
        let judgement = Judgement::of_script(&puzzle, conditions);
        let is_empty = text.all().len() <= LONGEST_EMPTY_DRAFT && text.contents().trim().is_empty();
        let analysis = Self {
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
            passed_over: Vec::new(),
            onward_solver: OnceLock::new(),
        };
        analysis.after_second_look(conditions)
    }

    /// Makes the list unreadable at each line that may be a move and that nothing explains. After an
    /// illegal move, such a line can change nothing.
    fn after_second_look(mut self, conditions: Conditions) -> Self {
        if self.settings.template.is_some() {
            return self;
        }
        self.passed_over = self.second_look().near_list();
        let unexplained = self
            .passed_over
            .iter()
            .filter(|finding| finding.makes_unreadable());
        let mut faults: Vec<Span> = unexplained
            .take(MOST_FAULTS_PASSED_OVER)
            .map(|finding| finding.suspect.span.clone())
            .collect();
        if faults.is_empty() || self.replay.is_unreadable {
            return self;
        }
        if let Some(illegal) = self
            .replay
            .judge
            .first_illegal
            .and_then(|number| self.move_number(number))
        {
            faults.retain(|fault| fault.start < illegal.piece.start);
        }
        if !faults.is_empty() {
            self.script = self.script.with_faults(&faults, &Broken::PassedOver);
            self.replay = Replay::new(&self.script, &self.setup, conditions);
        }
        self
    }

    pub fn second_look(&self) -> SecondLook<'_> {
        let is_answer = self.given.is_some() || self.settings.extract;
        SecondLook {
            text: self.reading.spoken(&self.text),
            reading: &self.reading,
            script: &self.script,
            setup: &self.setup,
            labels: &self.setup.labels,
            replay: &self.replay,
            scrutiny: if is_answer {
                Scrutiny::Answer
            } else {
                Scrutiny::Script
            },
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
        let is_passing = self.setup.reason_for(Setting::To) == Some(Reason::TowerEnds);
        let solve = || is_passing.then(|| solver_for_usual_goal(self.puzzle()))?;
        self.onward_solver.get_or_init(solve).as_ref()
    }

    pub fn verdict(&self) -> Verdict {
        self.replay.verdict(self.solver())
    }

    /// Whether another list of the same answer would pass in its place.
    pub fn passes_with(&self, puzzle: &GivenPuzzle, script: &Script) -> bool {
        let conditions = Conditions {
            text_role: TextRole::Answer,
            budget: self.settings.budget,
            is_faulty: false,
        };
        Judgement::of_answer(puzzle, script, &[], &Prose::default(), conditions).passes()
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

    /// The first legal move of a disk.
    pub fn first_move_of(&self, disk: Disk) -> Option<Step<'_>> {
        let block = self
            .replay
            .blocks
            .iter()
            .position(|block| block.moved >> (disk - 1) & 1 == 1)?;
        self.block_steps(block)
            .find(|step| step.played().is_some_and(|played| played.disk == disk))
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
