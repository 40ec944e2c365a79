//! The bounds and the combinations of a sum, in the values of its digits, as a sentence states them.

use crate::grid::{DigitSet, Shape};
use crate::model::filters::mask::{at_least, at_most};
use crate::model::filters::store::CellIndex;
use crate::model::filters::sum::{Group, Sum};

/// What the candidates allow the terms of a sum to add up to.
pub(super) struct SumBounds {
    /// The range of the terms with positive weights, and that of the others without their signs.
    pub sides: [[i32; 2]; 2],
    /// The place of each cell, with the least and the most that the others leave for it.
    pub limits: Vec<(usize, [i32; 2])>,
}

impl SumBounds {
    /// Returns `None` if some cells that differ have too few digits between them.
    pub fn new(sum: &Sum, total: i32, digits: &[DigitSet], shape: Shape) -> Option<Self> {
        // What a group can add up to, without the sign of its weight.
        let range = |group: &Group, skipped: Option<CellIndex>| {
            let count = (group.cells.len() - usize::from(skipped.is_some())) as i32;
            let in_values =
                |it: i64| (it as i32 + count * shape.lowest_value()) * group.weight.abs() as i32;
            Some(group.range(digits, skipped)?.map(in_values))
        };
        let mut sides = [[0; 2]; 2];
        for group in &sum.groups {
            let (side, [least, most]) =
                (&mut sides[usize::from(group.weight < 0)], range(group, None)?);
            *side = [side[0] + least, side[1] + most];
        }
        let mut limits = Vec::new();
        for group in &sum.groups {
            let [own, other] = if group.weight > 0 { sides } else { [sides[1], sides[0]] };
            let (total, weight) = (total * group.weight.signum() as i32, group.weight.abs() as i32);
            let whole = range(group, None)?;
            for &cell in &group.cells {
                let without = range(group, Some(cell))?;
                let least = total + other[0] - (own[1] - whole[1] + without[1]);
                let most = total + other[1] - (own[0] - whole[0] + without[0]);
                limits.push((cell.into(), [-(-least).div_euclid(weight), most.div_euclid(weight)]));
            }
        }
        Some(Self { sides, limits })
    }
}

/// The digits whose values are from the first number to the second.
pub(super) fn within(shape: Shape, range: [i32; 2]) -> DigitSet {
    let [least, most] = range.map(|value| i64::from(value - shape.lowest_value()));
    DigitSet::from_bits(at_least(least) & at_most(most))
}

/// The sets of `count` of `digits` that add up to `total`, unless there are more than `most`.
pub(super) fn combinations(
    shape: Shape,
    digits: DigitSet,
    count: usize,
    total: i32,
    most: usize,
) -> Option<Vec<DigitSet>> {
    let mut found = Vec::new();
    let mut stack = vec![(DigitSet::EMPTY, digits, total)];
    // With gaps among the digits of a large grid, many starts can lead nowhere.
    for _ in 0..most * 200 {
        let Some((taken, rest, total)) = stack.pop() else { return Some(found) };
        let lacking = count - taken.len();
        let values = || rest.into_iter().map(|digit| shape.value(digit));
        let Some(spare) = rest.len().checked_sub(lacking) else { continue };
        if !(values().take(lacking).sum()..=values().skip(spare).sum()).contains(&total) {
            continue;
        }
        match rest.first().filter(|_| lacking > 0) {
            None if found.len() == most => return None,
            None => found.push(taken),
            Some(digit) => {
                let next = DigitSet::of(digit);
                stack.push((taken, rest - next, total));
                stack.push((taken | next, rest - next, total - shape.value(digit)));
            }
        }
    }
    None
}
