//! Conjugate pairs, joined into clusters of two colours.

use std::ops::Range;

use smallvec::SmallVec;

use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Item};
use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::{CandidateIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Chain, Colour};

/// A colour's position in order of name. Opposites differ in the lowest bit.
pub(super) type ColourId = usize;

/// A coloured candidate.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub candidate: CandidateIndex,
    pub colour: ColourId,
    /// The earlier member that it is conjugate to, and their item. The first of a cluster has none.
    from: Option<(usize, ItemIndex)>,
}

/// The colour of each candidate that is in a conjugate pair.
pub(super) struct Palette<'a> {
    incidence: &'a Incidence,
    /// Whether the two candidates of a cell are conjugate too.
    within_cells: bool,
    /// Cluster by cluster.
    members: Vec<Member>,
    clusters: Vec<Range<usize>>,
    names: Vec<Colour>,
    colours: Vec<Option<u32>>,
}

impl<'a> Palette<'a> {
    /// Colours `open`, or returns an odd ring of conjugate pairs.
    pub fn new(open: &'a OpenCandidates, within_cells: bool) -> Result<Self, Chain> {
        let incidence = &*open.incidence;
        let mut palette = Self {
            incidence,
            within_cells,
            members: Vec::with_capacity(128),
            clusters: Vec::with_capacity(32),
            names: Vec::with_capacity(64),
            colours: vec![None; incidence.candidate_count()],
        };
        let mut is_paired = vec![false; incidence.candidate_count()];
        let first_item = if within_cells { 0 } else { incidence.cell_count };
        for item in first_item..incidence.item_count() {
            if let Some([one, other]) = open.pair(ItemIndex::new(item)) {
                (is_paired[one.index()], is_paired[other.index()]) = (true, true);
            }
        }
        for digit in incidence.shape.digits() {
            let mut index = 0;
            for cell in incidence.shape.cells() {
                let first = incidence.candidate_index(Candidate::new(cell, digit));
                if is_paired[first.index()] && palette.colour_of(first).is_none() {
                    palette.spread(open, first)?;
                    palette.names.extend([index, index + 1].map(|index| Colour { digit, index }));
                    index += 2;
                }
            }
        }
        Ok(palette)
    }

    fn spread(&mut self, open: &OpenCandidates, first: CandidateIndex) -> Result<(), Chain> {
        let start = self.members.len();
        self.add(Member { candidate: first, colour: self.len(), from: None });
        for at in start.. {
            let Some(&Member { candidate, colour, .. }) = self.members.get(at) else { break };
            let mut clash = None;
            each_conjugate(open, candidate, self.within_cells, |item, other| {
                match self.colour_of(other) {
                    None => self.add(Member {
                        candidate: other,
                        colour: colour ^ 1,
                        from: Some((at, item)),
                    }),
                    Some(same) if same == colour => clash = clash.or(Some((item, other))),
                    Some(_) => {}
                }
            });
            if let Some((item, other)) = clash {
                return Err(self.odd_ring(at, item, other));
            }
        }
        self.clusters.push(start..self.members.len());
        Ok(())
    }

    #[inline]
    fn add(&mut self, member: Member) {
        self.colours[member.candidate.index()] = Some(member.colour as u32);
        self.members.push(member);
    }

    /// The ring that `item` closes between a member and another of its colour.
    fn odd_ring(&self, at: usize, item: ItemIndex, other: CandidateIndex) -> Chain {
        let other = self.members.iter().rposition(|member| member.candidate == other);
        // A breadth-first search found both, so they are equally far from where their paths part.
        let (mut ends, mut links) = (vec![at, other.unwrap_or(at)], vec![item]);
        while let (Some(&left), Some(&right)) = (ends.first(), ends.last())
            && left != right
            && let (Some(left), Some(right)) = (self.members[left].from, self.members[right].from)
        {
            ends = [&[left.0], &ends[..], &[right.0]].concat();
            links = [&[left.1], &links[..], &[right.1]].concat();
        }
        let fact = |(step, &at): (usize, &usize)| {
            self.incidence.fact(self.members[at].candidate.is(step % 2 == 0))
        };
        let links = links.into_iter().map(|item| Some(self.incidence.item(item))).collect();
        Chain { facts: ends.iter().enumerate().map(fact).collect(), links }
    }

    /// How many colours there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, colour: ColourId) -> Colour {
        self.names[colour]
    }

    #[inline]
    pub fn colour_of(&self, candidate: CandidateIndex) -> Option<ColourId> {
        self.colours[candidate.index()].map(|colour| colour as usize)
    }

    /// The colours of the candidates that are [tied](Incidence::tied) to `candidate`.
    pub fn tied_to(
        &self,
        candidate: CandidateIndex,
        with_pairs: bool,
    ) -> impl Iterator<Item = ColourId> {
        self.incidence.tied(candidate, with_pairs).filter_map(|rival| self.colour_of(rival))
    }

    /// Every coloured candidate.
    pub fn all(&self) -> &[Member] {
        &self.members
    }

    pub fn members(&self, colour: ColourId) -> impl Iterator<Item = CandidateIndex> {
        let cluster = self.members[self.clusters[colour / 2].clone()].iter();
        cluster.filter(move |member| member.colour == colour).map(|member| member.candidate)
    }

    /// The candidates of `colour`, row by row.
    pub fn candidates(&self, colour: ColourId) -> Vec<Candidate> {
        let mut all: Vec<_> =
            self.members(colour).map(|each| self.incidence.candidate(each)).collect();
        all.sort_unstable();
        all
    }

    /// The name and the candidates of `colour`, as a colour map lists them.
    pub fn entry(&self, colour: ColourId) -> (Colour, Vec<Candidate>) {
        (self.name(colour), self.candidates(colour))
    }

    /// Adds to `premises` the conjugate pairs that settle a whole cluster once `refuted` is false.
    /// A true candidate rules out its partner with no premise.
    pub fn add_links(
        &self,
        open: &OpenCandidates,
        refuted: CandidateIndex,
        premises: &mut Vec<Item>,
    ) {
        let pairs = |candidate| {
            let mut pairs = SmallVec::<[_; 4]>::new();
            each_conjugate(open, candidate, self.within_cells, |item, other| {
                pairs.push((self.incidence.item(item), other));
            });
            pairs
        };
        let mut settled = Vec::new();
        // The last is taken first, so those that need no new premise are sorted to the end.
        let mut pending = vec![(refuted, None)];
        while let Some((candidate, premise)) = pending.pop() {
            if settled.contains(&candidate) {
                continue;
            }
            settled.push(candidate);
            premises.extend(premise);
            let is_true = self.colour_of(candidate) != self.colour_of(refuted);
            for (item, other) in pairs(candidate) {
                let is_new_premise = !is_true && !premises.contains(&item);
                pending.push((other, is_new_premise.then_some(item)));
            }
            // A candidate that is in a premise already may yet be reached through that.
            pending.cold_sort_by_key(|&(other, premise)| {
                (premise.is_none(), pairs(other).iter().all(|(item, _)| !premises.contains(item)))
            });
        }
    }
}

/// Visits the items in which `candidate` has one rival, each with that rival.
#[inline]
fn each_conjugate(
    open: &OpenCandidates,
    candidate: CandidateIndex,
    within_cells: bool,
    mut visit: impl FnMut(ItemIndex, CandidateIndex),
) {
    open.incidence.spots(candidate).each(
        within_cells,
        #[inline(always)]
        |spot| {
            if let Some(slot) = open.rivals(spot).single() {
                visit(spot.item, open.incidence.member(spot.item, slot));
            }
        },
    );
}
