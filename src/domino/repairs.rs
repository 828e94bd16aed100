//! One-cell edits that mend a lock or a broken chain. Each is tried by analysing the edited text,
//! so its title says what will really happen.

use super::characters::{letter, symbol, way_name};
use super::circuit::{Circuit, MAX_INPUTS};
use super::grid::Place;
use super::rules::Domino;
use super::why::{self, Search};
use super::{Dominoes, MOST_TABLE_WORK};
use crate::report::words::{count, number};
use crate::report::{Action, ActionKind, Input};
use crate::text::{Edit, Text};
use itertools::{Itertools, iproduct};
use std::{cmp::Reverse, sync::Arc};

const MOST_OFFERED: usize = 4;
/// How many bytes of grid the trials for one request may add up to.
const MOST_TRIAL_BYTES: usize = 64 << 20;

struct Repair {
    title: String,
    edit: Edit,
    /// The greater, the better.
    merit: (bool, isize, isize),
}

impl Dominoes {
    pub(super) fn repairs(&self, cursor: Place) -> Vec<Action<'_>> {
        let Some(broken) = self.break_near(cursor) else { return Vec::new() };
        let steps = iproduct!(-2..=2, -2..=2).sorted_by_key(|(down, right): &(i32, i32)| down.pow(2) + right.pow(2));
        let dominoes = Domino::ALL.map(Some).into_iter().chain([None]);
        let changes = iproduct!(steps.map(|step| broken.by(step)), dominoes);
        let edits = changes.filter_map(|(place, domino)| Some((place, domino, self.set_cell(place, domino)?)));
        let base = Text::editable(&self.text.slice(0..self.text.end()));
        let checks_table = self.settings.expected.is_some() && self.table_work() <= MOST_TABLE_WORK / 16;
        let table_holds = checks_table.then(|| self.table_mismatch().is_none());

        let trials = edits.take((MOST_TRIAL_BYTES / self.text.end()).max(4)).filter_map(|(place, domino, edit)| {
            let mut text = base.clone();
            text.apply(&edit);
            let trial = Self::new(Input { text: Arc::new(text), options: self.options.clone(), earlier: None });
            let (merit, effect) = self.compare(&trial, table_holds)?;
            let what = if place == cursor { String::new() } else { format!(" {place}") };
            let change = match (self.outcome.grid.get(place).is_domino(), domino.map(symbol)) {
                (true, Some(symbol)) => format!("Turn{what} to `{symbol}`"),
                (false, Some(symbol)) => format!("Add `{symbol}` at {place}"),
                (_, None) => format!("Remove the domino at {place}"),
            };
            Some(Repair { title: format!("{change}: {effect}"), edit, merit })
        });
        let best = trials.sorted_by_key(|repair| Reverse(repair.merit)).take(MOST_OFFERED);
        best.map(|repair| Action::new(repair.title, ActionKind::Fix, || repair.edit)).collect()
    }

    /// For a grid that nothing starts: push the domino at the cursor, or declare a circuit.
    pub(super) fn starters(&self, cursor: Place) -> Vec<Action<'_>> {
        let (Some(bounds), Some(_)) = (self.bounds, self.no_push()) else { return Vec::new() };
        let ways = self.outcome.grid.get(cursor).domino().into_iter().flat_map(Domino::ways);
        let push = |way| {
            Action::new(format!("Push this domino {}", way_name(way)), ActionKind::Fix, move || {
                Edit::replace(self.span(cursor), letter(way))
            })
        };
        let mut actions = ways.map(push).collect_vec();
        let circuit = Circuit::find(&self.outcome.grid, bounds, &[]);
        if (1..=MAX_INPUTS).contains(&circuit.inputs.len())
            && !circuit.outputs.is_empty()
            && circuit.passes() * self.dominoes <= MOST_TABLE_WORK
        {
            let add = move || {
                self.text.insert_lines(self.text.start(), &format!("@table {}\n", circuit.table(&self.outcome.grid)))
            };
            actions.push(Action::new("Add `@table` with what this circuit computes", ActionKind::Fix, add));
        }
        actions
    }

    fn break_near(&self, cursor: Place) -> Option<Place> {
        let grid = &self.outcome.grid;
        if !grid.get(cursor).is_domino() || grid.get(cursor).is_fallen() {
            return cursor
                .neighbours()
                .into_iter()
                .filter_map(|place| why::break_at(grid, place))
                .min()
                .map(|found| found.place);
        }
        match why::trace(grid, cursor) {
            Search::Found(found) => Some(found.place),
            _ => None,
        }
    }

    /// The edit that puts `domino` at `place`, unless that changes nothing or overwrites other text.
    fn set_cell(&self, place: Place, domino: Option<Domino>) -> Option<Edit> {
        // A step off the top or the left has wrapped round.
        let is_on_page = (place.row as usize) < self.outcome.grid.rows.len() - 1 && place.column < u32::MAX / 2;
        if !is_on_page || self.outcome.grid.get(place).domino() == domino {
            return None;
        }
        let (line, span) = (self.line(place.row), self.span(place));
        let is_free = line.text[..span.end - line.start].chars().all(|c| c != ';' && c != '@')
            && self.text.slice(span.clone()).chars().all(|c| r"|/-\ ".contains(c))
            && !self.is_stray(&line)
            && self.size.as_ref().is_none_or(|size| !line.span().contains(&size.start));
        let padding = " ".repeat((place.column as usize).saturating_sub(line.text.chars().count()));
        is_free.then(|| Edit::replace(span, format!("{padding}{}", domino.map_or(' ', symbol))))
    }

    /// The merit and the description of a trial that is better than this grid.
    fn compare(&self, trial: &Self, table_holds: Option<bool>) -> Option<((bool, isize, isize), String)> {
        let change = |of: fn(&Self) -> usize| of(trial) as isize - of(self) as isize;
        let (more_fall, fewer_locks) = (change(|it| it.outcome.fallen()), -change(|it| it.outcome.locks.len()));
        let ports =
            |it: &Self| it.settings.circuit.as_ref().map(|circuit| (circuit.inputs.clone(), circuit.outputs.clone()));
        // An added domino that falls is no gain in itself.
        let gain = more_fall - change(|it| it.dominoes).max(0);
        if gain < 0
            || (gain == 0 && fewer_locks <= 0)
            || ports(trial) != ports(self)
            || trial.flawed.len() != self.flawed.len()
        {
            return None;
        }
        let mends_table = match table_holds.map(|before| (before, trial.table_mismatch().is_none())) {
            Some((true, false)) => return None,
            tables => tables == Some((false, true)),
        };
        let effects = [
            (more_fall > 0)
                .then(|| format!("{} more {}", number(more_fall), if more_fall == 1 { "falls" } else { "fall" })),
            (fewer_locks > 0).then(|| format!("{} fewer", count(fewer_locks, "lock"))),
            (fewer_locks < 0).then(|| count(-fewer_locks, "new lock")),
            mends_table.then(|| "the table holds".into()),
            (table_holds.is_none() && self.settings.expected.is_some()).then(|| "the table is not checked".into()),
        ];
        Some(((mends_table, gain, fewer_locks), effects.into_iter().flatten().join(", ")))
    }
}
