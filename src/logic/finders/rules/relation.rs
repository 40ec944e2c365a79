//! The conditions that rules put on a few cells.

use smallvec::SmallVec;

use super::balances::Areas;
use super::condition::{Condition, Couple};
use super::filling::Fillings;
use super::sum::Terms;
use crate::base::limits;
use crate::base::sets::Set;
use crate::grid::{Cell, DigitSet, Item, Shape};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Balance, Basis, Scope, StatedSum, Step, WeightedSum};
use crate::model::{Constraint, Model};
use crate::puzzle::rules::Demands;
use crate::puzzle::{Puzzle, RuleNumber};
use crate::solve::propagate::OutsideClue::{Sandwich, Skyscraper, XSum};

/// The digits that each cell of a relation may hold, in order. A filled cell has its digit alone.
pub(in crate::logic::finders) type Digits = SmallVec<[DigitSet; 12]>;

/// The quick filter tries every way to fill a sum if there are no more than this.
const FEW_WAYS: usize = 48;

/// A condition on some cells.
pub(in crate::logic::finders) struct Relation {
    pub scope: Scope,
    pub(super) condition: Condition,
    /// For each cell, the others that must differ from it. It is empty if a set could not hold them.
    pub(super) peers: Vec<Set<usize>>,
    /// The nodes of every search for ways to fill it so far, so that a caller can pay for its own.
    pub nodes: std::cell::Cell<u64>,
}

impl Relation {
    fn new(basis: Basis, cells: Vec<Cell>, condition: Condition, model: &Model) -> Self {
        let peers = peers_among(&cells, model);
        Self { scope: Scope { basis, cells, sum: None }, condition, peers, nodes: 0.into() }
    }

    fn of_sum(basis: Basis, sum: WeightedSum, shape: Shape, model: &Model) -> Self {
        let cells = Vec::from_iter(sum.terms.iter().map(|term| term.0));
        let peers = peers_among(&cells, model);
        let condition = Condition::Sum(Terms::new(&sum, &peers, shape));
        Self { scope: Scope { basis, cells, sum: Some(sum) }, condition, peers, nodes: 0.into() }
    }

    pub(super) fn of_balance(balance: Balance, shape: Shape, model: &Model) -> Self {
        let sum = WeightedSum { terms: balance.cells.clone(), total: balance.total };
        Self::of_sum(Basis::Balance(balance.into()), sum, shape, model)
    }

    /// Whether it is one constraint on two cells, which weak links can state.
    pub fn is_pair(&self) -> bool {
        matches!(&self.condition, Condition::Couples(couples) if couples.len() == 1)
    }

    /// Whether a rule states it, as opposed to the rule of 45.
    pub fn is_stated(&self) -> bool {
        matches!(self.scope.basis, Basis::Rule(_))
    }

    /// Quickly takes out of `digits` some that no way to fill its cells uses, and returns some that
    /// every way uses. It is `None` if it finds that there is no way.
    pub fn narrow(&self, digits: &mut [DigitSet]) -> Option<DigitSet> {
        if let Condition::Sum(terms) = &self.condition
            && terms.is_small_cage()
        {
            return terms.narrow_cage(digits);
        }
        (self.strike_repeats(digits) && self.condition.trim(digits)).then_some(())?;
        let ways = digits.iter().fold(1, |ways, own| own.len().saturating_mul(ways));
        let is_searched = match self.condition {
            Condition::Sum(_) => ways <= FEW_WAYS,
            Condition::Couples(_) | Condition::Outside(..) => false,
            _ => true,
        };
        if !is_searched {
            return Some(DigitSet::EMPTY);
        }
        Fillings::of(self).narrow(digits)?;
        Some(Fillings::of(self).required(digits, 0..digits.len()))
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

    /// Makes `step`, which was found in `open`, rely on it and on its cells.
    pub fn support(&self, step: &mut Step, open: &OpenCandidates) {
        step.rely_on(&self.scope.basis);
        for &cell in &self.scope.cells {
            if open.digits(cell).is_empty() {
                step.filled.push(cell);
            } else {
                step.premises.push(Item::Cell(cell));
            }
        }
        step.premises.sort_unstable();
        step.premises.dedup();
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
    /// Those that rules state, rule by rule, and then the shortest balances.
    all: Vec<Relation>,
    by_cell: Vec<Vec<u32>>,
    /// For each short rule that relates cells only in pairs, all its pairs as one relation.
    pub(super) lines: Vec<Relation>,
    /// The longer rules of that kind, such as `non-consecutive`.
    pub(super) long_rules: Vec<RuleNumber>,
    pub(super) areas: Areas,
    shape: Shape,
}

impl Relations {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, model) = (puzzle.shape(), &**puzzle.model());
        let (mut all, mut lines, mut long_rules) = (Vec::new(), Vec::new(), Vec::new());
        let mut sums = Vec::new();
        for Demands { rule, constraints, .. } in puzzle.rules().demands() {
            let first = all.len();
            all.extend(constraints.iter().filter_map(|it| stated(rule, it, shape, model)));
            let own_sums = all[first..].iter().filter_map(|it| it.scope.sum.clone()).enumerate();
            sums.extend(
                own_sums.map(|(index, sum)| (StatedSum { rule, index, total: sum.total }, sum)),
            );
            if first < all.len() && all[first..].iter().all(Relation::is_pair) {
                match line(rule, &constraints, model) {
                    Some(line) => lines.push(line),
                    None => long_rules.push(rule),
                }
            }
        }
        let areas = Areas::new(shape, model, sums);
        let mut balances = areas.balances(|_| true, usize::MAX, 1..=limits::FORCING_BALANCE_CELLS);
        balances.truncate(limits::FORCING_BALANCES);
        all.extend(balances.into_iter().map(|it| Relation::of_balance(it, shape, model)));

        let mut by_cell = vec![Vec::new(); shape.cell_count()];
        for (relation, position) in all.iter().zip(0..) {
            for &cell in &relation.scope.cells {
                by_cell[shape.cell_index(cell)].push(position);
            }
        }
        Self { all, by_cell, lines, long_rules, areas, shape }
    }

    pub fn all(&self) -> &[Relation] {
        &self.all
    }

    /// The positions in [`all`](Self::all) of those that have `cell`.
    pub fn of_cell(&self, cell: Cell) -> &[u32] {
        &self.by_cell[self.shape.cell_index(cell)]
    }
}

/// A condition on one cell is no relation, since the starting marks keep it.
fn stated(
    rule: RuleNumber,
    constraint: &Constraint,
    shape: Shape,
    model: &Model,
) -> Option<Relation> {
    let basis = Basis::Rule(rule);
    let (cells, condition) = match constraint {
        Constraint::Allowed { .. } => return None,
        Constraint::Pair { .. } => return line(rule, std::slice::from_ref(constraint), model),
        Constraint::Sum { terms, total } => {
            let sum = WeightedSum { terms: terms.clone(), total: *total };
            return Some(Relation::of_sum(basis, sum, shape, model));
        }
        Constraint::Contains { cells, digits } => {
            (cells.clone(), Condition::Contains(digits.clone()))
        }
        Constraint::Between { ends, inner } => ([ends, &inner[..]].concat(), Condition::Between),
        Constraint::Lockout { ends, inner, gap } => {
            ([ends, &inner[..]].concat(), Condition::Lockout { gap: *gap })
        }
        Constraint::Run { cells } => (cells.clone(), Condition::Run),
        Constraint::Sandwich { line, total } => {
            (line.clone(), Condition::Outside(Sandwich, *total))
        }
        Constraint::XSum { line, total } => (line.clone(), Condition::Outside(XSum, *total)),
        Constraint::Skyscraper { line, count } => {
            (line.clone(), Condition::Outside(Skyscraper, *count))
        }
    };
    Some(Relation::new(basis, cells, condition, model))
}

/// The pairs among `constraints` as one relation, unless they have too many cells.
fn line(rule: RuleNumber, constraints: &[Constraint], model: &Model) -> Option<Relation> {
    let (mut cells, mut couples) = (Vec::new(), Vec::new());
    for constraint in constraints {
        let Constraint::Pair { cells: pair, partners } = constraint else { continue };
        let places = pair.map(|cell| {
            cells.iter().position(|&known| known == cell).unwrap_or_else(|| {
                cells.push(cell);
                cells.len() - 1
            })
        });
        if cells.len() > limits::LINE_CELLS {
            return None;
        }
        let differ = model.peers(pair[0]).binary_search(&pair[1]).is_ok();
        couples.push(Couple { places, partners: partners.clone(), differ });
    }
    Some(Relation::new(Basis::Rule(rule), cells, Condition::Couples(couples), model))
}
