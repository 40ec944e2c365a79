//! Conjugate pairs, joined into clusters of two colours.

use std::ops::Range;

use crate::grid::{Candidate, Item};
use crate::logic::board::Board;
use crate::logic::table::{CandidateId, ItemId, Table};
use crate::step::{Chain, Colour};

/// A colour's position in order of name. Opposites differ in the lowest bit.
pub(super) type ColourId = usize;

/// A coloured candidate.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub candidate: CandidateId,
    pub colour: ColourId,
    /// The earlier member that it is conjugate to, and their item. The first of a cluster has none.
    from: Option<(usize, ItemId)>,
}

/// The colour of each candidate that is in a conjugate pair.
pub(super) struct Palette {
    table: &'static Table,
    /// Whether the two candidates of a cell are conjugate too.
    within_cells: bool,
    /// Cluster by cluster.
    members: Vec<Member>,
    clusters: Vec<Range<usize>>,
    names: Vec<Colour>,
    colours: Vec<Option<u32>>,
}

impl Palette {
    /// Colours `board`, or returns an odd ring of conjugate pairs.
    pub fn new(board: &Board, within_cells: bool) -> Result<Self, Chain> {
        let table = board.table;
        let mut palette = Self {
            table,
            within_cells,
            members: Vec::with_capacity(128),
            clusters: Vec::with_capacity(32),
            names: Vec::with_capacity(64),
            colours: vec![None; table.candidate_count()],
        };
        let digit_planes = &table.planes[3 * table.shape.size()..];
        for (digit, [rows, _]) in table.shape.digits().into_iter().zip(digit_planes) {
            let mut index = 0;
            for first in rows.iter().flat_map(|&row| board.candidates(row)) {
                if palette.colour_of(first).is_none()
                    && conjugates(board, first, within_cells).next().is_some()
                {
                    palette.spread(board, first)?;
                    palette.names.extend([index, index + 1].map(|index| Colour { digit, index }));
                    index += 2;
                }
            }
        }
        Ok(palette)
    }

    fn spread(&mut self, board: &Board, first: CandidateId) -> Result<(), Chain> {
        let start = self.members.len();
        self.add(Member { candidate: first, colour: self.len(), from: None });
        for at in start.. {
            let Some(&Member { candidate, colour, .. }) = self.members.get(at) else { break };
            for (item, other) in conjugates(board, candidate, self.within_cells) {
                match self.colour_of(other) {
                    None => self.add(Member {
                        candidate: other,
                        colour: colour ^ 1,
                        from: Some((at, item)),
                    }),
                    Some(same) if same == colour => return Err(self.odd_ring(at, item, other)),
                    Some(_) => {}
                }
            }
        }
        self.clusters.push(start..self.members.len());
        Ok(())
    }

    fn add(&mut self, member: Member) {
        self.colours[member.candidate.index()] = Some(member.colour as u32);
        self.members.push(member);
    }

    /// The ring that `item` closes between a member and another of its colour.
    fn odd_ring(&self, at: usize, item: ItemId, other: CandidateId) -> Chain {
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
            self.table.fact(self.members[at].candidate.is(step % 2 == 0))
        };
        let links = links.into_iter().map(|item| self.table.item(item)).collect();
        Chain { facts: ends.iter().enumerate().map(fact).collect(), links }
    }

    /// How many colours there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, colour: ColourId) -> Colour {
        self.names[colour]
    }

    #[inline]
    pub fn colour_of(&self, candidate: CandidateId) -> Option<ColourId> {
        self.colours[candidate.index()].map(|colour| colour as usize)
    }

    /// The members of `colour` and of its opposite.
    pub fn cluster(&self, colour: ColourId) -> &[Member] {
        &self.members[self.clusters[colour / 2].clone()]
    }

    pub fn members(&self, colour: ColourId) -> impl Iterator<Item = CandidateId> {
        let members = self.cluster(colour).iter().filter(move |member| member.colour == colour);
        members.map(|member| member.candidate)
    }

    /// The candidates of `colour`, row by row.
    pub fn candidates(&self, colour: ColourId) -> Vec<Candidate> {
        let mut all: Vec<_> = self.members(colour).map(|each| self.table.candidate(each)).collect();
        all.sort_unstable();
        all
    }

    /// Adds to `premises` the conjugate pairs that settle a whole cluster once `refuted` is false.
    /// A true candidate rules out its partner with no premise.
    pub fn add_links(&self, board: &Board, refuted: CandidateId, premises: &mut Vec<Item>) {
        let pairs = |candidate| {
            let pairs = conjugates(board, candidate, self.within_cells);
            pairs.map(|(item, other)| (self.table.item(item), other))
        };
        let mut settled = Vec::new();
        // The last is taken first, so the free ones go at the end.
        let mut pending = vec![(refuted, None)];
        while let Some((candidate, premise)) = pending.pop() {
            if settled.contains(&candidate) {
                continue;
            }
            settled.push(candidate);
            premises.extend(premise);
            let is_true = self.colour_of(candidate) != self.colour_of(refuted);
            for (item, other) in pairs(candidate) {
                pending.push((other, Some(item).filter(|it| !is_true && !premises.contains(it))));
            }
            // A candidate that is in a premise already may yet be reached through that.
            pending.sort_by_key(|&(other, premise)| {
                (premise.is_none(), pairs(other).all(|(item, _)| !premises.contains(&item)))
            });
        }
    }
}

fn conjugates(
    board: &Board,
    candidate: CandidateId,
    within_cells: bool,
) -> impl Iterator<Item = (ItemId, CandidateId)> {
    board.table.spots(candidate)[usize::from(!within_cells)..].iter().filter_map(|spot| {
        let mut others = board.slots(spot.item);
        others.remove(spot.slot.into());
        Some((spot.item, board.table.member(spot.item, others.single()?)))
    })
}
