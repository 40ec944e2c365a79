//! The arithmetic of a sum in words, from its rule or its houses down to its open cells.

use super::names::{Names, clause_list, equivalence, house_list};
use crate::grid::Cell;
use crate::logic::finders::Position;
use crate::logic::step::{Balance, Basis, Scope, WeightedSum};
use crate::write::words::{and_list, capitalized};

/// A sentence gives the totals of at most so many cages.
const MOST_TOTALS: usize = 8;

/// What a sum asks of its open cells, and the sentences that lead to that.
pub(super) struct SumInWords {
    pub rest: WeightedSum,
    pub text: String,
    /// The rule's name with a capital, if that says it all, as for a cage with no digit in it yet.
    pub name: Option<String>,
}

impl SumInWords {
    pub fn of(scope: &Scope, position: &Position, names: Names) -> Option<Self> {
        let sum = scope.sum.as_ref()?;
        let (whole, rest) = (sum.clone().positive(), sum.rest(position.placed()));
        let filled = sum.terms.iter().filter_map(|it| Some((it.0, position.placed()[it.0]?)));
        let filled = Vec::from_iter(filled.filter(|_| !rest.terms.is_empty()));
        let leaves = |how: &str| format!("leaves {how}{} for {}", rest.total, cells(&rest.terms));
        let difference = format!("{} - {} = ", whole.total, whole.total - rest.total);
        let start = match &scope.basis {
            Basis::Balance(balance) => derivation(balance, &whole, names),
            Basis::Rule(rule) if whole.is_plain() && names.rules.get(*rule).has_total() => {
                let name = capitalized(&names.rule(*rule));
                let so_far = whole.total - rest.total;
                let text = match (&filled[..], &rest.terms[..]) {
                    ([], [(cell, _)]) => {
                        format!("{name} has one cell, so {cell} is {}.", rest.total)
                    }
                    ([], _) => format!("{name} must make {}.", whole.total),
                    _ => format!("{name} has {so_far} so far, which {}.", leaves(&difference)),
                };
                return Some(Self { rest, text, name: filled.is_empty().then_some(name) });
            }
            Basis::Rule(rule) => format!("By {}, {}.", names.rule(*rule), equation(&whole)),
        };
        let known = filled.iter().map(|&(cell, digit)| format!("{} in {cell}", names.digit(digit)));
        let text = match filled[..] {
            [] => start,
            _ if whole.is_plain() => {
                format!("{start} With {}, that {}.", and_list(known), leaves(&difference))
            }
            _ if rest.is_plain() => {
                format!("{start} With {}, that {}.", and_list(known), leaves(""))
            }
            _ => format!("{start} With {}, that is {}.", and_list(known), equation(&rest)),
        };
        Some(Self { rest, text, name: None })
    }
}

fn cells(terms: &[(Cell, i32)]) -> String {
    and_list(terms.iter().map(|term| term.0))
}

/// The terms whose weights have this sign, added up without it: `r1c1 + 2*r1c2`.
pub(super) fn side(terms: &[(Cell, i32)], sign: i32) -> String {
    let term = |&(cell, weight): &(Cell, i32)| match weight * sign {
        ..=0 => None,
        1 => Some(cell.to_string()),
        times => Some(format!("{times}*{cell}")),
    };
    Vec::from_iter(terms.iter().filter_map(term)).join(" + ")
}

/// `r1c1 + r1c2 = r5c5 + 3`.
pub(super) fn equation(sum: &WeightedSum) -> String {
    match (side(&sum.terms, 1), side(&sum.terms, -1), sum.total) {
        (left, right, total) if right.is_empty() => format!("{left} = {total}"),
        (left, right, 0) => format!("{left} = {right}"),
        (left, right, total @ 1..) => format!("{left} = {right} + {total}"),
        (left, right, total) => format!("{left} + {} = {right}", -total),
    }
}

/// What the two `sides` of `sum` can add up to.
pub(super) fn ranges(sum: &WeightedSum, sides: [[i32; 2]; 2]) -> String {
    let named = [side(&sum.terms, 1), side(&sum.terms, -1)]
        .into_iter()
        .zip(sides)
        .filter(|it| !it.0.is_empty());
    let clauses = named.map(|(name, [least, most])| format!("{name} runs from {least} to {most}"));
    format!("By the candidates, {}.", clause_list(clauses.collect()))
}

/// How the houses and sums of `balance` come to `whole`.
fn derivation(balance: &Balance, whole: &WeightedSum, names: Names) -> String {
    if let Some(houses) = balance.collections() {
        let start = format!("{}, so their totals match.", equivalence(&houses));
        return format!("{start} {}: {}.", cancelled(balance, names), equation(whole));
    }
    let houses = Vec::from_iter(balance.houses.iter().map(|it| it.0));
    let area = houses.len() as i32 * names.house_total();
    let (ending, it) = if houses.len() == 1 { ("s", "it") } else { ("", "them") };
    let start = format!("{} add{ending} up to {area}", capitalized(&house_list(&houses)));
    if balance.sums.is_empty() {
        return start + ".";
    }

    let rules = Vec::from_iter(balance.sums.iter().map(|it| names.rules.get(it.0.rule)));
    let is_cages = rules.iter().all(|rule| rule.has_total() && rule.name() == rules[0].name());
    if !is_cages || balance.cells.iter().any(|term| term.1.abs() > 1) {
        let mut used = Vec::from_iter(balance.sums.iter().map(|it| names.rule(it.0.rule)));
        used.dedup();
        return format!("{start}. By {}, that comes to {}.", and_list(used), equation(whole));
    }
    let (taken, noun) = (area - balance.total, rules[0].noun());
    let totals = Vec::from_iter(balance.sums.iter().map(|it| it.0.total.to_string()));
    let (innies, outies): (Vec<_>, Vec<_>) = balance.cells.iter().partition(|term| term.1 > 0);
    let place = match (&innies[..], &outies[..]) {
        (_, []) => format!("within {it}"),
        ([], _) => format!("covering {it}"),
        _ => format!("covering all but {}", cells(&innies)),
    };
    let cages = match totals.len() {
        1 => format!("the {noun} {place} makes {taken}"),
        2..=MOST_TOTALS => format!("the {noun}s {place} make {} = {taken}", totals.join("+")),
        count => format!("the {count} {noun}s {place} make {taken}"),
    };
    let verb = if whole.terms.len() == 1 { "is" } else { "make" };
    let end = match (&innies[..], &outies[..]) {
        (_, []) => {
            format!("The rest, {}, {verb} {area} - {taken} = {}", cells(&innies), whole.total)
        }
        ([], _) => {
            format!("The overhang, {}, {verb} {taken} - {area} = {}", cells(&outies), whole.total)
        }
        _ => format!("With the overhang at {}, that gives {}", cells(&outies), equation(whole)),
    };
    format!("{start}, and {cages}. {end}.")
}

/// What is taken from both collections of houses in `balance`.
fn cancelled(balance: &Balance, names: Names) -> String {
    let start = "Take away the cells that they share";
    if balance.sums.is_empty() {
        return start.into();
    }
    let rules = Vec::from_iter(balance.sums.iter().map(|it| names.rules.get(it.0.rule)));
    if !rules.iter().all(|rule| rule.has_total() && rule.name() == rules[0].name()) {
        let mut used = Vec::from_iter(balance.sums.iter().map(|it| names.rule(it.0.rule)));
        used.dedup();
        return format!("{start}, and use {}", and_list(used));
    }
    let noun = rules[0].noun();
    let taken = [(-1, "first"), (1, "second")].into_iter().filter_map(|(sign, which)| {
        let totals =
            Vec::from_iter(balance.sums.iter().filter(|it| it.1 == sign).map(|it| it.0.total));
        let sum: i32 = totals.iter().sum();
        match totals.len() {
            0 => None,
            1 => Some(format!("the {noun} of {sum} from the {which}")),
            count => Some(format!("{count} {noun}s that make {sum} from the {which}")),
        }
    });
    format!("{start}, then {}", and_list(taken))
}
