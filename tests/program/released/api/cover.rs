//! The `cover` module.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use xsolve::cover::{Problem, ProblemError, Solver};
use xsolve::{Engine, Stop};

use super::cancelled;

/// An item or a colour with no more traits than a problem asks for.
#[derive(PartialEq, Eq, Hash)]
struct Name(Rc<str>);

/// A label with no traits at all, not even `Send`.
struct Label(Rc<str>);

/// Rooks on a board of this size, which have as many solutions as its factorial.
fn rooks(size: u8) -> Problem<u8, (u8, u8)> {
    let mut problem = Problem::new(0..2 * size);
    for row in 0..size {
        for column in 0..size {
            problem.add_option((row, column), [row, size + column]).unwrap();
        }
    }
    problem
}

#[test]
fn a_problem_takes_colours_and_refuses_bad_options() {
    let (name, label) = (|it: &str| Name(it.into()), |it: &str| Label(it.into()));
    let mut problem: Problem<Name, Label, Name> =
        Problem::with_colours(["read", "sleep"].map(name));
    problem.add_secondary([name("lamp")]).unwrap();
    for (option, item, lamp) in
        [("book", "read", "on"), ("braille", "read", "off"), ("nap", "sleep", "off")]
    {
        problem
            .add_coloured_option(label(option), [name(item)], [(name("lamp"), name(lamp))])
            .unwrap();
    }

    assert_eq!(problem.add_secondary([name("read")]), Err(ProblemError::AlreadyPrimary));
    assert_eq!(problem.add_option(label(""), [name("eat")]), Err(ProblemError::UnknownItem));
    let repeated = problem.add_option(label(""), [name("read"), name("read")]);
    assert_eq!(repeated, Err(ProblemError::RepeatedItem));
    let coloured = problem.add_coloured_option(label(""), [], [(name("read"), name("on"))]);
    assert_eq!(coloured, Err(ProblemError::ColouredPrimary));

    let solutions: Vec<Vec<&Label>> = problem.solutions();
    assert_eq!(Vec::from_iter(solutions.concat().iter().map(|it| &*it.0)), ["braille", "nap"]);
    assert_eq!(Solver::new().threads(2).count(&problem, u128::MAX), Ok(1_u128));
}

#[test]
fn every_engine_solves_counts_and_visits() {
    use Engine::{Auto, Bits, Cells, Dict, Learning, Links, Simd};
    let (one, five) = (rooks(1), rooks(5));
    for engine in [Auto, Dict, Simd, Links, Cells, Bits, Learning] {
        for (simplifies, threads) in [(false, 1_usize), (true, 2)] {
            let solver = Solver::default().engine(engine).simplify(simplifies).threads(threads);
            assert_eq!(solver.solve(&one), Ok(Some(vec![&(0, 0)])));
            assert_eq!(solver.solve(&Problem::<u8, ()>::new([1])), Ok(None));
            assert_eq!([7, u128::MAX].map(|limit| solver.count(&five, limit)), [Ok(7), Ok(120)]);

            // The labels outlive the visit, and come in the order of adding.
            let mut seen: Vec<Vec<&(u8, u8)>> = Vec::new();
            let ended = solver.for_each_solution(&five, |labels| {
                seen.push(labels.to_vec());
                if seen.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!((ended, seen.len()), (Ok(()), 3));
            assert!(seen.iter().all(|labels| labels.len() == 5 && labels.is_sorted()));
        }
    }
}

#[test]
fn a_count_stops_when_told_to() {
    let count = |solver: Solver| solver.engine(Engine::Links).count(&rooks(10), u128::MAX);
    assert_eq!(count(Solver::new().timeout(Duration::ZERO)), Err(Stop::Timeout));
    assert_eq!(count(Solver::new().cancel(cancelled())), Err(Stop::Cancelled));
}
