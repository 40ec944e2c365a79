//! Tables on pairs of cells, in every lane.

use fearless_simd::Simd;

use super::packed::Site;
use super::planes::{ByDigit, Planes};
use crate::base::bits::lanes::Lanes;
use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::pairs::{Partners, Supports};
use crate::model::filters::store::{CellIndex, CellList};

/// The digits of a cell are looked up this many at a time.
const CHUNK: usize = 3;

/// The cells that one table ties to one cell.
pub(super) struct Tie {
    pub cell: CellIndex,
    pub others: CellList,
    /// For each digit of the others, the digits of the cell that go with it.
    backers: [u16; MOST_DIGITS],
}

impl Tie {
    pub fn all(partners: &Partners) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (other, supports) in &partners.others {
            let backers = backers(supports);
            match all.iter_mut().find(|tie| tie.backers == backers) {
                Some(tie) => tie.others.push(*other),
                None => {
                    all.push(Self { cell: partners.cell, others: [*other][..].into(), backers })
                }
            }
        }
        all
    }

    /// The lanes in which the cell allows the others each digit.
    #[inline(always)]
    pub fn allowed<S: Simd>(&self, planes: &mut Planes<S>) -> ByDigit<S> {
        let none = planes.none();
        let own = planes.at(Site::of(self.cell));
        let mut allowed = [none; MOST_DIGITS];
        for (chunk, &[a, b, c]) in own.as_chunks::<CHUNK>().0.iter().enumerate() {
            // The lanes in which the cell has some digit of each subset of the chunk.
            let unions: [Lanes<S>; 1 << CHUNK] = [none, a, b, a | b, c, a | c, b | c, a | b | c];
            for value in 0..MOST_DIGITS {
                allowed[value] |= unions[usize::from(self.backers[value]) >> (CHUNK * chunk) & 7];
            }
        }
        allowed
    }
}

fn backers(supports: &Supports) -> [u16; MOST_DIGITS] {
    let rows: [_; MOST_DIGITS] = std::array::from_fn(|own| supports.of(1 << own));
    std::array::from_fn(|value| {
        rows.iter().rfold(0, |all, row| all << 1 | (row >> value & 1) as u16)
    })
}
