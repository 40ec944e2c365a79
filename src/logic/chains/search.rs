//! The search for cycles and chains, shortest first.

use std::mem;
use std::rc::Rc;

use super::Kind;
use super::keeper::{self, Keeper};
use crate::grid::Candidate;
use crate::logic::graph::{LANES, Lanes, Sweep, Walk};
use crate::logic::incidence::{Incidence, Spot};
use crate::logic::index::{CandidateIndex, FactIndex};
use crate::logic::open::{Moment, OpenCandidates, are_few};
use crate::step::{Chain, Fact, Reason, Step, Technique};

/// Each end of a strong link is assumed false in a lane of its own, and all lanes grow by one
/// strong link at a time. Only a chain that may be kept is spelt out link by link.
pub(super) struct ChainSearch {
    sweep: Sweep,
    walk: Walk,
    is_end: Vec<bool>,
    /// The lanes of the ends that each item holds.
    lanes_in: Vec<Lanes>,
    /// The same, but only for items with three or more candidates. A cycle that closes in any other
    /// item removes nothing from it.
    lanes_closing: Vec<Lanes>,
}

impl ChainSearch {
    pub fn new(incidence: &Rc<Incidence>) -> Self {
        Self {
            sweep: Sweep::new(incidence),
            walk: Walk::default(),
            is_end: vec![false; incidence.candidate_count()],
            lanes_in: vec![0; incidence.item_count()],
            lanes_closing: vec![0; incidence.item_count()],
        }
    }

    /// Searches one `kind`, along those of the strong `links` whose digit has changed `since`.
    pub fn run(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        links: &[[CandidateIndex; 2]],
        since: Moment,
        keeper: &mut impl Keeper,
    ) {
        if !kind.fits(keeper, 2) {
            return;
        }
        let cell_of = |candidate| open.incidence.spots(candidate).cell();
        let is_fresh = |candidate| open.has_changed(cell_of(candidate).plane.into(), since);
        let mut links = links.to_vec();
        links.retain(|&[one, other]| {
            kind.allows(true, cell_of(one).item == cell_of(other).item) & is_fresh(one)
        });
        let mut ends = Vec::with_capacity(2 * links.len());
        ends.extend(
            links
                .as_flattened()
                .iter()
                .filter(|end| !mem::replace(&mut self.is_end[end.index()], true)),
        );
        ends.iter().for_each(|end: &CandidateIndex| self.is_end[end.index()] = false);
        for batch in ends.chunks(LANES) {
            self.search(open, kind, &links, batch, keeper);
        }
    }

    /// Searches the chains that start at `ends`.
    fn search(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        links: &[[CandidateIndex; 2]],
        ends: &[CandidateIndex],
        keeper: &mut impl Keeper,
    ) {
        let (_, chain) = kind.techniques();
        let (incidence, within_cells) = (&*open.incidence, kind == Kind::Mixed);
        self.lanes_in.fill(0);
        self.lanes_closing.fill(0);
        for (lane, &end) in ends.iter().enumerate() {
            incidence.spots(end).all().for_each(|&Spot { item, .. }| {
                self.lanes_in[item.index()] |= 1 << lane;
                self.lanes_closing[item.index()] |=
                    Lanes::from(!are_few(open.slots(item), 2)) << lane;
            });
        }
        let both_ways = links.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
        let seeds: Vec<_> =
            both_ways.map(|(end, partner)| (partner, self.lanes_of(incidence, end))).collect();
        self.sweep.start(within_cells, seeds.into_iter());
        let mut exposed = Vec::with_capacity(256);
        if chain.is_some() {
            open.all().for_each(|candidate| {
                let lanes = self.lanes_seen(incidence, candidate, within_cells);
                if lanes != 0 {
                    exposed.push((candidate, lanes));
                }
            });
        }

        let (mut nodes, mut done) = (2, 0);
        loop {
            for at in done..self.sweep.log().len() {
                let (far, lanes) = self.sweep.log()[at];
                let closing =
                    incidence.spots(far).houses().map(|spot| self.lanes_closing[spot.item.index()]);
                if lanes & closing.fold(self.lanes_of(incidence, far), |all, lanes| all | lanes)
                    != 0
                {
                    self.meet(open, kind, nodes, ends, (far, lanes), keeper);
                }
            }
            let mut next = 0;
            while let Some(chain) = chain.filter(|&chain| keeper.has_room(chain, nodes + 2))
                && let Some(offset) = exposed[next..]
                    .iter()
                    .position(|&(each, lanes)| self.sweep.false_in(each) & lanes != 0)
            {
                next += offset;
                let (victim, _) = exposed.remove(next);
                self.prove(open, kind, chain, victim.is(false), nodes / 2, keeper);
            }
            (nodes, done) = (nodes + 2, self.sweep.log().len());
            if !kind.fits(keeper, nodes) || !self.sweep.advance(links, Lanes::MAX) {
                return;
            }
        }
    }

    /// The lanes whose end is `candidate` itself.
    #[inline]
    fn lanes_of(&self, incidence: &Incidence, candidate: CandidateIndex) -> Lanes {
        let spots = incidence.spots(candidate);
        self.lanes_in[spots.cell().item.index()] & self.lanes_in[spots.first_house().item.index()]
    }

    /// The lanes whose end has a weak link to `candidate`. An end that shares both the cell and a
    /// house's digit with it is the candidate itself.
    #[inline]
    fn lanes_seen(
        &self,
        incidence: &Incidence,
        candidate: CandidateIndex,
        within_cells: bool,
    ) -> Lanes {
        let spots = incidence.spots(candidate);
        let in_cell = self.lanes_in[spots.cell().item.index()];
        let in_houses = spots.houses().fold(0, |all, spot| all | self.lanes_in[spot.item.index()]);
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
        (far, lanes): (CandidateIndex, Lanes),
        keeper: &mut impl Keeper,
    ) {
        let (incidence, (cycle, chain)) = (&*open.incidence, kind.techniques());
        let own = self.lanes_of(incidence, far);
        if lanes & own != 0
            && let Some(chain) = chain.filter(|&chain| keeper.has_room(chain, nodes))
        {
            self.prove(open, kind, chain, far.is(true), nodes / 2, keeper);
        }
        for spot in incidence.spots(far).houses() {
            let mut closing = lanes & self.lanes_closing[spot.item.index()] & !own;
            while closing != 0 && nodes > 2 && keeper.has_room(cycle, nodes) {
                let start = ends[closing.trailing_zeros() as usize];
                closing &= closing - 1;
                let mut others = open.candidates(spot.item).filter(|&it| it != start && it != far);
                if others.any(|other| keeper.has_use(cycle, other.is(false), nodes / 2))
                    && let Some(mut ring) =
                        self.walk.join(open, start.is(false), far.is(true), kind.filter(incidence))
                {
                    ring.facts.push(ring.facts[0]);
                    ring.links.push(Some(incidence.item(spot.item)));
                    let eliminations = cycle_victims(open, &ring);
                    hand_over(incidence, cycle, ring, Vec::new(), eliminations, keeper);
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
        keeper: &mut impl Keeper,
    ) {
        if keeper.has_use(technique, fact, premises)
            && let Some(chain) =
                self.walk.refute(open, !fact, usize::MAX, kind.filter(&open.incidence))
        {
            let (this, none) = (vec![chain.facts[0].candidate], Vec::new());
            let (placements, eliminations) = if fact.holds() { (this, none) } else { (none, this) };
            hand_over(&open.incidence, technique, chain, placements, eliminations, keeper);
        }
    }
}

fn hand_over(
    incidence: &Incidence,
    technique: Technique,
    chain: Chain,
    placements: Vec<Candidate>,
    eliminations: Vec<Candidate>,
    keeper: &mut impl Keeper,
) {
    if placements.is_empty() && eliminations.is_empty() {
        return;
    }
    let nodes = keeper::nodes(&chain);
    let difficulty = Some(keeper::difficulty(technique, nodes));
    let step = Step::new(technique, chain.strong_links().collect(), Reason::Chain(chain));
    let step = Step { difficulty, placements, eliminations, ..step };
    keeper.keep(step.relying_on(&incidence.ties), nodes);
}

/// Either the true facts of a cycle all hold, or the false ones are all wrong. So a candidate goes
/// if it sees its digit in both halves. The scale looks only in cells off the cycle.
fn cycle_victims(open: &OpenCandidates, ring: &Chain) -> Vec<Candidate> {
    let facts = &ring.facts[1..];
    if facts.iter().any(|&fact| facts.contains(&!fact)) {
        return Vec::new();
    }
    let half =
        |holds| facts.iter().filter(move |fact| fact.holds == holds).map(|fact| fact.candidate);
    let pairs = half(true).flat_map(|one| half(false).map(move |other| (one, other)));
    let mut victims: Vec<_> = pairs
        .filter(|(one, other)| one.digit == other.digit)
        .flat_map(|(one, other)| open.seen_by_all(&[one.cell, other.cell], one.digit))
        .filter(|victim| facts.iter().all(|Fact { candidate, .. }| candidate.cell != victim.cell))
        .collect();
    victims.sort_unstable();
    victims.dedup();
    victims
}
