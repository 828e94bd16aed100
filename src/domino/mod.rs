//! Domino grids (`.dom`). Knows nothing of files, the terminal, the protocol or other languages.

mod characters;
mod circuit;
mod codes;
mod engine;
mod explore;
mod findings;
mod flaws;
mod grid;
mod picture;
mod preview;
mod repairs;
mod reuse;
mod rules;
mod settings;
mod source;
mod transform;
mod why;

use crate::report::words::{count, number};
use crate::report::*;
use crate::text::{Edit, Line, Span, Text};
use engine::Outcome;
use grid::{Cell, Place, Rectangle};
use serde_json::{Value, json};
use settings::Settings;
use source::{Flaw, Source};
use std::sync::{Arc, OnceLock};
use std::{any::Any, fmt, io};

pub static LANGUAGE: Language = Language {
    id: "domino",
    extension: "dom",
    grammar: crate::grammar!(tree_sitter_domino),
    rules: &codes::ALL,
    analyze: |input| Arc::new(Dominoes::new(input)),
};

/// The dominoes × passes up to which a truth table is checked on every keystroke.
const MOST_TABLE_WORK: usize = 2_000_000;

struct Dominoes {
    text: Arc<Text>,
    options: Options,
    settings: Settings,
    /// Where the last line with a setting starts.
    last_setting: usize,
    outcome: Outcome,
    dominoes: usize,
    bounds: Option<Rectangle>,
    size: Option<Span>,
    flawed: Vec<(usize, Flaw)>,
    table: OnceLock<Table>,
    /// The width of the widest row on screen.
    widest: OnceLock<usize>,
}

impl Dominoes {
    fn new(Input { text, options, earlier }: Input) -> Self {
        let carried = earlier.and_then(|(analysis, unchanged)| {
            let earlier = (analysis as Arc<dyn Any + Send + Sync>).downcast::<Self>().ok()?;
            Arc::into_inner(earlier)?.carried_over(&text, unchanged, &options)
        });
        if let Some(carried) = carried {
            return carried;
        }
        let source = source::read(&text);
        let settings = Settings::read(&text, &source, &options);
        let last_setting = source.settings.last().copied().unwrap_or(0);
        let Source { mut grid, letters: mut starts, dominoes, bounds, size, flawed, .. } = source;
        if let Some(circuit) = &settings.circuit {
            starts.clear();
            for (place, way) in circuit.starts(&settings.bits) {
                grid.cells[(grid.rows[place.row as usize] + place.column) as usize] = Cell::start(way);
                starts.push(place);
            }
        }
        let outcome = engine::topple(grid, &starts, dominoes);
        let (table, widest) = Default::default();
        Self { text, options, settings, last_setting, outcome, dominoes, bounds, size, flawed, table, widest }
    }

    fn table_work(&self) -> usize {
        let circuit = self.settings.circuit.as_ref().filter(|circuit| circuit.inputs.len() <= circuit::MAX_INPUTS);
        circuit.map_or(usize::MAX, |circuit| circuit.passes() * self.dominoes)
    }

    /// What the circuit computes, unless that costs too much just now.
    fn truth_table(&self) -> Option<&Table> {
        let is_asked = self.options.circuit || (self.settings.table.is_some() && !self.options.unsaved);
        let most = if is_asked { usize::MAX - 1 } else { MOST_TABLE_WORK };
        let circuit = self.settings.circuit.as_ref().filter(|_| self.table_work() <= most)?;
        Some(self.table.get_or_init(|| circuit.table(&self.outcome.grid)))
    }

    fn standing(&self) -> usize {
        self.dominoes - self.outcome.fallen() - self.outcome.locks.len()
    }

    fn headline(&self) -> String {
        let (all, fallen, standing) =
            (count(self.dominoes, "domino"), number(self.outcome.fallen()), number(self.standing()));
        let ticks = self.outcome.ticks.map(|ticks| format!(", {}", count(ticks, "tick"))).unwrap_or_default();
        format!("{all}: {fallen} fallen, {standing} standing, {} locked{ticks}", number(self.outcome.locks.len()))
    }

    fn line(&self, row: u32) -> Line<'_> {
        self.text.line_at(self.outcome.grid.rows.get(row as usize).map_or(self.text.end(), |&start| start as usize))
    }

    fn place(&self, at: usize) -> Place {
        let start = self.text.line_start(at);
        let row = self.outcome.grid.rows.partition_point(|&other| (other as usize) < start);
        Place { row: row as u32, column: self.text.slice(start..at.max(start)).chars().count() as u32 }
    }

    /// Empty at the end of the line, for a place beyond it.
    fn span(&self, place: Place) -> Span {
        let grid = &self.outcome.grid;
        // Only a flawed row can have a domino after a character of more than one byte.
        if let Some(index) = grid.index(place).filter(|&index| grid.cells[index].is_domino()) {
            let at = match self.flaw(index - place.column as usize) {
                Some(_) => self.text.after_chars(index - place.column as usize, place.column as usize),
                None => index,
            };
            return at..at + 1;
        }
        let line = self.line(place.row);
        line.offset_of(place.column as usize)..line.offset_of(place.column as usize + 1)
    }

    fn spans(&self, mut places: Vec<Place>) -> Vec<Span> {
        places.sort_unstable();
        places.into_iter().map(|place| self.span(place)).collect()
    }
}

impl Analysis for Dominoes {
    fn diagnostics(&self) -> Diagnostics<'_> {
        let singles = [self.size_mismatch(), self.no_push(), self.table_mismatch()];
        let lists: [Diagnostics; 4] = [
            Box::new(self.flaws()),
            Box::new(self.settings.faults.iter().cloned()),
            Box::new(self.outcome.locks.iter().map(|lock| self.conflict_lock(lock))),
            Box::new(self.left_standing()),
        ];
        let singles = singles.map(|single| Box::new(single.into_iter()) as Diagnostics);
        self.settings.allowed.filter(in_order(lists.into_iter().chain(singles)))
    }

    fn summary(&self) -> Summary {
        let values = vec![
            ("dominoes", json!(self.dominoes)),
            ("fallen", json!(self.outcome.fallen())),
            ("standing", json!(self.standing())),
            ("locked", json!(self.outcome.locks.len())),
            ("ticks", json!(self.outcome.ticks)),
        ];
        Summary { values, headline: self.headline(), notes: Vec::new() }
    }

    fn format(&self) -> Vec<Edit> {
        self.text.tidy_lines(|line| self.tidy(line))
    }

    fn run(&self, tick: Option<usize>, out: &mut dyn io::Write) -> io::Result<()> {
        self.print(tick, out)
    }

    fn hover(&self, at: usize) -> Option<Hover> {
        self.explain(at)
    }

    fn hints(&self, within: Span) -> Vec<Hint> {
        self.side_by_side(within)
    }

    fn tokens(&self, within: Span) -> Vec<Token> {
        self.colours(within)
    }

    fn completions(&self, at: usize) -> Vec<Completion> {
        self.complete(at)
    }

    fn outline(&self) -> Vec<Symbol> {
        self.symbols()
    }

    fn definition(&self, at: usize) -> Vec<Span> {
        self.spans(self.causes(self.place(at)))
    }

    fn references(&self, at: usize) -> Vec<Span> {
        self.spans(self.outcome.pushed_by(self.place(at)))
    }

    fn highlights(&self, at: usize) -> Vec<Span> {
        self.spans(self.outcome.chain(self.place(at), MOST_PLACES))
    }

    fn actions(&self, selection: Span) -> Vec<Action<'_>> {
        let cursor = self.place(selection.start);
        [self.starters(cursor), self.repairs(cursor), self.transforms(selection)].into_iter().flatten().collect()
    }

    fn lenses(&self) -> Vec<Lens> {
        self.bounds.map(|_| self.controls()).unwrap_or_default()
    }

    fn timeline(&self) -> Option<Value> {
        Some(self.falls_by_tick())
    }

    fn render(&self, tick: Option<usize>, animate: bool) -> io::Result<Svg> {
        Ok(self.draw(tick, animate))
    }

    fn table(&self) -> io::Result<&Table> {
        self.truth_table().ok_or_else(|| io::Error::other("this grid is no circuit"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.row + 1, self.column + 1)
    }
}
