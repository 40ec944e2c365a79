//! Takes the steps of a proof one at a time.

use super::conditions::{PlainRules, Sources};
use super::exhibit::Exhibit;
use super::fault::Flaw;
use super::matching::MatchedCells;
use super::pattern::DeadlyPattern;
use super::refute::Refuter;
use super::state::{CheckerState, Checkpoint};
use super::stated::{StatedBalance, StatedStep};
use super::{argument, colour_map, counting, eureka, form, parity, totals};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, DigitSet, Grid, Item, Marks, Symbols};
use crate::logic::step::{Fact, Finder, Technique};
use crate::model::Constraint;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::PlainSum;
use crate::solve::{Run, Verdict};

/// The steps of effort for each peer of the cell that a node fills, and later empties again.
const STEPS_PER_PEER: usize = 5;

pub(super) struct Checker<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle, or a player's digits and marks in it.
    start: &'a Puzzle,
    symbols: &'a Symbols,
    is_excerpt: bool,
    state: CheckerState<'a>,
    rules: PlainRules<'a>,
    /// The most peers that any cell has.
    most_peers: usize,
    /// Whether two givens or placements clash, so that the state holds only one of them.
    has_clash: bool,
    has_contradiction: bool,
    /// What a second solution could have in each cell, once it is known that there is none.
    allowed: Option<Marks>,
    /// The state before the last step, once there is one.
    before_last: Option<Checkpoint>,
    last_step_needs_previous: bool,
}

impl<'a> Checker<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        start: &'a Puzzle,
        symbols: &'a Symbols,
        is_excerpt: bool,
    ) -> Self {
        let model = start.model();
        let peer_counts = start.shape().cells().map(|cell| model.peers(cell).len());
        let mut checker = Self {
            puzzle,
            start,
            symbols,
            is_excerpt,
            state: CheckerState::new(start),
            rules: PlainRules::of(puzzle),
            most_peers: peer_counts.max().unwrap_or(0),
            has_clash: false,
            has_contradiction: false,
            allowed: None,
            before_last: None,
            last_step_needs_previous: false,
        };
        start.givens().filled().for_each(|given| checker.place(given));
        checker
    }

    /// Checks `step`, and applies it if it has no flaw.
    pub fn take(&mut self, step: &StatedStep, run: &mut Run) -> Result<Option<Flaw>, Stop> {
        if let Some(flaw) = self.flaw_of_parts(step) {
            return Ok(Some(flaw));
        }
        if (!step.pattern.is_empty() || step.symmetry.is_some()) && self.allowed.is_none() {
            if run.verdict(self.start)? != Verdict::Unique {
                return Ok(Some(Flaw::NotUnique));
            }
            // If the puzzle is unique by its givens alone, a second solution would be impossible even
            // where it differed from the player's entries.
            let is_wider =
                self.puzzle != self.start && run.verdict(self.puzzle)? == Verdict::Unique;
            self.allowed = Some(if is_wider { self.puzzle } else { self.start }.candidates());
        }
        if let (Some(symmetry), Some(allowed)) = (&step.symmetry, &self.allowed)
            && !symmetry.keeps(allowed, &self.state)
            && !symmetry.keeps(&self.start.candidates(), &self.state)
        {
            return Ok(Some(Flaw::Symmetry));
        }
        self.state.link_by(&step.rules);
        if let Some(flaw) = self.flaw_of_reasoning(step, &mut run.budget)? {
            return Ok(Some(flaw));
        }

        let before_previous = self.before_last.replace(self.state.checkpoint());
        let closed = before_previous.into_iter().flat_map(|it| self.state.closed_since(it));
        let mut narrowed = closed.flat_map(|option| self.state.model().items_of(option));
        self.last_step_needs_previous = narrowed.any(|item| step.premises.contains(&item));
        drop(narrowed);
        step.eliminations.iter().for_each(|&candidate| self.state.remove(candidate));
        step.placements.iter().for_each(|&candidate| self.place(candidate));
        self.has_contradiction |= step.is_contradiction();
        Ok(None)
    }

    /// Whether the steps so far show that there is no solution.
    pub fn is_contradictory(&self) -> bool {
        self.has_clash || self.has_contradiction
    }

    /// The grid, if the steps so far have filled it and it keeps every rule.
    pub fn solution(&self) -> Option<&Grid> {
        let grid = self.state.filled();
        (!self.has_clash && self.puzzle.rules().hold(grid)).then_some(grid)
    }

    /// What the steps so far leave. A given keeps its cell, even if it clashes with another.
    pub fn remaining(&self) -> Marks {
        let (givens, marks) = (self.start.givens(), self.state.marks());
        Marks::from_fn(marks.shape(), |cell| givens[cell].map_or(marks[cell], DigitSet::of))
    }

    /// Whether the step before the last took a candidate from one of the last's premises.
    pub fn last_step_needs_previous(&self) -> bool {
        self.last_step_needs_previous
    }

    pub fn has_empty_item(&self) -> bool {
        self.items_with(0).next().is_some()
    }

    /// Whether a single is left, of a kind that one of `steps` took.
    pub fn has_single_like(&self, steps: &[StatedStep]) -> bool {
        let [takes_naked, takes_hidden] = [Technique::NakedSingle, Technique::HiddenSingle]
            .map(|single| steps.iter().any(|step| step.technique == Some(single)));
        self.items_with(1).any(|item| match item {
            Item::Cell(_) => takes_naked,
            Item::House(..) => takes_hidden,
        })
    }

    /// The uncovered items that have this many `options`.
    fn items_with(&self, options: u8) -> impl Iterator<Item = Item> {
        let model = self.state.model();
        model.items().filter(move |&it| self.state.count(model.item_index(it)) == Some(options))
    }

    fn place(&mut self, candidate: Candidate) {
        if self.state.is_open(candidate) {
            self.state.choose(candidate);
        } else if self.state.filled()[candidate.cell] != Some(candidate.digit) {
            self.has_clash = true;
        }
    }

    /// What is wrong with `step` that takes no search to see.
    fn flaw_of_parts(&self, step: &StatedStep) -> Option<Flaw> {
        let (state, model) = (&self.state, self.state.model());
        for &candidate in step.placements.iter().chain(&step.eliminations) {
            if !state.is_open(candidate) {
                return Some(Flaw::NotOpen(candidate));
            }
        }
        for &premise in &step.premises {
            if state.count(model.item_index(premise)).is_none() {
                return Some(Flaw::CoveredPremise(premise));
            }
        }
        if let Some(premise) = repeated(&step.premises) {
            return Some(Flaw::RepeatedPremise(premise));
        }
        let rule_count = self.puzzle.rules().iter().len();
        if let Some(&rule) = step.rules.iter().find(|rule| rule.index() >= rule_count) {
            return Some(Flaw::UnknownRule(rule));
        }
        if let Some(rule) = repeated(&step.rules) {
            return Some(Flaw::RepeatedRule(rule));
        }
        let mut taken = step.rules.clone();
        taken.cold_sort();
        let is_unfounded =
            |it: &StatedBalance| it.sums.iter().any(|sum| taken.binary_search(&sum.rule).is_err());
        if let Some(position) = step.balances.iter().position(is_unfounded) {
            return Some(Flaw::UnfoundedBalance(position));
        }
        repeated(&step.pattern).map(Flaw::RepeatedCell)
    }

    /// What is wrong with `step`, whose parts are in order. Each stage has a limit of its own.
    fn flaw_of_reasoning(
        &mut self,
        step: &StatedStep,
        budget: &mut Budget,
    ) -> Result<Option<Flaw>, Stop> {
        let limit = Effort::steps(limits::CHECK_STEPS);
        let balances = match budget.within(limit, |it| self.rules.equations(&step.balances, it))? {
            None => return Ok(Some(Flaw::TooHard)),
            Some(Err(position)) => return Ok(Some(Flaw::Balance(position))),
            Some(Ok(equations)) => equations,
        };
        // A node looks at each premise, and at the peers of one cell.
        let node_cost = step.premises.len() + STEPS_PER_PEER * self.most_peers;
        let nodes = Effort::nodes(limits::CHECK_STEPS / node_cost as u64);
        let found =
            match budget.within(nodes, |it| self.flaw_of_conclusions(step, &balances, it))? {
                Some(None) => {
                    budget.within(limit, |it| self.flaw_of_description(step, &balances, it))?
                }
                found => found,
            };
        Ok(found.unwrap_or(Some(Flaw::TooHard)))
    }

    fn flaw_of_conclusions(
        &mut self,
        step: &StatedStep,
        balances: &[PlainSum],
        budget: &mut Budget,
    ) -> Result<Option<Flaw>, Stop> {
        // The sums of these techniques can be too long for a search.
        let is_worked_out = match step.technique {
            _ if step.eliminations.is_empty() || !step.placements.is_empty() => false,
            Some(Technique::SumParity) => parity::proves(step, &self.state, &self.rules),
            Some(Technique::Totals) => totals::proves(step, &self.state),
            _ => false,
        };
        if is_worked_out {
            return Ok(None);
        }
        let constraints = self.puzzle.model().constraints();
        let unproved = self.first_unproved(step, balances, constraints, budget)?;
        let is_for_rules = unproved.is_some()
            && !step.pattern.is_empty()
            && !constraints.is_empty()
            && self.first_unproved(step, balances, &[], budget)?.is_none();
        Ok(if is_for_rules { Some(Flaw::PatternUnderRules) } else { unproved })
    }

    /// What is wrong with all else that `step` states, once it is known to follow.
    fn flaw_of_description(
        &mut self,
        step: &StatedStep,
        balances: &[PlainSum],
        budget: &mut Budget,
    ) -> Result<Option<Flaw>, Stop> {
        let (state, sources) = (&mut self.state, Sources { rules: &self.rules, balances });
        let outline =
            (!step.argument.is_empty()).then(|| argument::check(step, state, sources, budget));
        let outline = match outline.transpose()?.transpose() {
            Ok(outline) => outline,
            Err(flaw) => return Ok(Some(flaw)),
        };
        let exhibit =
            Exhibit { step, state, rules: &self.rules, outline, is_excerpt: self.is_excerpt };
        if let Some(technique) = step.technique {
            let (demands, scoring) = form::of(technique);
            let mut demands = demands.iter().copied().chain(form::of_family(technique));
            if let Some(unmet) = demands.find(|demand| !demand.is_met_by(&exhibit)) {
                return Ok(Some(Flaw::Misnamed(technique, unmet)));
            }
            if step.rating.is_some_and(|rating| !scoring.allows(rating, technique, &exhibit)) {
                return Ok(Some(Flaw::Rating));
            }
        }
        if step.eureka.as_ref().is_some_and(|it| !eureka::holds(it, step, state, self.symbols)) {
            return Ok(Some(Flaw::Eureka));
        }
        let Some(map) = &step.colouring else { return Ok(None) };
        Ok(colour_map::wrong_field(map, &exhibit, budget)?.map(Flaw::Colouring))
    }

    /// Each conclusion must follow by itself, from the position before the step. A swap of the
    /// digits of its pattern must keep `constraints`.
    fn first_unproved(
        &mut self,
        step: &StatedStep,
        balances: &[PlainSum],
        constraints: &[Constraint],
        budget: &mut Budget,
    ) -> Result<Option<Flaw>, Stop> {
        let allowed = self.allowed.as_ref().filter(|_| !step.pattern.is_empty());
        let pattern =
            allowed.map(|allowed| DeadlyPattern::new(&step.pattern, allowed, constraints));
        let conditions = Sources { rules: &self.rules, balances }.of_step(step);
        let mut refuter = Refuter::new(&self.state, &step.premises, conditions, pattern);

        // Under rules a tree can have too many premises for one search, so its lines must prove it.
        let is_argued = !self.puzzle.rules().is_empty() && argument::is_tree(step);
        let outermost = step.argument.iter().filter(|line| is_argued && line.depth == 0);
        let mut argued = Vec::from_iter(outermost.map(|line| Some(line.fact)));
        argued.cold_sort();
        let placed = step.placements.iter().map(|&candidate| Fact { candidate, holds: true });
        let removed = step.eliminations.iter().map(|&candidate| Fact { candidate, holds: false });
        // A contradiction is a conclusion with no fact, and so is refuted with nothing assumed.
        let contradiction = (step.is_contradiction() && !self.has_clash).then_some(None);
        let conclusions = placed.chain(removed).map(Some).chain(contradiction);
        let is_counted = step.technique.is_some_and(|it| it.finder() == Finder::LockedSets);
        let is_lettered = matches!(step.technique, Some(Technique::SameDigit | Technique::Letters));
        let lost =
            is_lettered.then(|| super::letters::ruled_out(&self.state, &step.premises, budget));
        let lost = lost.transpose()?;
        let matched = MatchedCells::of(step, &self.state);
        let before = self.state.checkpoint();
        for conclusion in conclusions.filter(|it| argued.binary_search(it).is_err()) {
            budget.spend_node()?;
            if let Some(fact) = conclusion {
                let Fact { candidate, holds } = fact;
                if is_counted && !holds {
                    if counting::rules_out(&self.state, &step.premises, candidate) {
                        continue;
                    }
                    return Ok(Some(Flaw::Uncounted(candidate)));
                }
                if let Some(symmetry) = &step.symmetry
                    && !holds
                    && symmetry.rules_out(candidate, &self.state)
                {
                    continue;
                }
                match &lost {
                    Some(lost) if !fact.holds && lost.contains(&fact.candidate) => continue,
                    Some(_) => return Ok(Some(Flaw::Unproved(conclusion))),
                    None => self.state.assume(!fact),
                };
            }
            let is_refuted = match &matched {
                Some(matched) if matched.cannot_match(&self.state) => Ok(true),
                _ => refuter.refutes(&mut self.state, budget),
            };
            self.state.return_to(before);
            if !is_refuted? {
                return Ok(Some(Flaw::Unproved(conclusion)));
            }
        }
        Ok(None)
    }
}

fn repeated<T: Copy + Ord>(things: &[T]) -> Option<T> {
    if things.len() < 2 {
        return None;
    }
    let mut sorted = things.to_vec();
    sorted.cold_sort();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}
