//! Where the copies of the parts lie in a grid.

use super::grid::{Analysis, PartCopy};
use crate::domino::model::Board;
use crate::domino::model::part::Part;
use itertools::Itertools;
use std::cmp::Reverse;
use std::iter;
use std::sync::Arc;

/// Each of these takes a run of the whole circuit.
const MOST_COPIES_TRIED: usize = 4;

impl Analysis {
    /// The copies of the parts that are called. One that lies within a copy of a larger part is left out.
    pub fn copies(&self) -> &[PartCopy] {
        self.copies.get_or_init(|| self.find_copies())
    }

    /// How often the part of the `@use` with this index is called. Where several name one file, the first
    /// has all the calls.
    pub fn call_count(&self, index: usize) -> usize {
        let Some(part) = self.part(index) else {
            return 0;
        };
        if (0..index)
            .filter_map(|earlier| self.part(earlier))
            .any(|earlier| Arc::ptr_eq(earlier, part))
        {
            return 0;
        }
        let calls = &self.wiring.specification.netlist().calls;
        calls
            .iter()
            .filter(|call| Arc::ptr_eq(&call.part, part))
            .count()
    }

    /// How many calls of the part of this `@use` have no copy of that part as it is now.
    pub fn missing_copies(&self, index: usize) -> usize {
        if self.bounds.is_none() || !self.wiring.is_well_declared() {
            return 0;
        }
        self.call_count(index)
            - self
                .copies()
                .iter()
                .filter(|copy| copy.part == index && copy.differences.is_empty())
                .count()
    }

    /// The indices of the copies that differ from their parts in a few cells. If several of one part do and
    /// none is whole, it is the part that has changed, and no copy is damaged.
    pub fn damaged_copies(&self) -> impl Iterator<Item = usize> {
        self.copies().iter().positions(|copy| {
            let calls = || self.call_count(copy.part);
            !copy.differences.is_empty()
                && (calls() == 1 || self.missing_copies(copy.part) < calls())
        })
    }

    /// The index of the damaged copy that spoils the outputs for these inputs. That is the first whose
    /// damage shows once the later ones are restored.
    pub fn harmful_copy(&self, inputs: &[bool]) -> Option<usize> {
        let damaged = self.damaged_copies().take(MOST_COPIES_TRIED).collect_vec();
        let circuit = self
            .wiring
            .circuit
            .as_ref()
            .filter(|_| !damaged.is_empty())?;
        let outputs_with = |restored: &[usize]| {
            let cells = restored
                .iter()
                .flat_map(|&copy| self.copies()[copy].differences.clone());
            let run = circuit.simulate(
                &self.board().changed(&cells.collect_vec()),
                inputs.iter().copied(),
            );
            circuit
                .outputs
                .iter()
                .map(|&output| run.has_fallen(output))
                .collect_vec()
        };
        let right = outputs_with(&damaged);
        let first = (0..damaged.len()).find(|&last| outputs_with(&damaged[last + 1..]) != right)?;
        Some(damaged[first])
    }

    /// The first `@use` whose copies are out of date.
    pub fn first_stale_use(&self) -> Option<usize> {
        (0..self.declarations.uses.len()).find(|&index| self.missing_copies(index) > 0)
    }

    /// Whether a changed grid has a copy of each part for each call. A repair that leaves it without would
    /// only make old copies pass for a part that has changed.
    pub fn has_all_copies_in(&self, board: &Board) -> bool {
        (0..self.declarations.uses.len()).all(|index| {
            let calls = self.call_count(index);
            calls == 0
                || self
                    .part(index)
                    .is_some_and(|part| part.copies_in(board).len() >= calls)
        })
    }

    pub(super) fn part(&self, index: usize) -> Option<&Arc<Part>> {
        Some(&self.wiring.parts[index].as_ref()?.part)
    }

    fn find_copies(&self) -> Vec<PartCopy> {
        let uses = &self.declarations.uses;
        let called = (0..uses.len()).filter(|&index| self.call_count(index) > 0);
        let mut parts: Vec<_> = called
            .filter_map(|index| Some((index, self.part(index)?)))
            .collect();
        parts.sort_by_key(|(_, part)| Reverse(part.board.domino_count()));
        let mut copies: Vec<PartCopy> = Vec::new();
        for (index, part) in parts {
            let calls = self.call_count(index);
            let whole = part
                .copies_in(self.board())
                .into_iter()
                .map(|area| (area, Vec::new()));
            // The search for damaged copies is only made if too few are whole.
            let damaged = iter::once_with(|| part.near_copies_in(self.board())).flatten();
            let enough = copies.len() + calls;
            for (area, differences) in whole.chain(damaged) {
                if !copies
                    .iter()
                    .any(|copy| copy.area.contains(area.first) || area.contains(copy.area.first))
                {
                    copies.push(PartCopy {
                        part: index,
                        area,
                        differences,
                    });
                }
                if copies.len() == enough {
                    break;
                }
            }
        }
        copies
    }
}
