//! A board as rows of places, of which some may lie outside its grids.
//!
//! A *full* row has a filler in each place that has no cell, and a *ragged* row leaves those places
//! out. The filler may be `#` or any blank, so the layout is found from the outline if the filler
//! is unlike the blanks, and otherwise from where the givens lie.

use std::sync::LazyLock;

use super::alphabet::is_blank_cell;
use super::cells::{self, Written};
use super::find::SLIPS;
use super::line::{Span, TextLine};
use crate::grid::{BoardPlan, Cell, Shape};
use crate::puzzle::record::{Record, TextForm};
use crate::read::{Context, ParseError, Parsed, Remedy};

pub(crate) const OUTSIDE: char = '#';
/// The side of each grid in a layout that is found, and that of its boxes.
const SIDE: usize = 9;
pub(crate) const BOX_SIDE: usize = 3;
/// A large grid with fewer givens may well lack its high digits by chance.
const FEWEST_GIVENS: usize = 17;

pub(crate) struct Row<'a> {
    pub line: &'a TextLine,
    pub places: Vec<Written<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a TextLine, places: &'a [Span]) -> Self {
        Self { line, places: places.iter().map(|place| (line, place)).collect() }
    }

    /// The rows of `width` places that `places` make.
    pub fn cut(places: &[Written<'a>], width: usize) -> Vec<Self> {
        places.chunks(width).map(|row| Self { line: row[0].0, places: row.to_vec() }).collect()
    }

    fn text(&self, column: usize) -> &'a [char] {
        let (line, place) = self.places[column];
        &line[place]
    }

    fn texts(&self) -> impl Iterator<Item = &'a [char]> {
        self.places.iter().map(|&(line, place)| &line[place])
    }
}

/// The board of each layout that has a name.
pub(crate) fn named() -> impl Iterator<Item = Shape> + Clone {
    static NAMED: LazyLock<Vec<Shape>> = LazyLock::new(|| {
        Shape::layout_names().flat_map(|name| Shape::with_layout(name, None, None)).collect()
    });
    NAMED.iter().copied()
}

pub(crate) fn has_gaps(board: Shape) -> bool {
    board.cell_count() < board.rows() * board.columns()
}

/// The places in a ragged row of `board`.
pub(crate) fn cells_in_row(board: Shape, row: usize) -> usize {
    (0..board.columns()).filter_map(|column| board.cell(row, column)).count()
}

fn is_filler(text: &[char]) -> bool {
    text == [OUTSIDE] || is_blank_cell(text, SIDE)
}

/// The layout that `rows` show, or none if they may be an ordinary grid. A doubt is an error.
pub(crate) fn layout(rows: &[Row]) -> Result<Option<Shape>, Box<ParseError>> {
    let texts = || rows.iter().flat_map(Row::texts);
    let width = rows[0].places.len();
    let is_full = rows.iter().all(|row| row.places.len() == width);
    let of_this_size = || named().filter(|it| (it.rows(), it.columns()) == (rows.len(), width));
    let outlined = || is_full.then(|| of_this_size().find(|&it| has_outline(rows, it)))?;
    if texts().any(|text| text == [OUTSIDE]) {
        // A damaged picture is read as the layout that it was meant for, to name its fault.
        let board = outlined().or_else(|| is_full.then(|| of_outline(rows))?);
        let board = board.or_else(|| named().find(|&it| is_nearly(rows, it)));
        return board.map(Some).ok_or_else(|| {
            let cause = "the outline of this picture does not show where its grids lie";
            rows[0].line.error(0, cause).with_remedy(Remedy::NameLayout)
        });
    }
    if !is_full {
        let fits = |board: &Shape| {
            let widths = (0..board.rows()).map(|row| cells_in_row(*board, row));
            widths.eq(rows.iter().map(|row| row.places.len()))
        };
        return Ok(named().find(fits));
    }
    if !texts().all(|text| matches!(text, ['1'..='9']) || is_filler(text)) {
        return Ok(None);
    }
    if let Some(board) = outlined() {
        return Ok(Some(board));
    }
    let names = Vec::from_iter(of_this_size().filter_map(Shape::layout_name));
    if names.is_empty() || texts().filter(|text| !is_filler(text)).count() < FEWEST_GIVENS {
        return Ok(None);
    }
    match Vec::from_iter(of_this_size().filter(|&it| has_givens_of(rows, it)))[..] {
        [board] if has_gaps(board) => Ok(Some(board)),
        _ => {
            let (height, names) = (rows.len(), names.join(" or "));
            let cause = format!("this {height}x{width} grid has no digit above 9, so it may be a");
            let error = rows[0].line.error(0, format!("{cause} {names}"));
            Err(error.with_remedy(Remedy::NameLayout))
        }
    }
}

/// The row and the column of each place of `board`.
fn places(board: Shape) -> impl Iterator<Item = (usize, usize)> {
    (0..board.rows()).flat_map(move |row| (0..board.columns()).map(move |column| (row, column)))
}

/// Whether full `rows` have one filler in the gaps of `board`, and nowhere else.
fn has_outline(rows: &[Row], board: Shape) -> bool {
    let is_gap = |&(row, column): &(usize, usize)| board.cell(row, column).is_none();
    places(board).find(is_gap).is_some_and(|(row, column)| {
        let filler = rows[row].text(column);
        is_filler(filler)
            && places(board).all(|place| (rows[place.0].text(place.1) == filler) == is_gap(&place))
    })
}

/// Whether the givens of full `rows` lie within `board`, and leave none of its grids unused.
fn has_givens_of(rows: &[Row], board: Shape) -> bool {
    let givens = places(board).filter(|&(row, column)| !is_filler(rows[row].text(column)));
    let Some(givens) =
        givens.map(|(row, column)| board.cell(row, column)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let corners = board.grid_corners();
    corners.iter().all(|&corner| {
        let is_own = |&cell: &Cell| is_only_in(cell, corner, corners);
        givens.iter().any(is_own) || !board.cells().any(|cell| is_own(&cell))
    })
}

/// Whether the grid at `corner` has `cell`, and no other of the grids at `corners` has.
fn is_only_in(cell: Cell, corner: Cell, corners: &[Cell]) -> bool {
    let covers = |corner: &&Cell| {
        cell.row().wrapping_sub(corner.row()) < SIDE
            && cell.column().wrapping_sub(corner.column()) < SIDE
    };
    covers(&&corner) && corners.iter().filter(covers).count() == 1
}

/// The board with a grid wherever one fits among the `#` of full `rows`, if it needs them all.
fn of_outline(rows: &[Row]) -> Option<Shape> {
    let (height, width) = (rows.len(), rows[0].places.len());
    if height.max(width) > Shape::MAX_SIZE {
        return None;
    }
    let starts = |length: usize| (0..(length + 1).saturating_sub(SIDE)).step_by(BOX_SIDE);
    let has_room = |&(top, left): &(usize, usize)| {
        let is_inside = |row: &Row| row.texts().skip(left).take(SIDE).all(|it| it != [OUTSIDE]);
        rows[top..top + SIDE].iter().all(is_inside)
    };
    let corners = starts(height).flat_map(|top| starts(width).map(move |left| (top, left)));
    let corners = corners.filter(has_room).map(|(top, left)| Cell::new(top, left)).collect();
    let board = Shape::of_plan(BoardPlan { corners, ..BoardPlan::grid(SIDE, SIDE) }).ok()?;
    let corners = board.grid_corners();
    let is_needed = |&corner: &Cell| board.cells().any(|cell| is_only_in(cell, corner, corners));
    ((board.rows(), board.columns()) == (height, width)
        && has_outline(rows, board)
        && corners.iter().all(is_needed))
    .then_some(board)
}

/// Whether `rows` have the widths and the `#` of `board`, but for a few slips.
pub(crate) fn is_nearly(rows: &[Row], board: Shape) -> bool {
    let slips = |(at, row): (usize, &Row)| {
        let cells = row.texts().filter(|&text| text != [OUTSIDE]).count();
        cells.abs_diff(cells_in_row(board, at)).max(row.places.len().abs_diff(board.columns()))
    };
    has_gaps(board)
        && rows.len().abs_diff(board.rows()) <= SLIPS
        && rows.iter().take(board.rows()).enumerate().map(slips).sum::<usize>() <= 2 * SLIPS
}

/// The puzzle that `rows` draw on `board`.
pub(crate) fn read(rows: &[Row], board: Shape, form: TextForm, context: &mut Context) -> Parsed {
    let (hints, top) = (&context.hints, rows[0].line);
    if hints.size().is_some_and(|size| size != board.digit_count()) {
        let cause = format!("{} has {} digits", board.in_words(), board.digit_count());
        return Err(top.error(0, cause).with_hinted_size(hints));
    }
    let mut cells = Vec::with_capacity(board.cell_count());
    let mut filler = None;
    for (at, row) in rows.iter().enumerate().take(board.rows()) {
        if row.places.len() != board.columns() {
            let has_filler = row.texts().any(|text| text == [OUTSIDE]);
            if has_filler || row.places.len() != cells_in_row(board, at) {
                let places = Vec::from_iter(row.places.iter().map(|place| place.1.clone()));
                let is_ragged = has_gaps(board) && filler.is_none() && !has_filler;
                let expected = if is_ragged { cells_in_row(board, at) } else { board.columns() };
                let what = format!("row of {}", board.in_words());
                return Err(row.line.miscount(&what, &places, expected));
            }
            cells.extend_from_slice(&row.places);
            continue;
        }
        for (column, &(line, place)) in row.places.iter().enumerate() {
            let text = &line[place];
            let problem = match board.cell(at, column) {
                Some(_) if text != [OUTSIDE] => {
                    cells.push((line, place));
                    continue;
                }
                Some(_) => format!("is a cell of {}, so it cannot be #", board.in_words()),
                None if is_filler(text) && *filler.get_or_insert(text) == text => continue,
                None => {
                    let filler = String::from_iter(filler.unwrap_or(&[OUTSIDE]));
                    format!("is outside {}, so it must be {filler}", board.in_words())
                }
            };
            return Err(line.error(place.start, format!("r{}c{} {problem}", at + 1, column + 1)));
        }
    }
    if rows.len() != board.rows() {
        let (found, expected) = (rows.len(), board.rows());
        let cause = format!("the picture that starts here has {found} rows, expected {expected}");
        return Err(top.error(0, format!("{cause} for {}", board.in_words())));
    }
    Ok(Record { box_guessed: false, ..cells::read_as(&cells, board, form, context)? })
}
