use super::values;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::Place;
use crate::domino::render::mark_fallen;
use crate::domino::syntax::Form;
use crate::report::InlayHint;
use crate::text::{Line, Span};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

/// Editors stop drawing a line at about twice this.
const WIDEST_WITH_HINTS: usize = 5000;

/// The values of the formulas, and the result beside the source.
pub fn inlay_hints(analysis: &Analysis, within: Span) -> Vec<InlayHint> {
    let mut hints = values::hints(analysis, &within);
    hints.extend(beside_rows(analysis, within, |row, line| {
        result_row(analysis, row, line)
    }));
    hints.sort_by_key(|hint| hint.at);
    hints
}

/// In place of the result: the last digit of the tick at which each domino falls, or `x` for a lock.
pub fn tick_hints(analysis: &Analysis, within: Span) -> Vec<InlayHint> {
    let row_at = |at: usize| {
        analysis
            .place(at)
            .map(|place| place.row)
            .filter(|_| !matches!(analysis.source.form, Form::List { .. }))
    };
    let rows = row_at(within.start).unwrap_or(0)..=row_at(within.end).unwrap_or(u32::MAX);
    let ticks: FxHashMap<Place, usize> = analysis.simulation.ticks_in(rows).collect();
    beside_rows(analysis, within, |row, _| {
        let shown = |(column, &glyph): (u32, &u8)| {
            let place = Place::new(row, column);
            match ticks.get(&place) {
                Some(tick) => b'0' + (tick % 10) as u8,
                None if analysis.simulation.lock_at(place).is_some() => b'x',
                None => glyph,
            }
        };
        (0..)
            .zip(analysis.board().row(row))
            .map(shown)
            .map(char::from)
            .collect()
    })
}

/// Puts what `show` gives for each row behind its line, so that they all line up.
fn beside_rows(
    analysis: &Analysis,
    within: Span,
    show: impl Fn(u32, &Line) -> String,
) -> Vec<InlayHint> {
    let text = &analysis.text;
    let map = &analysis.source.map;
    let Some(bounds) = analysis.bounds else {
        return Vec::new();
    };
    let rows = map.line(text, bounds.first.row).start..map.line(text, bounds.last.row).next;
    let widest = *analysis.widest.get_or_init(|| {
        text.lines(rows.clone())
            .map(|line| width(&line))
            .max()
            .unwrap_or(0)
    });
    if widest > WIDEST_WITH_HINTS {
        return Vec::new();
    }
    let names = port_names(analysis);
    let longest_name = names
        .values()
        .map(|name| name.width() + 1)
        .max()
        .unwrap_or(0);
    let hint = |line: Line| {
        let row = row_on(analysis, &line)?;
        let name = names.get(&row).map_or("", String::as_str);
        let padding =
            " ".repeat(widest - width(&line) + 2) + name + &" ".repeat(longest_name - name.width());
        Some(InlayHint {
            at: line.end(),
            label: [&padding, "│", show(row, &line).trim_end()].concat(),
        })
    };
    text.lines(within)
        .filter(|line| rows.contains(&line.start))
        .filter_map(hint)
        .collect()
}

/// What stands before the result in each row that has a named port.
fn port_names(analysis: &Analysis) -> FxHashMap<u32, String> {
    let mut names: FxHashMap<u32, String> = analysis
        .named_ports(Side::Inputs)
        .map(|(place, name)| (place.row, name + " →"))
        .collect();
    for (place, name) in analysis.named_ports(Side::Outputs) {
        *names.entry(place.row).or_insert("→".into()) += &format!(" {name}");
    }
    names
}

/// `None` for a line of a list that holds no row, or several.
fn row_on(analysis: &Analysis, line: &Line) -> Option<u32> {
    let mut rows = line
        .span()
        .filter_map(|at| analysis.place(at))
        .map(|place| place.row);
    match analysis.source.form {
        Form::List { .. } => rows.next().filter(|&first| rows.all(|row| row == first)),
        _ => Some(analysis.place(line.start)?.row),
    }
}

/// Without its comment or setting. A character that is not allowed stays, so that it can be seen.
fn result_row(analysis: &Analysis, row: u32, line: &Line) -> String {
    let is_flawed = analysis
        .source
        .flawed
        .binary_search(&(line.start as u32))
        .is_ok();
    let mut bytes: Vec<u8> = if is_flawed {
        let cells = analysis
            .source
            .grid_part(line)
            .chars()
            .take_while(|&c| c != ';');
        cells
            .map(|c| if c.is_ascii_graphic() { c as u8 } else { b' ' })
            .collect()
    } else {
        analysis.board().row(row).into()
    };
    mark_fallen(&mut bytes, &analysis.simulation, row);
    String::from_utf8(bytes).unwrap_or_default()
}

fn width(line: &Line) -> usize {
    if line.text.is_ascii() {
        line.text.len()
    } else {
        line.text.width()
    }
}
