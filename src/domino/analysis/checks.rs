//! What a circuit computes, and whether that is what `@table`, `@spec` and `@assert` say. What is cheap is
//! worked out when it is asked for, and the rest only by `work_out_what_is_due`.

use super::grid::Analysis;
use super::wiring::Side;
use crate::domino::model::proof::{self, Counterexample, Proof, Prover, Subject};
use crate::domino::model::{Place, Table};
use crate::monitor::Monitor;
use itertools::Itertools;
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

    /// Whether the claims hold, unless that is costly and has not been worked out.
    pub fn proof(&self) -> Option<&Proof> {
        if self.is_proof_cheap() {
            self.work_out_proof(&Monitor::default());
        }
        self.proof.get()
    }

    /// For each claim, a run in which it is false, if one is known. Until a costly proof is done, only the
    /// run that is shown can tell.
    pub fn counterexamples(&self) -> Vec<Option<Counterexample>> {
        let Some(claims) = self.wiring.claims() else {
            return Vec::new();
        };
        let mut known = match self.proof() {
            Some(Proof::Holds) => return Vec::new(),
            Some(Proof::Fails(known)) => known.clone(),
            _ => vec![None; claims.count()],
        };
        let shown = Counterexample {
            inputs: self.wiring.bits.clone(),
            outputs: self.bits(Side::Outputs),
        };
        for (known, fails) in known
            .iter_mut()
            .zip(claims.failures(&shown.inputs, &shown.outputs))
        {
            if fails && known.is_none() {
                *known = Some(shown.clone());
            }
        }
        known
    }

    /// Inputs for which some claim is false, if any are known.
    pub fn counterexample(&self) -> Option<Vec<bool>> {
        let first = self.counterexamples().into_iter().flatten().next()?;
        Some(first.inputs)
    }

    /// The prover of this circuit's claims, if it makes any.
    pub fn prover<'a>(&'a self, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Option<Prover<'a>> {
        Some(Prover {
            claims: self.wiring.claims()?,
            subject: Subject::dominoes(self.board(), self.wiring.circuit.as_ref()?),
            is_cancelled,
        })
    }

    /// Whether a costly check of this file or of any part is still to be done.
    pub fn has_work_due(&self) -> bool {
        let is_due = |file: &Self| file.is_table_due() || file.is_proof_due();
        is_due(self) || (!self.options.skips_proof && self.all_parts().into_iter().any(is_due))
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
            && self.wiring.claims().is_some()
            && self.proof.get().is_none()
            && !self.is_proof_cheap()
    }

    pub fn work_out_what_is_due(&self, monitor: &Monitor) {
        let parts = if self.options.skips_proof {
            Vec::new()
        } else {
            self.all_parts()
        };
        for file in parts.into_iter().chain([self]) {
            if file.is_table_due() {
                file.work_out_table(monitor);
            }
            if file.is_proof_due() {
                file.work_out_proof(monitor);
            }
        }
    }

    fn is_proof_cheap(&self) -> bool {
        let work = self
            .wiring
            .claims()
            .and_then(|claims| proof::work_by_table(self.board().domino_count(), claims));
        work.is_some_and(|work| work <= MOST_TABLE_WORK)
    }

    fn wrong_in_this_run(&self) -> impl Iterator<Item = usize> {
        let wanted = self
            .wiring
            .netlist()
            .map_or(Vec::new(), |netlist| netlist.evaluate(&self.wiring.bits));
        let pairs = wanted.into_iter().zip(self.bits(Side::Outputs));
        pairs.positions(|(wanted, bit)| wanted == Some(!bit))
    }

    fn work_out_table(&self, monitor: &Monitor) {
        if let (Some(circuit), None) = (&self.wiring.circuit, self.table.get())
            && let Some(table) = circuit.table_unless(self.board(), &|| monitor.is_cancelled())
        {
            self.table.get_or_init(|| Arc::new(table));
        }
    }

    fn work_out_proof(&self, monitor: &Monitor) {
        if self.proof.get().is_none()
            && let Some(prover) = self.prover(&|| monitor.is_cancelled())
            && let Some(proof) = prover.prove()
        {
            self.proof.get_or_init(|| proof);
        }
    }
}
