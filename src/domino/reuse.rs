//! Carries an analysis over an edit within one row, without reading or toppling the rest again.

use super::Dominoes;
use super::grid::{Cell, Rectangle};
use super::source::Source;
use crate::report::Options;
use crate::text::{Text, Unchanged};
use std::sync::Arc;

impl Dominoes {
    /// `None` unless the edit leaves the starts, the ports and the bounds alone, and all lines but its own.
    pub(super) fn carried_over(mut self, text: &Arc<Text>, unchanged: Unchanged, options: &Options) -> Option<Self> {
        let head = Some(unchanged.head).filter(|&head| head <= text.end().min(self.text.end()))?;
        let (old, new) = (self.text.line_at(head), text.line_at(head));
        let is_within_line = |line_end: usize, text: &Text| text.end() - line_end <= unchanged.tail;
        let has_same_rest = self.text.end() - old.next == text.end() - new.next && old.start == new.start;
        if !is_within_line(old.end(), &self.text) || !is_within_line(new.end(), text) || !has_same_rest {
            return None;
        }
        let (row, bounds) = (self.place(head).row, self.bounds?);
        let (before, after) = (Source::of_row(&old)?, Source::of_row(&new)?);
        let cell =
            |source: &Source, column: u32| source.grid.cells.get(column as usize).copied().unwrap_or(Cell::EMPTY);
        let has_same_edges =
            [bounds.first.column, bounds.last.column].iter().all(|&edge| cell(&before, edge) == cell(&after, edge));
        let is_inside = |it: Rectangle| it.first.column >= bounds.first.column && it.last.column <= bounds.last.column;
        let has_same_letters = before.letters == after.letters
            && after.letters.iter().all(|it| cell(&before, it.column) == cell(&after, it.column));
        // The first and last rows hold the bounds and may turn into titles, and the first may be a power line.
        let is_firm = |source: &Source| source.bounds.is_some() && source.flawed.is_empty();
        let is_rim = row == bounds.last.row || row == bounds.first.row;
        let is_power_line = row == bounds.first.row && self.settings.circuit.is_some();
        let has_same_rows = (bounds.first.row..=bounds.last.row).contains(&row)
            && (!is_rim || (is_firm(&before) && is_firm(&after) && !is_power_line));
        if !has_same_rows
            || !has_same_edges
            || !has_same_letters
            || !after.bounds.is_none_or(is_inside)
            || self.last_setting > old.start
        {
            return None;
        }

        self.dominoes = self.dominoes - before.dominoes + after.dominoes;
        self.flawed.retain(|&(start, _)| start != old.start);
        let later = self.flawed.partition_point(|&(start, _)| start < old.start);
        self.flawed[later..].iter_mut().for_each(|(start, _)| *start = *start + new.next - old.next);
        self.flawed.splice(later..later, after.flawed.iter().map(|&(_, flaw)| (new.start, flaw)));
        let outcome = self.outcome.with_row(row, &before.grid.cells, &after.grid.cells);
        let (table, widest) = Default::default();
        Some(Self { text: text.clone(), options: options.clone(), outcome, table, widest, ..self })
    }
}
