//! The text as it was written, with `#` for each domino that has fallen.

use crate::domino::analysis::Analysis;
use crate::domino::model::{Cell, Fate, Place, Simulation};
use crate::domino::syntax::Form;
use crate::text::{Edit, printable};
use std::io::{self, Write};

pub fn print_result(
    analysis: &Analysis,
    tick: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let moment = tick.map(|tick| analysis.simulation.moment(tick));
    let simulation = moment.as_ref().unwrap_or(&analysis.simulation);
    if let Form::List { .. } = analysis.source.form {
        return print_list(analysis, simulation, out);
    }
    let mut printed = Vec::new();
    for (row, line) in (0..).zip(analysis.text.lines(analysis.text.all())) {
        printed.clear();
        // It looks at every byte without stopping, so that the compiler can do many at once.
        let is_ascii_graphic = line
            .text
            .bytes()
            .fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
        if tick.is_none() && is_ascii_graphic {
            printed.extend_from_slice(line.text.as_bytes());
            mark_fallen(&mut printed, simulation, row);
        } else {
            let shown = |(column, c)| match simulation.fate(Place::new(row, column)) {
                Fate::Empty => c,
                fate => fate.glyph().into(),
            };
            printed.extend(
                printable(&(0..).zip(line.text.chars()).map(shown).collect::<String>()).bytes(),
            );
        }
        printed.push(b'\n');
        out.write_all(&printed)?;
    }
    Ok(())
}

/// Writes `#` over the fallen dominoes of a row that has a byte for each cell.
pub fn mark_fallen(bytes: &mut [u8], simulation: &Simulation, row: u32) {
    for (byte, has_fallen) in bytes.iter_mut().zip(simulation.fallen_in_row(row)) {
        *byte = if has_fallen { b'#' } else { *byte };
    }
}

fn print_list(analysis: &Analysis, simulation: &Simulation, out: &mut dyn Write) -> io::Result<()> {
    let mark = |(place, _): (Place, Cell)| match simulation.fate(place) {
        fate @ (Fate::Fallen(_) | Fate::Falling(_)) => Some(Edit::replace(
            analysis.span(place),
            char::from(fate.glyph()),
        )),
        _ => None,
    };
    let marks: Vec<Edit> = analysis.board().dominoes().filter_map(mark).collect();
    let marked = analysis.text.edited(&marks);
    marked
        .lines(marked.all())
        .try_for_each(|line| writeln!(out, "{}", printable(&line.text)))
}
