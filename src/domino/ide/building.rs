//! Builds the circuit that a table, some formulas or the settings of a file describe.

use super::replace::{obstacle, replace_grid};
use crate::domino::analysis::{Analysis, Side};
use crate::domino::design::build::{
    self, Effort, MAX_BUILT_INPUTS, MAX_BUILT_OUTPUTS, MAX_NETLIST_GATES, MAX_NETLIST_PORTS,
    PortRanks, Search,
};
use crate::domino::diagnostics::stale_part;
use crate::domino::model::netlist::PortOrder;
use crate::domino::model::proof::{Proof, prove};
use crate::domino::model::{Board, Circuit, Table};
use crate::domino::render::ports::declaration;
use crate::domino::syntax::ports::Ports;
use crate::domino::syntax::{Specification, table};
use crate::report::words::{count, number};
use crate::report::{ActionKind, CodeAction, Monitor, Rewrite};
use crate::text::MAX_BYTES;

/// With more words than this on a side, a circuit is hardly called as a part, and their order costs most.
const MOST_WORDS_IN_ORDER: usize = 8;

/// The sides on which every port must lie in the specification's own order.
#[derive(Clone, Copy, Default)]
pub struct FixedOrder {
    inputs: bool,
    outputs: bool,
}

pub struct Built {
    pub board: Board,
    /// The `@in` lines and the `@out` lines for the order in which its ports lie.
    pub declarations: [String; 2],
    /// If it could not be proved: for how many random inputs it is right.
    pub sampled: Option<usize>,
}

/// What the settings of a file ask to have built.
enum Goal<'a> {
    Table(Table),
    Formulas(&'a Specification),
}

/// Why a table of this shape is not built, if it is too large.
pub fn size_refusal(inputs: usize, outputs: usize) -> Option<String> {
    (inputs > MAX_BUILT_INPUTS || outputs > MAX_BUILT_OUTPUTS).then(|| {
        format!(
            "a table is searched with up to {MAX_BUILT_INPUTS} inputs and {MAX_BUILT_OUTPUTS} outputs, and this has {} and {}",
            count(inputs, "input"),
            count(outputs, "output")
        )
    })
}

/// Why these formulas are not built, if they are too large.
pub fn formulas_refusal(Specification { netlist, .. }: &Specification) -> Option<String> {
    let sizes = [
        (netlist.input_count, MAX_NETLIST_PORTS, "input"),
        (netlist.outputs.len(), MAX_NETLIST_PORTS, "output"),
        (
            netlist.gate_count() + netlist.calls.len(),
            MAX_NETLIST_GATES,
            "gate",
        ),
    ];
    let (size, most, noun) = sizes.into_iter().find(|(size, most, _)| size > most)?;
    Some(format!(
        "up to {} are built, and this has {}",
        count(most, noun),
        number(size)
    ))
}

/// When `monitor` is cancelled, it gives the best circuit so far.
pub fn build_table(table: &Table, effort: Effort, monitor: &Monitor) -> Result<Built, String> {
    let board = search(effort, monitor, |search| build::build(table, search));
    let board = board.ok_or("no circuit within the challenge's limits was found")?;
    Ok(Built {
        board,
        declarations: Default::default(),
        sampled: None,
    })
}

/// As `build_table`. The formulas must be within the limits.
pub fn build_formulas(
    specification: &Specification,
    fixed: FixedOrder,
    effort: Effort,
    monitor: &Monitor,
) -> Result<Built, String> {
    let netlist = &specification.netlist;
    let ranks = PortRanks {
        inputs: ranks(&specification.inputs, fixed.inputs),
        outputs: ranks(&specification.outputs, fixed.outputs),
    };
    let built = search(effort, monitor, |search| {
        build::build_netlist(netlist, &ranks, search, MAX_BYTES)
    });
    let (board, order) = built.ok_or("the circuit would be larger than a file may be")?;
    monitor.report(1.0, "proving it");
    let circuit = board.bounds().map(|bounds| Circuit::find(&board, bounds));
    let circuit = circuit.filter(|circuit| {
        (circuit.inputs.len(), circuit.outputs.len())
            == (netlist.input_count, netlist.outputs.len())
    });
    let sampled = match circuit.and_then(|circuit| prove(&board, &circuit, &netlist.reordered(&order), &|| false)) {
        Some(Proof::Holds) => None,
        Some(Proof::Sampled(count)) => Some(count),
        _ if netlist.calls.is_empty() => return Err("the circuit that was made is wrong, which is a bug in Topple".into()),
        _ => return Err("a part does not work once it is wired; leave only its ports and its power line in its first and last columns".into()),
    };
    Ok(Built {
        board,
        declarations: declarations(specification, &order),
        sampled,
    })
}

/// Bits may lie anywhere, but words keep their order, since a call of the circuit depends on that.
fn ranks(ports: &Ports, is_fixed: bool) -> Vec<usize> {
    let rank = |port| match ports.words.len() {
        _ if is_fixed => port,
        ..=MOST_WORDS_IN_ORDER => ports.word_index(port),
        _ => 0,
    };
    (0..ports.count()).map(rank).collect()
}

pub fn declarations(specification: &Specification, order: &PortOrder) -> [String; 2] {
    [
        declaration(Side::Inputs, &specification.inputs, &order.inputs),
        declaration(Side::Outputs, &specification.outputs, &order.outputs),
    ]
}

/// Makes the grid of a file anew from its settings. Ports that it does not name get their names too.
pub fn build_file(
    analysis: &Analysis,
    effort: Effort,
    monitor: &Monitor,
) -> Result<(Built, Rewrite), String> {
    let settings = &analysis.source.settings;
    let text = &analysis.text;
    let is_declared = [
        &settings.declarations.inputs,
        &settings.declarations.outputs,
    ]
    .map(|ports| !ports.is_empty());
    // Bits in a setting count the ports from the top.
    let has_bits = settings.table.is_some()
        || settings
            .inputs
            .as_ref()
            .is_some_and(|inputs| !text.slice(inputs.value.clone()).contains('='));
    let fixed = FixedOrder {
        inputs: is_declared[0] || has_bits,
        outputs: is_declared[1] || settings.table.is_some(),
    };
    let built = match goal(analysis)? {
        Goal::Table(table) => build_table(&table, effort, monitor)?,
        Goal::Formulas(specification) => build_formulas(specification, fixed, effort, monitor)?,
    };
    let mut rewrite = replace_grid(analysis, &built.board);
    let missing: String = built
        .declarations
        .iter()
        .zip(is_declared)
        .filter(|(_, is_declared)| !is_declared)
        .map(|(lines, _)| lines.as_str())
        .collect();
    if !missing.is_empty() {
        let first_formula = settings
            .declarations
            .statements
            .first()
            .map(|statement| text.line_start(statement.formula.span.start));
        let is_above_grid = |at: &usize| rewrite.edits.iter().all(|edit| *at <= edit.span.start);
        rewrite.edits.insert(
            0,
            text.insert_lines(
                first_formula.filter(is_above_grid).unwrap_or(text.start()),
                &missing,
            ),
        );
    }
    Ok((built, rewrite))
}

pub fn action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let has_spec = analysis
        .source
        .settings
        .declarations
        .specs()
        .next()
        .is_some();
    let is_stale = stale_part::check(analysis).next().is_some();
    let (title, kind) = match analysis.bounds {
        None if has_spec => ("Build a circuit for these formulas", ActionKind::QuickFix),
        None if analysis.source.settings.table.is_some() => {
            ("Build a circuit for this table", ActionKind::QuickFix)
        }
        Some(_) if has_spec => (
            "Build again from the formulas",
            if is_stale || analysis.counterexample().is_some() {
                ActionKind::QuickFix
            } else {
                ActionKind::Rewrite
            },
        ),
        _ => return None,
    };
    let action = match goal(analysis) {
        Err(reason) => CodeAction::disabled(title, kind, reason),
        Ok(_) => CodeAction::search(title, kind, |monitor| {
            Ok(build_file(analysis, Effort::default(), monitor)?.1)
        }),
    };
    Some(CodeAction {
        comes_first: is_stale,
        ..action
    })
}

pub fn search<T>(effort: Effort, monitor: &Monitor, run: impl FnOnce(&Search) -> T) -> T {
    run(&Search {
        effort,
        is_cancelled: &|| monitor.is_cancelled(),
        report: &|done, size| monitor.report(done, &format!("{} so far", count(size, "domino"))),
    })
}

fn goal(analysis: &Analysis) -> Result<Goal<'_>, String> {
    let settings = &analysis.source.settings;
    let specification = &analysis.wiring.specification;
    obstacle(analysis).map_or(Ok(()), Err)?;
    if !analysis.wiring.is_well_declared() {
        return Err("a setting has an error; mend that first".into());
    }
    let table = settings
        .table
        .as_ref()
        .map(|setting| table::parse_whole(&analysis.text.slice(setting.value.clone())));
    let table = table.transpose().map_err(|fault| fault.message)?;
    if settings.declarations.specs().next().is_none() {
        let table = table.ok_or("there is no `@spec` or `@table` to build")?;
        return size_refusal(table.input_count(), table.output_count())
            .map_or(Ok(Goal::Table(table)), Err);
    }
    let netlist = &specification.netlist;
    formulas_refusal(specification).map_or(Ok(()), Err)?;
    match table {
        _ if netlist.input_count == 0 => Err("a circuit needs an input, and no formula has one".into()),
        Some(table) if !table.fits(netlist.input_count, netlist.outputs.len()) || !table.agrees_with(&netlist.table()) => {
            Err("`@table` and `@spec` ask for different circuits; delete the one that is out of date".into())
        }
        _ => Ok(Goal::Formulas(specification)),
    }
}
