//! Reads a truth table as `@table` takes it.

use crate::domino::model::Table;
use crate::report::Malformed;
use crate::report::words::{count, quote};
use crate::text::entries;

/// Reads rows that commas or spaces keep apart. An `x` is a bit that does not matter.
pub fn parse(text: &str) -> Result<Table, Malformed> {
    let Some(first) = entries(text).next() else {
        let message = "a table lists the outputs for each row of inputs, as in `0,0,0,1`";
        return Err(Malformed::new(0..text.len(), message));
    };
    let mut table = Table::new(first.len());
    for span in entries(text) {
        let row = &text[span.clone()];
        let message = if row.contains(|c| !"01xX".contains(c)) {
            format!("the row {} has more than 0, 1 and x in it", quote(row))
        } else if row.len() != first.len() {
            format!(
                "the row {} has {}, but the first has {}",
                quote(row),
                count(row.len(), "bit"),
                first.len()
            )
        } else {
            table.append_row(row.chars().map(|bit| bit.to_digit(2).map(|bit| bit == 1)));
            continue;
        };
        return Err(Malformed::new(span, message));
    }
    Ok(table)
}

/// As `parse`, for a table that has no circuit to say how many inputs there are.
pub fn parse_whole(text: &str) -> Result<Table, Malformed> {
    let table = parse(text)?;
    if table.row_count() > 1 && table.row_count().is_power_of_two() {
        return Ok(table);
    }
    Err(Malformed::new(
        0..text.len(),
        format!(
            "a table has a row for each setting of its inputs, so 2, 4, 8 and so on, but this has {}",
            table.row_count()
        ),
    ))
}

/// Reads a 0 or a 1 for each input.
pub fn parse_bits(text: &str) -> Option<Vec<bool>> {
    let digits = entries(text).flat_map(|span| text[span].chars());
    digits
        .map(|digit| digit.to_digit(2).map(|bit| bit == 1))
        .collect()
}
