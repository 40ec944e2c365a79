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
    weights: Vec<i32>,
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
            self.weights[usize::from(cell)] += (weight * times) as i32;
        }
        self.total += equation.total * times;
    }

    /// How many cells of `equation` have a positive weight here.
    fn overlap(&self, equation: &Equation) -> usize {
        equation.terms.iter().filter(|term| self.weights[usize::from(term.0)] > 0).count()
    }

    fn term_count(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight != 0).count()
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
                    let own = i64::from(self.weights[usize::from(cell)]);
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
    fn to_equation(&self) -> Equation {
        let sign = self.weights.iter().find(|&&weight| weight != 0).map_or(1, |it| it.signum());
        let terms = (0..).zip(&self.weights).filter(|term| *term.1 != 0);
        let terms = terms.map(|(cell, weight)| (cell, i64::from(weight * sign))).collect();
        Equation { terms, total: self.total * i64::from(sign) }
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

    let has_differences = units.len() > plain.len();

    let mut found = BTreeSet::new();
    let mut keep = |balance: &Balance| {
        if balance.term_count() <= MOST_TERMS {
            found.insert(balance.to_equation());
        }
    };
    for region in regions(layout, &houses) {
        let whole = Balance::of(layout, region);
        let (mut within, mut across) = (whole.clone(), Vec::new());
        for &equation in &plain {
            match whole.overlap(equation) {
                0 => {}
                overlap
                    if overlap == within.overlap(equation) && overlap == equation.terms.len() =>
                {
                    within.add(equation, -1)
                }
                _ => across.push(equation),
            }
        }
        let mostly = within.clone().less(&across, |overlap, len| 2 * overlap > len);
        keep(&within);
        if !across.is_empty() {
            keep(&mostly);
            keep(&within.less(&across, |overlap, _| overlap > 0));
        }
        if has_differences {
            keep(&mostly.shortened(&units));
        }
    }
    let all_houses: Vec<_> = houses.iter().collect();
    keep(&Balance::of(layout, plain.iter().copied()).shortened(&all_houses));

    // The terms of a stated sum are in order, as are those of most houses.
    for known in houses.iter().chain(stated) {
        found.remove(known);
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.retain(|it| it.total != 0 || !it.terms.is_empty());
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
    let boxes = &houses[2 * size..3 * size];
    let mut box_of = vec![0; size * size];
    for (at, house) in boxes.iter().enumerate() {
        house.terms.iter().for_each(|term| box_of[usize::from(term.0)] = at);
    }
    let mut touching = vec![vec![false; size]; size];
    for cell in 0..size * size {
        let (left, above) = ((cell % size > 0).then(|| cell - 1), cell.checked_sub(size));
        for neighbour in left.into_iter().chain(above) {
            let (one, other) = (box_of[cell], box_of[neighbour]);
            (touching[one][other], touching[other][one]) = (one != other, one != other);
        }
    }
    for (at, middle) in boxes.iter().enumerate() {
        let near: Vec<_> = (0..size).filter(|&other| touching[at][other]).collect();
        regions
            .extend(near.iter().filter(|&&other| other < at).map(|&it| vec![middle, &boxes[it]]));
        for (at, &one) in near.iter().enumerate() {
            regions
                .extend(near[..at].iter().map(|&other| vec![middle, &boxes[one], &boxes[other]]));
        }
    }
    regions
}
