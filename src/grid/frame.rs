//! The tables of a shape, which are built once for each board in use and then kept.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use super::{BoardPlan, Cell, Shape};

pub(super) const NO_CELL: u16 = u16::MAX;

pub(super) struct Frame {
    pub plan: BoardPlan,
    /// How many frames were built before this one.
    pub serial: usize,
    pub is_single_grid: bool,
    /// The rows and columns of a box. Without boxes, those of one row of a grid.
    pub box_size: (usize, usize),
    pub rows: usize,
    pub columns: usize,
    /// Every cell, row by row, so that the extra cells come last.
    pub cells: Vec<Cell>,
    /// How many of the cells lie in a grid.
    pub grid_cell_count: usize,
    /// The top left cell of each block of extra cells.
    pub extra_corners: Vec<Cell>,
    /// The position in `cells` for each row and column, or `NO_CELL`.
    pub indices: [[u16; Shape::MAX_SIZE]; Shape::MAX_SIZE],
}

impl Frame {
    /// The one frame of `plan`, which has been checked.
    pub fn interned(plan: BoardPlan) -> &'static Self {
        static FRAMES: LazyLock<Mutex<HashMap<BoardPlan, &Frame>>> = LazyLock::new(Mutex::default);

        let mut frames = FRAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let serial = frames.len();
        frames.entry(plan).or_insert_with_key(|plan| Box::leak(Box::new(Self::new(plan, serial))))
    }

    /// The frame of one square grid with digits from 1. Each puzzle of a collection asks for one,
    /// so this takes no lock.
    #[inline]
    pub fn plain(box_rows: usize, box_columns: usize) -> &'static Self {
        static FRAMES: [[OnceLock<&Frame>; Shape::MAX_SIZE + 1]; Shape::MAX_SIZE / 2 + 1] =
            [const { [const { OnceLock::new() }; _] }; _];

        FRAMES[box_rows][box_columns].get_or_init(|| {
            let (side, boxes) = (box_rows * box_columns, Some((box_rows, box_columns)));
            Self::interned(BoardPlan { boxes, ..BoardPlan::grid(side, side) })
        })
    }

    fn new(plan: &BoardPlan, serial: usize) -> Self {
        let extra_corners = plan.extra_corners().expect("the plan has been checked");
        let grids = plan.corners.iter().map(|&corner| (corner, (plan.rows, plan.columns)));
        let extras = extra_corners.iter().copied().zip(plan.extras.iter().copied());
        let mut cells: Vec<_> =
            grids.chain(extras).flat_map(|(corner, size)| rectangle(corner, size)).collect();
        cells.sort_unstable();
        cells.dedup();
        let mut indices = [[NO_CELL; _]; _];
        let (mut rows, mut columns) = (0, 0);
        for (index, cell) in cells.iter().enumerate() {
            indices[cell.row()][cell.column()] = index as u16;
            (rows, columns) = (cell.row() + 1, columns.max(cell.column() + 1));
        }
        let (grids_end, _) = plan.span();
        Self {
            plan: plan.clone(),
            serial,
            is_single_grid: plan.is_single_grid(),
            box_size: plan.boxes.unwrap_or((1, plan.columns)),
            rows,
            columns,
            grid_cell_count: cells.partition_point(|cell| cell.row() < grids_end),
            cells,
            extra_corners,
            indices,
        }
    }
}

/// The cells of a rectangle with this top left cell, row by row.
pub(crate) fn rectangle(
    corner: Cell,
    (rows, columns): (usize, usize),
) -> impl Iterator<Item = Cell> + Clone {
    let cell = move |at| Cell::new(corner.row() + at / columns, corner.column() + at % columns);
    (0..rows * columns).map(cell)
}

/// A value for each shape, which is built when it is first asked for. Reading takes no lock.
pub(crate) struct PerShape<T>([OnceLock<Box<[OnceLock<T>]>>; usize::BITS as usize]);

impl<T> PerShape<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; _])
    }

    #[inline]
    pub fn get_or_init(&self, shape: Shape, build: impl FnOnce() -> T) -> &T {
        // Each shelf is twice as long as the one before, so none ever has to move.
        let place = shape.serial() + 1;
        let shelf = place.ilog2() as usize;
        let empty = || (0..1_usize << shelf).map(|_| OnceLock::new()).collect();
        self.0[shelf].get_or_init(empty)[place - (1 << shelf)].get_or_init(build)
    }
}
