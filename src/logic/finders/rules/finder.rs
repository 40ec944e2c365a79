//! Which steps each technique takes, and from which relations.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::blocked::{self, Tried};
use super::classes::{self, Links};
use super::collections::{self, Equivalence};
use super::relation::{Relation, Relations};
use super::view::{Setting, View};
use super::{letters, matching, neighbours, parity, totals};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::logic::finders::Position;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::incidence::Incidence;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Balance, Matching, Step};
use crate::model::filters::Filter::{Cage, Outside, Pairs, Run, Sum};

/// About what it costs to look at a relation, and to try one digit in it.
const VIEW_EFFORT: u64 = 2_000;
const NODE_EFFORT: u64 = 200;
/// Innies and outies are easy to find in at most so many houses.
const FEW_HOUSES: usize = 3;
/// They are easy to use with at most so many open cells.
const FEW_CELLS: usize = 4;

/// Finds the steps of one puzzle's rules, in positions that only ever lose candidates.
#[derive(Clone)]
pub(in crate::logic::finders) struct RuleFinder {
    relations: Rc<Relations>,
    links: Rc<OnceCell<Links>>,
    leftovers: Rc<[Matching]>,
    /// They hold in every position, and are sought in the first that needs them.
    equivalences: Rc<OnceCell<Vec<Equivalence>>>,
    /// The [`View::size`] of a relation when a technique last found nothing in it.
    barren: HashMap<(Technique, RelationKey), usize>,
    blockers_tried: HashMap<RelationKey, Tried>,
}

/// What tells a relation from the others: its place among those stated, or its open terms.
#[derive(Clone, PartialEq, Eq, Hash)]
enum RelationKey {
    Stated(usize),
    Balance(Vec<(Cell, i32)>),
}

impl RuleFinder {
    /// A puzzle without rules has no finder.
    pub fn of(incidence: &Incidence) -> Option<Self> {
        incidence.relations.as_ref().map(|relations| Self {
            relations: Rc::clone(relations),
            links: Rc::default(),
            leftovers: matching::leftovers(&incidence.model).into(),
            equivalences: Rc::default(),
            barren: HashMap::new(),
            blockers_tried: HashMap::new(),
        })
    }

    /// The step of `technique` that has the fewest cells to look at. The caller must take that step.
    pub fn find(
        &mut self,
        technique: Technique,
        open: &OpenCandidates,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let setting = Setting { technique, open, position };
        Ok(self.search(setting, budget, &mut Break)?.break_value())
    }

    /// Offers every step of `technique`.
    pub fn offer(
        &self,
        technique: Technique,
        open: &OpenCandidates,
        position: &Position,
        finds: &mut Finds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let setting = Setting { technique, open, position };
        let mut visit = |step| {
            finds.offer(step);
            Continue(())
        };
        self.clone().search(setting, budget, &mut visit).map(drop)
    }

    fn search(
        &mut self,
        setting: Setting,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Step) -> ControlFlow<Step>,
    ) -> Result<ControlFlow<Step>, Stop> {
        let Setting { technique, open, position } = setting;
        let mut visit = |mut step: Step| {
            step.eliminations.sort_unstable();
            visit(step)
        };
        if matches!(technique, SameDigit | Letters) {
            return Ok(letters::steps(setting, budget)?.into_iter().try_for_each(visit));
        }
        if technique == SetEquivalence {
            return self.search_equivalences(setting, budget, &mut visit);
        }
        if technique == Technique::Leftovers {
            let laws = self.leftovers.iter();
            return Ok(laws
                .filter_map(|it| matching::by_houses(it, open, position))
                .try_for_each(visit));
        }
        if matches!(technique, SoleClass | ClassCount | ClassColouring) {
            let links = self.links.get_or_init(|| Links::of(&self.relations, position.shape()));
            return classes::search(setting, &self.relations, links, budget, &mut visit);
        }
        let relations = Rc::clone(&self.relations);
        let is_open = |cell: Cell| position.placed()[cell].is_none();
        if technique == SumParity {
            let balances = balances(technique, &relations, is_open);
            let steps = parity::steps(setting, &relations, balances, budget)?;
            return Ok(steps.into_iter().try_for_each(visit));
        }
        if technique == Totals {
            return Ok(totals::steps(setting, &relations, budget)?.into_iter().try_for_each(visit));
        }
        let mut try_on = |key: RelationKey, relation: &Relation| {
            let before = relation.nodes.get();
            let step = self.step_in(key, &View::new(relation, setting));
            budget.spend(Effort::steps(
                VIEW_EFFORT + NODE_EFFORT * (relation.nodes.get() - before),
            ))?;
            Ok(step.map_or(Continue(()), &mut visit))
        };
        for (at, relation) in stated(technique, &relations, is_open) {
            if let found @ Break(_) = try_on(RelationKey::Stated(at), relation)? {
                return Ok(found);
            }
        }
        for balance in balances(technique, &relations, is_open) {
            let terms = balance.cells.iter().copied().filter(|it| is_open(it.0)).collect();
            let relation = Relation::of_balance(balance, position.model());
            if let found @ Break(_) = try_on(RelationKey::Balance(terms), &relation)? {
                return Ok(found);
            }
        }
        Ok(neighbours::steps(setting, &relations).try_for_each(visit))
    }

    fn search_equivalences(
        &mut self,
        setting: Setting,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Step) -> ControlFlow<Step>,
    ) -> Result<ControlFlow<Step>, Stop> {
        let (Setting { open, position, .. }, known) = (setting, Rc::clone(&self.equivalences));
        if known.get().is_none() {
            let found = collections::search(self.relations.balances.sums(), position, budget)?;
            known.get_or_init(|| found);
        }
        for (at, Equivalence { totals, digits }) in known.get().into_iter().flatten().enumerate() {
            let before = totals.nodes.get();
            let step = (digits.iter().flatten())
                .find_map(|law| matching::by_cells(law, open, position))
                .or_else(|| self.step_in(RelationKey::Stated(at), &View::new(totals, setting)));
            let nodes = totals.nodes.get() - before;
            budget.spend(Effort::steps(2 * VIEW_EFFORT + NODE_EFFORT * nodes))?;
            if let Some(found @ Break(_)) = step.map(&mut *visit) {
                return Ok(found);
            }
        }
        Ok(Continue(()))
    }

    /// The step of `view`, unless its candidates are unchanged since it last gave none.
    fn step_in(&mut self, key: RelationKey, view: &View) -> Option<Step> {
        let technique = view.setting.technique;
        if technique == BlockedCombination {
            let tried = self.blockers_tried.entry(key).or_default();
            return blocked::find(view, &self.relations, tried);
        }
        let key = (technique, key);
        if self.barren.get(&key) == Some(&view.size()) {
            return None;
        }
        let step = step_of(view);
        if step.is_none() {
            self.barren.insert(key, view.size());
        }
        step
    }
}

/// The stated relations that `technique` looks at, with their places. Fewest open cells come first.
fn stated(
    technique: Technique,
    relations: &Relations,
    is_open: impl Fn(Cell) -> bool,
) -> Vec<(usize, &Relation)> {
    if matches!(technique, InnieOutie | InniesOuties | ComplexInniesOuties) {
        return Vec::new();
    }
    let blanks =
        |relation: &Relation| relation.scope.cells.iter().filter(|&&it| is_open(it)).count();
    let whole = relations.all().iter().filter(|it| it.is_stated() && !it.is_pair());
    let mut all = Vec::from_iter(whole.chain(&relations.lines).enumerate());
    all.retain(|(_, relation)| technique == Contradiction || blanks(relation) > 0);
    all.cold_sort_by_key(|(_, relation)| blanks(relation));
    all
}

/// The balances that `technique` looks at.
fn balances(
    technique: Technique,
    relations: &Relations,
    is_open: impl Fn(Cell) -> bool + Copy,
) -> Vec<Balance> {
    let (houses, cells) = match technique {
        InnieOutie | Contradiction => (FEW_HOUSES, 1..=1),
        InniesOuties => (usize::MAX, 1..=FEW_CELLS),
        SumParity => (FEW_HOUSES, FEW_CELLS + 1..=limits::BALANCE_CELLS),
        BlockedCombination => (FEW_HOUSES, 2..=FEW_CELLS),
        ComplexInniesOuties => (usize::MAX, FEW_CELLS + 1..=limits::BALANCE_CELLS),
        _ => return Vec::new(),
    };
    relations.balances.list(&is_open, houses, cells)
}

/// The step that the technique of `view` has in it alone.
fn step_of(view: &View) -> Option<Step> {
    match (view.setting.technique, &view.relation.filter) {
        (Contradiction, _) => view.contradiction(),
        (Remainder | InnieOutie, _) => view.remainder(),
        (SoleCombination, _) => view.sole_combination(),
        (Bounds, Pairs(_)) if view.relation.is_order => view.trimmed(),
        (Bounds, Sum(_)) => view.bounds(),
        (Partners, Pairs(_)) | (Arrangements, Outside(_)) => view.trimmed(),
        (_, Outside(_)) => None,
        (Arrangements, _) if view.is_sprawling() => view.trimmed(),
        _ if view.is_sprawling() => None,
        // The search for ways may give up, where the filter cannot.
        (Arrangements, filter) if filter.is_general() => {
            view.arrangements().or_else(|| view.trimmed())
        }
        (Combinations, Cage(_) | Sum(_) | Run(_)) if view.blanks.len() <= 2 => {
            view.listed().or_else(|| view.arrangements())
        }
        (Combinations, Cage(_) | Sum(_) | Run(_)) => view.listed(),
        (RequiredDigit, _) => view.required_digit(),
        (Arrangements, _) => view.arrangements(),
        (SetEquivalence, _) if view.blanks.is_empty() => None,
        (SetEquivalence, _) if view.blanks.len() > FEW_CELLS => view.bounds(),
        (InniesOuties | ComplexInniesOuties | SetEquivalence, _) => (view.remainder())
            .or_else(|| view.sole_combination())
            .or_else(|| view.listed())
            .or_else(|| (view.blanks.len() > 2).then(|| view.bounds())?)
            .or_else(|| view.arrangements())
            .or_else(|| view.required_digit()),
        _ => None,
    }
}
