//! What a step relies on, as JSON: items, rules and balances.

use serde::Serialize;

use crate::grid::{Cell, Item};
use crate::logic::step::{Balance, Step};
use crate::write::json::Json;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Premise {
    Item(Json<Item>),
    Rule { rule: usize },
}

pub(super) fn of(step: &Step) -> Vec<Premise> {
    let rules = step.rules.iter().map(|rule| Premise::Rule { rule: rule.index() + 1 });
    step.premises.iter().map(|&item| Premise::Item(Json(item))).chain(rules).collect()
}

#[derive(Serialize)]
pub(super) struct BalanceFields {
    houses: Vec<Weighted<HouseFields>>,
    rules: Vec<Weighted<SumFields>>,
    cells: Vec<Weighted<Json<Cell>>>,
    total: i32,
}

#[derive(Serialize)]
struct Weighted<T> {
    #[serde(flatten)]
    term: T,
    weight: i32,
}

#[derive(Serialize)]
struct HouseFields {
    house: &'static str,
    number: usize,
}

#[derive(Serialize)]
struct SumFields {
    rule: usize,
    sum: usize,
}

fn weighted<T: Copy, F>(terms: &[(T, i32)], fields: impl Fn(T) -> F) -> Vec<Weighted<F>> {
    terms.iter().map(|&(term, weight)| Weighted { term: fields(term), weight }).collect()
}

impl From<&Balance> for BalanceFields {
    fn from(Balance { houses, sums, cells, total }: &Balance) -> Self {
        Self {
            houses: weighted(houses, |it| HouseFields {
                house: it.kind().name(),
                number: it.index() + 1,
            }),
            rules: weighted(sums, |it| SumFields { rule: it.rule.index() + 1, sum: it.index + 1 }),
            cells: weighted(cells, Json),
            total: *total,
        }
    }
}
