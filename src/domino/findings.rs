//! Diagnostics about what falls and what does not.

use super::Dominoes;
use super::characters::way_name;
use super::codes::{CONFLICT_LOCK, LEFT_STANDING, NO_PUSH, TABLE_MISMATCH};
use super::engine::Lock;
use super::grid::Place;
use super::why::{self, Cause};
use crate::report::words::count;
use crate::report::{Diagnostic, Table};
use crate::text::Edit;

impl Dominoes {
    pub(super) fn conflict_lock(&self, lock: &Lock) -> Diagnostic {
        let message = format!("this domino locks {}", self.conflict(lock));
        let mut diagnostic = CONFLICT_LOCK.at(self.span(lock.place), message).info_if(self.settings.table.is_some());
        for pusher in lock.pushers() {
            let way = way_name(self.outcome.grid.get(pusher).way());
            diagnostic = diagnostic.related(self.span(pusher), format!("pushes it by falling {way}"));
        }
        diagnostic
    }

    pub(super) fn conflict(&self, lock: &Lock) -> String {
        let way = self.outcome.grid.get(lock.place).way();
        let (tick, one, other) = (lock.tick, way_name(way.opposite()), way_name(way));
        format!("at tick {tick}: it is pushed {one} and {other} at once")
    }

    pub(super) fn no_push(&self) -> Option<Diagnostic> {
        let (first, _) = self.outcome.grid.dominoes(self.bounds?).next()?;
        let is_circuit =
            self.settings.circuit.is_some() || self.settings.table.is_some() || self.settings.inputs.is_some();
        let message =
            "nothing starts these dominoes; turn one into a push letter such as `D`, or add `@table` for a circuit";
        (self.outcome.fallen() == 0 && !is_circuit).then(|| NO_PUSH.at(self.span(first), message))
    }

    pub(super) fn left_standing(&self) -> impl Iterator<Item = Diagnostic> {
        let bounds = self.bounds.filter(|_| self.settings.expect_all.is_some());
        let groups = bounds.map(|bounds| why::standing_groups(&self.outcome.grid, bounds));
        groups.into_iter().flatten().map(|group| {
            let opening = format!("{} left standing", count(group.size, "domino"));
            let reason = match group.cause {
                Some(cause) => format!("this one {}", self.reason(group.place, cause)),
                None => "no falling domino comes near".into(),
            };
            let diagnostic = LEFT_STANDING.at(self.span(group.place), format!("{opening}: {reason}"));
            match group.cause {
                Some(Cause::Struck(last) | Cause::Gap(last) | Cause::Missed(last)) => {
                    diagnostic.related(self.span(last), "the chain gets this far")
                }
                _ => diagnostic,
            }
        })
    }

    /// What happened to the domino at `place`, as a sentence without its subject.
    pub(super) fn reason(&self, place: Place, cause: Cause) -> String {
        let faller = |other: Place| {
            format!("the domino at {other}, which falls {}", way_name(self.outcome.grid.get(other).way()))
        };
        match cause {
            Cause::Locked => {
                format!("locks {}", self.outcome.lock(place).map(|lock| self.conflict(lock)).unwrap_or_default())
            }
            Cause::Struck(other) => format!("is struck by {}, and cannot follow that push", faller(other)),
            Cause::Gap(other) => format!("is cut off by a gap from {}", faller(other)),
            Cause::Missed(other) => format!("is missed by {}", faller(other)),
        }
    }

    pub(super) fn table_mismatch(&self) -> Option<Diagnostic> {
        let (setting, expected) = (self.settings.table.as_ref()?, self.settings.expected.as_ref()?);
        let (actual, circuit) = (self.truth_table()?, self.settings.circuit.as_ref()?);
        let (row, message) = actual.mismatch(expected)?;
        let written = self.text.slice(setting.value.clone());
        let entry = Table::entries(&written).nth(row)?;
        let start = setting.value.start + (entry.as_ptr().addr() - written.as_ptr().addr());
        let mut diagnostic = TABLE_MISMATCH.at(start..start + entry.len(), message);

        let inputs = actual.inputs(row);
        let bits = actual.row(row).chars().zip(entry.chars());
        for (&output, (got, _)) in circuit.outputs.iter().zip(bits).filter(|(_, (got, wanted))| got != wanted) {
            let fate = if got == '1' { "falls, but should stand" } else { "stands, but should fall" };
            diagnostic = diagnostic.related(self.span(output), format!("for inputs {inputs} this output {fate}"));
        }
        let diagnostic = diagnostic.fix(format!("Preview inputs {inputs}"), self.set_inputs(&inputs));
        Some(diagnostic.fix("Accept the new table", setting.set_to(&actual.to_string())))
    }

    pub(super) fn set_inputs(&self, bits: &str) -> Edit {
        match (&self.settings.inputs, &self.settings.table) {
            (Some(setting), _) => setting.set_to(bits),
            // A new line among the rows would part them.
            (None, table) => {
                let below = table.as_ref().map_or(self.text.start(), |table| self.text.line_at(table.name.start).next);
                let is_inside = self
                    .bounds
                    .is_some_and(|bounds| (bounds.first.row + 1..=bounds.last.row).contains(&self.place(below).row));
                self.text.insert_lines(if is_inside { self.text.start() } else { below }, &format!("@inputs {bits}\n"))
            }
        }
    }
}
