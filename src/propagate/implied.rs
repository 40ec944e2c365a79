//! Sums that the rules do not state, but that follow from those that they do and from the houses.
//!
//! Some houses together have a known total. Take away the cages that lie mostly within them, and
//! what is left is an equation on their *innies* and *outies*.

use std::collections::BTreeSet;

use super::board::CellIndex;
use super::layout::Layout;
use super::sum::Equation;

/// The most equations that are added. The shortest are kept.
const MOST_EQUATIONS: usize = 150;
/// A longer equation seldom rules anything out.
const MOST_TERMS: usize = 9;

/// An equation with a weight for every cell.
#[derive(Clone)]
struct Balance {
    weights: Vec<i64>,
    total: i64,
}

impl Balance {
    fn of<'a>(layout: &Layout, equations: impl IntoIterator<Item = &'a Equation>) -> Self {
        let mut balance = Self { weights: vec![0; layout.shape.cell_count()], total: 0 };
        equations.into_iter().for_each(|equation| balance.add(equation, 1));
        balance
    }

    fn add(&mut self, equation: &Equation, times: i64) {
        for &(cell, weight) in &equation.terms {
            self.weights[usize::from(cell)] += weight * times;
        }
        self.total += equation.total * times;
    }

    /// How many cells of `equation` have a positive weight here.
    fn overlap(&self, equation: &Equation) -> usize {
        equation.terms.iter().filter(|term| self.weights[usize::from(term.0)] > 0).count()
    }

    /// Takes away each of `equations` that `is_taken` accepts, given its overlap and its length.
    fn less(mut self, equations: &[&Equation], is_taken: impl Fn(usize, usize) -> bool) -> Self {
        for equation in equations {
            if is_taken(self.overlap(equation), equation.terms.len()) {
                self.add(equation, -1);
            }
        }
        self
    }

    /// Adds or takes away one of `equations` for as long as that makes the weights smaller.
    fn shortened(mut self, equations: &[&Equation]) -> Self {
        loop {
            let gain = |&(equation, times): &(&Equation, i64)| -> i64 {
                let of_term = |&(cell, weight): &(CellIndex, i64)| {
                    let own = self.weights[usize::from(cell)];
                    own.abs() - (own + weight * times).abs()
                };
                equation.terms.iter().map(of_term).sum()
            };
            let moves = equations.iter().flat_map(|&equation| [(equation, 1), (equation, -1)]);
            match moves.max_by_key(gain).filter(|best| gain(best) > 0) {
                Some((equation, times)) => self.add(equation, times),
                None => return self,
            }
        }
    }

    /// Its first weight is positive, so that equal equations look the same.
    fn into_equation(self) -> Equation {
        let sign = self.weights.iter().find(|&&weight| weight != 0).map_or(1, |it| it.signum());
        let terms = (0..).zip(self.weights).filter(|term| term.1 != 0);
        let terms = terms.map(|(cell, weight)| (cell, weight * sign)).collect();
        Equation { terms, total: self.total * sign }
    }
}

/// The short equations that follow from `stated`.
pub(super) fn equations(layout: &Layout, stated: &[Equation]) -> Vec<Equation> {
    let size = layout.shape.size();
    let of_house = |cells: &[CellIndex]| Equation {
        terms: cells.iter().map(|&cell| (cell, 1)).collect(),
        total: (size * (size - 1) / 2) as i64,
    };
    let houses: Vec<_> = layout.houses().map(of_house).collect();
    let is_plain = |equation: &&Equation| equation.terms.iter().all(|term| term.1 == 1);
    let is_unit = |equation: &&Equation| equation.terms.iter().all(|term| term.1.abs() == 1);
    let plain: Vec<_> = stated.iter().filter(is_plain).collect();
    let units: Vec<_> = stated.iter().filter(is_unit).collect();

    let mut balances = Vec::new();
    for region in regions(layout, &houses) {
        let whole = Balance::of(layout, region);
        balances.push(whole.clone().less(&plain, |overlap, len| overlap == len));
        balances.push(whole.clone().less(&plain, |overlap, _| overlap > 0));
        balances.push(whole.less(&plain, |overlap, len| 2 * overlap > len));
        if units.len() > plain.len() {
            balances.push(balances[balances.len() - 1].clone().shortened(&units));
        }
    }
    let all_houses: Vec<_> = houses.iter().collect();
    balances.push(Balance::of(layout, plain.iter().copied()).shortened(&all_houses));

    let mut found: BTreeSet<_> = balances.into_iter().map(Balance::into_equation).collect();
    for known in houses.iter().chain(stated) {
        found.remove(&Balance::of(layout, [known]).into_equation());
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.retain(|it| it.terms.len() <= MOST_TERMS && (it.total != 0 || !it.terms.is_empty()));
    found.sort_by_key(|equation| equation.terms.len());
    found.truncate(MOST_EQUATIONS);
    found
}

/// Each house, each run of neighbouring rows or columns, and each two or three boxes that touch.
fn regions<'a>(layout: &Layout, houses: &'a [Equation]) -> Vec<Vec<&'a Equation>> {
    let size = layout.shape.size();
    let mut regions: Vec<_> = houses.iter().map(|house| vec![house]).collect();
    for lines in houses[..2 * size].chunks(size) {
        for len in 2..=size {
            // In a large grid the runs from an edge are enough, and all would take too long.
            let count = if size <= 16 { size } else { 1 };
            regions.extend(lines.windows(len).take(count).map(|run| run.iter().collect()));
        }
    }
    if size > 16 {
        return regions;
    }
    let touch = |one: &Equation, other: &Equation| {
        let place = |cell: CellIndex| (usize::from(cell) / size, usize::from(cell) % size);
        one.terms.iter().any(|&(cell, _)| {
            let (row, column) = place(cell);
            let mut others = other.terms.iter().map(|term| place(term.0));
            others.any(|other| other.0.abs_diff(row) + other.1.abs_diff(column) == 1)
        })
    };
    let boxes = &houses[2 * size..3 * size];
    for middle in boxes {
        let near: Vec<_> = boxes.iter().filter(|&it| it != middle && touch(middle, it)).collect();
        for (at, &one) in near.iter().enumerate() {
            regions.push(vec![middle, one]);
            regions.extend(near[..at].iter().map(|&other| vec![middle, one, other]));
        }
    }
    regions
}
