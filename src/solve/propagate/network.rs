//! All the propagators of a puzzle, and the loop that runs them until none finds more.

use super::board::{AGENDA_SLOTS, Agenda, MaskBoard};
use super::houses::{Band, leftovers};
use super::implied;
use super::pacing::Pacing;
use super::propagator::Propagator;
use super::table::CellTable;
use crate::base::budget::{Budget, Stop};
use crate::grid::HouseKind;
use crate::model::Constraint;
use crate::model::filters::Filter;
use crate::model::filters::mask::Mask;
use crate::model::filters::pairs::{KnownSupports, Partners};
use crate::model::filters::store::{CellList, Contradiction, Narrowing, Store, require};
use crate::puzzle::Puzzle;

/// A large network can take seconds to settle, so the deadline is checked after so many runs.
const RUNS_PER_POLL: u64 = 64;
/// Above this size, one run of an outside clue can take milliseconds, so checks come sooner.
const LONG_LINE: usize = 25;
const LONG_RUNS_PER_POLL: u64 = 4;

/// The rules of a puzzle, compiled, with the position that they work on.
#[derive(Clone)]
pub(super) struct Network {
    pub table: CellTable,
    pub board: MaskBoard,
    /// What the rules allow each cell, whatever the others hold.
    allowed: Vec<Mask>,
    /// In the order in which they run.
    propagators: Vec<Propagator>,
    /// How many propagators share a slot of the agenda.
    per_slot: usize,
    pacing: Pacing,
    /// Whether even the propagators that rest are run.
    pub is_thorough: bool,
    is_impossible: bool,
    pub is_strengthened: bool,
    /// How many propagators have run.
    pub runs: u64,
    /// The propagator that failed last, unless a placed digit emptied a cell.
    culprit: Option<usize>,
}

impl Network {
    /// Only what is cheap to set up, since most puzzles take a few nodes.
    pub fn new(puzzle: &Puzzle, budget: &mut Budget) -> Result<Self, Stop> {
        let (shape, model) = (puzzle.shape(), puzzle.model());
        let (table, constraints) = (CellTable::new(model), model.constraints());
        let mut allowed = vec![shape.digits().bits(); shape.cell_count()];
        let mut propagators = Vec::with_capacity(constraints.len() + model.houses().len());
        for constraint in constraints {
            if let Constraint::Allowed { cell, digits } = constraint {
                allowed[shape.cell_index(*cell)] &= digits.bits();
            }
            if let Some(filter) = Filter::of(&table, constraint) {
                budget.watch(filter.cells().len().pow(2))?;
                propagators.push(filter.into());
            }
        }
        let pairs = Partners::all(&table, constraints, &mut KnownSupports::new());
        propagators.extend(pairs.into_iter().map(Propagator::Partners));
        propagators.extend(table.houses().map(|it| Propagator::House(CellList::from_slice(it))));
        let mut network = Self {
            board: MaskBoard::new(shape.cell_count(), shape.digits().bits()),
            table,
            allowed,
            is_impossible: model.is_overcrowded(),
            propagators,
            per_slot: 1,
            pacing: Pacing::default(),
            is_thorough: true,
            is_strengthened: false,
            runs: 0,
            culprit: None,
        };
        network.schedule(usize::MAX);
        Ok(network)
    }

    /// Adds what pays only in a long search.
    pub fn strengthen(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if self.is_strengthened {
            return Ok(());
        }
        let Self { table, propagators, .. } = self;
        let has_boxes = !table.model.houses_of_kind(HouseKind::Box).is_empty();
        // What can be stopped comes first, so that a stop leaves the network as it was.
        let equations = implied::equations(table, budget)?;
        let leftovers = if has_boxes { Vec::new() } else { leftovers(table, budget)? };
        self.is_strengthened = true;
        let stated = propagators.len();
        for equation in equations {
            self.is_impossible |= equation.terms.is_empty();
            propagators.push(Filter::of_equation(table, &equation).into());
        }
        if has_boxes {
            propagators.extend(Band::all(table).into_iter().map(Propagator::Band));
        }
        propagators.extend(leftovers.into_iter().map(Propagator::Leftovers));
        // Bands cover the crossings of rows, columns and boxes, which come first among the houses.
        let in_bands =
            table.model.houses().partition_point(|it| has_boxes && it.kind() <= HouseKind::Box);
        let irregular = table.houses().skip(in_bands);
        propagators
            .extend(irregular.map(|house| Propagator::Crossings(CellList::from_slice(house))));
        for propagator in propagators {
            if let Propagator::Cage(cage) = propagator {
                cage.find_overlaps(table);
            }
        }
        self.schedule(stated);
        Ok(())
    }

    /// Gives each propagator its slot. Those after the first `stated` are implied by them.
    fn schedule(&mut self, stated: usize) {
        let ranks = self.propagators.iter().map(Propagator::rank);
        let mut order: Vec<_> = ranks.zip(0..).collect();
        order.sort_unstable();
        self.pacing = Pacing::new(order.iter().map(|&(_, at)| at >= stated));
        self.propagators.sort_by_cached_key(Propagator::rank);
        self.per_slot = self.propagators.len().div_ceil(AGENDA_SLOTS);
        self.board.watchers.fill(Agenda::default());
        for (at, propagator) in self.propagators.iter().enumerate() {
            let slot = at / self.per_slot;
            for &cell in &propagator.cells() {
                self.board.watchers[usize::from(cell)].insert(slot);
            }
        }
    }

    pub fn propagators(&self) -> &[Propagator] {
        &self.propagators
    }

    /// Whether the propagator at this position only repeats what others ask.
    pub fn is_implied(&self, at: usize) -> bool {
        self.pacing.is_implied(at)
    }

    /// The propagator that found the latest contradiction, if one did.
    pub fn culprit(&self) -> Option<&Propagator> {
        self.culprit.map(|at| &self.propagators[at])
    }

    /// Takes up a position that no propagator has seen, and narrows it. Returns whether it may
    /// have a solution.
    pub fn start(&mut self, masks: &[Mask], budget: &Budget) -> Result<bool, Stop> {
        Ok(self.load(masks).is_ok() && self.settle(budget)?)
    }

    fn load(&mut self, masks: &[Mask]) -> Narrowing {
        self.is_thorough = true;
        require(!self.is_impossible)?;
        self.board.load(masks)?;
        (0..).zip(&self.allowed).try_for_each(|(cell, &allowed)| self.board.keep(cell, allowed))
    }

    /// Runs the propagators that are awake, and those that they wake. Returns whether the position
    /// may still have a solution.
    pub fn settle(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let is_long = self.table.shape.house_length() > LONG_LINE;
        let runs = if is_long { LONG_RUNS_PER_POLL } else { RUNS_PER_POLL };
        while let Ok(is_settled) = self.run_until(self.runs + runs) {
            if is_settled {
                return Ok(true);
            }
            budget.poll()?;
        }
        Ok(false)
    }

    /// Runs propagators until `runs` has reached `last_run`. Returns whether none is left awake.
    fn run_until(&mut self, last_run: u64) -> Result<bool, Contradiction> {
        let resting = if self.is_thorough { Agenda::default() } else { self.pacing.resting };
        let Self { table, board, propagators, .. } = self;
        while self.runs < last_run {
            self.culprit = None;
            strike_placed(board, table)?;
            let Some(slot) = (board.agenda - resting).first() else { return Ok(true) };
            board.agenda.remove(slot);
            if self.per_slot == 1 {
                let propagator = &propagators[slot];
                (self.runs, self.culprit) = (self.runs + 1, Some(slot));
                let before = board.changes;
                let result = propagator.narrow(board, table);
                self.pacing.note(slot, board.changes != before, result.is_err());
                result?;
                if propagator.finishes() {
                    board.agenda.remove(slot);
                }
                continue;
            }
            let sharing = propagators.iter().enumerate().skip(slot * self.per_slot);
            for (at, propagator) in sharing.take(self.per_slot) {
                (self.runs, self.culprit) = (self.runs + 1, Some(at));
                propagator.narrow(board, table)?;
                strike_placed(board, table)?;
            }
        }
        Ok(false)
    }
}

#[inline]
fn strike_placed(board: &mut MaskBoard, table: &CellTable) -> Narrowing {
    while let Some(cell) = board.next_placed() {
        board.strike(table.peers(cell), board.mask(cell))?;
    }
    Ok(())
}
