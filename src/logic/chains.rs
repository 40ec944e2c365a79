//! Cycles and chains: one line of weak and strong links in turn.
//!
//! If such a line runs from a false candidate to a true one, then one of its two ends is true. So a
//! candidate that sees both ends goes; if the ends are the same candidate, that is placed; and if
//! they see each other, the line closes into a cycle.

use std::mem;

use super::Ladder;
use super::board::{Board, Moment, are_few};
use super::graph::{self, LANES, Lanes, Sweep, Walk};
use super::table::{CandidateId, FactId, ItemId, Spot, Table};
use crate::grid::Candidate;
use crate::step::{Chain, Difficulty, Fact, Reason, Step, Technique};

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

    fn filter(self, table: &Table) -> impl Fn(FactId, ItemId) -> bool {
        move |fact, item| self.allows(!fact.holds(), table.is_cell(item))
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
    ladder: Ladder,
    sweep: Sweep,
    walk: Walk,
    is_end: Vec<bool>,
    /// The lanes of the ends that each item holds.
    lanes_in: Vec<Lanes>,
    /// The same, but only where a cycle that closes in the item could remove something from it.
    lanes_closing: Vec<Lanes>,
    /// Each digit that has not changed since then has no X-cycle or X-chain.
    x_searched: Moment,
    best: Option<(Rank, Step)>,
}

impl Chains {
    pub fn new(table: &'static Table, ladder: Ladder) -> Self {
        Self {
            ladder,
            sweep: Sweep::new(table),
            walk: Walk::default(),
            is_end: vec![false; table.candidate_count()],
            lanes_in: vec![0; table.shape.item_count()],
            lanes_closing: vec![0; table.shape.item_count()],
            x_searched: Moment::default(),
            best: None,
        }
    }

    /// `now` is a moment after the last change to `board`.
    pub fn find(&mut self, board: &Board, now: Moment) -> Option<Step> {
        let table = board.table;
        let all = graph::strong_links(board);
        let cell_of = |candidate| table.spots(candidate)[0];
        for kind in [Kind::X, Kind::Y, Kind::Mixed] {
            if !self.could_win(kind, 2) {
                continue;
            }
            let since = if kind == Kind::X { self.x_searched } else { Moment::default() };
            let is_fresh = |candidate| board.has_changed(cell_of(candidate).plane.into(), since);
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
            ends.iter().for_each(|end: &CandidateId| self.is_end[end.index()] = false);
            for batch in ends.chunks(LANES) {
                self.search(board, kind, &links, batch);
            }
            if kind == Kind::X && self.best.is_none() {
                self.x_searched = now;
            }
        }
        self.best.take().map(|(_, step)| step)
    }

    fn would_win(&self, technique: Technique, nodes: usize) -> bool {
        self.ladder.contains(technique)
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
        board: &Board,
        kind: Kind,
        links: &[[CandidateId; 2]],
        ends: &[CandidateId],
    ) {
        let (_, chain) = kind.techniques();
        let (table, within_cells) = (board.table, kind == Kind::Mixed);
        self.lanes_in.fill(0);
        self.lanes_closing.fill(0);
        for (lane, &end) in ends.iter().enumerate() {
            for Spot { item, .. } in *table.spots(end) {
                self.lanes_in[item.index()] |= 1 << lane;
                self.lanes_closing[item.index()] |=
                    Lanes::from(!are_few(board.slots(item), 2)) << lane;
            }
        }
        let both_ways = links.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
        let seeds: Vec<_> =
            both_ways.map(|(end, partner)| (partner, self.lanes_of(table, end))).collect();
        self.sweep.start(within_cells, seeds.into_iter());
        let mut exposed = Vec::with_capacity(256);
        board.open().filter(|_| chain.is_some()).for_each(|candidate| {
            let lanes = self.lanes_seen(table, candidate, within_cells);
            exposed.extend((lanes != 0).then_some((candidate, lanes)));
        });

        let (mut nodes, mut done) = (2, 0);
        loop {
            for at in done..self.sweep.log().len() {
                let (far, lanes) = self.sweep.log()[at];
                let closing =
                    table.spots(far)[1..].iter().map(|spot| self.lanes_closing[spot.item.index()]);
                if lanes & closing.fold(self.lanes_of(table, far), |all, lanes| all | lanes) != 0 {
                    self.meet(board, kind, nodes, ends, far, lanes);
                }
            }
            if let Some(chain) = chain.filter(|&chain| self.would_win(chain, nodes + 2))
                && let Some(&(victim, _)) =
                    exposed.iter().find(|&&(each, lanes)| self.sweep.false_in(each) & lanes != 0)
            {
                self.refute(board, kind, chain, victim.is(true));
            }
            (nodes, done) = (nodes + 2, self.sweep.log().len());
            if !self.could_win(kind, nodes) || !self.sweep.advance(links, Lanes::MAX) {
                return;
            }
        }
    }

    /// The lanes whose end is `candidate` itself.
    #[inline]
    fn lanes_of(&self, table: &Table, candidate: CandidateId) -> Lanes {
        let [cell, block, ..] = table.spots(candidate);
        self.lanes_in[cell.item.index()] & self.lanes_in[block.item.index()]
    }

    /// The lanes whose end has a weak link to `candidate`.
    #[inline]
    fn lanes_seen(&self, table: &Table, candidate: CandidateId, within_cells: bool) -> Lanes {
        let [cell, block, row, column] =
            table.spots(candidate).map(|spot| self.lanes_in[spot.item.index()]);
        (block | row | column | if within_cells { cell } else { 0 }) & !(cell & block)
    }

    /// Looks at chains of `nodes` that have just reached `far` in these `lanes`, for one that has
    /// come back to its start, or to a house of its start.
    fn meet(
        &mut self,
        board: &Board,
        kind: Kind,
        nodes: usize,
        ends: &[CandidateId],
        far: CandidateId,
        lanes: Lanes,
    ) {
        let (table, (cycle, chain)) = (board.table, kind.techniques());
        let own = self.lanes_of(table, far);
        if lanes & own != 0
            && let Some(chain) = chain.filter(|&chain| self.would_win(chain, nodes))
        {
            self.refute(board, kind, chain, far.is(false));
        }
        for spot in &table.spots(far)[1..] {
            let mut closing = lanes & self.lanes_closing[spot.item.index()] & !own;
            while closing != 0 && nodes > 2 && self.would_win(cycle, nodes) {
                let start = ends[closing.trailing_zeros() as usize].is(false);
                closing &= closing - 1;
                if let Some(mut ring) =
                    self.walk.join(board, start, far.is(true), kind.filter(table))
                {
                    ring.facts.push(ring.facts[0]);
                    ring.links.push(table.item(spot.item));
                    let eliminations = cycle_victims(board, &ring);
                    self.offer(cycle, ring, Vec::new(), eliminations);
                }
            }
        }
    }

    fn refute(&mut self, board: &Board, kind: Kind, technique: Technique, start: FactId) {
        if let Some(chain) = self.walk.refute(board, start, usize::MAX, kind.filter(board.table)) {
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
fn cycle_victims(board: &Board, ring: &Chain) -> Vec<Candidate> {
    let facts = &ring.facts[1..];
    if facts.iter().any(|&fact| facts.contains(&!fact)) {
        return Vec::new();
    }
    let half =
        |holds| facts.iter().filter(move |fact| fact.holds == holds).map(|fact| fact.candidate);
    let pairs = half(true).flat_map(|one| half(false).map(move |other| (one, other)));
    let mut victims: Vec<_> = pairs
        .filter(|(one, other)| one.digit == other.digit)
        .flat_map(|(one, other)| board.seen_by_all(&[one.cell, other.cell], one.digit))
        .filter(|victim| facts.iter().all(|Fact { candidate, .. }| candidate.cell != victim.cell))
        .collect();
    victims.sort_unstable();
    victims.dedup();
    victims
}
