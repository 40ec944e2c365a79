//! One relation in one position, and the steps that it gives by itself.

use smallvec::SmallVec;

use super::filling::Fillings;
use super::relation::{Digits, Relation, ScopeOrder, union};
use super::sum::{self, SumBounds};
use crate::base::limits;
use crate::base::sets::Set;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Item};
use crate::logic::finders::Position;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{
    Finding, Limit, Reason, RuleArgument, Scope, Step, Technique, WeightedSum,
};
use crate::model::filters::Filter;
use crate::model::filters::lines::run_starts;
use crate::model::filters::mask::values;
use crate::model::filters::store::CellOrder;
use crate::model::filters::sum::{Equation, Sum};

/// A sentence lists the ways to fill some cells if there are no more than this.
const LISTED_WAYS: usize = 5;

/// Where a technique looks for its steps.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub technique: Technique,
    pub open: &'a OpenCandidates,
    pub position: &'a Position,
}

/// Makes `step` rely on the condition of `scope` and on its cells.
pub(super) fn support(step: &mut Step, scope: &Scope, open: &OpenCandidates) {
    step.rely_on(&scope.basis);
    for &cell in &scope.cells {
        if open.digits(cell).is_empty() {
            step.filled.push(cell);
        } else {
            step.premises.push(Item::Cell(cell));
        }
    }
    step.premises.sort_unstable();
    step.premises.dedup();
}

pub(super) struct View<'a> {
    pub relation: &'a Relation,
    pub setting: Setting<'a>,
    pub digits: Digits,
    /// The places of the relation's open cells.
    pub blanks: SmallVec<[usize; 12]>,
}

impl<'a> View<'a> {
    pub fn new(relation: &'a Relation, setting: Setting<'a>) -> Self {
        let (cells, position) = (&relation.scope.cells, setting.position);
        let digits = cells.iter().map(|&cell| position.marks()[cell]).collect();
        let blanks = (0..cells.len()).filter(|&at| position.placed()[cells[at]].is_none());
        Self { relation, setting, digits, blanks: blanks.collect() }
    }

    /// The number of open candidates, which falls with every change to the cells.
    pub fn size(&self) -> usize {
        self.blanks.iter().map(|&at| self.digits[at].len()).sum()
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.blanks.iter().map(|&at| self.relation.scope.cells[at])
    }

    pub fn fillings(&self) -> Fillings<'a> {
        Fillings::of(self.relation)
    }

    /// What is left for the open cells to make, if the relation is a sum.
    fn rest(&self) -> Option<WeightedSum> {
        Some(self.relation.scope.sum.as_ref()?.rest(self.setting.position.placed()))
    }

    /// The open candidates that are not `kept`.
    pub fn candidates_outside(&self, kept: &[DigitSet]) -> Vec<Candidate> {
        let gone = |&at: &usize| {
            let cell = self.relation.scope.cells[at];
            (self.digits[at] - kept[at]).into_iter().map(move |digit| Candidate { cell, digit })
        };
        self.blanks.iter().flat_map(gone).collect()
    }

    /// The step that leaves only `kept` in the cells, or fills them if `finding` is their one way.
    /// The step may have no conclusion yet.
    pub fn step(&self, finding: Finding, kept: &[DigitSet]) -> Step {
        let (placements, eliminations) = match &finding {
            Finding::Ways(ways) if ways.len() == 1 => {
                let placed = self.open_cells().zip(&ways[0]);
                (placed.map(|(cell, &digit)| Candidate { cell, digit }).collect(), Vec::new())
            }
            _ => (Vec::new(), self.candidates_outside(kept)),
        };
        let scope = self.relation.scope.clone();
        let reason = Reason::Rule(Box::new(RuleArgument { scope, finding }));
        let mut step = Step {
            placements,
            eliminations,
            ..Step::new(self.setting.technique, Vec::new(), reason)
        };
        self.support(&mut step);
        step
    }

    /// Makes `step` rely on the relation and on its cells.
    pub fn support(&self, step: &mut Step) {
        support(step, &self.relation.scope, self.setting.open);
    }

    /// Runs the relation's filter on `digits`. Says whether each cell still has a digit.
    pub fn filter(&self, digits: &mut Digits) -> bool {
        self.relation.nodes.update(|nodes| nodes + u64::from(self.relation.weight - 1));
        !digits.contains(&DigitSet::EMPTY) && self.relation.filter.narrow(&mut digits[..]).is_ok()
    }

    /// What `narrow` leaves of the candidates, if it removes some and empties no cell.
    pub fn narrowed(&self, narrow: impl FnOnce(&mut Digits) -> bool) -> Option<Digits> {
        let mut kept = self.digits.clone();
        (narrow(&mut kept) && kept != self.digits).then_some(kept)
    }

    pub fn contradiction(&self) -> Option<Step> {
        let mut digits = self.digits.clone();
        let is_broken = self.relation.narrow(&mut digits).is_none()
            || !matches!(self.relation.filter, Filter::Outside(_))
                && !self.is_sprawling()
                && !self.fillings().exist(&digits);
        is_broken.then(|| self.step(Finding::Broken, &self.digits))
    }

    pub fn remainder(&self) -> Option<Step> {
        let WeightedSum { terms, total } = self.rest()?;
        let [(cell, weight)] = terms[..] else { return None };
        let (shape, digits) = (self.setting.position.shape(), self.setting.open.digits(cell));
        let digit = digits.into_iter().find(|&it| shape.value(it) * weight == total)?;
        let placements = vec![Candidate { cell, digit }];
        Some(Step { placements, ..self.step(Finding::Remainder, &self.digits) })
    }

    /// Holds each open cell of a sum to what the others leave for it.
    pub fn bounds(&self) -> Option<Step> {
        let (rest, shape) = (self.rest()?, self.setting.position.shape());
        let cells = &self.relation.scope.cells;
        let order = ScopeOrder { shape, cells, peers: &self.relation.peers };
        let equation = Equation::new(shape, |cell| order.index(cell), &rest.terms, rest.total);
        let bounds = SumBounds::new(&Sum::new(&order, &equation), rest.total, &self.digits, shape)?;
        let (mut kept, mut limits, sides) = (self.digits.clone(), Vec::new(), bounds.sides);
        for (at, [least, most]) in bounds.limits {
            let cuts = |range| !self.digits[at].is_subset(sum::within(shape, range));
            limits.extend(
                cuts([least, shape.highest_value()]).then_some(Limit::AtLeast(cells[at], least)),
            );
            limits.extend(
                cuts([shape.lowest_value(), most]).then_some(Limit::AtMost(cells[at], most)),
            );
            kept[at] &= sum::within(shape, [least, most]);
        }
        (!limits.is_empty() && !kept.contains(&DigitSet::EMPTY))
            .then(|| self.step(Finding::Bounds { sides, limits }, &kept))
    }

    /// Whether there are too many open cells to try the ways to fill them, or to follow that.
    pub fn is_sprawling(&self) -> bool {
        self.relation.filter.is_general()
            && (self.blanks.len() > limits::LINE_CELLS || self.relation.peers.is_empty())
    }

    /// Keeps the digits that the relation's filter leaves, such as those with a partner along a line.
    pub fn trimmed(&self) -> Option<Step> {
        let trim = |digits: &mut Digits| self.filter(digits);
        let kept = self.narrowed(trim)?;
        let causes = self.causes(&kept, trim);
        Some(self.step(Finding::Unused { causes, combinations: Vec::new() }, &kept))
    }

    /// A few cells whose digits are enough for `narrow` to rule out what is not `kept`.
    fn causes(&self, kept: &[DigitSet], narrow: impl Fn(&mut Digits) -> bool) -> Vec<Cell> {
        let (mut loose, mut causes) = (self.digits.clone(), Vec::new());
        let mut places = Vec::from_iter(0..loose.len());
        places.cold_sort_by_key(|&at| usize::MAX - loose[at].len());
        for at in places {
            loose[at] = self.setting.position.shape().digits();
            let mut left = loose.clone();
            narrow(&mut left);
            if (0..left.len()).any(|it| !(left[it] & self.digits[it]).is_subset(kept[it])) {
                loose[at] = self.digits[at];
                causes.push(self.relation.scope.cells[at]);
            }
        }
        causes.sort_unstable();
        causes
    }

    /// The candidates, with the open cells held to `set`.
    pub fn within(&self, set: DigitSet) -> Digits {
        let mut digits = self.digits.clone();
        self.blanks.iter().for_each(|&at| digits[at] &= set);
        digits
    }

    /// The combinations that fit the open cells, if those all differ and there are few enough to list.
    pub fn combinations(&self) -> Option<Vec<DigitSet>> {
        let peers = &self.relation.peers;
        let blanks = Set::from_iter(self.blanks.iter().copied().filter(|_| !peers.is_empty()));
        blanks.first()?;
        blanks.into_iter().all(|at| blanks - peers[at] == Set::of(at)).then_some(())?;
        let available = union(self.blanks.iter().map(|&at| self.digits[at]));
        let mut all = match self.rest().filter(WeightedSum::is_plain) {
            Some(rest) => {
                let shape = self.setting.position.shape();
                sum::combinations(
                    shape,
                    available,
                    blanks.len(),
                    rest.total,
                    limits::LISTED_COMBINATIONS,
                )?
            }
            None => {
                let Filter::Run(cells) = &self.relation.filter else { return None };
                let lowest = DigitSet::lowest(cells.len()).bits();
                let starts = values(run_starts(&self.digits[..], cells));
                starts.map(|start| DigitSet::from_bits(lowest << start) & available).collect()
            }
        };
        all.retain(|&set| set.len() == blanks.len() && self.fillings().exist(&self.within(set)));
        (!all.is_empty()).then_some(all)
    }

    /// The open cells use up their one combination, so it also leaves the cells that see them all.
    pub fn sole_combination(&self) -> Option<Step> {
        let [set] = self.combinations()?[..] else { return None };
        let mut step = self.step(Finding::Combinations(vec![set]), &self.within(set));
        let cells = Vec::from_iter(self.open_cells());
        step.eliminations
            .extend(set.into_iter().flat_map(|it| self.setting.open.seen_by_all(&cells, it)));
        (!step.eliminations.is_empty()).then_some(step)
    }

    /// What a short list of combinations or of ways leaves.
    pub fn listed(&self) -> Option<Step> {
        let by_sets = self.combinations().and_then(|all| {
            let kept = self.within(union(all.iter().copied()));
            (kept != self.digits).then_some((Finding::Combinations(all), kept))
        });
        let by_ways =
            self.ways().filter(|(_, kept)| by_sets.as_ref().is_none_or(|it| it.1 != *kept));
        by_ways.or(by_sets).map(|(finding, kept)| self.step(finding, &kept))
    }

    fn ways(&self) -> Option<(Finding, Digits)> {
        let ways = self.fillings().list(&self.digits, LISTED_WAYS)?;
        let kept = self.narrowed(|kept| {
            for (at, own) in kept.iter_mut().enumerate() {
                *own = ways.iter().map(|way| way[at]).collect();
            }
            !ways.is_empty()
        })?;
        let of_blanks = |way: &Vec<_>| self.blanks.iter().map(|&at| way[at]).collect();
        Some((Finding::Ways(ways.iter().map(of_blanks).collect()), kept))
    }

    /// Rules out all that no way to fill its cells uses.
    pub fn arrangements(&self) -> Option<Step> {
        let narrow = |digits: &mut Digits| self.fillings().narrow(digits).is_some();
        let kept = self.narrowed(narrow)?;
        let finding = self.ways().map(|(ways, _)| ways).unwrap_or_else(|| Finding::Unused {
            causes: self.causes(&kept, narrow),
            combinations: self.combinations().unwrap_or_default(),
        });
        Some(self.step(finding, &kept))
    }

    /// A digit that its open cells must hold leaves the cells that see all its places.
    pub fn required_digit(&self) -> Option<Step> {
        self.fillings().exist(&self.digits).then_some(())?;
        let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
        let mut digits = DigitSet::EMPTY;
        for digit in self.fillings().required(&self.digits, self.blanks.iter().copied()) {
            let places =
                self.open_cells().filter(|&cell| self.setting.open.digits(cell).contains(digit));
            let before = placements.len() + eliminations.len();
            match Vec::from_iter(places)[..] {
                [cell] => placements.push(Candidate { cell, digit }),
                ref places => eliminations.extend(self.setting.open.seen_by_all(places, digit)),
            }
            if placements.len() + eliminations.len() > before {
                digits.insert(digit);
            }
        }
        digits.first()?;
        eliminations.retain(|gone| placements.iter().all(|placed| placed.cell != gone.cell));
        let combinations = self.combinations().unwrap_or_default();
        let step = self.step(Finding::Required { digits, combinations }, &self.digits);
        Some(Step { placements, eliminations, ..step })
    }
}
