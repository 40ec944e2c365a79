//! A new puzzle with drawn clues: a base of rules, regions and cages, and a search for the clues.
//! Stars and minutes are then reached by adding givens, which is far quicker than drawing more.

use rand::Rng;

use super::cages::{Cages, Grain, uncaged_cells};
use super::{GaveUp, Generated, Generator};
use crate::base::budget::Stop;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::setter::climb::{BestSoFar, keep_nearer};
use crate::setter::clues::{Aim, Easel, Search};
use crate::setter::overlaps;
use crate::setter::symmetry::Orbit;
use crate::solve::Run;

/// The first search gives up after this many rounds in a row that lead no nearer. Each later one
/// has a new base, and bears as many more.
const PATIENCE: usize = 30;

/// A killer's cages are made larger by so many steps, to leave the other clues some work.
const COARSENING: isize = 1;

/// How many sets of givens are tried on one drawing.
const EASINGS: usize = 4;

impl Generator {
    /// Puzzle number `index` of a request for kinds of clue.
    pub(super) fn drawn(
        &self,
        run: &mut Run,
        example: Option<&Puzzle>,
        index: u64,
    ) -> Result<Generated, GaveUp> {
        let is_felt = self.feel.is_stated();
        let demand =
            if is_felt { self.demand().or_harder() } else { self.demand().or_without_forcing() };
        // A drawing that is still to be eased is not shown as meeting the request.
        let shown = if is_felt { BestSoFar::default() } else { self.best_so_far.clone() };
        let aim = Aim { demand, needs_every_kind: true, needs_overlaps: true, is_sparing: false };
        let (mut nearest, mut nth) = (None, 0);
        let try_once = |run: &mut Run, nth: usize, nearest: &mut _| -> Result<(), Stop> {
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
            let mut search = Search::new(&easel, &aim, solved.givens().clone(), &shown);
            let ended = search.run(run, PATIENCE * nth, rng);
            search.nearest().into_iter().for_each(|attempt| keep_nearer(nearest, attempt));
            ended
        };
        loop {
            nth += 1;
            if try_once(run, nth, &mut nearest).is_err() {
                return Err(GaveUp { nearest: nearest.map(Box::new) });
            }
            let Some(met) = nearest.take_if(|it| it.distance.is_met()) else { continue };
            if !is_felt {
                return Ok(met.into());
            }
            // The searches count their tries up from 0, so these count down.
            let rng = &mut self.rng(index, u64::MAX - nth as u64);
            if let Some(made) = self.eased(run, &met.puzzle, rng)? {
                return Ok(made);
            }
        }
    }

    /// `drawn` with the further givens that make it as easy as was asked, if some do.
    fn eased(
        &self,
        run: &mut Run,
        drawn: &Puzzle,
        rng: &mut impl Rng,
    ) -> Result<Option<Generated>, Stop> {
        let solved = drawn.with_givens(run.first(drawn)?.expect("it has one solution"));
        let mut blank = Orbit::all(self.shape, &[self.symmetry]);
        blank.retain(|orbit| orbit.is_blank_in(drawn.givens()));
        for _ in 0..EASINGS {
            let swaps = overlaps::swaps(run, &solved, rng)?;
            let mut dig = self.dig(solved.clone(), &blank, &swaps, rng);
            dig.finish_unasked();
            if let Ok(made) = self.accept(run, &self.demand(), dig, true)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }
}
