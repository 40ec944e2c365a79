//! Gathers the rows of a board that is not one square grid, one to a line.
//!
//! A board that is not stated shows itself by `#`, or by rows as long as those of a named layout.
//! Such lines are held until they make a picture, and are given back if they do not.

use std::mem;

use super::code::Piece;
use super::picture_row::{self, cell_share, is_rule, places};
use super::separate_grids;
use crate::grid::Shape;
use crate::puzzle::record::TextForm;
use crate::read::scan::find::SLIPS;
use crate::read::scan::likeness::could_be_puzzles;
use crate::read::scan::line::{Span, TextLine};
use crate::read::scan::picture::{self, BOX_SIDE, OUTSIDE, Row, cells_in_row, has_gaps, named};
use crate::read::{Context, Hints, InputFormat, Parsed};

/// Rows that are narrower are too common in ordinary grids to be held back.
const NARROWEST_UNMARKED: usize = 15;
/// Room for the tallest board, with a border and an empty line under each row.
const MAX_LINES: usize = 3 * Shape::MAX_SIZE;

#[derive(Default)]
pub(super) struct PictureRows {
    /// Every line that is held, with its places if it is a row.
    lines: Vec<(TextLine, Option<Vec<Span>>)>,
    /// None until the first row, though a line with the picture's size may be held.
    kind: Option<Kind>,
}

/// Why the lines are taken for a picture.
enum Kind {
    /// The board is stated.
    Stated(Shape),
    /// The board is stated, and each line holds one of its grids.
    Grids(Shape),
    /// The top row has `#`, and about this many places.
    Marked(usize),
    /// The rows so far are as long as those of these layouts, whose rows may be ragged.
    Unmarked(Vec<(Shape, bool)>),
}

impl PictureRows {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Takes the next line, and returns all that is now certain.
    pub fn line(&mut self, line: TextLine, context: &mut Context) -> Vec<Piece> {
        let mut pieces = Vec::new();
        if self.kind.is_some() {
            let row = self.next_row(&line, &context.hints);
            if row.is_some() || is_rule(&line) && !self.ends_at(&line) {
                self.lines.push((line, row));
                return if self.is_whole() { self.finish(context) } else { pieces };
            }
            pieces = self.finish(context);
        }
        if let Some((kind, row)) = start(&line, &context.hints) {
            self.kind = Some(kind);
            self.lines.push((line, Some(row)));
            if self.is_whole() {
                pieces.extend(self.finish(context));
            }
            return pieces;
        }
        pieces.extend(self.finish(context));
        if is_size(&line, &context.hints) {
            self.lines.push((line, None));
        } else {
            pieces.push(Piece::Line(line));
        }
        pieces
    }

    /// The puzzle of the lines so far, good or bad, or else those lines.
    pub fn finish(&mut self, context: &mut Context) -> Vec<Piece> {
        let entry = self.kind.take().and_then(|kind| read(&kind, &self.rows(), context));
        let lines = mem::take(&mut self.lines);
        match entry {
            Some(entry) => vec![Piece::Grid(entry)],
            None => lines.into_iter().map(|(line, _)| Piece::Line(line)).collect(),
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let lines = self.lines.iter();
        lines.filter_map(|(line, places)| Some(Row::new(line, places.as_ref()?))).collect()
    }

    fn height(&self) -> usize {
        self.lines.iter().filter(|(_, places)| places.is_some()).count()
    }

    /// The places of `line`, if it is the next row.
    fn next_row(&mut self, line: &TextLine, hints: &Hints) -> Option<Vec<Span>> {
        let at = self.height();
        match self.kind.as_mut()? {
            Kind::Stated(board) => picture_row::of_board(line, *board, at, hints),
            Kind::Grids(board) => separate_grids::cells(line, *board, hints),
            _ if is_rule(line) => None,
            Kind::Marked(width) => {
                let row = places(line, [*width; 2], false);
                let is_like = line.text.contains(OUTSIDE) || row.len() == *width;
                (row.len().abs_diff(*width) <= SLIPS && (is_like || cell_share(line, hints) > 50))
                    .then_some(row)
            }
            Kind::Unmarked(layouts) => {
                let row = picture_row::plain(line)?;
                let fits = |&layout: &(Shape, bool)| width_of(layout, at) == Some(row.len());
                layouts.iter().any(fits).then(|| layouts.retain(fits))?;
                Some(row)
            }
        }
    }

    /// Whether `line` is an empty one below a picture that needs no more rows.
    fn ends_at(&self, line: &TextLine) -> bool {
        let rows = || self.rows();
        let is_found = |board: Shape| board.rows() == self.height();
        line.text.trim().is_empty()
            && matches!(self.kind, Some(Kind::Marked(_) | Kind::Unmarked(_)))
            && picture::layout(&rows()).is_ok_and(|board| board.is_some_and(is_found))
    }

    fn is_whole(&self) -> bool {
        let height = self.height();
        let has_every_row = match &self.kind {
            Some(Kind::Stated(board)) => board.rows() == height,
            Some(Kind::Grids(board)) => board.grid_corners().len() == height,
            Some(Kind::Marked(_)) => {
                named().any(|it| it.rows() == height && picture::is_nearly(&self.rows(), it))
            }
            Some(Kind::Unmarked(layouts)) => layouts.iter().all(|it| it.0.rows() == height),
            None => false,
        };
        has_every_row || self.lines.len() > MAX_LINES
    }
}

/// Whether `line` is surely the first of a picture.
pub(super) fn is_top_row(line: &TextLine, hints: &Hints) -> bool {
    start(line, hints).is_some_and(|(kind, _)| !matches!(kind, Kind::Unmarked(_)))
}

/// The kind of picture that `line` may start, and the places of that row.
fn start(line: &TextLine, hints: &Hints) -> Option<(Kind, Vec<Span>)> {
    if let Some(board) = hints.board() {
        if let Some(cells) = separate_grids::cells(line, board, hints) {
            return Some((Kind::Grids(board), cells));
        }
        let row = picture_row::of_board(line, board, 0, hints)?;
        let is_near = |width: usize| row.len().abs_diff(width) <= SLIPS.min(width / 4);
        let is_top = is_near(board.columns()) || is_near(cells_in_row(board, 0));
        return (is_top && hints.allow(InputFormat::Grid)).then_some((Kind::Stated(board), row));
    }
    if !hints.allow(InputFormat::Grid) {
        return None;
    }
    if let Some(row) = picture_row::marked_top(line, hints) {
        return Some((Kind::Marked((row.len() + 1) / BOX_SIDE * BOX_SIDE), row));
    }
    let width = picture_row::plain_width(line).filter(|&width| {
        width >= NARROWEST_UNMARKED
            && width.is_multiple_of(BOX_SIDE)
            && width < Shape::MAX_SIZE
            && hints.size().is_none()
            && !could_be_puzzles(width, hints)
            && !is_rule(line)
    })?;
    let layouts = named().filter(|&it| has_gaps(it)).flat_map(|it| [(it, false), (it, true)]);
    let layouts = Vec::from_iter(layouts.filter(|&layout| width_of(layout, 0) == Some(width)));
    (!layouts.is_empty()).then_some((Kind::Unmarked(layouts), picture_row::plain(line)?))
}

fn width_of((board, is_ragged): (Shape, bool), row: usize) -> Option<usize> {
    (row < board.rows()).then(|| if is_ragged { cells_in_row(board, row) } else { board.columns() })
}

/// Whether `line` has just the rows and columns of a picture, as in `21 21`.
fn is_size(line: &TextLine, hints: &Hints) -> bool {
    const LONGEST: usize = 8;
    let size = || {
        let (rows, columns) = line.text.trim().split_once(' ')?;
        Some((rows.parse().ok()?, columns.parse().ok()?))
    };
    line.text.len() <= LONGEST
        && size().is_some_and(|size: (usize, usize)| {
            let fits = |board: Shape| (board.rows(), board.columns()) == size;
            hints.board().map_or_else(|| named().any(fits), fits)
        })
}

/// The puzzle of `rows`, unless they turn out to be no picture.
fn read(kind: &Kind, rows: &[Row], context: &mut Context) -> Option<Parsed> {
    let has_filler = |row: &Row| row.line.text.contains(OUTSIDE);
    let board = match kind {
        Kind::Stated(board) => Ok(*board),
        Kind::Grids(board) => return Some(separate_grids::read(rows, *board, context)),
        // One such line may be a comment.
        Kind::Marked(_) if !rows[1..].iter().any(has_filler) => return None,
        Kind::Marked(_) | Kind::Unmarked(_) => picture::layout(rows).transpose()?,
    };
    Some(board.and_then(|board| picture::read(rows, board, TextForm::Drawn, context)))
}
