//! Delays of either side of a lock or of a lost race.

use crate::domino::analysis::Analysis;
use crate::domino::commands::patch::free_cells;
use crate::domino::design::delay::delays;
use crate::domino::design::repair::nearby::{Repair, Situation, try_out};
use crate::domino::model::Place;
use crate::domino::render::phrases::place_name;
use crate::monitor::Monitor;
use crate::report::words::count;

/// How many ticks beyond the fewest a delay may be, if no chain has just that length.
const MOST_SPARE_TICKS: u32 = 3;

/// One of the two pushes that reach a domino, which is to come after its rival.
#[derive(Clone, Copy)]
pub struct Contender {
    meeting: Place,
    own: Place,
    rival: Place,
}

impl Contender {
    /// There are none unless exactly two pushes reach the domino at `meeting`.
    pub fn both(analysis: &Analysis, meeting: Place) -> Vec<Self> {
        let strikers = analysis.simulation.strikers(meeting).map(|(side, _)| side);
        match strikers.collect::<Vec<_>>()[..] {
            [one, other] => [(one, other), (other, one)]
                .map(|(own, rival)| Self {
                    meeting,
                    own,
                    rival,
                })
                .into(),
            _ => Vec::new(),
        }
    }

    pub fn title(self, analysis: &Analysis, ticks: u32) -> String {
        format!(
            "Delay the push from {} by {}",
            place_name(analysis, self.own),
            count(ticks, "tick")
        )
    }

    /// The shortest delay that lets the rival win, or `None` if that wins already.
    pub fn fewest_ticks(self, analysis: &Analysis) -> Option<u32> {
        let lead = analysis
            .simulation
            .tick(self.rival)?
            .checked_sub(analysis.simulation.tick(self.own)?)?;
        Some(lead as u32 + 1)
    }

    /// Gives the length of the delay too.
    pub fn delay(
        self,
        analysis: &Analysis,
        run: &Situation,
        monitor: &Monitor,
    ) -> Option<(u32, Repair)> {
        let fewest = self.fewest_ticks(analysis)?;
        let is_free = free_cells(analysis);
        let lets_rival_win = |repair: &Repair| {
            let after = analysis
                .wiring
                .simulate(&run.board.changed(&repair.changes));
            repair.fewer_locks >= 0 && after.pushers(self.meeting) == [self.rival]
        };
        (fewest..=fewest + MOST_SPARE_TICKS).find_map(|ticks| {
            let ways = delays(
                run.board,
                run.simulation,
                self.own,
                ticks,
                &is_free,
                monitor,
            );
            let mut tried = ways
                .take_while(|_| !monitor.is_cancelled())
                .filter_map(|changes| try_out(run, changes));
            Some((ticks, tried.find(lets_rival_win)?))
        })
    }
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
