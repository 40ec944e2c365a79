//! Which of the sums that [areas](crate::model::areas) imply are worth a propagator.

use super::table::CellTable;
use crate::base::budget::{Budget, Stop};
use crate::base::sort::ColdSort;
use crate::model::Constraint;
use crate::model::areas::{Area, Ledger, Overhang};
use crate::model::filters::store::{CellIndex, CellOrder};
use crate::model::filters::sum::Equation;

/// The most equations that are added. The shortest are kept.
const MOST_EQUATIONS: usize = 150;
/// A longer equation seldom rules anything out.
const MOST_TERMS: usize = 6;
/// The most boxes or regions in an area.
const MOST_BLOCKS: usize = 3;

/// The short equations that follow from the stated sums and the houses.
pub(super) fn equations(table: &CellTable, budget: &mut Budget) -> Result<Vec<Equation>, Stop> {
    let (shape, model) = (table.shape, &table.model);
    let mut units = Vec::new();
    for constraint in model.constraints() {
        if let Constraint::Sum { terms, total } = constraint
            && terms.iter().all(|term| term.1.abs() == 1)
        {
            units.push(Equation::new(shape, |cell| table.index(cell), terms, *total));
        }
    }
    if units.is_empty() {
        return Ok(units);
    }
    let is_plain = |equation: &Equation| equation.terms.iter().all(|term| term.1 == 1);
    let plain = Vec::from_iter(units.iter().filter(|equation| is_plain(equation)).cloned());
    let of_house = |cells: &[CellIndex]| Equation {
        terms: cells.iter().map(|&cell| (cell, 1)).collect(),
        total: (0..shape.digit_count() as i64).sum(),
    };
    let houses = Vec::from_iter(table.houses().map(of_house));

    let mut found = Vec::new();
    let mut keep = |ledger: &Ledger| {
        if ledger.term_count() <= MOST_TERMS {
            found.push(equation_of(ledger));
        }
    };
    let all_open = vec![true; shape.cell_count()];
    for area in model.areas(MOST_BLOCKS) {
        budget.watch(shape.cell_count() + plain.len())?;
        let mut to_shorten = None;
        Area::new(model, area, &plain).visit_remainders(
            &plain,
            &all_open,
            &mut |rest, overhang| {
                keep(&rest.ledger);
                if overhang == Overhang::Shorter && units.len() > plain.len() {
                    to_shorten = Some(rest.ledger.clone());
                }
            },
        );
        if let Some(ledger) = to_shorten {
            keep(&shortened(ledger, &units, budget)?);
        }
    }
    let mut all_plain = Ledger::new(shape.cell_count());
    plain.iter().for_each(|equation| all_plain.add(equation, 1));
    keep(&shortened(all_plain, &houses, budget)?);

    found.cold_sort_by(|one, other| (one.terms.len(), one).cmp(&(other.terms.len(), other)));
    found.dedup();
    // The terms of a stated sum are in order, as are those of a house.
    let is_new = |it: &Equation| !houses.contains(it) && !units.contains(it);
    let is_trivial = |it: &Equation| it.terms.is_empty() && it.total == 0;
    Ok(found.into_iter().filter(|it| is_new(it) && !is_trivial(it)).take(MOST_EQUATIONS).collect())
}

/// Adds or takes away one of `equations` for as long as that makes the weights smaller.
fn shortened(
    mut ledger: Ledger,
    equations: &[Equation],
    budget: &mut Budget,
) -> Result<Ledger, Stop> {
    loop {
        budget.watch(equations.len())?;
        let gain = |&(equation, times): &(&Equation, i32)| -> i32 {
            let of_term = |&(cell, weight): &(CellIndex, i64)| {
                let own = ledger.weights[usize::from(cell)];
                own.abs() - (own + weight as i32 * times).abs()
            };
            equation.terms.iter().map(of_term).sum()
        };
        let moves = equations.iter().flat_map(|equation| [(equation, 1), (equation, -1)]);
        match moves.max_by_key(gain).filter(|best| gain(best) > 0) {
            Some((equation, times)) => ledger.add(equation, times),
            None => return Ok(ledger),
        }
    }
}

/// The first weight is made positive, so that equal equations look the same.
fn equation_of(ledger: &Ledger) -> Equation {
    let sign = ledger.terms().next().map_or(1, |first| first.1.signum());
    let terms = ledger.terms().map(|(cell, weight)| (cell, i64::from(weight * sign))).collect();
    Equation { terms, total: ledger.total * i64::from(sign) }
}
