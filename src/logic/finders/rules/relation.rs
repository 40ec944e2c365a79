//! The conditions that rules put on a few cells.

use smallvec::SmallVec;

use super::balances::Balances;
use crate::base::limits;
use crate::base::sets::Set;
use crate::grid::{Cell, DigitSet, Shape};
use crate::logic::step::{Balance, Basis, Scope, StatedSum, WeightedSum};
use crate::model::filters::Filter;
use crate::model::filters::pairs::{KnownSupports, Partners};
use crate::model::filters::store::{CellIndex, CellOrder};
use crate::model::{Constraint, Model};
use crate::puzzle::rules::Demands;
use crate::puzzle::{Puzzle, RuleNumber};

/// What a usual filter costs, in the steps of [`Filter::cost`].
const STEPS_PER_NODE: usize = 200;

/// The digits that each cell of a relation may hold, in order. A filled cell has its digit alone.
pub(in crate::logic::finders) type Digits = SmallVec<[DigitSet; 12]>;

pub(super) fn union(sets: impl IntoIterator<Item = DigitSet>) -> DigitSet {
    sets.into_iter().fold(DigitSet::EMPTY, |all, set| all | set)
}

/// A condition on some cells.
pub(in crate::logic::finders) struct Relation {
    pub scope: Scope,
    /// The filter numbers the cells by their places in the scope.
    pub(super) filter: Filter,
    /// For each cell, the others that must differ from it. With over 64 cells, the list is empty.
    pub(super) peers: Vec<Set<usize>>,
    /// How many constraints on two cells the relation joins.
    pair_count: usize,
    /// Whether the relation only puts digits in order, as a thermometer does.
    pub(super) is_order: bool,
    /// How many nodes one run of the filter counts for, which is more than 1 if it is costly.
    pub(super) weight: u32,
    /// The nodes of every search for ways to fill it so far, so that a caller can pay for its own.
    pub nodes: std::cell::Cell<u64>,
}

/// Numbers cells by their places in a relation.
pub(super) struct ScopeOrder<'a> {
    pub shape: Shape,
    pub cells: &'a [Cell],
    pub peers: &'a [Set<usize>],
}

impl CellOrder for ScopeOrder<'_> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn index(&self, cell: Cell) -> CellIndex {
        self.cells.iter().position(|&own| own == cell).expect("it is in the scope") as CellIndex
    }

    fn are_peers(&self, one: CellIndex, other: CellIndex) -> bool {
        self.peers.get(usize::from(one)).is_some_and(|peers| peers.contains(other.into()))
    }
}

impl Relation {
    /// A condition on one cell is no relation, since the starting marks keep it. Nor is a pair: see
    /// [`of_pairs`](Self::of_pairs).
    fn new(basis: Basis, constraint: &Constraint, model: &Model) -> Option<Self> {
        let cells = constraint.cells();
        let peers = peers_among(&cells, model);
        let filter = Filter::of(
            &ScopeOrder { shape: model.shape(), cells: &cells, peers: &peers },
            constraint,
        )?;
        let sum = match constraint {
            Constraint::Sum { terms, total } => {
                Some(WeightedSum { terms: terms.clone(), total: *total })
            }
            _ => None,
        };
        let scope = Scope { basis, cells, sum };
        let weight = if filter.is_general() {
            filter.cost().div_ceil(STEPS_PER_NODE).max(1) as u32
        } else {
            1
        };
        Some(Self { scope, filter, peers, pair_count: 0, is_order: false, weight, nodes: 0.into() })
    }

    /// The pairs among `constraints` as one relation, unless they have too many cells.
    fn of_pairs(
        rule: RuleNumber,
        constraints: &[Constraint],
        model: &Model,
        known: &mut KnownSupports,
    ) -> Option<Self> {
        let pairs = || constraints.iter().filter(|it| matches!(it, Constraint::Pair { .. }));
        let mut cells = Vec::new();
        for cell in pairs().flat_map(Constraint::cells) {
            if !cells.contains(&cell) {
                cells.push(cell);
                (cells.len() <= limits::LINE_CELLS).then_some(())?;
            }
        }
        let peers = peers_among(&cells, model);
        let order = ScopeOrder { shape: model.shape(), cells: &cells, peers: &peers };
        Some(Self {
            filter: Filter::Pairs(Partners::all(&order, constraints, known)),
            scope: Scope { basis: Basis::Rule(rule), cells, sum: None },
            peers,
            pair_count: pairs().count(),
            is_order: pairs().all(Constraint::is_order),
            weight: 1,
            nodes: 0.into(),
        })
    }

    pub(super) fn of_balance(balance: Balance, model: &Model) -> Self {
        let sum = Constraint::Sum { terms: balance.cells.clone(), total: balance.total };
        Self::new(Basis::Balance(balance.into()), &sum, model).expect("a sum has a filter")
    }

    /// Whether the relation is one constraint on two cells, which weak links can state.
    pub fn is_pair(&self) -> bool {
        self.pair_count == 1
    }

    /// Whether a rule states the relation, as opposed to the rule of 45.
    pub fn is_stated(&self) -> bool {
        matches!(self.scope.basis, Basis::Rule(_))
    }

    /// Takes each digit that is alone in its cell out of that cell's peers. Says whether every cell
    /// still has one.
    pub(super) fn strike_repeats(&self, digits: &mut [DigitSet]) -> bool {
        let mut struck = Set::<usize>::EMPTY;
        while let Some(at) =
            (0..self.peers.len()).find(|&at| !struck.contains(at) && digits[at].single().is_some())
        {
            struck.insert(at);
            let alone = digits[at];
            self.peers[at].into_iter().for_each(|peer| digits[peer] -= alone);
        }
        !digits.contains(&DigitSet::EMPTY)
    }
}

fn peers_among(cells: &[Cell], model: &Model) -> Vec<Set<usize>> {
    if cells.len() > Shape::MAX_SIZE {
        return Vec::new();
    }
    let peers_of = |&cell: &Cell| {
        let peers = model.peers(cell);
        (0..cells.len()).filter(|&at| peers.binary_search(&cells[at]).is_ok()).collect()
    };
    cells.iter().map(peers_of).collect()
}

/// The relations of one puzzle.
pub(in crate::logic::finders) struct Relations {
    /// The relations that rules state, rule by rule, and then the shortest balances.
    all: Vec<Relation>,
    by_cell: Vec<Vec<u32>>,
    /// For each short rule that relates cells only in pairs, all its pairs as one relation.
    pub(super) lines: Vec<Relation>,
    /// The longer rules of that kind, such as `non-consecutive`.
    pub(super) long_rules: Vec<RuleNumber>,
    pub(super) balances: Balances,
    shape: Shape,
}

impl Relations {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, model) = (puzzle.shape(), &**puzzle.model());
        let (mut all, mut lines, mut long_rules) = (Vec::new(), Vec::new(), Vec::new());
        let mut sums = Vec::new();
        for Demands { rule, constraints, .. } in puzzle.rules().demands() {
            let first = all.len();
            let known = &mut KnownSupports::new();
            all.extend(constraints.iter().filter_map(|it| match it {
                Constraint::Pair { .. } => {
                    Relation::of_pairs(rule, std::slice::from_ref(it), model, known)
                }
                _ => Relation::new(Basis::Rule(rule), it, model),
            }));
            let own_sums = all[first..].iter().filter_map(|it| it.scope.sum.clone()).enumerate();
            sums.extend(
                own_sums.map(|(index, sum)| (StatedSum { rule, index, total: sum.total }, sum)),
            );
            if first < all.len() && all[first..].iter().all(Relation::is_pair) {
                match Relation::of_pairs(rule, &constraints, model, known) {
                    Some(line) => lines.push(line),
                    None => long_rules.push(rule),
                }
            }
        }
        let balances = Balances::new(model, sums);
        let shortest = balances.list(&|_| true, usize::MAX, 1..=limits::FORCING_BALANCE_CELLS);
        let shortest = shortest.into_iter().take(limits::FORCING_BALANCES);
        all.extend(shortest.map(|balance| Relation::of_balance(balance, model)));

        let mut by_cell = vec![Vec::new(); shape.cell_count()];
        for (relation, position) in all.iter().zip(0..) {
            for &cell in &relation.scope.cells {
                by_cell[shape.cell_index(cell)].push(position);
            }
        }
        Self { all, by_cell, lines, long_rules, balances, shape }
    }

    pub fn all(&self) -> &[Relation] {
        &self.all
    }

    /// The positions in [`all`](Self::all) of those that have `cell`.
    pub fn of_cell(&self, cell: Cell) -> &[u32] {
        &self.by_cell[self.shape.cell_index(cell)]
    }
}
