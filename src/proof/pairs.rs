//! The weak links of rules: two candidates that some rule does not allow together.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::grid::{Candidate, Cell, Digit, DigitSet, Grid, Shape};
use crate::model::Constraint;
use crate::puzzle::{RuleNumber, Rules};

/// The compiled rules say only where to look. A link counts once the rule's plain test has refused
/// the two candidates on a grid that is otherwise blank.
pub(super) struct RuleLinks<'a> {
    rules: &'a Rules,
    blank: Grid,
    /// For each cell, the pairs that it is in.
    pairs: Vec<Vec<RulePair>>,
    /// For each candidate that has been asked about, its rivals, with the rule behind each.
    rivals: Vec<OnceCell<Vec<(Candidate, RuleNumber)>>>,
    /// For each rule, whether it has any pair.
    has_pairs: Vec<bool>,
}

#[derive(Clone)]
struct RulePair {
    rule: RuleNumber,
    cells: [Cell; 2],
    partners: Arc<[DigitSet]>,
}

impl<'a> RuleLinks<'a> {
    pub fn new(rules: &'a Rules, shape: Shape) -> Self {
        let mut pairs = vec![Vec::new(); shape.cell_count()];
        let mut has_pairs = vec![false; rules.iter().len()];
        for demands in rules.demands() {
            for constraint in demands.constraints {
                let Constraint::Pair { cells, partners } = constraint else { continue };
                let pair = RulePair { rule: demands.rule, cells, partners };
                cells.iter().for_each(|&cell| pairs[shape.cell_index(cell)].push(pair.clone()));
                has_pairs[demands.rule.index()] = true;
            }
        }
        let rivals = vec![OnceCell::new(); shape.cell_count() * shape.digit_count()];
        Self { rules, blank: Grid::empty(shape), pairs, rivals, has_pairs }
    }

    pub fn has_pairs(&self, rule: RuleNumber) -> bool {
        self.has_pairs[rule.index()]
    }

    /// Each candidate that a rule does not allow beside `own`, with that rule.
    pub fn rivals(&self, own: Candidate) -> &[(Candidate, RuleNumber)] {
        let shape = self.blank.shape();
        let cell = shape.cell_index(own.cell);
        self.rivals[cell * shape.digit_count() + own.digit.index()].get_or_init(|| {
            let suspects = self.pairs[cell].iter().flat_map(|pair| pair.refused_with(own, shape));
            suspects.filter(|&(other, rule)| self.refuses(rule, [own, other])).collect()
        })
    }

    fn refuses(&self, rule: RuleNumber, both: [Candidate; 2]) -> bool {
        let open = |cell| match both.iter().find(|candidate| candidate.cell == cell) {
            Some(candidate) => DigitSet::of(candidate.digit),
            None => self.blank.shape().digits(),
        };
        !self.rules.may_hold(rule, &self.blank, &open)
    }
}

impl RulePair {
    /// The candidates of the other cell that do not go with `own`, each with the pair's rule.
    fn refused_with(
        &self,
        own: Candidate,
        shape: Shape,
    ) -> impl Iterator<Item = (Candidate, RuleNumber)> {
        let is_first = own.cell == self.cells[0];
        let is_refused = move |&other: &Digit| {
            let (first, second) = if is_first { (own.digit, other) } else { (other, own.digit) };
            !self.partners[first.index()].contains(second)
        };
        let cell = self.cells[usize::from(is_first)];
        let digits = shape.digits().into_iter().filter(is_refused);
        digits.map(move |digit| (Candidate::new(cell, digit), self.rule))
    }
}
