//! Locked candidates, subsets and fish, which are one pattern in the exact-cover matrix.
//!
//! If n items share no candidate, and all their candidates lie in n other items, then covering the
//! first n covers the others too. So every other candidate of those goes. Under rules more
//! can go, which `cornered` finds.

mod cornered;
mod search;

use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

pub(super) use search::Fit;

use super::degenerate::is_degenerate;
use super::finds::Finds;
use super::incidence::Incidence;
use super::index::{CandidateIndex, ItemIndex};
use super::open::{Moment, OpenCandidates};
use crate::grid::Item;
use crate::logic::step::{BaseAndCover, Family, Reason, Step, Technique};

/// A [`BaseAndCover`] that removes something.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub base: SmallVec<[ItemIndex; 4]>,
    pub cover: SmallVec<[ItemIndex; 4]>,
}

impl Pattern {
    /// The candidates that it removes.
    pub fn victims(&self, open: &OpenCandidates) -> impl Iterator<Item = CandidateIndex> {
        let covered = self.cover.iter().flat_map(|&item| open.candidates(item));
        covered.filter(|&candidate| !open.incidence.covers(candidate, &self.base))
    }

    pub fn to_cover(&self, incidence: &Incidence) -> BaseAndCover {
        let named = |items: &[ItemIndex]| items.iter().map(|&item| incidence.item(item)).collect();
        BaseAndCover { base: named(&self.base), cover: named(&self.cover) }
    }

    fn step(&self, open: &OpenCandidates, technique: Technique) -> Step {
        let eliminations = self.victims(open).map(|each| open.incidence.candidate(each)).collect();
        let cover = self.to_cover(&open.incidence);
        Step { eliminations, ..Step::new(technique, cover.base.clone(), Reason::Cover(cover)) }
    }

    /// The step that places the last candidate of `item`, if the pattern leaves it only one.
    fn direct_step(
        &self,
        open: &OpenCandidates,
        technique: Technique,
        item: ItemIndex,
    ) -> Option<Step> {
        let incidence = &*open.incidence;
        let is_removed = |&each: &CandidateIndex| {
            incidence.covers(each, &self.cover) && !incidence.covers(each, &self.base)
        };
        let mut left = open.candidates(item).filter(|each| !is_removed(each));
        let (Some(last), None) = (left.next(), left.next()) else { return None };

        let removed = open.candidates(item).filter(is_removed);
        let removed = removed.map(|each| incidence.candidate(each)).collect();
        let (cover, item) = (self.to_cover(incidence), incidence.item(item));
        let premises = [&cover.base[..], &[item]].concat();
        let step = Step::new(technique, premises, Reason::Direct { cover, removed, item });
        Some(Step { placements: vec![incidence.candidate(last)], ..step })
    }
}

/// Offers each pattern of `family`, in what has changed `since`.
pub(super) fn search(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    since: Moment,
    finds: &mut Finds,
) -> ControlFlow<()> {
    family.each_pattern(open, since, &mut |pattern| {
        let step = pattern.step(open, technique);
        // Two lines or more can hide claiming, and three cells or digits can hide a pair.
        let may_hide = matches!(family, Family::Fish(_) | Family::Naked(3..) | Family::Hidden(3..));
        if may_hide && is_degenerate(open, &step) { Continue(()) } else { finds.visit(step) }
    })?;
    if open.incidence.ties.is_empty() {
        return Continue(());
    }
    cornered::CornerSearch { open, technique, finds }.run(family, since)
}

/// Offers each hidden single that a pattern of `family` leaves in a house of the kind of its base.
/// The step places that single, and removes nothing.
pub(super) fn search_direct(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    since: Moment,
    finds: &mut Finds,
) -> ControlFlow<()> {
    let incidence = &*open.incidence;
    // Locked candidates leave their single in another house, which may be the one that changed.
    let is_locked = matches!(family, Family::Pointing | Family::Claiming);
    let since = if is_locked { Moment::default() } else { since };
    family.each_pattern(open, since, &mut |pattern| {
        let Item::House(house, _) = incidence.item(pattern.base[0]) else { return Continue(()) };
        for victim in pattern.victims(open) {
            for spot in incidence.spots(victim).houses() {
                if spot.kind == Some(house.kind())
                    && let Some(step) = pattern.direct_step(open, technique, spot.item)
                {
                    finds.visit(step)?;
                }
            }
        }
        Continue(())
    })
}
