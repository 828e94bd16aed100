//! The test that a stage works between two others like it.
//!
//! Its own inputs come first, and have done all that they do before the clock and the carry come. The carry
//! *lags* the clock by some ticks, which depend on the stage above. If the stage is right for each of a set of
//! lags, and gives its own carry no other lag, then it is right in a stack of any height.

use super::pattern::Pattern;
use crate::domino::design::synthesis::shrink::{
    Canvas, CellIndex, EMPTY, Requirement, Trial, code_that_falls,
};
use crate::domino::model::netlist::Netlist;
use crate::domino::model::{Direction, Rows, Table};

/// Each lag takes up to four runs, and so does the carry that stays off. All must fit in the 64 of one trial.
const MOST_LAGS: usize = 15;
/// The lags that a stage gives are tried in turn, up to so many times, until it gives no new one.
const MOST_ROUNDS: usize = 3;

#[derive(Clone)]
pub struct Fits {
    /// The first input is the carry, and so is the last output.
    table: Table,
    /// The lags of the stage as it was last kept, and of the one on trial. A negative lag comes before the clock.
    pub lags: Vec<i32>,
    new_lags: Vec<i32>,
    /// The part that the stage must hold unchanged.
    part: Option<Pattern>,
}

/// The terminals in the top row or in the bottom row.
#[derive(Clone, Copy)]
struct Terminals {
    carry: CellIndex,
    clock: CellIndex,
}

impl Terminals {
    fn cells(self) -> [CellIndex; 2] {
        [self.carry, self.clock]
    }
}

/// When a terminal falls: each tick, with the runs in which it does then.
type Arrivals = Vec<(i32, Rows)>;

impl Fits {
    /// The stage must be right if its carry comes with this `lag`.
    pub fn new(stage: &Netlist, lag: i32) -> Self {
        Self {
            table: stage.table(),
            lags: vec![lag],
            new_lags: Vec::new(),
            part: stage.calls.first().map(|call| Pattern::of(&call.part)),
        }
    }

    /// A group of runs has one for each setting of the stage's own inputs. In the first group the carry is off,
    /// and each other group has one of the lags.
    fn group_size(&self) -> usize {
        self.table.row_count() / 2
    }

    fn group(&self, index: usize) -> Rows {
        ((1 << self.group_size()) - 1) << (index * self.group_size())
    }

    /// Turns some rows of the table into the runs that have those rows.
    fn runs_of(&self, rows: Rows) -> Rows {
        let size = self.group_size();
        let with_carry = (1..=self.new_lags.len()).map(|group| (rows >> size) << (group * size));
        (rows & self.group(0)) | with_carry.sum::<Rows>()
    }

    /// Topples the stage with the `new_lags`, and gives the lags of its own carry if it is right.
    fn lags_given(
        &self,
        canvas: &Canvas,
        [top, bottom]: [Terminals; 2],
        trial: &mut Trial,
    ) -> Option<Vec<i32>> {
        let input_count = self.table.input_count();
        let all = self.runs_of(Table::full_word(input_count));
        let own_inputs: Vec<Rows> = (1..input_count)
            .map(|input| self.runs_of(Table::input_word(input_count, input, 0)))
            .collect();
        trial.topple(canvas, &own_inputs, all);
        let mut terminals = top.cells().into_iter().chain(bottom.cells());
        if terminals.any(|cell| trial.pushed(cell) != 0) {
            return None;
        }
        let [carries, clocks] = self.let_in(canvas, [top, bottom], all, trial);

        let wanted = self.table.page(0).iter().map(|&rows| self.runs_of(rows));
        let outputs = canvas
            .outputs()
            .take(self.table.output_count() - 1)
            .chain([bottom.carry]);
        if trial.pushed(bottom.clock) != all || !outputs.map(|cell| trial.pushed(cell)).eq(wanted) {
            return None;
        }
        trial.note_falls();
        // A push that flowed back would go on into the stage above.
        let flows_back = |cell: CellIndex| trial.ways[cell] & (1 << Direction::Up as u8) != 0;
        if top.cells().into_iter().any(flows_back) {
            return None;
        }
        // If the clock's time varied, so would that of all that is below, and a proof would have too many cases.
        let [(clock, _)] = clocks[..] else {
            return None;
        };
        Some(carries.iter().map(|(carry, _)| carry - clock).collect())
    }

    /// Lets the clock and the carry in, and says when the carry and the clock come out.
    fn let_in(
        &self,
        canvas: &Canvas,
        [top, bottom]: [Terminals; 2],
        all: Rows,
        trial: &mut Trial,
    ) -> [Arrivals; 2] {
        let first_tick = self.new_lags.iter().copied().fold(0, i32::min);
        let last_push = self.new_lags.iter().copied().fold(0, i32::max);
        let mut arrivals = [Vec::new(), Vec::new()];
        let mut arrived = [0; 2];
        for tick in first_tick.. {
            if tick == 0 {
                trial.push(canvas, top.clock, Direction::Down, all);
            }
            if let Some(index) = self.new_lags.iter().position(|&lag| lag == tick) {
                trial.push(canvas, top.carry, Direction::Down, self.group(index + 1));
            }
            let goes_on = trial.tick(canvas);
            for (index, cell) in bottom.cells().into_iter().enumerate() {
                let new_runs = trial.pushed(cell) & !arrived[index];
                if new_runs != 0 {
                    arrivals[index].push((tick, new_runs));
                    arrived[index] |= new_runs;
                }
            }
            if !goes_on && tick >= last_push {
                break;
            }
        }
        arrivals
    }

    /// Says whether the stage gives no other lags than those that it works with, and notes them.
    fn settles(&mut self, canvas: &Canvas, terminals: [Terminals; 2], trial: &mut Trial) -> bool {
        self.new_lags.clone_from(&self.lags);
        for _ in 0..MOST_ROUNDS {
            trial.clear();
            let given = self.lags_given(canvas, terminals, trial);
            trial.stand_up();
            let Some(given) = given.filter(|lags| lags.len() <= MOST_LAGS) else {
                return false;
            };
            let is_settled = given.iter().all(|lag| self.new_lags.contains(lag));
            self.new_lags = given;
            if is_settled {
                return true;
            }
        }
        false
    }
}

impl Requirement for Fits {
    const IS_OF_WHOLE_CIRCUIT: bool = false;

    fn is_met(&mut self, canvas: &Canvas, trial: &mut Trial) -> bool {
        let Some([top, bottom]) = terminals(canvas) else {
            return false;
        };
        let mut spared = [top.cells(), bottom.cells()].concat();
        if let Some(part) = &self.part {
            let Some(copy) = part.find(canvas) else {
                return false;
            };
            spared.extend(copy);
        }
        if !self.settles(canvas, [top, bottom], trial) {
            return false;
        }
        for cell in spared {
            trial.spare(canvas, cell);
        }
        true
    }

    fn keep(&mut self, canvas: &mut Canvas) {
        canvas.rigid = self
            .part
            .as_ref()
            .and_then(|part| part.find(canvas))
            .unwrap_or_default();
        self.lags.clone_from(&self.new_lags);
    }
}

/// Finds the terminals of the top row and of the bottom row, if they are in the same columns.
fn terminals(canvas: &Canvas) -> Option<[Terminals; 2]> {
    let mut rows = (0..canvas.height())
        .filter(|&row| canvas.codes_of_row(row).iter().any(|&code| code != EMPTY));
    let top = rows.next()?;
    let bottom = rows.next_back()?;
    let codes = canvas.codes_of_row(top);
    let mut dominoes = (0..).zip(codes).filter(|&(_, &code)| code != EMPTY);
    let (carry, &carry_code) = dominoes.next()?;
    let (clock, &clock_code) = dominoes.next()?;
    let are_terminals = dominoes.next().is_none()
        && [carry_code, clock_code] == [code_that_falls(Direction::Down); 2];
    let in_row = |row| Terminals {
        carry: canvas.cell(row, carry),
        clock: canvas.cell(row, clock),
    };
    (are_terminals && codes == canvas.codes_of_row(bottom)).then(|| [top, bottom].map(in_row))
}
