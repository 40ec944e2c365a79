//! The arithmetic of a sum: its bounds and its combinations.

use super::relation::Digits;
use crate::base::sets::Set;
use crate::grid::{DigitSet, Shape};
use crate::logic::step::WeightedSum;
use crate::solve::propagate::{MOST_CAGE_DIGITS, narrow_cage};

/// The terms of a sum, in groups.
pub(super) struct Terms {
    groups: Vec<Group>,
    total: i32,
    is_small_cage: bool,
}

/// The positions of some cells that have one weight and all differ.
struct Group {
    weight: i32,
    places: Vec<usize>,
}

impl Group {
    /// The least and the most that its digits can add up to, without the one at `skipped`.
    fn range(&self, digits: &[DigitSet], skipped: Option<usize>) -> Option<[i32; 2]> {
        let masks =
            || self.places.iter().filter(|&&at| Some(at) != skipped).map(|&at| digits[at].bits());
        let count = masks().count() as i32;
        let least = least_total(masks())?;
        Some([least + count, 64 * count - least_total(masks().map(u64::reverse_bits))?])
    }

    fn weighted(&self, [least, most]: [i32; 2]) -> [i32; 2] {
        let (one, other) = (least * self.weight, most * self.weight);
        [one.min(other), one.max(other)]
    }
}

/// A lower bound on the sum of the positions of different bits, one from each mask.
fn least_total(masks: impl Iterator<Item = u64> + Clone) -> Option<i32> {
    let mut free = masks.clone().fold(0, |all, mask| all | mask);
    let mut total = 0;
    for mask in masks {
        let bit = Set::<usize>::from_bits(free & (mask | mask.wrapping_neg())).first()?;
        free &= !(1 << bit);
        total += bit as i32;
    }
    Some(total)
}

impl Terms {
    pub fn new(sum: &WeightedSum, peers: &[Set<usize>], shape: Shape) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        for (at, &(_, weight)) in sum.terms.iter().enumerate() {
            let joined = peers.get(at).and_then(|peers| {
                let fits = |group: &&mut Group| {
                    group.weight == weight && group.places.iter().all(|&it| peers.contains(it))
                };
                groups.iter_mut().find(fits)
            });
            match joined {
                Some(group) => group.places.push(at),
                None => groups.push(Group { weight, places: vec![at] }),
            }
        }
        let is_small_cage = shape.size() <= MOST_CAGE_DIGITS
            && sum.terms.len() <= shape.size()
            && matches!(groups[..], [Group { weight: 1 | -1, .. }]);
        Self { groups, total: sum.total, is_small_cage }
    }

    /// Whether its cells all differ and count alike, in a grid whose combinations are listed.
    pub fn is_small_cage(&self) -> bool {
        self.is_small_cage
    }

    /// Narrows a small cage to its combinations, and returns the digits that they all have.
    pub fn narrow_cage(&self, digits: &mut [DigitSet]) -> Option<DigitSet> {
        narrow_cage(digits, self.total * self.groups[0].weight)
    }

    /// The least and the most that all the terms can add up to.
    fn range(&self, digits: &[DigitSet]) -> Option<[i32; 2]> {
        self.groups.iter().try_fold([0, 0], |[least, most], group| {
            let [low, high] = group.weighted(group.range(digits, None)?);
            Some([least + low, most + high])
        })
    }

    pub fn is_in_reach(&self, digits: &[DigitSet]) -> bool {
        self.range(digits).is_some_and(|[least, most]| (least..=most).contains(&self.total))
    }

    /// The range of the terms with positive weights, and that of the others without their signs.
    pub fn sides(&self, digits: &[DigitSet]) -> Option<[[i32; 2]; 2]> {
        let mut sides = [[0; 2]; 2];
        for group in &self.groups {
            let side = &mut sides[usize::from(group.weight < 0)];
            let [least, most] = group.range(digits, None)?.map(|it| it * group.weight.abs());
            *side = [side[0] + least, side[1] + most];
        }
        Some(sides)
    }

    /// Hands `visit` each position, with the least and the most that the others leave for it.
    pub fn limits(
        &self,
        digits: &[DigitSet],
        mut visit: impl FnMut(usize, [i32; 2]),
    ) -> Option<()> {
        let [least, most] = self.range(digits)?;
        for group in &self.groups {
            let [own_least, own_most] = group.weighted(group.range(digits, None)?);
            for &at in &group.places {
                let [low, high] = group.weighted(group.range(digits, Some(at))?);
                let others = [most - own_most + high, least - own_least + low];
                let [one, other] = others.map(|it| (self.total - it) * group.weight.signum());
                let size = group.weight.abs();
                visit(at, [-(-one.min(other)).div_euclid(size), one.max(other).div_euclid(size)]);
            }
        }
        Some(())
    }

    /// Holds each cell to its limits. Says whether the total may still be met.
    pub fn trim(&self, digits: &mut [DigitSet]) -> bool {
        let before = Digits::from_slice(digits);
        self.limits(&before, |at, limits| digits[at] &= within(limits)).is_some()
            && !digits.contains(&DigitSet::EMPTY)
            && self.is_in_reach(digits)
    }
}

/// The digits from the first number to the second.
pub(super) fn within([least, most]: [i32; 2]) -> DigitSet {
    let up_to = |number: i32| match number {
        ..=0 => DigitSet::EMPTY,
        _ => DigitSet::lowest(number.min(64) as usize),
    };
    up_to(most) - up_to(least - 1)
}

/// The sets of `count` of `digits` that add up to `total`, unless there are more than `most`.
pub(super) fn combinations(
    digits: DigitSet,
    count: usize,
    total: i32,
    most: usize,
) -> Option<Vec<DigitSet>> {
    let mut found = Vec::new();
    let mut stack = vec![(DigitSet::EMPTY, digits, total)];
    // With gaps among the digits of a large grid, many starts can lead nowhere.
    for _ in 0..most * 200 {
        let Some((taken, rest, total)) = stack.pop() else { return Some(found) };
        let lacking = count - taken.len();
        let values = || rest.into_iter().map(|digit| i32::from(digit.get()));
        let Some(spare) = rest.len().checked_sub(lacking) else { continue };
        if !(values().take(lacking).sum()..=values().skip(spare).sum()).contains(&total) {
            continue;
        }
        match rest.first().filter(|_| lacking > 0) {
            None if found.len() == most => return None,
            None => found.push(taken),
            Some(digit) => {
                let next = DigitSet::of(digit);
                stack.push((taken, rest - next, total));
                stack.push((taken | next, rest - next, total - i32::from(digit.get())));
            }
        }
    }
    None
}
