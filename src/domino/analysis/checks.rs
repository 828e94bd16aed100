//! What a circuit computes, and whether that is what `@table` and `@spec` say. What is cheap is worked out
//! when it is asked for, and the rest only by `finish`.

use super::grid::Analysis;
use super::wiring::Side;
use crate::domino::model::proof::{self, Proof};
use crate::domino::model::{Place, Table};
use crate::monitor::Monitor;
use std::sync::Arc;

/// The dominoes × passes up to which a truth table is worked out on every keystroke.
pub const MOST_TABLE_WORK: usize = 2_000_000;

impl Analysis {
    /// What the circuit computes, unless that is costly and has not been worked out.
    pub fn table(&self) -> Option<&Table> {
        if self.table_work()? <= MOST_TABLE_WORK {
            self.work_out_table(&Monitor::default());
        }
        self.table.get().map(Arc::as_ref)
    }

    /// What the table costs, in dominoes × passes. `None` if there is no table.
    pub fn table_work(&self) -> Option<usize> {
        let circuit = self
            .wiring
            .circuit
            .as_ref()
            .filter(|circuit| circuit.has_table())?;
        Some(circuit.passes() * self.board().domino_count())
    }

    /// What `@table` and `@spec` together ask for, as a table. With a `@spec`, that may take long.
    pub fn wanted_table(&self) -> Option<&Table> {
        let (Some(netlist), Some(_)) = (self.wiring.netlist(), self.table_work()) else {
            return self.wiring.expected.as_ref();
        };
        Some(
            self.specified_table
                .get_or_init(|| match &self.wiring.expected {
                    Some(expected) => expected.completed_by(&netlist.table()),
                    None => netlist.table(),
                }),
        )
    }

    /// What the circuit computes and what it should, if both are at hand.
    pub fn compared_tables(&self) -> Option<(&Table, &Table)> {
        let is_at_hand =
            self.has_goal() && (self.wiring.netlist().is_none() || self.is_proof_cheap());
        is_at_hand.then(|| Some((self.table()?, self.wanted_table()?)))?
    }

    pub fn is_table_wrong(&self) -> bool {
        self.compared_tables()
            .is_some_and(|(actual, wanted)| !actual.agrees_with(wanted))
    }

    /// Whether it is an output that is wrong in some row of the table, or else in this run.
    pub fn is_wrong_output(&self, place: Place) -> bool {
        let Ok(output) = self.wiring.ports(Side::Outputs).binary_search(&place) else {
            return false;
        };
        match self.compared_tables() {
            Some((actual, wanted)) => {
                (0..actual.page_count()).any(|page| actual.difference(wanted, page, output) != 0)
            }
            None => self.wrong_in_this_run().any(|wrong| wrong == output),
        }
    }

    /// Whether `@spec` holds, unless that is costly and has not been worked out.
    pub fn proof(&self) -> Option<&Proof> {
        if self.is_proof_cheap() {
            self.work_out_proof(&Monitor::default());
        }
        self.proof.get()
    }

    /// Inputs for which `@spec` does not hold, if some are known.
    pub fn counterexample(&self) -> Option<&[bool]> {
        match self.proof() {
            Some(Proof::Holds) => None,
            Some(Proof::Fails(bits)) => Some(bits),
            _ => self
                .wrong_in_this_run()
                .next()
                .map(|_| &self.wiring.bits[..]),
        }
    }

    /// Whether a costly table is needed. An editor only checks one in a file that is saved.
    pub fn is_table_due(&self) -> bool {
        let is_needed =
            self.options.wants_table || (self.wiring.expected.is_some() && !self.is_unsaved);
        is_needed
            && self.table.get().is_none()
            && self.table_work().is_some_and(|work| work > MOST_TABLE_WORK)
    }

    pub fn is_proof_due(&self) -> bool {
        !self.options.skips_proof
            && self.wiring.netlist().is_some()
            && self.proof.get().is_none()
            && !self.is_proof_cheap()
    }

    pub fn work_out_what_is_due(&self, monitor: &Monitor) {
        if self.is_table_due() {
            self.work_out_table(monitor);
        }
        if self.is_proof_due() {
            self.work_out_proof(monitor);
        }
    }

    fn is_proof_cheap(&self) -> bool {
        let work = self
            .wiring
            .netlist()
            .and_then(|netlist| proof::work_by_table(self.board(), netlist));
        work.is_some_and(|work| work <= MOST_TABLE_WORK)
    }

    fn wrong_in_this_run(&self) -> impl Iterator<Item = usize> {
        let wanted = self
            .wiring
            .netlist()
            .map(|netlist| netlist.evaluate(&self.wiring.bits));
        let pairs = wanted
            .into_iter()
            .flatten()
            .zip(self.bits(Side::Outputs))
            .enumerate();
        pairs
            .filter(|&(_, (wanted, bit))| wanted == Some(!bit))
            .map(|(output, _)| output)
    }

    fn work_out_table(&self, monitor: &Monitor) {
        if let (Some(circuit), None) = (&self.wiring.circuit, self.table.get())
            && let Some(table) = circuit.table_unless(self.board(), &|| monitor.is_cancelled())
        {
            self.table.get_or_init(|| Arc::new(table));
        }
    }

    fn work_out_proof(&self, monitor: &Monitor) {
        if let (Some(circuit), Some(netlist), None) = (
            &self.wiring.circuit,
            self.wiring.netlist(),
            self.proof.get(),
        ) && let Some(proof) =
            proof::prove(self.board(), circuit, netlist, &|| monitor.is_cancelled())
        {
            self.proof.get_or_init(|| proof);
        }
    }
}
