//! Reads a truth table that has headings: as `topple table`, a spreadsheet, Digital or Logisim write it.
//!
//! `sheet` cuts the text into cells, `columns` reads each column's name and values, and this module puts
//! the rows in their order.

mod columns;
mod sheet;

use super::ports::Ports;
use crate::domino::model::Table;
use crate::report::Malformed;
use crate::report::words::{count, list, quote};
use crate::text::Span;
use columns::{Bits, Column};
use itertools::Itertools;
use sheet::Sheet;
pub use sheet::looks_like_table;

pub struct NamedTable {
    pub table: Table,
    /// The names of the inputs and of the outputs, from the top. A side may have none.
    pub names: [Option<Ports>; 2],
    pub warnings: Vec<String>,
}

/// `most_inputs` keeps the rows that `x` stands for within bounds.
pub fn parse(text: &str, most_inputs: usize) -> Result<NamedTable, Malformed> {
    let sheet = Sheet::of(text)?;
    let columns = (0..sheet.columns.len()).map(|index| Column::read(text, &sheet, index));
    let columns: Vec<Column> = columns.try_collect()?;
    let mut warnings = Vec::new();
    for column in columns.iter().filter(|column| column.may_be_misread) {
        let heading = &text[column.heading.clone()];
        warnings.push(format!("The values under {} are read as hexadecimal, as in Logisim. For decimal ones, write {}.", quote(heading), quote(&heading.replace("..", ":"))));
    }
    let input_columns = match sheet.input_columns {
        Some(given) => given,
        None => {
            let guessed = inputs_by_row_count(&columns, &sheet)?;
            let names = columns[..guessed]
                .iter()
                .map(|column| quote(&text[column.heading.clone()]));
            warnings.push(format!("No empty column parts the inputs from the outputs, so the inputs are taken to be {}.", list(&names.collect_vec(), "and")));
            guessed
        }
    };
    let (inputs, outputs) = columns.split_at(input_columns);
    if inputs.is_empty() || outputs.is_empty() {
        return Err(Malformed::new(
            sheet.heading,
            "a table needs an input and an output",
        ));
    }
    if width(inputs) > most_inputs {
        let message = format!(
            "a table is searched with up to {most_inputs} inputs, and this has {}",
            width(inputs)
        );
        return Err(Malformed::too_large(sheet.heading, message));
    }
    let named_twice = columns
        .iter()
        .filter_map(|column| column.name.as_ref())
        .find(|name| {
            [inputs, outputs].iter().all(|side| {
                side.iter()
                    .flat_map(|column| &column.name)
                    .any(|other| other.name == name.name)
            })
        });
    if let Some(name) = named_twice {
        return Err(Malformed::new(
            name.span.clone(),
            format!("{} is both an input and an output", quote(&name.name)),
        ));
    }
    Ok(NamedTable {
        table: in_order(text, &sheet, inputs, outputs)?,
        names: [ports(inputs)?, ports(outputs)?],
        warnings,
    })
}

fn width(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.width).sum()
}

/// How many of the first columns are inputs, if the table has a row for each of their settings.
fn inputs_by_row_count(columns: &[Column], sheet: &Sheet) -> Result<usize, Malformed> {
    let fits = |&first: &usize| {
        1usize.checked_shl(width(&columns[..first]) as u32) == Some(sheet.rows.len())
    };
    (1..columns.len()).find(fits).ok_or_else(|| {
        let rows = count(sheet.rows.len(), "row");
        Malformed::new(sheet.heading.clone(), format!("{rows} do not show which columns are inputs; put an empty column between the inputs and the outputs"))
    })
}

fn ports(columns: &[Column]) -> Result<Option<Ports>, Malformed> {
    let mut ports = Ports::default();
    for column in columns {
        match &column.name {
            Some(name) => ports.add(name)?,
            None => return Ok(None),
        }
    }
    Ok(Some(ports))
}

/// The rows may come in any order, and one with an `x` among its inputs stands for several.
fn in_order(
    text: &str,
    sheet: &Sheet,
    inputs: &[Column],
    outputs: &[Column],
) -> Result<Table, Malformed> {
    let bits = |columns: &[Column], row: usize| -> Bits {
        columns
            .iter()
            .flat_map(|column| column.values[row].clone())
            .collect()
    };
    let mut rows: Vec<Option<(Bits, &Span)>> = vec![None; 1 << width(inputs)];
    for (index, line) in sheet.rows.iter().enumerate() {
        let (given, wanted) = (bits(inputs, index), bits(outputs, index));
        let choices = given
            .iter()
            .map(|bit| bit.map_or(0..=1, |bit| usize::from(bit)..=usize::from(bit)));
        for setting in choices.multi_cartesian_product() {
            let number = setting.iter().fold(0, |number, bit| 2 * number + bit);
            let (known, earlier) = rows[number].get_or_insert((wanted.clone(), line));
            for (known, &wanted) in known.iter_mut().zip(&wanted) {
                if known
                    .zip(wanted)
                    .is_some_and(|(known, wanted)| known != wanted)
                {
                    let message = format!(
                        "this row gives other outputs for {} than the row {}",
                        setting_name(text, inputs, number),
                        quote(&text[(*earlier).clone()])
                    );
                    return Err(Malformed::new(line.clone(), message));
                }
                *known = known.or(wanted);
            }
        }
    }
    let mut table = Table::new(width(outputs));
    for (number, row) in rows.into_iter().enumerate() {
        let Some((wanted, _)) = row else {
            let message = format!(
                "there is no row for {}; if its outputs do not matter, give it `x` for each",
                setting_name(text, inputs, number)
            );
            return Err(Malformed::new(sheet.heading.clone(), message));
        };
        table.append_row(wanted);
    }
    Ok(table)
}

/// The inputs of the row with this number, as in `a=2 b=0`.
fn setting_name(text: &str, inputs: &[Column], number: usize) -> String {
    let value = |(index, column): (usize, &Column)| {
        let value = (number >> width(&inputs[index + 1..])) % (1 << column.width);
        format!("{}={value}", &text[column.heading.clone()])
    };
    inputs.iter().enumerate().map(value).join(" ")
}
