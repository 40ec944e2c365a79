//! The names that players give to an alternating chain.

use super::Technique::{self, *};
use super::{AlternatingChain, Chain, Ground, StrongLink};
use crate::grid::{Cell, House, HouseKind};

impl Chain {
    /// The name of the chain's shape, if it has one that says more than "chain".
    pub fn familiar_name(&self) -> Option<Technique> {
        let chain = AlternatingChain::from(self);
        (chain.links.len() >= 2).then(|| chain.names().next()).flatten().filter(|&it| it != Aic)
    }
}

impl AlternatingChain {
    /// Every name that fits the chain, from the most telling to the most general.
    pub fn names(&self) -> impl Iterator<Item = Technique> + use<> {
        let (links, length) = (&self.links, self.links.len());
        let is_plain = links.iter().all(|link| {
            matches!(link.ground, Ground::Item(_)) && link.from.len() == 1 && link.to.len() == 1
        });
        let [first, last] = self.ends().map(|end| end[0].digit);
        let is_of_sets = first == last
            && links.iter().all(|link| !link.ground.cells().is_empty())
            && links.windows(2).all(|two| two[0].to[0].digit == two[1].from[0].digit);
        let is_of_cells = is_of_sets && is_plain;
        let is_of_two_digits = links.iter().all(|link| link.digits().contains(&first))
            && links.iter().all(|link| link.digits().contains(&links[0].to[0].digit));
        let houses = self.houses_of_one_digit();
        let kinds = houses.filter(|_| is_plain).map(|houses| houses.map(House::kind));
        let are_parallel = matches!(kinds, Some([HouseKind::Row, HouseKind::Row]))
            || matches!(kinds, Some([HouseKind::Column, HouseKind::Column]));
        let are_crossed = matches!(kinds, Some([HouseKind::Row, HouseKind::Column]))
            || matches!(kinds, Some([HouseKind::Column, HouseKind::Row]));
        let has_base = || are_in_line(links[0].to[0].cell, links[1].from[0].cell);
        let has_roof = || are_in_line(links[0].from[0].cell, links[1].to[0].cell);
        let names = [
            (XWing, are_parallel && has_base() && has_roof()),
            (Skyscraper, are_parallel && has_base() && !has_roof()),
            (TwoStringKite, are_crossed && !has_base()),
            (TurbotFish, kinds.is_some()),
            (EmptyRectangle, houses.is_some() && self.is_empty_rectangle()),
            (NakedPair, is_of_cells && length == 2),
            (XyWing, is_of_cells && length == 3 && !self.is_loop),
            (WWing, is_plain && self.is_w_wing()),
            (RemotePair, is_of_cells && is_of_two_digits && length >= 4),
            (XyChain, is_of_cells && length >= 3),
            (Aic, is_plain),
            (GroupedAic, links.iter().all(|link| matches!(link.ground, Ground::Item(_)))),
            (AlsXz, is_of_sets && length == 2),
            (AlsXyWing, is_of_sets && length == 3),
            (AlsChain, is_of_sets),
            (AlsAic, true),
        ];
        names.into_iter().filter_map(|(name, fits)| fits.then_some(name))
    }

    /// The houses of its links, if it has just two and they are on one digit.
    fn houses_of_one_digit(&self) -> Option<[House; 2]> {
        let [one, other] = &self.links[..] else { return None };
        (one.digits() == other.digits()).then_some([one.ground.house()?, other.ground.house()?])
    }

    /// Whether one link is in a box, and the other is a plain one outside any.
    fn is_empty_rectangle(&self) -> bool {
        let is_in_block = |link: &&StrongLink| {
            let kind = link.ground.house().map(House::kind);
            matches!(kind, Some(HouseKind::Box | HouseKind::Region))
        };
        let mut others = self.links.iter().filter(|link| !is_in_block(link));
        matches!((others.next(), others.next()), (Some(it), None) if it.from.len() + it.to.len() == 2)
    }

    fn is_w_wing(&self) -> bool {
        let [one, bridge, other] = &self.links[..] else { return false };
        let [kept, shared] = one.digits();
        let are_two_cells = one.from[0].cell != other.from[0].cell;
        are_two_cells
            && kept != shared
            && bridge.digits() == [shared; 2]
            && other.digits() == [shared, kept]
    }
}

fn are_in_line(one: Cell, other: Cell) -> bool {
    one.row() == other.row() || one.column() == other.column()
}
