//! The traits of each public type. The compiler checks them.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use xsolve::cover::{Problem, ProblemError};
use xsolve::{
    Cancel, Candidate, Cell, Difficulty, Digit, DigitSet, Engine, Explainer, Explanation,
    GenerateError, Generator, Goal, Grid, House, HouseKind, Item, Ladder, LadderError, Level,
    Marks, Outcome, ParseError, Puzzle, Rating, Shape, ShapeError, Solver, Step, Stop, Symmetry,
    Technique, Verdict,
};

/// Compiles only if each type has the bounds, and those that every public type has.
macro_rules! assert_bounds {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn has_bounds<T>()
            where
                T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static + $($bounds)+,
            {
            }
            $(has_bounds::<$type>();)+
        };
    };
}

assert_bounds!(Candidate, Cell, Digit => Copy + Ord + Hash + Debug + Display);
assert_bounds!(House, HouseKind, Level => Copy + Ord + Hash + Debug + Display);
assert_bounds!(Difficulty, Engine => Copy + Ord + Hash + Debug + Display + Default);
assert_bounds!(Item => Copy + Ord + Hash + Debug);
assert_bounds!(Rating, Shape, Technique => Copy + Eq + Hash + Debug + Display);
assert_bounds!(Symmetry => Copy + Eq + Hash + Debug + Display + Default);
assert_bounds!(DigitSet, Goal, Ladder => Copy + Eq + Hash + Debug + Default);
assert_bounds!(Verdict => Copy + Eq + Hash + Debug);
assert_bounds!(Outcome => Copy + Eq + Debug);
assert_bounds!(Grid, Puzzle => Eq + Hash + Debug + Display);
assert_bounds!(Marks => Eq + Hash + Debug);
assert_bounds!(Step => Eq + Debug);
assert_bounds!(Explanation => Debug + Display);
assert_bounds!(Cancel, Explainer, Solver, xsolve::cover::Solver => Debug + Default);
assert_bounds!(Generator, Problem<u8, char>, Problem<String, String, bool> => Debug);
assert_bounds!(GenerateError, ProblemError, ShapeError, Stop => Copy + Eq + Error);
assert_bounds!(LadderError, ParseError => Eq + Error);
assert_bounds!(<DigitSet as IntoIterator>::IntoIter => Iterator<Item = Digit>);
