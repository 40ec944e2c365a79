//! Diagnosis, minimizing and repair under random rules, against a list of every 4×4 solution.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::givens::{clue_count, without};
use super::*;
use crate::grid::rules::random;
use crate::grid::{Candidate, Cell, Digit, Grid, Puzzle, Shape};
use crate::solve::{Run, Solver};

/// A draft, and every full grid that keeps its rules.
struct Case {
    draft: Puzzle,
    grids: Vec<Grid>,
}

impl Case {
    fn solutions(&self, givens: &Grid) -> Vec<&Grid> {
        self.grids.iter().filter(|grid| givens_beyond(givens, grid).is_empty()).collect()
    }

    fn count_without(&self, givens: &Grid, cell: Cell) -> usize {
        self.solutions(without(&self.draft.with_givens(givens.clone()), [cell]).givens()).len()
    }
}

fn latin_squares(shape: Shape) -> Vec<Grid> {
    let mut squares = vec![Vec::<u8>::new()];
    for at in 0..16 {
        let mut longer = Vec::new();
        for square in &squares {
            let seen = || (0..at).filter(|other| other / 4 == at / 4 || other % 4 == at % 4);
            for number in (1..=4).filter(|&number| seen().all(|other| square[other] != number)) {
                longer.push([square, &[number][..]].concat());
            }
        }
        squares = longer;
    }
    squares.iter().map(|numbers| Grid::from_numbers(shape, numbers).unwrap()).collect()
}

/// Drafts taken from a solution if there is one, and then spoilt in up to two cells.
fn cases() -> impl Iterator<Item = Case> {
    let shape: Shape = "2x2".parse().unwrap();
    let squares = latin_squares(shape);
    (0..300).map(move |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let rules = random::rules(shape, rng);
        let grids: Vec<_> = squares.iter().filter(|grid| rules.hold(grid)).cloned().collect();
        let source = grids.choose(rng).or(squares.choose(rng)).unwrap();
        let mut givens = Grid::empty(shape);
        let (count, slips) = (rng.random_range(0..9), *[0, 0, 1, 2].choose(rng).unwrap());
        for cell in shape.cells().sample(rng, count) {
            givens.set(cell, source[cell]);
        }
        for cell in shape.cells().sample(rng, slips) {
            givens.set(cell, Some(Digit::from_index(rng.random_range(0..4))));
        }
        Case { draft: Puzzle::from(givens).with_rules(rules).unwrap(), grids }
    })
}

fn start() -> Run {
    Solver::new().start()
}

fn differing_cells(one: &Grid, other: &Grid) -> Vec<Cell> {
    givens_beyond(one, other).into_iter().map(Candidate::cell).collect()
}

#[test]
fn an_ambiguity_has_the_open_cells_and_a_true_swap() {
    let mut ambiguous = 0;
    for case in cases() {
        let (draft, solutions) = (&case.draft, case.solutions(case.draft.givens()));
        let Some(found) = Ambiguity::of(&mut start(), draft).unwrap() else {
            assert!(solutions.len() < 2, "{draft:?}");
            continue;
        };
        let varies = |&cell: &Cell| solutions.iter().any(|it| it[cell] != solutions[0][cell]);
        assert_eq!(found.open, Vec::from_iter(draft.shape().cells().filter(varies)), "{draft:?}");
        let swaps = |one| solutions.iter().any(|other| differing_cells(one, other) == found.swap);
        assert!(found.is_complete && !found.swap.is_empty(), "{draft:?}");
        assert!(solutions.iter().copied().any(swaps), "{draft:?}");
        ambiguous += 1;
    }
    assert!(ambiguous > 30, "{ambiguous}");
}

#[test]
fn a_conflict_is_minimal_and_is_empty_if_the_rules_are_to_blame() {
    let (mut of_rules, mut of_givens) = (0, 0);
    for case in cases().filter(|case| case.solutions(case.draft.givens()).is_empty()) {
        let draft = &case.draft;
        let conflict = Conflict::of(&mut start(), draft).unwrap().unwrap();
        let mut givens = Grid::empty(draft.shape());
        for given in &conflict.givens {
            givens.set(given.cell, Some(given.digit));
        }
        assert!(givens_beyond(&givens, draft.givens()).is_empty(), "{draft:?}");
        assert!(conflict.is_minimal && case.solutions(&givens).is_empty(), "{draft:?}");
        assert!(givens.filled().all(|it| case.count_without(&givens, it.cell) > 0), "{draft:?}");
        *if conflict.givens.is_empty() { &mut of_rules } else { &mut of_givens } += 1;
    }
    assert!(of_rules > 20 && of_givens > 20, "{of_rules} {of_givens}");
}

#[test]
fn the_redundant_clues_are_found_and_minimizing_leaves_none() {
    let mut unique = 0;
    for case in cases().filter(|case| case.solutions(case.draft.givens()).len() == 1) {
        let draft = &case.draft;
        let spare = |givens: &Grid| {
            Vec::from_iter(givens.filled().filter(|it| case.count_without(givens, it.cell) == 1))
        };
        assert_eq!(redundant(&mut start(), draft).unwrap(), spare(draft.givens()), "{draft:?}");
        assert_eq!(redundant_in_batch(&mut start(), draft), spare(draft.givens()), "{draft:?}");
        let made = minimize_each(&mut start(), &[draft], Symmetry::None, &Default::default())
            .unwrap()
            .remove(0)
            .unwrap();
        assert_eq!(case.solutions(&made.result), case.solutions(draft.givens()), "{draft:?}");
        assert!(made.is_proved && spare(&made.result).is_empty(), "{draft:?}");
        unique += 1;
    }
    assert!(unique > 20, "{unique}");
}

/// Whether `added` more clues can make `target` the only solution of what it keeps of the draft.
fn can_single_out(case: &Case, target: &Grid, added: usize) -> bool {
    let wrong = differing_cells(case.draft.givens(), target);
    let bit = |cell| 1 << target.shape().cell_index(cell);
    let others = case.solutions(without(&case.draft, wrong).givens()).into_iter();
    let swaps: Vec<u16> = others
        .filter(|&other| other != target)
        .map(|other| differing_cells(other, target).into_iter().map(bit).sum())
        .collect();
    let mut choices = (0..=u16::MAX).filter(|cells| cells.count_ones() as usize == added);
    choices.any(|cells| swaps.iter().all(|swap| swap & cells != 0))
}

#[test]
fn a_repair_takes_the_fewest_changes_unless_the_rules_have_no_solution() {
    for case in cases().take(100) {
        let draft = &case.draft;
        let Some(made) = repair(&mut start(), draft, &[]).unwrap() else {
            assert!(case.grids.is_empty(), "{draft:?}");
            continue;
        };
        assert!(made.is_proved && case.solutions(&made.result).len() == 1, "{draft:?}");
        let removed = |grid: &Grid| givens_beyond(draft.givens(), grid).len();
        let fewest = removed(&made.result);
        assert_eq!(case.grids.iter().map(removed).min(), Some(fewest), "{draft:?}");
        if let Some(fewer) = givens_beyond(&made.result, draft.givens()).len().checked_sub(1) {
            let mut targets = case.grids.iter().filter(|grid| removed(grid) == fewest);
            assert!(!targets.any(|target| can_single_out(&case, target, fewer)), "{draft:?}");
        }
    }
}

/// The kernel would take this for a plain 9×9, and keep far more clues.
#[test]
fn a_9x9_is_dug_and_repaired_under_its_rules() {
    let shape = Shape::classic();
    let rules = ["diagonals", "anti-king"].map(|rule| rule.parse().unwrap()).to_vec();
    let rules = crate::grid::Rules::new(shape, rules).unwrap();
    let empty = Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
    let full = empty.with_givens(start().first(&empty).unwrap().unwrap());
    let made = minimize_each(&mut start(), &[&full], Symmetry::None, &Default::default())
        .unwrap()
        .remove(0)
        .unwrap();
    let puzzle = empty.with_givens(made.result);
    assert_eq!(start().solutions(&puzzle, 2).unwrap(), [full.givens().clone()]);
    assert_eq!(redundant(&mut start(), &puzzle).unwrap(), []);

    let draft = without(&puzzle, puzzle.givens().filled().map(Candidate::cell).take(1));
    let repaired = repair(&mut start(), &draft, &[]).unwrap().unwrap().result;
    assert_eq!(clue_count(&repaired), clue_count(puzzle.givens()));
    assert_eq!(start().solutions(&empty.with_givens(repaired), 2).unwrap().len(), 1);
}

#[test]
fn a_large_dig_stays_within_its_total_and_keeps_one_solution() {
    use crate::search::{Effort, Tally};

    let empty = Puzzle::from(Grid::empty(Shape::new(3, 4).unwrap()));
    let full = start().first(&empty).unwrap().unwrap();
    for (nodes, is_enough) in [(50, false), (1_000_000, true)] {
        let orbits = super::symmetry::Orbit::all(full.shape(), &[]);
        let mut dig = super::dig::Dig::new(full.clone(), full.clone().into(), orbits);
        let (mut run, tally) = (start(), Tally::default());
        dig.finish_within(&mut run, Effort::nodes(nodes), &tally).unwrap();
        assert!(run.budget.work.nodes <= nodes && (100..=144).contains(&tally.read()));
        assert!(dig.is_minimal == is_enough && dig.clues < 100, "{}", dig.clues);
        assert_eq!(start().solutions(&dig.puzzle(), 2).unwrap().len(), 1);
    }
}
