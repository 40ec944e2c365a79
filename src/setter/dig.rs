//! Takes clues out of a puzzle, an orbit at a time, for as long as it keeps its one solution.

use super::allowance::within;
use super::clue_count;
use super::symmetry::Orbit;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Puzzle, Shape};
use crate::search::Stop;
use crate::solve::Run;

/// One puzzle on its way down. Each orbit needs one try: a clue that is needed now is needed still
/// when others have gone.
pub(super) struct Dig {
    solution: Grid,
    pub givens: Grid,
    pub clues: usize,
    /// It never goes below this many clues.
    floor: usize,
    /// The last is tried first.
    untried: Vec<Orbit>,
    /// The orbits that have gone, in turn.
    pub removed: Vec<Orbit>,
    /// The digits that are given in each house.
    taken: Vec<DigitSet>,
    /// Whether every orbit that stayed is proved to be needed.
    pub is_minimal: bool,
}

impl Dig {
    /// `givens` must have `solution` alone, and a digit in every cell of `orbits`.
    pub fn new(givens: Grid, solution: Grid, orbits: Vec<Orbit>) -> Self {
        let shape = givens.shape();
        let mut taken = vec![DigitSet::EMPTY; 3 * shape.size()];
        for Candidate { cell, digit } in givens.filled() {
            for house in shape.houses_of(cell) {
                taken[shape.house_index(house)].insert(digit);
            }
        }
        let (clues, removed) = (clue_count(&givens), Vec::with_capacity(orbits.len()));
        Self {
            solution,
            givens,
            clues,
            floor: 0,
            untried: orbits,
            removed,
            taken,
            is_minimal: true,
        }
    }

    pub fn down_to(self, floor: usize) -> Self {
        Self { floor, ..self }
    }

    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Takes each dig to its end. Above 9×9, a clue stays if a question takes over `nodes` nodes.
    pub fn finish_all(run: &mut Run, digs: &mut [Self], nodes: u64) -> Result<(), Stop> {
        let (classic, others): (Vec<_>, Vec<_>) =
            digs.iter_mut().partition(|dig| dig.givens.shape() == Shape::classic());
        Self::finish_in_step(run, classic)?;
        others.into_iter().try_for_each(|dig| dig.finish_alone(run, nodes))
    }

    /// Puts one question from each dig into every batch, which keeps the kernel's lanes full.
    fn finish_in_step(run: &mut Run, mut digs: Vec<&mut Self>) -> Result<(), Stop> {
        while !digs.is_empty() {
            run.budget.poll()?;
            let mut questions = Vec::with_capacity(digs.len());
            digs.retain_mut(|dig| dig.next_question().map(|asked| questions.push(asked)).is_some());
            let counts = run.count_each(&Vec::from_iter(&questions), 2);
            digs.iter_mut()
                .zip(counts)
                .filter(|(_, count)| *count > 1)
                .for_each(|(dig, _)| dig.undo());
        }
        Ok(())
    }

    fn finish_alone(&mut self, run: &mut Run, nodes: u64) -> Result<(), Stop> {
        let nodes = if self.givens.shape().size() > 9 { nodes } else { u64::MAX };
        while let Some(puzzle) = self.next_question() {
            run.budget.poll()?;
            let orbit = self.removed.last().expect("a question follows a removal");
            let rival =
                within(run, nodes, |run| run.second_solution(&puzzle, &self.solution, orbit))?;
            self.is_minimal &= rival.is_some();
            if rival != Some(None) {
                self.undo();
            }
        }
        Ok(())
    }

    /// Removes orbits up to the first that may have been needed, and returns what is left.
    fn next_question(&mut self) -> Option<Puzzle> {
        while let Some(orbit) = self.untried.pop() {
            if self.clues < self.floor + orbit.len() {
                self.is_minimal = false;
                continue;
            }
            orbit.iter().for_each(|&cell| self.toggle(cell));
            self.clues -= orbit.len();
            self.removed.push(orbit);
            if !orbit.iter().all(|&cell| self.is_single(cell)) {
                return Some(self.givens.clone().into());
            }
        }
        None
    }

    /// Puts back the orbit that went last.
    pub fn undo(&mut self) {
        let orbit = self.removed.pop().expect("an orbit has gone");
        orbit.iter().for_each(|&cell| self.toggle(cell));
        self.clues += orbit.len();
    }

    /// Makes a given blank, or a blank given.
    #[inline]
    fn toggle(&mut self, cell: Cell) {
        let (shape, digit) = (self.givens.shape(), self.solution[cell]);
        self.givens.set(cell, digit.xor(self.givens[cell]));
        let digit = DigitSet::from_iter(digit);
        for house in shape.houses_of(cell) {
            let taken = &mut self.taken[shape.house_index(house)];
            *taken = (*taken | digit) - (*taken & digit);
        }
    }

    /// Whether the givens force a blank cell at a glance. That spares half of all questions.
    fn is_single(&self, cell: Cell) -> bool {
        let shape = self.givens.shape();
        let candidates = |cell| {
            let seen = shape.houses_of(cell).map(|house| self.taken[shape.house_index(house)]);
            shape.digits() - (seen[0] | seen[1] | seen[2])
        };
        let digit = DigitSet::from_iter(self.solution[cell]);
        let is_rival = |&other: &Cell| {
            (other != cell) & self.givens[other].is_none() & digit.is_subset(candidates(other))
        };
        candidates(cell) == digit
            || shape
                .houses_of(cell)
                .iter()
                .any(|&house| !shape.cells_of(house).iter().any(is_rival))
    }
}
