//! The least that some weighted cells can add up to, given which of them differ.

use smallvec::SmallVec;

use crate::base::sets::Set;
use crate::grid::{Cell, DigitSet, House};
use crate::logic::finders::Position;

/// Terms of one sign whose cells differ. A term of weight 2 is in two groups.
pub(super) struct Group {
    /// The places of its terms.
    pub members: Set<usize>,
    pub sign: i32,
    /// The house that makes the cells differ, if it is a house that does.
    pub house: Option<House>,
    /// The least that the cells make, times the sign.
    pub least: i32,
}

/// The least that cells which differ can make with these `digits`, each times `sign`, or `None` if
/// there are too few digits. Each takes its own best digit or, if that is taken, the next to spare.
pub(super) fn least(
    digits: impl Iterator<Item = DigitSet> + Clone,
    sign: i32,
    lowest_value: i32,
) -> Option<i32> {
    // With the digits turned round, the highest is found as the lowest is.
    let bits = digits.map(|set| if sign > 0 { set.bits() } else { set.bits().reverse_bits() });
    let first_value = if sign > 0 { lowest_value } else { -(lowest_value + 63) };
    let (mut spare, mut total) = (bits.clone().fold(0, |all, own| all | own), 0);
    for own in bits {
        let reach = spare & (own | own.wrapping_neg());
        (reach != 0).then_some(())?;
        spare ^= 1 << reach.trailing_zeros();
        total += first_value + reach.trailing_zeros() as i32;
    }
    Some(total)
}

/// Splits the terms of sums into groups.
pub(super) struct Grouper<'a> {
    position: &'a Position,
    /// Room for the terms that each house has, and then each distinct set.
    members: Vec<Set<usize>>,
}

impl<'a> Grouper<'a> {
    pub fn new(position: &'a Position) -> Self {
        let model = position.model();
        let count = model.houses().len() + model.distinct_sets().len();
        Self { position, members: vec![Set::EMPTY; count] }
    }

    /// The groups of `terms`, which are few. The cells that gain most by differing come first, and
    /// each group takes all that is left in its house. Returns `None` if one has too few digits.
    pub fn split(&mut self, terms: &[(Cell, i32)]) -> Option<Vec<Group>> {
        let mut groups = Vec::new();
        self.split_side(terms, 1, &mut groups)?;
        self.split_side(terms, -1, &mut groups)?;
        Some(groups)
    }

    fn split_side(
        &mut self,
        terms: &[(Cell, i32)],
        sign: i32,
        groups: &mut Vec<Group>,
    ) -> Option<()> {
        let (model, marks) = (self.position.model(), self.position.marks());
        let lowest_value = model.shape().lowest_value();
        let least_of = |members: Set<usize>| {
            let digits = members.into_iter().map(|at| marks[terms[at].0]);
            least(SmallVec::<[_; 16]>::from_iter(digits).iter().copied(), sign, lowest_value)
        };
        let mut uses = SmallVec::<[i32; 32]>::from_iter(terms.iter().map(|term| term.1 * sign));
        let mut left = Set::from_iter((0..terms.len()).filter(|&at| uses[at] > 0));
        let mut alone = SmallVec::<[i32; 32]>::from_elem(0, terms.len());
        for at in left {
            alone[at] = least([marks[terms[at].0]].into_iter(), sign, lowest_value)?;
        }
        let mut shared = self.shared_sets(terms, left);
        while let Some(first) = left.first() {
            shared.retain(|(_, members)| (*members & left).len() > 1);
            let mut best =
                Group { members: Set::of(first), sign, house: None, least: alone[first] };
            let mut best_gain = (0, 1);
            for &(house, members) in &shared {
                let members = members & left;
                let least = least_of(members)?;
                let apart: i32 = members.into_iter().map(|at| alone[at]).sum();
                if (least - apart, members.len()) > best_gain {
                    best_gain = (least - apart, members.len());
                    best = Group { members, sign, house, least };
                }
            }
            for at in best.members {
                uses[at] -= 1;
                if uses[at] == 0 {
                    left.remove(at);
                }
            }
            groups.push(best);
        }
        Some(())
    }

    /// The terms of `side` in each house or distinct set that has any.
    fn shared_sets(
        &mut self,
        terms: &[(Cell, i32)],
        side: Set<usize>,
    ) -> Vec<(Option<House>, Set<usize>)> {
        let (model, mut met) = (self.position.model(), SmallVec::<[usize; 64]>::new());
        for at in side {
            let houses = model.house_indices(terms[at].0).iter().map(|&it| usize::from(it));
            let sets = model.distinct_sets_of(terms[at].0).iter();
            for set in houses.chain(sets.map(|&it| model.houses().len() + it as usize)) {
                if self.members[set].is_empty() {
                    met.push(set);
                }
                self.members[set].insert(at);
            }
        }
        let take = |set: usize| {
            let members = std::mem::replace(&mut self.members[set], Set::EMPTY);
            (model.houses().get(set).copied(), members)
        };
        met.into_iter().map(take).collect()
    }
}
