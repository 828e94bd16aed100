//! Between byte offsets and lines and columns.

use super::{Text, line_length};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
    Char,
}

/// Counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Finds positions, and is quickest when each is a little after the one before.
pub struct Locator<'a> {
    text: &'a Text,
    unit: Unit,
    offset: usize,
    position: Position,
    /// The rest of the line after `offset`, as far as one piece of the rope holds it.
    ahead: &'a str,
}

impl Text {
    pub fn position(&self, offset: usize, unit: Unit) -> Position {
        let rope = self.rope();
        let line = rope.byte_to_line(offset);
        let start = rope.line_to_byte(line);
        let count = |offset| match unit {
            _ if rope.len_bytes() == rope.len_chars() => offset,
            Unit::Utf8 => offset,
            Unit::Utf16 => rope.char_to_utf16_cu(rope.byte_to_char(offset)),
            Unit::Char => rope.byte_to_char(offset),
        };
        Position { line, column: count(offset) - count(start) }
    }

    /// Clamps to the end of the line or of the text, and to the start of a character.
    pub fn offset(&self, position: Position, unit: Unit) -> usize {
        let rope = self.rope();
        let Some(line) = rope.get_line(position.line) else { return self.end() };
        let ending = line.chars_at(line.len_chars()).reversed().take_while(|c| "\r\n".contains(*c));
        let length = line.len_chars() - ending.count();
        let column = match unit {
            Unit::Utf8 => line.byte_to_char(position.column.min(line.len_bytes())),
            Unit::Utf16 => line.utf16_cu_to_char(position.column.min(line.len_utf16_cu())),
            Unit::Char => position.column,
        };
        rope.line_to_byte(position.line) + line.char_to_byte(column.min(length))
    }

    /// The offset so many characters after `start`.
    pub fn after_chars(&self, start: usize, chars: usize) -> usize {
        self.rope().char_to_byte(self.rope().byte_to_char(start) + chars)
    }

    pub fn locator(&self, unit: Unit) -> Locator<'_> {
        Locator { text: self, unit, offset: 0, position: Position::default(), ahead: "" }
    }
}

impl Locator<'_> {
    pub fn position(&mut self, offset: usize) -> Position {
        let step = offset.checked_sub(self.offset).and_then(|by| self.ahead.split_at_checked(by));
        if let Some((passed, ahead)) = step {
            self.ahead = ahead;
            self.position.column += match self.unit {
                Unit::Utf16 if !passed.is_ascii() => passed.encode_utf16().count(),
                Unit::Char => passed.chars().count(),
                _ => passed.len(),
            };
        } else {
            self.position = self.text.position(offset, self.unit);
            let (chunk, start, ..) = self.text.rope().chunk_at_byte(offset);
            let ahead = chunk.get(offset - start..).unwrap_or_default();
            self.ahead = &ahead[..line_length(ahead).0];
        }
        self.offset = offset;
        self.position
    }
}
