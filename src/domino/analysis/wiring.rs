//! How the settings fit the grid as a circuit.

use crate::domino::formula::ports::Ports;
use crate::domino::formula::{Declarations, Specification, UsedPart, specify};
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::Netlist;
use crate::domino::model::{
    Board, Circuit, Direction, MAX_INPUTS, Place, Rectangle, Simulation, Table, simulate_with,
};
use crate::domino::syntax::{Setting, Source, table};
use crate::report::Malformed;
use crate::report::words::{count, quote};
use crate::text::{Span, Text};
use itertools::Either;

pub struct Wiring {
    /// `None` unless the grid is meant to be a circuit, and is one.
    pub circuit: Option<Circuit>,
    /// The table of `@table`, if it fits.
    pub expected: Option<Table>,
    /// The inputs of this run.
    pub bits: Vec<bool>,
    /// What the declarations say, whether or not the grid fits them.
    pub specification: Specification,
    /// The part of each `@use`, if it could be read.
    pub parts: Vec<Option<UsedPart>>,
    /// Whether `@in` names just the inputs that the grid has, and `@out` the outputs.
    is_named: [bool; 2],
    pub faults: Vec<(Span, SettingError)>,
    /// Why the inputs that a shell has asked for do not fit. That is no fault of the file.
    pub fault_of_flag: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Inputs,
    Outputs,
}

/// What a command asks of a grid, which makes it a circuit as a setting would.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub inputs: Option<&'a str>,
    pub wants_table: bool,
}

pub enum SettingError {
    NoDominoes,
    NoInputs,
    NoOutputs,
    TooManyInputs,
    TooManyBits,
    Malformed(Malformed),
    TableShape(Table),

    /// The grid has another number of ports than have names.
    PortCount(Side),
    /// There is a `@spec`, but no `@in` or no `@out`.
    Unnamed(Side),
}

impl Wiring {
    /// What the declarations say, with the part of each `@use`. No grid has been looked at yet.
    pub fn declared(declarations: &Declarations, loaded: Vec<Result<UsedPart, Malformed>>) -> Self {
        let parts: Vec<_> = loaded
            .iter()
            .map(|part| part.as_ref().ok().cloned())
            .collect();
        let specification = specify(declarations, &parts);
        let faults = loaded
            .into_iter()
            .filter_map(Result::err)
            .chain(specification.faults.iter().cloned());
        Self {
            faults: faults
                .map(|fault| (fault.span.clone(), SettingError::Malformed(fault)))
                .collect(),
            fault_of_flag: None,
            circuit: None,
            expected: None,
            bits: Vec::new(),
            specification,
            parts,
            is_named: [false; 2],
        }
    }

    /// Finds the grid's ports if it is meant to be a circuit, and fits the settings to them.
    pub fn fit(
        &mut self,
        text: &Text,
        source: &Source,
        declarations: &Declarations,
        bounds: Option<Rectangle>,
        asked: Asked,
    ) {
        let settings = &source.settings;
        let asked_at = match settings.of_circuit().next() {
            Some(name) => name.clone(),
            None if asked.wants_table || asked.inputs.is_some() => text.top(),
            None => return,
        };
        let circuit = match circuit_of(&source.board, bounds) {
            Ok(circuit) => circuit,
            Err(error) => return self.faults.push((asked_at, error)),
        };
        if !circuit.has_table() && (settings.table.is_some() || asked.wants_table) {
            let error = if circuit.inputs.len() > MAX_INPUTS {
                SettingError::TooManyInputs
            } else {
                SettingError::TooManyBits
            };
            self.faults.push((asked_at, error));
        } else if let Some(setting) = &settings.table {
            self.read_table(text, setting, &circuit);
        }
        self.fit_names(declarations, Side::Inputs, circuit.inputs.len());
        self.fit_names(declarations, Side::Outputs, circuit.outputs.len());
        self.bits = vec![true; circuit.inputs.len()];
        if let Some(flag) = asked.inputs {
            self.fault_of_flag = self.read_inputs("--inputs", flag, declarations).err();
        } else if let Some(setting) = &settings.inputs
            && let Err(message) =
                self.read_inputs("@inputs", &text.slice(setting.value.clone()), declarations)
        {
            let fault = SettingError::Malformed(Malformed::new(setting.span(), message));
            self.faults.push((setting.span(), fault));
        }
        self.circuit = Some(circuit);
    }

    /// The circuit, with the inputs of this run.
    pub fn driven(&self) -> Option<(&Circuit, &[bool])> {
        Some((self.circuit.as_ref()?, &self.bits))
    }

    /// The ports of one side, from the top.
    pub fn ports(&self, side: Side) -> &[Place] {
        match (&self.circuit, side) {
            (Some(circuit), Side::Inputs) => &circuit.inputs,
            (Some(circuit), Side::Outputs) => &circuit.outputs,
            (None, _) => &[],
        }
    }

    /// The names of those ports, if they have some.
    pub fn names(&self, side: Side) -> Option<&Ports> {
        self.is_named[side as usize].then(|| self.specified(side))
    }

    /// The ports that the settings speak of, whether or not the grid has them.
    pub fn specified(&self, side: Side) -> &Ports {
        match side {
            Side::Inputs => &self.specification.inputs,
            Side::Outputs => &self.specification.outputs,
        }
    }

    /// Whether all the declarations could be read, with their parts.
    pub fn is_well_declared(&self) -> bool {
        self.specification.faults.is_empty() && self.parts.iter().all(Option::is_some)
    }

    /// The settings that could not be read, whatever the grid is like.
    pub fn malformed(&self) -> impl Iterator<Item = &Malformed> {
        self.faults.iter().filter_map(|(_, fault)| {
            if let SettingError::Malformed(fault) = fault {
                Some(fault)
            } else {
                None
            }
        })
    }

    /// What `@spec` and `@assert` claim of this circuit, if there are any and they fit.
    pub fn claims(&self) -> Option<&Claims> {
        let claims = &self.specification.claims;
        let fits = self.is_named == [true; 2] && self.is_well_declared();
        (fits && claims.count() > 0).then_some(claims)
    }

    /// What `@spec` asks of this circuit, if it fits.
    pub fn netlist(&self) -> Option<&Netlist> {
        let claims = self.claims().filter(|claims| !claims.formulas.is_empty())?;
        Some(&claims.wanted)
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

    fn fit_names(&mut self, declarations: &Declarations, side: Side, ports: usize) {
        let declared = if side == Side::Inputs {
            &declarations.inputs
        } else {
            &declarations.outputs
        };
        if !declared.is_empty() && self.specified(side).count() == ports {
            self.is_named[side as usize] = true;
            return;
        }
        let first_spec = declarations.specs().next().map(|spec| &spec.target.span);
        let first_claim =
            first_spec.or(declarations.assertions.first().map(|formula| &formula.span));
        let fault = match (declared.first(), first_claim) {
            (Some(first), _) => (first.span.clone(), SettingError::PortCount(side)),
            (None, Some(claim)) => (claim.clone(), SettingError::Unnamed(side)),
            (None, None) => return,
        };
        // Names that could not be read have been reported, and may well be the missing ones.
        if self.specification.faults.is_empty() {
            self.faults.push(fault);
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
            Err(malformed) => self.faults.push((
                setting.span(),
                SettingError::Malformed(Malformed {
                    span: setting.span(),
                    ..malformed
                }),
            )),
        }
    }

    /// Takes the inputs of this run from the setting or the flag of this name, or says why it cannot.
    fn read_inputs(
        &mut self,
        name: &str,
        written: &str,
        declarations: &Declarations,
    ) -> Result<(), String> {
        let within = |message: &str| format!("in `{name}`, {message}");
        self.bits = match self.names(Side::Inputs) {
            names if !written.contains('=') => {
                let bits = table::parse_bits(written).filter(|bits| bits.len() == self.bits.len());
                let or_values = if names.is_some() {
                    " or values such as `a=9`,"
                } else {
                    ""
                };
                let needed = count(self.bits.len(), "bit");
                bits.ok_or_else(|| format!("`{name}` needs {needed}, a 0 or 1 for each input from the top,{or_values} but has {}", quote(written)))?
            }
            Some(names) => names
                .assign(written, vec![false; names.count()])
                .map_err(|fault| within(&fault.message))?,
            None if declarations.inputs.is_empty() => {
                return Err(within("values by name need an `@in` that names the inputs"));
            }
            None => return Ok(()),
        };
        Ok(())
    }
}

fn circuit_of(board: &Board, bounds: Option<Rectangle>) -> Result<Circuit, SettingError> {
    let circuit = Circuit::find(board, bounds.ok_or(SettingError::NoDominoes)?);
    if circuit.inputs.is_empty() {
        return Err(SettingError::NoInputs);
    }
    if circuit.outputs.is_empty() {
        return Err(SettingError::NoOutputs);
    }
    Ok(circuit)
}
