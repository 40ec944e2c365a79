//! One search of a matrix: the simplifier, then the engine that was asked for.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::count::Count;
use super::rival::Rival;
use super::setup::Setup;
use super::simplify::{Simplified, simplify};
use super::walk::{Event, Goal, Walk};
use super::{Matrix, Progress, Share, Visitor, dict, learning};
use crate::engine::Engine;
use crate::search::{Budget, Stop};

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
    let mut run = Run::new(engine, std::mem::take(budget));
    let searched = run.visit(matrix, visit);
    *budget = run.budget;
    searched
}

pub(crate) struct Run {
    pub engine: Engine,
    /// Whether to simplify first. If this is not said, `Auto` does so briefly, and no other engine.
    pub simplifies: Option<bool>,
    /// These two are for a count.
    pub threads: usize,
    pub share: Share,
    pub budget: Budget,
    pub progress: Arc<Progress>,
    /// The engines that have run.
    pub engines: Vec<Engine>,
}

impl Run {
    pub fn new(engine: Engine, budget: Budget) -> Self {
        Self {
            engine: if engine == Engine::Simd { Engine::Auto } else { engine },
            simplifies: None,
            threads: 1,
            share: Share::WHOLE,
            budget,
            progress: Arc::default(),
            engines: Vec::new(),
        }
    }

    /// Hands each solution to `visit`, in the options of `matrix`, until that breaks.
    pub fn visit(&mut self, matrix: &Matrix, visit: &mut Visitor) -> Result<(), Stop> {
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

    /// Counts solutions up to `limit` in `progress`. After a [`Stop`], that has a lower bound.
    pub fn count(&mut self, matrix: &Matrix, limit: u128) -> Result<(), Stop> {
        if limit == 0 {
            return Ok(());
        }
        let simplified = self.simplified(matrix)?;
        let matrix = simplified.as_ref().map_or(matrix, |simplified| &simplified.matrix);
        let Self { engine, threads, share, .. } = *self;
        let count = Count { limit, threads, share, progress: &self.progress };
        if let Some(search) = self_contained(engine) {
            self.engines.push(engine);
            return count.by_parts(matrix, &mut self.budget, |part, limit, found, budget| {
                let given = (!part.is_empty()).then(|| matrix.given(part));
                search(given.as_ref().unwrap_or(matrix), budget, &mut |_| {
                    *found += 1;
                    if *found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
        }
        let setup = Setup::new(engine, matrix);
        // A rival could count only the whole.
        let mut rival =
            (engine == Engine::Auto && share == Share::WHOLE).then(|| Rival::new(matrix));
        let searched = count.by_walking(&setup, rival.as_mut(), &mut self.budget);
        self.note_engines(&setup, rival);
        searched
    }

    fn visit_as_given(&mut self, matrix: &Matrix, visit: &mut Visitor) -> Result<(), Stop> {
        if let Some(search) = self_contained(self.engine) {
            self.engines.push(self.engine);
            return search(matrix, &mut self.budget, visit);
        }
        let setup = Setup::new(self.engine, matrix);
        let mut rival = (self.engine == Engine::Auto).then(|| Rival::new(matrix));
        let searched = self.follow(&mut *setup.walk(Goal::Solutions, None), &mut rival, visit);
        self.note_engines(&setup, rival);
        searched
    }

    fn follow(
        &mut self,
        walk: &mut dyn Walk,
        rival: &mut Option<Rival>,
        visit: &mut Visitor,
    ) -> Result<(), Stop> {
        loop {
            let flow = match walk.next(0, &mut self.budget)? {
                Event::Arrival if rival.as_mut().is_some_and(|rival| !rival.admits(walk)) => {
                    continue;
                }
                Event::Arrival => visit(walk.path()),
                Event::Pause => {
                    self.progress.reach(walk.fraction());
                    let Some(rival) = rival else { continue };
                    rival.visit(walk, &mut self.budget, visit)?
                }
                Event::End => return Ok(()),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    fn note_engines(&mut self, setup: &Setup, rival: Option<Rival>) {
        self.engines.push(setup.engine);
        self.engines.extend(rival.filter(|rival| rival.has_run).map(|_| Engine::Learning));
    }

    fn simplified(&self, matrix: &Matrix) -> Result<Option<Simplified>, Stop> {
        let steps = match self.simplifies {
            Some(true) => u64::MAX,
            None if self.engine == Engine::Auto => {
                FEWEST_STEPS.max(STEPS_PER_ENTRY * matrix.entry_count() as u64)
            }
            _ => return Ok(None),
        };
        simplify(matrix, steps, &self.budget).map(Some)
    }
}

type Search = fn(&Matrix, &mut Budget, &mut Visitor) -> Result<(), Stop>;

/// The engines that have a search of their own, and are no [`Tree`](super::tree::Tree).
fn self_contained(engine: Engine) -> Option<Search> {
    match engine {
        Engine::Dict => Some(dict::search),
        Engine::Learning => Some(learning::search),
        _ => None,
    }
}
