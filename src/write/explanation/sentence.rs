//! A step in a sentence or two, which make sense without a picture.

use super::classes;
use super::names::{Names, clause_list, house_list, or_list};
use super::parts::{ItemParts, colouring_of};
use super::{alternating, colouring, covering, deadly, rules, ties, tridagon};
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, Item};
use crate::logic::finders::Position;
use crate::logic::step::{BaseAndCover, Fact, Inference, Node, Reason, Step, Technique};
use crate::write::words::and_list;

/// Why `step` holds in `position`, and what it concludes.
pub(super) fn of(step: &Step, position: &Position, names: Names) -> String {
    let cause = match &step.reason {
        Reason::Single(item) => return single(step, *item, position, names),
        Reason::Direct { cover, removed, item } => {
            let (cover, removed) = (pattern(cover, names), clause_list(names.ruled_out(removed)));
            let single = single(step, *item, position, names);
            return format!("In {cover}. So {removed}. Then {single}");
        }
        Reason::Forcing(nodes) => return forcing(nodes, names),
        Reason::Split(item, nodes) => return super::split::sentences(*item, nodes, names),
        Reason::Rule(found) => return rules::sentences(step, found, position, names),
        Reason::Matching(law) => return rules::matching(step, law, position, names),
        Reason::Letters(found) => return rules::letters(step, found, position, names),
        Reason::Clash(item, [first, second]) => {
            return format!("{} and {} are both {}.", first.cell, second.cell, names.item(*item));
        }
        Reason::Empty(Item::Cell(cell)) => return format!("{cell} has no candidate left."),
        Reason::Empty(item) => return format!("There is no place left for {}.", names.item(*item)),
        Reason::Cover(sets) if matches!(step.technique, Technique::SkLoop | Technique::Msls) => {
            covering::locked_set(step, sets, names)
        }
        Reason::Cover(cover) => format!("In {}", pattern(cover, names)),
        Reason::Wing { pivot, pincers, digit } => wing(*pivot, *pincers, *digit, position, names),
        Reason::Exclusion { cells, witnesses } => exclusion(step, cells, witnesses, names),
        Reason::Cornered(groups) => covering::cornered(step, groups, names),
        Reason::ClassCount(found) => classes::count(found, names),
        Reason::ClassColouring(found) => return classes::colouring(step, found, names),
        Reason::Exocet(found) => covering::exocet(found, names),
        Reason::Fish(fish) => covering::fish(step, fish, position, names),
        Reason::SueDeCoq(found) => covering::sue_de_coq(found, position, names),
        Reason::Deadly(found) => deadly::cause(step, found, position, names),
        Reason::Symmetry(map) => super::symmetry::cause(step, map, names),
        Reason::Tridagon(found) => tridagon::cause(found, names),
        Reason::Chain(found) => alternating::simple_chain_sentence(found, names),
        Reason::Alternating(found) => alternating::chain_sentence(found, step.technique, names),
        Reason::Blossom(found) => alternating::blossom_sentence(found, names),
        Reason::Colouring(found) => colouring::cause(found, names.for_step(step)),
    };
    if step.is_contradiction() {
        return cause + ".";
    }
    let mut conclusions = names.placed(&step.placements);
    conclusions.extend(names.ruled_out(&step.eliminations));
    let sentences =
        format!("{cause}.{} So {}.", ties::of_pattern(step, names), clause_list(conclusions));
    match colouring_of(step).and_then(|found| colouring::familiar_shape(found, names)) {
        Some(shape) => format!("{sentences} {shape}"),
        None => sentences,
    }
}

fn single(step: &Step, item: Item, position: &Position, names: Names) -> String {
    let Candidate { cell, digit } = step.placements[0];
    let digit = names.digit(digit);
    let is_full = |&house: &House| {
        let mut others = names.model.cells_of(house).iter().filter(|&&other| other != cell);
        step.technique == Technique::FullHouse && others.all(|&it| position.placed()[it].is_some())
    };
    let own = if let Item::House(house, _) = item { Some(house) } else { None };
    match (own.into_iter().chain(names.model.houses_of(cell).iter().copied()).find(is_full), own) {
        (Some(house), _) => format!("{cell} is {digit}, as it is the last empty cell of {house}."),
        (None, Some(house)) => {
            format!("{cell} is {digit}, as {house} has no other place for {digit}.")
        }
        (None, None) => format!("{cell} is {digit}, as it has no other candidate."),
    }
}

/// Locked candidates, a subset or a fish, in words that follow `in`.
pub(super) fn pattern(BaseAndCover { base, cover }: &BaseAndCover, names: Names) -> String {
    let (base, cover) = (ItemParts::of(base), ItemParts::of(cover));
    let digits = and_list(names.each(base.digits | cover.digits));
    let (here, there) = (house_list(&base.houses), house_list(&cover.houses));
    match (and_list(&base.cells), and_list(&cover.cells)) {
        (cells, _) if !cells.is_empty() => {
            format!("{there}, the cells {cells} hold only {digits}, and use them up")
        }
        (_, cells) if !cells.is_empty() => {
            format!("{here}, the digits {digits} fit only in {cells}, and fill them")
        }
        _ if base.houses.len() == 1 => format!("{here}, the {digits} must lie in {there}"),
        _ => format!("{here}, the {digits} must lie in {there}, and is used up in each of those"),
    }
}

fn wing(
    pivot: Cell,
    pincers: [Cell; 2],
    digit: Digit,
    position: &Position,
    names: Names,
) -> String {
    let (marks, shared) = (position.marks(), names.digit(digit));
    let [first, second] = pincers.map(|pincer| {
        let trigger = names.marks(marks[pincer] - DigitSet::of(digit));
        format!("it is {trigger}, {pincer} is {shared}")
    });
    let holders = marks[pivot].contains(digit).then_some(pivot).into_iter().chain(pincers);
    format!(
        "{pivot} is {}. If {first}, and if {second}. In each case, {} is {shared}",
        or_list(names.each(marks[pivot])),
        or_list(holders),
    )
}

fn exclusion(step: &Step, cells: &[Cell], witnesses: &[Cell], names: Names) -> String {
    format!(
        "If {}, each way to fill {} repeats a digit in a house or takes all the candidates of {}",
        names.one_of(&step.eliminations),
        and_list(cells),
        or_list(witnesses),
    )
}

fn forcing(nodes: &[Node], names: Names) -> String {
    let (first, last) = (&nodes[0], &nodes[nodes.len() - 1]);
    let asserted = |node: &Node| names.fact(Fact { holds: true, ..node.fact });
    let end = names.fact(last.fact);
    match (&last.rule, &last.parents[..]) {
        (Inference::Refuted, &[parent, ..]) => {
            let (start, clash) = (names.fact(!last.fact), asserted(&nodes[parent]));
            format!("If {start}, it follows both that {clash} and that it is not. So {end}.")
        }
        (Inference::Cases(Some(Item::Cell(cell))), _) => {
            format!("Whichever digit {cell} holds, {end}.")
        }
        (Inference::Cases(Some(Item::House(house, digit))), _) => {
            format!("Wherever {} goes in {house}, {end}.", names.digit(*digit))
        }
        _ => format!("Whether or not {}, {end}.", asserted(first)),
    }
}
