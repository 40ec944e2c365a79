//! Follows many assumptions at once, each in one bit of a word.

use crate::logic::board::Board;
use crate::logic::table::{CandidateId, Table};

/// A set of the assumptions being followed.
pub(in crate::logic) type Lanes = u128;

pub(in crate::logic) const LANES: usize = Lanes::BITS as usize;

/// The lanes in which an item has a true candidate, and those in which it has two.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: Lanes,
    twice: Lanes,
}

/// What each assumption implies along weak and strong links. No list of links is needed: a
/// candidate is false wherever one of its items has some other true candidate.
pub(in crate::logic) struct Sweep {
    table: &'static Table,
    true_in: Vec<Lanes>,
    tallies: Vec<Tally>,
    /// Whether two candidates of one cell make a weak link.
    within_cells: bool,
    /// Each candidate that has become true, and where, in order.
    log: Vec<(CandidateId, Lanes)>,
    /// The lanes in which some item has two true candidates.
    pub refuted: Lanes,
}

impl Sweep {
    pub fn new(table: &'static Table) -> Self {
        Self {
            table,
            true_in: vec![0; table.candidate_count()],
            tallies: vec![Tally::default(); table.shape.item_count()],
            within_cells: true,
            log: Vec::new(),
            refuted: 0,
        }
    }

    /// Starts again, with each candidate true in its lanes.
    pub fn start(&mut self, within_cells: bool, seeds: impl Iterator<Item = (CandidateId, Lanes)>) {
        self.log.drain(..).for_each(|(candidate, _)| self.true_in[candidate.index()] = 0);
        self.tallies.fill(Tally::default());
        (self.within_cells, self.refuted) = (within_cells, 0);
        self.log.extend(seeds);
        self.commit(0);
    }

    /// Everything that has become true.
    pub fn log(&self) -> &[(CandidateId, Lanes)] {
        &self.log
    }

    #[inline]
    pub fn false_in(&self, candidate: CandidateId) -> Lanes {
        let tallies = self.table.spots(candidate).map(|spot| self.tallies[spot.item.index()]);
        let once = tallies.iter().fold(0, |once, tally| once | tally.once);
        let twice = tallies.iter().fold(0, |twice, tally| twice | tally.twice);
        twice | (once & !self.true_in[candidate.index()])
    }

    /// Goes one weak link and one of the `strong` links further, in the `live` lanes. Returns
    /// whether anything became true.
    pub fn advance(&mut self, strong: &[[CandidateId; 2]], live: Lanes) -> bool {
        let done = self.log.len();
        // Each entry is written, and kept only if it has lanes: a branch on that is hard to predict.
        let mut kept = done;
        self.log.extend(strong.as_flattened().iter().map(|&end| (end, 0)));
        for &[one, other] in strong {
            for (from, to) in [(one, other), (other, one)] {
                let lanes = self.false_in(from) & live & !self.true_in[to.index()];
                self.log[kept] = (to, lanes);
                kept += usize::from(lanes != 0);
            }
        }
        self.log.truncate(kept);
        self.commit(done);
        self.log.len() > done
    }

    /// The lanes in which some item has lost every candidate.
    pub fn emptied(&self, board: &Board) -> Lanes {
        let open = board.items().filter(|(_, slots)| !slots.is_empty());
        let all_false =
            |item| board.candidates(item).fold(Lanes::MAX, |all, each| all & self.false_in(each));
        open.fold(0, |emptied, (item, _)| emptied | all_false(item))
    }

    fn commit(&mut self, done: usize) {
        for (candidate, lanes) in &mut self.log[done..] {
            let true_in = &mut self.true_in[candidate.index()];
            *lanes &= !*true_in;
            *true_in |= *lanes;
            for spot in &self.table.spots(*candidate)[usize::from(!self.within_cells)..] {
                let tally = &mut self.tallies[spot.item.index()];
                tally.twice |= tally.once & *lanes;
                tally.once |= *lanes;
                self.refuted |= tally.twice;
            }
        }
    }
}
