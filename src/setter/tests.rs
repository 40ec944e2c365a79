//! A setter's work under random rules, against a list of every solution.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::givens::{clue_count, without};
use super::*;
use crate::base::budget::Effort;
use crate::base::progress::Progress;
use crate::grid::{Candidate, Cell, Digit, Grid, Marks, Shape};
use crate::puzzle::rules::random;
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::{Interval, Run, Solver, TrueCandidates, Weights};

/// A draft, and every full grid that keeps its rules.
struct DraftCase {
    draft: Puzzle,
    grids: Vec<Grid>,
}

impl DraftCase {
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
fn cases() -> impl Iterator<Item = DraftCase> {
    let shape: Shape = "2x2".parse().unwrap();
    let squares = latin_squares(shape);
    let plain = Vec::from_iter(squares.iter().filter(|it| Rules::default().hold(it)).cloned());
    (0..300).map(move |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let rules = match seed % 2 {
            0 => random::rules(shape, rng),
            _ => random::mix(plain.choose(rng).unwrap(), rng),
        };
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
        DraftCase { draft: Puzzle::from(givens).with_rules(rules).unwrap(), grids }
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
fn a_conflict_has_no_solution_and_gains_one_without_any_rule_or_given() {
    let (mut of_rules, mut of_givens, mut of_both) = (0, 0, 0);
    for case in cases().filter(|case| case.solutions(case.draft.givens()).is_empty()) {
        let draft = &case.draft;
        let Conflict { rules, givens, is_minimal } =
            Conflict::of(&mut start(), draft).unwrap().unwrap();
        let regions = Vec::from_iter(draft.rules().iter().filter(|it| is_regions(it)).cloned());
        let is_solvable = |rules: &[Rule], givens: &[Candidate]| {
            let others = draft.givens().filled().filter(|given| !givens.contains(given));
            let rules = draft.rules().enforcing(&[rules, &regions].concat());
            let part = without(draft, others.map(Candidate::cell)).with_rules(rules).unwrap();
            start().first(&part).unwrap().is_some()
        };
        assert!(is_minimal && !is_solvable(&rules, &givens), "{draft:?}");
        assert!(!rules.iter().any(is_regions), "{draft:?}");
        assert!(rules.iter().all(|it| is_solvable(&except(&rules, it), &givens)), "{draft:?}");
        assert!(givens.iter().all(|it| is_solvable(&rules, &except(&givens, it))), "{draft:?}");
        // The givens are at fault under all the rules, by a test that asks no engine.
        let keeps_givens = |grid: &Grid| givens.iter().all(|it| grid[it.cell] == Some(it.digit));
        assert!(!case.grids.iter().any(keeps_givens), "{draft:?}");
        match (rules.len(), givens.len()) {
            (_, 0) => of_rules += 1,
            (0, _) => of_givens += 1,
            _ => of_both += 1,
        }
    }
    assert!(of_rules.min(of_givens).min(of_both) > 5, "{of_rules} {of_givens} {of_both}");
}

fn is_regions(rule: &Rule) -> bool {
    rule.name() == "regions"
}

fn except<T: Clone + PartialEq>(all: &[T], one: &T) -> Vec<T> {
    all.iter().filter(|&other| other != one).cloned().collect()
}

#[test]
fn the_redundant_clues_and_rules_are_found_and_minimizing_leaves_no_such_clue() {
    let squares = latin_squares(Shape::new(2, 2).unwrap());
    let (mut unique, mut spare_rules) = (0, 0);
    for case in cases().filter(|case| case.solutions(case.draft.givens()).len() == 1) {
        let draft = &case.draft;
        let spare = |givens: &Grid| {
            Vec::from_iter(givens.filled().filter(|it| case.count_without(givens, it.cell) == 1))
        };
        let all = Vec::from_iter(draft.rules().iter().cloned());
        let can_go = |rule: &&Rule| {
            let others = Rules::new(draft.shape(), except(&all, rule)).unwrap();
            let fits = |grid: &&Grid| givens_beyond(draft.givens(), grid).is_empty();
            let solutions = squares.iter().filter(fits).filter(|grid| others.hold(grid));
            !is_regions(rule) && solutions.eq(case.solutions(draft.givens()))
        };
        let rules: Vec<_> = all.iter().filter(can_go).cloned().collect();
        spare_rules += rules.len();
        let expected = Redundancy { givens: spare(draft.givens()), rules };
        assert_eq!(Redundancy::of(&mut start(), draft).unwrap(), expected, "{draft:?}");
        assert_eq!(Redundancy::in_batch(&mut start(), draft).givens, expected.givens, "{draft:?}");
        let made = minimize_each(&mut start(), &[draft], Symmetry::None, &Default::default())
            .unwrap()
            .remove(0)
            .unwrap();
        assert_eq!(case.solutions(&made.result), case.solutions(draft.givens()), "{draft:?}");
        assert!(made.is_proved && spare(&made.result).is_empty(), "{draft:?}");
        unique += 1;
    }
    assert!(unique > 20 && spare_rules > 5, "{unique} {spare_rules}");
}

/// Whether `added` more clues can make `target` the only solution of what it keeps of the draft.
fn can_single_out(case: &DraftCase, target: &Grid, added: usize) -> bool {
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
    let rules = Rules::new(shape, rules).unwrap();
    let empty = Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
    let full = empty.with_givens(start().first(&empty).unwrap().unwrap());
    let made = minimize_each(&mut start(), &[&full], Symmetry::None, &Default::default())
        .unwrap()
        .remove(0)
        .unwrap();
    let puzzle = empty.with_givens(made.result);
    assert_eq!(start().solutions(&puzzle, 2).unwrap(), [full.givens().clone()]);
    assert_eq!(Redundancy::of(&mut start(), &puzzle).unwrap().givens, []);

    let draft = without(&puzzle, puzzle.givens().filled().map(Candidate::cell).take(1));
    let repaired = repair(&mut start(), &draft, &[]).unwrap().unwrap().result;
    assert_eq!(clue_count(&repaired), clue_count(puzzle.givens()));
    assert_eq!(start().solutions(&empty.with_givens(repaired), 2).unwrap().len(), 1);
}

#[test]
fn a_large_dig_stays_within_its_total_and_keeps_one_solution() {
    let empty = Puzzle::from(Grid::empty(Shape::new(3, 4).unwrap()));
    let full = start().first(&empty).unwrap().unwrap();
    for (nodes, is_enough) in [(50, false), (1_000_000, true)] {
        let orbits = super::symmetry::Orbit::all(full.shape(), &[]);
        let mut dig = super::dig::Dig::new(full.clone(), full.clone().into(), orbits);
        let (mut run, progress) = (start(), Progress::default());
        dig.finish_within(&mut run, Effort::nodes(nodes), &progress).unwrap();
        assert!(
            run.budget.work.nodes <= nodes && (100..=144).contains(&progress.count().saturated())
        );
        assert!(dig.is_minimal == is_enough && dig.clues < 100, "{}", dig.clues);
        assert_eq!(start().solutions(&dig.puzzle(), 2).unwrap().len(), 1);
    }
}

/// A 6×6 draft under rules that one of its grids mostly keeps, unless it has too many solutions to list.
fn draft_with_solutions(seed: u64, clues: usize, most: usize) -> Option<(Puzzle, Vec<Grid>)> {
    let (shape, rng) = (Shape::new(2, 3).unwrap(), &mut ChaCha8Rng::seed_from_u64(seed));
    let mut givens = Grid::empty(shape);
    for (cell, index) in shape.cells().sample(rng, 6).into_iter().zip(0..) {
        givens.set(cell, Some(Digit::from_index(index)));
    }
    let full = start().first(&givens.into()).unwrap()?;
    let ruled = Puzzle::from(full.clone()).with_rules(random::mix(&full, rng)).unwrap();
    let draft = without(&ruled, shape.cells().sample(rng, 36 - clues));
    let solutions = start().solutions(&draft, most).unwrap();
    (solutions.len() < most).then_some((draft, solutions))
}

#[test]
fn the_true_candidates_are_those_of_all_the_solutions() {
    let small = cases().take(100).map(|case| {
        let solutions = case.solutions(case.draft.givens()).into_iter().cloned().collect();
        (case.draft, solutions)
    });
    let mut searched = 0;
    for (draft, solutions) in
        small.chain((0..40).filter_map(|it| draft_with_solutions(it, 3, 3000)))
    {
        let expected = Marks::from_fn(draft.shape(), |cell| {
            solutions.iter().flat_map(|it| it[cell]).collect()
        });
        let mut found = TrueCandidates::new(&draft);
        found.settle(&mut start()).unwrap();
        assert_eq!((found.seen(), found.possible()), (&expected, &expected), "{draft:?}");
        searched += usize::from(solutions.len() > 256);

        let mut partial = TrueCandidates::new(&draft);
        start().within(Effort::nodes(100), |run| partial.settle(run)).unwrap();
        assert!(draft.shape().cells().all(|cell| partial.seen()[cell].is_subset(expected[cell])
            && expected[cell].is_subset(partial.possible()[cell])));
    }
    assert!(searched >= 3, "{searched}");
}

#[test]
fn an_interval_holds_the_count_about_as_often_as_it_claims() {
    let drafts = (0..).filter_map(|seed| draft_with_solutions(seed, 4, 2000));
    let (mut bounded, mut held) = (0, 0);
    for (draft, solutions) in drafts.filter(|(_, solutions)| solutions.len() > 50).take(10) {
        let count = (solutions.len() as f64).ln();
        for seed in 0..20 {
            let weights =
                Weights::sample(&mut start().budget, &draft, Effort::steps(3_000_000), seed)
                    .unwrap();
            if let Interval { low, high: Some(high), .. } = weights.interval(0) {
                bounded += 1;
                held += usize::from((low.ln()..=high.ln()).contains(&count));
            }
        }
    }
    assert!(bounded >= 150 && (93..=99).contains(&(100 * held / bounded)), "{held} of {bounded}");
}

#[test]
fn a_samurai_and_digits_from_zero_are_diagnosed() {
    for shape in [Shape::samurai(), Shape::classic().with_digits_from_zero().unwrap()] {
        let (mut random, run) = (ChaCha8Rng::seed_from_u64(1), &mut start());
        let full = run.first(&Grid::empty(shape).into()).unwrap().unwrap();
        let mut unique = Puzzle::from(full.clone());
        for cell in shape.cells().filter(|_| random.random_bool(0.8)) {
            let fewer = without(&unique, [cell]);
            if run.solutions(&fewer, 2).unwrap().len() == 1 {
                unique = fewer;
            }
        }
        let draft = without(&unique, shape.cells().filter(|cell| cell.row() < 2));

        let can_differ = |&cell: &Cell| {
            let mut marks = draft.candidates();
            marks.at_mut(cell).remove(full[cell].unwrap());
            draft.givens()[cell].is_none()
                && start().first(&draft.with_marks(marks)).unwrap().is_some()
        };
        let open: Vec<_> = shape.cells().filter(can_differ).collect();
        assert_eq!(Ambiguity::of(run, &draft).unwrap().unwrap().open, open);

        let is_needless = |given: &Candidate| {
            start().solutions(&without(&unique, [given.cell]), 2).unwrap().len() == 1
        };
        let needless: Vec<_> = unique.givens().filled().filter(is_needless).collect();
        assert_eq!(Redundancy::of(run, &unique).unwrap().givens, needless);

        let mut candidates = unique.candidates().candidates().collect::<Vec<_>>();
        candidates
            .retain(|it| unique.givens()[it.cell].is_none() && full[it.cell] != Some(it.digit));
        let mut spoilt = candidates.into_iter().map(|wrong| givens::with(&unique, [wrong]));
        let spoilt = spoilt.find(|puzzle| puzzle.clash().is_none()).unwrap();
        let conflict = Conflict::of(run, &spoilt).unwrap().unwrap();
        let core = givens::with(&Grid::empty(shape).into(), conflict.givens.iter().copied());
        assert!(conflict.is_minimal && run.first(&core).unwrap().is_none());
        assert!(run.first(&without(&core, [conflict.givens[0].cell])).unwrap().is_some());
    }
}
