//! The nodes of a position, and the strong and weak links between them.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use smallvec::SmallVec;

use super::almost_locked;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::hash::QuickHasher;
use crate::base::sets::Set;
use crate::grid::{Candidate, Cell, Digit, DigitSet, Item};
use crate::logic::finders::index::{CandidateIndex, ItemIndex, Slots};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{AlmostLockedSet, Ground, LinkKinds, StrongLink};

/// A position in [`LinkGraph::nodes`].
pub(super) type NodeIndex = usize;
/// A position in [`LinkGraph::sets`].
pub(super) type SetIndex = usize;

/// Candidates of one digit in one house. It is true if any of them is.
pub(super) struct SetNode {
    pub digit: Digit,
    members: SmallVec<[CandidateIndex; 4]>,
    /// The candidates that are false if the node is true.
    pub rivals: SmallVec<[CandidateIndex; 12]>,
    /// How many of the first rivals are false without any rule on a pair of cells.
    plain_count: usize,
    /// Where its list is in [`LinkGraph::weak_links`].
    excluded: Range<usize>,
    /// The strong sets that hold the node, those with the fewest premises first.
    pub sets: SmallVec<[SetIndex; 4]>,
}

/// Nodes of which at most one is false, so that there is a strong link between any two.
pub(super) struct StrongSet {
    pub nodes: SmallVec<[NodeIndex; 6]>,
    pub kind: SetKind,
    pub premises: usize,
    pub digits: DigitSet,
    pub ground: Ground,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SetKind {
    /// A cell with two candidates.
    Cell,
    /// A digit with two places in a house.
    Pair,
    /// A digit with more places in a house, which lie in two crossings.
    Groups,
    /// An almost-locked set of several cells.
    Set,
}

impl StrongSet {
    pub fn is_almost_locked(&self) -> bool {
        matches!(self.kind, SetKind::Cell | SetKind::Set)
    }
}

/// One way through a strong set: if `from` is false, `to` is true.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub set: SetIndex,
    pub from: NodeIndex,
    pub to: NodeIndex,
}

pub(super) struct LinkGraph<'a> {
    pub open: &'a OpenCandidates,
    pub nodes: Vec<SetNode>,
    pub sets: Vec<StrongSet>,
    /// For each candidate and each node, a list of the nodes that are false if it is true.
    weak_links: Vec<NodeIndex>,
    /// Where the list of each candidate starts, and then where the last ends.
    starts: Vec<usize>,
}

impl<'a> LinkGraph<'a> {
    /// The graph of the `allowed` kinds of link, for chains of up to `most_premises`.
    pub fn new(
        open: &'a OpenCandidates,
        allowed: LinkKinds,
        most_premises: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let incidence = &*open.incidence;
        let (weak_links, starts) = (Vec::new(), vec![0; incidence.candidate_count() + 1]);
        let graph = Self { open, nodes: Vec::new(), sets: Vec::new(), weak_links, starts };
        let mut builder = GraphBuilder {
            graph,
            singles: vec![None; incidence.candidate_count()],
            groups: HashMap::default(),
            columns: columns_of_digits(open),
        };
        for (item, slots) in open.items() {
            let is_wanted = match allowed {
                LinkKinds::OneDigit => !incidence.is_cell(item),
                LinkKinds::Cells | LinkKinds::Sets => incidence.is_cell(item),
                LinkKinds::TwoDigits | LinkKinds::Groups | LinkKinds::Everything => true,
            };
            if is_wanted && open.pair(item).is_some() {
                let kind = if incidence.is_cell(item) { SetKind::Cell } else { SetKind::Pair };
                builder.split(item, slots.into_iter().take(1).collect(), kind);
            }
        }
        if matches!(allowed, LinkKinds::OneDigit | LinkKinds::Groups | LinkKinds::Everything) {
            incidence.houses().for_each(|house| builder.add_groups(house));
        }
        if matches!(allowed, LinkKinds::Sets | LinkKinds::Everything) {
            let sets = almost_locked::all(open, most_premises - 1, budget)?;
            sets.into_iter().for_each(|set| builder.add_set(set));
        }
        let mut graph = builder.graph;
        let work = graph.add_weak_links();
        budget.spend(Effort::steps(work as u64))?;
        Ok(graph)
    }

    /// The nodes that are false if `candidate` is true.
    #[inline]
    pub fn excluded_by(&self, candidate: CandidateIndex) -> &[NodeIndex] {
        &self.weak_links[self.list_of(candidate)]
    }

    /// The nodes that are false if `node` is true.
    #[inline]
    pub fn excluded(&self, node: &SetNode) -> &[NodeIndex] {
        &self.weak_links[node.excluded.clone()]
    }

    #[inline]
    fn list_of(&self, candidate: CandidateIndex) -> Range<usize> {
        self.starts[candidate.index()]..self.starts[candidate.index() + 1]
    }

    #[inline]
    pub fn is_rival(&self, node: NodeIndex, candidate: CandidateIndex) -> bool {
        self.nodes[node].rivals.contains(&candidate)
    }

    pub fn link(&self, Passage { set, from, to }: Passage) -> StrongLink {
        let [from, to] = [from, to].map(|node| {
            self.nodes[node].members.iter().map(|&it| self.open.incidence.candidate(it)).collect()
        });
        StrongLink { from, to, ground: self.sets[set].ground.clone() }
    }

    /// Lists the weak links of each candidate and each node, and returns the work that this took.
    fn add_weak_links(&mut self) -> usize {
        self.add_links_of_candidates();
        // How many members of the node at hand exclude each other node.
        let (mut votes, mut work) = (vec![0; self.nodes.len()], 0);
        for index in 0..self.nodes.len() {
            let members = &self.nodes[index].members;
            let first = self.list_of(members[0]);
            work += first.len() * members.len();
            if members.len() == 1 {
                self.nodes[index].excluded = first;
                continue;
            }
            self.weak_links[first.clone()].iter().for_each(|&other| votes[other] = 1);
            for &member in &members[1..] {
                self.excluded_by(member).iter().for_each(|&other| votes[other] += 1);
            }
            let (start, count) = (self.weak_links.len(), members.len());
            let mut end = start;
            self.weak_links.extend_from_within(first);
            for at in start..self.weak_links.len() {
                let other = self.weak_links[at];
                self.weak_links[end] = other;
                end += usize::from(votes[other] == count);
            }
            self.weak_links.truncate(end);
            self.nodes[index].excluded = start..end;
        }
        work
    }

    /// Each list is in order, and is filled from its end.
    fn add_links_of_candidates(&mut self) {
        let linked = || self.nodes.iter().enumerate().filter(|(_, node)| !node.sets.is_empty());
        for (_, node) in linked() {
            node.rivals.iter().for_each(|rival| self.starts[rival.index()] += 1);
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.weak_links = vec![0; end];
        for (index, node) in linked().rev() {
            for rival in &node.rivals {
                self.starts[rival.index()] -= 1;
                self.weak_links[self.starts[rival.index()]] = index;
            }
        }
    }
}

/// Builds a link graph. A node that is in several strong sets is stored only once.
struct GraphBuilder<'a> {
    graph: LinkGraph<'a>,
    singles: Vec<Option<NodeIndex>>,
    /// The larger nodes, by their item and their slots in it.
    groups: HashMap<(usize, Slots), NodeIndex, BuildHasherDefault<QuickHasher>>,
    columns: Vec<Set<usize>>,
}

/// For each digit and then each row, the columns in which the digit is open.
fn columns_of_digits(open: &OpenCandidates) -> Vec<Set<usize>> {
    let shape = open.incidence.shape;
    let mut columns = vec![Set::EMPTY; shape.digit_count() * shape.rows()];
    for Candidate { cell, digit } in open.all().map(|it| open.incidence.candidate(it)) {
        columns[digit.index() * shape.rows() + cell.row()].insert(cell.column());
    }
    columns
}

impl GraphBuilder<'_> {
    /// Adds each way to part a digit's places in `house` into two groups.
    fn add_groups(&mut self, house: usize) {
        let open = self.graph.open;
        let crossings = || open.incidence.partitions(house).iter().flat_map(|it| &it.crossings);
        for item in open.incidence.house_items(house..house + 1).map(ItemIndex::new) {
            let places = open.slots(item);
            if places.len() < 3 {
                continue;
            }
            let mut taken: SmallVec<[Slots; 4]> = SmallVec::new();
            for part in crossings().map(|crossing| places & crossing.slots) {
                let rest = places - part;
                let is_group = || crossings().any(|crossing| rest.is_subset(crossing.slots));
                if part.len() >= 2 && !rest.is_empty() && !taken.contains(&part) && is_group() {
                    taken.extend([part, rest]);
                    self.split(item, part, SetKind::Groups);
                }
            }
        }
    }

    /// Adds the link between `part` of `item` and the rest of it.
    fn split(&mut self, item: ItemIndex, part: Slots, kind: SetKind) {
        let open = self.graph.open;
        let nodes = [part, open.slots(item) - part].map(|slots| self.node(item, slots));
        self.add(nodes.into_iter().collect(), kind, Ground::Item(open.incidence.item(item)));
    }

    fn add_set(&mut self, set: AlmostLockedSet) {
        let incidence = &*self.graph.open.incidence;
        let cells = incidence.model.cells_of(set.house).iter().enumerate();
        let own: Slots =
            cells.filter(|(_, cell)| set.cells.contains(cell)).map(|it| it.0).collect();
        let nodes = set.digits.into_iter().map(|digit| {
            let item = incidence.item_index(Item::House(set.house, digit));
            self.node(item, self.graph.open.slots(item) & own)
        });
        let nodes = nodes.collect();
        self.add(nodes, SetKind::Set, Ground::Set(set));
    }

    /// A node with no rival can neither go on with a chain nor end it, and is left out.
    fn add(&mut self, mut nodes: SmallVec<[NodeIndex; 6]>, kind: SetKind, ground: Ground) {
        let graph = &mut self.graph;
        nodes.retain(|node| !graph.nodes[*node].rivals.is_empty());
        if nodes.len() >= 2 {
            nodes.iter().for_each(|&node| graph.nodes[node].sets.push(graph.sets.len()));
            let digits = nodes.iter().map(|&node| graph.nodes[node].digit).collect();
            let premises = ground.premises().count();
            graph.sets.push(StrongSet { nodes, kind, premises, digits, ground });
        }
    }

    fn node(&mut self, item: ItemIndex, slots: Slots) -> NodeIndex {
        let LinkGraph { open, nodes, .. } = &mut self.graph;
        let member = |slot| open.incidence.member(item, slot);
        let add = || {
            nodes.push(SetNode::new(open, &self.columns, slots.into_iter().map(member).collect()));
            nodes.len() - 1
        };
        match slots.single() {
            Some(slot) => *self.singles[member(slot).index()].get_or_insert_with(add),
            None => *self.groups.entry((item.index(), slots)).or_insert_with(add),
        }
    }
}

impl SetNode {
    /// `columns` are those of [`columns_of_digits`].
    fn new(
        open: &OpenCandidates,
        columns: &[Set<usize>],
        members: SmallVec<[CandidateIndex; 4]>,
    ) -> Self {
        let (incidence, rows) = (&*open.incidence, open.incidence.shape.rows());
        let Candidate { cell, digit } = incidence.candidate(members[0]);
        let mut seen = SmallVec::<[_; 9]>::from_slice(&columns[digit.index() * rows..][..rows]);
        for &member in &members {
            let peers = incidence.peer_columns(incidence.candidate(member).cell);
            seen.iter_mut().zip(peers).for_each(|(seen, &peers)| *seen &= peers);
        }
        let mut rivals = SmallVec::new();
        let mut add =
            |cell, digit| rivals.push(incidence.candidate_index(Candidate { cell, digit }));
        for (row, &columns) in seen.iter().enumerate() {
            columns.into_iter().for_each(|column| add(Cell::new(row, column), digit));
        }
        if members.len() == 1 {
            (open.digits(cell) - DigitSet::of(digit)).into_iter().for_each(|mate| add(cell, mate));
        }
        let plain_count = rivals.len();
        if !incidence.ties.is_empty() {
            for rival in members.iter().flat_map(|&member| open.tied(member, true)) {
                let clashes = |&member: &CandidateIndex| {
                    incidence.ties.clash(incidence.candidate(member), incidence.candidate(rival))
                };
                if !rivals.contains(&rival) && members.iter().all(clashes) {
                    rivals.push(rival);
                }
            }
        }
        Self { digit, members, rivals, plain_count, excluded: 0..0, sets: SmallVec::new() }
    }

    /// The node's rivals in its cell, its houses and its distinct sets.
    pub fn plain_rivals(&self) -> &[CandidateIndex] {
        &self.rivals[..self.plain_count]
    }
}
