//! Classic puzzles that stay text on their way from the reader to the kernel.

use super::record::{Record, TextForm};
use crate::grid::Grid;

/// Consecutive lines of an input, each of which is 81 digits and dots and nothing else.
///
/// Most large collections are all such lines, and to build a [`Record`] for each would take longer
/// than to solve it.
pub(crate) struct PlainLines {
    bytes: Vec<u8>,
    /// The bytes of one line with its line end.
    stride: usize,
    /// The number of the first line in its input.
    first_line: u64,
}

impl PlainLines {
    pub fn new(bytes: Vec<u8>, stride: usize, first_line: u64) -> Self {
        Self { bytes, stride, first_line }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bytes.len() / self.stride
    }

    /// The characters of one puzzle, with `.` or `0` for a blank.
    #[inline(always)]
    pub fn cells(&self, index: usize) -> &[u8; 81] {
        self.bytes[index * self.stride..].first_chunk().expect("each line has 81 cells")
    }

    /// The record that the reader would have made of one line.
    pub fn record(&self, index: usize) -> Record {
        let numbers = self.cells(index).map(|cell| cell.saturating_sub(b'0'));
        let line = self.first_line + index as u64;
        Record::new(Grid::classic(&numbers).into(), line, TextForm::OneLine)
    }
}
