//! The steps that take a sum group by group, in words: by its parity, and by its least totals.

use super::super::names::{Names, clause_list, grouped, house_list, or_list};
use super::super::sums;
use super::conclusions::holdings;
use crate::grid::{Candidate, Cell, DigitSet};
use crate::logic::finders::Position;
use crate::logic::step::{Balance, Basis, BoundedGroup, ParityGroup, Scope, Step, WeightedSum};
use crate::write::words::{and_list, capitalized};

fn parity_word(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}

/// What follows the opening, which says what the open cells make: `rest`.
pub(super) fn parity(
    rest: &WeightedSum,
    groups: &[ParityGroup],
    (cell, is_odd): (Cell, bool),
    names: Names,
) -> String {
    let (lone, joint): (Vec<_>, Vec<_>) = groups.iter().partition(|it| it.cells.len() == 1);
    let of_lone = grouped(lone.iter().map(|it| (it.is_odd, it.cells[0])));
    let of_lone = of_lone.into_iter().map(|(is_odd, cells)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", and_list(cells), parity_word(is_odd))
    });
    let of_joint = joint.into_iter().map(|ParityGroup { cells, is_odd, basis }| {
        let cause = match basis {
            None => "as a naked subset".to_owned(),
            Some(Basis::Rule(rule)) if names.rules.get(*rule).cells().len() == cells.len() => {
                format!("by their {}", names.rules.get(*rule).noun())
            }
            Some(basis) => format!("by {}", names.basis(basis)),
        };
        format!("{} is {} {cause}", added(cells), parity_word(*is_odd))
    });
    let of_weights = rest.terms.iter().filter(|term| term.1 % 2 == 0);
    let of_weights = of_weights.map(|(cell, weight)| format!("{}*{cell} is even", weight.abs()));
    let clauses = clause_list(of_lone.chain(of_joint).chain(of_weights).collect());
    format!("Here {clauses}. So {cell} is {}.", parity_word(is_odd))
}

/// All the sentences of a step of totals.
pub(super) fn totals(
    step: &Step,
    scope: &Scope,
    (groups, spare): (&[BoundedGroup], i32),
    position: &Position,
    names: Names,
) -> String {
    let (Basis::Balance(balance), Some(sum)) = (&scope.basis, &scope.sum) else {
        unreachable!("totals are those of a balance")
    };
    let rest = sum.rest(position.placed());
    let filled =
        if rest.terms.len() < sum.terms.len() { "With the digits placed, that" } else { "That" };
    let equation = format!("{filled} gives {}", sums::equation(&rest));
    let bounds = [1, -1].map(|sign| bounds(groups, sign)).concat();
    let spare = if spare == 0 { "nothing".to_owned() } else { format!("only {spare}") };
    format!(
        "{}. {equation}. Here {}. That leaves {spare} to spare. {}",
        parts(balance, names),
        clause_list(bounds),
        conclusions(step, groups, position, names)
    )
}

/// `r1c1 + 2*r1c2`, where the second cell is listed twice.
fn added(cells: &[Cell]) -> String {
    let counts = grouped(cells.iter().map(|&cell| (cell, 1))).into_iter();
    sums::side(&Vec::from_iter(counts.map(|(cell, ones)| (cell, ones.iter().sum()))), 1)
}

/// `From A and B, take away box 1`. The longer list is the one that is added.
fn parts(balance: &Balance, names: Names) -> String {
    let mut lists = [1, -1].map(|sign| {
        let sums = balance.sums.iter().filter(|it| it.1 == sign).map(|it| names.rule(it.0.rule));
        let houses = balance.houses.iter().filter(|it| it.1 == sign).map(|it| house_list(&[it.0]));
        let times = |(name, all): (String, Vec<()>)| match all.len() {
            1 => name,
            count => format!("{count} sums of {name}"),
        };
        Vec::from_iter(grouped(sums.chain(houses).map(|name| (name, ()))).into_iter().map(times))
    });
    if lists[0].len() < lists[1].len() {
        lists.reverse();
    }
    capitalized(&match lists {
        [added, taken] if taken.is_empty() => format!("add up {}", and_list(added)),
        [added, taken] => format!("from {}, take away {}", and_list(added), and_list(taken)),
    })
}

/// A clause for each group of this `sign`, and one for all the cells that are alone.
fn bounds(groups: &[BoundedGroup], sign: i32) -> Vec<String> {
    let limit = if sign > 0 { "at least" } else { "at most" };
    let side = groups.iter().filter(|group| group.sign == sign);
    let (lone, joint): (Vec<_>, Vec<_>) = side.partition(|group| group.cells.len() == 1);
    let of_joint = joint.iter().map(|BoundedGroup { cells, house, bound, .. }| {
        let cause =
            house.map_or("(all different)".to_owned(), |it| format!("in {}", house_list(&[it])));
        format!("{} {cause} is {limit} {bound}", added(cells))
    });
    let cells = Vec::from_iter(lone.iter().map(|group| group.cells[0]));
    let bound: i32 = lone.iter().map(|group| group.bound).sum();
    let of_lone = (!cells.is_empty()).then(|| format!("{} is {limit} {bound}", added(&cells)));
    of_joint.chain(of_lone).collect()
}

/// What the digits that the groups need rule out, and then what their own cells keep.
fn conclusions(step: &Step, groups: &[BoundedGroup], position: &Position, names: Names) -> String {
    let (marks, mut left) = (position.marks(), step.eliminations.clone());
    let mut of_needs = Vec::new();
    for BoundedGroup { cells, house, needed, .. } in groups {
        let sees_all = |it: &Candidate| {
            let mut places = cells.iter().filter(|&&cell| marks[cell].contains(it.digit));
            needed.contains(it.digit)
                && places.all(|cell| names.model.peers(it.cell).contains(cell))
        };
        let seen: Vec<Candidate>;
        (seen, left) = left.into_iter().partition(sees_all);
        if !seen.is_empty() {
            let digits = and_list(names.each(seen.iter().map(|it| it.digit).collect()));
            let is_only_one = groups.iter().filter(|it| it.house == *house).count() == 1;
            let subject = house.filter(|_| is_only_one).map_or_else(
                || and_list(cells),
                |house| format!("Those in {}", house_list(&[house])),
            );
            let gone = clause_list(names.ruled_out(&seen));
            let mut places = cells.clone();
            places.retain(|&cell| seen.iter().any(|it| marks[cell].contains(it.digit)));
            let place = match places.len() < cells.len() {
                true => format!(" (in {})", or_list(places)),
                false => String::new(),
            };
            of_needs.push(format!("{subject} must include {digits}{place}, so {gone}."));
        }
    }
    let gone = |cell: Cell| -> DigitSet {
        step.eliminations.iter().filter(|it| it.cell == cell).map(|it| it.digit).collect()
    };
    let is_narrowed = |cell: Cell| marks[cell].len() <= 2 * gone(cell).len();
    let (narrowed, trimmed): (Vec<Candidate>, Vec<_>) =
        left.iter().partition(|it| is_narrowed(it.cell));
    let by_cell = grouped(narrowed.iter().map(|it| (it.cell, ())));
    let kept = by_cell.into_iter().map(|(cell, _)| (marks[cell] - gone(cell), cell));
    let own = [holdings(kept, names), names.ruled_out(&trimmed)].concat();
    let start = if of_needs.is_empty() { "So" } else { "Also," };
    of_needs.extend((!own.is_empty()).then(|| format!("{start} {}.", clause_list(own))));
    of_needs.join(" ")
}
