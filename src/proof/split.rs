//! The size of a case split, which is what sets it apart from a forcing chain.

use super::exhibit::{Exhibit, distinct};
use super::stated::StatedLine;
use crate::base::limits::{CASE_INFERENCES, SPLIT_CASES, SPLIT_INFERENCES};
use crate::grid::Item;

/// Whether `line` of a case split is an assumption. Any other line has some ground.
pub(super) fn opens_case(line: &StatedLine) -> bool {
    line.from.is_empty() && line.basis.is_none()
}

impl Exhibit<'_> {
    /// Whether the argument supposes only candidates of one narrow premise, and is short.
    pub(super) fn has_few_short_cases(&self) -> bool {
        let Some(outline) = &self.outline else { return false };
        let is_split = |&premise: &Item| {
            let is_case = |candidate| self.state.options(premise).any(|it| it == candidate);
            (outline.assumed.len()..=SPLIT_CASES).contains(&self.width(premise))
                && outline.assumed.iter().all(|fact| fact.holds && is_case(fact.candidate))
        };
        let sizes = self.inferences_by_case();
        self.step.premises.iter().any(is_split)
            && sizes.iter().all(|&size| size <= CASE_INFERENCES)
            && sizes.iter().sum::<usize>() <= SPLIT_INFERENCES
    }

    /// The fewest inferences that each case can be said to have: one for each digit that it places,
    /// and one for each cell that rules narrow.
    pub(super) fn inferences_by_case(&self) -> Vec<usize> {
        let size = |case: &[StatedLine]| {
            let inferred = || case.iter().filter(|line| line.depth > 0 && !opens_case(line));
            let narrowed = inferred().filter(|line| !line.fact.holds && line.basis.is_some());
            inferred().filter(|line| line.fact.holds).count()
                + distinct(narrowed.flat_map(StatedLine::candidates).map(|it| it.cell))
        };
        self.step.argument.chunk_by(|_, next| !opens_case(next)).map(size).collect()
    }
}
