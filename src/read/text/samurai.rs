//! A samurai: 21 rows of 21 places, with `#` in each place that is outside its five grids.
//!
//! The rows stand one to a line, with or without spaces and borders, or on one line with `/`
//! between them.

use std::mem;

use super::{name, one_line, row};
use crate::grid::Shape;
use crate::puzzle::record::{Record, TextForm};
use crate::read::scan::cells::{self, Written};
use crate::read::scan::line::{Span, TextLine, is_blank, is_gap};
use crate::read::scan::{find, split};
use crate::read::{Context, InputFormat, Parsed};

const OUTSIDE: char = '#';
/// The rows of the board, and the places in each row.
const SIDE: usize = 21;

/// The rows of a drawn samurai that have come so far.
#[derive(Default)]
pub(super) struct SamuraiRows(Vec<(TextLine, Vec<Span>)>);

impl SamuraiRows {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_whole(&self) -> bool {
        self.0.len() == SIDE
    }

    /// Takes `line` if it starts or continues a samurai, and says whether it did.
    pub fn take(&mut self, line: &TextLine, context: &Context) -> bool {
        if self.is_empty() && !(is_top_row(line) && context.hints.allow(InputFormat::Grid)) {
            return false;
        }
        let places = places(line, line.whole());
        let has_cell = line.chars.iter().any(|&c| c.is_ascii_digit() || c == '.');
        let is_drawing = places.is_empty() || row::is_border(&line.chars);
        let is_row = places.len().abs_diff(SIDE) <= find::SLIPS && (has_cell || !is_drawing);
        if is_row {
            self.0.push((line.clone(), places));
        }
        is_row || is_drawing
    }

    /// The samurai of the rows so far, good or bad, if there are any.
    pub fn finish(&mut self, context: &mut Context) -> Option<Parsed> {
        let rows = mem::take(&mut self.0);
        let rows = Vec::from_iter(rows.iter().map(|(line, places)| (line, &places[..])));
        (!rows.is_empty()).then(|| read(&rows, TextForm::Drawn, context))
    }
}

/// Whether `line` has the three `#` that part the two top grids, between about nine cells each.
pub(super) fn is_top_row(line: &TextLine) -> bool {
    if line.text.matches(OUTSIDE).count() != 3 {
        return false;
    }
    let places = places(line, line.whole());
    let gap = places.windows(3).position(|three| three.iter().all(|it| line[it] == [OUTSIDE]));
    let is_plain = |&c: &char| c.is_ascii_digit() || is_blank(c);
    let plain_cells = places.iter().filter(|place| line[place].iter().all(is_plain)).count();
    places.len().abs_diff(SIDE) <= find::SLIPS
        && gap.is_some_and(|at| at.abs_diff(9) <= find::SLIPS)
        && (plain_cells * 2 > SIDE || places.len() == SIDE)
}

/// The samurai on `line`, beside which may stand its name and its solution.
pub(super) fn on_line(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    if !line.text.contains("/######") {
        return None;
    }
    let mut boards = line.words(line.whole(), |c| is_gap(c) && c != '/');
    boards.retain(|word| word.len() > SIDE * SIDE / 2 && line[word].contains(&OUTSIDE));
    let characters = Vec::from_iter(boards.iter().map(|word| split::characters([word])));
    let board = match one_line::the_puzzle(line, &characters)? {
        Ok(characters) => find::extent(characters),
        Err(error) => return Some(Err(error)),
    };
    let rows = line.words(board, |c| c == '/');
    let places = Vec::from_iter(rows.iter().map(|row| split::characters([row])));
    let rows = Vec::from_iter(places.iter().map(|places| (line, &places[..])));
    Some(read(&rows, TextForm::OneLine, context).map(|mut record| {
        let Span { start, end } = find::extent(&boards);
        let after = name::after_puzzle(&line.written(end..line.chars.len()));
        record.set_name(after.or_else(|| name::before_puzzle(&line.written(0..start))));
        record
    }))
}

/// The places of a row: its words if it has about enough, as pencil marks do, or its characters.
fn places(line: &TextLine, row: Span) -> Vec<Span> {
    let words = line.words(row, |c| is_gap(c) || c == '+');
    if words.len() + find::SLIPS >= SIDE { words } else { split::characters(&words) }
}

fn read(rows: &[(&TextLine, &[Span])], layout: TextForm, context: &mut Context) -> Parsed {
    let (shape, hints, top) = (Shape::samurai(), &context.hints, rows[0].0);
    if hints.size().is_some_and(|size| size != shape.digit_count()) || hints.digits_from_zero {
        return Err(top.error(0, "a samurai has the digits 1 to 9").with_hinted_size(hints));
    }
    let mut cells: Vec<Written> = Vec::new();
    for (row, &(line, places)) in rows.iter().enumerate().take(SIDE) {
        if places.len() != SIDE {
            return Err(line.miscount("row of a samurai", places, SIDE));
        }
        for (column, place) in places.iter().enumerate() {
            let problem = match (shape.cell(row, column), line[place] == [OUTSIDE]) {
                (Some(_), true) => "is a cell of a samurai, so it cannot be #",
                (None, false) => "is outside a samurai, so it must be #",
                (cell, _) => {
                    cells.extend(cell.map(|_| (line, place)));
                    continue;
                }
            };
            return Err(line.error(place.start, format!("r{}c{} {problem}", row + 1, column + 1)));
        }
    }
    if rows.len() != SIDE {
        let cause =
            format!("the samurai that starts here has {} rows, expected {SIDE}", rows.len());
        return Err(top.error(0, cause));
    }
    Ok(Record { box_guessed: false, ..cells::read(&cells, shape, layout, context)? })
}
