//! A truth table: the output bits for the inputs 0…0 up to 1…1.

use std::fmt::{self, Write};

/// A bit for each of 64 rows of a table. Those rows are one page of the table.
pub type Rows = u64;
pub const ROWS_PER_WORD: usize = Rows::BITS as usize;

/// The outputs of a circuit for each setting of its inputs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    rows: usize,
    outputs: usize,
    /// For each page, a word for each output.
    words: Vec<Rows>,
    /// Like `words`, with the bits that do not matter. It may end early. Those bits are 0 in `words`.
    free: Vec<Rows>,
}

impl Table {
    /// Makes a table with no rows yet.
    pub fn new(outputs: usize) -> Self {
        Self::from_words(0, outputs, Vec::new())
    }

    pub fn from_words(rows: usize, outputs: usize, words: Vec<Rows>) -> Self {
        Self {
            rows,
            outputs,
            words,
            free: Vec::new(),
        }
    }

    /// Makes one from a word for each page and output, and the bits of that word which do not matter.
    pub fn with_free_bits(
        rows: usize,
        outputs: usize,
        words: impl Iterator<Item = (Rows, Rows)>,
    ) -> Self {
        let (words, free) = words.map(|(word, free)| (word & !free, free)).unzip();
        Self {
            rows,
            outputs,
            words,
            free,
        }
    }

    /// A bit that is `None` does not matter.
    pub fn append_row(&mut self, bits: impl IntoIterator<Item: Into<Option<bool>>>) {
        let start = self.rows / ROWS_PER_WORD * self.outputs;
        let row = 1 << (self.rows % ROWS_PER_WORD);
        self.words.resize(start + self.outputs, 0);
        for (index, bit) in (start..start + self.outputs).zip(bits) {
            match bit.into() {
                Some(bit) => self.words[index] |= row * Rows::from(bit),
                None => {
                    self.free.resize(self.words.len(), 0);
                    self.free[index] |= row;
                }
            }
        }
        self.rows += 1;
    }

    pub fn row_count(&self) -> usize {
        self.rows
    }

    pub fn input_count(&self) -> usize {
        self.rows.max(1).ilog2() as usize
    }

    pub fn output_count(&self) -> usize {
        self.outputs
    }

    pub fn fits(&self, inputs: usize, outputs: usize) -> bool {
        1usize.checked_shl(inputs as u32) == Some(self.rows) && outputs == self.outputs
    }

    /// For each output, its bits in the rows from `ROWS_PER_WORD × page` on.
    pub fn page(&self, page: usize) -> &[Rows] {
        &self.words[page * self.outputs..][..self.outputs]
    }

    pub fn page_count(&self) -> usize {
        self.rows.div_ceil(ROWS_PER_WORD)
    }

    pub fn outputs_of(&self, row: usize) -> impl Iterator<Item = bool> {
        self.page(row / ROWS_PER_WORD)
            .iter()
            .map(move |word| word >> (row % ROWS_PER_WORD) & 1 == 1)
    }

    /// The inputs of a row, from the top one, which is the most significant bit of the row's number.
    pub fn inputs_of(&self, row: usize) -> impl Iterator<Item = bool> + use<> {
        (0..self.input_count())
            .rev()
            .map(move |bit| row >> bit & 1 == 1)
    }

    /// The rows of a page in which an output does not matter.
    pub fn free_rows(&self, page: usize, output: usize) -> Rows {
        self.free
            .get(page * self.outputs + output)
            .copied()
            .unwrap_or(0)
    }

    /// Whether an output matters in some row.
    pub fn speaks_of(&self, output: usize) -> bool {
        let all = Self::full_word(self.input_count());
        (0..self.page_count()).any(|page| self.free_rows(page, output) & all != all)
    }

    /// This table, in which the bits that are free in another of the same shape do not matter either.
    pub fn as_free_as(&self, other: &Self) -> Self {
        let free = other.free.iter().copied().chain(std::iter::repeat(0));
        Self::with_free_bits(
            self.rows,
            self.outputs,
            self.words.iter().copied().zip(free),
        )
    }

    /// The outputs of a row, with `None` for those that do not matter.
    pub fn wanted_of(&self, row: usize) -> impl Iterator<Item = Option<bool>> {
        let matters = move |output| {
            self.free_rows(row / ROWS_PER_WORD, output) >> (row % ROWS_PER_WORD) & 1 == 0
        };
        self.outputs_of(row)
            .enumerate()
            .map(move |(output, bit)| matters(output).then_some(bit))
    }

    /// Whether a circuit may give these outputs in this row.
    pub fn allows(&self, row: usize, outputs: impl Iterator<Item = bool>) -> bool {
        self.wanted_of(row)
            .zip(outputs)
            .all(|(wanted, bit)| wanted != Some(!bit))
    }

    /// The rows of a page in which an output differs from that of a table of the same shape, and matters in both.
    pub fn difference(&self, other: &Self, page: usize, output: usize) -> Rows {
        (self.page(page)[output] ^ other.page(page)[output])
            & !(self.free_rows(page, output) | other.free_rows(page, output))
    }

    /// This table, with the bits that do not matter taken from another of the same shape.
    pub fn completed_by(&self, other: &Self) -> Self {
        let free = |table: &Self, index: usize| table.free.get(index).copied().unwrap_or(0);
        let word = |index| {
            (
                self.words[index] | free(self, index) & other.words[index],
                free(self, index) & free(other, index),
            )
        };
        Self::with_free_bits(self.rows, self.outputs, (0..self.words.len()).map(word))
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        self.differing_rows(other).next().is_none()
    }

    /// The rows that differ from those of a table of the same shape.
    pub fn differing_rows(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.page_count()).flat_map(move |page| {
            let differing =
                (0..self.outputs).fold(0, |all, output| all | self.difference(other, page, output));
            (0..ROWS_PER_WORD)
                .filter(move |bit| differing >> bit & 1 == 1)
                .map(move |bit| page * ROWS_PER_WORD + bit)
        })
    }

    /// The rows of a page in which an input is on, in a table with so many inputs.
    pub fn input_word(inputs: usize, input: usize, page: usize) -> Rows {
        let rows = 0..ROWS_PER_WORD.min(1 << inputs);
        let is_on = |row: usize| (page * ROWS_PER_WORD + row) >> (inputs - 1 - input) & 1;
        rows.map(|row| (is_on(row) as Rows) << row).sum()
    }

    pub fn input_words(inputs: usize, page: usize) -> Vec<Rows> {
        (0..inputs)
            .map(|input| Self::input_word(inputs, input, page))
            .collect()
    }

    /// All the rows of a page, in a table with so many inputs.
    pub fn full_word(inputs: usize) -> Rows {
        Rows::MAX >> (ROWS_PER_WORD - ROWS_PER_WORD.min(1 << inputs))
    }
}

/// The rows' bits, with commas between the rows, and `x` for a bit that does not matter.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = String::new();
        for row in 0..self.rows {
            line.clear();
            if row > 0 {
                line.write_char(',')?;
            }
            line.extend(
                self.wanted_of(row)
                    .map(|bit| bit.map_or('x', |bit| if bit { '1' } else { '0' })),
            );
            f.write_str(&line)?;
        }
        Ok(())
    }
}
