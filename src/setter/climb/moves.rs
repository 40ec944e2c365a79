//! The puzzles that are a few clues away from another.
//!
//! A move lifts some clues, which leaves a [`Stem`], and may fill some cells again. Away from a
//! pattern it changes, moves, drops or adds one orbit. On a pattern it changes one clue or two.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Attempt;
use super::stem::{self, Solved, Stem};
use crate::base::budget::Stop;
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, Grid, Pattern, Shape};
use crate::puzzle::Puzzle;
use crate::setter::dig::Dig;
use crate::setter::distance::Distance;
use crate::setter::givens::{clue_count, with, without};
use crate::setter::question::solutions_of_each;
use crate::setter::symmetry::{Orbit, Symmetry};
use crate::solve::{Run, fast9};

/// A puzzle that has a solution.
pub(super) struct Neighbour {
    pub puzzle: Puzzle,
    /// A large count is only a lower bound.
    pub solutions: usize,
}

/// How much of a neighbourhood is looked at. The kernel can afford all of it.
struct Breadth {
    stems: usize,
    fillings_per_stem: usize,
    /// Where a count of solutions stops.
    solutions: usize,
}

impl Breadth {
    fn of(puzzle: &Puzzle) -> Self {
        if fast9::accepts(puzzle) {
            Self { stems: 256, fillings_per_stem: 600, solutions: 2_000 }
        } else {
            Self { stems: 16, fillings_per_stem: 12, solutions: 200 }
        }
    }
}

pub(in crate::setter) enum Moves {
    /// The clues may be on any of these orbits.
    Free(Vec<Orbit>),
    /// The clues stay on the pattern.
    InPlace(Pattern),
}

impl Moves {
    /// The moves that keep all of `symmetries`.
    pub fn keeping(shape: Shape, symmetries: &[Symmetry]) -> Self {
        Self::Free(Orbit::all(shape, symmetries))
    }

    /// Away from a pattern, `puzzle` must have only one solution.
    pub(super) fn start(&self, run: &mut Run, puzzle: Puzzle) -> Result<Neighbour, Stop> {
        let Self::InPlace(_) = self else { return Ok(Neighbour { puzzle, solutions: 1 }) };
        let limit = Breadth::of(&puzzle).solutions;
        let counted = counted(run, vec![puzzle.clone()], limit)?.pop();
        Ok(counted.unwrap_or(Neighbour { puzzle, solutions: limit }))
    }

    /// If `attempt` has one solution, so has each of these. They lean towards `clues`.
    pub(super) fn neighbours(
        &self,
        run: &mut Run,
        attempt: &Attempt,
        clues: &RangeInclusive<usize>,
        rng: &mut impl Rng,
    ) -> Result<Vec<Neighbour>, Stop> {
        let Attempt { puzzle, distance } = attempt;
        let unique = match (self, *distance) {
            (Self::InPlace(pattern), Distance::Solutions(solutions)) => {
                return with_a_clue_changed(run, puzzle, pattern, solutions, rng);
            }
            (Self::InPlace(pattern), _) => with_two_clues_changed(run, puzzle, pattern, rng)?,
            (Self::Free(orbits), _) => {
                let count = clue_count(puzzle.givens());
                let mut found = with_an_orbit_moved(run, puzzle, orbits, rng)?;
                if count > *clues.end() {
                    found = dug(run, found, orbits, *clues.start(), rng)?;
                } else if count < *clues.start() || distance.is_too_hard() {
                    found.extend(with_an_orbit_added(run, puzzle, orbits)?);
                }
                found
            }
        };
        Ok(unique.into_iter().map(|(puzzle, _)| Neighbour { puzzle, solutions: 1 }).collect())
    }
}

fn with_an_orbit_added(
    run: &mut Run,
    puzzle: &Puzzle,
    orbits: &[Orbit],
) -> Result<Vec<Solved>, Stop> {
    let Some(solution) = run.first(puzzle)? else { return Ok(Vec::new()) };
    let added = |orbit: &Orbit| {
        let clues = solution.filled().filter(|clue| orbit.contains(&clue.cell));
        (with(puzzle, clues), solution.clone())
    };
    Ok(orbits.iter().filter(|orbit| is_vacant(orbit, puzzle)).map(added).collect())
}

/// Whether clues may be moved to `orbit`. Extra cells and a clueless grid are left without.
fn is_vacant(orbit: &Orbit, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    orbit.is_blank_in(puzzle.givens()) && !shape.is_extra(orbit[0]) && !shape.is_linked(orbit[0])
}

/// The moved orbit may be dropped, or come back with other digits.
fn with_an_orbit_moved(
    run: &mut Run,
    puzzle: &Puzzle,
    orbits: &[Orbit],
    rng: &mut impl Rng,
) -> Result<Vec<Solved>, Stop> {
    let breadth = Breadth::of(puzzle);
    let blank = Vec::from_iter(orbits.iter().filter(|orbit| is_vacant(orbit, puzzle)));
    let given = Vec::from_iter(orbits.iter().filter(|orbit| !orbit.is_blank_in(puzzle.givens())));
    let lifted = Vec::from_iter(given.sample(rng, breadth.stems));
    let stems = Stem::each(run, lifted.iter().map(|it| without(puzzle, it.to_vec())).collect())?;
    let (mut found, mut ambiguous) = (Vec::new(), Vec::new());
    for (mut stem, &&orbit) in stems.into_iter().zip(&lifted) {
        if let Some(solved) = stem.solved() {
            found.push(solved);
        } else {
            let sites = blank.iter().copied().chain([orbit]).map(|site| &site[..]);
            stem.plan(sites, breadth.fillings_per_stem, rng);
            ambiguous.push(stem);
        }
    }
    found.extend(stem::unique_fillings(run, ambiguous)?);
    Ok(found)
}

/// Each puzzle without the orbits that it can spare, down to `floor` clues.
fn dug(
    run: &mut Run,
    puzzles: Vec<Solved>,
    orbits: &[Orbit],
    floor: usize,
    rng: &mut impl Rng,
) -> Result<Vec<Solved>, Stop> {
    let start = |(puzzle, solution): Solved| {
        let mut given = orbits.to_vec();
        given.retain(|orbit| !orbit.is_blank_in(puzzle.givens()));
        given.shuffle(rng);
        Dig::new(puzzle.givens().clone(), puzzle.with_givens(solution), given).down_to(floor)
    };
    let mut digs: Vec<_> = puzzles.into_iter().map(start).collect();
    Dig::finish_all(run, &mut digs, limits::GENERATE_PER_CLUE)?;
    Ok(digs.iter().map(|dig| (dig.puzzle(), dig.solved().givens().clone())).collect())
}

/// One change alone would too seldom leave one solution.
fn with_two_clues_changed(
    run: &mut Run,
    puzzle: &Puzzle,
    pattern: &Pattern,
    rng: &mut impl Rng,
) -> Result<Vec<Solved>, Stop> {
    let (breadth, cells) = (Breadth::of(puzzle), pattern.cells());
    let mut pairs: Vec<[Cell; 2]> =
        (0..breadth.stems).filter_map(|_| cells.sample_array(rng)).collect();
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.cold_sort();
    pairs.dedup();
    let mut stems = Stem::each(run, pairs.iter().map(|&pair| without(puzzle, pair)).collect())?;
    for (stem, pair) in stems.iter_mut().zip(&pairs) {
        stem.plan([&pair[..]].into_iter(), breadth.fillings_per_stem, rng);
    }
    stem::unique_fillings(run, stems)
}

/// The way down from a puzzle with several `solutions`. A count stops once it is far worse.
fn with_a_clue_changed(
    run: &mut Run,
    puzzle: &Puzzle,
    pattern: &Pattern,
    solutions: usize,
    rng: &mut impl Rng,
) -> Result<Vec<Neighbour>, Stop> {
    let breadth = Breadth::of(puzzle);
    let mut changed = Vec::new();
    for &cell in pattern.cells().sample(rng, breadth.stems) {
        let digits = without(puzzle, [cell]).candidates()[cell];
        let others = digits.into_iter().filter(|&digit| Some(digit) != puzzle.givens()[cell]);
        changed.extend(others.map(|digit| with(puzzle, [Candidate::new(cell, digit)])));
    }
    counted(run, changed, breadth.solutions.min(2 * solutions + 2))
}

/// Those of `puzzles` that are shown to have a solution.
fn counted(run: &mut Run, puzzles: Vec<Puzzle>, limit: usize) -> Result<Vec<Neighbour>, Stop> {
    let lists = solutions_of_each(run, &puzzles, limit)?;
    let neighbour = |(puzzle, list): (Puzzle, Option<Vec<Grid>>)| {
        Some(Neighbour { puzzle, solutions: list?.len() }).filter(|it| it.solutions > 0)
    };
    Ok(puzzles.into_iter().zip(lists).filter_map(neighbour).collect())
}
