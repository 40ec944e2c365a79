//! Chains and death blossoms: their sentences and their lines.

use super::line::{self, ArgumentLine, strong_link};
use super::names::{Names, or_list};
use crate::grid::{Candidate, DigitSet, Item};
use crate::logic::step::{
    AlternatingChain, Blossom, Chain, Ground, SetFact, StrongLink, Technique,
};
use crate::write::words::{and_list, counted};

/// The almost-locked sets of some links, lettered in order.
pub(super) struct Lettering<'a>(pub Vec<&'a StrongLink>);

impl<'a> Lettering<'a> {
    /// A lone cell counts as a set only in a pattern that is made of sets.
    pub fn new(links: &'a [StrongLink], technique: Technique) -> Self {
        use Technique::*;
        let is_of_sets = matches!(technique, AlsXz | AlsXyWing | AlsChain | DeathBlossom);
        let mut sets: Vec<&StrongLink> = Vec::new();
        for link in links.iter().filter(|it| is_of_sets || matches!(it.ground, Ground::Set(_))) {
            if sets.iter().all(|known| known.ground != link.ground) {
                sets.push(link);
            }
        }
        Self(sets)
    }

    fn letter(&self, link: &StrongLink) -> Option<String> {
        let position = self.0.iter().position(|known| known.ground == link.ground)?;
        Some(('A'..='Z').nth(position).map_or_else(|| format!("S{}", position + 1), String::from))
    }

    pub fn name(&self, link: &StrongLink) -> String {
        self.letter(link).unwrap_or_default()
    }

    /// Introduces the sets, in a sentence with its full stop. With no sets there is none.
    fn introduction(&self, names: Names) -> String {
        let set = |link: &&StrongLink| {
            let digits = match &link.ground {
                Ground::Set(set) => set.digits,
                Ground::Item(_) => DigitSet::from_iter(link.digits()),
            };
            let cells = names.cells(link.ground.cells());
            format!("{} ({} in {cells})", self.name(link), names.marks(digits))
        };
        let sets = and_list(self.0.iter().map(set));
        match self.0.len() {
            0 => String::new(),
            1 => format!("Set {sets} holds all its digits but one. "),
            _ => format!("Sets {sets} each hold all their digits but one. "),
        }
    }

    /// Why `link` is strong.
    fn reason(&self, link: &StrongLink, names: Names) -> String {
        match (self.letter(link), &link.ground) {
            (None, &Ground::Item(Item::House(house, digit)))
                if link.from.len() + link.to.len() > 2 =>
            {
                format!("{house} has no other place for {}", names.digit(digit))
            }
            (None, &Ground::Item(item)) => strong_link(item, names),
            _ => format!("set {} lacks only one of its digits", self.name(link)),
        }
    }
}

/// Why two nodes cannot both be true.
fn clash(one: &[Candidate], other: &[Candidate], names: Names) -> String {
    let covers = |item, &candidate| names.model.items_of(candidate).any(|own| own == item);
    let mut items = names.model.items_of(one[0]);
    let item = items.find(|&item| one.iter().chain(other).all(|each| covers(item, each)));
    // Between groups, a rule is named if any two of their candidates need one.
    let mut pairs = one.iter().flat_map(|&one| other.iter().map(move |&other| [one, other]));
    let tied =
        pairs.find(|&[one, other]| names.rules.ties(names.shape).between(one, other).is_some());
    line::clash(tied.unwrap_or([one[0], other[0]]), item, names)
}

/// Why the conclusions of `chain` hold, without a full stop.
pub(super) fn chain_sentence(
    chain: &AlternatingChain,
    technique: Technique,
    names: Names,
) -> String {
    use Technique::*;
    let (links, sets) = (&chain.links[..], Lettering::new(&chain.links, technique));
    let [first, last] = chain.ends();
    let [kept, passed] = links[0].digits().map(|digit| names.digit(digit));
    let at = |node: &[Candidate]| names.places(node);
    let is_true = |node| names.statement(node, true);
    let either = if first == last {
        format!("{} either way", is_true(first))
    } else if first[0].digit == last[0].digit {
        format!("{kept} is in {} or {}", at(first), at(last))
    } else {
        format!("{} or {}", is_true(first), is_true(last))
    };
    let in_house = |link: &StrongLink| {
        let house = and_list(link.ground.house());
        format!("in {house} it is in {} or {}", at(&link.from), at(&link.to))
    };
    let argument = match (technique, links) {
        (RemotePair, _) => {
            let from = |start| and_list(links[start..].iter().step_by(2).map(|it| at(&it.from)));
            format!(
                "A chain of cells has only {kept} and {passed}, which must take turns. One of them \
                 is in {}, and the other is in {}",
                from(0),
                from(1)
            )
        }
        (AlsXz, _) if chain.is_loop => format!(
            "They cannot both hold {kept}, nor both hold {passed}. That leaves one of those for \
             each set, with all its other digits"
        ),
        _ if chain.is_loop => format!(
            "A loop of {} strong links runs through {}. Whichever way round it holds, each weak \
             link has a true end{}",
            links.len(),
            and_list(
                links.iter().map(|link| sets.letter(link).unwrap_or_else(|| ground(link, names)))
            ),
            if sets.0.is_empty() {
                ""
            } else {
                ", and each set keeps the digits that are not in a link"
            }
        ),
        (Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle, [one, other]) => format!(
            "Look at {kept}: {}, and {}. It cannot be in both {} and {}, so {either}",
            in_house(one),
            in_house(other),
            at(&one.to),
            at(&other.from)
        ),
        (WWing, [_, bridge, _]) => format!(
            "{} and {} have only {kept} and {passed}. They cannot both be {passed}, which would \
             leave no place for it in {}, so {either}",
            at(first),
            at(last),
            and_list(bridge.ground.house())
        ),
        (AlsXz, _) => format!(
            "They cannot both hold {passed}, as its places in A all see those in B, so {either}"
        ),
        (AlsXyWing | AlsChain, _) => {
            let joint = |two: &[StrongLink]| {
                let digit = names.digit(two[0].to[0].digit);
                format!(
                    "{digit} cannot be in both {} and {}",
                    sets.name(&two[0]),
                    sets.name(&two[1])
                )
            };
            format!("As {}, {either}", and_list(links.windows(2).map(joint)))
        }
        _ => format!(
            "If {}, then by a chain of {} {}, {}. Thus {either}",
            names.statement(first, false),
            links.len(),
            if technique == XyChain { "cells with two candidates" } else { "strong links" },
            is_true(last)
        ),
    };
    sets.introduction(names) + &argument
}

/// Why the conclusions of a `chain` of single candidates hold, without a full stop.
pub(super) fn simple_chain_sentence(chain: &Chain, names: Names) -> String {
    let links = counted(chain.links.len() as u64, "link");
    if chain.is_cycle() {
        return format!(
            "A chain of {links} closes into a loop. One end of each link is therefore true, which \
             rules out whatever sees both ends"
        );
    }
    let start = chain.facts[0];
    let denial = if start.holds { "it is not" } else { "it is" };
    format!("If {}, a chain of {links} shows that {denial}", names.fact(start))
}

/// Where `link` is: `r4c8`, or `3 in row 4`.
fn ground(link: &StrongLink, names: Names) -> String {
    and_list(link.ground.premises().map(|item| names.item(item)))
}

/// Why the conclusions of `blossom` hold, without a full stop.
pub(super) fn blossom_sentence(blossom: &Blossom, names: Names) -> String {
    let sets = Lettering::new(&blossom.petals, Technique::DeathBlossom);
    let taken = |petal: &StrongLink| {
        format!("{} from {}", names.digit(petal.from[0].digit), sets.name(petal))
    };
    format!(
        "{}The stem {} takes {}, and that set then holds {}",
        sets.introduction(names),
        blossom.stem,
        or_list(blossom.petals.iter().map(taken)),
        names.digit(blossom.petals[0].to[0].digit)
    )
}

/// Adds a line for each of `facts`: a supposition, and what follows from it through `links`.
fn add_branch(
    lines: &mut Vec<ArgumentLine>,
    facts: &[SetFact],
    links: &[StrongLink],
    depth: usize,
    sets: &Lettering,
    names: Names,
) {
    let mut links = links.iter();
    line::add_chain(lines, facts, depth, names, &mut |at| match facts[at + 1]
        .holds
        .then(|| links.next())
        .flatten()
    {
        Some(link) => sets.reason(link, names),
        None => clash(&facts[at].candidates, &facts[at + 1].candidates, names),
    });
}

pub(super) fn chain_lines(
    chain: &AlternatingChain,
    technique: Technique,
    names: Names,
) -> Vec<ArgumentLine> {
    let (mut lines, sets) = (Vec::new(), Lettering::new(&chain.links, technique));
    add_branch(&mut lines, &chain.facts(), &chain.links, 0, &sets, names);
    if let Some(last) = lines.last_mut().filter(|_| chain.is_loop) {
        last.reason += ", which closes the loop";
    }
    lines
}

pub(super) fn blossom_lines(blossom: &Blossom, names: Names) -> Vec<ArgumentLine> {
    let sets = Lettering::new(&blossom.petals, Technique::DeathBlossom);
    let (mut lines, mut parents) = (Vec::new(), Vec::new());
    for (case, petal) in blossom.cases().zip(blossom.petals.chunks(1)) {
        add_branch(&mut lines, &case, petal, 1, &sets, names);
        parents.push(lines.len() - 1);
    }
    let fact = blossom.outcome();
    let statement = format!("So {}", names.statement(&fact.candidates, true));
    let reason = format!("whatever {} holds", blossom.stem);
    lines.push(ArgumentLine {
        reason,
        parents: parents.into(),
        ..ArgumentLine::new(fact, 0, statement)
    });
    lines
}
