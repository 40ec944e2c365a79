//! The primary items that are yet to be covered, as a ring of dancing links.

/// The items stay in order. The last place is the head of the ring, and no item.
pub(super) struct Uncovered(Vec<Neighbours>);

#[derive(Clone, Copy)]
struct Neighbours {
    left: u32,
    right: u32,
}

impl Uncovered {
    pub fn new(count: usize) -> Self {
        let places = count as u32 + 1;
        let neighbours =
            |place| Neighbours { left: (place + places - 1) % places, right: (place + 1) % places };
        Self((0..places).map(neighbours).collect())
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let head = self.0.len() - 1;
        let mut item = head;
        std::iter::from_fn(move || {
            item = self.0[item].right as usize;
            (item < head).then_some(item)
        })
    }

    #[inline]
    pub fn is_primary(&self, item: usize) -> bool {
        item < self.0.len() - 1
    }

    #[inline]
    pub fn remove(&mut self, item: usize) {
        let Neighbours { left, right } = self.0[item];
        self.0[left as usize].right = right;
        self.0[right as usize].left = left;
    }

    /// Puts back the item that was removed last.
    #[inline]
    pub fn restore(&mut self, item: usize) {
        let Neighbours { left, right } = self.0[item];
        self.0[left as usize].right = item as u32;
        self.0[right as usize].left = item as u32;
    }
}
