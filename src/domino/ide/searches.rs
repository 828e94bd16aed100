//! The code actions that run a command: Build, Shrink and Route.

use crate::domino::analysis::Analysis;
use crate::domino::commands::build::build;
use crate::domino::commands::goal::Goal;
use crate::domino::commands::route::route;
use crate::domino::commands::shrink::{shrink, shrinkable_circuit};
use crate::domino::design::synthesis::{Effort, RequiredForm};
use crate::domino::diagnostics::stale_part;
use crate::domino::model::Fate;
use crate::domino::render::phrases::place_name;
use crate::report::{ActionKind, CodeAction};
use crate::text::Span;

pub fn build_action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let has_spec = analysis.declarations.specs().next().is_some();
    let has_grid = analysis.bounds.is_some();
    let title = match (has_grid, has_spec) {
        (false, true) => "Build a circuit for these formulas",
        (false, false) if analysis.has_goal() => "Build a circuit for this table",
        (true, true) => "Build again from the formulas",
        (_, false) => return None,
    };
    let is_stale = stale_part::check(analysis).next().is_some();
    let is_needed = !has_grid || is_stale || analysis.counterexample().is_some();
    let kind = if is_needed {
        ActionKind::QuickFix
    } else {
        ActionKind::Rewrite
    };
    let mut action = match Goal::of_file(analysis) {
        Err(reason) => CodeAction::disabled(title, kind, reason),
        Ok(goal) => CodeAction::search(title, kind, move |monitor| {
            let built = build(analysis, &goal, Effort::default(), monitor)?;
            Ok(built.rewritten.rewrite)
        }),
    };
    action.comes_first = is_stale;
    Some(action)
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
        Ok(smaller.ok_or("no smaller circuit was found")?.rewrite)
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
        move |monitor| Ok(route(analysis, ends, None, monitor)?.rewrite),
    ))
}
