//! The least and the greatest totals of several sums at once.
//!
//! Sums and houses are added and taken away, one at a time, while that leaves less to spare than
//! they have apart. Only the most promising tallies of each size are taken further.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::groups::{self, Group, Grouper};
use super::relation::{Relations, union};
use super::view::{self, Setting};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, House};
use crate::logic::finders::Position;
use crate::logic::step::{
    Balance, Basis, BoundedGroup, Finding, Reason, RuleArgument, Scope, StatedSum, Step,
    WeightedSum,
};

/// About what it costs to bound one term of a tally.
const TERM_EFFORT: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Sum(StatedSum),
    House(House),
}

/// A sum or a house, added or taken away.
struct Part {
    source: Source,
    sign: i32,
    /// Both of these are times the sign.
    whole: WeightedSum,
    open: WeightedSum,
    spare: i32,
}

/// Some parts, and what they ask of their open cells together.
struct Tally {
    parts: Vec<usize>,
    open: WeightedSum,
    groups: Vec<Group>,
    /// By how much the total is above the least that the groups make.
    spare: i32,
    /// What its parts have to spare, each by itself.
    spare_apart: i32,
}

/// The steps that rule out most for each of their parts come first.
pub(super) fn steps(
    setting: Setting,
    relations: &Relations,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let mut grouper = Grouper::new(setting.position);
    let parts = parts(setting.position, relations, &mut grouper);
    budget.spend(Effort::steps(TERM_EFFORT * (parts.len() * limits::TOTALS_CELLS) as u64))?;
    let start = |(at, part): (usize, &Part)| {
        matches!(part.source, Source::Sum(_)).then_some(())?;
        Tally::new(vec![at], part.open.clone(), part.spare, &mut grouper)
    };
    let mut tallies = Vec::from_iter(parts.iter().enumerate().filter_map(start));
    let mut found = Vec::new();
    for size in 2..=limits::TOTALS_PARTS {
        let (mut grown, mut tried) = (Vec::new(), HashSet::new());
        for tally in &tallies {
            let partners = tally.partners(&parts, setting.position);
            let work = parts.len() + partners.len() * tally.open.terms.len();
            budget.spend(Effort::steps(TERM_EFFORT * work as u64))?;
            for at in partners {
                let mut chosen = [&tally.parts[..], &[at]].concat();
                chosen.sort_unstable();
                if !tried.contains(&chosen)
                    && let Some(larger) = tally.with(&parts[at], chosen.clone(), &mut grouper)
                {
                    tried.insert(chosen);
                    grown.push(larger);
                }
            }
        }
        // A tally promises more if it has little to spare, and if its parts had much.
        grown.cold_sort_by_key(|tally| 2 * tally.spare - tally.spare_apart);
        grown.truncate(limits::TOTALS_TRIED);
        let steps = grown.iter().filter_map(|tally| tally.step(&parts, setting));
        found.extend(steps.map(|step| (step.eliminations.len() * 100 / size, step)));
        grown.truncate(limits::TOTALS_GROWN);
        tallies = grown;
    }
    found.cold_sort_by_key(|&(worth, _)| usize::MAX - worth);
    Ok(found.into_iter().map(|(_, step)| step).collect())
}

/// Each sum and each house that has open cells, with each sign.
fn parts(position: &Position, relations: &Relations, grouper: &mut Grouper) -> Vec<Part> {
    let (model, placed) = (position.model(), position.placed());
    let sums = relations.balances.sums().iter().map(|(own, sum)| (Source::Sum(*own), sum.clone()));
    let of_house = |&house: &House| (Source::House(house), WeightedSum::of_house(model, house));
    let houses = model.houses().iter().filter(|_| !relations.balances.sums().is_empty());
    let mut parts = Vec::new();
    for (source, sum) in sums.chain(houses.map(of_house)) {
        for sign in [1, -1] {
            let terms = sum.terms.iter().map(|&(cell, weight)| (cell, sign * weight)).collect();
            let whole = WeightedSum { terms, total: sign * sum.total };
            let open = added([&whole.open_part(placed)]);
            if let Some(Tally { open, spare, .. }) = Tally::new(Vec::new(), open, 0, grouper) {
                parts.push(Part { source, sign, whole, open, spare });
            }
        }
    }
    parts
}

/// The sum of `sums`, with its cells in order and each once.
fn added<'a>(sums: impl IntoIterator<Item = &'a WeightedSum>) -> WeightedSum {
    let mut all = WeightedSum { terms: Vec::new(), total: 0 };
    for sum in sums {
        all.terms.extend(&sum.terms);
        all.total += sum.total;
    }
    all.terms.sort_unstable();
    all.terms.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
        next.0 == kept.0
    });
    all.terms.retain(|term| term.1 != 0);
    all
}

impl Tally {
    /// There is no tally of too many cells, nor of cells that cannot make their total.
    fn new(
        parts: Vec<usize>,
        open: WeightedSum,
        spare_apart: i32,
        grouper: &mut Grouper,
    ) -> Option<Self> {
        let size: i32 = open.terms.iter().map(|term| term.1.abs()).sum();
        (1..=limits::TOTALS_CELLS).contains(&(size as usize)).then_some(())?;
        let groups = grouper.split(&open.terms)?;
        let spare = open.total - groups.iter().map(|group| group.least).sum::<i32>();
        (spare >= 0).then_some(Self { parts, open, groups, spare, spare_apart })
    }

    /// The parts worth trying: a sum that cancels a cell or sees one of its own sign, and a house
    /// that cancels about half of its cells.
    fn partners(&self, parts: &[Part], position: &Position) -> Vec<usize> {
        let (model, shape) = (position.model(), position.shape());
        let mut signs = vec![0; shape.cell_count()];
        let mut is_seen = vec![[false; 2]; shape.cell_count()];
        for &(cell, weight) in &self.open.terms {
            signs[shape.cell_index(cell)] = weight.signum();
            for &peer in model.peers(cell) {
                is_seen[shape.cell_index(peer)][usize::from(weight > 0)] = true;
            }
        }
        let cancels = |term: &&(Cell, i32)| signs[shape.cell_index(term.0)] * term.1 < 0;
        let sees = |term: &(Cell, i32)| is_seen[shape.cell_index(term.0)][usize::from(term.1 > 0)];
        let is_partner = |&at: &usize| {
            let terms = &parts[at].open.terms;
            let cancelled = terms.iter().filter(cancels).count();
            match parts[at].source {
                Source::Sum(_) => cancelled > 0 || terms.iter().any(sees),
                Source::House(_) => cancelled > 1 && 2 * cancelled + 1 >= terms.len(),
            }
        };
        let is_new =
            |&at: &usize| self.parts.iter().all(|&own| parts[own].source != parts[at].source);
        (0..parts.len()).filter(is_partner).filter(is_new).collect()
    }

    /// This tally and `part`, if they have less to spare together, or as much in fewer cells.
    fn with(&self, part: &Part, parts: Vec<usize>, grouper: &mut Grouper) -> Option<Self> {
        let open = added([&self.open, &part.open]);
        let both = Self::new(parts, open, self.spare_apart + part.spare, grouper)?;
        let apart = (self.spare + part.spare, self.open.terms.len());
        ((both.spare, both.open.terms.len()) < apart).then_some(both)
    }

    fn cells_of(&self, group: &Group) -> Vec<Cell> {
        group.members.into_iter().map(|at| self.open.terms[at].0).collect()
    }

    /// What goes because it would take more than there is to spare, and the digits that each group
    /// must have for that reason.
    fn conclusions(&self, setting: Setting) -> (Vec<Candidate>, Vec<DigitSet>) {
        let (marks, lowest) = (setting.position.marks(), setting.position.shape().lowest_value());
        let (mut costs, mut gone, mut needs) = (BTreeMap::new(), Vec::new(), Vec::new());
        for group in &self.groups {
            let cells = self.cells_of(group);
            let mut needed = DigitSet::EMPTY;
            for digit in union(cells.iter().map(|&cell| marks[cell])) {
                // A group that is left with too few digits is a subset, and no matter of totals.
                let cost = |holder: Option<Cell>| {
                    let digits = cells.iter().map(|&cell| match Some(cell) == holder {
                        true => DigitSet::of(digit),
                        false => marks[cell] - DigitSet::of(digit),
                    });
                    groups::least(digits, group.sign, lowest).map_or(0, |it| it - group.least)
                };
                let mut places = cells.clone();
                places.retain(|&cell| marks[cell].contains(digit));
                for &cell in &places {
                    *costs.entry(Candidate { cell, digit }).or_insert(0) += cost(Some(cell));
                }
                if cells.len() > 1 && cost(None) > self.spare {
                    let mut seen = setting.open.seen_by_all(&places, digit);
                    seen.retain(|it| !cells.contains(&it.cell));
                    if !seen.is_empty() {
                        needed.insert(digit);
                    }
                    gone.extend(seen);
                }
            }
            needs.push(needed);
        }
        gone.extend(costs.into_iter().filter(|it| it.1 > self.spare).map(|it| it.0));
        gone.sort_unstable();
        gone.dedup();
        (gone, needs)
    }

    fn step(&self, parts: &[Part], setting: Setting) -> Option<Step> {
        let Setting { technique, position, .. } = setting;
        let heaviest = self.open.terms.iter().map(|term| term.1.abs()).max()?;
        (self.spare < heaviest * (position.shape().digit_count() as i32 - 1)).then_some(())?;
        let (eliminations, needs) = self.conclusions(setting);
        eliminations.first()?;

        let parts = Vec::from_iter(self.parts.iter().map(|&at| &parts[at]));
        let whole = added(parts.iter().map(|part| &part.whole));
        let (houses, sums, cells) = Default::default();
        let mut balance = Balance { houses, sums, cells, total: whole.total };
        for part in parts {
            match part.source {
                Source::Sum(sum) => balance.sums.push((sum, part.sign)),
                Source::House(house) => balance.houses.push((house, part.sign)),
            }
        }
        // The checker reads the groups from the order of the cells.
        let mut groups = Vec::new();
        for (group, needed) in self.groups.iter().zip(needs) {
            let (cells, &Group { sign, house, least, .. }) = (self.cells_of(group), group);
            balance.cells.extend(cells.iter().map(|&cell| (cell, sign)));
            groups.push(BoundedGroup { cells, house, sign, bound: sign * least, needed });
        }
        balance.cells.extend(whole.terms.iter().filter(|it| position.placed()[it.0].is_some()));
        let cells = whole.terms.iter().map(|term| term.0).collect();
        let scope = Scope { basis: Basis::Balance(Arc::new(balance)), cells, sum: Some(whole) };
        let finding = Finding::Totals { groups, spare: self.spare };
        let reason = Reason::Rule(Box::new(RuleArgument { scope: scope.clone(), finding }));
        let mut step = Step { eliminations, ..Step::new(technique, Vec::new(), reason) };
        view::support(&mut step, &scope, setting.open);
        Some(step)
    }
}
