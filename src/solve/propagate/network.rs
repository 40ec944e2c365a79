//! All the propagators of a puzzle, and the loop that runs them until none finds more.

use super::board::{Agenda, Board, Narrowing, require};
use super::houses::{Band, Leftovers};
use super::implied;
use super::layout::Layout;
use super::mask::Mask;
use super::pacing::Pacing;
use super::pairs::Partners;
use super::propagator::{Cells, Propagator};
use super::sum::{Equation, Terms};
use crate::grid::HouseKind;
use crate::model::Constraint;
use crate::puzzle::Puzzle;

/// The rules of a puzzle, compiled, with the position that they work on.
#[derive(Clone)]
pub(super) struct Network {
    pub layout: Layout,
    pub board: Board,
    /// What the rules allow each cell, whatever the others hold.
    allowed: Vec<Mask>,
    equations: Vec<Equation>,
    /// In the order in which they run.
    propagators: Vec<Propagator>,
    /// How many of them share a slot of the agenda.
    per_slot: usize,
    pacing: Pacing,
    /// Whether even the propagators that rest are run.
    pub is_thorough: bool,
    has_boxes: bool,
    is_impossible: bool,
    pub is_strengthened: bool,
    /// How many propagators have run.
    pub runs: u64,
    /// The one that failed last, unless a placed digit emptied a cell.
    culprit: Option<usize>,
}

impl Network {
    /// Only what is cheap to set up, since most puzzles take a few nodes.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, model) = (puzzle.shape(), puzzle.model());
        let constraints = puzzle.model().constraints();
        let runs = constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Run { cells } => Some(cells.as_slice()),
            _ => None,
        });
        let layout = Layout::new(shape, model, runs);
        let mut allowed = vec![shape.digits().bits(); shape.cell_count()];
        let mut equations = Vec::with_capacity(constraints.len());
        let mut propagators = Vec::with_capacity(constraints.len() + model.houses().len());
        for constraint in constraints {
            match constraint {
                Constraint::Allowed { cell, digits } => {
                    allowed[shape.cell_index(*cell)] &= digits.bits();
                }
                Constraint::Sum { terms, total } => {
                    let term = |&(cell, weight)| (layout.index(cell), i64::from(weight));
                    let terms: Terms = terms.iter().map(term).collect();
                    let total = i64::from(*total) - terms.iter().map(|term| term.1).sum::<i64>();
                    equations.push(Equation { terms, total });
                }
                _ => propagators.extend(Propagator::of(&layout, constraint)),
            }
        }
        propagators.extend(equations.iter().map(|it| Propagator::of_equation(&layout, it)));
        propagators
            .extend(Partners::all(&layout, constraints).into_iter().map(Propagator::Partners));
        propagators.extend(layout.houses().map(|it| Propagator::House(Cells::from_slice(it))));
        let is_false = |equation: &Equation| equation.terms.is_empty() && equation.total != 0;
        let mut network = Self {
            board: Board::new(shape.cell_count(), shape.digits().bits()),
            layout,
            allowed,
            is_impossible: model.is_overcrowded() || equations.iter().any(is_false),
            equations,
            propagators,
            per_slot: 1,
            pacing: Pacing::default(),
            is_thorough: true,
            has_boxes: model.houses().iter().any(|house| house.kind() == HouseKind::Box),
            is_strengthened: false,
            runs: 0,
            culprit: None,
        };
        network.schedule(usize::MAX);
        network
    }

    /// Adds what pays only in a long search.
    pub fn strengthen(&mut self) {
        if std::mem::replace(&mut self.is_strengthened, true) {
            return;
        }
        let Self { layout, propagators, .. } = self;
        let stated = propagators.len();
        if !self.equations.is_empty() {
            for equation in implied::equations(layout, &self.equations) {
                self.is_impossible |= equation.terms.is_empty();
                propagators.push(Propagator::of_equation(layout, &equation));
            }
        }
        let regular_houses = if self.has_boxes {
            propagators.extend(Band::all(layout).into_iter().map(Propagator::Band));
            3 * layout.shape.size()
        } else {
            propagators.extend(Leftovers::all(layout).into_iter().map(Propagator::Leftovers));
            0
        };
        let irregular = layout.houses().skip(regular_houses);
        propagators.extend(irregular.map(|house| Propagator::Crossings(Cells::from_slice(house))));
        for propagator in propagators {
            if let Propagator::Cage(cage) = propagator {
                cage.find_overlaps(layout);
            }
        }
        self.schedule(stated);
    }

    /// Gives each propagator its slot. Those after the first `stated` are implied by them.
    fn schedule(&mut self, stated: usize) {
        let ranks = self.propagators.iter().map(Propagator::rank);
        let mut order: Vec<_> = ranks.zip(0..).collect();
        order.sort_unstable();
        self.pacing = Pacing::new(order.iter().map(|&(_, at)| at >= stated));
        self.propagators.sort_by_cached_key(Propagator::rank);
        self.per_slot = self.propagators.len().div_ceil(Agenda::SLOTS);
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

    /// Takes up a position that it has not seen, and narrows it.
    pub fn start(&mut self, masks: &[Mask]) -> Narrowing {
        self.is_thorough = true;
        require(!self.is_impossible)?;
        self.board.load(masks)?;
        (0..).zip(&self.allowed).try_for_each(|(cell, &allowed)| self.board.keep(cell, allowed))?;
        self.settle()
    }

    /// Runs the propagators that are awake, and those that they wake.
    pub fn settle(&mut self) -> Narrowing {
        let resting = if self.is_thorough { Agenda::default() } else { self.pacing.resting };
        let Self { layout, board, propagators, .. } = self;
        loop {
            self.culprit = None;
            strike_placed(board, layout)?;
            let Some(slot) = board.agenda.first_outside(&resting) else { return Ok(()) };
            board.agenda.remove(slot);
            if self.per_slot == 1 {
                let propagator = &propagators[slot];
                (self.runs, self.culprit) = (self.runs + 1, Some(slot));
                let before = board.changes;
                let result = propagator.narrow(board, layout);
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
                propagator.narrow(board, layout)?;
                strike_placed(board, layout)?;
            }
        }
    }
}

#[inline]
fn strike_placed(board: &mut Board, layout: &Layout) -> Narrowing {
    while let Some(cell) = board.next_placed() {
        board.strike(layout.peers(cell), board.get(cell))?;
    }
    Ok(())
}
