//! The search for cycles and chains, shortest first.

use std::mem;
use std::rc::Rc;

use super::Kind;
use crate::base::budget::{Budget, Stop};
use crate::grid::Candidate;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::graph::{self, LANES, LaneSet, Sweep, Walk};
use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::index::{CandidateIndex, FactIndex};
use crate::logic::finders::open::{Moment, OpenCandidates, are_few};
use crate::logic::finders::screen::Screen;
use crate::logic::step::{Chain, Reason, Step, Technique};

/// Each end of a strong link is assumed false in a lane of its own, and all lanes grow by one
/// strong link at a time. Only a chain that may be kept is spelt out link by link.
pub(in crate::logic::finders) struct ChainSearch {
    sweep: Sweep,
    walk: Walk,
    is_end: Vec<bool>,
    /// The lanes of the ends that each item holds.
    lanes_in: Vec<LaneSet>,
    /// Each digit that has not changed since then has no X-cycle or X-chain.
    x_searched: Moment,
}

/// The position of an item that tells `candidate` from the others of its cell: its first house. A
/// candidate that is in no house has a position of its own, after those of the items.
#[inline(always)]
fn telling_item(incidence: &Incidence, candidate: CandidateIndex) -> usize {
    let house = incidence.spots(candidate).first_house();
    house.map_or_else(|| incidence.item_count() + candidate.index(), |spot| spot.item.index())
}

impl ChainSearch {
    pub fn new(incidence: &Rc<Incidence>) -> Self {
        let houseless = if incidence.is_regular() { 0 } else { incidence.candidate_count() };
        Self {
            sweep: Sweep::new(incidence),
            walk: Walk::default(),
            is_end: vec![false; incidence.candidate_count()],
            lanes_in: vec![0; incidence.item_count() + houseless],
            x_searched: Moment::default(),
        }
    }

    /// Offers the shortest cycle and chain of each kind for each conclusion. `now` is a moment after
    /// the last change to `open`.
    pub fn run(
        &mut self,
        open: &OpenCandidates,
        now: Moment,
        screen: Option<&Screen>,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let all_links = graph::strong_links(open);
        self.sweep.watch(open);
        let cell_of = |candidate| open.incidence.spots(candidate).cell();
        for kind in Kind::ALL {
            budget.poll()?;
            let since = if kind == Kind::X { self.x_searched } else { Moment::default() };
            let is_worthwhile = screen.is_none_or(|screen| match kind {
                Kind::X => screen.has_x_chain(since),
                Kind::Y => screen.has_y_cycle(),
                Kind::Mixed => true,
            });
            if is_worthwhile && kind.fits(finds, 2) {
                let is_fresh = |candidate| open.has_changed(cell_of(candidate).plane.into(), since);
                let mut links = all_links.clone();
                if kind != Kind::Mixed {
                    keep_if(&mut links, |[one, other]| {
                        kind.allows(true, cell_of(one).item == cell_of(other).item) & is_fresh(one)
                    });
                }
                let mut ends = links.as_flattened().to_vec();
                keep_if(&mut ends, |end| !mem::replace(&mut self.is_end[end.index()], true));
                ends.iter().for_each(|end| self.is_end[end.index()] = false);
                ends.chunks(LANES).for_each(|batch| self.search(open, kind, &links, batch, finds));
            }
            if kind == Kind::X && finds.keeps_one() && !finds.has_one() {
                self.x_searched = now;
            }
        }
        Ok(())
    }

    /// Searches the chains that start at `ends`.
    fn search(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        links: &[[CandidateIndex; 2]],
        ends: &[CandidateIndex],
        finds: &mut Finds,
    ) {
        let (_, chain) = kind.techniques();
        let (incidence, within_cells) = (&*open.incidence, kind == Kind::Mixed);
        self.lanes_in.fill(0);
        let mut lane = 1;
        for &end in ends {
            incidence.spots(end).each(true, |spot| self.lanes_in[spot.item.index()] |= lane);
            self.lanes_in[telling_item(incidence, end)] |= lane;
            lane <<= 1;
        }
        let mut seeds = Vec::with_capacity(2 * links.len());
        for &[one, other] in links {
            seeds.extend([
                (other, self.lanes_of(incidence, one)),
                (one, self.lanes_of(incidence, other)),
            ]);
        }
        self.sweep.start(within_cells, seeds.into_iter());
        // Each candidate, with the lanes whose end it sees.
        let mut exposed = Vec::with_capacity(self.sweep.watched().len());
        for candidate in self.sweep.watched() {
            exposed.push((candidate, self.lanes_seen(incidence, candidate, within_cells)));
        }

        let (mut nodes, mut done, mut has_victim) = (2, 0, false);
        loop {
            // A chain that closes into a cycle also rules out some candidate that its start sees. So
            // there is no need to look for cycles until some chain has such a victim.
            has_victim = has_victim || self.first_victim(&exposed).is_some();
            if has_victim {
                for at in done..self.sweep.log().len() {
                    self.meet(open, kind, nodes, ends, self.sweep.log()[at], finds);
                }
            }
            let mut next = 0;
            while has_victim
                && let Some(chain) = chain.filter(|&chain| finds.allows_chain(chain, nodes + 2))
                && let Some(offset) = self.first_victim(&exposed[next..])
            {
                next += offset;
                let (victim, _) = exposed[next];
                exposed[next].1 = 0;
                self.prove(open, kind, chain, victim.is(false), nodes / 2, finds);
            }
            (nodes, done) = (nodes + 2, self.sweep.log().len());
            if !kind.fits(finds, nodes) || !self.sweep.advance(links, LaneSet::MAX) {
                return;
            }
        }
    }

    /// The first of the `exposed` candidates that is false in one of its lanes.
    #[inline]
    fn first_victim(&self, exposed: &[(CandidateIndex, LaneSet)]) -> Option<usize> {
        exposed.iter().position(|&(each, lanes)| self.sweep.false_in(each) & lanes != 0)
    }

    /// The lanes whose end is `candidate` itself.
    #[inline]
    fn lanes_of(&self, incidence: &Incidence, candidate: CandidateIndex) -> LaneSet {
        let spots = incidence.spots(candidate);
        self.lanes_in[spots.cell().item.index()] & self.lanes_in[telling_item(incidence, candidate)]
    }

    /// The lanes whose end has a weak link to `candidate`. An end that shares both the cell and a
    /// house's digit with it is the candidate itself.
    #[inline(always)]
    fn lanes_seen(
        &self,
        incidence: &Incidence,
        candidate: CandidateIndex,
        within_cells: bool,
    ) -> LaneSet {
        let spots = incidence.spots(candidate);
        let in_cell = self.lanes_in[spots.cell().item.index()];
        let mut in_houses = self.lanes_in[telling_item(incidence, candidate)];
        spots.each(false, |spot| in_houses |= self.lanes_in[spot.item.index()]);
        let in_items = if within_cells { in_houses ^ in_cell } else { in_houses & !in_cell };
        if incidence.ties.is_empty() {
            return in_items;
        }
        let tied = incidence.tied(candidate, within_cells);
        tied.fold(in_items, |all, rival| all | self.lanes_of(incidence, rival))
    }

    /// Looks at chains of `nodes` that have just reached `far` in these `lanes`, for one that has
    /// come back to its start, or to a house of its start.
    fn meet(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        nodes: usize,
        ends: &[CandidateIndex],
        (far, lanes): (CandidateIndex, LaneSet),
        finds: &mut Finds,
    ) {
        let (incidence, (cycle, chain)) = (&*open.incidence, kind.techniques());
        let own = self.lanes_of(incidence, far);
        if lanes & own != 0
            && let Some(chain) = chain.filter(|&chain| finds.allows_chain(chain, nodes))
        {
            self.prove(open, kind, chain, far.is(true), nodes / 2, finds);
        }
        for spot in incidence.spots(far).houses() {
            // A cycle that closes in an item of two removes nothing from it.
            let is_roomy = !are_few(open.slots(spot.item), 2);
            let mut closing = lanes
                & self.lanes_in[spot.item.index()]
                & !own
                & LaneSet::from(is_roomy).wrapping_neg();
            while closing != 0 && nodes > 2 && finds.allows_chain(cycle, nodes) {
                let start = ends[closing.trailing_zeros() as usize];
                closing &= closing - 1;
                let mut others = open.candidates(spot.item).filter(|&it| it != start && it != far);
                if others.any(|other| finds.wants(cycle, other.is(false), nodes / 2))
                    && let Some(mut ring) =
                        self.walk.join(open, start.is(false), far.is(true), kind.filter(incidence))
                {
                    ring.facts.push(ring.facts[0]);
                    ring.links.push(Some(incidence.item(spot.item)));
                    let eliminations = cycle_victims(open, &ring);
                    hand_over(incidence, cycle, ring, Vec::new(), eliminations, finds);
                }
            }
        }
    }

    /// Spells out the shortest chain that proves `fact`, which has this many `premises`.
    fn prove(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        technique: Technique,
        fact: FactIndex,
        premises: usize,
        finds: &mut Finds,
    ) {
        if finds.wants(technique, fact, premises)
            && let Some(chain) =
                self.walk.refute(open, !fact, usize::MAX, kind.filter(&open.incidence))
        {
            let (this, none) = (vec![chain.facts[0].candidate], Vec::new());
            let (placements, eliminations) = if fact.holds() { (this, none) } else { (none, this) };
            hand_over(&open.incidence, technique, chain, placements, eliminations, finds);
        }
    }
}

/// As [`Vec::retain`], but with no branch on a `test` that is hard to predict.
#[inline]
fn keep_if<T: Copy>(list: &mut Vec<T>, mut test: impl FnMut(T) -> bool) {
    let mut kept = 0;
    for at in 0..list.len() {
        let each = list[at];
        list[kept] = each;
        kept += usize::from(test(each));
    }
    list.truncate(kept);
}

fn hand_over(
    incidence: &Incidence,
    technique: Technique,
    chain: Chain,
    placements: Vec<Candidate>,
    eliminations: Vec<Candidate>,
    finds: &mut Finds,
) {
    let is_idle = placements.is_empty() && eliminations.is_empty();
    if is_idle || (!finds.keeps_one() && graph::holds_shorter(&chain)) {
        return;
    }
    let difficulty = technique.difficulty().map(|base| graph::difficulty(base, chain.nodes()));
    let step = Step::new(technique, chain.strong_links().collect(), Reason::Chain(chain));
    let step = Step { difficulty, placements, eliminations, ..step };
    finds.offer(step.relying_on(&incidence.ties));
}

/// Either the true facts of a cycle all hold, or the false ones are all wrong. So a candidate goes
/// if it sees its digit in both halves. The scale looks only in cells off the cycle.
fn cycle_victims(open: &OpenCandidates, ring: &Chain) -> Vec<Candidate> {
    let facts = &ring.facts[1..];
    if facts.iter().any(|&fact| facts.contains(&!fact)) {
        return Vec::new();
    }
    let half = |holds| facts.iter().filter(move |it| it.holds == holds).map(|it| it.candidate);
    let mut victims = Vec::new();
    for one in half(true) {
        for other in half(false).filter(|other| other.digit == one.digit) {
            victims.extend(open.seen_by_all(&[one.cell, other.cell], one.digit));
        }
    }
    victims.retain(|victim| facts.iter().all(|fact| fact.candidate.cell != victim.cell));
    victims.sort_unstable();
    victims.dedup();
    victims
}
