//! Whether the grids of a board need each other.
//!
//! A samurai whose grids can be solved one by one is only five puzzles on one page. A grid is
//! *solved alone* if it has one solution under its own givens and the rules that lie within it.

use rand::Rng;
use rand::seq::SliceRandom;

use super::givens::without;
use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::{BoardPlan, Cell, Grid, Shape};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::{Run, Verdict};

/// How many more cells are made blank before each search for a swap.
const CELLS_PER_QUESTION: usize = 4;

/// One of the grids of a board, which shares cells with another.
pub(super) struct OverlappingGrid {
    board: Shape,
    corner: Cell,
    /// The shape of the grid on its own.
    alone: Shape,
}

impl OverlappingGrid {
    pub fn all(board: Shape) -> Vec<Self> {
        if board.has_one_grid() {
            return Vec::new();
        }
        let (corners, extras) = (vec![Cell::new(0, 0)], Vec::new());
        let plan = BoardPlan { corners, extras, linked_houses: None, ..BoardPlan::of(board) };
        let alone = Shape::of_plan(plan).expect("each grid of a board is a board");
        let grids = board.grid_corners().iter().map(|&corner| Self { board, corner, alone });
        grids.filter(|grid| !grid.shared_cells().is_empty()).collect()
    }

    /// The cells of the board that lie in this grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.alone.cells().map(|cell| self.on_board(cell))
    }

    /// Those of its cells that lie in another grid too.
    fn shared_cells(&self) -> Vec<Cell> {
        let is_shared = |&cell: &Cell| {
            let grids = self.board.grid_corners().iter();
            let holding = grids.filter(|&&corner| Self { corner, ..*self }.own(cell).is_some());
            holding.count() > 1 || self.board.is_linked(cell)
        };
        self.cells().filter(is_shared).collect()
    }

    /// A grid that would take too long to solve alone is not solved alone.
    pub fn is_solved_alone(&self, run: &mut Run, puzzle: &Puzzle) -> Result<bool, Stop> {
        let part = self.part_of(puzzle);
        Ok(run.within(limits::GENERATE_PROOF, |run| run.verdict(&part))? == Some(Verdict::Unique))
    }

    /// A few cells in which this grid of `solved`, taken alone, can be rearranged so that a shared
    /// cell changes. While they are blank, only a neighbour can settle them.
    fn swap(&self, run: &mut Run, solved: &Puzzle, rng: &mut impl Rng) -> Result<Vec<Cell>, Stop> {
        let mut part = self.part_of(solved);
        let solution = part.givens().clone();
        let shared = self.shared_cells();
        let (mut cells, mut blank_shared) = (Vec::from_iter(self.alone.cells()), Vec::new());
        cells.shuffle(rng);
        // The first swap to turn up is likely to be a small one.
        for next in cells.chunks(CELLS_PER_QUESTION) {
            part = without(&part, next.iter().copied());
            blank_shared.extend(next.iter().filter(|&&cell| shared.contains(&self.on_board(cell))));
            let rival = |run: &mut Run| run.second_solution(&part, &solution, &blank_shared);
            if let Some(Some(rival)) = run.within(limits::GENERATE_PER_CLUE, rival)? {
                let changed = self.alone.cells().filter(|&cell| rival[cell] != solution[cell]);
                return Ok(changed.map(|cell| self.on_board(cell)).collect());
            }
        }
        Ok(Vec::new())
    }

    /// The givens of `puzzle` and the rules that lie in this grid, as a puzzle of their own.
    fn part_of(&self, puzzle: &Puzzle) -> Puzzle {
        let mut givens = Grid::empty(self.alone);
        for cell in self.alone.cells() {
            givens.set(cell, puzzle.givens()[self.on_board(cell)]);
        }
        let part = Puzzle::from(givens);
        let rules = puzzle.rules().iter().flat_map(|rule| rule.parts(self.board));
        let rules = rules.filter_map(|rule| self.own_rule(rule)).collect();
        let with_rules = Rules::new(self.alone, rules).and_then(|it| part.clone().with_rules(it));
        with_rules.unwrap_or(part)
    }

    /// What `rule` says of this grid alone. A rule that names no cell, such as anti-knight, holds
    /// in any part of the board, except that a connected patch may join up outside.
    fn own_rule(&self, rule: Rule) -> Option<Rule> {
        if rule.cells().is_empty() {
            return (rule.name() != "connected").then_some(rule);
        }
        let lies_within = rule.cells().iter().all(|&cell| self.own(cell).is_some());
        lies_within.then(|| rule.moved(self.corner, Cell::new(0, 0)))?
    }

    /// The place of a cell of the board in this grid, if it lies there.
    fn own(&self, cell: Cell) -> Option<Cell> {
        let row = cell.row().checked_sub(self.corner.row())?;
        self.alone.cell(row, cell.column().checked_sub(self.corner.column())?)
    }

    fn on_board(&self, cell: Cell) -> Cell {
        Cell::new(self.corner.row() + cell.row(), self.corner.column() + cell.column())
    }
}

/// Those of the overlapping grids of `puzzle` that are solved alone.
pub(super) fn solved_alone(run: &mut Run, puzzle: &Puzzle) -> Result<Vec<OverlappingGrid>, Stop> {
    let mut solved = Vec::new();
    for grid in OverlappingGrid::all(puzzle.shape()) {
        if grid.is_solved_alone(run, puzzle)? {
            solved.push(grid);
        }
    }
    Ok(solved)
}

/// A swap for each overlapping grid. A dig that takes these cells out first leaves no grid to be
/// solved alone, however soon it stops, unless the whole board needs one of them.
pub(super) fn swaps(run: &mut Run, solved: &Puzzle, rng: &mut impl Rng) -> Result<Vec<Cell>, Stop> {
    let mut cells = Vec::new();
    for grid in OverlappingGrid::all(solved.shape()) {
        cells.extend(grid.swap(run, solved, rng)?);
    }
    Ok(cells)
}
