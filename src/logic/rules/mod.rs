//! The techniques of variants.
//!
//! A [`Relation`] is a condition on a few cells: one that a rule states, or one that the rule of 45
//! draws from several. Nothing here knows a rule by its name.
//!
//! | Module | Its job |
//! |---|---|
//! | `relation`, `condition`, `sum` | The relations of a puzzle, and quick tests of them |
//! | `filling` | The search for ways to fill one relation |
//! | `balances` | Innies and outies |
//! | `view` | The steps that one relation gives by itself |
//! | `blocked` | Those that it gives with a neighbour |
//! | `leftovers` | The law of leftovers |
//!
//! This file says which of those steps each technique takes, and from which relations.

mod balances;
mod blocked;
mod condition;
mod filling;
mod leftovers;
mod relation;
mod sum;
mod view;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use condition::Condition;
pub(super) use relation::{Digits, Relation, Relations};
use view::View;

use super::Position;
use super::finds::Finds;
use super::incidence::Incidence;
use super::open::OpenCandidates;
use crate::grid::Cell;
use crate::limits;
use crate::search::{Budget, Effort, Stop};
use crate::step::{
    Balance, Basis, Finding, Leftovers, Reason, RuleArgument, Scope, Step, Technique,
};

/// About what it costs to look at one cell of a relation.
const CELL_EFFORT: u64 = 2_000;
/// A simple balance has at most so many houses, and so many open cells.
const SIMPLE_HOUSES: usize = 3;
const SIMPLE_CELLS: usize = 4;

/// Finds the steps of one puzzle's rules, in positions that only ever lose candidates.
#[derive(Clone)]
pub(super) struct RuleFinder {
    relations: Rc<Relations>,
    leftovers: Rc<[Leftovers]>,
    /// How many candidates a relation had when a technique last found nothing in it.
    barren: HashMap<(Technique, Source), usize>,
}

/// What tells a relation from the others.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Stated(usize),
    Balance(Vec<(Cell, i32)>),
}

impl RuleFinder {
    /// A classic puzzle has none.
    pub fn of(incidence: &Incidence) -> Option<Self> {
        incidence.relations.as_ref().map(|relations| Self {
            relations: Rc::clone(relations),
            leftovers: leftovers::all(&incidence.geometry, incidence.shape.size()).into(),
            barren: HashMap::new(),
        })
    }

    /// The step of `technique` that has the fewest cells to look at.
    pub fn find(
        &mut self,
        technique: Technique,
        open: &OpenCandidates,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let found = self.search(technique, open, position, budget, &mut ControlFlow::Break)?;
        Ok(found.break_value())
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
        let mut visit = |step| {
            finds.offer(step);
            ControlFlow::Continue(())
        };
        self.clone().search(technique, open, position, budget, &mut visit).map(drop)
    }

    fn search(
        &mut self,
        technique: Technique,
        open: &OpenCandidates,
        position: &Position,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Step) -> ControlFlow<Step>,
    ) -> Result<ControlFlow<Step>, Stop> {
        let mut visit = |mut step: Step| {
            step.eliminations.sort_unstable();
            visit(step)
        };
        if technique == Technique::Leftovers {
            let steps = self.leftovers.iter().filter_map(|it| leftovers::find(it, open, position));
            return Ok(steps.into_iter().try_for_each(visit));
        }
        let (relations, marks) = (Rc::clone(&self.relations), position.marks());
        let is_open = |cell: Cell| position.placed()[cell].is_none();
        let mut wanted = Vec::new();
        let stated = relations.all().iter().filter(|it| it.is_stated() && !it.is_pair());
        for (at, relation) in stated.chain(&relations.lines).enumerate() {
            if looks_at_stated(technique) {
                wanted.push((Source::Stated(at), relation.scope.cells.clone(), Ok(relation)));
            }
        }
        for balance in balances(technique, &relations, is_open) {
            let terms = Vec::from_iter(balance.cells.iter().copied().filter(|it| is_open(it.0)));
            let cells = terms.iter().map(|term| term.0).collect();
            wanted.push((Source::Balance(terms), cells, Err(balance)));
        }
        wanted.sort_by_cached_key(|it| it.1.iter().filter(|&&cell| is_open(cell)).count());

        for (source, cells, relation) in wanted {
            let candidates =
                cells.iter().map(|&it| marks[it].len() + usize::from(is_open(it))).sum();
            let key = (technique, source);
            // A blocker lies outside the relation, so it may have changed.
            if technique != Technique::BlockedCombination
                && self.barren.get(&key) == Some(&candidates)
            {
                continue;
            }
            budget.spend(Effort::steps(CELL_EFFORT * cells.len() as u64))?;
            let made;
            let relation = match relation {
                Ok(stated) => stated,
                Err(balance) => {
                    made = Relation::of_balance(balance, position.shape(), position.geometry());
                    &made
                }
            };
            match step_of(&View::new(relation, technique, open, position), &relations)
                .map(&mut visit)
            {
                Some(ControlFlow::Break(step)) => return Ok(ControlFlow::Break(step)),
                Some(ControlFlow::Continue(())) => {}
                None => drop(self.barren.insert(key, candidates)),
            }
        }
        Ok(neighbour_steps(technique, &relations, open, position).try_for_each(visit))
    }
}

fn looks_at_stated(technique: Technique) -> bool {
    use Technique::*;
    !matches!(technique, InnieOutie | InniesOuties | ComplexInniesOuties)
}

/// The balances that `technique` looks at.
fn balances(
    technique: Technique,
    relations: &Relations,
    is_open: impl Fn(Cell) -> bool + Copy,
) -> Vec<Balance> {
    let (most_houses, most_cells) = match technique {
        Technique::InnieOutie => (SIMPLE_HOUSES, 1),
        Technique::InniesOuties => (usize::MAX, SIMPLE_CELLS),
        Technique::BlockedCombination => (SIMPLE_HOUSES, SIMPLE_CELLS),
        Technique::ComplexInniesOuties | Technique::Contradiction => {
            (usize::MAX, limits::BALANCE_CELLS)
        }
        _ => return Vec::new(),
    };
    let mut all = relations.areas.balances(is_open, most_cells);
    all.retain(|balance| balance.houses.len() <= most_houses);
    all
}

/// The step that the technique of `view` has in it.
fn step_of(view: &View, relations: &Relations) -> Option<Step> {
    use Condition::{Couples, Outside, Run, Sum};
    use Technique::*;
    match (view.technique, &view.relation.condition) {
        (Contradiction, _) => view.contradiction(),
        _ if view.blanks.is_empty() => None,
        (Remainder | InnieOutie, _) => view.remainder(),
        (SoleCombination, _) => view.sole_combination(),
        (Bounds, Couples(_)) if view.is_order() => view.trimmed(),
        (Bounds, Sum(terms)) if !terms.is_small_cage() => view.bounds(),
        (Partners, Couples(_)) | (Arrangements, Outside(..)) => view.trimmed(),
        (_, Outside(..)) => None,
        (Combinations, Sum(_) | Run) if view.blanks.len() <= 2 => {
            view.listed().or_else(|| view.arrangements())
        }
        (Combinations, Sum(_) | Run) => view.listed(),
        (RequiredDigit, _) => view.required_digit(),
        (Arrangements, _) => view.arrangements(),
        (BlockedCombination, _) => blocked::find(view, relations),
        (InniesOuties | ComplexInniesOuties, _) => (view.remainder())
            .or_else(|| view.sole_combination())
            .or_else(|| view.listed())
            .or_else(|| (view.blanks.len() > 2).then(|| view.bounds())?)
            .or_else(|| view.arrangements())
            .or_else(|| view.required_digit()),
        _ => None,
    }
}

/// For each rule that relates many pairs, and each cell, what that cell leaves for its neighbours.
fn neighbour_steps(
    technique: Technique,
    relations: &Relations,
    open: &OpenCandidates,
    position: &Position,
) -> impl Iterator<Item = Step> {
    let is_wanted = matches!(technique, Technique::Partners | Technique::Contradiction);
    let rules = if is_wanted { &relations.long_rules[..] } else { &[] };
    let mut cells = Vec::from_iter(position.shape().cells().filter(|_| !rules.is_empty()));
    cells.sort_by_key(|&cell| position.marks()[cell].len());
    let sources =
        cells.into_iter().flat_map(move |cell| rules.iter().map(move |&rule| (cell, rule)));
    sources.filter_map(move |(source, rule)| {
        let all = relations.of_cell(source).iter().map(|&at| &relations.all()[at as usize]);
        let basis = Basis::Rule(rule);
        let pairs = all.filter(|it| it.scope.basis == basis);
        let mut views = pairs.map(|pair| View::new(pair, technique, open, position));
        if technique == Technique::Contradiction {
            return views.find_map(|view| view.contradiction());
        }
        let (mut eliminations, mut used) = (Vec::new(), Vec::new());
        for view in views {
            let Some(kept) = view.narrowed(|it| view.relation.condition.trim(it)) else { continue };
            let mut gone = view.step(Finding::Broken, &kept).eliminations;
            gone.retain(|it| it.cell != source && !eliminations.contains(it));
            used.extend((!gone.is_empty()).then_some(view.relation));
            eliminations.extend(gone);
        }
        let mut cells = Vec::from_iter(used.iter().flat_map(|it| it.scope.cells.iter().copied()));
        cells.sort_unstable();
        cells.dedup();
        cells.first()?;
        let finding = Finding::Unused { causes: vec![source], combinations: Vec::new() };
        let argument = RuleArgument { scope: Scope { basis, cells, sum: None }, finding };
        let mut step = Step::new(technique, Vec::new(), Reason::Rule(Box::new(argument)));
        used.iter().for_each(|pair| pair.support(&mut step, open));
        Some(Step { eliminations, ..step })
    })
}
