//! Arguments whose nodes are sets of candidates: alternating chains, and death blossoms.

use super::{Chain, Fact, SetFact};
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, Item};

/// Cells of one house with one more digit than there are cells. So they lack only one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AlmostLockedSet {
    pub house: House,
    pub cells: Vec<Cell>,
    pub digits: DigitSet,
}

/// Why a link is strong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// The two ends are all the candidates of this item.
    Item(Item),
    /// Each end is all the places for a digit in this set, which has two or more cells.
    Set(AlmostLockedSet),
}

impl Ground {
    /// The cells, if the ground is an almost-locked set. One cell with two candidates is the smallest.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Item(Item::Cell(cell)) => std::slice::from_ref(cell),
            Self::Item(Item::House(..)) => &[],
            Self::Set(set) => &set.cells,
        }
    }

    pub fn house(&self) -> Option<House> {
        if let Self::Item(Item::House(house, _)) = *self { Some(house) } else { None }
    }

    pub fn premises(&self) -> impl Iterator<Item = Item> {
        let in_house =
            if let Self::Item(item @ Item::House(..)) = *self { Some(item) } else { None };
        self.cells().iter().copied().map(Item::Cell).chain(in_house)
    }
}

/// Two nodes that cannot both be false. A node is some candidates of one digit in one house, and is
/// true if any of them is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StrongLink {
    pub from: Vec<Candidate>,
    pub to: Vec<Candidate>,
    pub ground: Ground,
}

impl StrongLink {
    /// The digits of `from` and `to`.
    pub fn digits(&self) -> [Digit; 2] {
        [self.from[0].digit, self.to[0].digit]
    }

    /// That `from` is false, and so `to` is true.
    pub fn facts(&self) -> [SetFact; 2] {
        [(&self.from, false), (&self.to, true)]
            .map(|(node, holds)| SetFact { candidates: node[..].into(), holds })
    }
}

/// Strong links, each of which ends in a node that rules out the start of the next. So the first
/// node or the last is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AlternatingChain {
    pub links: Vec<StrongLink>,
    /// Whether the last node rules out the first. Then every link has exactly one true end.
    pub is_loop: bool,
}

impl AlternatingChain {
    /// The first node and the last.
    pub fn ends(&self) -> [&[Candidate]; 2] {
        [&self.links[0].from, &self.links[self.links.len() - 1].to]
    }

    /// What follows if the first node is false. A loop comes back to that.
    pub fn facts(&self) -> Vec<SetFact> {
        let mut facts = Vec::from_iter(self.links.iter().flat_map(StrongLink::facts));
        facts.extend(self.is_loop.then(|| facts[0].clone()));
        facts
    }
}

impl From<&Chain> for AlternatingChain {
    fn from(chain: &Chain) -> Self {
        let links = chain.facts.windows(2).zip(&chain.links).filter(|(ends, _)| !ends[0].holds);
        let links = links.filter_map(|(ends, &item)| {
            let (from, to) = (vec![ends[0].candidate], vec![ends[1].candidate]);
            Some(StrongLink { from, to, ground: Ground::Item(item?) })
        });
        Self { links: links.collect(), is_loop: chain.is_cycle() }
    }
}

/// Each candidate of `stem` takes its digit from an almost-locked set, which then holds a digit
/// that all the sets share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blossom {
    pub stem: Cell,
    /// One for each candidate of the stem: a link from that digit to the shared one.
    pub petals: Vec<StrongLink>,
}

impl Blossom {
    /// For each candidate of the stem: that it is true, and the two facts that follow.
    pub fn cases(&self) -> impl Iterator<Item = [SetFact; 3]> {
        self.petals.iter().map(|petal| {
            let candidate = Candidate::new(self.stem, petal.from[0].digit);
            let [lost, kept] = petal.facts();
            [Fact { candidate, holds: true }.into(), lost, kept]
        })
    }

    /// What holds in every case.
    pub fn outcome(&self) -> SetFact {
        let mut candidates = Vec::from_iter(self.petals.iter().flat_map(|it| &it.to).copied());
        candidates.sort_unstable();
        candidates.dedup();
        SetFact { candidates: candidates.into(), holds: true }
    }
}
