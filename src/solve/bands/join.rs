//! The sum, over each choice of a layout for every stack, of the product of the bands' fillings.

use std::ops::ControlFlow::{self, Continue};

use super::board::Board;
use super::split::Chute;
use super::symmetry::top_orbits;
use super::table::Table;
use crate::base::budget::{Budget, Effort, Stop};

/// A layout of the right stack, under a top band that has some fillings with it.
struct Summand {
    top_fillings: u32,
    middle: u16,
    bottom: u16,
}

/// Hands the number of solutions of `board` to `add`, a part at a time, until that breaks.
///
/// Most entries of the top band's table are zero if that band has the most givens. So the loops
/// choose its splits first, and the innermost one runs over a list from which the zeros have gone.
pub fn count(
    board: &Board,
    budget: &mut Budget,
    mut add: impl FnMut(u128) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stop> {
    let orbits = top_orbits(board, 0);
    let representatives = orbits.iter().map(|orbit| orbit.representative).collect();
    let stacks = [
        Chute::with_top_splits(board, 0, representatives),
        Chute::of_stack(board, 1),
        Chute::of_stack(board, 2),
    ];
    budget.spend(Effort::steps(stacks.iter().map(|it| it.layouts.len() as u64).sum()))?;
    if stacks.iter().any(|stack| stack.layouts.is_empty()) {
        return Ok(Continue(()));
    }
    let top = Table::new(board, 0, &stacks, budget)?;
    let middle = Table::new(board, 1, &stacks, budget)?;
    let bottom = Table::new(board, 2, &stacks, budget)?;

    let [left_groups, centre_groups, right_groups] =
        stacks.each_ref().map(|stack| stack.groups().collect::<Vec<_>>());
    let mut terms = Vec::new();
    for (lefts, split) in left_groups.into_iter().zip(&stacks[0].splits[0]) {
        let orbit = orbits[orbits.partition_point(|orbit| orbit.representative < *split)];
        let mut solutions = 0;
        for &centres in &centre_groups {
            terms.clear();
            let top_line = top.line(lefts[0][0], centres[0][0]);
            for (&fillings, rights) in top_line.iter().zip(&right_groups).filter(|it| *it.0 != 0) {
                let top_fillings = fillings.into();
                terms.extend(rights.iter().map(|&[_, middle, bottom]| Summand {
                    top_fillings,
                    middle,
                    bottom,
                }));
            }
            let steps = top_line.len() + lefts.len() * centres.len() * terms.len();
            budget.spend(Effort::steps(steps as u64))?;
            if terms.is_empty() {
                continue;
            }
            for left in lefts {
                for centre in centres {
                    let (middle, bottom) =
                        (middle.line(left[1], centre[1]), bottom.line(left[2], centre[2]));
                    let product = |term: &Summand| {
                        u64::from(term.top_fillings)
                            * u64::from(middle[usize::from(term.middle)])
                            * u64::from(bottom[usize::from(term.bottom)])
                    };
                    solutions += u128::from(terms.iter().map(product).sum::<u64>());
                }
            }
        }
        if add(solutions * u128::from(orbit.size)).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(Continue(()))
}
