//! What follows about the cells among a step's premises from asking where their digits can go.
//!
//! A search would repeat the whole argument for each way to give digits to the letters. Here the
//! digit of a cell stays unknown, and must turn up in each house that the premises name.

use super::state::CheckerState;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits::{LETTERED_CELLS, LETTERING_SIGHTINGS};
use crate::grid::{Candidate, Cell, DigitSet, Item};

/// The candidates of the cells among `premises` that this shows to be false.
pub(super) fn ruled_out(
    state: &CheckerState,
    premises: &[Item],
    budget: &mut Budget,
) -> Result<Vec<Candidate>, Stop> {
    let (model, shape) = (state.model(), state.filled().shape());
    let (mut cells, mut houses) = (Vec::new(), Vec::new());
    for &premise in premises {
        match premise {
            Item::Cell(cell) => cells.push(cell),
            Item::House(house, _) if houses.contains(&house) => {}
            Item::House(house, _) => houses.push(house),
        }
    }
    if shape.cell_count() > LETTERED_CELLS || cells.len() > 2 * LETTERING_SIGHTINGS {
        return Ok(Vec::new());
    }
    houses.retain(|&house| {
        let items = shape.digits().into_iter().map(|digit| Item::House(house, digit));
        items
            .into_iter()
            .all(|it| premises.contains(&it) || state.count(model.item_index(it)).is_none())
    });
    let options =
        |cell| state.open_digits(cell).into_iter().map(move |digit| Candidate { cell, digit });
    let mut known = Classes::new(state);
    for (&one, &other) in cells.iter().flat_map(|one| cells.iter().map(move |other| (one, other))) {
        if options(one)
            .all(|a| options(other).all(|b| a.digit == b.digit || state.are_rivals(a, b)))
        {
            known.is_one_of(shape.cell_index(one), &[shape.cell_index(other)]);
        }
    }
    let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| shape.cell_index(it)));
    let houses = Vec::from_iter(houses.iter().map(|&house| indices(model.cells_of(house))));
    loop {
        budget.spend(Effort::steps((cells.len() * houses.len() * shape.cell_count()) as u64))?;
        let before = known.clone();
        for cell in indices(&cells) {
            for house in &houses {
                let places = house.iter().copied().filter(|&it| !known.differ(cell, it));
                known.is_one_of(cell, &Vec::from_iter(places));
            }
        }
        if known == before {
            // If a letter can be no digit, there is no solution, and so every candidate is false.
            let is_broken = indices(&cells).iter().any(|&cell| known.digits_of(cell).is_empty());
            let is_lost = |it: &Candidate| {
                is_broken || !known.digits_of(shape.cell_index(it.cell)).contains(it.digit)
            };
            return Ok(cells.iter().flat_map(|&cell| options(cell)).filter(is_lost).collect());
        }
    }
}

/// The cells, in classes that hold one digit. A class goes by the index of one of its cells.
#[derive(Clone, PartialEq)]
struct Classes {
    of_cell: Vec<usize>,
    digits: Vec<DigitSet>,
    are_apart: Vec<Vec<bool>>,
}

impl Classes {
    fn new(state: &CheckerState) -> Self {
        let (shape, marks) = (state.filled().shape(), state.marks());
        let seen_from = |cell| shape.cells().map(|other| state.sees(cell, other)).collect();
        Self {
            of_cell: (0..shape.cell_count()).collect(),
            digits: shape.cells().map(|cell| marks[cell]).collect(),
            are_apart: shape.cells().map(seen_from).collect(),
        }
    }

    fn digits_of(&self, cell: usize) -> DigitSet {
        self.digits[self.of_cell[cell]]
    }

    fn differ(&self, one: usize, other: usize) -> bool {
        self.are_apart[self.of_cell[one]][self.of_cell[other]]
            || (self.digits_of(one) & self.digits_of(other)).is_empty()
    }

    /// Takes in that one of `places` has the digit of `cell`.
    fn is_one_of(&mut self, cell: usize, places: &[usize]) {
        let class = self.of_cell[cell];
        let offered = places.iter().fold(DigitSet::EMPTY, |all, &it| all | self.digits_of(it));
        self.digits[class] &= offered;
        for other in 0..self.of_cell.len() {
            if places.iter().all(|&place| self.differ(place, other)) {
                let other = self.of_cell[other];
                (self.are_apart[class][other], self.are_apart[other][class]) = (true, true);
            }
        }
        if let &[place] = places {
            let old = self.of_cell[place];
            self.of_cell.iter_mut().filter(|it| **it == old).for_each(|it| *it = class);
        }
    }
}
