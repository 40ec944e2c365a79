//! A batch of boards turned on its side, so that one vector holds one candidate of them all.

use fearless_simd::prelude::*;

use super::packed::{PAGE_CELLS, PAGE_WORDS, Page, Site};
use crate::base::bits::lanes::{Lanes, transpose};
use crate::model::filters::combinations::MOST_DIGITS;

/// A set of lanes for each digit.
pub(super) type ByDigit<S> = [Lanes<S>; MOST_DIGITS];

/// A *plane* for each candidate, which is the set of lanes that have it.
pub(super) struct Planes<S: Simd> {
    simd: S,
    /// A block for each word of a board.
    blocks: Vec<[Lanes<S>; 64]>,
}

impl<S: Simd> Planes<S> {
    pub fn new(simd: S, cell_count: usize) -> Self {
        let words = cell_count.div_ceil(PAGE_CELLS) * PAGE_WORDS;
        Self { simd, blocks: vec![[Lanes::splat(simd, 0); 64]; words] }
    }

    /// The empty set of lanes.
    #[inline(always)]
    pub fn none(&self) -> Lanes<S> {
        Lanes::splat(self.simd, 0)
    }

    /// The planes of one cell.
    #[inline(always)]
    pub fn at(&mut self, site: Site) -> &mut ByDigit<S> {
        let planes = &mut self.blocks.as_flattened_mut()[site.bit()..];
        planes.first_chunk_mut().expect("a site has a plane for each digit")
    }

    /// Adds the digits that any of `sources` can hold to `allowed`.
    #[inline(always)]
    pub fn union(&mut self, sources: &[Site], mut allowed: ByDigit<S>) -> ByDigit<S> {
        for &site in sources {
            let planes = self.at(site);
            for value in 0..MOST_DIGITS {
                allowed[value] |= planes[value];
            }
        }
        allowed
    }

    /// Leaves a cell the digits that are `allowed`. Returns the lanes in which that empties it.
    #[inline(always)]
    pub fn keep(&mut self, site: Site, allowed: &ByDigit<S>) -> Lanes<S> {
        let mut left = self.none();
        let planes = self.at(site);
        for value in 0..MOST_DIGITS {
            planes[value] &= allowed[value];
            left |= planes[value];
        }
        !left
    }

    /// Leaves `cells` the digits that are `allowed`, or that any of `sources` can hold.
    #[inline(always)]
    pub fn keep_in_all(&mut self, cells: &[Site], sources: &[Site], allowed: ByDigit<S>) {
        let allowed = self.union(sources, allowed);
        for &site in cells {
            let planes = self.at(site);
            for value in 0..MOST_DIGITS {
                planes[value] &= allowed[value];
            }
        }
    }

    /// Writes a page of a board into a lane. It counts only after the next [`turn`](Self::turn).
    #[inline(always)]
    pub fn put(&mut self, lane: usize, at: usize, page: &Page) {
        for (block, &word) in
            self.blocks.as_chunks_mut::<PAGE_WORDS>().0[at].iter_mut().zip(&page.0)
        {
            block[lane % 64][lane / 64] = word;
        }
    }

    /// A page of the board of a lane, once the planes have been turned back.
    #[inline(always)]
    pub fn page(&self, lane: usize, at: usize) -> Page {
        let mut page = Page::default();
        for (word, block) in page.0.iter_mut().zip(&self.blocks.as_chunks::<PAGE_WORDS>().0[at]) {
            *word = block[lane % 64][lane / 64];
        }
        page
    }

    /// Turns boards into planes, or planes into boards.
    #[inline(always)]
    pub fn turn(&mut self) {
        for rows in &mut self.blocks {
            transpose(self.simd, rows);
        }
    }
}
