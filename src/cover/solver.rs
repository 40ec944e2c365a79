//! The public way to search a [`Problem`].

use std::ops::ControlFlow;
use std::time::Duration;

use super::{MatrixSearch, Problem};
use crate::base::budget::{Budget, Cancel, Stop};
use crate::base::count::Count;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::shard::Shard;

/// Solves cover problems. Without a timeout or a [`Cancel`], it never fails.
///
/// A solution is the labels of its options, in the order in which those were added.
///
/// ```
/// use xsolve::Engine;
/// use xsolve::cover::{Problem, Solver};
///
/// // The ways to pair off six players.
/// let mut problem = Problem::new(0..6);
/// for high in 0..6 {
///     for low in 0..high {
///         problem.add_option((low, high), [low, high])?;
///     }
/// }
/// let solver = Solver::new().engine(Engine::Links).threads(2);
/// assert_eq!(solver.count(&problem, u128::MAX)?, 15);
/// assert_eq!(solver.solve(&problem)?.map(|pairs| pairs.len()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    simplifies: Option<bool>,
    threads: usize,
    shard: Shard,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
}

impl Solver {
    /// A solver that picks its own engine, runs on the calling thread, and has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses `engine`. [`Engine::Simd`] and [`Engine::Propagation`] are for sudokus alone, and here
    /// mean [`Engine::Auto`].
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Simplifies each problem as far as it can before the search, or not at all. By default,
    /// [`Engine::Auto`] does so briefly, and no other engine does. The solutions are the same.
    #[must_use]
    pub fn simplify(self, simplifies: bool) -> Self {
        Self { simplifies: Some(simplifies), ..self }
    }

    /// Lets a [`count`](Self::count) use this many threads. The calling thread is always one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Makes a [`count`](Self::count) search only this share of the tree. The counts of all the
    /// shares add up, if they come from the same release and settings, whatever their threads.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Gives each call this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Lets `cancel` stop each call.
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// A solution, if there is any.
    pub fn solve<'p, I, O, C>(
        &self,
        problem: &'p Problem<I, O, C>,
    ) -> Result<Option<Vec<&'p O>>, Stop> {
        let mut first = None;
        let searched = self.for_each_solution(problem, |solution| {
            first = Some(solution.to_vec());
            ControlFlow::Break(())
        });
        searched.map(|()| first)
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count<I, O, C>(&self, problem: &Problem<I, O, C>, limit: u128) -> Result<u128, Stop> {
        let counter = Counter::new(Some(limit));
        self.start().count_into(problem.matrix(), &counter).map(|()| counter.total().saturated())
    }

    /// The number of solutions, however large. It uses the threads and the shard as
    /// [`count`](Self::count) does.
    ///
    /// ```
    /// use xsolve::cover::{Problem, Solver};
    ///
    /// let mut digits = Problem::new(0..50);
    /// for option in 0..500 {
    ///     digits.add_option(option % 10, [option / 10])?;
    /// }
    /// assert_eq!(Solver::new().count_all(&digits)?.to_string(), format!("1{}", "0".repeat(50)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_all<I, O, C>(&self, problem: &Problem<I, O, C>) -> Result<Count, Stop> {
        let counter = Counter::new(None);
        self.start().count_into(problem.matrix(), &counter).map(|()| counter.total())
    }

    /// Hands each solution to `visit`, on the calling thread, until that breaks.
    pub fn for_each_solution<'p, I, O, C>(
        &self,
        problem: &'p Problem<I, O, C>,
        mut visit: impl FnMut(&[&'p O]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let (mut sorted, mut labels) = (Vec::new(), Vec::new());
        self.start().visit(problem.matrix(), &mut |options| {
            options.clone_into(&mut sorted);
            sorted.sort_unstable();
            labels.clear();
            labels.extend(sorted.iter().map(|&option| problem.label(option)));
            visit(&labels)
        })
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> MatrixSearch {
        let search = MatrixSearch::new(self.engine, Budget::new(self.timeout, self.cancel.clone()));
        MatrixSearch {
            simplifies: self.simplifies,
            threads: self.threads.max(1),
            shard: self.shard,
            ..search
        }
    }
}

impl<I, O, C> Problem<I, O, C> {
    /// Every solution, each as its labels in the order of adding. A [`Solver`] can do more.
    pub fn solutions(&self) -> Vec<Vec<&O>> {
        let mut solutions = Vec::new();
        let searched = Solver::new().for_each_solution(self, |solution| {
            solutions.push(solution.to_vec());
            ControlFlow::Continue(())
        });
        searched.expect("the solver has no limit");
        solutions
    }
}
