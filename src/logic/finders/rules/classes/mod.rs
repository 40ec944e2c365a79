//! Classes of digits, coloured and counted.
//!
//! No class is known by name. A rule on two cells splits the digits wherever its table of allowed
//! pairs falls into parts, as a whisper does into high and low.
//!
//! | Module | Its job |
//! |---|---|
//! | `links` | The tables of the rules on two cells, and the classes that they show |
//! | `clusters` | Cells whose classes decide each other |
//! | `count` | How many digits of a class the cells of a house need |
//! | `trial` | What one colour rules out, and where one or two colours fail |
//! | `colouring` | The implications between colours, and the steps that they give |

mod clusters;
mod colouring;
mod count;
mod links;
mod trial;

use std::ops::ControlFlow::{self, Continue};

pub(super) use links::Links;

use super::relation::Relations;
use super::view::Setting;
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::Item;
use crate::logic::finders::Position;
use crate::logic::step::{Pressure, Reason, Scope, Step, Technique};

/// About what it costs to look at one link or one house.
const LOOK_EFFORT: u64 = 500;
/// Fewer cells than this are not worth colouring before the subsets are tried.
const FEWEST_FOR_SOLE_CLASS: usize = 3;

/// Visits the steps of a technique of classes, the shortest first.
pub(super) fn search(
    Setting { technique, position, .. }: Setting,
    relations: &Relations,
    links: &Links,
    budget: &mut Budget,
    visit: &mut dyn FnMut(Step) -> ControlFlow<Step>,
) -> Result<ControlFlow<Step>, Stop> {
    budget.spend(Effort::steps(LOOK_EFFORT * links.all.len() as u64))?;
    let mut clusters = clusters::all(links, position);
    if technique == Technique::SoleClass {
        clusters.retain(|cluster| cluster.0.len() >= FEWEST_FOR_SOLE_CLASS);
    }
    let is_count = technique == Technique::ClassCount;
    if clusters.is_empty() && (!is_count || links.partitions.is_empty()) {
        return Ok(Continue(()));
    }
    let counter = match technique {
        Technique::SoleClass => count::Counter::without_groups(links, position),
        _ => count::Counter::new(links, &clusters, position),
    };
    if !is_count {
        let relations = (technique == Technique::ClassColouring).then_some(relations);
        let trials = trial::Trials { position, relations, counter: &counter };
        return colouring::search(technique, &trials, &clusters, budget, visit);
    }
    budget.spend(Effort::steps(LOOK_EFFORT * position.model().houses().len() as u64))?;
    Ok(counter.full_counts().into_iter().try_for_each(|(count, eliminations)| {
        let mut step = Step::new(technique, Vec::new(), Reason::ClassCount(count.clone().into()));
        support(&mut step, &Pressure::Count(count), position);
        visit(Step { eliminations, ..step })
    }))
}

/// Makes `step` rely on all that `pressure` does.
fn support(step: &mut Step, pressure: &Pressure, position: &Position) {
    match pressure {
        Pressure::Item(item) => step.premises.push(*item),
        Pressure::Rule(scope) => rely_on(step, std::slice::from_ref(scope), position),
        Pressure::Count(count) => {
            step.premises.extend(count.counted().map(Item::Cell));
            rely_on(step, &count.links, position);
        }
    }
    step.premises.sort_unstable();
    step.premises.dedup();
}

fn rely_on(step: &mut Step, scopes: &[Scope], position: &Position) {
    for scope in scopes {
        step.rely_on(&scope.basis);
        for &cell in &scope.cells {
            match position.placed()[cell] {
                Some(_) => step.filled.push(cell),
                None => step.premises.push(Item::Cell(cell)),
            }
        }
    }
    step.premises.sort_unstable();
    step.premises.dedup();
}
