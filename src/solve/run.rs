//! The searches that share one budget, and the choice of engine for each.

use std::ops::{AddAssign, ControlFlow};
use std::time::Duration;

use smallvec::SmallVec;

use super::crowd::is_hopeless;
use super::propagate::Propagation;
use super::{Engine, Solver, Verdict};
use crate::base::budget::{Budget, Effort, Stop, Work};
use crate::base::counter::OnSolution;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::solve::fast9;
pub(crate) use crate::solve::fast9::BATCH;

/// The work that `dict` may spend on a lone 9×9 before the kernel takes over: about 1 ms.
const LONE_TRY: Effort = Effort::nodes(5_000);

/// With up to this many digits, a grid is done so soon that it is worth batching.
const SMALL_DIGITS: usize = 6;

/// Batches take no budget. A puzzle in one takes far less time than this.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// Which engines ran, and how much they did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub engines: SmallVec<[Engine; 8]>,
    pub work: Work,
}

impl Stats {
    pub(super) fn note(&mut self, engine: Engine) {
        if let Err(place) = self.engines.binary_search(&engine) {
            self.engines.insert(place, engine);
        }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        other.engines.into_iter().for_each(|engine| self.note(engine));
        self.work += other.work;
    }
}

/// The work on one puzzle, under one deadline.
pub(crate) struct Run {
    pub(super) engine: Engine,
    pub budget: Budget,
    pub(super) stats: Stats,
}

impl Solver {
    /// Starts the clock.
    pub(crate) fn start(&self) -> Run {
        let budget = Budget::new(self.timeout, self.cancel.clone());
        Run { engine: self.engine, budget, stats: Stats::default() }
    }

    /// Starts the clock, with `limit` as the timeout if the solver has none of its own.
    pub(crate) fn start_or_time(&self, limit: Option<Duration>) -> Run {
        Self { timeout: self.timeout.or(limit), ..self.clone() }.start()
    }

    /// Whether `puzzle` may go to [`Run::first_of_each`] and [`Run::count_each`].
    #[inline]
    pub(crate) fn can_batch(&self, puzzle: &Puzzle) -> bool {
        let is_small = self.engine == Engine::Auto
            && puzzle.shape().digit_count() <= SMALL_DIGITS
            && puzzle.is_classic();
        // A puzzle of pencil marks alone can take seconds.
        let is_in_time = |timeout| timeout >= BATCH_TIME && puzzle.marks().is_none();
        (is_for_kernel(self.engine, puzzle) || is_small) && self.timeout.is_none_or(is_in_time)
    }

    /// The engine that was asked for.
    pub(crate) fn requested(&self) -> Engine {
        self.engine
    }
}

#[inline]
fn is_for_kernel(requested: Engine, puzzle: &Puzzle) -> bool {
    matches!(requested, Engine::Auto | Engine::Simd) && fast9::accepts(puzzle)
}

impl Run {
    pub fn finish(mut self) -> Stats {
        self.stats.work += self.budget.work;
        self.stats
    }

    /// Runs `search` with at most `effort` more. Returns `None` if that was not enough.
    pub fn within<T>(
        &mut self,
        effort: Effort,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Self { engine, budget, stats } = self;
        budget.within(effort, |budget| {
            let (own_budget, own_stats) = (std::mem::take(budget), std::mem::take(stats));
            let mut inner = Self { engine: *engine, budget: own_budget, stats: own_stats };
            let result = search(&mut inner);
            (*budget, *stats) = (inner.budget, inner.stats);
            result
        })
    }

    /// Hands each solution to `visit`, until that breaks.
    pub fn visit(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        if is_for_kernel(self.engine, puzzle) {
            self.stats.note(Engine::Simd);
            return fast9::search(puzzle, &mut self.budget, visit);
        }
        if self.must_propagate(puzzle) {
            self.visit_by_propagation(puzzle, visit)
        } else if self.tries_propagation(puzzle) {
            self.propagate_or_hand_over(puzzle, visit)
        } else {
            self.visit_covers(puzzle, &mut |encoding, cover| visit(&encoding.decode(cover)))
        }
    }

    /// Calls `on_solution` for each solution, until that breaks. No grids are built.
    pub(super) fn note_each(
        &mut self,
        puzzle: &Puzzle,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        if is_for_kernel(self.engine, puzzle) {
            self.stats.note(Engine::Simd);
            return fast9::note_each(puzzle, &mut self.budget, on_solution);
        }
        if self.must_propagate(puzzle) {
            let Some(mut search) = self.start_propagation(puzzle)? else { return Ok(()) };
            search.note_each(&puzzle.candidates(), &mut self.budget, on_solution)
        } else if self.tries_propagation(puzzle) {
            self.propagate_or_hand_over(puzzle, &mut |_| on_solution())
        } else {
            self.visit_covers(puzzle, &mut |_, _| on_solution())
        }
    }

    /// A search by propagation, unless singles or a crowd show that `puzzle` has no solution.
    pub(super) fn start_propagation(
        &mut self,
        puzzle: &Puzzle,
    ) -> Result<Option<Propagation>, Stop> {
        self.stats.note(Engine::Propagation);
        let has_hope = !is_hopeless(puzzle.model(), puzzle.candidates());
        has_hope.then(|| Propagation::new(puzzle, &mut self.budget)).transpose()
    }

    /// Counts up to a small `limit` in `found`, which is a lower bound after a [`Stop`].
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64, found: &mut u64) -> Result<(), Stop> {
        *found = 0;
        if limit == 0 {
            return Ok(());
        }
        self.note_each(puzzle, &mut || {
            *found += 1;
            if *found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    pub fn verdict(&mut self, puzzle: &Puzzle) -> Result<Verdict, Stop> {
        let mut found = 0;
        self.count(puzzle, 2, &mut found).map(|()| Verdict::of_count(found))
    }

    pub fn first(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
        Ok(self.solutions(puzzle, 1)?.pop())
    }

    /// The first `limit` solutions, or all if there are fewer.
    pub fn solutions(&mut self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Grid>, Stop> {
        let mut solutions = Vec::new();
        self.visit(puzzle, &mut |solution| {
            solutions.push(solution.clone());
            if solutions.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(solutions)
    }

    /// A solution of a puzzle that is alone in its input. Even on a 9×9, `dict` has the first try.
    pub fn first_of_lone(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
        if self.engine == Engine::Auto && is_for_kernel(self.engine, puzzle) {
            let by_dict = self.within(LONE_TRY, |run| {
                run.engine = Engine::Dict;
                run.first(puzzle)
            })?;
            if let Some(first) = by_dict {
                return Ok(first);
            }
        }
        self.first(puzzle)
    }

    /// A solution of each puzzle. They must pass [`Solver::can_batch`].
    pub fn first_of_each(&mut self, puzzles: &[&Puzzle]) -> Vec<Option<Grid>> {
        self.answer_each(puzzles, fast9::solve_each, Self::first)
    }

    /// The first `limit` solutions of each puzzle. They must pass [`Solver::can_batch`].
    pub fn solutions_of_each(&mut self, puzzles: &[&Puzzle], limit: usize) -> Vec<Vec<Grid>> {
        self.answer_each(
            puzzles,
            |classic, work| fast9::list_each(classic, limit as u64, work),
            |run, small| run.solutions(small, limit),
        )
    }

    /// The count of each puzzle, up to a small limit. They must pass [`Solver::can_batch`].
    pub fn count_each(&mut self, puzzles: &[&Puzzle], limit: u64) -> Vec<u64> {
        self.answer_each(
            puzzles,
            |classic, work| fast9::count_each(classic, limit, work),
            |run, small| {
                let mut found = 0;
                run.count(small, limit, &mut found).map(|()| found)
            },
        )
    }

    /// Gives `kernel` a search of its own to do, and counts its work.
    pub fn in_kernel<T>(&mut self, kernel: impl FnOnce(&mut Work) -> T) -> T {
        self.stats.note(Engine::Simd);
        kernel(&mut self.budget.work)
    }

    /// Gives the 9×9 puzzles to `kernel` all at once, and the others to `single` in turn.
    fn answer_each<T>(
        &mut self,
        puzzles: &[&Puzzle],
        kernel: impl FnOnce(&[&Puzzle], &mut Work) -> Vec<T>,
        single: impl Fn(&mut Self, &Puzzle) -> Result<T, Stop>,
    ) -> Vec<T> {
        let classic = Shape::classic();
        let batch: Vec<_> = puzzles.iter().copied().filter(|it| it.shape() == classic).collect();
        let mut by_kernel = Vec::new();
        if !batch.is_empty() {
            by_kernel = self.in_kernel(|work| kernel(&batch, work));
        }
        if batch.len() == puzzles.len() {
            return by_kernel;
        }
        let (mut by_kernel, mut unlimited) = (by_kernel.into_iter(), Solver::new().start());
        let answer = |puzzle: &&Puzzle| {
            if puzzle.shape() == classic {
                by_kernel.next().expect("the kernel answers each of its puzzles")
            } else {
                single(&mut unlimited, puzzle).expect("a budget without limits stops nothing")
            }
        };
        let answers = puzzles.iter().map(answer).collect();
        self.stats += unlimited.finish();
        answers
    }
}
