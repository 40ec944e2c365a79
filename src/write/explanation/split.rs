//! A case split in words: what it shows, and a line or two for each case.

use super::names::{Names, clause_list};
use super::{sentence, sums};
use crate::grid::{Candidate, Item};
use crate::logic::step::{Basis, Fact, Inference, Node, WeightedSum};
use crate::write::words::{and_list, joined};

/// What the split of `item` concludes.
pub(super) fn sentences(item: Item, nodes: &[Node], names: Names) -> String {
    let outermost = nodes.iter().filter(|node| node.depth == 0);
    let (denials, agreed): (Vec<_>, Vec<_>) =
        outermost.partition(|node| node.rule == Inference::Refuted);
    let mut sentences = Vec::new();
    if !denials.is_empty() {
        let cases = Vec::from_iter(denials.iter().map(|node| node.fact.candidate));
        let (all, failed) = match item {
            Item::Cell(cell) => {
                let digits = cases.iter().map(|case| names.digit(case.digit));
                (format!("the digits for {cell}"), and_list(digits))
            }
            Item::House(..) => {
                let cells = cases.iter().map(|case| case.cell);
                (format!("the places for {}", names.item(item)), and_list(cells))
            }
        };
        let lead = if cases.len() == 1 { "leads" } else { "each lead" };
        let denied = facts(&denials, names);
        sentences.push(format!("Of {all}, {failed} {lead} to a contradiction. So {denied}."));
    }
    if !agreed.is_empty() {
        let (other, besides) = if denials.is_empty() { ("", "") } else { (" other", " else") };
        let agreed = facts(&agreed, names);
        sentences.push(match item {
            Item::Cell(cell) => format!("Whichever{other} digit {cell} holds, {agreed}."),
            Item::House(house, digit) => {
                format!("Wherever{besides} {} goes in {house}, {agreed}.", names.digit(digit))
            }
        });
    }
    sentences.join(" ")
}

/// For each case, what it supposes and what follows. What a digit sees is taken as read.
pub(super) fn cases(nodes: &[Node], names: Names) -> Vec<[String; 2]> {
    let tell = |case: &[Node]| {
        let is_told = |node: &&Node| node.depth > 0 && !matches!(node.rule, Inference::Excluded(_));
        let mut told = Vec::from_iter(case[1..].iter().filter(is_told));
        let refutation = case.iter().find(|node| node.rule == Inference::Refuted);
        // A last candidate that has gone already is better told as an empty item.
        let emptied = told.pop_if(|last| {
            refutation.is_some()
                && matches!(last.rule, Inference::Last(_))
                && is_denied_before(last, case)
        });
        let mut clauses = inferences(&told, names);
        clauses.extend(match emptied.map(|node| &node.rule) {
            Some(Inference::Last(Item::Cell(cell))) => Some(format!("{cell} has no digit left")),
            Some(Inference::Last(item)) => Some(format!("{} has no place left", names.item(*item))),
            _ => refutation.map(|node| contradiction(node, nodes, names)),
        });
        if clauses.is_empty() {
            clauses.push("that is enough by itself".to_owned());
        }
        [format!("If {}:", names.fact(case[0].fact)), joined(clauses, "; ") + "."]
    };
    nodes.chunk_by(|_, next| next.rule != Inference::Assumed).map(tell).collect()
}

fn is_denied_before(node: &Node, case: &[Node]) -> bool {
    case.iter().take_while(|it| it.fact != node.fact).any(|it| it.fact == !node.fact)
}

/// A clause for each run of `nodes` that hold for one reason. Where that leaves a cell one digit,
/// the clause names the digit, and not those that go.
fn inferences(nodes: &[&Node], names: Names) -> Vec<String> {
    let goes_on = |one: &&Node, next: &&Node| {
        let own_cell = Inference::Last(Item::Cell(one.fact.candidate.cell));
        one.rule == next.rule
            || (matches!(one.rule, Inference::Relation(..)) && next.rule == own_cell)
    };
    nodes.chunk_by(goes_on).map(|run| inference(run, names)).collect()
}

fn inference(run: &[&Node], names: Names) -> String {
    let last = run[run.len() - 1].fact;
    let is_implied = |it: Fact| last.holds && !it.holds && it.candidate.cell == last.candidate.cell;
    let needed = Vec::from_iter(run.iter().copied().filter(|node| !is_implied(node.fact)));
    let Candidate { cell, digit } = last.candidate;
    let (digit, found) = (names.digit(digit), facts(&needed, names));
    match &run[0].rule {
        Inference::Last(Item::Cell(_)) => format!("{cell} can only be {digit}"),
        Inference::Last(Item::House(house, _)) => format!("the {digit} of {house} is in {cell}"),
        Inference::Pattern(cover) => format!("in {}, so {found}", sentence::pattern(cover, names)),
        Inference::Relation(basis @ Basis::Balance(balance), _) => {
            let sum = WeightedSum { terms: balance.cells.clone(), total: balance.total };
            format!("{} by {}, so {found}", sums::equation(&sum), names.basis(basis))
        }
        Inference::Relation(basis, _) => format!("by {}, {found}", names.basis(basis)),
        _ => found,
    }
}

/// The two opposite lines that `refutation` cites.
fn contradiction(refutation: &Node, nodes: &[Node], names: Names) -> String {
    let mut sides = refutation.parents.iter().map(|&parent| &nodes[parent]);
    let denial = sides.find(|side| !side.fact.holds).expect("one of two opposites is false");
    let own = denial.fact.candidate;
    let digit = names.digit(own.digit);
    if !matches!(denial.rule, Inference::Excluded(_)) {
        // The later line has just been told, so this recalls the earlier.
        let is = if nodes[refutation.parents[0]].fact.holds { "is already" } else { "cannot be" };
        return format!("but {} {is} {digit}", own.cell);
    }
    let rival = nodes[denial.parents[0]].fact.candidate;
    if rival.cell == own.cell {
        format!("but {} cannot be both {} and {digit}", own.cell, names.digit(rival.digit))
    } else {
        format!("but {} and {} cannot both be {digit}", rival.cell, own.cell)
    }
}

/// `r1c2 is 5, and r3c4 cannot be 6 or 7`.
fn facts(nodes: &[&Node], names: Names) -> String {
    let those = |holds| {
        let own = nodes.iter().filter(|node| node.fact.holds == holds);
        Vec::from_iter(own.map(|node| node.fact.candidate))
    };
    let mut clauses = names.placed(&those(true));
    clauses.extend(names.ruled_out(&those(false)));
    clause_list(clauses)
}
