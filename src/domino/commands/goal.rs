//! What a circuit is built for. A table, formulas, a netlist and the settings of a file all become a `Goal`.

use super::obstacles::{check_declarations, check_parts};
use super::port_orders;
use super::replace::check_replaceable;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::design::synthesis::{
    MAX_NETLIST_GATES, MAX_NETLIST_PORTS, MAX_TABLE_INPUTS, MAX_TABLE_OUTPUTS, PortOrders,
};
use crate::domino::formula::names::parse_reference;
use crate::domino::formula::ports::Ports;
use crate::domino::formula::recipe::{self, Recipe};
use crate::domino::formula::tabular::{self, NamedTable};
use crate::domino::formula::{Specification, Statement, blif};
use crate::domino::model::Table;
use crate::domino::model::netlist::Netlist;
use crate::domino::render::circuit::Labels;
use crate::domino::render::ports::declaration;
use crate::domino::render::table::wrong_shape;
use crate::domino::syntax::table;
use crate::report::Malformed;
use crate::report::words::{count, number};
use crate::text::Unit;

pub struct Goal {
    pub function: Function,
    /// The names and formulas, if there are any.
    pub specification: Option<Specification>,
    /// The `@table` line and the formulas, if the file does not have them yet.
    pub new_table: String,
    pub new_formulas: String,
    /// The comments for the ports of a new file.
    pub labels: Labels,
    /// What its author should know of how it was read, in whole sentences.
    pub warnings: Vec<String>,
}

/// What the circuit must compute, in the form that is searched.
pub enum Function {
    Table(Table),
    /// A netlist with a formula for every output, and the orders in which its ports may lie.
    Netlist(Netlist, PortOrders),
}

impl Goal {
    /// Reads a table such as `0,1,1,0`, or formulas such as `sum = a ^ b`.
    pub fn parse(text: &str) -> Result<Self, Malformed> {
        if recipe::looks_like_formulas(text) {
            return Self::of_formulas(recipe::parse(text)?);
        }
        let table = table::parse_whole(text)?;
        check_table_size(table.input_count(), table.output_count())
            .map_err(|reason| Malformed::too_large(0..text.len(), reason))?;
        Ok(Self {
            new_table: format!("@table {table}\n"),
            ..Self::of(Function::Table(table), None)
        })
    }

    /// Reads a table that has headings.
    pub fn parse_tabular(text: &str) -> Result<Self, Malformed> {
        let NamedTable {
            table,
            names,
            warnings,
        } = tabular::parse(text, MAX_TABLE_INPUTS)?;
        check_table_size(table.input_count(), table.output_count())
            .map_err(|reason| Malformed::too_large(0..0, reason))?;
        let mut new_table = String::new();
        for (side, ports) in [Side::Inputs, Side::Outputs].into_iter().zip(&names) {
            new_table.extend(
                ports
                    .iter()
                    .map(|ports| declaration(side, ports, &Vec::from_iter(0..ports.count()))),
            );
        }
        new_table += &format!("@table {table}\n");
        Ok(Self {
            new_table,
            warnings,
            ..Self::of(Function::Table(table), None)
        })
    }

    pub fn parse_blif(text: &str) -> Result<Self, Malformed> {
        Self::as_netlist(blif::parse(text, MAX_NETLIST_GATES)?)
    }

    /// Takes the goal from a file's own `@spec` and `@table`. The error says why the file cannot be built.
    pub fn of_file(analysis: &Analysis) -> Result<Self, String> {
        check_buildable(analysis)?;
        let table = written_table(analysis)?;
        let specification = &analysis.wiring.specification;
        let has_spec = analysis.declarations.specs().next().is_some();
        let function = match table {
            None if !has_spec => return Err("there is no `@spec` or `@table` to build".into()),
            Some(table) if !has_spec => {
                check_table_size(table.input_count(), table.output_count())?;
                Function::Table(table)
            }
            _ => function_of_formulas(analysis, table)?,
        };
        let mut goal = Self::of(
            function,
            analysis
                .declarations
                .makes_claims()
                .then(|| specification.clone()),
        );
        if let Some(line) = formula_in_comment(analysis) {
            goal.warnings
                .push(format!("On line {line}, {AFTER_SEMICOLON}."));
        }
        Ok(goal)
    }

    /// How many inputs and outputs the circuit has.
    pub fn port_counts(&self) -> (usize, usize) {
        match &self.function {
            Function::Table(table) => (table.input_count(), table.output_count()),
            Function::Netlist(netlist, _) => (netlist.input_count, netlist.outputs.len()),
        }
    }

    /// Lays the ports as they are named, for a circuit that will not say which is which.
    pub fn keep_ports_as_named(&mut self) {
        if let (Function::Netlist(_, orders), Some(specification)) =
            (&mut self.function, &self.specification)
        {
            orders.inputs = port_orders::as_named(&specification.inputs);
            orders.outputs = port_orders::as_named(&specification.outputs);
        }
    }

    fn of(function: Function, specification: Option<Specification>) -> Self {
        Self {
            function,
            specification,
            new_table: String::new(),
            new_formulas: String::new(),
            labels: Labels::default(),
            warnings: Vec::new(),
        }
    }

    /// Formulas on single bits that fit a table are built as that table, with their names as comments too.
    fn of_formulas(recipe: Recipe) -> Result<Self, Malformed> {
        let Specification {
            inputs, outputs, ..
        } = &recipe.specification;
        let has_words = inputs
            .words
            .values()
            .chain(outputs.words.values())
            .any(|word| word.is_indexed);
        if has_words || check_table_size(inputs.count(), outputs.count()).is_err() {
            return Self::as_netlist(recipe);
        }
        check_recipe(&recipe)?;
        let labels_of = |ports: &Ports| {
            let names = ports.words.keys();
            names
                .map(|name| (!recipe.unnamed.contains(name)).then(|| name.clone()))
                .collect()
        };
        let table = recipe.specification.netlist().table();
        Ok(Self {
            new_table: format!("@table {table}\n"),
            labels: Labels {
                inputs: labels_of(inputs),
                outputs: labels_of(outputs),
            },
            function: Function::Table(table),
            new_formulas: recipe.formulas,
            specification: Some(recipe.specification),
            warnings: recipe.warnings,
        })
    }

    fn as_netlist(recipe: Recipe) -> Result<Self, Malformed> {
        check_recipe(&recipe)?;
        let specification = recipe.specification;
        let orders = PortOrders {
            inputs: port_orders::readable(&specification.inputs),
            outputs: port_orders::readable(&specification.outputs),
        };
        let function = Function::Netlist(specification.netlist().clone(), orders);
        Ok(Self {
            new_formulas: recipe.formulas,
            warnings: recipe.warnings,
            ..Self::of(function, Some(specification))
        })
    }
}

pub fn check_table_size(inputs: usize, outputs: usize) -> Result<(), String> {
    if inputs <= MAX_TABLE_INPUTS && outputs <= MAX_TABLE_OUTPUTS {
        return Ok(());
    }
    Err(format!(
        "a table is searched with up to {MAX_TABLE_INPUTS} inputs and {MAX_TABLE_OUTPUTS} outputs, and this has {} and {}",
        count(inputs, "input"),
        count(outputs, "output")
    ))
}

fn check_netlist_size(netlist: &Netlist) -> Result<(), String> {
    for (size, most, noun) in [
        (netlist.input_count, MAX_NETLIST_PORTS, "input"),
        (netlist.outputs.len(), MAX_NETLIST_PORTS, "output"),
        (
            netlist.gate_count() + netlist.calls.len(),
            MAX_NETLIST_GATES,
            "gate",
        ),
    ] {
        if size > most {
            return Err(format!(
                "up to {} are built, and this has {}",
                count(most, noun),
                number(size)
            ));
        }
    }
    Ok(())
}

fn check_recipe(recipe: &Recipe) -> Result<(), Malformed> {
    let specification = &recipe.specification;
    check_netlist_size(specification.netlist())
        .map_err(|reason| Malformed::too_large(0..0, reason))?;
    match first_without_formula(specification.netlist()) {
        Some(port) => {
            let (_, word, _) = specification.outputs.word_of(port);
            let message = format!("no formula gives `{}`", specification.outputs.name(port));
            Err(Malformed::new(word.span.clone(), message))
        }
        None => Ok(()),
    }
}

fn first_without_formula(netlist: &Netlist) -> Option<usize> {
    netlist.outputs.iter().position(Option::is_none)
}

/// The tests of a file that are quick enough for each list of code actions.
pub fn check_buildable(analysis: &Analysis) -> Result<(), String> {
    check_replaceable(analysis)?;
    check_declarations(analysis)?;
    check_parts(analysis)?;
    written_table(analysis)?;
    check_netlist_size(analysis.wiring.specification.netlist())
}

/// What a file's `@spec` lines ask for. The outputs that they leave open come from its table.
fn function_of_formulas(analysis: &Analysis, table: Option<Table>) -> Result<Function, String> {
    let specification = &analysis.wiring.specification;
    let mut netlist = specification.netlist().clone();
    if netlist.input_count == 0 {
        return Err("a circuit needs an input, and no formula has one".into());
    }
    if let Some(table) = table {
        if !table.fits(netlist.input_count, netlist.outputs.len()) {
            return Err(wrong_shape(
                &table,
                netlist.input_count,
                netlist.outputs.len(),
            ));
        }
        let of_formulas = netlist.table();
        if !table.agrees_with(&of_formulas) {
            return Err("`@table` and `@spec` ask for different circuits; delete the one that is out of date".into());
        }
        let is_searchable = netlist.calls.is_empty()
            && check_table_size(table.input_count(), table.output_count()).is_ok();
        if is_searchable && first_without_formula(&netlist).is_some() {
            return Ok(Function::Table(table.completed_by(&of_formulas)));
        }
        while let Some(output) = first_without_formula(&netlist) {
            netlist.outputs[output] = Some(netlist.column_of(&table, output));
        }
        check_netlist_size(&netlist)?;
    }
    if let Some(port) = first_without_formula(&netlist) {
        let mut reason = format!(
            "no `@spec` or `@table` says what the output `{}` is",
            specification.outputs.name(port)
        );
        if let Some(line) = formula_in_comment(analysis) {
            reason += &format!("; on line {line}, {AFTER_SEMICOLON}");
        }
        return Err(reason);
    }
    Ok(Function::Netlist(netlist, orders_in_file(analysis)))
}

const AFTER_SEMICOLON: &str =
    "what follows `;` is a comment, so each formula needs a `@spec` line of its own";

/// The number of a line such as `@spec carry = a & b; sum = a ^ b`, which is written as `topple build` takes it.
fn formula_in_comment(analysis: &Analysis) -> Option<usize> {
    let text = &analysis.text;
    let has_one = |spec: &&Statement| {
        let rest = text.slice(spec.formula.span.end..text.line_at(spec.formula.span.end).end());
        let target = rest
            .strip_prefix(';')
            .and_then(|comment| comment.split_once('='));
        target.is_some_and(|(name, _)| parse_reference(name.trim(), 0).is_ok())
    };
    let spec = analysis.declarations.specs().find(has_one)?;
    Some(text.position(spec.formula.span.end, Unit::Utf8).line + 1)
}

/// Reads `@table` whether or not it fits the grid that is there now.
fn written_table(analysis: &Analysis) -> Result<Option<Table>, String> {
    let Some(setting) = &analysis.source.settings.table else {
        return Ok(None);
    };
    let table = table::parse_whole(&analysis.text.slice(setting.value.clone()));
    table.map(Some).map_err(|fault| fault.message)
}

/// The ports of a side keep their order if a setting depends on it: by naming them, or by counting them from the top.
fn orders_in_file(analysis: &Analysis) -> PortOrders {
    let settings = &analysis.source.settings;
    let specification = &analysis.wiring.specification;
    let has_table = settings.table.is_some();
    let previews_bits = settings
        .inputs
        .as_ref()
        .is_some_and(|inputs| !analysis.text.slice(inputs.value.clone()).contains('='));
    let inputs_are_fixed = has_table || previews_bits || !analysis.declarations.inputs.is_empty();
    let outputs_are_fixed = has_table || !analysis.declarations.outputs.is_empty();
    let of_inputs = if inputs_are_fixed {
        port_orders::as_named
    } else {
        port_orders::readable
    };
    let of_outputs = if outputs_are_fixed {
        port_orders::as_named
    } else {
        port_orders::readable
    };
    PortOrders {
        inputs: of_inputs(&specification.inputs),
        outputs: of_outputs(&specification.outputs),
    }
}
