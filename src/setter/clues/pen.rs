//! Draws one clue at random, with its images, so that it looks like a published one.

use std::iter::successors;
use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::room::{Room, spots};
use super::{Clue, ClueKind, sorted};
use crate::grid::{Candidate, Cell, Shape};
use crate::puzzle::rules::drawable::{Canvas, Figure};
use crate::setter::symmetry::{Symmetry, figure_images};

/// Rows down and columns to the right.
type Step = (isize, isize);

const STRAIGHT: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SLANTED: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// How many times as likely a line is to step across a side as across a corner.
const STRAIGHT_WEIGHT: u32 = 5;
/// How many times as likely it is to keep its direction.
const ONWARD_WEIGHT: u32 = 2;

/// Above this many digits, clues grow no longer.
const LARGEST_SCALE: usize = 13;

pub(crate) struct Pen<'a> {
    pub kind: ClueKind,
    /// What the clue must fit.
    pub canvas: &'a Canvas,
    pub room: &'a Room,
    /// The place of a clue that the new one will replace.
    pub lifted: Option<usize>,
    pub symmetries: &'a [Symmetry],
}

impl Pen<'_> {
    /// One try at a clue that has to do with `cell`.
    pub fn draw(&self, cell: Cell, rng: &mut dyn Rng) -> Option<Clue> {
        let ClueKind::Rule(kind) = self.kind else { return self.clue(&[cell], rng) };
        let (straight, slanted) = (*STRAIGHT.choose(rng)?, *SLANTED.choose(rng)?);
        let cells = match kind.figure {
            _ if self.shape().is_extra(cell) => return None,
            Figure::Line(..) | Figure::PillLine(..) => {
                return self.line(vec![cell], rng.random(), rng);
            }
            Figure::Patch(fewest, most) => self.patch(cell, self.sizes(fewest, most), rng)?,
            Figure::Strip(fewest, most) => {
                let size = rng.random_range(self.sizes(fewest, most));
                self.ray(cell, straight).get(..size)?.to_vec()
            }
            Figure::Twins(fewest, most) => {
                let mut cells = self.patch(cell, self.sizes(fewest, most), rng)?;
                let shift = step_between(cell, self.shape().grid_cells().choose(rng)?);
                for place in 0..cells.len() {
                    cells.push(self.moved(cells[place], shift)?);
                }
                cells
            }
            Figure::Cell | Figure::Summit => vec![cell],
            Figure::Scatter => self.scatter(rng),
            Figure::Edge => vec![cell, self.moved(cell, straight)?],
            Figure::Corner => {
                let steps = [(0, 0), (slanted.0, 0), (0, slanted.1), slanted];
                steps.into_iter().map(|step| self.moved(cell, step)).collect::<Option<_>>()?
            }
            Figure::Outside | Figure::Beside => self.right_across(cell, straight)?,
            Figure::Diagonal => self.right_across(cell, slanted)?,
            Figure::Whole => Vec::new(),
        };
        self.clue(&cells, rng)
    }

    /// One try at making the line on `cells` longer, at either end.
    pub fn lengthen(&self, cells: &[Cell], rng: &mut dyn Rng) -> Option<Clue> {
        let (mut path, is_backwards) = (cells.to_vec(), rng.random());
        if is_backwards {
            path.reverse();
        }
        self.line(path, is_backwards, rng)
    }

    /// Walks on from `path`, by steps that keep the rule where there are any, and gives the longest
    /// stretch that keeps it. A rule such as an arrow's can hold again further on.
    fn line(&self, mut path: Vec<Cell>, is_backwards: bool, rng: &mut dyn Rng) -> Option<Clue> {
        let ClueKind::Rule(kind) = self.kind else { return None };
        let (Figure::Line(fewest, most) | Figure::PillLine(fewest, most)) = kind.figure else {
            return None;
        };
        let (length, mut longest) = (rng.random_range(self.sizes(fewest, most)), None);
        while path.len() < length {
            let mut chosen = None;
            for next in self.next_cells(&path, rng) {
                let mut cells = [&path[..], &[next]].concat();
                if is_backwards {
                    cells.reverse();
                }
                let Some(images) = self.placed(&cells) else { continue };
                chosen = chosen.or(Some(next));
                if let Some(clue) = self.fitted(&images, rng) {
                    (chosen, longest) = (Some(next), (cells.len() >= fewest).then_some(clue));
                    break;
                }
            }
            let Some(next) = chosen else { break };
            path.push(next);
        }
        longest
    }

    /// Where `path` can go without a sharp turn, and without touching itself. The order is random,
    /// and favours plain shapes.
    fn next_cells(&self, path: &[Cell], rng: &mut dyn Rng) -> Vec<Cell> {
        let Some((&last, earlier)) = path.split_last() else { return Vec::new() };
        let onward = earlier.last().map(|&before| step_between(before, last));
        let mut lots = Vec::new();
        for step in STRAIGHT.into_iter().chain(SLANTED) {
            let Some(next) = self.moved(last, step) else { continue };
            // The cells on either side of a right angle touch at a corner.
            let is_clear = |(back, &cell): (usize, &Cell)| {
                !cell.touches(next) || back == 0 && SLANTED.contains(&step_between(cell, next))
            };
            if earlier.iter().rev().enumerate().all(is_clear) {
                let weight = if STRAIGHT.contains(&step) { STRAIGHT_WEIGHT } else { 1 }
                    * if onward == Some(step) { ONWARD_WEIGHT } else { 1 };
                lots.extend((0..weight).map(|_| next));
            }
        }
        lots.shuffle(rng);
        let mut cells = Vec::new();
        for cell in lots {
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        cells
    }

    fn patch(
        &self,
        cell: Cell,
        sizes: RangeInclusive<usize>,
        rng: &mut dyn Rng,
    ) -> Option<Vec<Cell>> {
        let mut cells = vec![cell];
        for _ in 1..rng.random_range(sizes.clone()) {
            let around = cells.iter().flat_map(|&cell| STRAIGHT.map(|step| self.moved(cell, step)));
            let is_free = |next: &Cell| !cells.contains(next) && self.placed(&[*next]).is_some();
            let Some(next) = around.flatten().filter(is_free).choose(rng) else { break };
            cells.push(next);
        }
        sizes.contains(&cells.len()).then_some(cells)
    }

    /// For each of a few digits, as many cells that may hold it as its value. Their images join them.
    fn scatter(&self, rng: &mut dyn Rng) -> Vec<Cell> {
        let (shape, mut cells) = (self.shape(), Vec::new());
        let mut free =
            Vec::from_iter(shape.grid_cells().filter(|&it| self.placed(&[it]).is_some()));
        free.shuffle(rng);
        for digit in shape.digits().into_iter().filter(|_| rng.random_ratio(1, 3)) {
            let holders = free.extract_if(.., |cell| self.canvas.marks[*cell].contains(digit));
            cells.extend(holders.take(shape.value(digit) as usize));
        }
        let mut cells = sorted(figure_images(&cells, shape, self.symmetries).concat());
        cells.dedup();
        cells
    }

    /// The line of cells through `cell`, from one edge of the board to the other.
    fn right_across(&self, cell: Cell, step: Step) -> Option<Vec<Cell>> {
        let first = self.ray(cell, (-step.0, -step.1)).pop()?;
        Some(self.ray(first, step)).filter(|cells| cells.len() > 1)
    }

    fn ray(&self, cell: Cell, step: Step) -> Vec<Cell> {
        successors(Some(cell), |&cell| self.moved(cell, step)).collect()
    }

    fn moved(&self, cell: Cell, (down, right): Step) -> Option<Cell> {
        let row = cell.row().checked_add_signed(down)?;
        self.shape().grid_cell(row, cell.column().checked_add_signed(right)?)
    }

    /// The sizes on this board of a figure that has these in a 9×9.
    fn sizes(&self, fewest: usize, most: usize) -> RangeInclusive<usize> {
        fewest..=(most * self.shape().digit_count().min(LARGEST_SCALE)).div_ceil(9).max(fewest)
    }

    fn shape(&self) -> Shape {
        self.canvas.marks.shape()
    }

    fn clue(&self, cells: &[Cell], rng: &mut dyn Rng) -> Option<Clue> {
        self.fitted(&self.placed(cells)?, rng)
    }

    /// `cells` and their images, if there is room for them all. An image may be the figure itself.
    fn placed(&self, cells: &[Cell]) -> Option<Vec<Vec<Cell>>> {
        let (mut images, mut taken) = (Vec::<Vec<Cell>>::new(), Vec::new());
        for image in figure_images(cells, self.shape(), self.symmetries) {
            let spots = spots(self.kind, &image);
            let is_same = |other: &Vec<Cell>| image.iter().all(|cell| other.contains(cell));
            if spots.iter().all(|spot| taken.contains(spot)) && images.iter().any(is_same) {
                continue;
            }
            for spot in spots {
                if taken.contains(&spot) || !self.room.has(spot, self.lifted) {
                    return None;
                }
                taken.push(spot);
            }
            images.push(image);
        }
        Some(images)
    }

    fn fitted(&self, images: &[Vec<Cell>], rng: &mut dyn Rng) -> Option<Clue> {
        let mut clue = Clue { kind: self.kind, rules: Vec::new(), givens: Vec::new() };
        for cells in images {
            match self.kind {
                ClueKind::Rule(kind) => clue.rules.push(kind.fitted(cells, self.canvas, rng)?),
                ClueKind::Given => {
                    let digit = self.canvas.marks[cells[0]].into_iter().choose(rng)?;
                    clue.givens.push(Candidate::new(cells[0], digit));
                }
            }
        }
        Some(clue)
    }
}

fn step_between(from: Cell, to: Cell) -> Step {
    (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize)
}
