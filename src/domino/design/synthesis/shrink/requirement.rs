//! What must stay true of a canvas while its cells change.

use super::canvas::Canvas;
use super::trial::Trial;
use crate::domino::model::{Rows, Table};

pub trait Requirement: Clone + Send + Sync {
    /// Whether the canvas holds all of the circuit that is being built, so that its size can be reported.
    const IS_OF_WHOLE_CIRCUIT: bool = true;

    /// Topples the canvas, and has the trial note the falls of the runs that come out right.
    fn is_met(&mut self, canvas: &Canvas, trial: &mut Trial) -> bool;

    /// Tells it that the change which has just met it is kept, so that it can mark what is rigid on the canvas now.
    fn keep(&mut self, _canvas: &mut Canvas) {}
}

/// The canvas must have a truth table.
#[derive(Clone)]
pub struct HasTable {
    pages: Vec<Page>,
}

/// Up to 64 rows of the table.
#[derive(Clone)]
struct Page {
    all: Rows,
    inputs: Vec<Rows>,
    outputs: Vec<Rows>,
    /// For each output, the rows in which it does not matter.
    free: Vec<Rows>,
}

impl HasTable {
    pub fn new(table: &Table) -> Self {
        let inputs = table.input_count();
        let page = |page| Page {
            all: Table::full_word(inputs),
            inputs: Table::input_words(inputs, page),
            outputs: table.page(page).to_vec(),
            free: (0..table.output_count())
                .map(|output| table.free_rows(page, output))
                .collect(),
        };
        Self {
            pages: (0..table.page_count()).map(page).collect(),
        }
    }
}

impl Requirement for HasTable {
    fn is_met(&mut self, canvas: &Canvas, trial: &mut Trial) -> bool {
        self.pages.iter().all(|page| {
            trial.topple(canvas, &page.inputs, page.all);
            // An output can only be pushed to the right, so it never locks.
            let outputs = canvas
                .outputs()
                .zip(&page.free)
                .map(|(cell, free)| trial.pushed(cell) & !free);
            let is_right = outputs.eq(page.outputs.iter().copied());
            if is_right {
                trial.note_falls();
            }
            trial.stand_up();
            is_right
        })
    }
}
