//! A step on one line, in the notation of the forums: `(9)r248\c256 => -9r6c25`.

use super::classes;
use super::names::{Names, grouped};
use super::parts::ItemParts;
use super::{eureka, sentence};
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, HouseKind, Item};
use crate::logic::finders::Position;
use crate::logic::step::{
    AlternatingChain, BaseAndCover, BoundedGroup, Finding, Inference, Node, Reason, Step,
    StrongLink,
};
use crate::write::words::{in_order, joined};

/// What `step` rests on in `position`, and what it concludes.
pub(super) fn of(step: &Step, position: &Position, names: Names) -> String {
    if step.is_contradiction() {
        return sentence::of(step, position, names);
    }
    let placed =
        in_order(step.placements.iter().copied()).into_iter().map(|it| names.candidate(it));
    let removed =
        merged(&step.eliminations, names).map(|(digits, cells)| format!("-{digits}{cells}"));
    format!("{} => {}", grounds(step, position, names), joined(placed.chain(removed), ", "))
}

fn grounds(step: &Step, position: &Position, names: Names) -> String {
    match &step.reason {
        Reason::Alternating(chain) => eureka::of_chain(chain, names),
        Reason::Chain(chain) => eureka::of_chain(&AlternatingChain::from(chain), names),
        Reason::Colouring(found) => eureka::of_chain(&AlternatingChain::from(&found.chain), names),
        Reason::Wing { pivot, pincers, digit } => wing(*pivot, *pincers, *digit, position, names),
        Reason::Blossom(blossom) => {
            let case = |petal: &StrongLink| {
                let link = eureka::of_links(std::slice::from_ref(petal), names);
                format!("({}){} - {link}", names.digit(petal.from[0].digit), blossom.stem)
            };
            joined(blossom.petals.iter().map(case), " || ")
        }
        Reason::Cover(sets) | Reason::Direct { cover: sets, .. } => covered(sets, position, names),
        Reason::Fish(fish) if fish.fins.is_empty() => covered(&fish.sets, position, names),
        Reason::Fish(fish) => {
            let fins = in_order(fish.fins.iter().map(|fin| fin.cell));
            format!("{} f{}", covered(&fish.sets, position, names), names.cells(&fins))
        }
        Reason::Deadly(deadly) if deadly.digits.is_empty() => {
            let extras = merged(&deadly.extras, names);
            joined(extras.map(|(digits, cells)| format!("({digits}){cells}")), " = ")
        }
        Reason::Deadly(deadly) => {
            let cells = in_order(deadly.cells.iter().copied());
            format!("({}){}", names.marks(deadly.digits), names.cells(&cells))
        }
        Reason::Forcing(nodes) => forcing(nodes, position, names),
        Reason::Split(item, _) => format!("cases of {}", items(&[*item], position, names)),
        Reason::Rule(found) => match &found.finding {
            Finding::Totals { groups, spare } => {
                let bound = |it: &BoundedGroup| {
                    let relation = if it.sign > 0 { ">=" } else { "<=" };
                    format!("{} {relation} {}", names.cells(&it.cells), it.bound)
                };
                format!("{}, {spare} to spare", joined(groups.iter().map(bound), ", "))
            }
            _ => names.basis(&found.scope.basis),
        },
        Reason::Letters(found) => joined(
            found.iter().map(|it| format!("{} in {}", it.cell, names.cells(&it.places))),
            "; ",
        ),
        Reason::Matching(law) => joined(law.sides.iter().map(|it| names.cells(it)), " match "),
        Reason::Symmetry(map) => super::symmetry::notation(map, names),
        Reason::Tridagon(found) => {
            let guardians = merged(&found.guardians, names);
            let guardians =
                joined(guardians.map(|(digits, cells)| format!("({digits}){cells}")), " = ");
            let cells = names.cells(&in_order(found.cells()));
            format!("({}){cells} guardians {guardians}", names.marks(found.digits))
        }
        Reason::ClassCount(found) => classes::count_notation(found, names),
        Reason::ClassColouring(found) => classes::colouring_notation(found, names),
        Reason::Exocet(found) => {
            let halves = found.with_twin().map(|each| {
                let base = items(&each.base.map(Item::Cell), position, names);
                let mirrors =
                    each.mirrors.iter().map(|it| format!(" mirror {}", names.cells(&it.cells)));
                format!(
                    "{base} targets {}{}",
                    joined(each.targets, ","),
                    String::from_iter(mirrors)
                )
            });
            joined(halves, " and ")
        }
        // A pattern with no notation of its own is known by what must be filled.
        _ => items(&step.premises, position, names),
    }
}

/// The digits of `candidates` and their cells, with those digits together that have the same cells.
fn merged(candidates: &[Candidate], names: Names) -> impl Iterator<Item = (String, String)> {
    let by_digit = grouped(in_order(candidates.iter().map(|it| (it.digit, it.cell))));
    let by_cells = grouped(by_digit.into_iter().map(|(digit, cells)| (cells, digit)));
    by_cells
        .into_iter()
        .map(move |(cells, digits)| (names.marks(DigitSet::from_iter(digits)), names.cells(&cells)))
}

/// Cells with their candidates, and digits with their houses: `(27)r8c23, (9)r248`.
fn items(items: &[Item], position: &Position, names: Names) -> String {
    let cells = in_order(ItemParts::of(items).cells.into_iter());
    let marks = DigitSet::from_iter(cells.iter().flat_map(|&cell| position.marks()[cell]));
    let of_cells = (!cells.is_empty()).then(|| (marks, names.cells(&cells)));
    let in_houses = items.iter().filter_map(|&item| match item {
        Item::House(house, digit) => Some((digit, house)),
        Item::Cell(_) => None,
    });
    let by_digit = grouped(in_order(in_houses));
    let by_houses = grouped(by_digit.into_iter().map(|(digit, all)| (houses(&all), digit)));
    let of_houses = by_houses.into_iter().map(|(all, digits)| (DigitSet::from_iter(digits), all));
    let term = |(digits, places)| format!("({}){places}", names.marks(digits));
    joined(of_cells.into_iter().chain(of_houses).map(term), ", ")
}

/// A subset as `(27)r8c23`, and locked candidates or a fish as `(9)r248\c256`.
fn covered(sets: &BaseAndCover, position: &Position, names: Names) -> String {
    let (base, cover) = (ItemParts::of(&sets.base), ItemParts::of(&sets.cover));
    let own = items(&sets.base, position, names);
    if !base.cells.is_empty() {
        own
    } else if cover.cells.is_empty() {
        format!("{own}\\{}", houses(&in_order(cover.houses.into_iter())))
    } else {
        format!("({}){}", names.marks(base.digits), names.cells(&in_order(cover.cells.into_iter())))
    }
}

/// `r24b7`. If some house has no letter and single figure, each is named in full.
fn houses(houses: &[House]) -> String {
    let short = |house: &House| {
        let letter = match house.kind() {
            HouseKind::Row => 'r',
            HouseKind::Column => 'c',
            HouseKind::Box => 'b',
            _ => return None,
        };
        (house.grid().is_none() && house.index() < 9).then(|| (letter, house.index() + 1))
    };
    let Some(short) = houses.iter().map(short).collect::<Option<Vec<_>>>() else {
        return format!("[{}]", joined(houses, ", "));
    };
    let kind = |(letter, numbers): (char, Vec<_>)| format!("{letter}{}", joined(numbers, ""));
    joined(grouped(short).into_iter().map(kind), "")
}

/// A wing as a chain. A pivot that has `digit` too makes an almost-locked set with the second pincer.
fn wing(
    pivot: Cell,
    [first, second]: [Cell; 2],
    digit: Digit,
    position: &Position,
    names: Names,
) -> String {
    let (marks, shared) = (position.marks(), names.digit(digit));
    let [one, other] = [first, second].map(|it| names.marks(marks[it] - DigitSet::of(digit)));
    let rest = if marks[pivot].contains(digit) {
        format!("({one}={shared}){}", names.cells(&in_order([pivot, second].into_iter())))
    } else {
        format!("({one}={other}){pivot} - ({other}={shared}){second}")
    };
    format!("({shared}={one}){first} - {rest}")
}

/// A tree has no room on a line, so this tells only what is supposed.
fn forcing(nodes: &[Node], position: &Position, names: Names) -> String {
    let (first, last) = (&nodes[0], &nodes[nodes.len() - 1]);
    match (&last.rule, &last.parents[..]) {
        (Inference::Refuted, &[parent, ..]) => {
            let (start, clash) = (eureka::fact(!last.fact, names), nodes[parent].fact.candidate);
            format!("{start} makes {} both true and false", names.candidate(clash))
        }
        (Inference::Cases(Some(item)), _) => {
            format!("each case of {}", items(&[*item], position, names))
        }
        _ => format!("whether or not {}", names.candidate(first.fact.candidate)),
    }
}
