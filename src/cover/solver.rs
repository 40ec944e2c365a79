//! The public way to search a [`Problem`].

use std::ops::ControlFlow;
use std::time::Duration;

use super::{MatrixSearch, OptionId, Problem, Ranking};
use crate::base::budget::{Budget, Cancel, Stop};
use crate::base::count::Count;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::shard::Shard;

/// Solves cover problems. It fails only after a timeout or a [`Cancel`], or if it is asked for an
/// engine or a simplification that cannot take the problem.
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

    /// The `wanted` cheapest solutions, or all if there are fewer. After a timeout they are the best
    /// so far.
    ///
    /// ```
    /// use xsolve::cover::{Problem, Solver};
    ///
    /// let mut rota = Problem::new(["Monday"]);
    /// rota.set_multiplicity(&"Monday", 2..=3)?;
    /// for (person, wage) in [("A", 90), ("B", 70), ("C", 80)] {
    ///     rota.add_option(person, ["Monday"])?;
    ///     rota.add_cost(wage)?;
    /// }
    /// let cheapest = Solver::new().cheapest(&rota, 1)?;
    /// assert_eq!(cheapest.solutions, [(150, vec![&"B", &"C"])]);
    /// assert_eq!(cheapest.bound, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest<'p, I, O, C>(
        &self,
        problem: &'p Problem<I, O, C>,
        wanted: usize,
    ) -> Result<Cheapest<'p, O>, Stop> {
        let (mut search, mut ranking) = (self.start(), Ranking::new(wanted));
        search.admit(problem.matrix(), true)?;
        let searched = search.cheapest(problem.matrix(), &problem.costs(), &mut ranking);
        let labelled = |(cost, options): (u64, Vec<OptionId>)| {
            (cost, options.into_iter().map(|option| problem.label(option)).collect())
        };
        let bound = searched.is_err().then_some(ranking.bound);
        Ok(Cheapest { solutions: ranking.solutions.into_iter().map(labelled).collect(), bound })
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

/// What [`Solver::cheapest`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest<'p, O> {
    /// The cost and the labels of each solution, from the cheapest up.
    pub solutions: Vec<(u64, Vec<&'p O>)>,
    /// If the search was stopped before its end: no other solution costs less than this.
    pub bound: Option<u64>,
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
