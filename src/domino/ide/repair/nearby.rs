//! Code actions that mend a lock or a broken chain. Each title says what will really happen.

use super::delays::Contender;
use crate::domino::analysis::{Analysis, MOST_TABLE_WORK};
use crate::domino::commands::patch::patch;
use crate::domino::design::repair::nearby::{self, Repair, Situation};
use crate::domino::model::blame::{Blame, Stop, blame, stop_at};
use crate::domino::model::{Fate, Place};
use crate::domino::render::phrases::change;
use crate::domino::render::ports::goal_name;
use crate::monitor::Monitor;
use crate::report::words::{count, number};
use crate::report::{ActionKind, CodeAction};
use itertools::Itertools;
use std::cmp::Reverse;

const MOST_OFFERED: usize = 4;
/// The cursor has only moved, so the search for a delay gives up after so many steps.
const MOST_STEPS_UNASKED: usize = 20_000;
/// In a grid with more cells, or dominoes × passes, the trials wait until they are asked for.
const MOST_TRIED_AT_ONCE: usize = MOST_TABLE_WORK / 100;

pub fn actions(analysis: &Analysis, cursor: Place) -> Vec<CodeAction<'_>> {
    let Some(stop) = stop_near(analysis, cursor) else {
        return Vec::new();
    };
    if is_costly(analysis) {
        return searches(analysis, stop.place);
    }
    let nearby = repairs(analysis, stop.place, &Monitor::default())
        .into_iter()
        .take(MOST_OFFERED);
    let nearby = nearby.map(|repair| (change(analysis, repair.changes[0], Some(cursor)), repair));
    let delayed = Contender::both(analysis, stop.place)
        .into_iter()
        .filter_map(|side| {
            let monitor = Monitor::with_step_limit(MOST_STEPS_UNASKED);
            let (ticks, repair) = side.delay(analysis, &situation(analysis), &monitor)?;
            Some((side.title(analysis, ticks), repair))
        });
    let offer = |(what, repair): (String, Repair)| {
        let title = format!("{what}: {}", effects(analysis, &repair));
        CodeAction::quick_fix(title, move || patch(analysis, &repair.changes))
    };
    let ranked = nearby
        .chain(delayed)
        .sorted_by_key(|(_, repair)| Reverse((repair.table_holds, repair.more_fallen)));
    ranked.map(offer).collect()
}

/// In a large grid nothing is tried until it is asked for.
fn searches(analysis: &Analysis, fault: Place) -> Vec<CodeAction<'_>> {
    let nearby = CodeAction::search(
        "Find a repair for this chain",
        ActionKind::QuickFix,
        move |monitor| {
            let found = repairs(analysis, fault, monitor);
            let best = found.first().ok_or("no change of one cell nearby helps")?;
            Ok(patch(analysis, &best.changes)?.into())
        },
    );
    let delay = |side: Contender| {
        let title = side.title(analysis, side.fewest_ticks(analysis)?)
            + " or a little more, so that the other wins";
        Some(CodeAction::search(
            title,
            ActionKind::QuickFix,
            move |monitor| {
                let found = side.delay(analysis, &situation(analysis), monitor);
                let (_, repair) =
                    found.ok_or("there is no room for a longer way that does no harm")?;
                Ok(patch(analysis, &repair.changes)?.into())
            },
        ))
    };
    let delays = Contender::both(analysis, fault)
        .into_iter()
        .filter_map(delay);
    [nearby].into_iter().chain(delays).collect()
}

fn is_costly(analysis: &Analysis) -> bool {
    let table_work = analysis
        .table_work()
        .filter(|_| analysis.has_goal())
        .unwrap_or(0);
    analysis.board().size() / 4 + table_work > MOST_TRIED_AT_ONCE
}

/// A costly table is only asked for if it is already known.
fn situation(analysis: &Analysis) -> Situation<'_> {
    let wiring = &analysis.wiring;
    let tables = analysis.compared_tables();
    Situation {
        board: analysis.board(),
        simulation: &analysis.simulation,
        circuit: wiring.driven(),
        wanted_table: tables.map(|(_, wanted)| wanted),
        table_holds: tables.is_some_and(|(actual, wanted)| actual.agrees_with(wanted)),
    }
}

fn stop_near(analysis: &Analysis, cursor: Place) -> Option<Stop> {
    let simulation = &analysis.simulation;
    if matches!(simulation.fate(cursor), Fate::Empty | Fate::Fallen(_)) {
        return cursor
            .neighbours()
            .into_iter()
            .filter_map(|place| stop_at(simulation, place))
            .min();
    }
    match blame(simulation, cursor, analysis.inputs()) {
        Blame::Found(stop) => Some(stop),
        Blame::Nothing | Blame::GaveUp => None,
    }
}

fn effects(
    analysis: &Analysis,
    &Repair {
        more_fallen,
        fewer_locks,
        table_holds,
        ..
    }: &Repair,
) -> String {
    let falls = |how_many: isize, word: &str| {
        format!(
            "{} {word} {}",
            number(how_many),
            if how_many == 1 { "falls" } else { "fall" }
        )
    };
    let table = match table_holds {
        Some(true) => "holds",
        Some(false) => "still fails",
        None => "is not checked",
    };
    let effects = [
        (more_fallen > 0).then(|| falls(more_fallen, "more")),
        (more_fallen < 0).then(|| falls(-more_fallen, "fewer")),
        (fewer_locks > 0).then(|| format!("{} fewer", count(fewer_locks, "lock"))),
        (fewer_locks < 0).then(|| count(-fewer_locks, "new lock")),
        (analysis.wiring.expected.is_some() || analysis.wiring.netlist().is_some())
            .then(|| format!("{} {table}", goal_name(analysis))),
    ];
    let said = effects.into_iter().flatten().join(", ");
    if said.is_empty() {
        "as many fall".into()
    } else {
        said
    }
}

fn repairs(analysis: &Analysis, fault: Place, monitor: &Monitor) -> Vec<Repair> {
    let run = situation(analysis);
    let candidates = nearby::candidates(&run, fault)
        .into_iter()
        .take_while(|_| !monitor.is_cancelled());
    nearby::improvements(
        &run,
        candidates.filter(|(place, _)| place.column < analysis.free_columns(place.row)),
    )
}

#[cfg(test)]
mod tests {
    use crate::report::ActionKind;
    use crate::testing::texts::grids;
    use crate::testing::{Doc, for_all, read};
    use std::cell::Cell;

    #[test]
    fn every_repair_has_the_effect_that_its_title_promises() {
        let repairs = Cell::new(0);
        for_all(60, grids(r"|||---///\\\     DAXC"), |rows| {
            let doc = Doc::grid(&(rows.join("\n") + "\n"));
            for action in doc
                .text()
                .all()
                .flat_map(|at| doc.analysis.code_actions(at..at))
            {
                let title = action.title.clone();
                let Some((_, promise)) = title.split_once(": ") else {
                    continue;
                };
                let mended = doc.apply(action).unwrap();
                let change =
                    |key| mended.get(key).as_i64().unwrap() - doc.get(key).as_i64().unwrap();
                let promised = |ending: &str| {
                    let part = promise.split(", ").find(|part| part.contains(ending));
                    part.map_or(0, |part| part.split(' ').next().unwrap().parse().unwrap())
                };
                assert_eq!(
                    change("fallen"),
                    promised("more fall") - promised("fewer fall"),
                    "{title}"
                );
                assert_eq!(
                    change("locked"),
                    promised("new lock") - promised("lock fewer") - promised("locks fewer"),
                    "{title}"
                );
                repairs.set(repairs.get() + 1);
            }
        });
        assert!(repairs.get() > 200);
    }

    #[test]
    fn no_repair_breaks_a_table_that_holds() {
        let doc = Doc::grid(&read("tests/data/gates/half-adder.dom"));
        assert!(doc.found().contains("conflict-lock"));
        let actions = doc
            .text()
            .all()
            .flat_map(|at| doc.analysis.code_actions(at..at));
        let fixes: Vec<_> = actions
            .filter(|action| {
                action.kind == ActionKind::QuickFix && !action.title.starts_with("Delay")
            })
            .collect();
        assert!(!fixes.is_empty());
        for action in fixes {
            assert!(action.title.ends_with("the table holds"));
            assert!(
                !doc.apply(action)
                    .unwrap()
                    .found()
                    .contains("table-mismatch")
            );
        }
    }
}
