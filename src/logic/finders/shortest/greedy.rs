//! A short way through a puzzle whose rules give many small steps.
//!
//! A cage or a line has a step at almost every turn, and most of those lead nowhere. There are too
//! many for the beam, so this simply takes the one that unlocks most for its cost.

use super::closure::Closure;
use super::price::cost;
use crate::base::budget::{Budget, Stop};
use crate::logic::finders::{Aim, Reasoner};
use crate::logic::step::{Step, Technique};

/// Steps from the position of `origin` to `aim`, if it gets there. It chooses among the techniques
/// that pass `is_offered`, and takes the ladder's own step where those have none.
pub(crate) fn steps(
    origin: &Reasoner,
    aim: &Aim,
    is_offered: impl Fn(Technique) -> bool,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, Stop> {
    let closure = Closure::new(origin.ladder().only(Technique::is_single));
    let (mut reasoner, mut steps) = (origin.fork(|_| true), Vec::new());
    loop {
        let mut singles = reasoner.fork(Technique::is_single);
        while !reasoner.has_reached(aim)
            && let Some(single) = singles.next_step(budget)?
        {
            reasoner.take(&single);
            steps.push(single);
        }
        if reasoner.has_reached(aim) {
            return Ok(Some(steps));
        }
        let (before, mut best) = (reasoner.open(), None);
        for step in reasoner.fork(&is_offered).open_steps(budget)? {
            Closure::pay(before, budget)?;
            let mut after = before.clone();
            closure.take(&mut after, &step);
            let gain = 1_000 * (before.candidates_left() - after.candidates_left());
            let is_last = aim.is_reached(&after);
            let worth =
                (is_last, if is_last { u32::MAX - cost(&step) } else { gain / cost(&step) });
            if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                best = Some((worth, step));
            }
        }
        match best {
            Some((_, step)) => {
                reasoner.take(&step);
                steps.push(step);
            }
            None => match reasoner.next_step(budget)? {
                Some(step) => steps.push(step),
                None => return Ok(None),
            },
        }
    }
}
