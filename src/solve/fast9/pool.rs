//! Runs a depth-first search in each lane, and keeps the lanes supplied with work.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, dispatch};

use super::blame::Blame;
use super::board::PackedGrid;
use super::guess::{Choices, Guess};
use super::lanes::{LANES, Lane, LaneSet, Lanes};
use super::sweep::{HaltedLanes, align_frame, settle, sweep};
use crate::base::budget::{Budget, Stop};
use crate::base::counter::OnSolution;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::puzzle::lines::{AnswerLine, PlainLines};

/// After this many dead ends in a row, a search chooses its branches with care. The hardest proper
/// puzzles seldom have as many.
const PATIENCE: u64 = 512;
/// How many dead ends it blames before it first starts again.
const FIRST_RESTART: u64 = 32;
/// A count spreads to idle lanes once it has reached this many leaves. Before that, it is likely
/// to reach its limit without their help.
const LEAVES_ALONE: u64 = 3;

/// Who is told of each solution. A break ends the search of that puzzle alone.
pub enum Listener<'a> {
    Nobody,
    Counter(&'a mut OnSolution<'a>),
    /// Takes a puzzle's index and one of its solutions.
    Visitor(&'a mut dyn FnMut(usize, Grid) -> ControlFlow<()>),
    /// Lines of text, and the position of the one into which each puzzle's solution is written.
    Lines(&'a mut [AnswerLine], &'a [usize]),
}

/// The puzzles that a pool searches.
#[derive(Clone, Copy)]
pub enum Supply<'a> {
    Puzzles(&'a [&'a Puzzle]),
    /// The lines at some positions.
    Lines(&'a PlainLines, &'a [usize]),
}

impl Supply<'_> {
    fn len(self) -> usize {
        match self {
            Self::Puzzles(puzzles) => puzzles.len(),
            Self::Lines(_, positions) => positions.len(),
        }
    }

    #[inline(always)]
    fn board(self, index: usize) -> PackedGrid {
        match self {
            Self::Puzzles(puzzles) => PackedGrid::new(puzzles[index]),
            Self::Lines(lines, positions) => {
                PackedGrid::of_digits(lines.cells(positions[index]), b'1')
            }
        }
    }
}

/// The search of one puzzle.
#[derive(Default)]
struct Job {
    solutions: u64,
    /// Since the last solution.
    dead_ends: u64,
    /// Whether it may be in more than one lane.
    spread: bool,
    blame: Option<Box<Blame>>,
}

pub struct Pool<'a> {
    lanes: Lanes,
    busy: LaneSet,
    /// The index of each busy lane's job.
    owners: [usize; LANES],
    /// The branches that each lane has yet to try, oldest first.
    pending: [Vec<PackedGrid>; LANES],
    supply: Supply<'a>,
    /// One for each puzzle that has been started.
    jobs: Vec<Job>,
    limit: u64,
    listener: Listener<'a>,
}

impl<'a> Pool<'a> {
    /// A search for up to `limit` solutions of each puzzle.
    ///
    /// If its solutions are wanted, a puzzle stays in one lane, so the order of its solutions depends on nothing
    /// but the puzzle.
    #[inline]
    pub fn new(puzzles: &'a [&'a Puzzle], limit: u64, listener: Listener<'a>) -> Self {
        Self::with_supply(Supply::Puzzles(puzzles), limit, listener)
    }

    #[inline]
    pub fn with_supply(supply: Supply<'a>, limit: u64, listener: Listener<'a>) -> Self {
        Self {
            lanes: Lanes::default(),
            busy: LaneSet::EMPTY,
            owners: [0; LANES],
            pending: Default::default(),
            supply,
            jobs: Vec::with_capacity(supply.len()),
            limit,
            listener,
        }
    }

    /// How many solutions each puzzle has shown so far.
    #[inline]
    pub fn counts(&self) -> impl Iterator<Item = u64> {
        self.jobs.iter().map(|job| job.solutions.min(self.limit))
    }

    /// Every `level` of vectors does exactly the same search.
    pub fn run(&mut self, level: Level, budget: &mut Budget) -> Result<(), Stop> {
        dispatch!(level, simd => self.search(simd, budget))
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, budget: &mut Budget) -> Result<(), Stop> {
        align_frame();
        let (mut waited, count) = (0, self.supply.len());
        loop {
            for (lane, job) in self.idle().into_iter().zip(self.jobs.len()..count) {
                self.start(lane, job, &self.supply.board(job));
                self.jobs.push(Job::default());
            }
            if self.busy.is_empty() {
                return Ok(());
            }
            let halted = self.propagate(simd);
            // To choose costs the same in two lanes as in all, and about three quarters of a sweep.
            // So stuck lanes wait for company, until their waiting has cost as much.
            waited += halted.stuck.len();
            if 4 * waited >= 3 * self.busy.len() && !halted.stuck.is_empty() {
                waited = 0;
                let choices = Choices::new(simd, &self.lanes, halted.stuck);
                for lane in halted.stuck {
                    budget.spend_node()?;
                    self.branch(lane, &choices);
                }
            }
            // Either of these can halt other lanes of the same job, which voids their reports.
            for lane in halted.failed {
                if self.busy.contains(lane) {
                    self.reject(lane);
                }
            }
            for lane in halted.solved {
                if self.busy.contains(lane) {
                    self.accept(lane);
                }
            }
        }
    }

    /// Blame depends on how a board fails, so a job that may need it always gets the same rounds.
    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S) -> HaltedLanes {
        match self.busy.single() {
            Some(lane) if self.jobs[self.owners[lane.index()]].dead_ends + 1 < PATIENCE => {
                settle(simd, &mut self.lanes, lane)
            }
            _ => sweep(simd, &mut self.lanes, self.busy),
        }
    }

    #[inline(always)]
    fn idle(&self) -> LaneSet {
        LaneSet::lowest(LANES) - self.busy
    }

    #[inline(always)]
    fn start(&mut self, lane: Lane, job: usize, board: &PackedGrid) {
        self.owners[lane.index()] = job;
        self.lanes.set(lane, board);
        self.busy.insert(lane);
    }

    /// Makes a guess in a stuck lane, and saves the other branch.
    #[inline(always)]
    fn branch(&mut self, lane: Lane, choices: &Choices) {
        let (idle, owner) = (self.idle().first(), self.owners[lane.index()]);
        let (job, pending) = (&mut self.jobs[owner], &mut self.pending[lane.index()]);
        let board = pending.push_mut(PackedGrid::default());
        self.lanes.copy_to(lane, board);
        let Guess { slot, digit } = match &job.blame {
            Some(blame) if job.dead_ends >= PATIENCE => blame.choose(board),
            _ => choices.guess(lane, board),
        };
        board.0[slot.word()] &= !slot.field(digit);
        self.lanes.words[slot.word()][lane.index()] &= !slot.field(!digit);

        // A lane is idle here only if no puzzle is waiting. It takes the largest pending branch.
        if let Some(idle) = idle
            && matches!(self.listener, Listener::Nobody | Listener::Counter(_))
            && (job.spread || job.solutions + job.dead_ends >= LEAVES_ALONE)
        {
            job.spread = true;
            let board = pending.remove(0);
            self.start(idle, owner, &board);
        }
    }

    /// Leaves a dead end.
    #[inline(always)]
    fn reject(&mut self, lane: Lane) {
        let owner = self.owners[lane.index()];
        let job = &mut self.jobs[owner];
        job.dead_ends += 1;
        if job.dead_ends >= PATIENCE {
            job.blame.get_or_insert_with(|| Box::new(Blame::new())).add(&self.lanes.get(lane));
            // Starting again sheds the guesses that had nothing to do with the dead ends. Each try
            // is twice as long as the last, so one of them finishes.
            let blamed = job.dead_ends - PATIENCE;
            if job.solutions == 0 && blamed >= FIRST_RESTART && blamed.is_power_of_two() {
                self.halt(lane);
                return self.start(lane, owner, &self.supply.board(owner));
            }
        }
        self.backtrack(lane);
    }

    /// Takes the solution in a lane, then goes on to the next or ends the job.
    #[inline(always)]
    fn accept(&mut self, lane: Lane) {
        let owner = self.owners[lane.index()];
        let job = &mut self.jobs[owner];
        job.solutions += 1;
        job.dead_ends = 0;
        let flow = match &mut self.listener {
            Listener::Nobody => ControlFlow::Continue(()),
            Listener::Counter(on_solution) => on_solution(),
            Listener::Visitor(visit) => visit(owner, self.lanes.get(lane).solution()),
            Listener::Lines(lines, positions) => {
                self.lanes.get(lane).write_digits(b'1', &mut lines[positions[owner]]);
                ControlFlow::Continue(())
            }
        };
        let is_enough = flow.is_break() || job.solutions >= self.limit;
        if is_enough { self.halt(lane) } else { self.backtrack(lane) }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: Lane) {
        let pending = &mut self.pending[lane.index()];
        match pending.last() {
            Some(board) => self.lanes.set(lane, board),
            None => self.busy.remove(lane),
        }
        pending.pop();
    }

    /// Frees a lane, and any others that work on the same job.
    #[inline(always)]
    fn halt(&mut self, lane: Lane) {
        let owner = self.owners[lane.index()];
        for lane in if self.jobs[owner].spread { self.busy } else { LaneSet::of(lane) } {
            if self.owners[lane.index()] == owner {
                self.pending[lane.index()].clear();
                self.busy.remove(lane);
            }
        }
    }
}
