//! One sort for all the code that is not hot.
//!
//! The standard sorts are compiled again for each type and each closure, at about 7 KB a time.
//! These methods sort the positions of a slice with one shared copy, and then move the elements.

use std::cmp::Ordering;

use smallvec::SmallVec;

type Positions = SmallVec<[usize; 32]>;

/// Stable sorts that add little to the build, and take about twice as long as the standard ones.
pub(crate) trait ColdSort<T> {
    fn cold_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn cold_sort(&mut self)
    where
        T: Ord,
    {
        self.cold_sort_by(T::cmp);
    }

    /// Computes the key of each element once.
    fn cold_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> ColdSort<T> for [T] {
    fn cold_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = sorted_positions(self.len(), &|one, other| compare(&self[one], &self[other]));
        rearrange(order, &mut |one, other| self.swap(one, other));
    }

    fn cold_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for element in self.iter() {
            keys.push(key(element));
        }
        let order = sorted_positions(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
        rearrange(order, &mut |one, other| self.swap(one, other));
    }
}

#[inline(never)]
fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Positions {
    let mut order: Positions = (0..length).collect();
    order.sort_by(|&one, &other| compare(one, other));
    order
}

/// Brings the element at `order[place]` to each `place`, by following each cycle of `order`.
#[inline(never)]
fn rearrange(mut order: Positions, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let source = std::mem::replace(&mut order[place], place);
            swap(place, source);
            place = source;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for length in 0..100 {
            let mut ours = Vec::from_iter((0..length).map(|at| (random.random_range(0..9), at)));
            let mut standard = ours.clone();
            ours.cold_sort_by_key(|pair| pair.0);
            standard.sort_by_key(|pair| pair.0);
            assert_eq!(ours, standard);
        }
    }
}
