//! Stops a CSV stream at a quote that is never closed, or at a row that is too large. The CSV library
//! forgives the first, and would take all later records for one cell.

use crate::text::MAX_BYTES;
use std::io::{self, Read};

pub struct Guard<R> {
    inner: R,
    delimiter: u8,
    state: State,
    /// The line that is being read, and the ones on which its row and its cell have started.
    line: u64,
    row_line: u64,
    cell_line: u64,
    row_length: usize,
    follows_cr: bool,
    /// It waits until the bytes before it have been read.
    fault: Option<Fault>,
}

/// Why the rest of the stream is not read.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: u64,
    cause: String,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    CellStart,
    Unquoted,
    Quoted,
    /// A quote within a quoted cell either closes it, or is the first of two.
    AfterQuote,
}

impl<R> Guard<R> {
    /// The stream starts on the line `first_line` of its file.
    pub fn new(inner: R, delimiter: u8, first_line: u64) -> Self {
        Self {
            inner,
            delimiter,
            state: State::CellStart,
            line: first_line,
            row_line: first_line,
            cell_line: first_line,
            row_length: 0,
            follows_cr: false,
            fault: None,
        }
    }

    fn advance(&mut self, byte: u8) -> Result<(), Fault> {
        let ends_line = byte == b'\n' || byte == b'\r';
        self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.follows_cr));
        self.follows_cr = byte == b'\r';
        self.row_length += 1;
        self.state = match (self.state, byte) {
            (State::Quoted, b'"') => State::AfterQuote,
            (State::Quoted, _) | (State::CellStart | State::AfterQuote, b'"') => State::Quoted,
            _ if ends_line || byte == self.delimiter => State::CellStart,
            (State::AfterQuote, b' ') => State::AfterQuote,
            (State::AfterQuote, _) => return Err(self.unclosed()),
            _ => State::Unquoted,
        };
        if self.state == State::CellStart {
            self.cell_line = self.line;
            if ends_line {
                self.row_line = self.line;
                self.row_length = 0;
            }
        }
        if self.row_length > MAX_BYTES {
            return Err(Fault {
                line: self.row_line,
                cause: format!(
                    "the record is larger than the limit of {} MiB",
                    MAX_BYTES >> 20
                ),
            });
        }
        Ok(())
    }

    fn unclosed(&self) -> Fault {
        Fault { line: self.cell_line, cause: "the quote that opens a cell here is not closed at the cell's end; write a quote within a cell as `\"\"`".into() }
    }
}

impl<R: Read> Read for Guard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut sound = 0;
        if self.fault.is_none() {
            let length = self.inner.read(buffer)?;
            if length == 0 && self.state == State::Quoted {
                self.fault = Some(self.unclosed());
            }
            while sound < length && self.fault.is_none() {
                self.fault = self.advance(buffer[sound]).err();
                sound += usize::from(self.fault.is_none());
            }
        }
        match &self.fault {
            Some(fault) if sound == 0 => Err(io::Error::other(fault.clone())),
            _ => Ok(sound),
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "{}. The rest of the file is not read",
            self.cause
        )
    }
}

impl std::error::Error for Fault {}
