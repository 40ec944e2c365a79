//! Explanations under random rules, and the outcomes that the limit on searching decides.

use std::collections::HashSet;

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::true_candidates::search_limit;
use super::{Explainer, Explanation, Goal, Outcome};
use crate::grid::{Digit, Grid, Shape};
use crate::logic::finders::Ladder;
use crate::logic::step::{Step, Technique};
use crate::proof::{Proof, first_fault};
use crate::puzzle::rules::random;
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::{Solver, Verdict};

/// A few digits of a solution under random rules. One puzzle in five also has a random digit.
fn random_variant(shape: Shape, random: &mut ChaCha8Rng) -> Puzzle {
    let rules = random::rules(shape, random);
    let blank = Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
    let mut givens = Grid::empty(shape);
    if let Some(solution) = Solver::new().solve(&blank).unwrap() {
        let count = random.random_range(shape.digit_count() - 2..2 * shape.digit_count());
        for given in solution.filled().sample(random, count) {
            givens.set(given.cell, Some(given.digit));
        }
    }
    if random.random_ratio(1, 5) {
        givens
            .set(shape.cells().choose(random).unwrap(), shape.digits().into_iter().choose(random));
    }
    blank.with_givens(givens)
}

#[track_caller]
fn assert_is_right(explanation: &Explanation) {
    let puzzle = &explanation.puzzle;
    let fault = first_fault(&Proof::from(explanation), &mut Solver::new().start());
    assert_eq!(fault, Ok(None), "{puzzle} {:?}\n{explanation}", puzzle.rules());
    let remaining = explanation.remaining();
    for solution in Solver::new().start().solutions(puzzle, 20).unwrap() {
        assert!(solution.filled().all(|it| remaining[it.cell].contains(it.digit)), "{explanation}");
    }
    if explanation.outcome == Outcome::Solved {
        assert!(puzzle.rules().hold(explanation.replay(|_, _| {}).placed()), "{explanation}");
    }
}

#[test]
fn every_step_and_outcome_is_right_under_random_rules() {
    let mut random = ChaCha8Rng::seed_from_u64(12);
    let shapes = [Shape::of_size(4), Shape::without_boxes(5), Shape::of_size(6)];
    let mut outcomes = Vec::new();
    for shape in shapes.map(Option::unwrap) {
        for ladder in ["default", "se"].repeat(40) {
            let puzzle = random_variant(shape, &mut random);
            let explainer = Explainer::new().techniques(ladder.parse().unwrap());
            let whole = explainer.explain(&puzzle);
            assert_is_right(&whole);
            let verdict = Solver::new().check(&puzzle).unwrap();
            match (verdict, whole.outcome) {
                (Verdict::Unique, Outcome::Solved)
                | (Verdict::Multiple, Outcome::Multiple)
                | (Verdict::NoSolution, Outcome::NoSolution) => {}
                // Chains do not follow the links within a distinct set.
                (Verdict::Unique, Outcome::Stuck) if !puzzle.model().distinct_sets().is_empty() => {
                }
                other => panic!("{other:?}\n{whole}"),
            }
            outcomes.push(whole.outcome);
            if let Some(&last) = whole.steps.iter().flat_map(|step| &step.placements).next_back() {
                assert_is_right(&explainer.goal(Goal::Why(last)).explain(&puzzle));
            }
        }
    }
    for outcome in [Outcome::Solved, Outcome::Multiple, Outcome::NoSolution] {
        assert!(outcomes.iter().filter(|&&it| it == outcome).count() > 10, "{outcome:?}");
    }
}

/// Rules of any kind that a random solution mostly keeps, and a few of its digits.
fn random_draft(shape: Shape, random: &mut ChaCha8Rng) -> Puzzle {
    let size = shape.digit_count();
    let full = seeded_puzzle(size, 100, random.random()).givens().clone();
    let mut rules = Vec::from_iter(random::mix(&full, random).iter().cloned());
    // Cages down the columns and along the rows, so that there are innies and outies.
    let mut free = Vec::from_iter(shape.cells());
    for _ in 0..random.random_range(0..2 * size) {
        let start = free[random.random_range(0..free.len())];
        let (down, right) = if random.random_bool(0.5) { (1, 0) } else { (0, 1) };
        let line = (0..random.random_range(2..=3))
            .map_while(|at| shape.cell(start.row() + at * down, start.column() + at * right));
        let cells = Vec::from_iter(line.take_while(|cell| free.contains(cell)));
        if cells.len() < free.len() {
            free.retain(|cell| !cells.contains(cell));
            let total = cells.iter().flat_map(|&cell| full[cell]).map(|it| i32::from(it.get()));
            rules.push(Rule::new("cage", &[total.sum()], &cells).unwrap());
        }
    }
    let (mut givens, count) = (Grid::empty(shape), random.random_range(0..size));
    full.filled().sample(random, count).iter().for_each(|it| givens.set(it.cell, Some(it.digit)));
    Puzzle::from(givens).with_rules(Rules::new(shape, rules).unwrap()).unwrap()
}

#[test]
fn each_step_on_a_random_draft_agrees_with_every_solution_and_can_be_told() {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let (mut used, mut with_several) = (HashSet::new(), 0);
    let mut drafts = Vec::from_iter(
        [4; 20].into_iter().chain([6; 25]).chain([9]).map(|it| (it, "basics,rules")),
    );
    // On grids this small, simpler techniques leave these nothing to do.
    drafts.extend([(6, "singles,partners,remainder,set-equivalence"); 12]);
    drafts.extend([(6, "naked-single,lettering"); 12]);
    for (size, list) in drafts {
        let explainer = Explainer::new().techniques(list.parse().unwrap());
        let puzzle = random_draft(Shape::of_size(size).unwrap(), &mut random);
        let whole = explainer.explain(&puzzle);
        assert_is_right(&whole);
        assert!(!whole.to_string().contains("So ."), "{whole}");
        used.extend(whole.steps.iter().map(|step| step.technique));
        with_several += usize::from(whole.verdict == Some(Verdict::Multiple));
        // A candidate that is in any solution at all must be left.
        let (start, left) = (puzzle.candidates(), whole.remaining());
        for gone in start.candidates().filter(|it| size < 9 && !left[it.cell].contains(it.digit)) {
            let mut givens = puzzle.givens().clone();
            givens.set(gone.cell, Some(gone.digit));
            assert_eq!(
                Solver::new().solve(&puzzle.with_givens(givens)),
                Ok(None),
                "{gone}\n{whole}"
            );
        }
        let last = whole.steps.iter().flat_map(|step| &step.placements).next_back();
        if let Some(&last) = last.filter(|_| size < 9) {
            assert_is_right(&explainer.clone().goal(Goal::Why(last)).explain(&puzzle));
            assert_is_right(&explainer.clone().shortest(true).explain(&puzzle));
            assert_is_right(&explainer.next_digit(&puzzle, None).0);
        }
    }
    assert!(with_several > 12, "{with_several}");
    // These need jigsaws or lines, and have drafts of their own.
    let elsewhere = [
        Technique::SumParity,
        Technique::Totals,
        Technique::Leftovers,
        Technique::SoleClass,
        Technique::ClassCount,
        Technique::ClassColouring,
    ];
    let mut of_rules =
        Technique::ALL.iter().filter(|it| it.needs_rules() && !elsewhere.contains(it));
    assert_eq!(of_rules.find(|it| !used.contains(it)), None);
}

#[test]
fn the_limit_on_searching_falls_with_the_size_and_has_no_cliff() {
    let shapes = Vec::from_iter((9..=Shape::MAX_SIZE).filter_map(Shape::without_boxes));
    for pair in shapes.windows(2) {
        let [smaller, larger] = [pair[0], pair[1]].map(|shape| search_limit(shape).in_steps());
        assert!(larger <= smaller && 10 * larger >= 7 * smaller, "{pair:?}");
    }
}

/// A patterned solution with its digits shuffled, of which `percent` of the cells are given.
fn seeded_puzzle(size: usize, percent: u32, seed: u64) -> Puzzle {
    let (shape, mut random) = (Shape::of_size(size).unwrap(), ChaCha8Rng::seed_from_u64(seed));
    let mut digits = Vec::<Digit>::from_iter(shape.digits());
    digits.shuffle(&mut random);
    let mut givens = Grid::empty(shape);
    for cell in shape.cells() {
        let shift = cell.row() * shape.box_columns() + cell.row() / shape.box_rows();
        if random.random_ratio(percent, 100) {
            givens.set(cell, Some(digits[(shift + cell.column()) % size]));
        }
    }
    givens.into()
}

/// A puzzle is `Multiple` only if its count finishes, and is known to be exhausted only if the search
/// for its true candidates does.
#[test]
fn the_limit_on_searching_decides_these_outcomes() {
    let singles = Explainer::new().techniques("singles".parse().unwrap());
    for (size, percent, outcome, is_exhausted) in [
        (16, 35, Outcome::Multiple, false),
        (25, 45, Outcome::Multiple, false),
        (36, 48, Outcome::Stuck, false),
        (36, 75, Outcome::Multiple, true),
    ] {
        let explanation = singles.explain(&seeded_puzzle(size, percent, 1));
        assert_eq!((explanation.outcome, explanation.is_exhausted), (outcome, is_exhausted));
    }
}

#[test]
fn a_solved_proof_must_keep_every_rule() {
    let puzzle: Puzzle = ".234341221434321".parse().unwrap();
    for (rule, is_kept) in [("sum 3 r1c1 r1c2", true), ("sum 4 r1c1 r1c2", false)] {
        let rules = Rules::new(puzzle.shape(), vec![rule.parse().unwrap()]).unwrap();
        let mut explanation = Explainer::new().explain(&puzzle);
        explanation.puzzle = puzzle.clone().with_rules(rules).unwrap();
        explanation.start = explanation.puzzle.clone();
        let fault = first_fault(&Proof::from(&explanation), &mut Solver::new().start());
        assert_eq!(fault.unwrap().is_none(), is_kept, "{rule}");
    }
}

#[test]
fn a_hint_is_no_longer_than_the_way_of_the_short_solution() {
    let explainer = Explainer::new().techniques(Ladder::all());
    let lengths = |steps: &[Step]| {
        [steps.len(), steps.iter().filter(|step| !step.technique.is_basic()).count()]
    };
    // The hint's own search finds a longer way in these two.
    let known = [
        "1.3.5..8..5.7..13.7...13.45..1.9.35.57.3.1....3.52...13.5.7.8.6..21.8573..7.359.4",
        "1234567894.....23669....14521..7856..3..6...77.6..4..23..7...28......97197.....5.",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(27);
    let seeded = Vec::from_iter((0..12).map(|_| minimal_puzzle(&mut random)));
    let mut advanced = 0;
    for puzzle in known.map(|it| it.parse().unwrap()).into_iter().chain(seeded) {
        let basics = Explainer::new().techniques("basics".parse().unwrap()).explain(&puzzle);
        let impasse = puzzle.with_givens(basics.replay(|_, _| {}).placed().clone());
        for start in [puzzle, impasse] {
            let short = explainer.clone().shortest(true).explain(&start).steps;
            let Some(last) = short.iter().position(|it| !it.placements.is_empty()) else {
                continue;
            };
            let hint = explainer.next_digit(&start, None).0;
            assert_is_right(&hint);
            let (own, most) = (lengths(&hint.steps), lengths(&short[..=last]));
            assert!(own[0] <= most[0] && own[1] <= most[1], "{own:?} against {most:?}\n{hint}");
            advanced += own[1];
        }
    }
    assert!(advanced > 10, "{advanced}");
}

/// A classic puzzle with one solution, and no clue to spare.
fn minimal_puzzle(random: &mut ChaCha8Rng) -> Puzzle {
    let shape = Shape::classic();
    let (mut givens, mut cells) = (Grid::empty(shape), Vec::from_iter(shape.cells()));
    cells.shuffle(random);
    for (index, &cell) in cells[..shape.digit_count()].iter().enumerate() {
        givens.set(cell, Some(Digit::from_index(index)));
    }
    let mut givens = Solver::new().solve(&Puzzle::from(givens)).unwrap().unwrap();
    for cell in cells {
        let mut fewer = givens.clone();
        fewer.set(cell, None);
        if Solver::new().start().verdict(&Puzzle::from(fewer.clone())) == Ok(Verdict::Unique) {
            givens = fewer;
        }
    }
    Puzzle::from(givens)
}

#[test]
fn the_way_in_passes_only_the_steps_that_it_does_not_need() {
    use Technique::{Bounds, Partners, SoleClass};
    let rules = "[Rules]\nwhisper r1c1 r1c2 r1c3 r1c4 r1c5\nthermo r9c1 r9c2 r9c3";
    let puzzle: Puzzle = format!(".......67{}\n{rules}", ".".repeat(72)).parse().unwrap();
    let explainer = Explainer::new().techniques("bounds,partners,sole-class".parse().unwrap());
    let mut steps = explainer.explain(&puzzle).steps;
    let opening = |steps: &[Step]| [0, 1, 2].map(|at| steps[at].technique);
    assert_eq!(opening(&steps), [Bounds, Partners, SoleClass]);
    crate::logic::finders::shortest::open_with_way_in(&puzzle, &mut steps);
    assert_eq!(opening(&steps), [Partners, SoleClass, Bounds]);
    crate::proof::assert_valid(&puzzle, &steps);
}
