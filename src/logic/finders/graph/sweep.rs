//! Follows many assumptions at once, each in one bit of a word.

use std::rc::Rc;

use crate::base::bits::Occurrences;
use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::{CandidateIndex, ItemIndex};
use crate::logic::finders::open::OpenCandidates;

/// A set of the assumptions being followed.
pub(in crate::logic::finders) type LaneSet = u128;

pub(in crate::logic::finders) const LANES: usize = LaneSet::BITS as usize;

/// The members of `batch` whose positions are among these `lanes`.
#[inline]
pub(in crate::logic::finders) fn in_lanes<T: Copy>(
    batch: &[T],
    lanes: LaneSet,
) -> impl Iterator<Item = T> {
    (0..batch.len()).filter(move |lane| lanes >> lane & 1 == 1).map(|lane| batch[lane])
}

/// What each assumption implies along weak and strong links. No list of links is needed: a
/// candidate is false wherever one of its items has some other true candidate.
pub(in crate::logic::finders) struct Sweep {
    incidence: Rc<Incidence>,
    /// The open candidates, each with its first four items.
    watched: Vec<(CandidateIndex, [ItemIndex; 4])>,
    true_in: Vec<LaneSet>,
    /// The lanes in which each watched candidate is false.
    false_in: Vec<LaneSet>,
    /// The lanes in which each item has a true candidate, and those in which it has two.
    tallies: Vec<Occurrences<LaneSet>>,
    /// Where a tie makes each candidate false. It is empty if the puzzle has no ties.
    barred_in: Vec<LaneSet>,
    /// Whether a weak link may change the digit: within a cell, or by a rule on a pair of cells.
    within_cells: bool,
    /// Each candidate that has become true, and where, in order.
    log: Vec<(CandidateIndex, LaneSet)>,
    /// The lanes in which both ends of some weak link are true.
    pub refuted: LaneSet,
}

impl Sweep {
    pub fn new(incidence: &Rc<Incidence>) -> Self {
        Self {
            incidence: Rc::clone(incidence),
            true_in: vec![0; incidence.candidate_count()],
            watched: Vec::new(),
            false_in: vec![0; incidence.candidate_count()],
            tallies: vec![Occurrences::default(); incidence.item_count()],
            barred_in: vec![
                0;
                if incidence.ties.is_empty() { 0 } else { incidence.candidate_count() }
            ],
            within_cells: true,
            log: Vec::new(),
            refuted: 0,
        }
    }

    /// Takes the candidates of `open` as those of each sweep from now on.
    pub fn watch(&mut self, open: &OpenCandidates) {
        self.watched.clear();
        open.all()
            .for_each(|each| self.watched.push((each, open.incidence.spots(each).first_items())));
    }

    /// The open candidates, cell by cell.
    #[inline]
    pub fn watched(&self) -> impl ExactSizeIterator<Item = CandidateIndex> {
        self.watched.iter().map(|&(candidate, _)| candidate)
    }

    /// Starts again, with each candidate true in its lanes.
    pub fn start(
        &mut self,
        within_cells: bool,
        seeds: impl Iterator<Item = (CandidateIndex, LaneSet)>,
    ) {
        self.log.drain(..).for_each(|(candidate, _)| self.true_in[candidate.index()] = 0);
        self.tallies.fill(Occurrences::default());
        self.barred_in.fill(0);
        (self.within_cells, self.refuted) = (within_cells, 0);
        self.log.extend(seeds);
        self.commit(0);
    }

    /// Everything that has become true.
    #[inline]
    pub fn log(&self) -> &[(CandidateIndex, LaneSet)] {
        &self.log
    }

    #[inline(always)]
    pub fn false_in(&self, candidate: CandidateIndex) -> LaneSet {
        self.false_in[candidate.index()]
    }

    /// Goes one weak link and one of the `strong` links further, in the `live` lanes. Returns
    /// whether anything became true.
    pub fn advance(&mut self, strong: &[[CandidateIndex; 2]], live: LaneSet) -> bool {
        let done = self.log.len();
        // Each entry is written, and kept only if it has lanes: a branch on that is hard to predict.
        let mut kept = done;
        self.log.extend(strong.as_flattened().iter().map(|&end| (end, 0)));
        let (log, true_in) = (&mut self.log[..], &self.true_in[..]);
        let false_in = &self.false_in[..true_in.len()];
        for &[one, other] in strong {
            for (from, to) in [(one, other), (other, one)] {
                let lanes = false_in[from.index()] & live & !true_in[to.index()];
                log[kept] = (to, lanes);
                kept += usize::from(lanes != 0);
            }
        }
        self.log.truncate(kept);
        self.commit(done);
        self.log.len() > done
    }

    /// The lanes in which some item has lost every candidate.
    pub fn emptied(&self, open: &OpenCandidates) -> LaneSet {
        let uncovered = open.items().filter(|(_, slots)| !slots.is_empty());
        let all_false =
            |item| open.candidates(item).fold(LaneSet::MAX, |all, each| all & self.false_in(each));
        uncovered.fold(0, |emptied, (item, _)| emptied | all_false(item))
    }

    fn commit(&mut self, done: usize) {
        // These are locals so that they stay in registers while the tallies are written.
        let (incidence, tallies) = (&*self.incidence, &mut self.tallies[..]);
        let mut refuted = self.refuted;
        for (candidate, logged) in &mut self.log[done..] {
            let true_in = &mut self.true_in[candidate.index()];
            let lanes = *logged & !*true_in;
            *logged = lanes;
            *true_in |= lanes;
            incidence.spots(*candidate).each(self.within_cells, |spot| {
                let tally = &mut tallies[spot.item.index()];
                tally.add(lanes);
                refuted |= tally.twice;
            });
        }
        if !self.barred_in.is_empty() {
            for &(candidate, lanes) in &self.log[done..] {
                for rival in incidence.tied(candidate, self.within_cells) {
                    self.barred_in[rival.index()] |= lanes;
                    refuted |= self.true_in[rival.index()] & lanes;
                }
            }
        }
        self.refuted = refuted;
        if done == 0 || self.log.len() > done {
            self.deny();
        }
    }

    /// Works out where each candidate is false.
    fn deny(&mut self) {
        let (tallies, true_in) = (&self.tallies[..], &self.true_in[..]);
        let false_in = &mut self.false_in[..true_in.len()];
        let denied = |candidate: CandidateIndex, items: &[ItemIndex]| {
            let tallies = items.iter().map(|item| &tallies[item.index()]);
            let (once, twice) =
                tallies.fold((0, 0), |(once, twice), it| (once | it.once, twice | it.twice));
            twice | (once & !true_in[candidate.index()])
        };
        for (candidate, items) in &self.watched {
            false_in[candidate.index()] = denied(*candidate, items);
        }
        if self.incidence.is_regular() {
            return;
        }
        for &(candidate, _) in &self.watched {
            let barred = self.barred_in.get(candidate.index()).copied().unwrap_or(0);
            let spots = self.incidence.spots(candidate).all().skip(4);
            false_in[candidate.index()] |=
                spots.fold(barred, |all, spot| all | denied(candidate, &[spot.item]));
        }
    }
}
