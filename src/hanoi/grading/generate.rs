//! Puzzles to set, each with a prompt that asks for a declared format.

use super::grade::check_puzzle;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{MAX_PEGS, MOST_POSITIONS, Move, Peg, Position, Puzzle, Rules, Solver};
use crate::hanoi::render::phrases;
use crate::hanoi::syntax::native::values::RuleSet;
use crate::hanoi::syntax::{Setting, Settings};
use crate::report::words::{count, list, number};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

const TEMPLATE: &str = "Move disk {disk} from {from} to {to}";
/// The last answer counts, and may be in a code fence.
const ANSWER_PATTERN: &str = r".*<answer>\s*(?:```[a-z]*[\r\n]|`*)(.*?)`*\s*</answer>";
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
    /// How many puzzles have been made.
    made: u64,
    /// The starts and the goals that have been drawn since the puzzles last ran out.
    drawn: FxHashSet<(Position, Peg)>,
    /// How many different puzzles there are, once one has had to come again.
    different: Option<u64>,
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
        let mut generator = Self {
            model: check_puzzle(&settings)?,
            seed,
            is_scrambled,
            made: 0,
            drawn: FxHashSet::default(),
            different: None,
        };
        generator.draw()?;
        generator.drawn.clear();
        Ok(generator)
    }

    /// A sentence that says so, if there were too few puzzles and some have come again.
    pub fn shortage(&self) -> Option<String> {
        let puzzles = count(self.different?, "different puzzle");
        let advice = if self.is_scrambled {
            ""
        } else {
            " Scrambled starts give more."
        };
        Some(format!(
            "With {} there are only {puzzles}, so some come again.{advice}",
            count(self.model.puzzle().disks, "disk")
        ))
    }

    /// The same seed and size always give the same puzzles, in the same order.
    pub fn next_task(&mut self) -> Result<Task, String> {
        let Puzzle { disks, pegs, .. } = *self.model.puzzle();
        let solver = self.draw()?;
        self.made += 1;
        let Puzzle { start, goal, .. } = solver.puzzle;
        let optimal = solver.optimum().unwrap_or(0);
        let moves = solver.solution(start).into_iter().flatten();
        Ok(Task {
            // Without the letters, spreadsheets and databases would take it for a date.
            id: format!("s{}-d{disks}-{}", self.seed, self.made),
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

    /// Draws a puzzle that can be solved, and that is new for as long as any is left.
    fn draw(&mut self) -> Result<Solver, String> {
        let disks = self.model.puzzle().disks;
        let mix = |seed: u64, with: u64| fastrand::Rng::with_seed(seed).u64(..) ^ with;
        let mut random = fastrand::Rng::with_seed(mix(mix(self.seed, disks.into()), self.made));
        for _ in 0..MOST_DRAWS {
            let (start, to) = self.new_start_and_goal(&mut random);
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

    fn new_start_and_goal(&mut self, random: &mut fastrand::Rng) -> (Position, Peg) {
        let Puzzle { disks, pegs, .. } = *self.model.puzzle();
        let free_disks = if self.is_scrambled { disks } else { 1 };
        let all = usize::from(pegs).saturating_pow(u32::from(free_disks) + 1);
        if self.drawn.len() == all {
            self.different.get_or_insert(self.made);
            self.drawn.clear();
        }
        loop {
            let [from, to] = [(); 2].map(|()| random.u8(..pegs));
            let start = Position::from_pegs((0..disks).map(|_| {
                if self.is_scrambled {
                    random.u8(..pegs)
                } else {
                    from
                }
            }));
            if self.drawn.insert((start, to)) {
                return (start, to);
            }
        }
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
