//! The words for finned and franken fish, for Sue de Coq and larger locked sets, for exocets, and
//! for the patterns that reach further under rules.

use super::names::{Names, clause_list, grouped, house_list, or_list};
use super::parts::ItemParts;
use crate::grid::{Candidate, DigitSet, House, Item};
use crate::logic::finders::Position;
use crate::logic::step::{BaseAndCover, Exocet, Fish, Mirror, Step, SueDeCoq, Technique};
use crate::write::words::{and_list, joined};

/// Why the conclusions of `step` hold.
pub(super) fn fish(step: &Step, fish: &Fish, position: &Position, names: Names) -> String {
    let Fish { sets, fins } = fish;
    let digit = names.digit(step.eliminations[0].digit);
    let (base, cover) = (houses(&sets.base), houses(&sets.cover));
    let body = format!("{base}, the {digit} must lie in {cover}, and is used up in each of those");
    let count_in = |items: &[Item], candidate| {
        names.model.items_of(candidate).filter(|item| items.contains(item)).count()
    };
    let cells_in = |items, count, candidates: &[Candidate]| {
        let inside = candidates.iter().filter(|&&it| count_in(items, it) >= count);
        Vec::from_iter(inside.map(|it| it.cell))
    };

    let mut sentences = Vec::new();
    if fins.is_empty() {
        sentences.push(format!("In {body}"));
    } else {
        let is_thin = |&item: &Item| {
            position.candidates_of(item).iter().filter(|it| !fins.contains(it)).count() < 2
        };
        if step.technique != Technique::FrankenFish && sets.base.iter().any(is_thin) {
            sentences.push("This fish is sashimi".to_owned());
        }
        let (cells, noun) = (or_list(fins.iter().map(|fin| fin.cell)), fin_noun(fish));
        sentences.push(format!("Either {cells} (the {noun}) is {digit} or, in {body}"));
    }
    for cell in cells_in(&sets.base, 2, fins) {
        sentences
            .push(format!("{cell} counts as a fin, since a {digit} there would serve two houses"));
    }
    for cell in cells_in(&sets.base, 1, &step.eliminations) {
        sentences.push(format!("A {digit} in {cell} would use up two houses, and leave too few"));
    }
    if !fins.is_empty() {
        let fins = if fins.len() == 1 { "the fin" } else { "every fin" };
        sentences.push(format!(
            "That rules it out from the rest of {cover}, in each cell that sees {fins}"
        ));
    }
    sentences.join(". ")
}

/// Why each of the `groups` of `step` has a true candidate.
pub(super) fn cornered(step: &Step, groups: &[Vec<Candidate>], names: Names) -> String {
    let places = |group: &Vec<Candidate>| or_list(group.iter().map(|it| it.cell));
    let Item::House(_, digit) = step.premises[0] else {
        let cells = and_list(step.premises.iter().map(|&cell| names.item(cell)));
        let digits = and_list(groups.iter().map(|group| names.digit(group[0].digit)));
        return format!(
            "The cells {cells} must differ and hold only {digits}, so they use them up"
        );
    };
    let (base, digit) = (houses(&step.premises), names.digit(digit));
    match groups {
        [only] => format!("In {base}, the {digit} must lie in {}", places(only)),
        _ => format!(
            "In {base}, the {digit} has only {} lines to lie in. That puts one in {}",
            groups.len(),
            joined(groups.iter().map(places), ", and one in ")
        ),
    }
}

pub(super) fn fin_noun(fish: &Fish) -> &'static str {
    if fish.fins.len() == 1 { "fin" } else { "fins" }
}

/// `rows 2 and 5 and box 9`.
fn houses(items: &[Item]) -> String {
    mixed_house_list(&ItemParts::of(items).houses)
}

fn mixed_house_list(houses: &[House]) -> String {
    and_list(houses.chunk_by(|one, other| one.kind() == other.kind()).map(house_list))
}

/// Why the conclusions of an exocet hold.
pub(super) fn exocet(exocet: &Exocet, names: Names) -> String {
    let mut sentences = vec![repeated_base(exocet, names)];
    sentences.extend(exocet.mirrors.iter().map(|Mirror { target, block, cells }| {
        let place = if cells.len() == 1 { "cell" } else { "cells" };
        format!(
            "The digit of {target} also goes into {block}, where it fits only in the mirror {place} {}",
            and_list(cells)
        )
    }));
    if let Some(twin) = &exocet.twin {
        sentences.push(
            if (twin.cross_lines, &twin.covers) == (exocet.cross_lines, &exocet.covers) {
                format!(
                    "In the same way, the base cells {} hold the same two digits as the targets {}",
                    and_list(twin.base),
                    and_list(twin.targets),
                )
            } else {
                repeated_base(twin, names)
            },
        );
        sentences.push(format!(
            "This second base sees {}, so the two bases hold four different digits. Each digit \
             is thus in a base and in one of its targets. It also goes twice into that base's \
             three {}s outside {}, and so uses up both the lines that it fits in there",
            and_list(exocet.targets),
            exocet.cross_lines[0].kind(),
            house_list(&exocet.band),
        ));
    }
    sentences.join(". ")
}

/// Why the targets of an exocet repeat its base.
fn repeated_base(exocet: &Exocet, names: Names) -> String {
    let Exocet { base, targets, band, cross_lines, covers, .. } = exocet;
    let places = covers.iter().map(|(digit, lines)| match &lines[..] {
        [] => format!("{} fits nowhere", names.digit(*digit)),
        _ => format!("{} fits only in {}", names.digit(*digit), mixed_house_list(lines)),
    });
    format!(
        "The base cells {} hold two of {}. Each of these goes three times into {}, but at most \
         twice outside {band}. Out there, {}. So both digits of the base also go into those {}s \
         within {band}, where only the targets {} are left for them. The base and the targets \
         therefore hold the same two digits",
        and_list(base),
        and_list(covers.iter().map(|&(digit, _)| names.digit(digit))),
        house_list(cross_lines),
        clause_list(places.collect()),
        cross_lines[0].kind(),
        and_list(targets),
        band = house_list(band),
    )
}

/// Why the conclusions of a Sue de Coq hold.
pub(super) fn sue_de_coq(
    SueDeCoq { core, arms }: &SueDeCoq,
    position: &Position,
    names: Names,
) -> String {
    let held = arms
        .each_ref()
        .map(|arm| arm.cells.iter().flat_map(|&cell| position.marks()[cell]).collect::<DigitSet>());
    let mut shares = Vec::from_iter(
        arms.iter()
            .zip(held)
            .map(|(arm, digits)| format!("{} in {}", and_list(names.each(digits)), arm.house)),
    );
    let in_core = arms[0].digits - held[0];
    if !in_core.is_empty() {
        shares.push(format!("{} where those meet", and_list(names.each(in_core))));
    }
    let (line, block) = (arms[0].house, arms[1].house);
    let count = core.len() + arms[0].cells.len() + arms[1].cells.len();
    format!(
        "{} lie where {line} meets {block}. With {} in {line} and {} in {block}, that makes \
         {count} cells. They have only {count} digits to take, and so use them all up: {}",
        and_list(core),
        and_list(&arms[0].cells),
        and_list(&arms[1].cells),
        clause_list(shares),
    )
}

/// Why the conclusions of an SK loop or a multi-sector locked set hold.
pub(super) fn locked_set(step: &Step, sets: &BaseAndCover, names: Names) -> String {
    let cells = ItemParts::of(&sets.base).cells;
    let rows = grouped(cells.iter().map(|&cell| (cell.row(), cell)));
    let rows = and_list(rows.iter().map(|(_, cells)| names.cells(cells)));
    let links = grouped(sets.cover.iter().filter_map(|item| match *item {
        Item::House(house, digit) => Some((house, digit)),
        Item::Cell(_) => None,
    }));
    let shares = links.iter().map(|(house, digits)| {
        format!("{} in {house}", and_list(digits.iter().map(|&digit| names.digit(digit))))
    });
    let count = cells.len();
    let mut text = format!(
        "The {count} cells {rows} can take only these digits, each at most once: {}. That makes \
         {count} digits for {count} cells, so each is used up in its house",
        clause_list(shares.collect()),
    );
    let inside = step.eliminations.iter().copied().filter(|it| cells.contains(&it.cell));
    let inside = Vec::from_iter(inside);
    if !inside.is_empty() {
        text += &format!(". If {}, it uses up two and leaves too few", names.one_of(&inside));
    }
    text
}
