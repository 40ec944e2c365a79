//! A puzzle that has lost some clues, and the ways to give it one solution again.
//!
//! Most *fillings* of its blank cells leave several solutions. Each solution that turns up is kept,
//! and a filling that two of them share needs no question.

use rand::Rng;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use crate::base::budget::Stop;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Grid, Marks};
use crate::puzzle::Puzzle;
use crate::setter::givens::with;
use crate::setter::question::solutions_of_each;
use crate::solve::Run;

/// How many solutions of a stem are listed at the start.
const CENSUS: usize = 32;
/// How many questions each stem puts into one batch. With more, it would learn too late.
const QUESTIONS_PER_BATCH: usize = 3;

/// A puzzle, and its only solution.
pub(super) type Solved = (Puzzle, Grid);

/// Digits for some blank cells.
type Filling = SmallVec<[Candidate; 4]>;

/// A set of a stem's known solutions, with a bit for each.
type SolutionSet = u128;

pub(super) struct Stem {
    puzzle: Puzzle,
    known: Vec<Grid>,
    /// Whether it has no other solutions.
    knows_all: bool,
    /// For each candidate, the known solutions that have it.
    holders: Vec<SolutionSet>,
    untried: Vec<Filling>,
}

impl Stem {
    pub fn each(run: &mut Run, puzzles: Vec<Puzzle>) -> Result<Vec<Self>, Stop> {
        let censuses = solutions_of_each(run, &puzzles, CENSUS)?;
        Ok(puzzles.into_iter().zip(censuses).map(|(puzzle, it)| Self::new(puzzle, it)).collect())
    }

    fn new(puzzle: Puzzle, census: Option<Vec<Grid>>) -> Self {
        let shape = puzzle.shape();
        let mut stem = Self {
            puzzle,
            known: Vec::new(),
            knows_all: census.as_ref().is_some_and(|solutions| solutions.len() < CENSUS),
            holders: vec![0; shape.cell_count() * shape.digit_count()],
            untried: Vec::new(),
        };
        census.into_iter().flatten().for_each(|solution| stem.learn(solution));
        stem
    }

    /// The stem itself, if it has one solution as it stands.
    pub fn solved(&self) -> Option<Solved> {
        let [solution] = &self.known[..] else { return None };
        self.knows_all.then(|| (self.puzzle.clone(), solution.clone()))
    }

    /// Picks at most `most` fillings to try. Each is for all the cells of one of the `sites`.
    pub fn plan<'a>(
        &mut self,
        sites: impl Iterator<Item = &'a [Cell]>,
        most: usize,
        rng: &mut impl Rng,
    ) {
        let (marks, mut fillings) = (self.puzzle.candidates(), Vec::new());
        for site in sites {
            // A large site has too many fillings, and few of them have any solution.
            if self.knows_all || site.len() > 2 {
                fillings.extend(self.known_fillings(site));
            } else {
                fillings.extend(all_fillings(site, &marks));
            }
        }
        fillings.retain(|filling| !self.is_ambiguous(filling));
        fillings.shuffle(rng);
        fillings.truncate(most);
        self.untried = fillings;
    }

    fn known_fillings(&self, site: &[Cell]) -> Vec<Filling> {
        let filling = |solution: &Grid| {
            site.iter().filter_map(|&cell| Some(Candidate::new(cell, solution[cell]?))).collect()
        };
        let mut fillings: Vec<Filling> = self.known.iter().map(filling).collect();
        fillings.cold_sort();
        fillings.dedup();
        fillings
    }

    /// The stem with the next filling that may leave one solution.
    fn next_question(&mut self) -> Option<Puzzle> {
        loop {
            let filling = self.untried.pop()?;
            if !self.is_ambiguous(&filling) {
                return Some(with(&self.puzzle, filling));
            }
        }
    }

    fn is_ambiguous(&self, filling: &Filling) -> bool {
        let holders = filling.iter().map(|&candidate| self.holders[self.index(candidate)]);
        holders.fold(SolutionSet::MAX, |shared, holders| shared & holders).count_ones() > 1
    }

    fn learn(&mut self, solution: Grid) {
        if self.known.len() < SolutionSet::BITS as usize && !self.known.contains(&solution) {
            for candidate in solution.filled() {
                let index = self.index(candidate);
                self.holders[index] |= 1 << self.known.len();
            }
            self.known.push(solution);
        }
    }

    fn index(&self, Candidate { cell, digit }: Candidate) -> usize {
        let shape = self.puzzle.shape();
        shape.cell_index(cell) * shape.digit_count() + digit.index()
    }
}

fn all_fillings(site: &[Cell], marks: &Marks) -> Vec<Filling> {
    let mut fillings = vec![Filling::new()];
    for &cell in site {
        let candidates = marks[cell].into_iter().map(|digit| Candidate::new(cell, digit));
        let longer = |start: &Filling| {
            let start = start.clone();
            candidates.clone().map(move |last| start.iter().copied().chain([last]).collect())
        };
        fillings = fillings.iter().flat_map(longer).collect();
    }
    fillings
}

/// Each of `stems` with each of its planned fillings that leaves one solution.
pub(super) fn unique_fillings(run: &mut Run, mut stems: Vec<Stem>) -> Result<Vec<Solved>, Stop> {
    let mut found = Vec::new();
    loop {
        let (mut askers, mut questions) = (Vec::new(), Vec::new());
        for (asker, stem) in stems.iter_mut().enumerate() {
            questions.extend((0..QUESTIONS_PER_BATCH).map_while(|_| stem.next_question()));
            askers.resize(questions.len(), asker);
        }
        if questions.is_empty() {
            return Ok(found);
        }
        let answers = solutions_of_each(run, &questions, 2)?;
        for ((asker, puzzle), answer) in askers.into_iter().zip(questions).zip(answers) {
            let solutions = answer.unwrap_or_default();
            if let [solution] = &solutions[..] {
                found.push((puzzle, solution.clone()));
            }
            solutions.into_iter().for_each(|solution| stems[asker].learn(solution));
        }
    }
}
