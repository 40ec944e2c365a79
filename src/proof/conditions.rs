//! The rules and balances that a step, or one line of it, relies on.

use std::cell::OnceCell;

use super::state::CheckerState;
use super::stated::{ConditionSource, LineBasis, StatedBalance, StatedStep};
use super::sum;
use crate::base::budget::{Budget, Effort, Stop};
use crate::grid::{Cell, Item};
use crate::model::{Constraint, Model};
use crate::puzzle::rules::PlainSum;
use crate::puzzle::{Puzzle, RuleNumber, Rules};

/// The steps of effort for each digit of each cell that the plain test of a rule looks at.
const STEPS_PER_DIGIT: usize = 8;

/// The rules of a puzzle, each as its entry in the table plainly states it.
pub(super) struct PlainRules<'a> {
    rules: &'a Rules,
    model: &'a Model,
    /// The sums of each rule.
    sums: Vec<Vec<PlainSum>>,
    /// The constraints of each rule. They decide only a step's name, and never whether it follows.
    constraints: OnceCell<Vec<Vec<Constraint>>>,
}

impl<'a> PlainRules<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let rules = puzzle.rules();
        let sums = rules.plain_sums().collect();
        Self { rules, model: puzzle.model(), sums, constraints: OnceCell::new() }
    }

    pub fn sums_of(&self, rule: RuleNumber) -> &[PlainSum] {
        &self.sums[rule.index()]
    }

    pub fn constraints_of(&self, rule: RuleNumber) -> &[Constraint] {
        let all = || self.rules.demands().map(|demands| demands.constraints).collect();
        &self.constraints.get_or_init(all)[rule.index()]
    }

    /// The equation of each of `balances`, or else the position of one that does not add up. The
    /// puzzle has every rule that they cite.
    pub fn equations(
        &self,
        balances: &[StatedBalance],
        budget: &mut Budget,
    ) -> Result<Result<Vec<PlainSum>, usize>, Stop> {
        let mut equations = Vec::new();
        for balance in balances {
            if !self.adds_up(balance, budget)? {
                return Ok(Err(equations.len()));
            }
            equations.push(PlainSum::new(balance.cells.iter().copied(), balance.total));
        }
        Ok(Ok(equations))
    }

    /// Whether the houses and sums of `balance` come to exactly its equation.
    fn adds_up(&self, balance: &StatedBalance, budget: &mut Budget) -> Result<bool, Stop> {
        // What is left once the equation is taken away. No list of 32-bit weights overflows these.
        let shape = self.model.shape();
        let mut weights = vec![0_i128; shape.cell_count()];
        let mut total = -i128::from(balance.total);
        let work = weights.len() + balance.houses.len() * shape.house_length();
        budget.spend(Effort::steps(work as u64))?;
        let house_total: i32 = (shape.lowest_value()..=shape.highest_value()).sum();
        let mut add = |cell: Cell, weight| weights[shape.cell_index(cell)] += weight;
        for &(cell, weight) in &balance.cells {
            add(cell, -i128::from(weight));
        }
        for &(house, weight) in &balance.houses {
            self.model.cells_of(house).iter().for_each(|&cell| add(cell, weight.into()));
            total += i128::from(weight) * i128::from(house_total);
        }
        for cited in &balance.sums {
            let Some(sum) = self.sums[cited.rule.index()].get(cited.index) else {
                return Ok(false);
            };
            budget.spend(Effort::steps(sum.terms.len() as u64))?;
            let times = |number| i128::from(cited.weight) * i128::from(number);
            sum.terms.iter().for_each(|&(cell, weight)| add(cell, times(weight)));
            total += times(sum.total);
        }
        Ok(total == 0 && weights.iter().all(|&weight| weight == 0))
    }
}

/// The plain rules, and the equations of the balances of one step.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub rules: &'a PlainRules<'a>,
    pub balances: &'a [PlainSum],
}

impl<'a> Sources<'a> {
    /// All that `step` relies on, if it takes any rule or balance.
    pub fn of_step(self, step: &StatedStep) -> Option<Conditions<'a>> {
        let rules = step.rules.iter().copied().map(ConditionSource::Rule);
        let balances = (0..self.balances.len()).map(ConditionSource::Balance);
        let sources = Vec::from_iter(rules.chain(balances));
        (!sources.is_empty()).then(|| self.conditions(&sources, &step.premises))
    }

    /// What a line of `step` relies on, and the cells that it fills, if those are the step's.
    pub fn of_line(
        self,
        basis: &LineBasis,
        step: &StatedStep,
    ) -> Option<(Conditions<'a>, Vec<Item>)> {
        let cells = Vec::from_iter(basis.cells.iter().copied().map(Item::Cell));
        let is_taken = match basis.source {
            ConditionSource::Rule(rule) => step.rules.contains(&rule),
            ConditionSource::Balance(index) => index < self.balances.len(),
        };
        (is_taken && cells.iter().all(|cell| step.premises.contains(cell)))
            .then(|| (self.conditions(&[basis.source], &cells), cells))
    }

    fn conditions(self, sources: &[ConditionSource], premises: &[Item]) -> Conditions<'a> {
        let PlainRules { rules, model, sums, .. } = self.rules;
        let (cell_count, digit_count) = (model.shape().cell_count(), model.shape().digit_count());
        let (tests, is_premise) = (Vec::new(), vec![false; cell_count]);
        let mut conditions = Conditions { rules, tests, sums: Vec::new(), is_premise, cost: 0 };
        for &premise in premises.iter().filter(|it| matches!(it, Item::Cell(_))) {
            conditions.is_premise[model.item_index(premise)] = true;
        }
        for &source in sources {
            match source {
                ConditionSource::Balance(index) => conditions.sums.push(&self.balances[index]),
                ConditionSource::Rule(number) => {
                    let (rule, sums) = (rules.get(number), &sums[number.index()]);
                    conditions.sums.extend(sums);
                    // Sums say all of a rule, unless they are only those of some of its parts.
                    if sums.is_empty() || rule.is_conjunction() {
                        conditions.cost +=
                            STEPS_PER_DIGIT * digit_count * rule.test_size(model.shape());
                        conditions.tests.push(number);
                    }
                }
            }
        }
        conditions.cost += conditions.sums.iter().map(|sum| sum.terms.len()).sum::<usize>();
        conditions
    }
}

/// The rules and sums that must hold beside the premises. A condition is told the candidates only
/// of cells that are premises.
pub(super) struct Conditions<'a> {
    rules: &'a Rules,
    /// The rules that are asked through their plain test.
    tests: Vec<RuleNumber>,
    sums: Vec<&'a PlainSum>,
    /// For each cell, whether it is a premise.
    is_premise: Vec<bool>,
    /// The steps of effort for one look at them all.
    cost: usize,
}

impl Conditions<'_> {
    /// Whether the conditions may all hold in `state`. The answer errs only towards yes.
    pub fn may_hold(&self, state: &CheckerState, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(Effort::steps(self.cost as u64))?;
        let (filled, shape) = (state.filled(), state.filled().shape());
        let is_premise = |cell| self.is_premise[shape.cell_index(cell)];
        let open = |cell| if is_premise(cell) { state.open_digits(cell) } else { shape.digits() };
        if !self.tests.iter().all(|&rule| self.rules.may_hold(rule, filled, &open)) {
            return Ok(false);
        }
        for sum in &self.sums {
            let is_known = |&(cell, _): &(Cell, i64)| filled[cell].is_some() || is_premise(cell);
            if sum.terms.iter().all(is_known) && !sum::can_add_up(sum, state, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
