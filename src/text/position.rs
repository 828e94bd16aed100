//! Between byte offsets and lines and columns.

use super::buffer::Text;
use super::lines::line_length;
use super::measure::Measure::{Bytes, Chars, Lines};
use ropey::str_utils::byte_to_line_idx;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
    Char,
}

/// A line and a column, each counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

const REMEMBERED_LINES: usize = 4;

/// Finds positions, and is quickest when each is near the one before.
pub struct Locator<'a> {
    text: &'a Text,
    unit: Unit,
    offset: usize,
    position: Position,
    /// The last lines that were looked up, and how many units come before each.
    lines: [(usize, usize); REMEMBERED_LINES],
    /// The rest of the line after `offset`, as far as one chunk holds it.
    ahead: &'a str,
}

impl Text {
    pub fn position(&self, offset: usize, unit: Unit) -> Position {
        let line = self.convert(offset, Bytes, Lines);
        Position {
            line,
            column: self.units(offset, unit) - self.units(self.convert(line, Lines, Bytes), unit),
        }
    }

    /// Clamps to the end of the line or of the text, and to the start of a character.
    pub fn offset(&self, Position { line, column }: Position, unit: Unit) -> usize {
        let [start, next] =
            [line, line.saturating_add(1)].map(|line| self.convert(line, Lines, Bytes));
        let tail = self.slice(self.floor(next.saturating_sub(2)).max(start)..next);
        let end = next - (tail.len() - tail.trim_end_matches(['\r', '\n']).len());
        let units = self
            .units(start, unit)
            .saturating_add(column)
            .min(self.units(end, unit));
        match unit {
            Unit::Utf8 => self.floor(units),
            Unit::Utf16 => self.convert(self.rope().utf16_cu_to_char(units), Chars, Bytes),
            Unit::Char => self.convert(units, Chars, Bytes),
        }
    }

    /// The offset so many characters after `start`.
    pub fn after_chars(&self, start: usize, chars: usize) -> usize {
        self.convert(self.convert(start, Bytes, Chars) + chars, Chars, Bytes)
    }

    pub fn locator(&self, unit: Unit) -> Locator<'_> {
        Locator {
            text: self,
            unit,
            offset: 0,
            position: Position::default(),
            lines: [(0, 0); _],
            ahead: "",
        }
    }

    /// How many units come before `offset`.
    fn units(&self, offset: usize, unit: Unit) -> usize {
        match unit {
            Unit::Utf8 => offset,
            Unit::Utf16 if self.rope().len_bytes() == self.rope().len_chars() => offset,
            Unit::Utf16 => self
                .rope()
                .char_to_utf16_cu(self.convert(offset, Bytes, Chars)),
            Unit::Char => self.convert(offset, Bytes, Chars),
        }
    }
}

impl Locator<'_> {
    pub fn position(&mut self, offset: usize) -> Position {
        let step = offset
            .checked_sub(self.offset)
            .and_then(|by| self.ahead.split_at_checked(by));
        if let Some((passed, ahead)) = step {
            self.ahead = ahead;
            self.position.column += match self.unit {
                Unit::Utf16 if !passed.is_ascii() => passed.encode_utf16().count(),
                Unit::Char => passed.chars().count(),
                _ => passed.len(),
            };
        } else {
            let (chunk, [start, _, lines_before]) = self.text.chunk(offset, Bytes);
            let line = lines_before + byte_to_line_idx(chunk, (offset - start).min(chunk.len()));
            let column = self.text.units(offset, self.unit) - self.units_before(line);
            self.position = Position { line, column };
            let ahead = chunk.get(offset - start..).unwrap_or_default();
            self.ahead = &ahead[..line_length(ahead).0];
        }
        self.offset = offset;
        self.position
    }

    fn units_before(&mut self, line: usize) -> usize {
        let known = &mut self.lines[line % REMEMBERED_LINES];
        if known.0 != line {
            let start = self.text.convert(line, Lines, Bytes);
            *known = (line, self.text.units(start, self.unit));
        }
        known.1
    }
}

#[cfg(test)]
mod tests {
    use super::{Position, Text, Unit};
    use crate::testing::for_all;
    use proptest::collection::vec;
    use proptest::sample::select;

    #[test]
    fn positions_equal_a_plain_count_in_a_file_and_in_a_rope() {
        let parts = select(vec!["a", "é", "→", "🂡", "\n", "\r", "\r\n", "\u{2028}"]);
        for_all(
            12,
            vec((parts, select(vec![1, 1, 1, 1, 1, 1, 2, 2, 400])), 0..60),
            |runs| {
                let source: String = runs
                    .iter()
                    .map(|(part, times)| part.repeat(*times))
                    .collect();
                let widths = [
                    (Unit::Utf8, char::len_utf8 as fn(_) -> _),
                    (Unit::Utf16, char::len_utf16),
                    (Unit::Char, |_| 1),
                ];
                for (text, (unit, width)) in
                    itertools::iproduct!([Text::new(&*source), Text::editable(&source)], widths)
                {
                    let mut expected = Position::default();
                    let mut locator = text.locator(unit);
                    for (at, c) in source.char_indices().chain([(source.len(), '\r')]) {
                        if c == '\n' && source[..at].ends_with('\r') {
                            continue;
                        }
                        assert_eq!(
                            (text.position(at, unit), locator.position(at)),
                            (expected, expected)
                        );

                        assert_eq!(text.offset(expected, unit), at);
                        expected.column += width(c);
                        if "\r\n".contains(c) {
                            assert_eq!(
                                text.offset(
                                    Position {
                                        column: usize::MAX,
                                        ..expected
                                    },
                                    unit
                                ),
                                at
                            );
                            expected = Position {
                                line: expected.line + 1,
                                column: 0,
                            };
                        }
                    }
                    assert_eq!(text.offset(expected, unit), source.len());
                }
            },
        );
    }
}
