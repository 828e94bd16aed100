//! Between counts of bytes, characters and lines, without reading all the text that comes before.

use super::buffer::{Counts, Text};
use ropey::str_utils::{byte_to_char_idx, byte_to_line_idx, char_to_byte_idx, line_to_byte_idx};

const CHUNK_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Measure {
    Bytes,
    Chars,
    Lines,
}

impl Text {
    /// Converts a place from one measure to another. A place past the end becomes the end.
    pub(super) fn convert(&self, count: usize, from: Measure, to: Measure) -> usize {
        let (chunk, before) = self.chunk(count, from);
        let within = count - before[from as usize];
        let bytes = match from {
            Measure::Bytes => within.min(chunk.len()),
            Measure::Chars => char_to_byte_idx(chunk, within),
            Measure::Lines => line_to_byte_idx(chunk, within),
        };
        let converted = match to {
            Measure::Bytes => bytes,
            Measure::Chars => byte_to_char_idx(chunk, bytes),
            Measure::Lines => byte_to_line_idx(chunk, bytes),
        };
        before[to as usize] + converted
    }

    /// A short stretch of the text in which `count` is reached.
    pub(super) fn chunk(&self, count: usize, measure: Measure) -> (&str, Counts) {
        let Some(whole) = &self.whole else {
            let rope = self.rope();
            let (chunk, bytes, chars, lines) = match measure {
                Measure::Bytes => rope.chunk_at_byte(count.min(rope.len_bytes())),
                Measure::Chars => rope.chunk_at_char(count.min(rope.len_chars())),
                Measure::Lines => rope.chunk_at_line_break(count.min(rope.len_lines())),
            };
            return (chunk, [bytes, chars, lines]);
        };
        let chunks = self.chunks.get_or_init(|| count_chunks(whole));
        let next = chunks
            .partition_point(|before| before[measure as usize] < count)
            .max(1);
        let before = chunks[next - 1];
        let end = chunks.get(next).map_or(whole.len(), |after| after[0]);
        (&whole[before[0]..end], before)
    }
}

fn count_chunks(whole: &str) -> Vec<Counts> {
    let mut chunks = vec![[0; 3]];
    while let Some(&[start, chars, lines]) = chunks
        .last()
        .filter(|before| before[0] + CHUNK_BYTES < whole.len())
    {
        let end = whole.floor_char_boundary(start + CHUNK_BYTES);
        // Apart, CR and LF would count as two line ends.
        let chunk = whole[start..end]
            .strip_suffix('\r')
            .unwrap_or(&whole[start..end]);
        let length = chunk.len();
        chunks.push([
            start + length,
            chars + byte_to_char_idx(chunk, length),
            lines + byte_to_line_idx(chunk, length),
        ]);
    }
    chunks
}
