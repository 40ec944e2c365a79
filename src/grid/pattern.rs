//! The cells in which a puzzle has its givens.

use super::{Cell, Grid, House, HouseKind, Shape};

/// The cells of a square grid that are to hold clues.
///
/// A pattern parses from a grid with `x`, `#` or `*` for a clue and `.` for a blank, or from any
/// puzzle.
///
/// ```
/// use xsolve::Pattern;
///
/// let pattern: Pattern = "x..x\n.x..\n..x.\nx..x".parse()?;
/// assert_eq!((pattern.size(), pattern.cells().len()), (4, 6));
/// assert_eq!(pattern, "1..2.3....4.3..1".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    size: usize,
    cells: Vec<Cell>,
}

impl Pattern {
    /// `cells` must be in the grid, row by row.
    pub(crate) fn new(size: usize, cells: Vec<Cell>) -> Self {
        Self { size, cells }
    }

    /// The side of the smallest square that covers the board.
    pub(crate) fn size_for(shape: Shape) -> usize {
        shape.rows().max(shape.columns())
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The cells that hold clues, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// Two rows of a band, or two columns of a stack, that have no clue. In plain sudoku they could
    /// change places in any solution.
    pub(crate) fn twin_lines(&self, shape: Shape) -> Option<[House; 2]> {
        let twins = |kind, group: usize, line_of: fn(Cell) -> usize| {
            let is_empty = |&line: &usize| self.cells.iter().all(|&cell| line_of(cell) != line);
            let empty = Vec::from_iter((0..self.size).filter(is_empty));
            let pair = empty.array_windows().find(|[one, other]| one / group == other / group)?;
            Some(pair.map(|line| House::new(kind, line)))
        };
        twins(HouseKind::Row, shape.box_rows(), Cell::row)
            .or_else(|| twins(HouseKind::Column, shape.box_columns(), Cell::column))
    }
}

impl From<&Grid> for Pattern {
    /// The cells of `givens` that hold a digit.
    fn from(givens: &Grid) -> Self {
        Self::new(Self::size_for(givens.shape()), givens.filled().map(|it| it.cell).collect())
    }
}
