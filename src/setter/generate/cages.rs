//! The cages of a new killer.
//!
//! They are laid over a solution. While the puzzle has another solution too, a few cages where the
//! two differ are laid again, so that this *rival* breaks one of them. A puzzle that is too hard is eased in
//! the same way, where the steps that it may need run out. One that is too easy is hardened by
//! changes anywhere.

use std::cmp::Reverse;
use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::patchwork::Patchwork;
use crate::base::budget::{Budget, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, DigitSet, Grid, Marks};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::setter::demand::Demand;
use crate::setter::overlaps;
use crate::setter::symmetry::Symmetry;
use crate::solve::{Run, Verdict};

/// How large cages tend to be: the chance in 100 that one of two or more cells grows by another.
#[derive(Clone, Copy)]
pub(super) struct Grain(u32);

impl Grain {
    /// The grain of everyday published killers, made coarser by `steps`. Coarser is harder.
    pub fn usual_plus(steps: isize) -> Self {
        Self((30 + 10 * steps).clamp(0, 60) as u32)
    }
}

/// Few published cages are larger.
const LARGEST: usize = 6;

/// How often a cage would rather stay in its box or region, which two of three published ones do.
const STAYING_CHANCE: (u32, u32) = (1, 4);

/// How many ways to lay some cages again are tried, for each number of cages.
const WAYS_TO_LAY: usize = 8;
/// The most neighbouring cages that are laid again with the one at fault.
const MOST_NEIGHBOURS: usize = 4;

/// Easing or interlocking ends when so many changes in a row have not helped.
const PATIENCE: usize = 150;

#[derive(Clone)]
pub(super) struct Cages<'a> {
    /// The solution, under the other rules of the puzzle.
    solved: &'a Puzzle,
    /// The cells that those rules leave without a cage.
    uncaged: &'a [Cell],
    grain: Grain,
    layout: Patchwork,
}

/// The cells of the grids that are in no cage of `puzzle`, in order.
pub(super) fn uncaged_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let cages = puzzle.rules().iter().filter(|rule| rule.name() == "cage");
    let caged: HashSet<_> = cages.flat_map(Rule::cells).collect();
    puzzle.shape().grid_cells().filter(|cell| !caged.contains(cell)).collect()
}

impl<'a> Cages<'a> {
    /// Covers the `uncaged` cells. The cages have `symmetry` if those cells do.
    pub fn new(
        solved: &'a Puzzle,
        uncaged: &'a [Cell],
        symmetry: Symmetry,
        grain: Grain,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Result<Self, Stop> {
        let shape = solved.shape();
        let is_uncaged = |cell| uncaged.binary_search(&cell).is_ok();
        let symmetry = if symmetry.keeps(shape, is_uncaged) { symmetry } else { Symmetry::None };
        let mut cages = Self { solved, uncaged, grain, layout: Patchwork::new(shape, symmetry) };
        let mut loose = uncaged.to_vec();
        loose.shuffle(rng);
        while cages.lay_next(&mut loose, rng) {
            budget.watch(loose.len())?;
        }
        Ok(cages)
    }

    /// The solution, with these cages among its rules.
    pub fn solved(&self) -> Puzzle {
        self.puzzle().with_givens(self.solved.givens().clone())
    }

    /// The puzzle with these cages, and no givens.
    fn puzzle(&self) -> Puzzle {
        let shape = self.solved.shape();
        let mut rules = Vec::from_iter(self.solved.rules().iter().cloned());
        for mut cage in self.layout.patches().into_iter().filter(|it| self.is_ours(it[0])) {
            cage.sort_unstable();
            let total = total(self.solved.givens(), &cage).expect("the digits of a cage differ");
            rules.push(Rule::new("cage", &[total], &cage).expect("a cage has cells"));
        }
        let puzzle = |rules| Puzzle::from(Grid::empty(shape)).with_rules(rules);
        Rules::new(shape, rules).and_then(puzzle).expect("the cages fit the grid")
    }

    /// Changes cages until they leave one solution. Returns whether that was shown.
    pub fn make_unique(&mut self, run: &mut Run, rng: &mut impl Rng) -> Result<bool, Stop> {
        let solution = self.solved.givens();
        let mut rivals = Vec::new();
        while rivals.len() < solution.shape().cell_count() {
            run.budget.poll()?;
            let puzzle = self.puzzle();
            let found = run.within(limits::GENERATE_PROOF, |run| run.solutions(&puzzle, 2))?;
            let Some(found) = found else { break };
            let Some(rival) = found.into_iter().find(|it| it != solution) else { return Ok(true) };
            let differs = |&cell: &Cell| rival[cell] != solution[cell];
            let differences = Vec::from_iter(self.uncaged.iter().copied().filter(differs));
            rivals.push(rival);
            // Earlier rivals count too, or the search could go round in a circle.
            let is_better = |cages: &Self| rivals.iter().rev().all(|rival| cages.rule_out(rival));
            let Some(better) = self.changes_near(&differences, rng).find(is_better) else { break };
            *self = better;
        }
        Ok(false)
    }

    /// Changes cages for as long as that takes the steps of `demand` further. Returns whether they
    /// then solve the puzzle.
    pub fn ease(
        &mut self,
        demand: &Demand,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Result<bool, Stop> {
        let spare = |marks: &Marks| marks.sets().iter().map(|it| it.len() - 1).sum::<usize>();
        let (mut left, mut failures) = (demand.left_open(&self.puzzle(), budget)?, 0);
        while spare(&left) > 0 && failures < PATIENCE {
            budget.poll()?;
            failures += 1;
            let open =
                Vec::from_iter(self.uncaged.iter().copied().filter(|&it| left[it].len() > 1));
            let is_new = |changed: &Self| !changed.layout.has_walls_of(&self.layout);
            let Some(changed) = self.changes_near(&open, rng).find(is_new) else { continue };
            let after = demand.left_open(&changed.puzzle(), budget)?;
            if spare(&after) < spare(&left) {
                failures = 0;
            }
            // A change that is only as good is taken too, since it leads to new places.
            if spare(&after) <= spare(&left) {
                (*self, left) = (changed, after);
            }
        }
        Ok(spare(&left) == 0)
    }

    /// Tries so many `changes`, and keeps each that leaves one solution and makes it no quicker to
    /// prove so. What a search finds harder, a player mostly does too, and a rating takes far longer.
    pub fn harden(
        &mut self,
        run: &mut Run,
        changes: usize,
        rng: &mut impl Rng,
    ) -> Result<(), Stop> {
        let mut most_nodes = 0;
        for nth in 0..changes {
            run.budget.poll()?;
            // The first turn only measures these cages.
            let changed = if nth == 0 {
                Some(self.clone())
            } else {
                self.changes_near(self.uncaged, rng).next()
            };
            let Some(changed) = changed else { continue };
            let (puzzle, before) = (changed.puzzle(), run.budget.work.nodes);
            let verdict = run.within(limits::GENERATE_PROOF, |run| run.verdict(&puzzle))?;
            let nodes = run.budget.work.nodes - before;
            if verdict == Some(Verdict::Unique) && nodes >= most_nodes {
                (*self, most_nodes) = (changed, nodes);
            }
        }
        Ok(())
    }

    /// Changes cages that leave one solution, and keeps them so, until no overlapping grid is solved
    /// alone or the changes stop helping. A cage that leaves a grid is of no use to it alone.
    pub fn interlock(&mut self, run: &mut Run, rng: &mut impl Rng) -> Result<(), Stop> {
        let (mut alone, mut failures) = (overlaps::solved_alone(run, &self.puzzle())?, 0);
        while let Some(grid) = alone.choose(rng).filter(|_| failures < PATIENCE) {
            run.budget.poll()?;
            failures += 1;
            let cells = Vec::from_iter(grid.cells().filter(|&cell| self.is_ours(cell)));
            let Some(changed) = self.changes_near(&cells, rng).next() else { continue };
            let puzzle = changed.puzzle();
            if grid.is_solved_alone(run, &puzzle)? {
                continue;
            }
            let after = overlaps::solved_alone(run, &puzzle)?;
            if after.len() < alone.len()
                && run.within(limits::GENERATE_PROOF, |run| run.verdict(&puzzle))?
                    == Some(Verdict::Unique)
            {
                (*self, alone, failures) = (changed, after, 0);
            }
        }
        Ok(())
    }

    /// Whether `grid` breaks some cage.
    fn rule_out(&self, grid: &Grid) -> bool {
        let solution = self.solved.givens();
        self.uncaged.iter().filter(|&&cell| grid[cell] != solution[cell]).any(|&cell| {
            let cage = self.layout.patch_of(cell);
            total(grid, &cage) != total(solution, &cage)
        })
    }

    /// Layouts that differ round one of `cells`, the smallest changes first. None has more cages of
    /// one cell, which are givens in all but name.
    fn changes_near(&self, cells: &[Cell], rng: &mut impl Rng) -> impl Iterator<Item = Self> {
        let lone_cells = self.lone_cells();
        (0..MOST_NEIGHBOURS * WAYS_TO_LAY)
            .filter_map(move |nth| {
                Some(self.laid_again(*cells.choose(rng)?, 1 + nth / WAYS_TO_LAY, rng))
            })
            .filter(move |changed| changed.lone_cells() <= lone_cells)
    }

    fn lone_cells(&self) -> usize {
        self.uncaged.iter().filter(|&&cell| self.layout.is_alone(cell)).count()
    }

    /// These cages, with that of `cell` and so many `neighbours` laid again.
    fn laid_again(&self, cell: Cell, neighbours: usize, rng: &mut impl Rng) -> Self {
        let mut cells = self.layout.patch_of(cell);
        for _ in 0..neighbours {
            let around = cells.iter().flat_map(|&cell| self.layout.across_walls(cell));
            let next = around.filter(|&it| self.is_ours(it) && !cells.contains(&it)).choose(rng);
            cells.extend(next.into_iter().flat_map(|next| self.layout.patch_of(next)));
        }
        let mut changed = self.clone();
        cells.iter().for_each(|&cell| changed.layout.cut_out(cell));
        let mut loose = cells.to_vec();
        loose.shuffle(rng);
        while changed.lay_next(&mut loose, rng) {}
        changed
    }

    /// Puts one of the `loose` cells in a cage, unless none is left. The most hemmed-in goes first,
    /// so that few are left over.
    fn lay_next(&mut self, loose: &mut Vec<Cell>, rng: &mut impl Rng) -> bool {
        let Some(next) = (0..loose.len()).min_by_key(|&at| self.room_around(loose[at])) else {
            return false;
        };
        let cell = loose.swap_remove(next);
        if self.grow(cell, rng) {
            while rng.random_ratio(self.grain.0, 100) && self.grow(cell, rng) {}
        } else {
            let mut hosts = Vec::from_iter(self.walls_of(cell));
            hosts.shuffle(rng);
            hosts.cold_sort_by_key(|&(_, host)| Reverse(self.layout.patch_of(host).len()));
            self.join_one_of(hosts);
        }
        loose.retain(|&cell| self.layout.is_alone(cell));
        true
    }

    /// How many of the neighbours of `cell` are alone.
    fn room_around(&self, cell: Cell) -> usize {
        let is_free = |&other: &Cell| self.layout.is_alone(other) && self.is_ours(other);
        self.layout.across_walls(cell).filter(is_free).count()
    }

    /// Adds a cell that is alone to the cage of `cell`, if one will fit.
    fn grow(&mut self, cell: Cell, rng: &mut impl Rng) -> bool {
        let is_free = |&(_, other): &(Cell, Cell)| self.layout.is_alone(other);
        let mut walls = Vec::from_iter(self.walls_of(cell).filter(is_free));
        walls.shuffle(rng);
        if rng.random_ratio(STAYING_CHANCE.0, STAYING_CHANCE.1) {
            walls.cold_sort_by_key(|&(_, other)| !self.solved.model().has_wall(cell, other));
        }
        self.join_one_of(walls)
    }

    /// The cells on either side of each wall that the cage of `cell` could lose.
    fn walls_of(&self, cell: Cell) -> impl Iterator<Item = (Cell, Cell)> {
        let walls = |inner| self.layout.across_walls(inner).map(move |outer| (inner, outer));
        self.layout.patch_of(cell).into_iter().flat_map(walls).filter(|wall| self.is_ours(wall.1))
    }

    /// Takes down the last of `walls` that leaves fit cages, if any does.
    fn join_one_of(&mut self, walls: Vec<(Cell, Cell)>) -> bool {
        for (inner, outer) in walls.into_iter().rev() {
            let mut joined = self.layout.clone();
            joined.join(inner, outer);
            let is_fit = |image| {
                let cage = joined.patch_of(image);
                cage.len() <= LARGEST && total(self.solved.givens(), &cage).is_some()
            };
            if joined.images(inner).all(is_fit) {
                self.layout = joined;
                return true;
            }
        }
        false
    }

    fn is_ours(&self, cell: Cell) -> bool {
        self.uncaged.binary_search(&cell).is_ok()
    }
}

/// What the digits of `cage` add up to in a full `grid`, unless one repeats.
fn total(grid: &Grid, cage: &[Cell]) -> Option<i32> {
    let digits: DigitSet = cage.iter().filter_map(|&cell| grid[cell]).collect();
    (digits.len() == cage.len()).then(|| digits.into_iter().map(|it| grid.shape().value(it)).sum())
}
