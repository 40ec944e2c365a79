//! One search of a matrix: the simplifier, then the engine that was asked for.

use super::components::components;
use super::count::{EngineFn, SplitCount};
use super::race::Race;
use super::setup::Setup;
use super::simplify::{Simplified, simplify};
use super::walk::{Walk, WalkEvent, WalkGoal};
use super::{Matrix, Ranking, Visitor, cheapest, dict, learning, slack};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::base::progress::Progress;
use crate::base::shard::Shard;

/// Unasked, the simplifier takes at most this many steps for each entry, and for a small problem.
const STEPS_PER_ENTRY: u64 = 4;
const FEWEST_STEPS: u64 = 1 << 18;

/// Hands each solution of `matrix` to `visit`, until that breaks.
pub(crate) fn search(
    engine: Engine,
    matrix: &Matrix,
    budget: &mut Budget,
    visit: &mut Visitor,
) -> Result<(), Stop> {
    let mut search = MatrixSearch::new(engine, std::mem::take(budget));
    let searched = search.visit(matrix, visit);
    *budget = search.budget;
    searched
}

pub(crate) struct MatrixSearch {
    pub engine: Engine,
    /// Whether to simplify first. If this is not said, `Auto` does so briefly, and no other engine.
    pub simplifies: Option<bool>,
    /// These two are for a count.
    pub threads: usize,
    pub shard: Shard,
    pub budget: Budget,
    /// Shows how far a visit of the solutions has come. A count shows that in its counter.
    pub progress: Progress,
    /// The engines that have run.
    pub engines: Vec<Engine>,
}

impl MatrixSearch {
    pub fn new(engine: Engine, budget: Budget) -> Self {
        Self {
            engine: if engine.needs_grid() { Engine::Auto } else { engine },
            simplifies: None,
            threads: 1,
            shard: Shard::WHOLE,
            budget,
            progress: Progress::new(),
            engines: Vec::new(),
        }
    }

    /// Refuses an engine or a simplification that was asked for, and cannot do the search.
    pub fn admit(&self, matrix: &Matrix, seeks_cheapest: bool) -> Result<(), Stop> {
        let has_multiplicities = matrix.has_multiplicities();
        match self.engine {
            _ if has_multiplicities && self.simplifies == Some(true) => Err(Stop::Simplification),
            Engine::Auto | Engine::Bits => Ok(()),
            engine if has_multiplicities || seeks_cheapest => Err(Stop::Engine(engine)),
            _ => Ok(()),
        }
    }

    /// Fills `ranking` with the cheapest solutions. Options beyond the end of `costs` cost nothing.
    pub fn cheapest(
        &mut self,
        matrix: &Matrix,
        costs: &[u64],
        ranking: &mut Ranking,
    ) -> Result<(), Stop> {
        self.admit(matrix, true)?;
        self.engines.push(Engine::Bits);
        let Simplified { matrix, options, .. } =
            self.simplified(matrix)?.unwrap_or_else(|| Simplified::unchanged(matrix));
        let costs = options.iter().map(|it| costs.get(it.index()).copied().unwrap_or(0));
        let searched = cheapest::search(&matrix, &Vec::from_iter(costs), ranking, &mut self.budget);
        let solutions = std::mem::take(&mut ranking.solutions).into_iter();
        ranking.solutions.extend(solutions.map(|(cost, chosen)| {
            (cost, chosen.into_iter().map(|option| options[option.index()]).collect())
        }));
        searched
    }

    /// Hands each solution to `visit`, in the options of `matrix`, until that breaks.
    pub fn visit(&mut self, matrix: &Matrix, visit: &mut Visitor) -> Result<(), Stop> {
        self.admit(matrix, false)?;
        if matrix.has_multiplicities() {
            return self.visit_as_given(matrix, &mut *slack::with_real_options(visit));
        }
        let Some(Simplified { matrix, options, .. }) = self.simplified(matrix)? else {
            return self.visit_as_given(matrix, visit);
        };
        let mut originals = Vec::new();
        self.visit_as_given(&matrix, &mut |solution| {
            originals.clear();
            originals.extend(solution.iter().map(|option| options[option.index()]));
            visit(&originals)
        })
    }

    /// Counts solutions into `counter`, which is at zero.
    pub fn count_into(&mut self, matrix: &Matrix, counter: &Counter) -> Result<(), Stop> {
        self.admit(matrix, false)?;
        if counter.is_full() {
            return Ok(());
        }
        let simplified = self.simplified(matrix)?;
        let matrix = simplified.as_ref().map_or(matrix, |simplified| &simplified.matrix);
        if self.engine == Engine::Auto
            && let Some(components) = components(matrix)
        {
            return self.count_product(&components, counter);
        }
        self.count_connected(matrix, self.shard, counter)
    }

    /// Counts `matrix` as it is, in one search tree.
    pub(super) fn count_connected(
        &mut self,
        matrix: &Matrix,
        shard: Shard,
        counter: &Counter,
    ) -> Result<(), Stop> {
        let Self { engine, threads, .. } = *self;
        let count = SplitCount { threads, shard, counter };
        if let Some(search) = self_contained(engine) {
            self.engines.push(engine);
            return count.by_parts(matrix, search, &mut self.budget);
        }
        let setup = Setup::for_count(engine, matrix, counter.limit(), &mut self.budget)?;
        // `learning` cannot count one shard alone.
        let mut race = self.race(matrix).filter(|_| shard.is_whole());
        let searched = count.by_walking(&setup, race.as_mut(), &mut self.budget);
        self.note_engines(&setup, race);
        searched
    }

    fn visit_as_given(&mut self, matrix: &Matrix, visit: &mut Visitor) -> Result<(), Stop> {
        if let Some(search) = self_contained(self.engine) {
            self.engines.push(self.engine);
            return search(matrix, &mut self.budget, visit);
        }
        let setup = Setup::new(self.engine, matrix, &mut self.budget)?;
        let mut race = self.race(matrix);
        let walk = setup.walk(WalkGoal::Solutions, None, &mut self.budget);
        let searched = walk.and_then(|mut walk| self.follow(&mut *walk, &mut race, visit));
        self.note_engines(&setup, race);
        searched
    }

    fn follow(
        &mut self,
        walk: &mut dyn Walk,
        race: &mut Option<Race>,
        visit: &mut Visitor,
    ) -> Result<(), Stop> {
        loop {
            let flow = match walk.next(None, &mut self.budget)? {
                WalkEvent::Arrival if race.as_mut().is_some_and(|race| !race.admits(walk)) => {
                    continue;
                }
                WalkEvent::Arrival => visit(walk.path()),
                WalkEvent::Pause => {
                    self.progress.reach(walk.fraction());
                    let Some(race) = race else { continue };
                    race.visit(walk, &mut self.budget, visit)?
                }
                WalkEvent::End => return Ok(()),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    fn race<'m>(&self, matrix: &'m Matrix) -> Option<Race<'m>> {
        (self.engine == Engine::Auto && !matrix.has_multiplicities()).then(|| Race::new(matrix))
    }

    fn note_engines(&mut self, setup: &Setup, race: Option<Race>) {
        let learning = race.is_some_and(|race| race.has_run).then_some(Engine::Learning);
        for engine in [setup.engine].into_iter().chain(learning) {
            if !self.engines.contains(&engine) {
                self.engines.push(engine);
            }
        }
    }

    fn simplified(&mut self, matrix: &Matrix) -> Result<Option<Simplified>, Stop> {
        let effort = match self.simplifies {
            Some(true) => Effort::UNLIMITED,
            None if self.engine == Engine::Auto && !matrix.has_multiplicities() => {
                Effort::steps(FEWEST_STEPS.max(STEPS_PER_ENTRY * matrix.entry_count() as u64))
            }
            _ => return Ok(None),
        };
        simplify(matrix, effort, &mut self.budget).map(Some)
    }
}

fn self_contained(engine: Engine) -> Option<EngineFn> {
    match engine {
        Engine::Dict => Some(dict::search),
        Engine::Learning => Some(learning::search),
        _ => None,
    }
}
