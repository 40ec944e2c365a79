//! Classic puzzles that stay text on their way from the reader to the kernel.

use super::record::{Record, TextForm};
use crate::grid::Grid;

/// The 81 digits of a grid as text, and the line end.
pub(crate) type AnswerLine = [u8; 82];

/// Consecutive lines of an input, each of which is 81 digits and dots and nothing else.
///
/// Most large collections are all such lines, and to build a [`Record`] for each would take longer
/// than to solve it.
pub(crate) struct PlainLines {
    /// The lines, and then some bytes of the next one.
    bytes: Vec<u8>,
    count: usize,
    /// The bytes of one line with its line end.
    stride: usize,
    /// The number of the first line in its input.
    first_line: u64,
}

impl PlainLines {
    /// The first `count` lines of `bytes`, after which there must be a further line.
    pub fn new(bytes: Vec<u8>, count: usize, stride: usize, first_line: u64) -> Self {
        Self { bytes, count, stride, first_line }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// The characters of one puzzle, with `.` or `0` for a blank. If `N` is over 81, whatever
    /// follows the cells comes too, so that whole vectors can be loaded.
    #[inline(always)]
    pub fn cells<const N: usize>(&self, index: usize) -> &[u8; N] {
        self.bytes[index * self.stride..].first_chunk().expect("a further line follows each")
    }

    /// The record that the reader would have made of one line.
    pub fn record(&self, index: usize) -> Record {
        let numbers = self.cells(index).map(|cell| cell.saturating_sub(b'0'));
        let line = self.first_line + index as u64;
        Record::new(Grid::classic(&numbers).into(), line, TextForm::OneLine)
    }
}
