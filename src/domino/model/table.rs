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
        }
    }

    pub fn append_row(&mut self, bits: impl IntoIterator<Item = bool>) {
        let start = self.rows / ROWS_PER_WORD * self.outputs;
        self.words.resize(start + self.outputs, 0);
        for (word, bit) in self.words[start..].iter_mut().zip(bits) {
            *word |= Rows::from(bit) << (self.rows % ROWS_PER_WORD);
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

    /// The rows that differ from those of a table of the same shape.
    pub fn differing_rows(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.page_count()).flat_map(move |page| {
            let pairs = self.page(page).iter().zip(other.page(page));
            let differing = pairs.fold(0, |all, (ours, theirs)| all | (ours ^ theirs));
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

    /// All the rows of a page, in a table with so many inputs.
    pub fn full_word(inputs: usize) -> Rows {
        Rows::MAX >> (ROWS_PER_WORD - ROWS_PER_WORD.min(1 << inputs))
    }
}

/// The rows' bits, with commas between the rows.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = String::new();
        for row in 0..self.rows {
            line.clear();
            if row > 0 {
                line.write_char(',')?;
            }
            line.extend(self.outputs_of(row).map(|bit| if bit { '1' } else { '0' }));
            f.write_str(&line)?;
        }
        Ok(())
    }
}
