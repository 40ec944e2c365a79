//! Takes clues out of a puzzle, an orbit at a time, for as long as it keeps its one solution.

use super::givens::clue_count;
use super::symmetry::Orbit;
use crate::base::budget::{Effort, Stop};
use crate::base::limits;
use crate::base::progress::Progress;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::solve::{Run, fast9};

/// Whether the board is larger than a 9×9, so that a question about one clue needs a limit.
pub(super) fn is_large(shape: Shape) -> bool {
    shape.digit_count() > 9 || shape.grid_cells().len() > 81
}

/// One puzzle on its way down. Each orbit needs one try: a clue that is needed now is needed still
/// when others have gone.
pub(super) struct Dig {
    /// The solution, under the rules of the puzzle.
    solved: Puzzle,
    pub givens: Grid,
    pub clues: usize,
    /// The dig never goes below this many clues.
    floor: usize,
    /// The orbits that are yet to be tried, the last one first.
    untried: Vec<Orbit>,
    /// The orbits that have gone, in turn.
    pub removed: Vec<Orbit>,
    /// The digits that are given in each house.
    taken: Vec<DigitSet>,
    /// Whether every orbit that stayed is proved to be needed.
    pub is_minimal: bool,
}

impl Dig {
    /// `givens` must have the solution `solved` alone, and a digit in every cell of `orbits`.
    ///
    /// Extra cells are tried first, so one keeps its given only if the grid leaves it open.
    pub fn new(givens: Grid, solved: Puzzle, mut orbits: Vec<Orbit>) -> Self {
        let shape = givens.shape();
        if !shape.plan().extras.is_empty() {
            orbits.cold_sort_by_key(|orbit| shape.is_extra(orbit[0]));
        }
        let model = solved.model();
        let mut taken = vec![DigitSet::EMPTY; model.houses().len()];
        for Candidate { cell, digit } in givens.filled() {
            for &house in model.house_indices(cell) {
                taken[usize::from(house)].insert(digit);
            }
        }
        let (clues, removed) = (clue_count(&givens), Vec::with_capacity(orbits.len()));
        Self { solved, givens, clues, floor: 0, untried: orbits, removed, taken, is_minimal: true }
    }

    pub fn down_to(self, floor: usize) -> Self {
        Self { floor, ..self }
    }

    #[inline]
    pub fn solved(&self) -> &Puzzle {
        &self.solved
    }

    /// The puzzle as it stands.
    #[inline]
    pub fn puzzle(&self) -> Puzzle {
        self.solved.with_givens(self.givens.clone())
    }

    /// Takes each dig to its end. Above 9×9, a clue stays if a question takes over `effort`.
    ///
    /// After a [`Stop`], here and below, each puzzle still has its one solution.
    pub fn finish_all(run: &mut Run, digs: &mut [Self], effort: Effort) -> Result<(), Stop> {
        let (for_kernel, others): (Vec<_>, Vec<_>) =
            digs.iter_mut().partition(|dig| fast9::accepts(&dig.solved));
        Self::finish_in_step(run, for_kernel)?;
        others.into_iter().try_for_each(|dig| dig.finish_alone(run, effort))
    }

    /// Puts one question from each dig into every batch, which keeps the kernel's lanes full.
    fn finish_in_step(run: &mut Run, mut digs: Vec<&mut Self>) -> Result<(), Stop> {
        while !digs.is_empty() {
            run.budget.poll()?;
            let mut questions = Vec::with_capacity(digs.len());
            digs.retain_mut(|dig| dig.next_question().map(|asked| questions.push(asked)).is_some());
            let counts = run.count_each(&Vec::from_iter(&questions), 2);
            for (dig, count) in digs.iter_mut().zip(counts) {
                if count > 1 {
                    dig.undo();
                }
            }
        }
        Ok(())
    }

    fn finish_alone(&mut self, run: &mut Run, effort: Effort) -> Result<(), Stop> {
        let effort = if is_large(self.givens.shape()) { effort } else { Effort::UNLIMITED };
        while let Some(puzzle) = self.next_question() {
            self.is_minimal &= self.settle(run, &puzzle, effort)?;
        }
        Ok(())
    }

    /// Takes the dig to its end within `total`, and adds each clue to `progress` once it is tested.
    ///
    /// Each question gets an even share of what is left, so that a few hard ones cannot starve the
    /// easy ones. Those that stay open share the remainder in a second round.
    pub fn finish_within(
        &mut self,
        run: &mut Run,
        total: Effort,
        progress: &Progress,
    ) -> Result<(), Stop> {
        let end = run.budget.spent() + total;
        for is_last_round in [false, true] {
            let (mut open, mut untested) = (Vec::new(), self.untried_clues());
            while let Some(puzzle) = self.next_question() {
                let orbit = *self.removed.last().expect("a question follows a removal");
                let share = (end - run.budget.spent()).in_steps() / (self.untried.len() as u64 + 1);
                if !self.settle(
                    run,
                    &puzzle,
                    Effort::steps(share).min(limits::MINIMIZE_PER_CLUE),
                )? {
                    open.push(orbit);
                }
                if !is_last_round {
                    let before = std::mem::replace(&mut untested, self.untried_clues());
                    progress.add(&((before - untested) as u64).into());
                }
            }
            self.untried = open;
        }
        self.is_minimal &= self.untried.is_empty();
        Ok(())
    }

    fn untried_clues(&self) -> usize {
        self.untried.iter().map(|orbit| orbit.len()).sum()
    }

    /// Takes the dig to its end with no search, so that only singles go.
    pub fn finish_by_singles(&mut self) {
        self.is_minimal = false;
        while self.next_question().is_some() {
            self.undo();
        }
    }

    /// Takes the dig to its end with no search, for rules that have one solution by themselves.
    pub fn finish_unasked(&mut self) {
        while self.next_question().is_some() {}
    }

    /// Puts back the orbit whose removal left `puzzle`, unless that is shown to have no second
    /// solution. Returns whether `effort` was enough to tell.
    fn settle(&mut self, run: &mut Run, puzzle: &Puzzle, effort: Effort) -> Result<bool, Stop> {
        let orbit = self.removed.last().expect("a question follows a removal");
        let second = run.budget.poll().and_then(|()| {
            run.within(effort, |run| run.second_solution(puzzle, self.solved.givens(), orbit))
        });
        if second != Ok(Some(None)) {
            self.undo();
        }
        Ok(second?.is_some())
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
                return Some(self.puzzle());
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
        let digit = self.solved.givens()[cell];
        self.givens.set(cell, digit.xor(self.givens[cell]));
        let digit = DigitSet::from_iter(digit);
        for &house in self.solved.model().house_indices(cell) {
            let taken = &mut self.taken[usize::from(house)];
            *taken = (*taken | digit) - (*taken & digit);
        }
    }

    /// Whether the houses alone make a blank cell a naked or a hidden single. That spares half of
    /// all questions. Any other rule could only force the cell the more.
    fn is_single(&self, cell: Cell) -> bool {
        let model = self.solved.model();
        let seen_from = |cell| {
            let houses = model.house_indices(cell).iter();
            houses.fold(DigitSet::EMPTY, |seen, &house| seen | self.taken[usize::from(house)])
        };
        let digit = DigitSet::from_iter(self.solved.givens()[cell]);
        if self.givens.shape().digits() - seen_from(cell) == digit {
            return true;
        }
        let is_another_place = |&other: &Cell| {
            self.givens[other].is_none() && other != cell && !digit.is_subset(seen_from(other))
        };
        let mut houses = model.houses_of(cell).iter();
        houses.any(|&house| !model.cells_of(house).iter().any(is_another_place))
    }
}
