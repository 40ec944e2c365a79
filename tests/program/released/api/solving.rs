//! Solving, rating, explaining and generating.

use std::ops::ControlFlow;
use std::time::Duration;

use xsolve::{
    Cancel, Difficulty, Engine, Explainer, Explanation, GenerateError, Generator, Goal, Grid, Item,
    Ladder, Level, Outcome, Puzzle, Rating, Shape, Solver, Step, Stop, Symmetry, Technique,
    Verdict,
};

use super::{SMALL, SMALL_SOLUTION, cancelled, parse, printed};
use crate::common::{CLASHING, EMPTY, UNWIND, UNWIND_SOLUTION};

const EMPTY_SMALL: &str = "................";

#[test]
fn every_engine_solves_checks_and_counts() {
    use Engine::{Auto, Bits, Cells, Dict, Learning, Links, Simd};
    for engine in [Auto, Dict, Simd, Links, Cells, Bits, Learning] {
        assert!(engine.accepts(Shape::classic()));
        assert_eq!(engine.accepts(parse(SMALL).shape()), engine != Simd);

        let solver = Solver::new().engine(engine).cancel(Cancel::default());
        let solution: Option<Grid> = solver.solve(&parse(UNWIND)).unwrap();
        assert_eq!(printed(solution), UNWIND_SOLUTION);
        assert_eq!(solver.solve(&parse(CLASHING)), Ok(None));
        let verdicts = [CLASHING, SMALL, EMPTY].map(|text| solver.check(&parse(text)).unwrap());
        assert_eq!(verdicts, [Verdict::NoSolution, Verdict::Unique, Verdict::Multiple]);
        let counts = [5, u64::MAX].map(|limit| solver.count(&parse(EMPTY_SMALL), limit));
        assert_eq!(counts, [Ok(5_u64), Ok(288)]);
    }
}

#[test]
fn a_visitor_sees_solutions_until_it_breaks() {
    // The visitor need not be `Send`.
    let (visits, mut seen) = (std::rc::Rc::new(3), Vec::new());
    let ended = Solver::default().for_each_solution(&parse(EMPTY_SMALL), |grid: &Grid| {
        seen.push(grid.filled().count());
        if seen.len() < *visits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((ended, seen), (Ok(()), vec![16; 3]));
}

#[test]
fn searches_stop_when_told_to() {
    let cancel = Cancel::new();
    assert!(!cancel.is_cancelled());
    cancel.clone().cancel();
    assert!(cancel.is_cancelled());

    let (empty, unwind) = (parse(EMPTY), parse(UNWIND));
    assert_eq!(Solver::new().cancel(cancel).count(&empty, 1 << 24), Err(Stop::Cancelled));
    assert_eq!(Solver::new().timeout(Duration::ZERO).count(&empty, 1 << 24), Err(Stop::Timeout));
    let hopeless = Generator::new(Shape::classic(), 1).clues(17..=17);
    assert_eq!(hopeless.clone().cancel(cancelled()).generate(1), Err(Stop::Cancelled.into()));
    let timed_out = hopeless.timeout(Duration::ZERO).generate(1);
    assert_eq!(timed_out, Err(GenerateError::Stopped(Stop::Timeout)));
}

#[test]
fn ratings() {
    const HARDEST: Difficulty = Difficulty::from_tenths(72);
    const TENTHS: u16 = HARDEST.tenths();
    assert_eq!((TENTHS, f64::from(HARDEST)), (72, 7.2));

    let rate = |text| Solver::new().rate(&parse(text)).unwrap();
    let rating: Rating = rate(UNWIND).unwrap();
    assert_eq!((rating.difficulty(), rating.level()), (HARDEST, Level::Expert));
    assert_eq!(printed([rating.pearl(), rating.diamond(), Difficulty::default()]), "1.5, 1.5, 0.0");
    assert_eq!(rating.hardest(), Some(Technique::MixedChain));
    assert_eq!(rating.to_string(), "ED=7.2/1.5/1.5");
    assert_eq!(rate(SMALL_SOLUTION).unwrap().hardest(), None);
    assert_eq!([EMPTY, CLASHING].map(rate), [None, None]);
}

#[test]
fn explanations_end_in_each_way() {
    let explain = |explainer: Explainer, text| explainer.explain(&parse(text));
    let solved: Explanation = explain(Explainer::default(), UNWIND);
    assert_eq!(solved.outcome(), Outcome::Solved);
    assert_eq!(Puzzle::from(solved.remaining()).to_string(), UNWIND_SOLUTION);
    assert!(solved.to_string().contains("r2c2"));

    let basics = Explainer::new().techniques("basics".parse().unwrap());
    assert_eq!(explain(basics, UNWIND).outcome(), Outcome::Stuck);
    assert_eq!(explain(Explainer::new(), EMPTY_SMALL).outcome(), Outcome::Multiple);
    let clash = explain(Explainer::new(), CLASHING);
    assert_eq!(clash.outcome(), Outcome::NoSolution);
    let last = clash.steps().last().unwrap();
    assert!(last.is_contradiction() && last.difficulty().is_none());
    assert_eq!(last.technique(), Technique::Contradiction);
}

#[test]
fn steps_and_goals() {
    assert_eq!(Goal::default(), Goal::Solution);
    let explain =
        |goal| Explainer::new().techniques(Ladder::se()).goal(goal).explain(&parse(UNWIND));
    let next = explain(Goal::Next);
    assert_eq!((next.outcome(), next.steps().len()), (Outcome::Partial, 1));
    let step: &Step = &next.steps()[0];
    assert_eq!(step.technique(), Technique::HiddenSingle);
    assert_eq!(step.difficulty(), Some(Difficulty::from_tenths(15)));
    assert_eq!(printed(step.placements()), "r2c2=3");
    assert!(step.eliminations().is_empty() && !step.is_contradiction());
    let &[Item::House(house, digit)] = step.premises() else { panic!("{step:?}") };
    assert_eq!(format!("{digit} in {house}"), "3 in column 2");

    let whole = explain(Goal::Solution);
    let removal = whole.steps().iter().find(|step| step.placements().is_empty()).unwrap();
    let why = explain(Goal::Why(removal.eliminations()[0]));
    assert_eq!((why.outcome(), why.steps().last()), (Outcome::Partial, Some(removal)));
}

#[test]
fn generated_puzzles_meet_the_request() {
    let generator = || Generator::new(Shape::classic(), 1_u64);
    let ratings = Difficulty::from_tenths(30)..=Difficulty::from_tenths(45);
    let rated = generator().symmetry(Symmetry::Rotate180).rating(ratings).generate(1_u64).unwrap();
    assert_eq!(
        rated.to_string(),
        ".41...8.963.9...17.........3..6...8.8.2.9.7.1.6...5..2.........91...6.344.3...97."
    );
    assert_eq!(generator().clues(30..=30).generate(1).unwrap().givens().filled().count(), 30);

    let puzzle = generator().needs(Ladder::from_iter([Technique::XyWing])).generate(1).unwrap();
    let outcome =
        |list: &str| Explainer::new().techniques(list.parse().unwrap()).explain(&puzzle).outcome();
    assert_eq!(["basics", "basics,xy-wing"].map(outcome), [Outcome::Stuck, Outcome::Solved]);
}

#[test]
fn impossible_requests_have_their_errors() {
    let generator = || Generator::new(Shape::classic(), 1);
    let too_few = generator().clues(1..=16).generate(1);
    assert!(matches!(too_few, Err(GenerateError::Clues { fewest: 17_usize, most: 81_usize, .. })));
    let no_pattern = generator().symmetry(Symmetry::Rotate90).clues(30..=31).generate(1);
    assert_eq!(no_pattern, Err(GenerateError::Pattern(Symmetry::Rotate90)));
    let too_hard = Difficulty::from_tenths(200)..=Difficulty::from_tenths(300);
    assert_eq!(generator().rating(too_hard).generate(1), Err(GenerateError::Rating));
}
