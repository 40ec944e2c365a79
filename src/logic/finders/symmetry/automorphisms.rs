//! The search for the symmetries of a puzzle's candidates.
//!
//! It chooses what the first row becomes, then the first column, then the second row, and so on. Each
//! cell where two such lines cross must match its image, which narrows what each digit can become.
//! Unlike the search for a canonical form, it sees pencil marks, and takes a grid of any size.

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Cell, DigitSet, HouseKind, Marks};
use crate::logic::step::Automorphism;
use crate::model::{Constraint, Model};

/// Positions in the arrays that hold something for the rows and something for the columns.
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// The symmetries that keep `allowed` and every rule, but for the one that changes nothing.
pub(super) fn all(
    model: &Model,
    allowed: &Marks,
    budget: &mut Budget,
) -> Result<Vec<Automorphism>, Stop> {
    let (shape, size) = (model.shape(), model.shape().digit_count());
    // To rename digits could break any constraint but those that `allowed` already holds.
    let is_in_marks = |it: &Constraint| matches!(it, Constraint::Allowed { .. });
    if !shape.is_single_grid() || !model.constraints().iter().all(is_in_marks) {
        return Ok(Vec::new());
    }
    let has_boxes = !model.houses_of_kind(HouseKind::Box).is_empty();
    let widths = if has_boxes { [shape.box_rows(), shape.box_columns()] } else { [1, 1] };
    let mut weights = [vec![0; size], vec![0; size]];
    for cell in shape.cells() {
        let weight = allowed[cell].len().pow(3);
        weights[ROWS][cell.row()] += weight;
        weights[COLUMNS][cell.column()] += weight;
    }
    let (images, found) = Default::default();
    let mut search = Search { model, allowed, widths, weights, transposes: false, images, found };
    budget.within(limits::SYMMETRIES, |budget| {
        let any_name = vec![shape.digits(); size];
        search.extend(&any_name, budget)?;
        search.transposes = true;
        if widths[ROWS] == widths[COLUMNS] { search.extend(&any_name, budget) } else { Ok(()) }
    })?;
    Ok(search.found)
}

struct Search<'a> {
    model: &'a Model,
    allowed: &'a Marks,
    /// How many rows make a band, and how many columns a stack.
    widths: [usize; 2],
    /// For each line, a number that its image must share. Few lines of a puzzle do so by chance.
    weights: [Vec<usize>; 2],
    transposes: bool,
    /// What the first rows and the first columns become.
    images: [Vec<usize>; 2],
    found: Vec<Automorphism>,
}

impl Search<'_> {
    /// Tries each image for the next line. `names` holds what each digit can still become.
    fn extend(&mut self, names: &[DigitSet], budget: &mut Budget) -> Result<(), Stop> {
        let size = names.len();
        if self.images[COLUMNS].len() == size {
            return self.finish(names, budget);
        }
        let axis =
            if self.images[ROWS].len() > self.images[COLUMNS].len() { COLUMNS } else { ROWS };
        for image in 0..size {
            if self.can_be_next(axis, image) {
                budget.spend(Effort::steps((size * size) as u64))?;
                self.images[axis].push(image);
                if let Some(names) = self.narrowed(names, axis) {
                    self.extend(&names, budget)?;
                }
                self.images[axis].pop();
            }
        }
        Ok(())
    }

    /// Whether the next line of `axis` can become `image`. A band or a stack must stay together.
    fn can_be_next(&self, axis: usize, image: usize) -> bool {
        let (earlier, width) = (&self.images[axis], self.widths[axis]);
        let (line, new_axis) = (earlier.len(), if self.transposes { 1 - axis } else { axis });
        self.weights[axis][line] == self.weights[new_axis][image]
            && !earlier.contains(&image)
            && (line % width == 0 || earlier[line - 1] / width == image / width)
    }

    /// What is left of `names` by the cells of the last line of `axis`, unless a digit has no name left.
    fn narrowed(&self, names: &[DigitSet], axis: usize) -> Option<Vec<DigitSet>> {
        let ([rows, columns], mut names) = (&self.images, names.to_vec());
        let line = self.images[axis].len() - 1;
        for across in 0..self.images[1 - axis].len() {
            let (row, column) = if axis == ROWS { (line, across) } else { (across, line) };
            let image = match self.transposes {
                true => Cell::new(columns[column], rows[row]),
                false => Cell::new(rows[row], columns[column]),
            };
            let (before, after) = (self.allowed[Cell::new(row, column)], self.allowed[image]);
            for (digit, name) in self.model.shape().digits().into_iter().zip(&mut names) {
                *name = if before.contains(digit) { *name & after } else { *name - after };
            }
            if before.len() != after.len() || names.contains(&DigitSet::EMPTY) {
                return None;
            }
        }
        Some(names)
    }

    /// Keeps the map that is now complete, if cells that must differ still do so after it.
    fn finish(&mut self, names: &[DigitSet], budget: &mut Budget) -> Result<(), Stop> {
        // Two digits with the same places could be swapped, so with one solution each has its own name.
        let Some(digits) = names.iter().map(|name| name.single()).collect::<Option<Vec<_>>>()
        else {
            return Ok(());
        };
        let ([rows, columns], model) = (self.images.clone(), self.model);
        let map = Automorphism { transposes: self.transposes, rows, columns, digits };
        let mut cells = model.shape().cells();
        if DigitSet::from_iter(map.digits.iter().copied()).len() < names.len()
            || cells.clone().all(|cell| map.fixes(cell))
        {
            return Ok(());
        }
        budget.spend(Effort::steps((cells.len() * names.len()) as u64))?;
        let keeps_peers = |cell| {
            let new_peers = model.peers(map.cell(cell));
            model.peers(cell).iter().all(|&peer| new_peers.binary_search(&map.cell(peer)).is_ok())
        };
        if cells.all(keeps_peers) {
            self.found.push(map);
        }
        Ok(())
    }
}
