//! Overlapping grids that are written one to a line, in any order: five lines of 81 for a samurai.
//!
//! A shared box is written in each of its grids, so the boxes show which line is which grid.

use super::picture_row::is_place;
use crate::grid::{Cell, Shape};
use crate::puzzle::record::{Record, TextForm};
use crate::read::scan::cells::{self, Written};
use crate::read::scan::line::{Span, TextLine, is_blank, is_space};
use crate::read::scan::picture::Row;
use crate::read::scan::split;
use crate::read::{Context, Hints, Parsed};

/// Lines that need more trials than this have too many shared boxes alike to be told apart.
const MAX_TRIALS: usize = 10_000;

/// The cells of `line`, if it is just one of several grids of `board`.
pub(super) fn cells(line: &TextLine, board: Shape, hints: &Hints) -> Option<Vec<Span>> {
    let word = line.trim(line.whole(), is_space);
    let is_grid = word.len() == board.grid_rows() * board.grid_columns()
        && word.len() > board.columns()
        && !board.has_one_grid()
        && board.plan().extras.is_empty()
        && line[&word].iter().all(|&c| is_place(c, hints));
    is_grid.then(|| split::characters([&word]))
}

/// The puzzle of `grids`, if they fit together in just one way.
pub(super) fn read(grids: &[Row], board: Shape, context: &mut Context) -> Parsed {
    let (top, expected) = (grids[0].line, board.grid_corners().len());
    if grids.len() != expected {
        let (found, board) = (grids.len(), board.in_words());
        let cause =
            format!("{board} has {expected} grids, but the lines that start here give {found}");
        return Err(top.error(0, cause));
    }
    let is_zero_blank = board.lowest_value() != 0;
    let mut search = Fitting { grids, board, is_zero_blank, found: Vec::new(), trials: 0 };
    search.place(&mut Vec::new(), &vec![None; board.cell_count()]);
    let cause = match &search.found[..] {
        [cells] if search.trials <= MAX_TRIALS => {
            let record = cells::read_as(cells, board, TextForm::OneLine, context)?;
            return Ok(Record { line: top.number, ..record });
        }
        [] if search.trials <= MAX_TRIALS => "agree in their shared boxes in no order",
        _ => "may fit together in more than one order",
    };
    let error = top.error(0, format!("the {expected} grids that start here {cause}"));
    Err(error.with_remedy("write the board as one picture"))
}

/// The search for the first two ways to lay the grids on the board that give different puzzles.
struct Fitting<'a> {
    grids: &'a [Row<'a>],
    board: Shape,
    is_zero_blank: bool,
    found: Vec<Vec<Written<'a>>>,
    trials: usize,
}

impl<'a> Fitting<'a> {
    /// Tries each grid that is not `used` at the next corner, among the cells that are `laid`.
    fn place(&mut self, used: &mut Vec<usize>, laid: &[Option<Written<'a>>]) {
        let Some(&corner) = self.board.grid_corners().get(used.len()) else {
            let cells = Vec::from_iter(laid.iter().flatten().copied());
            if !self
                .found
                .iter()
                .any(|other| other.iter().zip(&cells).all(|(&a, &b)| self.agree(a, b)))
            {
                self.found.push(cells);
            }
            return;
        };
        for grid in 0..self.grids.len() {
            if used.contains(&grid) || self.found.len() > 1 || self.trials > MAX_TRIALS {
                continue;
            }
            self.trials += 1;
            if let Some(laid) = self.with_grid(laid, &self.grids[grid], corner) {
                used.push(grid);
                self.place(used, &laid);
                used.pop();
            }
        }
    }

    fn with_grid(
        &self,
        laid: &[Option<Written<'a>>],
        grid: &Row<'a>,
        corner: Cell,
    ) -> Option<Vec<Option<Written<'a>>>> {
        let (mut laid, width) = (laid.to_vec(), self.board.grid_columns());
        for (at, &place) in grid.places.iter().enumerate() {
            let cell = Cell::new(corner.row() + at / width, corner.column() + at % width);
            let first = *laid[self.board.cell_index(cell)].get_or_insert(place);
            self.agree(first, place).then_some(())?;
        }
        Some(laid)
    }

    fn agree(&self, one: Written, other: Written) -> bool {
        let digit = |(line, place): Written| {
            let character = line.chars[place.start];
            (!is_blank(character) || character == '0' && !self.is_zero_blank).then_some(character)
        };
        digit(one) == digit(other)
    }
}
