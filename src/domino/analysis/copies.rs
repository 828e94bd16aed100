//! Where the copies of the parts lie in a grid.

use super::grid::{Analysis, PartCopy};
use crate::domino::model::part::Part;
use crate::domino::model::{Board, Place};
use std::cmp::Reverse;
use std::iter;
use std::sync::Arc;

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

    /// The index of the first copy of this `@use` that differs from its part in a few cells. If several do and
    /// none is whole, it is the part that has changed, and no copy is damaged.
    pub fn damaged_copy(&self, index: usize) -> Option<usize> {
        let is_damaged = |copy: &PartCopy| copy.part == index && !copy.differences.is_empty();
        let calls = self.call_count(index);
        let missing = self.missing_copies(index);
        let may_be_damage = missing > 0 && (calls == 1 || missing < calls);
        may_be_damage.then(|| self.copies().iter().position(is_damaged))?
    }

    /// The first cell in which a damaged copy differs from its part.
    pub fn damaged_cell(&self) -> Option<Place> {
        let copy = (0..self.declarations.uses.len()).find_map(|index| self.damaged_copy(index))?;
        Some(self.copies()[copy].differences[0].0)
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
