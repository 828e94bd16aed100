//! Code actions that delay either side of a lock or of a lost race.

use super::patch::{free_cells, patch};
use super::repair::nearby::run_of;
use crate::domino::analysis::Analysis;
use crate::domino::design::delay::delays;
use crate::domino::design::repair::nearby::try_out;
use crate::domino::model::Place;
use crate::domino::render::phrases::place_name;
use crate::report::{ActionKind, CodeAction, Monitor, Rewrite};

/// How many ticks beyond the fewest a delay may be, if no chain has just that length.
const MOST_SPARE_TICKS: u32 = 3;

/// Offers to delay either of the two pushes that reach the domino at `meeting`.
pub fn actions(analysis: &Analysis, meeting: Place) -> Vec<CodeAction<'_>> {
    let sides: Vec<Place> = analysis
        .simulation
        .strikers(meeting)
        .map(|(side, _)| side)
        .collect();
    let [one, other] = sides[..] else {
        return Vec::new();
    };
    let action = |(side, rival): (Place, Place)| {
        let title = format!("Delay the push from {}", place_name(analysis, side));
        CodeAction::search(title, ActionKind::QuickFix, move |monitor| {
            delay(analysis, meeting, [side, rival], monitor)
        })
    };
    [(one, other), (other, one)].map(action).into()
}

/// Makes `side` come after its `rival`.
fn delay(
    analysis: &Analysis,
    meeting: Place,
    [side, rival]: [Place; 2],
    monitor: &Monitor,
) -> Result<Rewrite, String> {
    let (board, simulation, is_free) =
        (analysis.board(), &analysis.simulation, free_cells(analysis));
    let tick = |place| simulation.tick(place).unwrap_or(0) as u32;
    let fewest = tick(rival).saturating_sub(tick(side)) + 1;
    let tried = (fewest..=fewest + MOST_SPARE_TICKS)
        .flat_map(|ticks| delays(board, simulation, side, ticks, &is_free));
    let mut verified = tried
        .take_while(|_| !monitor.is_cancelled())
        .filter_map(|changes| try_out(&run_of(analysis), changes));
    let lets_rival_win = |changes: &[_]| {
        analysis
            .wiring
            .simulate(&board.changed(changes))
            .pushers(meeting)
            == [rival]
    };
    let found = verified.find(|repair| repair.fewer_locks >= 0 && lets_rival_win(&repair.changes));
    patch(
        analysis,
        &found
            .ok_or("there is no room for a longer way that does no harm")?
            .changes,
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::Doc;

    #[test]
    fn either_side_of_a_lock_can_be_delayed() {
        let doc = Doc::grid("\n\n\n\nD|||||||||||||||||A\n");
        for side in ["line 5, column 9", "line 5, column 11"] {
            let delayed = doc
                .act(doc.cursor(5, 10), &format!("Delay the push from {side}"))
                .unwrap();
            assert_eq!(
                (delayed.get("locked"), delayed.get("standing")),
                (0.into(), 0.into()),
                "{}",
                delayed.source()
            );
        }
    }
}
