//! Locked candidates, subsets and fish, which are one pattern in the exact-cover matrix.
//!
//! If n items share no candidate, and all their candidates lie in n other items, then covering the
//! first n covers the others too. So every other candidate of those goes. Under rules more
//! can go, which `cornered` finds.

mod cornered;
mod search;

use smallvec::SmallVec;

pub(super) use search::Fit;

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
}

/// The first pattern of `family`, in what has changed `since`.
pub(super) fn find(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    since: Moment,
) -> Option<Step> {
    let plain = family.find(open, since, &mut Some).map(|pattern| pattern.step(open, technique));
    plain.or_else(|| cornered::find(open, technique, family, since, &mut Some))
}

/// Offers every pattern of `family`.
pub(super) fn offer(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    finds: &mut Finds,
) {
    let mut visit = finds.visitor();
    family.find(open, Moment::default(), &mut |pattern| visit(pattern.step(open, technique)));
    cornered::find(open, technique, family, Moment::default(), &mut visit);
}

/// The first pattern of `family` that leaves a hidden single in a house of the kind of its base.
/// The step places that single, and removes nothing.
pub(super) fn find_direct(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    since: Moment,
) -> Option<Step> {
    search_direct(open, technique, family, since, &mut Some)
}

/// Offers every such single that a pattern of `family` leaves.
pub(super) fn offer_direct(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    finds: &mut Finds,
) {
    search_direct(open, technique, family, Moment::default(), &mut finds.visitor());
}

fn search_direct<T>(
    open: &OpenCandidates,
    technique: Technique,
    family: Family,
    since: Moment,
    visit: &mut impl FnMut(Step) -> Option<T>,
) -> Option<T> {
    let incidence = &*open.incidence;
    family.find(open, since, &mut |pattern| {
        let Item::House(house, _) = incidence.item(pattern.base[0]) else { return None };
        let is_removed = |&each: &CandidateIndex| {
            incidence.covers(each, &pattern.cover) && !incidence.covers(each, &pattern.base)
        };
        let single_in = |item| {
            let mut left = open.candidates(item).filter(|each| !is_removed(each));
            let (Some(last), None) = (left.next(), left.next()) else { return None };

            let removed = open.candidates(item).filter(is_removed);
            let removed = removed.map(|each| incidence.candidate(each)).collect();
            let (cover, item) = (pattern.to_cover(incidence), incidence.item(item));
            let premises = [&cover.base[..], &[item]].concat();
            let step = Step::new(technique, premises, Reason::Direct { cover, removed, item });
            Some(Step { placements: vec![incidence.candidate(last)], ..step })
        };
        pattern.victims(open).find_map(|victim| {
            let spots = incidence.spots(victim).houses();
            spots
                .filter(|spot| spot.kind == Some(house.kind()))
                .find_map(|it| visit(single_in(it.item)?))
        })
    })
}
