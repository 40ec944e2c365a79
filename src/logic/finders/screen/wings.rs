//! The screens of wings.

use super::{Screen, each, tally};

impl Screen<'_> {
    /// Whether there is a wing whose pivot has this many candidates.
    pub fn has_wing(&self, pivot_size: usize) -> bool {
        if pivot_size == 2 {
            each(self.bivalue).any(|pivot| self.is_xy_pivot(pivot))
        } else {
            each(self.trivalue).any(|pivot| self.is_xyz_pivot(pivot))
        }
    }

    fn is_xy_pivot(&self, pivot: usize) -> bool {
        let [x, y] = self.both_digits(pivot).map(|digit| self.places[digit]);
        let pincers = self.peers(pivot) & self.bivalue & (x ^ y);
        pincers & y != 0
            && each(pincers & x).any(|first| {
                let z = (self.digits(first) & !self.digits(pivot)).trailing_zeros() as usize;
                let victims = self.places[z] & self.peers(first);
                each(pincers & y & self.places[z]).any(|second| victims & self.peers(second) != 0)
            })
    }

    fn is_xyz_pivot(&self, pivot: usize) -> bool {
        let [_, with_two] = tally(each(self.digits(pivot)).map(|digit| self.places[digit]));
        let pincers = self.peers(pivot) & self.bivalue & with_two;
        pincers & pincers.wrapping_sub(1) != 0
            && each(pincers).any(|first| {
                each(pincers & ((1 << first) - 1)).any(|second| {
                    let z = self.digits(first) & self.digits(second);
                    let seen = self.peers(pivot) & self.peers(first) & self.peers(second);
                    z.is_power_of_two() && self.places[z.trailing_zeros() as usize] & seen != 0
                })
            })
    }
}
