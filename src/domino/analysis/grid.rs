//! A grid's text, its run, and the way between the two.

use super::options::Options;
use super::parts::read_declarations;
use super::wiring::{Side, Wiring};
use crate::domino::formula::Declarations;
use crate::domino::model::proof::Proof;
use crate::domino::model::{Board, Cell, Place, Rectangle, Simulation, Table};
use crate::domino::syntax::{self, Form, Source};
use crate::report::Version;
use crate::text::{Position, Span, Text, Unchanged, Unit};

use std::sync::{Arc, OnceLock};

pub struct Analysis {
    pub text: Arc<Text>,
    pub options: Options,
    pub is_unsaved: bool,
    pub source: Source,
    pub declarations: Declarations,
    pub bounds: Option<Rectangle>,
    pub wiring: Wiring,
    pub simulation: Simulation,
    /// What the circuit computes, what its settings ask of it, and whether `@spec` holds, once each is known.
    pub(super) table: OnceLock<Arc<Table>>,
    pub(super) specified_table: OnceLock<Table>,
    pub(super) proof: OnceLock<Proof>,
    /// Where the parts lie, once that has been asked.
    copies: OnceLock<Vec<PartCopy>>,
    /// The change that makes a wrong table right, once it has been looked for.
    pub one_cell_repair: OnceLock<Option<(Place, Cell)>>,
    /// The width of the widest row on screen, once the hints have asked.
    pub widest: OnceLock<usize>,
}

/// One copy of a part in the grid.
pub struct PartCopy {
    /// The index of its `@use`.
    pub part: usize,
    /// The part's name and the copy's number from the top, as in `fa 2`.
    pub name: String,
    pub area: Rectangle,
}

impl Analysis {
    pub fn new(version: Version, options: Options) -> Self {
        let source = syntax::read(&version.text, None);
        Self::of_source(source, version, options)
    }

    /// Analyses a later version of this text. It reuses the rows that the edit has not touched, and the
    /// table and the proof if they still apply.
    pub fn after_edit(&self, version: Version, unchanged: Unchanged, options: Options) -> Self {
        let earlier = (&self.source, self.text.end(), unchanged);
        let source = syntax::read(&version.text, Some(earlier));
        let mut later = Self::of_source(source, version, options);
        if later.board() == self.board() {
            later.table = self.table.clone();
            if later.wiring.netlist() == self.wiring.netlist() {
                later.proof = self.proof.clone();
            }
        }
        later
    }

    fn of_source(source: Source, version: Version, options: Options) -> Self {
        let declarations = read_declarations(&version.text, &source);
        let bounds = source.board.bounds();
        let wiring = Wiring::new(&version.text, &source, &declarations, bounds, &options);
        Self {
            simulation: wiring.simulate(&source.board),
            text: version.text,
            options,
            is_unsaved: version.is_unsaved,
            source,
            declarations,
            bounds,
            wiring,
            table: OnceLock::new(),
            specified_table: OnceLock::new(),
            proof: OnceLock::new(),
            copies: OnceLock::new(),
            one_cell_repair: OnceLock::new(),
            widest: OnceLock::new(),
        }
    }

    /// Says whether `@table` or `@spec` tells what the circuit must compute.
    pub fn has_goal(&self) -> bool {
        self.source.settings.table.is_some() || self.declarations.specs().next().is_some()
    }

    pub fn board(&self) -> &Board {
        &self.source.board
    }

    pub fn span(&self, place: Place) -> Span {
        self.source.map.span(&self.text, place)
    }

    pub fn place(&self, at: usize) -> Option<Place> {
        self.source.map.place(&self.text, at)
    }

    /// In a plain grid, a line and a column are a place even where nothing is written.
    pub fn place_at(&self, position: Position) -> Option<Place> {
        match self.source.form {
            Form::List { .. } => self.place(self.text.offset(position, Unit::Char)),
            _ => Some(Place::new(
                position.line.try_into().ok()?,
                position.column.try_into().ok()?,
            )),
        }
    }

    /// How many columns of a row can take a domino without touching other text.
    pub fn free_columns(&self, row: u32) -> u32 {
        let source = &self.source;
        let line = self.source.map.line(&self.text, row);
        let holds_size = source
            .size
            .as_ref()
            .is_some_and(|size| line.span().contains(&size.start));
        let comment = line.text.find(';');
        let before_comment =
            comment.map_or(u32::MAX, |start| line.text[..start].chars().count() as u32);
        match source.form {
            Form::List { .. } => self.board().row(row).len() as u32,
            Form::Plain if row >= self.board().height() => u32::MAX,
            _ if holds_size
                || source.is_title(&line)
                || line.text.trim_start().starts_with('@') =>
            {
                0
            }
            Form::BesideResult { arrow } => before_comment.min(arrow as u32),
            Form::Plain => before_comment,
        }
    }

    pub fn inputs(&self) -> &[Place] {
        self.wiring.ports(Side::Inputs)
    }

    /// A bit for each port of one side, in this run.
    pub fn bits(&self, side: Side) -> Vec<bool> {
        match side {
            Side::Inputs => self.wiring.bits.clone(),
            Side::Outputs => self
                .wiring
                .ports(side)
                .iter()
                .map(|&place| self.simulation.has_fallen(place))
                .collect(),
        }
    }

    /// Each port that has a name, with that name.
    pub fn named_ports(&self, side: Side) -> impl Iterator<Item = (Place, String)> {
        let ports = self.wiring.ports(side).iter().enumerate();
        ports.filter_map(move |(port, &place)| Some((place, self.wiring.names(side)?.name(port))))
    }

    /// The copies of the parts that are called. One that lies within a copy of a larger part is left out.
    pub fn copies(&self) -> &[PartCopy] {
        self.copies.get_or_init(|| {
            let uses = &self.declarations.uses;
            let mut parts: Vec<_> = self
                .wiring
                .parts
                .iter()
                .enumerate()
                .filter_map(|(index, used)| Some((index, &used.as_ref()?.part)))
                .collect();
            parts.retain(|&(index, _)| self.call_count(index) > 0);
            parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.board.domino_count()));
            let mut copies: Vec<PartCopy> = Vec::new();
            for (index, part) in parts {
                let is_unclaimed =
                    |area: &Rectangle| !copies.iter().any(|copy| copy.area.contains(area.first));
                let areas: Vec<_> = part
                    .copies_in(self.board())
                    .into_iter()
                    .filter(is_unclaimed)
                    .take(self.call_count(index))
                    .collect();
                let copy = |(number, area)| PartCopy {
                    part: index,
                    name: format!("{} {number}", uses[index].name.name),
                    area,
                };
                copies.extend((1..).zip(areas).map(copy));
            }
            copies
        })
    }

    /// How often the part of the `@use` with this index is called.
    pub fn call_count(&self, index: usize) -> usize {
        let calls = self.wiring.specification.netlist.calls.iter();
        let used = self.wiring.parts[index].as_ref();
        calls
            .filter(|call| used.is_some_and(|used| Arc::ptr_eq(&call.part, &used.part)))
            .count()
    }
}
