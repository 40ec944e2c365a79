//! The words for classes of digits.

use super::names::{Names, clause_list, grouped, or_list};
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::step::{
    ClassCase, ClassCluster, ClassColouring, ClassCount, Pressure, Scope, Step,
};
use crate::write::words::{and_list, capitalized, in_order, joined};

/// A sentence names the rules that join some cells if there are no more than this.
const NAMED_RULES: usize = 2;

/// `high`, or `1, 2 or 3` for a class that has no usual name.
fn class_name(class: DigitSet, names: Names) -> String {
    let (shape, all) = (names.shape, names.shape.digits());
    let half = shape.digit_count() / 2;
    let odd = DigitSet::from_iter(all.into_iter().filter(|&it| shape.value(it) % 2 == 1));
    let usual = [
        (DigitSet::lowest(half), "low"),
        (all - DigitSet::lowest(shape.digit_count() - half), "high"),
        (odd, "odd"),
        (all - odd, "even"),
    ];
    match usual.into_iter().find(|it| it.0 == class && class.len() > 1) {
        Some((_, name)) => name.into(),
        None if class.len() > 3 && class.len() >= 2 * (all - class).len() && class != all => {
            format!("not {}", or_list(names.each(all - class)))
        }
        None => or_list(names.each(class)),
    }
}

/// `r4c4 and r4c6 are high`.
fn are(cells: &[Cell], class: DigitSet, names: Names) -> String {
    let verb = if cells.len() == 1 { "is" } else { "are" };
    format!("{} {verb} {}", and_list(cells), class_name(class, names))
}

/// The classes of `cluster` under one colour, each with its cells.
pub(super) fn classes(cluster: &ClassCluster, side: usize) -> Vec<(DigitSet, Vec<Cell>)> {
    let mut classes = grouped(cluster.members.iter().map(|&(cell, sides)| (sides[side], cell)));
    classes.iter_mut().for_each(|class| class.1.sort_unstable());
    classes
}

fn colour(cluster: &ClassCluster, side: usize, names: Names) -> String {
    let each = classes(cluster, side).into_iter();
    joined(each.map(|(class, cells)| are(&cells, class, names)), " while ")
}

fn rules(links: &[Scope], names: Names) -> String {
    let each = grouped(links.iter().map(|link| (&link.basis, ())));
    match each.len() {
        ..=NAMED_RULES => and_list(each.into_iter().map(|(basis, _)| names.basis(basis))),
        count => format!("the {count} rules that join these cells"),
    }
}

fn introduction(cluster: &ClassCluster, names: Names) -> String {
    let [one, other] = cluster.members[0].1;
    let is_swap = classes(cluster, 0).len() == 2
        && cluster.members.iter().all(|it| it.1 == [one, other] || it.1 == [other, one]);
    let second = match &classes(cluster, 0)[..] {
        _ if is_swap => "the other way round".into(),
        [(_, cells)] if cells.len() == 2 => "neither is".into(),
        [_] => "none of them is".into(),
        _ => colour(cluster, 1, names),
    };
    format!(
        "By {}, either {}, or {second}.",
        rules(&cluster.links, names),
        colour(cluster, 0, names)
    )
}

/// `r1c1 and one of r1c8/r1c9`.
fn counted(count: &ClassCount) -> String {
    let groups = count.groups.iter().map(|(cells, least)| {
        format!("{} of {}", if *least == 1 { "one" } else { "two" }, joined(cells, "/"))
    });
    and_list(count.cells.iter().map(Cell::to_string).chain(groups))
}

/// What shows that the groups of `count` have digits of its class.
fn by_rules(count: &ClassCount, names: Names) -> String {
    match count.links.is_empty() {
        true => String::new(),
        false => format!(" (by {})", rules(&count.links, names)),
    }
}

fn effect((pressure, gone): &(Pressure, Vec<Candidate>), names: Names) -> String {
    match pressure {
        Pressure::Count(count) => format!(
            "{}{} {} up {} in {}",
            counted(count),
            by_rules(count, names),
            if count.total() == 1 { "uses" } else { "use" },
            and_list(names.each(count.digits)),
            count.house,
        ),
        Pressure::Rule(scope) => {
            format!("by {}, {}", names.basis(&scope.basis), clause_list(names.ruled_out(gone)))
        }
        Pressure::Item(_) => clause_list(names.ruled_out(gone)),
    }
}

fn failure(pressure: &Pressure, names: Names) -> String {
    match pressure {
        Pressure::Item(Item::Cell(cell)) => format!("{cell} has no candidate"),
        Pressure::Item(Item::House(house, digit)) => {
            format!("{house} has no place for {}", names.digit(*digit))
        }
        Pressure::Count(count) => format!(
            "{} has only {} for {}{}",
            count.house,
            and_list(names.each(count.digits)),
            counted(count),
            by_rules(count, names),
        ),
        Pressure::Rule(scope) => format!("{} cannot be met", names.basis(&scope.basis)),
    }
}

fn case(case: &ClassCase, step: &Step, names: Names) -> String {
    let fact = |(cell, class)| are(&[cell], class, names);
    let mut clauses = Vec::from_iter(case.effects.iter().map(|it| effect(it, names)));
    clauses.extend(case.failure.iter().map(|it| failure(it, names)));
    if clauses.is_empty() {
        clauses = names.ruled_out(&step.eliminations);
    }
    let implied =
        case.implied.map(|it| format!("{}. With any other digit in {}, ", fact(it), it.0));
    let implied = implied.unwrap_or_default();
    format!("If {}, then {implied}{}.", fact(case.given), clause_list(clauses))
}

pub(super) fn colouring(step: &Step, found: &ClassColouring, names: Names) -> String {
    let mut sentences = Vec::from_iter(found.clusters.iter().map(|it| introduction(it, names)));
    sentences.extend(found.cases.iter().map(|it| case(it, step, names)));
    sentences.push(match found.true_side {
        Some(side) => format!("So {}.", colour(&found.clusters[0], side, names)),
        None => format!("Either way, {}.", clause_list(names.ruled_out(&step.eliminations))),
    });
    sentences.join(" ")
}

/// Why the conclusions of a count hold.
pub(super) fn count(count: &ClassCount, names: Names) -> String {
    let verb = if count.total() == 1 { "is" } else { "are" };
    let (rules, class) = (rules(&count.links, names), class_name(count.class, names));
    let digits = and_list(names.each(count.digits));
    let fact = format!("by {rules}, {} {verb} {class}", counted(count));
    format!("{}. That uses up {digits} in {}", capitalized(&fact), count.house)
}

/// `(1234|6789)r46c4`, for each cluster.
pub(super) fn colouring_notation(found: &ClassColouring, names: Names) -> String {
    let members =
        found.clusters.iter().flat_map(|it| grouped(it.members.iter().map(|it| (it.1, it.0))));
    let terms = members.map(|([one, other], cells)| {
        let cells = names.cells(&in_order(cells.into_iter()));
        format!("({}|{}){cells}", names.marks(one), names.marks(other))
    });
    joined(terms, ", ")
}

/// `(6789)r1c3589 in row 1`.
pub(super) fn count_notation(count: &ClassCount, names: Names) -> String {
    let cells = names.cells(&in_order(count.counted()));
    format!("({}){cells} in {}", names.marks(count.digits), count.house)
}
