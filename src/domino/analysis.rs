//! One version of one grid, understood.

use super::model::{
    Board, Cell, Circuit, Direction, MAX_INPUTS, Place, Rectangle, Simulation, Table, simulate_with,
};
use super::syntax::table::{self, Malformed};
use super::syntax::{self, Form, Setting, Source};
use crate::report::{Monitor, Version};
use crate::text::{Position, Span, Text, Unit};
use itertools::Either;
use std::any::Any;
use std::sync::{Arc, OnceLock};

/// The dominoes × passes up to which a truth table is worked out on every keystroke.
pub const MOST_TABLE_WORK: usize = 2_000_000;

/// What the command line adds to the file's settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Input bits that take the place of `@inputs`.
    pub inputs: Option<String>,
    /// A truth table will be asked for.
    pub wants_table: bool,
}

pub struct Analysis {
    pub text: Arc<Text>,
    pub options: Options,
    pub is_unsaved: bool,
    pub source: Source,
    pub bounds: Option<Rectangle>,
    pub wiring: Wiring,
    pub simulation: Simulation,
    table: OnceLock<Arc<Table>>,
    /// The change that makes a wrong table right, once it has been looked for.
    pub known_repair: OnceLock<Option<(Place, Cell)>>,
    /// The width of the widest row on screen, once the hints have asked.
    pub widest: OnceLock<usize>,
}

/// How the settings fit the grid as a circuit.
#[derive(Default)]
pub struct Wiring {
    /// `None` unless the grid is meant to be a circuit, and is one.
    pub circuit: Option<Circuit>,
    /// The table of `@table`, if it fits.
    pub expected: Option<Table>,
    /// The inputs of this run.
    pub bits: Vec<bool>,
    pub faults: Vec<(Span, SettingError)>,
}

pub enum SettingError {
    NoDominoes,
    NoInputs,
    NoOutputs,
    TooManyInputs,
    TooManyBits,
    MalformedTable(Malformed),
    TableShape(Table),
    Bits { name: &'static str, written: String },
}

impl Analysis {
    pub fn new(version: Version, options: Options) -> Self {
        let Version {
            text,
            is_unsaved,
            earlier,
            ..
        } = version;
        let earlier = earlier.and_then(|(earlier, unchanged)| {
            let earlier: Arc<dyn Any + Send + Sync> = earlier;
            Some((earlier.downcast::<Self>().ok()?, unchanged))
        });
        let earlier_source = earlier
            .as_ref()
            .map(|(earlier, unchanged)| (&earlier.source, earlier.text.end(), *unchanged));
        let source = syntax::read(&text, earlier_source);
        let (board, bounds) = (&source.board, source.board.bounds());
        let wiring = Wiring::new(&text, &source, bounds, &options);
        let simulation = wiring.simulate(board);
        // A table depends on the board alone, so typing in a setting or a comment keeps it.
        let same_board = earlier.filter(|(earlier, _)| earlier.board() == board);
        let table = same_board.map_or_else(OnceLock::new, |(earlier, _)| earlier.table.clone());
        Self {
            text,
            options,
            is_unsaved,
            source,
            bounds,
            wiring,
            simulation,
            table,
            known_repair: OnceLock::new(),
            widest: OnceLock::new(),
        }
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
        let (source, line) = (&self.source, self.source.map.line(&self.text, row));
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

    pub fn is_table_wrong(&self) -> bool {
        let expected = self.wiring.expected.as_ref();
        expected.is_some_and(|expected| self.table().is_some_and(|table| table != expected))
    }

    /// Whether it is an output that is wrong in some row of the table.
    pub fn is_wrong_output(&self, place: Place) -> bool {
        let differs = || {
            let output = self
                .wiring
                .circuit
                .as_ref()?
                .outputs
                .binary_search(&place)
                .ok()?;
            let (expected, table) = (self.wiring.expected.as_ref()?, self.table()?);
            Some(
                (0..table.page_count())
                    .any(|page| table.page(page)[output] != expected.page(page)[output]),
            )
        };
        differs() == Some(true)
    }

    pub fn inputs(&self) -> &[Place] {
        self.wiring
            .circuit
            .as_ref()
            .map_or(&[], |circuit| &circuit.inputs)
    }

    /// What the circuit computes, unless that is costly and has not been worked out.
    pub fn table(&self) -> Option<&Table> {
        if self.table_work()? <= MOST_TABLE_WORK {
            self.work_out_table(&Monitor::default());
        }
        self.table.get().map(Arc::as_ref)
    }

    /// Whether a costly table is needed. An editor only checks one in a file that is saved.
    pub fn is_table_due(&self) -> bool {
        let is_needed =
            self.options.wants_table || (self.wiring.expected.is_some() && !self.is_unsaved);
        is_needed
            && self.table.get().is_none()
            && self.table_work().is_some_and(|work| work > MOST_TABLE_WORK)
    }

    pub fn work_out_table(&self, monitor: &Monitor) {
        if let (Some(circuit), None) = (&self.wiring.circuit, self.table.get())
            && let Some(table) = circuit.table(self.board(), &|| monitor.is_cancelled())
        {
            self.table.get_or_init(|| Arc::new(table));
        }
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
}

impl Wiring {
    fn new(text: &Text, source: &Source, bounds: Option<Rectangle>, options: &Options) -> Self {
        let (table, inputs) = (
            source.settings.table.as_ref(),
            source.settings.inputs.as_ref(),
        );
        let mut wiring = Self::default();
        let asked_at = match table.or(inputs) {
            Some(setting) => setting.name.clone(),
            None if options.wants_table || options.inputs.is_some() => text.top(),
            None => return wiring,
        };
        let circuit = match bounds.map(|bounds| Circuit::find(&source.board, bounds)) {
            None => Err(SettingError::NoDominoes),
            Some(circuit) if circuit.inputs.is_empty() => Err(SettingError::NoInputs),
            Some(circuit) if circuit.outputs.is_empty() => Err(SettingError::NoOutputs),
            Some(circuit) => Ok(circuit),
        };
        let circuit = match circuit {
            Ok(circuit) => circuit,
            Err(error) => {
                return Self {
                    faults: vec![(asked_at, error)],
                    ..wiring
                };
            }
        };

        if !circuit.has_table() && (table.is_some() || options.wants_table) {
            let error = if circuit.inputs.len() > MAX_INPUTS {
                SettingError::TooManyInputs
            } else {
                SettingError::TooManyBits
            };
            wiring.faults.push((asked_at, error));
        } else if let Some(setting) = table {
            wiring.read_table(text, setting, &circuit);
        }
        wiring.bits = vec![true; circuit.inputs.len()];
        match (&options.inputs, inputs) {
            (Some(flag), _) => wiring.read_bits("--inputs", flag, text.top()),
            (None, Some(setting)) => wiring.read_bits(
                "@inputs",
                &text.slice(setting.value.clone()),
                setting.span(),
            ),
            (None, None) => {}
        }
        Self {
            circuit: Some(circuit),
            ..wiring
        }
    }

    /// The circuit, with the inputs of this run.
    pub fn driven(&self) -> Option<(&Circuit, &[bool])> {
        Some((self.circuit.as_ref()?, &self.bits))
    }

    /// Topples any board with this wiring's pushes.
    pub fn simulate(&self, board: &Board) -> Simulation {
        simulate_with(board, self.pushes(board))
    }

    fn pushes(&self, board: &Board) -> impl Iterator<Item = (Place, Direction)> {
        match &self.circuit {
            Some(circuit) => Either::Left(circuit.pushes(board, self.bits.iter().copied())),
            None => Either::Right(board.pushes()),
        }
    }

    fn read_table(&mut self, text: &Text, setting: &Setting, circuit: &Circuit) {
        match table::parse(&text.slice(setting.value.clone())) {
            Ok(table) if table.fits(circuit.inputs.len(), circuit.outputs.len()) => {
                self.expected = Some(table)
            }
            Ok(table) => self
                .faults
                .push((setting.span(), SettingError::TableShape(table))),
            Err(malformed) => self
                .faults
                .push((setting.span(), SettingError::MalformedTable(malformed))),
        }
    }

    fn read_bits(&mut self, name: &'static str, written: &str, span: Span) {
        match table::parse_bits(written).filter(|bits| bits.len() == self.bits.len()) {
            Some(bits) => self.bits = bits,
            None => self.faults.push((
                span,
                SettingError::Bits {
                    name,
                    written: written.into(),
                },
            )),
        }
    }
}
