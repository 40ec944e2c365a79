//! Locked candidates, subsets and fish, which are one pattern in the exact-cover matrix.
//!
//! If n items share no candidate, and all their candidates lie in n other items, then covering the
//! first n covers the others too. So every other candidate of those goes.

mod search;

use smallvec::SmallVec;

pub(super) use search::Fit;

use super::board::{Board, Moment};
use super::table::{CandidateId, ItemId, Table};
use crate::step::{BaseAndCover, Family, Reason, Step, Technique};

/// A [`BaseAndCover`] that removes something.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub base: SmallVec<[ItemId; 4]>,
    pub cover: SmallVec<[ItemId; 4]>,
}

impl Pattern {
    /// The candidates that it removes.
    pub fn victims(&self, board: &Board) -> impl Iterator<Item = CandidateId> {
        let covered = self.cover.iter().flat_map(|&item| board.candidates(item));
        covered.filter(|&candidate| !board.table.covers(candidate, &self.base))
    }

    pub fn to_cover(&self, table: &Table) -> BaseAndCover {
        let named = |items: &[ItemId]| items.iter().map(|&item| table.item(item)).collect();
        BaseAndCover { base: named(&self.base), cover: named(&self.cover) }
    }
}

/// The first pattern of `family`, in what has changed `since`.
pub(super) fn find(
    board: &Board,
    technique: Technique,
    family: Family,
    since: Moment,
) -> Option<Step> {
    let pattern = family.find(board, since, &mut Some)?;
    let eliminations = pattern.victims(board).map(|each| board.table.candidate(each)).collect();
    let cover = pattern.to_cover(board.table);
    Some(Step { eliminations, ..Step::new(technique, cover.base.clone(), Reason::Cover(cover)) })
}

/// The first pattern of `family` that leaves a hidden single in a house of the kind of its base.
/// The step places that single, and removes nothing.
pub(super) fn find_direct(
    board: &Board,
    technique: Technique,
    family: Family,
    since: Moment,
) -> Option<Step> {
    let table = board.table;
    family.find(board, since, &mut |pattern| {
        let spots = table.spots(board.candidates(pattern.base[0]).next()?);
        let kind = spots.iter().position(|spot| spot.item == pattern.base[0])?;
        pattern.victims(board).find_map(|victim| {
            let item = table.spots(victim)[kind].item;
            let is_removed = |each: &CandidateId| table.covers(*each, &pattern.cover);
            let mut left = board.candidates(item).filter(|each| !is_removed(each));
            let (Some(last), None) = (left.next(), left.next()) else { return None };

            let removed = board.candidates(item).filter(is_removed);
            let removed = removed.map(|each| table.candidate(each)).collect();
            let (cover, item) = (pattern.to_cover(table), table.item(item));
            let premises = [&cover.base[..], &[item]].concat();
            let step = Step::new(technique, premises, Reason::Direct { cover, removed, item });
            Some(Step { placements: vec![table.candidate(last)], ..step })
        })
    })
}
