//! Finds more cells than digits to fill them, by a matching on each house (Hall's theorem).
//!
//! A search sees that thirteen cells have only twelve digits between them by trying every order of
//! the twelve, and clause learning does no better. This is the pigeonhole problem.

use super::singles::place_singles;
use crate::grid::{Cell, DigitSet, Grid, House, Marks, Shape};
use crate::model::Model;

/// Some cells of a house, which have fewer digits between them than there are cells.
pub(crate) struct Crowd {
    pub house: House,
    pub digits: DigitSet,
}

impl Crowd {
    /// The first crowd in a house. It has one cell more than it has digits.
    pub fn find(model: &Model, marks: &Marks) -> Option<Self> {
        model.houses().iter().find_map(|&house| {
            Some(Self { house, digits: scarce_digits(model.cells_of(house), marks)? })
        })
    }
}

/// Places singles, and returns `None` if they show a contradiction or leave a crowd.
pub(super) fn place_singles_and_match(model: &Model, marks: &mut Marks) -> Option<Grid> {
    let placed = place_singles(model, marks)?;
    let is_full = placed.digits().iter().all(Option::is_some);
    (is_full || !is_crowded(model, marks)).then_some(placed)
}

/// Whether singles and then matchings show that `marks` have no solution.
pub(super) fn is_hopeless(model: &Model, mut marks: Marks) -> bool {
    place_singles_and_match(model, &mut marks).is_none()
}

/// Whether a house or a distinct set has a crowd, or some rows have too few columns for a digit.
pub(super) fn is_crowded(model: &Model, marks: &Marks) -> bool {
    Crowd::find(model, marks).is_some()
        || model.distinct_sets().iter().any(|cells| scarce_digits(cells, marks).is_some())
        || has_crowded_digit(marks)
}

fn scarce_digits(cells: &[Cell], marks: &Marks) -> Option<DigitSet> {
    scarce_holes(cells.iter().map(|&cell| marks[cell].bits())).map(DigitSet::from_bits)
}

/// Whether the rows of some grid cannot each have their own column for some digit.
fn has_crowded_digit(marks: &Marks) -> bool {
    let (shape, length) = (marks.shape(), marks.shape().house_length());
    let is_crowded_in = |corner: &Cell, digit: usize| {
        let columns = |row: usize| {
            let first = shape.cell_index(Cell::new(corner.row() + row, corner.column()));
            let sets = marks.sets()[first..][..length].iter();
            sets.rev().fold(0, |columns, set| columns << 1 | set.bits() >> digit & 1)
        };
        scarce_holes((0..length).map(columns)).is_some()
    };
    let plan = shape.plan();
    let has_full_lines = plan.has_lines && (plan.rows, plan.columns) == (length, length);
    let mut corners = plan.corners.iter().filter(|_| has_full_lines);
    corners.any(|corner| (0..shape.digit_count()).any(|digit| is_crowded_in(corner, digit)))
}

/// Takes each pigeon as the set of holes that it accepts. If they cannot all have their own, it
/// returns some holes that more pigeons are confined to.
fn scarce_holes(mut pigeons: impl Iterator<Item = u64>) -> Option<u64> {
    let mut matching = Matching { tenants: [0; _], free: u64::MAX };
    pigeons.find_map(|pigeon| {
        let mut tried = 0;
        (!matching.seat(pigeon, &mut tried)).then_some(tried)
    })
}

struct Matching {
    /// The pigeon in each hole that is not free.
    tenants: [u64; Shape::MAX_SIZE],
    free: u64,
}

impl Matching {
    /// Seats `pigeon` along an augmenting path that avoids the holes already `tried`.
    fn seat(&mut self, pigeon: u64, tried: &mut u64) -> bool {
        if pigeon & self.free != 0 {
            let hole = (pigeon & self.free).trailing_zeros() as usize;
            self.free &= !(1 << hole);
            self.tenants[hole] = pigeon;
            return true;
        }
        while pigeon & !*tried != 0 {
            let hole = (pigeon & !*tried).trailing_zeros() as usize;
            *tried |= 1 << hole;
            if self.seat(self.tenants[hole], tried) {
                self.tenants[hole] = pigeon;
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn holes_are_scarce_exactly_when_some_set_of_them_has_too_many_pigeons() {
        let (mut random, mut crowded) = (ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..500 {
            let pigeons = [(); 6].map(|()| random.random_range(1..64) & random.random::<u64>());
            let confined = |holes: u64| pigeons.iter().filter(|&it| it & !holes == 0).count();
            let is_scarce = |holes: u64| confined(holes) > holes.count_ones() as usize;
            let found = scarce_holes(pigeons.into_iter());
            assert_eq!(found.is_some(), (0..64).any(is_scarce), "{pigeons:?}");
            assert!(found.is_none_or(is_scarce), "{pigeons:?}");
            crowded += usize::from(found.is_some());
        }
        assert!((10..490).contains(&crowded), "{crowded}");
    }
}
