//! The rules without which a puzzle keeps its one solution.

use std::collections::{BTreeMap, BTreeSet};

use super::dig::is_large;
use super::symmetry::Symmetry;
use crate::base::budget::{Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Grid, Shape};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::Run;

/// Regions are part of the grid, and fog changes no solution, so neither is ever called needless.
pub(super) fn can_go(rule: &Rule) -> bool {
    rule.grid_size().is_none() && !rule.is_fog()
}

/// `puzzle` as it would read with the lines of `rules` deleted, if it then has `solution` alone.
pub(super) fn spared(
    run: &mut Run,
    puzzle: &Puzzle,
    solution: &Grid,
    rules: &[&Rule],
) -> Result<Option<Puzzle>, Stop> {
    run.budget.poll()?;
    let others = puzzle.rules().iter().filter(|other| !rules.contains(other)).cloned().collect();
    let rest = Rules::new(puzzle.shape(), others).and_then(|it| puzzle.clone().with_rules(it));
    // Under a negative rule, to take out a dot forbids what the dot demanded.
    let Some(rest) = rest.ok().filter(|rest| rest.rules().hold(solution)) else { return Ok(None) };
    Ok((!run.has_second_solution(&rest, solution)?).then_some(rest))
}

/// Tries once to delete each orbit of rules. Returns whether every question was answered, since
/// above 9×9 each has a limit. After a [`Stop`], the puzzle still has its one solution.
pub(super) fn drop_rules(
    run: &mut Run,
    puzzle: &mut Puzzle,
    solution: &Grid,
    symmetry: Symmetry,
) -> Result<bool, Stop> {
    let (shape, rules, mut is_settled) = (puzzle.shape(), puzzle.rules().clone(), true);
    let effort = if is_large(shape) { limits::MINIMIZE_PER_CLUE } else { Effort::UNLIMITED };
    for orbit in orbits(&rules, shape, symmetry) {
        match run.within(effort, |run| spared(run, puzzle, solution, &orbit))? {
            Some(Some(rest)) => *puzzle = rest,
            Some(None) => {}
            None => is_settled = false,
        }
    }
    Ok(is_settled)
}

/// The rules that must go together, in the order in which they are tried: from the last to the
/// first, but with those for the whole grid at the end, since they give a puzzle its kind.
fn orbits(rules: &Rules, shape: Shape, symmetry: Symmetry) -> Vec<Vec<&Rule>> {
    let (mut orbits, mut places) = (Vec::<Vec<&Rule>>::new(), BTreeMap::new());
    for rule in rules.iter().filter(|rule| can_go(rule)) {
        let cells = rule.cells_on(shape);
        let place = match symmetry == Symmetry::None || cells.is_empty() {
            true => orbits.len(),
            false => *places.entry(least_image(&cells, shape, symmetry)).or_insert(orbits.len()),
        };
        match orbits.get_mut(place) {
            Some(orbit) => orbit.push(rule),
            None => orbits.push(vec![rule]),
        }
    }
    orbits.reverse();
    orbits.cold_sort_by_key(|orbit| orbit[0].cells_on(shape).is_empty());
    orbits
}

/// A set that is the same for `cells` and for every place to which `symmetry` carries them.
fn least_image(cells: &[Cell], shape: Shape, symmetry: Symmetry) -> Option<BTreeSet<Cell>> {
    symmetry.images_of_set(shape, cells.iter().copied().collect()).into_iter().min()
}
