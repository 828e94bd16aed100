//! Cuts the text of a table into its cells.

use crate::report::Malformed;
use crate::report::words::count;
use crate::text::{Span, span_within};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

/// What may stand in the column between the inputs and the outputs, besides nothing.
const BARS: [&str; 2] = ["|", "│"];

pub struct Sheet {
    pub heading: Span,
    pub rows: Vec<Span>,
    pub columns: Vec<Cells>,
    /// How many of the columns are inputs, if the table says.
    pub input_columns: Option<usize>,
    /// Topple has written it, so a word's value is a decimal number.
    pub has_decimals: bool,
}

/// One column. Logisim spreads a word over several cells, one for each bit, and those are one value here.
pub struct Cells {
    pub heading: Span,
    pub values: Vec<(String, Span)>,
}

/// What `topple table --format json` prints.
#[derive(Deserialize)]
struct Json<'a> {
    #[serde(borrow)]
    inputs: Vec<&'a RawValue>,
    #[serde(borrow)]
    outputs: Vec<&'a RawValue>,
    #[serde(borrow)]
    rows: Vec<Vec<&'a RawValue>>,
}

/// Whether a text has headings above a row of numbers, and no setting of a grid.
pub fn looks_like_table(text: &str) -> bool {
    let is_json = text.trim_start().starts_with('{') && text.contains("\"rows\"");
    let mut lines = lines(text).map(|line| line.trim_start_matches([' ', '\t', '|', '"']));
    let has_headings = lines
        .next()
        .is_some_and(|line| line.starts_with(|c: char| c.is_alphabetic() || c == '_'));
    let has_values = lines
        .next()
        .is_some_and(|line| line.contains(|c: char| c.is_ascii_digit()));
    is_json || (has_headings && has_values && !text.contains('@'))
}

/// The lines without comments, rules and Excel's `sep=` line.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let uncommented = text
        .split(['\n', '\r'])
        .filter_map(|line| line.split('#').next());
    let filled = uncommented.filter(|line| {
        line.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c))
            && !line.starts_with("sep=")
    });
    // Further down, a line of dashes is a row in which nothing matters.
    let is_rule = |index: usize, line: &str| {
        (index == 1 || !line.contains('-')) && line.chars().all(|c| "~=_-+:|│─┼ \t".contains(c))
    };
    filled
        .enumerate()
        .filter(move |&(index, line)| !is_rule(index, line))
        .map(|(_, line)| line)
}

impl Sheet {
    pub fn of(text: &str) -> Result<Self, Malformed> {
        if text.trim_start().starts_with('{') {
            return Self::of_json(text);
        }
        let mut lines = lines(text);
        let heading = lines.next().unwrap_or(text);
        let cut = cutter(heading);
        let mut headings = cut(heading);
        let mut rows = lines.map(|line| (line, cut(line))).collect_vec();
        // A spreadsheet may add empty columns at the right.
        let used = |cells: &Vec<&str>| {
            cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1)
        };
        let length = rows
            .first()
            .map_or(0, |(_, cells)| used(cells))
            .max(used(&headings))
            .min(headings.len());
        headings.truncate(length);
        for (line, cells) in &mut rows {
            cells.truncate(length.max(used(cells)));
            check_length(span_within(text, line), cells.len(), length)?;
        }

        let mut sheet = Self {
            heading: span_within(text, heading.trim()),
            rows: rows
                .iter()
                .map(|(line, _)| span_within(text, line.trim()))
                .collect(),
            columns: Vec::new(),
            input_columns: None,
            has_decimals: heading.contains('│'),
        };
        for (index, name) in headings.into_iter().enumerate() {
            sheet.add_column(
                text,
                name,
                rows.iter().map(|(_, cells)| cells[index]).collect(),
            )?;
        }
        Ok(sheet)
    }

    /// Whether this column is the only one of the inputs, or of the outputs.
    pub fn is_whole_side(&self, index: usize) -> bool {
        let last = self.columns.len() - 1;
        let inputs = self.input_columns.unwrap_or(usize::from(last == 1));
        (index == 0 && inputs == 1) || (index == last && inputs == last)
    }

    fn add_column(&mut self, text: &str, name: &str, cells: Vec<&str>) -> Result<(), Malformed> {
        let is_bar = |cell: &&str| cell.is_empty() || BARS.contains(cell);
        let filled = cells.iter().find(|cell| !is_bar(cell));
        let is_of_logisim = self
            .columns
            .last()
            .is_some_and(|last| text[last.heading.clone()].contains(".."));
        let so_far = self.columns.len();
        match (is_bar(&name), filled, self.columns.last_mut()) {
            (true, None, None) => {}
            (true, None, Some(_)) if self.input_columns.is_none_or(|inputs| inputs == so_far) => {
                self.input_columns = Some(so_far)
            }
            (true, None, Some(_)) => {
                return Err(Malformed::new(
                    self.heading.clone(),
                    "only one empty column may part the inputs from the outputs",
                ));
            }
            (true, Some(_), Some(word)) if name.is_empty() && is_of_logisim => {
                for ((bits, span), cell) in word.values.iter_mut().zip(cells) {
                    *bits += cell;
                    span.end = span_within(text, cell).end;
                }
            }
            (true, Some(cell), _) => {
                return Err(Malformed::new(
                    span_within(text, cell),
                    "this column has no heading",
                ));
            }
            (false, ..) => self.columns.push(Cells::new(text, name, cells.into_iter())),
        }
        Ok(())
    }

    fn of_json(text: &str) -> Result<Self, Malformed> {
        let json: Json = serde_json::from_str(text).map_err(|error| {
            let line = text
                .lines()
                .nth(error.line().saturating_sub(1))
                .unwrap_or(text);
            Malformed::new(
                span_within(text, line),
                format!("this is no table as `topple table --format json` prints it: {error}"),
            )
        })?;
        fn written<'a>(value: &&'a RawValue) -> &'a str {
            value.get().trim_matches('"')
        }
        let names = json
            .inputs
            .iter()
            .chain(&json.outputs)
            .map(written)
            .collect_vec();
        let whole = |values: &[&str]| {
            values
                .first()
                .zip(values.last())
                .map_or(0..0, |(first, last)| {
                    span_within(text, first).start..span_within(text, last).end
                })
        };
        let rows = json
            .rows
            .iter()
            .map(|row| row.iter().map(written).collect_vec())
            .collect_vec();
        for row in &rows {
            check_length(whole(row), row.len(), names.len())?;
        }
        let column = |(index, name): (usize, &&str)| {
            Cells::new(text, name, rows.iter().map(|row| row[index]))
        };
        Ok(Self {
            heading: whole(&names),
            rows: rows.iter().map(|row| whole(row)).collect(),
            columns: names.iter().enumerate().map(column).collect(),
            input_columns: Some(json.inputs.len()),
            has_decimals: true,
        })
    }
}

impl Cells {
    fn new<'a>(text: &str, name: &str, cells: impl Iterator<Item = &'a str>) -> Self {
        Self {
            heading: span_within(text, name),
            values: cells
                .map(|cell| (cell.to_lowercase(), span_within(text, cell)))
                .collect(),
        }
    }
}

fn check_length(row: Span, cells: usize, headings: usize) -> Result<(), Malformed> {
    if cells == headings {
        return Ok(());
    }
    Err(Malformed::new(
        row,
        format!(
            "this row has {}, but the heading has {headings}",
            count(cells, "cell")
        ),
    ))
}

/// Gives the function that cuts each line as this heading is cut. No name or value has a separator in it, so
/// quotes mean nothing.
fn cutter(heading: &str) -> impl Fn(&str) -> Vec<&str> + use<> {
    let is_markdown = heading.trim_start().starts_with('|');
    let separator = [',', ';', '\t']
        .into_iter()
        .find(|&separator| heading.contains(separator));
    move |line| match separator.or(is_markdown.then_some('|')) {
        Some(separator) => line
            .split(separator)
            .map(|cell| cell.trim().trim_matches('"').trim())
            .collect(),
        None => line.split_whitespace().collect(),
    }
}
