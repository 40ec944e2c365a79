//! One round of narrowing in every lane.

use fearless_simd::Simd;

use super::choices::Trial;
use super::diagram::Reach;
use super::filters::{Confinement, DiagramFilter, Filters};
use super::packed::{PAGE_CELLS, Page, Site};
use super::paths::Trail;
use super::planes::{ByDigit, Planes};
use super::singles::Singles;
use crate::base::bits::lanes::{LANES, Lanes, count};
use crate::base::budget::Effort;
use crate::solve::propagate::choice::Chooser;
use crate::solve::propagate::table::CellTable;

/// An implied diagram rests unless it narrows one lane for about this many of its edges.
const EDGES_PER_GAIN: f32 = 100.0;
/// What a contradiction is worth, in narrowings.
const CONTRADICTION: u64 = 4;
/// A diagram that rests is tried again once in this many sweeps.
const RETRIAL: usize = 64;
/// The weight of the latest sweep in the mean of a diagram's gains.
const LATEST: f32 = 0.2;
/// What a sweep costs apart from its diagrams, with the choices that follow it.
const STEPS_PER_SWEEP: u64 = 60_000;
const STEPS_PER_EDGE: u64 = 3;

/// Each part of a sweep is compiled apart, for the instructions of `S`.
pub(super) struct Sweeper<'a, S: Simd> {
    simd: S,
    filters: &'a Filters,
    planes: Planes<S>,
    singles: Singles<S>,
    reach: Box<Reach<S>>,
    trail: Trail<S>,
    trial: Trial<S>,
    /// The pages of one board.
    pages: usize,
    /// For each diagram, the running mean of the lanes that it narrowed.
    gains: Vec<f32>,
    sweeps: usize,
    /// Every lane, for the digits that a small grid does not have.
    absent: ByDigit<S>,
}

impl<'a, S: Simd> Sweeper<'a, S> {
    pub fn new(simd: S, table: &CellTable, filters: &'a Filters) -> Self {
        let cell_count = table.shape.cell_count();
        let (planes, pages) = (Planes::new(simd, cell_count), cell_count.div_ceil(PAGE_CELLS));
        let (singles, reach) = (Singles::new(table, planes.none()), Reach::new(planes.none()));
        // Each diagram starts as if it had just earned its keep twice over.
        let fair = |it: &DiagramFilter| 2.0 * it.diagram.edge_count() as f32 / EDGES_PER_GAIN;
        let gains = filters.diagrams.iter().map(fair).collect();
        let none = planes.none();
        let absent =
            std::array::from_fn(
                |value| if value < table.shape.digit_count() { none } else { !none },
            );
        let widest_choice = filters.choices.iter().map(|it| it.cells.len()).fold(0, usize::max);
        let (trail, trial) = (Trail::new(none), Trial::new(Planes::new(simd, widest_choice)));
        Self {
            trail,
            trial,
            pages,
            absent,
            simd,
            filters,
            planes,
            singles,
            reach,
            gains,
            sweeps: 0,
        }
    }

    /// Narrows a board in each lane, and lists how many candidates each has lost, unless it has
    /// failed. Returns the cost.
    pub fn sweep(
        &mut self,
        boards: &mut [Page],
        chooser: &mut Chooser,
        losses: &mut Vec<Option<u32>>,
    ) -> Effort {
        self.sweeps += 1;
        // A lane with no board has no candidate, and so it fails at once.
        for at in 0..self.pages {
            for lane in 0..LANES {
                self.planes.put(
                    lane,
                    at,
                    boards.get(lane * self.pages + at).unwrap_or(&Page::default()),
                );
            }
        }
        self.turn();
        let mut failed = self.place_singles();
        let edges = self.simd.vectorize(
            #[inline(always)]
            || {
                self.tie(&mut failed, chooser);
                let edges = self.filter(&mut failed, chooser);
                self.confine();
                edges
            },
        );
        let edges = edges
            + self.simd.vectorize(
                #[inline(always)]
                || self.filter_general(&mut failed, chooser),
            );
        failed |= self.place_singles();
        self.turn();
        self.simd.vectorize(
            #[inline(always)]
            || self.list(boards, failed, losses),
        );
        Effort::steps(STEPS_PER_SWEEP * self.pages as u64 + edges as u64 * STEPS_PER_EDGE)
    }

    fn turn(&mut self) {
        self.simd.vectorize(
            #[inline(always)]
            || self.planes.turn(),
        );
    }

    fn place_singles(&mut self) -> Lanes<S> {
        self.simd.vectorize(
            #[inline(always)]
            || self.singles.narrow(&mut self.planes),
        )
    }

    #[inline(always)]
    fn list(&self, boards: &mut [Page], failed: Lanes<S>, losses: &mut Vec<Option<u32>>) {
        for (lane, board) in boards.chunks_mut(self.pages).enumerate() {
            if failed[lane / 64] >> (lane % 64) & 1 == 1 {
                losses.push(None);
            } else {
                let mut lost = 0;
                for (at, page) in board.iter_mut().enumerate() {
                    let narrowed = self.planes.page(lane, at);
                    lost += page.count_beyond(&narrowed);
                    *page = narrowed;
                }
                losses.push(Some(lost));
            }
        }
    }

    /// Runs the tables on pairs, and blames each for the lanes that it adds to `failed`.
    #[inline(always)]
    fn tie(&mut self, failed: &mut Lanes<S>, chooser: &mut Chooser) {
        let ties = &self.filters.ties;
        // A change runs the whole length of a line, whichever way the line was given.
        for is_backwards in [false, true] {
            for at in 0..ties.len() {
                let tie = &ties[if is_backwards { ties.len() - 1 - at } else { at }];
                let allowed = tie.allowed(&mut self.planes);
                for &other in &tie.others {
                    let refuted = self.planes.keep(Site::of(other), &allowed);
                    chooser.blame(&[tie.cell, other], count(refuted & !*failed) as f32);
                    *failed |= refuted;
                }
            }
        }
    }

    /// Runs the filters, and blames each diagram for the lanes that it adds to `failed`. Returns
    /// how many edges it walked.
    #[inline(always)]
    fn filter(&mut self, failed: &mut Lanes<S>, chooser: &mut Chooser) -> usize {
        let (none, mut walked) = (self.planes.none(), 0);
        for (filter, gain) in self.filters.diagrams.iter().zip(&mut self.gains) {
            let edges = filter.diagram.edge_count();
            let is_idle = filter.is_implied && *gain * EDGES_PER_GAIN < edges as f32;
            if is_idle && !self.sweeps.is_multiple_of(RETRIAL) {
                continue;
            }
            let mut optional = [!none; _];
            for complement in &filter.complements {
                let elsewhere = self.planes.union(complement, self.absent);
                for value in 0..elsewhere.len() {
                    optional[value] &= elsewhere[value];
                }
            }
            let optional = (!filter.complements.is_empty()).then_some(&optional);
            let [refuted, narrowed] =
                filter.diagram.narrow(&mut self.planes, &mut self.reach, optional);
            let conflicts = count(refuted & !*failed);
            *failed |= refuted;
            chooser.blame(&filter.cells, conflicts as f32);
            let latest = count(narrowed & !*failed) + CONTRADICTION * conflicts;
            *gain += (latest as f32 - *gain) * LATEST;
            walked += edges;
            if !filter.confinements.is_empty() {
                let avoidable = filter.diagram.avoidable(&self.reach, none);
                for Confinement { cells, sources } in &filter.confinements {
                    self.planes.keep_in_all(cells, sources, avoidable);
                }
            }
        }
        walked
    }

    /// As [`filter`](Self::filter), for automata and choices.
    #[inline(always)]
    fn filter_general(&mut self, failed: &mut Lanes<S>, chooser: &mut Chooser) -> usize {
        let Self { filters, planes, reach, trail, trial, .. } = self;
        let mut walked = 0;
        for paths in &filters.paths {
            let (refuted, edges) = paths.narrow(planes, trail);
            chooser.blame(&paths.automaton.cells, count(refuted & !*failed) as f32);
            *failed |= refuted;
            walked += edges;
        }
        for choice in &filters.choices {
            let (refuted, edges) = choice.narrow(planes, trial, reach, trail);
            chooser.blame(&choice.cells, count(refuted & !*failed) as f32);
            *failed |= refuted;
            walked += edges;
        }
        walked
    }

    #[inline(always)]
    fn confine(&mut self) {
        for Confinement { cells, sources } in &self.filters.confinements {
            self.planes.keep_in_all(cells, sources, [self.planes.none(); _]);
        }
    }
}
