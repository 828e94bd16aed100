//! What a circuit is built for. A table, formulas, a netlist and the settings of a file all become a `Goal`.

use super::replace::check_replaceable;
use crate::domino::analysis::Analysis;
use crate::domino::design::synthesis::{
    MAX_NETLIST_GATES, MAX_NETLIST_PORTS, MAX_TABLE_INPUTS, MAX_TABLE_OUTPUTS, PortRanks,
};
use crate::domino::formula::ports::Ports;
use crate::domino::formula::recipe::{self, Recipe};
use crate::domino::formula::{Specification, blif};
use crate::domino::model::Table;
use crate::domino::render::circuit::Labels;
use crate::domino::syntax::table;
use crate::report::Malformed;
use crate::report::words::{count, number};

/// With more words than this on a side, a circuit is hardly called as a part, and their order costs most.
const MOST_WORDS_IN_ORDER: usize = 8;

pub struct Goal {
    pub function: Function,
    /// The names and formulas, if there are any.
    pub specification: Option<Specification>,
    /// The `@table` line and the formulas, if the file does not have them yet.
    pub new_table: String,
    pub new_formulas: String,
    /// The comments for the ports of a new file.
    pub labels: Labels,
}

/// What the circuit must compute, in the form that is searched.
pub enum Function {
    Table(Table),
    /// The specification's netlist, with these limits on the order of its ports.
    Netlist(PortRanks),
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

    pub fn parse_blif(text: &str) -> Result<Self, Malformed> {
        Self::of_netlist(blif::parse(text, MAX_NETLIST_GATES)?)
    }

    /// Takes the goal from a file's own `@spec` or `@table`. The error says why the file cannot be built.
    pub fn of_file(analysis: &Analysis) -> Result<Self, String> {
        check_replaceable(analysis)?;
        if !analysis.wiring.is_well_declared() {
            return Err("a setting has an error; mend that first".into());
        }
        let table = written_table(analysis)?;
        if analysis.declarations.specs().next().is_none() {
            let table = table.ok_or("there is no `@spec` or `@table` to build")?;
            check_table_size(table.input_count(), table.output_count())?;
            return Ok(Self::of(Function::Table(table), None));
        }
        let specification = &analysis.wiring.specification;
        let netlist = &specification.netlist;
        check_netlist_size(specification)?;
        if netlist.input_count == 0 {
            return Err("a circuit needs an input, and no formula has one".into());
        }
        if let Some(table) = &table
            && !(table.fits(netlist.input_count, netlist.outputs.len())
                && table.agrees_with(&netlist.table()))
        {
            return Err("`@table` and `@spec` ask for different circuits; delete the one that is out of date".into());
        }
        Ok(Self::of(
            Function::Netlist(ranks_in_file(analysis)),
            Some(specification.clone()),
        ))
    }

    fn of(function: Function, specification: Option<Specification>) -> Self {
        Self {
            function,
            specification,
            new_table: String::new(),
            new_formulas: String::new(),
            labels: Labels::default(),
        }
    }

    /// Formulas on single bits that fit a table are built as that table, with their names as comments too.
    fn of_formulas(recipe: Recipe) -> Result<Self, Malformed> {
        let Specification {
            inputs,
            outputs,
            netlist,
            ..
        } = &recipe.specification;
        let has_words = inputs
            .words
            .values()
            .chain(outputs.words.values())
            .any(|word| word.is_indexed);
        if has_words || check_table_size(inputs.count(), outputs.count()).is_err() {
            return Self::of_netlist(recipe);
        }
        check_recipe_size(&recipe)?;
        let labels_of = |ports: &Ports| {
            let names = ports.words.keys();
            names
                .map(|name| (!recipe.unnamed.contains(name)).then(|| name.clone()))
                .collect()
        };
        let table = netlist.table();
        Ok(Self {
            new_table: format!("@table {table}\n"),
            labels: Labels {
                inputs: labels_of(inputs),
                outputs: labels_of(outputs),
            },
            function: Function::Table(table),
            new_formulas: recipe.formulas,
            specification: Some(recipe.specification),
        })
    }

    fn of_netlist(recipe: Recipe) -> Result<Self, Malformed> {
        check_recipe_size(&recipe)?;
        let ranks = PortRanks {
            inputs: ranks_by_word(&recipe.specification.inputs),
            outputs: ranks_by_word(&recipe.specification.outputs),
        };
        Ok(Self {
            new_formulas: recipe.formulas,
            ..Self::of(Function::Netlist(ranks), Some(recipe.specification))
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

fn check_netlist_size(specification: &Specification) -> Result<(), String> {
    let netlist = &specification.netlist;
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

fn check_recipe_size(recipe: &Recipe) -> Result<(), Malformed> {
    check_netlist_size(&recipe.specification).map_err(|reason| Malformed::too_large(0..0, reason))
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
fn ranks_in_file(analysis: &Analysis) -> PortRanks {
    let settings = &analysis.source.settings;
    let specification = &analysis.wiring.specification;
    let has_table = settings.table.is_some();
    let previews_bits = settings
        .inputs
        .as_ref()
        .is_some_and(|inputs| !analysis.text.slice(inputs.value.clone()).contains('='));
    let inputs_are_fixed = has_table || previews_bits || !analysis.declarations.inputs.is_empty();
    let outputs_are_fixed = has_table || !analysis.declarations.outputs.is_empty();
    let ranks = |ports: &Ports, is_fixed: bool| {
        if is_fixed {
            (0..ports.count()).collect()
        } else {
            ranks_by_word(ports)
        }
    };
    PortRanks {
        inputs: ranks(&specification.inputs, inputs_are_fixed),
        outputs: ranks(&specification.outputs, outputs_are_fixed),
    }
}

/// Bits may lie anywhere, but words keep their order, since a call of the circuit depends on that.
fn ranks_by_word(ports: &Ports) -> Vec<usize> {
    if ports.words.len() > MOST_WORDS_IN_ORDER {
        return vec![0; ports.count()];
    }
    (0..ports.count())
        .map(|port| ports.word_index(port))
        .collect()
}
