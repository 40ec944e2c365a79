//! The strict reader of a grid that is a list over several lines of source code or data.
//!
//! Lines are held for as long as a list of cells is open. If it closes as a grid, they are that
//! grid. Otherwise they are let go unchanged, for the forgiving reader.

use std::mem;

use super::drawn::{self, DrawnGrid};
use super::lists::{self, Element, Lists};
use crate::grid::Shape;
use crate::puzzle::record::TextForm;
use crate::read::scan::cells;
use crate::read::scan::line::{Span, TextLine, is_space};
use crate::read::{Context, InputFormat, Parsed};

/// Room for the largest grid with each cell and each bracket on a line of its own.
const MAX_LINES: usize = (Shape::MAX_SIZE + 2).pow(2);

pub(super) enum Piece {
    /// A line that is no part of such a grid.
    Line(TextLine),
    /// A grid in another format of several lines.
    Grid(Parsed),
    /// A grid in a list, and the text of the line on which it starts.
    List(DrawnGrid, String),
}

#[derive(Default)]
pub(super) struct CodeReader {
    lists: Lists,
    held: Vec<TextLine>,
    /// The last line of the last grid. It stays held if the next list opens on it.
    last_used: u64,
    /// Whether the open lists are YAML's, which have dashes and no brackets.
    is_dashed: bool,
}

impl CodeReader {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Takes the next line, and returns all that is now certain.
    pub fn line(&mut self, line: TextLine, context: &mut Context) -> Vec<Piece> {
        if !context.hints.allow(InputFormat::Grid) {
            return vec![Piece::Line(line)];
        }
        let item = dashed_item(&line);
        let has_ended = self.is_dashed != item.is_some() || self.held.len() == MAX_LINES;
        let mut pieces = if has_ended { self.finish(context) } else { Vec::new() };
        match item {
            Some((starts_row, cell)) => {
                self.is_dashed = true;
                if starts_row && self.lists.depth() == 2 {
                    self.lists.close(&context.hints);
                }
                while self.lists.depth() <= usize::from(starts_row) {
                    self.lists.open();
                }
                self.lists.element(&line, cell);
            }
            None => self.lists.scan(&line, &context.hints),
        }
        self.held.push(line);
        self.hand_on(&mut pieces, context);
        pieces
    }

    /// Returns all that is held.
    pub fn finish(&mut self, context: &mut Context) -> Vec<Piece> {
        while self.is_dashed && self.lists.depth() > 0 {
            self.lists.close(&context.hints);
        }
        self.is_dashed = false;
        self.lists.forget();
        let mut pieces = Vec::new();
        self.hand_on(&mut pieces, context);
        pieces
    }

    fn hand_on(&mut self, pieces: &mut Vec<Piece>, context: &mut Context) {
        for grid in mem::take(&mut self.lists.grids) {
            let first = grid[0].line;
            let Some(last) = self.held.last().map(|line| line.number) else { continue };
            if !self.is_own(&grid) {
                self.lists.forget();
                continue;
            }
            self.release(self.held.partition_point(|line| line.number < first), pieces);
            pieces.extend(self.read(&grid, context));
            self.last_used = last;
        }
        if self.lists.depth() == 0 {
            self.release(self.held.len(), pieces);
        }
    }

    /// Whether this reader should take `grid`. It leaves a grid on a single line to the reader of
    /// lines, which finds its name. It leaves one with empty lines between its bands to the reader
    /// of drawn grids, since those lines may show the shape of the boxes.
    fn is_own(&self, grid: &[Element]) -> bool {
        let (first, last) = (grid[0].line, grid[grid.len() - 1].line);
        let is_gap =
            |line: &TextLine| (first..last).contains(&line.number) && line.text.trim().is_empty();
        let has_square_boxes = grid.len().isqrt().isqrt().pow(4) == grid.len();
        (first < last || first == self.last_used)
            && (has_square_boxes || !self.held.iter().any(is_gap))
    }

    fn release(&mut self, count: usize, pieces: &mut Vec<Piece>) {
        let unused = self.held.drain(..count).filter(|line| line.number > self.last_used);
        pieces.extend(unused.map(Piece::Line));
    }

    fn read(&self, grid: &[Element], context: &mut Context) -> Option<Piece> {
        let line = |number| &self.held[self.held.partition_point(|line| line.number < number)];
        let cells: Vec<_> = grid.iter().map(|cell| (line(cell.line), &cell.span)).collect();
        let shape = context.hints.shape_of(grid.len().isqrt())?;
        let entry = cells::read(&cells, shape, TextForm::Drawn, context);
        let rows = cells.chunks(shape.columns());
        let rows = rows.map(|row| row.iter().map(|&(line, span)| &line[span]).collect());
        let clues = drawn::clues_in(&Vec::from_iter(rows));
        Some(Piece::List(DrawnGrid { entry, clues }, cells[0].0.text.clone()))
    }
}

/// The cell of a line such as `- 5`, and whether it starts an inner list, as `- - 5` does.
fn dashed_item(line: &TextLine) -> Option<(bool, Span)> {
    let body = line.trim(line.whole(), is_space);
    let dashes = line[&body].chunks(2).take(2).take_while(|pair| *pair == ['-', ' ']).count();
    let word = body.start + 2 * dashes..body.end;
    let is_item = dashes > 0 && line[&word] != ['-'] && lists::cell(line, word.clone()).is_some();
    is_item.then_some((dashes == 2, word))
}
