//! A new puzzle with drawn clues: a base of rules, regions and cages, and a search for the clues.

use super::cages::{Cages, Grain, uncaged_cells};
use super::{GaveUp, Generated, Generator};
use crate::base::budget::Stop;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::setter::climb::keep_nearer;
use crate::setter::clues::{Aim, Easel, Search};
use crate::solve::Run;

/// The first search gives up after this many rounds in a row that lead no nearer. Each later one
/// has a new base, and bears as many more.
const PATIENCE: usize = 30;

/// A killer's cages are made larger by so many steps, to leave the other clues some work.
const COARSENING: isize = 1;

impl Generator {
    /// Puzzle number `index` of a request for kinds of clue.
    pub(super) fn drawn(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        index: u64,
    ) -> Result<Generated, GaveUp> {
        let demand = self.demand().or_without_forcing();
        let aim = Aim { demand, needs_every_kind: true, needs_overlaps: true, is_sparing: false };
        let (mut nearest, mut nth) = (None, 0);
        let mut try_once = |nth: usize, nearest: &mut _| -> Result<(), Stop> {
            let rng = &mut self.rng(index, nth as u64);
            let mut solved = self.solved(run, example, rng)?;
            if self.is_killer {
                let (uncaged, grain) = (uncaged_cells(&solved), Grain::usual_plus(COARSENING));
                solved = Cages::new(&solved, &uncaged, self.symmetry, grain, &mut run.budget, rng)?
                    .solved();
            }
            let easel = Easel {
                base: &solved.with_givens(Grid::empty(self.shape)),
                kinds: &self.kinds,
                symmetries: &[self.symmetry],
                keeps_solution: false,
                may_give: true,
            };
            let mut search = Search::new(&easel, &aim, solved.givens().clone(), &self.best_so_far);
            let ended = search.run(run, PATIENCE * nth, rng);
            search.nearest().into_iter().for_each(|attempt| keep_nearer(nearest, attempt));
            ended
        };
        loop {
            nth += 1;
            if try_once(nth, &mut nearest).is_err() {
                return Err(GaveUp { nearest: nearest.map(Box::new) });
            }
            if let Some(met) = nearest.take_if(|it| it.distance.is_met()) {
                return Ok(met.into());
            }
        }
    }
}
