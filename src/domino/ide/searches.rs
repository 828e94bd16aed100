//! The code actions that run a command: Build, Shrink and Route.

use crate::domino::analysis::Analysis;
use crate::domino::commands::Rewritten;
use crate::domino::commands::build::build;
use crate::domino::commands::goal::{Goal, check_buildable};
use crate::domino::commands::route::route;
use crate::domino::commands::shrink::{shrink, shrinkable_circuit};
use crate::domino::design::synthesis::{Effort, RequiredForm};
use crate::domino::model::Fate;
use crate::domino::render::phrases::place_name;
use crate::monitor::Monitor;
use crate::report::words::count;
use crate::report::{ActionKind, CodeAction, Found};
use crate::text::Span;

pub fn build_action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let has_spec = analysis.declarations.specs().next().is_some();
    let has_table = analysis.source.settings.table.is_some();
    let has_grid = analysis.bounds.is_some();
    let table_fails =
        has_table && (analysis.wiring.expected.is_none() || analysis.is_table_wrong());
    let title = if has_spec && has_grid {
        "Build again from the formulas"
    } else if has_spec {
        "Build a circuit for these formulas"
    } else if has_table && !has_grid {
        "Build a circuit for this table"
    } else if table_fails {
        "Build again from the table"
    } else {
        return None;
    };
    let is_stale = analysis.first_stale_use().is_some();
    let is_needed = !has_grid || is_stale || table_fails || analysis.counterexample().is_some();
    let kind = if is_needed {
        ActionKind::QuickFix
    } else {
        ActionKind::Rewrite
    };
    let mut action = match check_buildable(analysis) {
        Err(reason) => CodeAction::disabled(title, kind, reason),
        Ok(()) => CodeAction::search(title, kind, |monitor| {
            let goal = Goal::of_file(analysis)?;
            let built = build(
                analysis,
                goal,
                RequiredForm::Any,
                Effort::default(),
                monitor,
            )?;
            let built = built
                .ok_or("stopped before it had a smaller circuit than the one that is there")?;
            Ok(Found {
                warnings: built.warnings,
                ..offer(built.rewritten, monitor)
            })
        }),
    };
    action.comes_first = is_stale;
    Some(action)
}

/// A search that was cancelled still has a right circuit, which the user may take or leave.
fn offer(rewritten: Rewritten, monitor: &Monitor) -> Found {
    let size = count(rewritten.grid.board().domino_count(), "domino");
    Found {
        best_so_far: monitor
            .is_cancelled()
            .then(|| format!("a circuit of {size}")),
        ..rewritten.rewrite.into()
    }
}

/// A grid without settings is offered this too, if nothing pushes it and it has ports.
pub fn shrink_action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    const TITLE: &str = "Shrink the circuit";
    let is_declared_circuit = analysis.wiring.circuit.is_some();
    if !is_declared_circuit && analysis.simulation.fallen_count() > 0 {
        return None;
    }
    if let Err(reason) = shrinkable_circuit(analysis) {
        return is_declared_circuit
            .then(|| CodeAction::disabled(TITLE, ActionKind::Rewrite, reason));
    }
    Some(CodeAction::search(TITLE, ActionKind::Rewrite, |monitor| {
        let smaller = shrink(analysis, RequiredForm::Any, Effort::default(), monitor)?;
        Ok(offer(
            smaller.ok_or("no smaller circuit was found")?,
            monitor,
        ))
    }))
}

/// A route is offered for a selection with a domino that falls at one end, and one that stands at the other.
pub fn route_action(analysis: &Analysis, selection: Span) -> Option<CodeAction<'_>> {
    let last = analysis.text.floor(selection.clone().last()?);
    let ends = [analysis.place(selection.start)?, analysis.place(last)?];
    let ends = match ends.map(|place| analysis.simulation.fate(place)) {
        [Fate::Fallen(_), Fate::Standing(_)] => ends,
        [Fate::Standing(_), Fate::Fallen(_)] => [ends[1], ends[0]],
        _ => return None,
    };
    let [source, target] = ends.map(|end| place_name(analysis, end));
    Some(CodeAction::search(
        format!("Route from {source} to {target}"),
        ActionKind::Rewrite,
        move |monitor| Ok(route(analysis, ends, None, monitor)?.rewrite.into()),
    ))
}
