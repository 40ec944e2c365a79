//! Cycles and chains: one line of weak and strong links in turn.
//!
//! If such a line runs from a false candidate to a true one, then one of its two ends is true. So a
//! candidate that sees both ends goes; if the ends are the same candidate, that is placed; and if
//! they see each other, the line closes into a cycle.

use std::mem;
use std::rc::Rc;

use super::Ladder;
use super::graph::{self, LANES, Lanes, Sweep, Walk};
use super::incidence::{Incidence, Spot};
use super::index::{CandidateIndex, FactIndex, ItemIndex};
use super::open::{Moment, OpenCandidates, are_few};
use crate::grid::Candidate;
use crate::step::{Chain, Difficulty, Fact, Finder, Reason, Step, Technique};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Only those within houses, so it keeps to one digit.
    X,
    /// Strong links within cells, and weak links within houses.
    Y,
    Mixed,
}

impl Kind {
    /// The techniques of its cycles and of its open chains.
    fn techniques(self) -> (Technique, Option<Technique>) {
        match self {
            Self::X => (Technique::XCycle, Some(Technique::XChain)),
            Self::Y => (Technique::YCycle, None),
            Self::Mixed => (Technique::MixedCycle, Some(Technique::MixedChain)),
        }
    }

    fn allows(self, is_strong: bool, is_in_cell: bool) -> bool {
        self == Self::Mixed || is_in_cell == (self == Self::Y && is_strong)
    }

    fn filter(self, incidence: &Incidence) -> impl Fn(FactIndex, ItemIndex) -> bool {
        move |fact, item| self.allows(!fact.holds(), incidence.is_cell(item))
    }
}

/// Steps are ranked by difficulty, then by their number of nodes.
type Rank = (Difficulty, usize);

fn rank(technique: Technique, nodes: usize) -> Rank {
    (graph::difficulty(technique.difficulty().unwrap_or_default(), nodes), nodes)
}

/// Finds the simplest cycle or chain.
///
/// Each end of a strong link is assumed false in a lane of its own, and all lanes grow by one
/// strong link at a time. Only the winner is spelt out link by link.
pub(super) struct Chains {
    /// The kinds of cycle and chain that the ladder allows.
    techniques: Vec<Technique>,
    sweep: Sweep,
    walk: Walk,
    is_end: Vec<bool>,
    /// The lanes of the ends that each item holds.
    lanes_in: Vec<Lanes>,
    /// The same, but only for items with three or more candidates. A cycle that closes in any other
    /// item removes nothing from it.
    lanes_closing: Vec<Lanes>,
    /// Each digit that has not changed since then has no X-cycle or X-chain.
    x_searched: Moment,
    best: Option<(Rank, Step)>,
}

impl Chains {
    pub fn new(incidence: &Rc<Incidence>, ladder: Ladder) -> Self {
        Self {
            techniques: ladder.techniques().filter(|it| it.finder() == Finder::Chains).collect(),
            sweep: Sweep::new(incidence),
            walk: Walk::default(),
            is_end: vec![false; incidence.candidate_count()],
            lanes_in: vec![0; incidence.item_count()],
            lanes_closing: vec![0; incidence.item_count()],
            x_searched: Moment::default(),
            best: None,
        }
    }

    /// `now` is a moment after the last change to `open`.
    pub fn find(&mut self, open: &OpenCandidates, now: Moment) -> Option<Step> {
        let incidence = &*open.incidence;
        let all = graph::strong_links(open);
        let cell_of = |candidate| incidence.spots(candidate).cell();
        for kind in [Kind::X, Kind::Y, Kind::Mixed] {
            if !self.could_win(kind, 2) {
                continue;
            }
            let since = if kind == Kind::X { self.x_searched } else { Moment::default() };
            let is_fresh = |candidate| open.has_changed(cell_of(candidate).plane.into(), since);
            let mut links = all.clone();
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
                self.search(open, kind, &links, batch);
            }
            if kind == Kind::X && self.best.is_none() {
                self.x_searched = now;
            }
        }
        self.best.take().map(|(_, step)| step)
    }

    fn would_win(&self, technique: Technique, nodes: usize) -> bool {
        self.techniques.contains(&technique)
            && self.best.as_ref().is_none_or(|(best, _)| rank(technique, nodes) < *best)
    }

    /// Whether any step of this kind would win with this many nodes.
    fn could_win(&self, kind: Kind, nodes: usize) -> bool {
        let (cycle, chain) = kind.techniques();
        self.would_win(cycle, nodes) || chain.is_some_and(|chain| self.would_win(chain, nodes))
    }

    /// Searches the chains that start at `ends`.
    fn search(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        links: &[[CandidateIndex; 2]],
        ends: &[CandidateIndex],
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
                    self.meet(open, kind, nodes, ends, far, lanes);
                }
            }
            if let Some(chain) = chain.filter(|&chain| self.would_win(chain, nodes + 2))
                && let Some(&(victim, _)) =
                    exposed.iter().find(|&&(each, lanes)| self.sweep.false_in(each) & lanes != 0)
            {
                self.refute(open, kind, chain, victim.is(true));
            }
            (nodes, done) = (nodes + 2, self.sweep.log().len());
            if !self.could_win(kind, nodes) || !self.sweep.advance(links, Lanes::MAX) {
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
        if within_cells { in_houses ^ in_cell } else { in_houses & !in_cell }
    }

    /// Looks at chains of `nodes` that have just reached `far` in these `lanes`, for one that has
    /// come back to its start, or to a house of its start.
    fn meet(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        nodes: usize,
        ends: &[CandidateIndex],
        far: CandidateIndex,
        lanes: Lanes,
    ) {
        let (incidence, (cycle, chain)) = (&*open.incidence, kind.techniques());
        let own = self.lanes_of(incidence, far);
        if lanes & own != 0
            && let Some(chain) = chain.filter(|&chain| self.would_win(chain, nodes))
        {
            self.refute(open, kind, chain, far.is(false));
        }
        for spot in incidence.spots(far).houses() {
            let mut closing = lanes & self.lanes_closing[spot.item.index()] & !own;
            while closing != 0 && nodes > 2 && self.would_win(cycle, nodes) {
                let start = ends[closing.trailing_zeros() as usize].is(false);
                closing &= closing - 1;
                if let Some(mut ring) =
                    self.walk.join(open, start, far.is(true), kind.filter(incidence))
                {
                    ring.facts.push(ring.facts[0]);
                    ring.links.push(incidence.item(spot.item));
                    let eliminations = cycle_victims(open, &ring);
                    self.offer(cycle, ring, Vec::new(), eliminations);
                }
            }
        }
    }

    fn refute(
        &mut self,
        open: &OpenCandidates,
        kind: Kind,
        technique: Technique,
        start: FactIndex,
    ) {
        if let Some(chain) = self.walk.refute(open, start, usize::MAX, kind.filter(&open.incidence))
        {
            let (this, none) = (vec![chain.facts[0].candidate], Vec::new());
            let (placements, eliminations) =
                if start.holds() { (none, this) } else { (this, none) };
            self.offer(technique, chain, placements, eliminations);
        }
    }

    fn offer(
        &mut self,
        technique: Technique,
        chain: Chain,
        placements: Vec<Candidate>,
        eliminations: Vec<Candidate>,
    ) {
        let nodes = chain.facts.len() - usize::from(chain.is_cycle());
        if (placements.is_empty() && eliminations.is_empty()) || !self.would_win(technique, nodes) {
            return;
        }
        let rank = rank(technique, nodes);
        let step = Step::new(technique, chain.strong_links().collect(), Reason::Chain(chain));
        self.best =
            Some((rank, Step { difficulty: Some(rank.0), placements, eliminations, ..step }));
    }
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
