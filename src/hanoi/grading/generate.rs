//! Puzzles to set, each with a prompt that asks for a declared format.

use super::grade::check_puzzle;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{MAX_PEGS, MOST_POSITIONS, Move, Peg, Position, Puzzle, Rules, Solver};
use crate::hanoi::render::phrases;
use crate::hanoi::syntax::native::values::RuleSet;
use crate::hanoi::syntax::{Setting, Settings};
use crate::report::words::{count, list, number};
use itertools::Itertools;
use serde::Serialize;

const TEMPLATE: &str = "Move disk {disk} from {from} to {to}";
const ANSWER_PATTERN: &str = ".*<answer>(.*?)</answer>";
/// The most moves of a solution: 20 disks' worth.
const MOST_MOVES: u128 = 1 << 20;
/// Under one-way rules, a random start may have no way to its goal.
const MOST_DRAWS: usize = 1000;

/// The puzzles of one size.
pub struct Generator {
    /// The classic start and goal of that size, which gives the rules and the labels.
    model: Analysis,
    seed: u64,
    is_scrambled: bool,
}

/// A record that `grade` needs no flag for, once it has a `text`.
#[derive(Serialize)]
pub struct Task {
    id: String,
    disks: u8,
    pegs: u8,
    start: String,
    goal: String,
    rules: String,
    labels: Vec<String>,
    template: &'static str,
    answer_pattern: &'static str,
    optimal: u128,
    prompt: String,
    solution: String,
}

impl Generator {
    /// `settings` has the disks, and may have the pegs, the labels and the rules.
    pub fn new(settings: &Settings, seed: u64, is_scrambled: bool) -> Result<Self, String> {
        let mut settings = settings.clone();
        let taken = [
            Setting::Disks,
            Setting::Pegs,
            Setting::Rules,
            Setting::Labels,
        ];
        if let Some(other) =
            Setting::all().find(|setting| settings.has(*setting) && !taken.contains(setting))
        {
            let key = other.key();
            return Err(format!(
                "`{key}` cannot be set: a generated puzzle takes only `disks`, `pegs`, `rules` and `labels`"
            ));
        }
        let is_in_letters =
            !matches!(settings.rules, Some(RuleSet::Moves(_))) && settings.labels.is_none();
        if let Some(pegs) = settings
            .pegs
            .filter(|pegs| is_in_letters && (3..=MAX_PEGS.into()).contains(pegs))
        {
            settings.set(Setting::Labels, &('A'..).take(pegs as usize).join(","))?;
        }
        let generator = Self {
            model: check_puzzle(&settings)?,
            seed,
            is_scrambled,
        };
        generator.task(0).map(|_| generator)
    }

    /// The same seed, size and index always give the same puzzle.
    pub fn task(&self, index: u64) -> Result<Task, String> {
        let Puzzle { disks, pegs, .. } = *self.model.puzzle();
        let solver = self.draw(index)?;
        let Puzzle { start, goal, .. } = solver.puzzle;
        let optimal = solver.optimum().unwrap_or(0);
        let moves = solver.solution(start).into_iter().flatten();
        Ok(Task {
            // Without the letters, spreadsheets and databases would take it for a date.
            id: format!("s{}-d{disks}-{}", self.seed, index + 1),
            disks,
            pegs,
            start: phrases::stacks(&self.model, &start).to_string(),
            goal: phrases::stacks(&self.model, &goal).to_string(),
            rules: phrases::rules(&self.model).unwrap_or("classic".into()),
            labels: self
                .model
                .setup
                .labels
                .names()
                .into_iter()
                .map(String::from)
                .collect(),
            template: TEMPLATE,
            answer_pattern: ANSWER_PATTERN,
            optimal,
            prompt: self.prompt(&solver.puzzle),
            solution: format!(
                "<answer>\n{}\n</answer>",
                moves.map(|played| self.written(played)).format("\n")
            ),
        })
    }

    fn draw(&self, index: u64) -> Result<Solver, String> {
        let Puzzle { disks, pegs, .. } = *self.model.puzzle();
        let mix = |seed: u64, with: u64| fastrand::Rng::with_seed(seed).u64(..) ^ with;
        let mut random = fastrand::Rng::with_seed(mix(mix(self.seed, disks.into()), index));
        for _ in 0..MOST_DRAWS {
            let [from, to] = [(); 2].map(|()| random.u8(..pegs));
            let start = Position::from_pegs((0..disks).map(|_| {
                if self.is_scrambled {
                    random.u8(..pegs)
                } else {
                    from
                }
            }));
            let solver = Solver::new(Puzzle {
                start,
                goal: Position::tower(disks, to),
                ..*self.model.puzzle()
            });
            match solver.optimum() {
                Some(1..=MOST_MOVES) => return Ok(solver),
                Some(0) => {}
                Some(_) => {
                    return Err(format!(
                        "{} take more than the limit of {} moves",
                        count(disks, "disk"),
                        number(MOST_MOVES)
                    ));
                }
                None if solver.is_impossible() => {}
                None => {
                    return Err(format!(
                        "{} have no formula, and more than {} positions to search",
                        count(disks, "disk"),
                        number(MOST_POSITIONS)
                    ));
                }
            }
        }
        Err("these rules leave no puzzle that can be solved".into())
    }

    fn written(&self, Move { disk, from, to }: Move) -> String {
        format!(
            "Move disk {disk} from {} to {}",
            self.peg(from),
            self.peg(to)
        )
    }

    fn peg(&self, peg: Peg) -> &str {
        phrases::peg(&self.model, peg)
    }

    fn prompt(&self, puzzle: &Puzzle) -> String {
        let drawn = |position: &Position| {
            let stack = |peg| {
                Some(position.stack(peg).join(" "))
                    .filter(|disks| !disks.is_empty())
                    .unwrap_or("empty".into())
            };
            (0..puzzle.pegs)
                .map(|peg| format!("{}: {}", self.peg(peg), stack(peg)))
                .join("\n")
        };
        let mut allowed = puzzle
            .rules
            .moves()
            .map(|(from, to)| format!("from {} to {}", self.peg(from), self.peg(to)));
        let limit = if puzzle.rules == Rules::classic(puzzle.pegs) {
            String::new()
        } else {
            format!(" Only these moves are allowed: {}.", allowed.join(", "))
        };
        format!(
            "Solve this Tower of Hanoi puzzle. It has {} and the pegs {}. Disk 1 is the smallest. A move takes the top disk \
             of one peg, and puts it on an empty peg or on a larger disk.{limit}\n\n\
             The start, with each peg's disks from the bottom up:\n{}\n\nThe goal:\n{}\n\n\
             Give every move between <answer> and </answer>, with no other text there. Write one move on each line, in exactly this form:\n{TEMPLATE}",
            count(puzzle.disks, "disk"),
            list(&self.model.setup.labels.names(), "and"),
            drawn(&puzzle.start),
            drawn(&puzzle.goal),
        )
    }
}
