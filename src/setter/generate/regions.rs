//! The regions of a new jigsaw.
//!
//! Cells are gathered into as many patches as there are digits. Simulated annealing then moves one
//! cell at a time across a wall, until the patches are of one size. Such [`random`] regions are then
//! searched for a solution. Where that is too hard, the solution comes first and the regions are
//! [`fitted_to`] it.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::patchwork::Patchwork;
use crate::base::budget::{Budget, Stop};
use crate::grid::{Cell, Grid, Shape};
use crate::model::Model;
use crate::puzzle::Rule;
use crate::setter::symmetry::Symmetry;

/// A move that adds to the cost is taken with this chance for each unit that it adds.
const UPHILL_CHANCE: (u32, u32) = (3, 4);

/// In each round, a region of the wrong size costs more. The first rounds only mix the layout.
const MIXING_ROUNDS: usize = 4;
const ROUNDS: usize = 12;
/// The moves that each round tries for each cell.
const MOVES_PER_CELL: usize = 4;

/// Few trades keep both regions connected, so many are tried.
const TRADES_PER_CELL: usize = 40;

/// The rule that puts each cell in its region. The regions are of one size, and numbered from 0.
pub(super) fn rule(shape: Shape, region_of: impl Fn(Cell) -> usize) -> Rule {
    let numbers = Vec::from_iter(shape.cells().map(|cell| region_of(cell) as i32));
    Rule::new("regions", &numbers, &[]).expect("there is a number for each cell")
}

/// Connected regions with `symmetry`, unless this try finds none. They may have no solution.
pub(super) fn random(
    shape: Shape,
    symmetry: Symmetry,
    budget: &mut Budget,
    rng: &mut impl Rng,
) -> Result<Option<Rule>, Stop> {
    let Some(layout) = gather(shape, symmetry, budget, rng)? else { return Ok(None) };
    Ok(anneal(shape, layout, budget, rng)?.map(|layout| rule_of(shape, &layout)))
}

/// Connected regions that a `solution` with boxes keeps too. They start as the boxes, and then
/// neighbours trade cells that hold the same digit. They have no symmetry.
pub(super) fn fitted_to(
    solution: &Grid,
    budget: &mut Budget,
    rng: &mut impl Rng,
) -> Result<Rule, Stop> {
    let shape = solution.shape();
    let cells = Vec::from_iter(shape.cells());
    let mut layout = Patchwork::new(shape, Symmetry::None);
    for &cell in &cells {
        budget.watch(cells.len())?;
        for other in shape.neighbours(cell).filter(|&it| !Model::plain(shape).has_wall(cell, it)) {
            layout.join(cell, other);
        }
    }
    for _ in 0..TRADES_PER_CELL * cells.len() {
        budget.watch(cells.len())?;
        let cell = cells[rng.random_range(0..cells.len())];
        if let Some(traded) = trade(&layout, solution, cell, rng) {
            layout = traded;
        }
    }
    Ok(rule_of(shape, &layout))
}

/// Gives `cell` to the region across a wall, for the cell of that region with the same digit.
fn trade(layout: &Patchwork, solution: &Grid, cell: Cell, rng: &mut impl Rng) -> Option<Patchwork> {
    let host = layout.across_walls(cell).choose(rng)?;
    let twin = layout.patch_of(host).into_iter().find(|&it| solution[it] == solution[cell])?;
    let home = layout.patch_of(cell);
    let twin_host = layout.across_walls(twin).find(|it| home.contains(it))?;
    let mut traded = layout.clone();
    traded.hand_over(cell, host);
    traded.hand_over(twin, twin_host);
    let is_whole = |cell| traded.patch_of(cell).len() == home.len();
    (is_whole(cell) && is_whole(twin)).then_some(traded)
}

fn rule_of(shape: Shape, layout: &Patchwork) -> Rule {
    let patches = layout.patches();
    rule(shape, |cell| patches.iter().take_while(|patch| !patch.contains(&cell)).count())
}

/// Joins a smallest patch to its smallest neighbour, until there is one patch for each digit. Under
/// a symmetry several joins are made at once, which can pass that number by.
fn gather(
    shape: Shape,
    symmetry: Symmetry,
    budget: &mut Budget,
    rng: &mut impl Rng,
) -> Result<Option<Patchwork>, Stop> {
    let mut layout = Patchwork::new(shape, symmetry);
    loop {
        budget.watch(shape.cell_count())?;
        let mut patches = layout.patches();
        if patches.len() <= shape.digit_count() {
            return Ok((patches.len() == shape.digit_count()).then_some(layout));
        }
        patches.shuffle(rng);
        let smallest = patches.iter().min_by_key(|patch| patch.len()).expect("there are patches");
        let walls = |&cell: &Cell| layout.across_walls(cell).map(move |other| (cell, other));
        let mut walls: Vec<_> = smallest.iter().flat_map(walls).collect();
        walls.shuffle(rng);
        let wall = walls.iter().min_by_key(|wall| layout.patch_of(wall.1).len());
        let &(cell, other) = wall.expect("one of several patches has a wall");
        layout.join(cell, other);
    }
}

/// What is wrong with a layout.
#[derive(Clone, Copy)]
struct Flaws {
    /// The sum of the squares of the errors in the sizes of the regions.
    misfit: usize,
    /// Published regions are compact, and so have few walls.
    walls: usize,
}

impl Flaws {
    /// The flaws of `layout`, or `None` unless it has one patch for each digit.
    fn of(shape: Shape, layout: &Patchwork) -> Option<Self> {
        let (patches, size) = (layout.patches(), shape.digit_count());
        let misfit = patches.iter().map(|patch| patch.len().abs_diff(size).pow(2)).sum();
        (patches.len() == size).then(|| Self { misfit, walls: layout.wall_count() })
    }

    fn cost(self, round: usize) -> usize {
        round * self.misfit + self.walls
    }
}

fn anneal(
    shape: Shape,
    mut layout: Patchwork,
    budget: &mut Budget,
    rng: &mut impl Rng,
) -> Result<Option<Patchwork>, Stop> {
    let cells = Vec::from_iter(shape.cells());
    // A move is made this many times over, and so is its cost.
    let copies = layout.images(Cell::new(0, 1)).count();
    let Some(mut flaws) = Flaws::of(shape, &layout) else { return Ok(None) };
    for round in 1..=ROUNDS {
        for _ in 0..MOVES_PER_CELL * cells.len() / copies {
            if flaws.misfit == 0 && round > MIXING_ROUNDS {
                return Ok(Some(layout));
            }
            budget.watch(cells.len())?;
            let cell = *cells.choose(rng).expect("a grid has cells");
            let Some(other) = layout.across_walls(cell).choose(rng) else { continue };
            let mut moved = layout.clone();
            moved.hand_over(cell, other);
            let Some(after) = Flaws::of(shape, &moved) else { continue };
            let rise = after.cost(round).saturating_sub(flaws.cost(round)) / copies;
            if (0..rise).all(|_| rng.random_ratio(UPHILL_CHANCE.0, UPHILL_CHANCE.1)) {
                (layout, flaws) = (moved, after);
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::setter::generate::cages::{Cages, Grain, uncaged_cells};
    use crate::setter::generate::solution;

    #[test]
    fn drawing_regions_or_cages_stops_at_the_deadline() {
        let (shape, rng) = (Shape::new(4, 4).unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
        let expired = || Budget::new(Some(Duration::ZERO), None);
        let solution = solution::random(shape, rng);
        assert_eq!(random(shape, Symmetry::None, &mut expired(), rng), Err(Stop::Timeout));
        assert_eq!(fitted_to(&solution, &mut expired(), rng), Err(Stop::Timeout));

        let solved = solution::random(Shape::new(5, 5).unwrap(), rng).into();
        let (uncaged, grain) = (uncaged_cells(&solved), Grain::usual_plus(0));
        let cages = Cages::new(&solved, &uncaged, Symmetry::None, grain, &mut expired(), rng);
        assert_eq!(cages.err(), Some(Stop::Timeout));
    }
}
