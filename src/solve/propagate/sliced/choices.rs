//! Any of some branches, in every lane. Each branch is narrowed on a copy of its cells.

use fearless_simd::Simd;

use super::automata::Automata;
use super::diagram::{Diagram, Reach};
use super::packed::{DIGITS, Site};
use super::pairs::Tie;
use super::paths::{Paths, Trail};
use super::planes::{ByDigit, Planes};
use crate::base::bits::lanes::Lanes;
use crate::model::filters::Filter;
use crate::model::filters::any_of::AnyOf;
use crate::model::filters::combinations::MOST_DIGITS;
use crate::model::filters::mask::{Mask, values};
use crate::model::filters::store::{CellIndex, CellList};

pub(super) struct Choice {
    pub cells: CellList,
    branches: Vec<Branch>,
}

/// It numbers cells by their places in [`Choice::cells`].
#[derive(Default)]
struct Branch {
    /// Each cell that the branch speaks of, with the digits that it allows there.
    own: Vec<(CellIndex, Mask)>,
    others: Vec<usize>,
    ties: Vec<Tie>,
    diagrams: Vec<Diagram>,
    paths: Vec<Paths>,
}

/// Room for narrowing one choice.
pub(super) struct Trial<S: Simd> {
    planes: Planes<S>,
    /// For each cell, the lanes in which some live branch leaves it each digit.
    kept: Vec<ByDigit<S>>,
    /// For each cell, the lanes in which some live branch does not speak of it.
    free: Vec<Lanes<S>>,
}

impl<S: Simd> Trial<S> {
    pub fn new(planes: Planes<S>) -> Self {
        Self { planes, kept: Vec::new(), free: Vec::new() }
    }
}

impl Choice {
    /// For positions within `masks`. Returns `None` if some filter of a branch has no sliced form.
    pub fn new(any_of: &AnyOf, masks: &[Mask]) -> Option<Self> {
        let mut branches = Vec::new();
        for stated in &any_of.branches {
            let mut masks = Vec::from_iter(any_of.cells.iter().map(|&it| masks[usize::from(it)]));
            let (mut branch, mut is_own) = (Branch::default(), vec![false; masks.len()]);
            for &(cell, allowed) in &stated.allowed {
                masks[usize::from(cell)] &= allowed;
                is_own[usize::from(cell)] = true;
            }
            if masks.contains(&0) {
                continue;
            }
            for filter in &stated.filters {
                filter.cells().into_iter().for_each(|cell| is_own[usize::from(cell)] = true);
                match filter {
                    Filter::Pairs(all) => branch.ties.extend(all.iter().flat_map(Tie::all)),
                    Filter::Automaton(layers) => branch.paths.push(Paths::new(layers)),
                    _ => branch.diagrams.push(Automata { masks: &masks }.stated(filter)?),
                }
            }
            for (at, mask) in masks.into_iter().enumerate() {
                match is_own[at] {
                    true => branch.own.push((at as CellIndex, mask)),
                    false => branch.others.push(at),
                }
            }
            branches.push(branch);
        }
        Some(Self { cells: any_of.cells.clone(), branches })
    }

    /// Returns the lanes in which every branch fails, and about how many edges that is worth.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        planes: &mut Planes<S>,
        trial: &mut Trial<S>,
        reach: &mut Reach<S>,
        trail: &mut Trail<S>,
    ) -> (Lanes<S>, usize) {
        let (Trial { planes: copy, kept, free }, none) = (trial, planes.none());
        kept.clear();
        kept.resize(self.cells.len(), [none; _]);
        free.clear();
        free.resize(self.cells.len(), none);
        let (mut all_failed, mut walked) = (!none, 0);
        for branch in &self.branches {
            let mut failed = none;
            for &(at, allowed) in &branch.own {
                let (own, copied) =
                    (planes.at(Site::of(self.cells[usize::from(at)])), copy.at(Site::of(at)));
                let mut left = none;
                *copied = [none; _];
                for value in values(allowed & DIGITS) {
                    copied[value] = own[value];
                    left |= own[value];
                }
                failed |= !left;
            }
            walked += MOST_DIGITS * (branch.own.len() + branch.ties.len());
            for tie in &branch.ties {
                let allowed = tie.allowed(copy);
                for &other in &tie.others {
                    failed |= copy.keep(Site::of(other), &allowed);
                }
            }
            for diagram in &branch.diagrams {
                failed |= diagram.narrow(copy, reach, None)[0];
                walked += diagram.edge_count();
            }
            for paths in &branch.paths {
                let (refuted, edges) = paths.narrow(copy, trail);
                failed |= refuted;
                walked += edges;
            }
            for &(at, _) in &branch.own {
                for (kept, &left) in kept[usize::from(at)].iter_mut().zip(&*copy.at(Site::of(at))) {
                    *kept |= left & !failed;
                }
            }
            for &at in &branch.others {
                free[at] |= !failed;
            }
            all_failed &= failed;
        }
        for ((&cell, kept), &free) in self.cells.iter().zip(&*kept).zip(&*free) {
            for (plane, &kept) in planes.at(Site::of(cell)).iter_mut().zip(kept) {
                *plane &= kept | free;
            }
        }
        (all_failed, walked)
    }
}
