//! Each kind of constraint as an automaton that reads its cells in turn, from which its diagram is
//! built.

use std::cmp::Ordering;

use super::diagram::{Diagram, PathState};
use super::packed::DIGITS;
use crate::model::filters::Filter;
use crate::model::filters::combinations::Cage;
use crate::model::filters::lines::{Contains, Span};
use crate::model::filters::mask::{Mask, count, greatest, least, values};
use crate::model::filters::outside::{ClueKind, OutsideClue};
use crate::model::filters::store::CellIndex;
use crate::model::filters::sum::{Sum, total_of};

/// The diagram of a stated sum knows that the cells of a group differ if the group has at most this
/// many. More would take too many edges.
const MOST_DISTINCT: usize = 3;

/// Builds diagrams for positions that lie within some masks.
pub(super) struct Automata<'a> {
    pub masks: &'a [Mask],
}

/// The state after a value that must differ from those used, and that adds to the number.
fn adding(state: PathState, value: i64, amount: i64) -> Option<PathState> {
    let next = PathState { used: state.used | 1 << value, number: state.number + amount };
    (next.used != state.used).then_some(next)
}

fn numbered(number: i64) -> PathState {
    PathState { used: 0, number }
}

impl Automata<'_> {
    /// The diagram of a constraint that a rule states, if its kind has one and it is small enough.
    pub fn stated(&self, filter: &Filter) -> Option<Diagram> {
        match filter {
            Filter::Cage(cage) => self.cage(cage),
            Filter::Sum(sum) => self.sum(sum, MOST_DISTINCT).or_else(|| self.sum(sum, 1)),
            Filter::Run(cells) => self.run(cells),
            Filter::Contains(contains) => self.contains(contains),
            Filter::Span(span) => self.span(span),
            Filter::Outside(clue) => self.outside(clue),
            Filter::Pairs(_) | Filter::Automaton(_) | Filter::AnyOf(_) | Filter::Connected(_) => {
                None
            }
        }
    }

    pub fn cage(&self, &Cage { ref cells, total }: &Cage) -> Option<Diagram> {
        // Whether each set of digits is part of some combination.
        let mut is_part = [false; DIGITS as usize + 1];
        for digits in (0..=DIGITS).rev() {
            if is_part[digits as usize] || count(digits) == cells.len() && total_of(digits) == total
            {
                is_part[digits as usize] = true;
                values(digits).for_each(|value| is_part[digits as usize ^ 1 << value] = true);
            }
        }
        Diagram::new(cells, self.masks, |state, _, value| {
            adding(state, value, 0).filter(|next| is_part[next.used as usize])
        })
    }

    fn run(&self, cells: &[CellIndex]) -> Option<Diagram> {
        Diagram::new(cells, self.masks, |state, _, value| {
            adding(state, value, 0)
                .filter(|it| greatest(it.used) - least(it.used) < cells.len() as i64)
        })
    }

    /// The diagram knows that the cells of a group differ only if the group has at most `most_distinct`.
    pub fn sum(&self, sum: &Sum, most_distinct: usize) -> Option<Diagram> {
        let cells: Vec<_> = sum.cells().collect();
        // The weight of each cell, and whether the next is known to differ from it.
        let mut terms = Vec::new();
        for group in &sum.groups {
            let len = group.cells.len();
            terms.extend((1..=len).map(|nth| (group.weight, nth < len && len <= most_distinct)));
        }
        // The least and the most that the cells after each can add.
        let mut rest = vec![(0, 0); cells.len()];
        for at in (1..cells.len()).rev() {
            let mask = self.masks[usize::from(cells[at])];
            let [one, other] = [least(mask), greatest(mask)].map(|value| value * terms[at].0);
            rest[at - 1] = (rest[at].0 + one.min(other), rest[at].1 + one.max(other));
        }
        Diagram::new(&cells, self.masks, |state, at, value| {
            let (weight, goes_on) = terms[at];
            let next = adding(state, value, weight * value)?;
            let is_in_reach = (rest[at].0..=rest[at].1).contains(&(sum.total - next.number));
            is_in_reach.then_some(if goes_on { next } else { numbered(next.number) })
        })
    }

    /// The number has four bits for each value, which count it up to the times that it is wanted.
    fn contains(&self, Contains { cells, wanted }: &Contains) -> Option<Diagram> {
        if wanted.iter().any(|&(_, times)| times > 15) {
            return None;
        }
        let digits = wanted.iter().fold(0, |digits, &(value, _)| digits | 1 << value);
        let seen = |state: PathState, value: usize| (state.number >> (4 * value) & 15) as usize;
        Diagram::new(cells, self.masks, |state, at, value| {
            let helps = wanted.iter().any(|it| it.0 as i64 == value && seen(state, it.0) < it.1);
            let next = PathState {
                used: digits,
                number: state.number + (i64::from(helps) << (4 * value)),
            };
            let missing: usize = wanted.iter().map(|it| it.1 - seen(next, it.0)).sum();
            (at + missing < cells.len()).then_some(next)
        })
    }

    /// The ends are read first. The number is then the mask of what the inner cells may hold.
    fn span(&self, span: &Span) -> Option<Diagram> {
        let cells = [&span.ends[..], &span.inner].concat();
        Diagram::new(&cells, self.masks, |state, at, value| match at {
            0 => Some(numbered(value)),
            1 => span.inside(state.number, value).map(|inside| numbered(inside as i64)),
            _ => (state.number >> value & 1 == 1).then_some(state),
        })
    }

    fn outside(&self, clue: &OutsideClue) -> Option<Diagram> {
        let automaton = match clue.kind {
            ClueKind::Sandwich => Self::sandwich,
            ClueKind::XSum => Self::x_sum,
            ClueKind::Skyscraper => Self::skyscraper,
        };
        automaton(self, &clue.line, clue.number, clue.lowest)
    }

    /// The number is 0 before the first crust, 1 more than the filling so far between the crusts,
    /// and -1 after them.
    fn sandwich(&self, line: &[CellIndex], total: i64, lowest: i64) -> Option<Diagram> {
        Diagram::new(line, self.masks, |state, at, value| {
            let is_crust = value == 0 || value + 1 == line.len() as i64;
            let next = match (state.number, is_crust) {
                (-1 | 0, false) => state,
                (0, true) => numbered(1),
                (filling, true) => (filling == total + 1).then(|| numbered(-1))?,
                (_, false) => {
                    adding(state, value, value + lowest).filter(|it| it.number <= total + 1)?
                }
            };
            (at + 1 < line.len() || next.number == -1).then_some(next)
        })
    }

    /// The number is the first digit, until so many are read. They then add up to the total.
    fn x_sum(&self, line: &[CellIndex], total: i64, lowest: i64) -> Option<Diagram> {
        Diagram::new(line, self.masks, |state, at, value| {
            if at > 0 && state.number == 0 {
                return Some(state);
            }
            let next = adding(state, value, if at == 0 { value + lowest } else { 0 })?;
            let so_far = total_of(next.used) + lowest * count(next.used) as i64;
            match next.number > at as i64 + 1 {
                true => (so_far + lowest <= total).then_some(next),
                false => (so_far == total && next.number > 0).then(PathState::default),
            }
        })
    }

    /// The tallest so far is the used digit, and the number counts those seen. A 0 is not seen.
    fn skyscraper(&self, line: &[CellIndex], seen: i64, lowest: i64) -> Option<Diagram> {
        Diagram::new(line, self.masks, |state, at, value| {
            let next = match state.used.cmp(&(1 << value)) {
                Ordering::Less => PathState {
                    used: 1 << value,
                    number: state.number + i64::from(value + lowest > 0),
                },
                Ordering::Equal => return None,
                Ordering::Greater => state,
            };
            // The tallest of some digits that differ is at least their number.
            let is_possible = greatest(next.used) >= at as i64;
            let is_last = at + 1 == line.len();
            let next = if is_last { (next.number == seen).then(PathState::default)? } else { next };
            is_possible.then_some(next)
        })
    }
}
