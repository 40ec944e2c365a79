//! The search for two collections of equally many houses that the clues of a puzzle fit well.
//!
//! Add up the one collection, take away the other, and cancel what the sums of the rules can. The
//! fewer open cells are left, the better the fit. Neither way of searching is exhaustive.

use std::collections::HashSet;

use super::matching;
use super::relation::Relation;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Cell, House};
use crate::logic::finders::Position;
use crate::logic::step::{Balance, Matching, StatedSum, WeightedSum};

/// The most lines that are set against other houses, and the most sets of lines that are tried.
const MOST_LINES: usize = 4;
const MOST_STARTS: usize = 512;
/// So many of the best fits are kept.
const MOST_KEPT: usize = 96;
/// About what it costs to try one house in a collection.
const TRIAL_EFFORT: u64 = 400;

/// What two collections of houses give.
pub(super) struct Equivalence {
    /// That their totals match.
    pub totals: Relation,
    /// That their digits match, unless a cell counts twice or too many are left.
    pub digits: Option<[Matching; 2]>,
}

/// The equivalences that fit `position` best. Those with the fewest open cells come first.
pub(super) fn search(
    sums: &[(StatedSum, WeightedSum)],
    position: &Position,
    budget: &mut Budget,
) -> Result<Vec<Equivalence>, Stop> {
    let (model, length) = (position.model(), position.shape().house_length());
    if length > limits::LARGEST_GRID_WITH_AREAS {
        return Ok(Vec::new());
    }
    let search = Search::new(sums, position);
    let mut fits = vec![search.against_extremes()];
    for (family, lines) in sets_of_lines(model.parallel_lines()) {
        budget.spend(Effort::steps(TRIAL_EFFORT * (lines.len() * model.houses().len()) as u64))?;
        fits.extend(search.against_lines(&lines, family));
    }
    let count =
        |fit: &Fit, sign| fit.times[..search.house_count].iter().filter(|&&it| it == sign).count();
    fits.retain(|fit| (1..=2 * length as i32).contains(&fit.cost));
    fits.retain(|fit| count(fit, 1) > 0 && count(fit, 1) == count(fit, -1));
    // Cells that must be far from the average give a bound even if they are many.
    // Of the others, the best are those in which the clues account for the largest share.
    let open_share = |fit: &Fit| {
        let cells: i32 = search.houses_alone(fit).weights.iter().map(|it| it.abs()).sum();
        100 * fit.cost / cells.max(1)
    };
    let mut ranked =
        Vec::from_iter(fits.into_iter().map(|it| ((!it.is_extreme, open_share(&it)), it)));
    ranked.cold_sort_by_key(|it| it.0);
    let mut fits = Vec::from_iter(ranked.into_iter().map(|it| it.1));
    let mut known = HashSet::new();
    fits.retain(|fit| {
        let sign = fit.weights.iter().find(|&&it| it != 0).map_or(1, |it| it.signum());
        known.insert(Vec::from_iter(fit.weights.iter().map(|it| it * sign)))
    });
    fits.truncate(MOST_KEPT);
    fits.cold_sort_by_key(|fit| fit.cost);
    Ok(fits.iter().map(|fit| search.equivalence(fit)).collect())
}

/// Sets of two or more parallel lines, the smallest first, each after all the lines of its family.
fn sets_of_lines<'a>(
    families: impl Iterator<Item = &'a [House]>,
) -> Vec<(&'a [House], Vec<House>)> {
    let mut sets =
        Vec::from_iter(families.flat_map(|all| all.iter().map(move |&it| (all, vec![it]))));
    let (singles, mut next) = (sets.len(), 0);
    while sets.len() < singles + MOST_STARTS
        && let Some((family, lines)) = sets.get(next).filter(|it| it.1.len() < MOST_LINES).cloned()
    {
        let later = family.iter().filter(|&line| Some(line) > lines.last());
        sets.extend(later.map(|&line| (family, [&lines[..], &[line]].concat())));
        next += 1;
    }
    sets.split_off(singles)
}

/// Some houses and sums, added up.
#[derive(Clone)]
struct Fit {
    /// For each part of the search: 1 if it is added, -1 if it is taken away, and else 0.
    times: Vec<i32>,
    /// What that comes to in each cell.
    weights: Vec<i32>,
    /// The open cells that are left, each as often as it counts.
    cost: i32,
    /// Whether it sets the low sums against the high ones.
    is_extreme: bool,
}

struct Search<'a> {
    position: &'a Position,
    sums: &'a [(StatedSum, WeightedSum)],
    /// The weighted cells of each house, and then of each sum.
    parts: Vec<Vec<(usize, i32)>>,
    house_count: usize,
    /// For each house, the parts that are sums with a cell in it.
    crossing: Vec<Vec<usize>>,
    is_open: Vec<bool>,
}

impl<'a> Search<'a> {
    fn new(sums: &'a [(StatedSum, WeightedSum)], position: &'a Position) -> Self {
        let (model, shape) = (position.model(), position.shape());
        let term = |cell, weight| (shape.cell_index(cell), weight);
        let of_house = |&house| Vec::from_iter(model.cells_of(house).iter().map(|&it| term(it, 1)));
        let mut parts = Vec::from_iter(model.houses().iter().map(of_house));
        let (house_count, mut crossing) = (parts.len(), vec![Vec::new(); parts.len()]);
        for (_, sum) in sums {
            for &house in sum.terms.iter().flat_map(|it| model.house_indices(it.0)) {
                crossing[usize::from(house)].push(parts.len());
            }
            parts.push(sum.terms.iter().map(|it| term(it.0, it.1)).collect());
        }
        crossing.iter_mut().for_each(Vec::dedup);
        let is_open = shape.cells().map(|cell| position.placed()[cell].is_none()).collect();
        Self { position, sums, parts, house_count, crossing, is_open }
    }

    fn empty(&self) -> Fit {
        let (times, weights) = (vec![0; self.parts.len()], vec![0; self.is_open.len()]);
        Fit { times, weights, cost: 0, is_extreme: false }
    }

    /// What it would cost to add `part` so many more times.
    fn price(&self, fit: &Fit, part: usize, more: i32) -> i32 {
        let open = self.parts[part].iter().filter(|it| self.is_open[it.0]);
        open.map(|&(at, own)| (fit.weights[at] + more * own).abs() - fit.weights[at].abs()).sum()
    }

    fn add(&self, fit: &mut Fit, part: usize, more: i32) {
        fit.cost += self.price(fit, part, more);
        fit.times[part] += more;
        self.parts[part].iter().for_each(|&(at, own)| fit.weights[at] += more * own);
    }

    /// Takes `part` as often as costs least, and says whether that was a change.
    fn adjust(&self, fit: &mut Fit, part: usize) -> bool {
        let changes =
            [0, 1, -1].map(|times| times - fit.times[part]).into_iter().filter(|&it| it != 0);
        let best = changes.map(|more| (self.price(fit, part, more), more)).min();
        best.filter(|it| it.0 < 0).map(|(_, more)| self.add(fit, part, more)).is_some()
    }

    /// Adds or takes away a house, and lets the sums that cross it follow.
    fn add_house(&self, fit: &mut Fit, house: usize, sign: i32) {
        self.add(fit, house, sign);
        for &sum in &self.crossing[house] {
            self.adjust(fit, sum);
        }
    }

    /// Sets `lines` against as many houses outside their `family`, each the best that is left.
    fn against_lines(&self, lines: &[House], family: &[House]) -> Option<Fit> {
        let (model, mut fit) = (self.position.model(), self.empty());
        lines.iter().for_each(|&line| self.add_house(&mut fit, model.house_index(line), 1));
        let mut others = Vec::from_iter(0..self.house_count);
        others.retain(|&at| !family.contains(&model.houses()[at]));
        let mut trial = self.empty();
        for _ in lines {
            let best = (0..others.len()).min_by_key(|&at| {
                trial.times.copy_from_slice(&fit.times);
                trial.weights.copy_from_slice(&fit.weights);
                trial.cost = fit.cost;
                self.add_house(&mut trial, others[at], -1);
                trial.cost
            })?;
            self.add_house(&mut fit, others.remove(best), -1);
        }
        Some(fit)
    }

    /// Sets the sums that are below the average against those above it, and finds houses to match.
    fn against_extremes(&self) -> Fit {
        let (shape, mut fit) = (self.position.shape(), Fit { is_extreme: true, ..self.empty() });
        for (at, (_, sum)) in self.sums.iter().enumerate() {
            let cells: i32 = sum.terms.iter().map(|it| it.1).sum();
            let excess = 2 * sum.total - cells * (shape.lowest_value() + shape.highest_value());
            self.add(&mut fit, self.house_count + at, excess.signum());
        }
        // The houses go first, or else each sum would simply drop out again.
        for parts in [0..self.house_count, 0..self.parts.len()] {
            while parts.clone().filter(|&part| self.adjust(&mut fit, part)).count() > 0 {}
        }
        fit
    }

    fn houses_alone(&self, fit: &Fit) -> Fit {
        let mut bare = self.empty();
        for house in (0..self.house_count).filter(|&it| fit.times[it] != 0) {
            self.add(&mut bare, house, fit.times[house]);
        }
        bare
    }

    fn equivalence(&self, fit: &Fit) -> Equivalence {
        let (model, shape) = (self.position.model(), self.position.shape());
        let (of_houses, of_sums) = fit.times.split_at(self.house_count);
        let sums = counted(self.sums.iter().map(|it| it.0), of_sums);
        let balance = Balance {
            houses: counted(model.houses().iter().copied(), of_houses),
            cells: counted(shape.cells(), &fit.weights),
            total: sums.iter().map(|(sum, times)| sum.total * times).sum(),
            sums,
        };
        let cells = counted(shape.cells(), &self.houses_alone(fit).weights);
        let is_plain =
            cells.len() <= 5 * shape.house_length() && cells.iter().all(|it| it.1.abs() == 1);
        let side =
            |sign| -> Vec<Cell> { cells.iter().filter(|it| it.1 == sign).map(|it| it.0).collect() };
        let houses = balance.collections().filter(|_| is_plain);
        let digits = houses.map(|houses| matching::both_ways(houses, [1, -1].map(side)));
        Equivalence { totals: Relation::of_balance(balance, model), digits }
    }
}

/// Those of `things` whose weight is not 0, each with its weight.
fn counted<T>(things: impl Iterator<Item = T>, weights: &[i32]) -> Vec<(T, i32)> {
    things.zip(weights.iter().copied()).filter(|it| it.1 != 0).collect()
}
