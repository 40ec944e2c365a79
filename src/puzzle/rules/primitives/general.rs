//! The primitives that can state any rule: automata, tables, choices and connected patches.

use std::hash::Hash;
use std::mem::take;
use std::sync::Arc;

use super::{Fit, Primitives};
use crate::base::limits;
use crate::grid::{Cell, Digit};
use crate::model::{Automaton, Constraint};

impl Primitives<'_> {
    /// Reads the values of `cells` in order from the state `start`, and must end in a state that
    /// `accepts` likes. `step` gives the next states: often an `Option`. A cell may occur twice.
    pub fn automaton<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &mut self,
        cells: &[Cell],
        start: S,
        step: impl Fn(&S, i32) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Fit {
        let step =
            |state: &S, value: Option<i32>| value.map(|it| step(state, it)).into_iter().flatten();
        let automaton = self.explore(cells.len(), [start], step, accepts)?;
        self.accepts(automaton, &[cells])
    }

    /// An automaton on values, for lines of up to `longest` cells and breaks. `None` is a break.
    pub fn explore<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &self,
        longest: usize,
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(&S, Option<i32>) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Arc<Automaton>, String> {
        let shape = self.shape;
        let step = |state: &S, digit: Option<Digit>| step(state, digit.map(|it| shape.value(it)));
        Automaton::explore(shape.digits(), longest, starts, step, accepts).map(Arc::new)
    }

    /// Makes `automaton` accept the digits of `segments`, with a break between each and the next.
    pub fn accepts(&mut self, automaton: Arc<Automaton>, segments: &[impl AsRef<[Cell]>]) -> Fit {
        let after_break = segments
            .iter()
            .map(|it| [None].into_iter().chain(it.as_ref().iter().copied().map(Some)));
        let line: Vec<_> = after_break.flatten().skip(1).collect();
        if line.iter().all(Option::is_none) {
            return if automaton.accepts(line.iter().map(|_| None)) {
                Ok(())
            } else {
                self.impossible()
            };
        }
        let most = limits::AUTOMATON_MOVES;
        self.automaton_moves += automaton.reach(line.iter().map(Option::is_some), most).1;
        if self.automaton_moves > most {
            return Err(format!("along their lines, the automata have more than {most} moves"));
        }
        self.push(Constraint::Automaton { automaton, line });
        Ok(())
    }

    /// Makes the values of `cells` one of `tuples`.
    pub fn table<'t>(
        &mut self,
        cells: &[Cell],
        tuples: impl IntoIterator<Item = &'t [i32]>,
    ) -> Fit {
        let mut tuples = Vec::from_iter(tuples.into_iter().filter(|it| it.len() == cells.len()));
        tuples.sort_unstable();
        // A state is the number of cells read, and the stretch of tuples that agree with them.
        let step = |&(read, start, end): &(usize, usize, usize), value: i32| {
            let first_from =
                |least| start + tuples[start..end].partition_point(|it| it[read] < least);
            let (start, end) = (first_from(value), first_from(value + 1));
            (start < end).then_some((read + 1, start, end))
        };
        self.automaton(cells, (0, 0, tuples.len()), step, |&(_, start, end)| start < end)
    }

    /// Makes the values of `cells` multiply to `product`.
    pub fn product(&mut self, cells: &[Cell], product: i64) -> Fit {
        // A state is what the rest must multiply to, or `None` once a 0 has made the product 0.
        let step = |&rest: &Option<i64>, value: i32| match (rest, i64::from(value)) {
            (None, _) | (Some(0), 0) => Some(None),
            (Some(rest), value) => (value != 0 && rest % value == 0).then(|| Some(rest / value)),
        };
        self.automaton(cells, Some(product), step, |rest| rest.is_none_or(|rest| rest == 1))
    }

    /// What `add` asks for, as one branch for [`any_of`](Self::any_of). Nothing is added to the puzzle.
    pub fn branch(
        &mut self,
        add: impl FnOnce(&mut Self) -> Fit,
    ) -> Result<Vec<Constraint>, String> {
        let outer =
            (take(&mut self.constraints), take(&mut self.houses), take(&mut self.distinct_sets));
        let fit = add(self).and_then(|()| self.turn_sets_into_pairs());
        let branch = take(&mut self.constraints);
        (self.constraints, self.houses, self.distinct_sets) = outer;
        fit.map(|()| branch)
    }

    fn turn_sets_into_pairs(&mut self) -> Fit {
        let houses = take(&mut self.houses).into_iter().map(|house| house.1.to_vec());
        for cells in houses.chain(take(&mut self.distinct_sets)) {
            let cells = &cells;
            let with_earlier =
                |at: usize| cells[..at].iter().map(move |&earlier| [earlier, cells[at]]);
            self.pairs((0..cells.len()).flat_map(with_earlier), |one, other| one != other)?;
        }
        Ok(())
    }

    /// Makes all of some [`branch`](Self::branch) hold.
    pub fn any_of(&mut self, branches: Vec<Vec<Constraint>>) -> Fit {
        if branches.iter().all(|branch| is_false(branch)) {
            return self.impossible();
        }
        // Even a lone branch stays a choice, since a proof may cite no sum or link of an `any-of`.
        if !branches.iter().any(Vec::is_empty) {
            self.push(Constraint::AnyOf { branches });
        }
        Ok(())
    }

    /// Cuts a branch that is plainly false down to the mention of its `cells`. A step must still
    /// list them, since the checker may have to fill them to see why the branch fails.
    pub fn cut_if_false(&mut self, cells: impl FnOnce() -> Vec<Cell>) -> Fit {
        if !is_false(&self.constraints) {
            return Ok(());
        }
        self.constraints.clear();
        let cells = cells();
        if cells.is_empty() { self.impossible() } else { self.allow(&cells, |_| false) }
    }

    /// Makes those of `cells` that hold one of `values` a single patch, of `size` cells if given.
    pub fn connected(&mut self, cells: &[Cell], values: &[i32], size: Option<usize>) -> Fit {
        let digits = self.digits(values)?.into_iter().collect();
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        if !(1..=cells.len()).contains(&size.unwrap_or(1)) {
            return self.impossible();
        }
        self.push(Constraint::Connected { cells, digits, size });
        Ok(())
    }
}

fn is_false(branch: &[Constraint]) -> bool {
    branch.iter().any(|it| matches!(it, Constraint::Allowed { digits, .. } if digits.is_empty()))
}
