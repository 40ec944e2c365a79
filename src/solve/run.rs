//! The searches that share one budget, and the choice of engine for each.

use std::ops::{AddAssign, ControlFlow};
use std::time::Duration;

use smallvec::SmallVec;

use super::{Engine, Solver, Verdict};
use crate::cover::dict;
use crate::encode::Encoding;
use crate::fast9;
pub(crate) use crate::fast9::BATCH;
use crate::grid::{Grid, Puzzle, Shape};
use crate::search::{Budget, Stop, Work};

/// The nodes that `dict` may spend on a lone 9×9 before the kernel takes over: about 1 ms.
const LONE_NODES: u64 = 5_000;

/// The kernel's batches take no budget. A puzzle in one takes far less time than this.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// Which engines ran, and how much they did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub engines: SmallVec<[Engine; 8]>,
    pub work: Work,
}

impl Stats {
    fn note(&mut self, engine: Engine) {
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
    engine: Engine,
    pub budget: Budget,
    stats: Stats,
}

impl Solver {
    /// Starts the clock.
    pub(crate) fn start(&self) -> Run {
        let budget = Budget::new(self.timeout, self.cancel.clone());
        Run { engine: self.engine, budget, stats: Stats::default() }
    }

    /// Whether `puzzle` may go to [`Run::first_of_each`] and [`Run::count_each`].
    #[inline]
    pub(crate) fn can_batch(&self, puzzle: &Puzzle) -> bool {
        choose(self.engine, puzzle.shape()) == Engine::Simd
            && self.timeout.is_none_or(|timeout| timeout >= BATCH_TIME)
    }

    /// The engine that was asked for.
    pub(crate) fn requested(&self) -> Engine {
        self.engine
    }
}

#[inline]
fn choose(requested: Engine, shape: Shape) -> Engine {
    match requested {
        Engine::Auto | Engine::Simd if shape == Shape::classic() => Engine::Simd,
        _ => Engine::Dict,
    }
}

impl Run {
    pub fn finish(mut self) -> Stats {
        self.stats.work += self.budget.work;
        self.stats
    }

    /// Runs `search` with at most `nodes` further nodes.
    pub fn with_nodes<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let Self { engine, budget, stats } = self;
        budget.with_nodes(nodes, |budget| {
            let mut inner =
                Self { engine: *engine, budget: budget.clone(), stats: Stats::default() };
            let result = search(&mut inner);
            *budget = inner.budget;
            *stats += inner.stats;
            result
        })
    }

    /// Hands each solution to `visit`, until that breaks.
    pub fn visit(
        &mut self,
        puzzle: &Puzzle,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        if self.enlist(puzzle) == Engine::Simd {
            return fast9::search(puzzle, &mut self.budget, visit);
        }
        let encoding = Encoding::new(&puzzle.candidates());
        dict::search(encoding.matrix(), &mut self.budget, &mut |cover| {
            visit(&encoding.decode(cover))
        })
    }

    /// Counts solutions up to `limit` in `found`, which is a lower bound after a [`Stop`].
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64, found: &mut u64) -> Result<(), Stop> {
        *found = 0;
        if limit == 0 {
            return Ok(());
        }
        if self.enlist(puzzle) == Engine::Simd {
            return fast9::count(puzzle, limit, found, &mut self.budget);
        }
        dict::search(Encoding::new(&puzzle.candidates()).matrix(), &mut self.budget, &mut |_| {
            *found += 1;
            if *found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    pub fn verdict(&mut self, puzzle: &Puzzle) -> Result<Verdict, Stop> {
        let mut found = 0;
        self.count(puzzle, 2, &mut found).map(|()| Verdict::of_count(found))
    }

    pub fn first(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
        let mut first = None;
        let searched = self.visit(puzzle, &mut |solution| {
            first = Some(solution.clone());
            ControlFlow::Break(())
        });
        searched.map(|()| first)
    }

    /// A solution of the only puzzle in its input. There the core has the first try at a 9×9 too.
    pub fn first_of_lone(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
        if self.engine == Engine::Auto && puzzle.shape() == Shape::classic() {
            let by_core = self.with_nodes(LONE_NODES, |run| {
                run.engine = Engine::Dict;
                run.first(puzzle)
            });
            if by_core != Err(Stop::OutOfNodes) {
                return by_core;
            }
        }
        self.first(puzzle)
    }

    /// A solution of each puzzle. They must pass [`Solver::can_batch`].
    pub fn first_of_each(&mut self, puzzles: &[&Puzzle]) -> Vec<Option<Grid>> {
        self.stats.note(Engine::Simd);
        fast9::solve_each(puzzles, &mut self.budget.work)
    }

    /// The count of each puzzle, up to a small limit. They must pass [`Solver::can_batch`].
    pub fn count_each(&mut self, puzzles: &[&Puzzle], limit: u64) -> Vec<u64> {
        self.stats.note(Engine::Simd);
        fast9::count_each(puzzles, limit, &mut self.budget.work)
    }

    fn enlist(&mut self, puzzle: &Puzzle) -> Engine {
        let engine = choose(self.engine, puzzle.shape());
        self.stats.note(engine);
        engine
    }
}
