//! The *components* of a problem are its parts that share no item. Their counts multiply.

use super::{Entry, ItemId, Matrix};
use crate::base::sort::ColdSort;

/// The components that have a primary item, from the fewest entries up, unless there is only one.
pub(super) fn components(matrix: &Matrix) -> Option<Vec<Matrix>> {
    let options = || matrix.options().filter(|&option| matrix.has_primary(option));
    let mut sets = DisjointSets((0..matrix.item_count() as u32).collect());
    for option in options() {
        for pair in matrix.entries(option).windows(2) {
            sets.join(pair[0].item.index(), pair[1].item.index());
        }
    }
    if (0..matrix.primary_count()).all(|item| sets.first(item) == 0) {
        return None;
    }

    // The component of each item, and its number there. The primary items still come first.
    let mut places = vec![(0, ItemId::new(0)); matrix.item_count()];
    let mut sizes = Vec::new();
    for item in 0..matrix.item_count() {
        let first = sets.first(item);
        if first >= matrix.primary_count() {
            continue;
        }
        if first == item {
            places[item].0 = sizes.len();
            sizes.push([0, 0]);
        }
        let component = places[first].0;
        let [primary, secondary] = &mut sizes[component];
        places[item] = (component, ItemId::new(*primary + *secondary));
        *if item < matrix.primary_count() { primary } else { secondary } += 1;
    }
    let mut components: Vec<_> =
        sizes.into_iter().map(|[primary, secondary]| Matrix::new(primary, secondary)).collect();
    for (item, &(component, own)) in places.iter().enumerate().take(matrix.primary_count()) {
        components[component].set_bounds(own, matrix.bounds(ItemId::new(item)));
    }
    for entries in options().map(|option| matrix.entries(option)) {
        let renumber = |entry: &Entry| Entry { item: places[entry.item.index()].1, ..*entry };
        components[places[entries[0].item.index()].0].push(entries.iter().map(renumber));
    }
    components.cold_sort_by_key(Matrix::entry_count);
    Some(components)
}

/// Union-find, in which each item points to an earlier one of its set, or else to itself.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn first(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            // Path halving.
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
