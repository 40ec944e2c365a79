//! A colouring step in words, which follow its chain, as the lines and the arrows do.

use super::names::Names;
use super::{alternating, ties};
use crate::grid::{Candidate, Item};
use crate::logic::step::{Colour, Colouring, Culprit, Fact, Technique};
use crate::write::words::{and_list, joined};

/// Why the culprit of `colouring` is false.
pub(super) fn cause(colouring: &Colouring, names: Names) -> String {
    let Colouring { culprit, chain, path, .. } = colouring;
    let implied = joined(path.iter().map(|&colour| names.colour(colour)), " => ");
    match (*culprit, &path[..]) {
        (Culprit::OddCycle, _) => format!(
            "{} conjugate pairs form a ring. That is an odd number, so its candidates cannot be \
             true and false in turn",
            chain.links.len()
        ),
        (Culprit::Colour(colour), _) => {
            let fault = twice(colouring, colour, names)
                .unwrap_or_else(|| format!("it implies its own opposite: {implied}"));
            format!("Colour {} is false, since {fault}", names.colour(colour))
        }
        (Culprit::Candidate(_), []) => alternating::simple_chain_sentence(chain, names),
        (Culprit::Candidate(culprit), &[only]) => {
            let pair = [only.min(only.opposite()), only.max(only.opposite())];
            let pair = and_list(pair.map(|colour| names.colour(colour)));
            format!("{} sees both {pair}, one of which is true", names.candidate(culprit))
        }
        (Culprit::Candidate(culprit), &[.., last]) => {
            let (name, rival) = (names.candidate(culprit), chain.facts[chain.links.len() - 1]);
            format!(
                "{name} is false, since it implies a colour that rules it out: {name} => \
                 {implied}, and {} has {}",
                names.colour(last),
                names.by_digit(&[rival.candidate]),
            )
        }
    }
}

/// What players call the chain of `colouring`, as a sentence, if it has a familiar shape.
pub(super) fn familiar_shape(colouring: &Colouring, names: Names) -> Option<String> {
    let chain = &colouring.chain;
    // The familiar shapes have their links in houses and cells.
    if chain.links.contains(&None) {
        return None;
    }
    let refuted = chain.facts[0].candidate;
    // The candidate that goes, and the two ends of the shape, which it sees.
    let cells = [0, 1, chain.links.len() - 1].map(|place| chain.facts[place].candidate.cell);
    let are_in_line = cells.iter().all(|cell| cell.row() == refuted.cell.row())
        || cells.iter().all(|cell| cell.column() == refuted.cell.column());
    let shape = match chain.familiar_name()? {
        // An X-Wing clears only the lines that join its corners, and not a box that they share.
        Technique::XWing if are_in_line => "an X-Wing",
        Technique::Skyscraper => "a skyscraper",
        Technique::TwoStringKite => "a two-string kite",
        Technique::TurbotFish => "a turbot fish",
        Technique::NakedPair => "a naked pair",
        Technique::XyWing => "an XY-Wing",
        Technique::WWing => "a W-Wing",
        Technique::RemotePair => "a remote pair",
        Technique::XyChain => "an XY-Chain",
        _ => return None,
    };
    match colouring.culprit {
        Culprit::OddCycle => None,
        Culprit::Candidate(_) => Some(format!("Players know this as {shape}.")),
        Culprit::Colour(_) => Some(format!(
            "Players know this as {shape}, which rules out {}; singles do the rest.",
            names.candidate(refuted)
        )),
    }
}

/// Where `colour` excludes itself, if its chain needs no other cluster to show that.
fn twice(colouring: &Colouring, colour: Colour, names: Names) -> Option<String> {
    let Colouring { chain, colours, path, .. } = colouring;
    if path.len() > 2 {
        return None;
    }
    let (_, members) = colours.iter().find(|(each, _)| *each == colour)?;
    let is_member = |fact: &Fact| members.contains(&fact.candidate);
    let mut links = chain.facts.windows(2).zip(&chain.links);
    let (ends, item) = links.find(|(ends, _)| ends.iter().all(is_member))?;
    Some(match *item {
        Some(Item::Cell(cell)) => format!("it has two digits in {cell}"),
        Some(Item::House(house, digit)) => {
            format!("it has {} twice in {house}", names.digit(digit))
        }
        None => {
            let both = [ends[0].candidate, ends[1].candidate];
            let reason = ties::reason(both[0], both[1], names)?;
            format!("it has both {}, but {reason}", and_list(both.map(|it| names.candidate(it))))
        }
    })
}

/// The candidates of a colour and of its opposite: `3a is 3 in r4c4. 3b is 3 in r4c8 and r5c4.`
pub(super) fn legend(pair: &[(Colour, Vec<Candidate>)], names: Names) -> String {
    let sentences = pair.iter().map(|(colour, members)| {
        let (name, members) = (names.colour(*colour), names.by_digit(members));
        if names.has_lettered_colours() {
            format!("Colour {name} has {members}.")
        } else {
            format!("{name} is {members}.")
        }
    });
    joined(sentences, " ")
}
