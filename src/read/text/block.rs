//! Gathers rows until it is clear where one grid ends and the next begins.
//!
//! A *paragraph* is a run of rows and borders. It can hold many grids, or one band of a grid.

use std::mem;

use super::drawn::DrawnGrid;
use super::row::{Border, Row};
use super::{drawn, filler, sheet};
use crate::read::scan::find::SLIPS;
use crate::read::{Context, Hints};

/// Room for two of the largest grids with a border under each row. No more rows are kept.
const MAX_ROWS: usize = 256;

#[derive(Default)]
pub(super) struct Block {
    /// Paragraphs that are too short to be a grid, but may be bands of one.
    earlier: Vec<Row>,
    paragraph: Vec<Row>,
    /// What has come since the last row.
    border: Border,
    follows_text: bool,
    empty_lines: usize,
    /// How many empty lines part the bands of this grid. A longer gap ends the grid.
    band_gap: usize,
    /// The grids that are complete.
    pub done: Vec<DrawnGrid>,
}

impl Block {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.paragraph.is_empty()
    }

    /// Whether some row so far has `width` cells, and is no line of dashes.
    pub fn has_row_of(&self, width: usize) -> bool {
        self.earlier.iter().chain(&self.paragraph).any(|row| !row.is_filler && row.width() == width)
    }

    pub fn row(&mut self, mut row: Row, context: &mut Context) {
        row.above = mem::take(&mut self.border);
        row.follows_text = mem::take(&mut self.follows_text);
        let empty_lines = mem::take(&mut self.empty_lines);
        if self.paragraph.is_empty() {
            self.band_gap = if self.earlier.is_empty() { 0 } else { empty_lines };
        }
        self.paragraph.push(row);
        if self.paragraph.len() >= MAX_ROWS {
            let earlier = mem::take(&mut self.earlier);
            self.emit(earlier, context);
            let length = sheet::first_grids(&self.paragraph, MAX_ROWS / 2, &context.hints);
            let first = self.paragraph.drain(..length).collect();
            self.emit(first, context);
        }
    }

    pub fn border(&mut self, border: Border, context: &mut Context) {
        // Two in a row are the bottom of one frame and the top of the next.
        if self.border >= Border::Light {
            self.end_paragraph(context);
        }
        self.border = self.border.max(border);
    }

    pub fn empty_line(&mut self, context: &mut Context) {
        self.end_paragraph(context);
        self.border = self.border.max(Border::EmptyLine);
        self.empty_lines += 1;
        if (1..self.empty_lines).contains(&self.band_gap) {
            self.finish(context);
        }
    }

    /// Takes a line of prose. It may be a garbled row, so it does not end a grid that lacks rows.
    pub fn text(&mut self, context: &mut Context) {
        self.end_paragraph(context);
        self.follows_text = true;
    }

    /// Ends the grid now if it has all its rows.
    pub fn finish_if_whole(&mut self, context: &mut Context) {
        let rows = [&self.earlier[..], &self.paragraph].concat();
        if drawn::is_surely_whole(rows, &context.hints) {
            self.finish(context);
        }
    }

    pub fn finish(&mut self, context: &mut Context) {
        self.end_paragraph(context);
        let rows = mem::take(&mut self.earlier);
        self.emit(rows, context);
        self.border = Border::None;
    }

    fn end_paragraph(&mut self, context: &mut Context) {
        if self.paragraph.is_empty() {
            return;
        }
        let mut last = mem::take(&mut self.paragraph);
        let mut rows = mem::take(&mut self.earlier);
        sheet::tidy(&mut last, &context.hints);
        if !rows.is_empty() && starts_anew(&rows, &last, &context.hints) {
            self.emit(mem::take(&mut rows), context);
        }
        rows.append(&mut last);
        let size = sheet::size(&rows, &context.hints);
        if filler::is_whole(&rows, size, &context.hints)
            || sheet::height(&rows) >= size
            || rows.len() >= MAX_ROWS / 2
        {
            self.emit(rows, context);
        } else {
            self.earlier = rows;
        }
    }

    fn emit(&mut self, rows: Vec<Row>, context: &mut Context) {
        self.band_gap = 0;
        if !rows.is_empty() {
            drawn::read(rows, context, &mut self.done);
        }
    }
}

/// Whether the paragraph `last` belongs to another grid than the rows before it.
///
/// A wrong answer would put the bands of all later grids out of step, so it allows for a band with
/// a row too many or too few.
fn starts_anew(earlier: &[Row], last: &[Row], hints: &Hints) -> bool {
    let size = sheet::size(last, hints);
    let [before, height] = [earlier, last].map(sheet::height);
    let are_whole_bands =
        height > 1 && size.is_multiple_of(height) && before.is_multiple_of(height);
    filler::is_whole(last, size, hints)
        || before == 0 && height > 0
        || sheet::size(earlier, hints).abs_diff(size) > SLIPS
        || before.abs_diff(size) <= (before + height).abs_diff(size) && height > 0
        || last[0].follows_text && are_whole_bands
}
