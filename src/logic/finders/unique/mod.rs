//! Techniques that assume one solution.
//!
//! A deadly pattern is a set of cells that could be filled in two ways, with the same digits in each
//! house either way. No puzzle with one solution comes to that, so some extra candidate is true.
//! A cell of the pattern that has an extra candidate is a *guard*.
//!
//! The second way to fill the cells might break a rule of a variant, which `swap` tests.

pub(super) mod bug;
pub(super) mod loops;
pub(super) mod rectangles;
mod swap;

use std::ops::ControlFlow::{self, Continue};

use super::index::Slots;
use super::open::OpenCandidates;
use super::subsets::Fit;
use crate::grid::{Candidate, Cell, DigitSet, House, Item};
use crate::logic::step::{Deadly, Difficulty, Escape, Reason, Step, Technique};

/// A pattern that would be deadly without its extra candidates.
struct Threat<'a> {
    open: &'a OpenCandidates,
    technique: Technique,
    cells: &'a [Cell],
    digits: DigitSet,
    /// The cells that have extra candidates, and those candidates.
    guards: Vec<(Cell, DigitSet)>,
}

fn candidates(cell: Cell, digits: DigitSet) -> impl Iterator<Item = Candidate> {
    digits.into_iter().map(move |digit| Candidate { cell, digit })
}

impl<'a> Threat<'a> {
    /// The threat that `cells` hold only `digits`.
    fn of_ring(
        open: &'a OpenCandidates,
        technique: Technique,
        cells: &'a [Cell],
        digits: DigitSet,
    ) -> Self {
        let guards = cells.iter().map(|&cell| (cell, open.digits(cell) - digits));
        let guards = guards.filter(|(_, extras)| !extras.is_empty()).collect();
        Self { open, technique, cells, digits, guards }
    }

    fn extra_digits(&self) -> DigitSet {
        self.guards.iter().fold(DigitSet::EMPTY, |all, &(_, extras)| all | extras)
    }

    fn is_guard(&self, cell: Cell) -> bool {
        self.guards.iter().any(|&(guard, _)| guard == cell)
    }

    /// The houses that hold every guard. A box is listed after the lines, and is the easiest to see.
    fn houses(&self) -> impl Iterator<Item = House> {
        let houses_of = |cell| self.open.incidence.model.houses_of(cell);
        let houses = houses_of(self.guards[0].0).iter().copied().rev();
        houses.filter(move |house| {
            self.guards.iter().all(|&(cell, _)| houses_of(cell).contains(house))
        })
    }

    /// The open cells of `house` that are not guards, each with its slot.
    fn others(&self, house: House) -> impl Iterator<Item = (usize, Cell)> {
        let cells = self.open.incidence.model.cells_of(house).iter().copied().enumerate();
        cells.filter(|&(_, cell)| !self.is_guard(cell) && !self.open.digits(cell).is_empty())
    }

    /// Whether both ways to fill the pattern keep the same rules.
    fn keeps_rules(&self) -> bool {
        let digits = |cell| {
            let guard = self.guards.iter().find(|guard| guard.0 == cell);
            let of_grave = self.open.digits(cell) - guard.map_or(DigitSet::EMPTY, |it| it.1);
            if self.digits.is_empty() { of_grave } else { self.digits }
        };
        swap::keeps_rules(&self.open.incidence, self.cells, digits)
    }

    /// A step whose difficulty is `tenths`, if the scale has its technique.
    fn step(&self, tenths: usize, escape: Escape, eliminations: Vec<Candidate>) -> Option<Step> {
        if eliminations.is_empty() || !self.keeps_rules() {
            return None;
        }
        let is_needed = |&cell: &Cell| match escape {
            Escape::Crossed(_) => !self.is_guard(cell),
            Escape::Hidden { opposite, .. } => cell == opposite,
            _ => !self.open.digits(cell).is_empty(),
        };
        let mut premises: Vec<_> =
            self.cells.iter().copied().filter(is_needed).map(Item::Cell).collect();
        match &escape {
            Escape::OneCell(_) | Escape::OneDigit => {}
            Escape::NakedSubset { cells, .. } => {
                let outside = cells.iter().filter(|cell| !self.cells.contains(cell));
                premises.extend(outside.copied().map(Item::Cell));
            }
            Escape::HiddenSubset { house, digits, .. } => {
                premises.extend(digits.into_iter().map(|digit| Item::House(*house, digit)));
            }
            Escape::Locked(item) => premises.push(*item),
            Escape::Crossed(sides) | Escape::Hidden { sides, .. } => premises.extend(sides),
        }
        let extras =
            self.guards.iter().flat_map(|&(cell, extras)| candidates(cell, extras)).collect();
        let deadly = Deadly { cells: self.cells.into(), digits: self.digits, extras, escape };
        let step = Step::new(self.technique, premises, Reason::Deadly(deadly));
        Some(Step {
            difficulty: step.difficulty.and(Some(Difficulty::from_tenths(tenths as u16))),
            eliminations,
            ..step
        })
    }

    /// Type 1: the only guard holds an extra.
    fn one_cell(&self, tenths: usize) -> Option<Step> {
        let [(cell, extras)] = self.guards[..] else { return None };
        let others = candidates(cell, self.open.digits(cell) - extras);
        self.step(tenths, Escape::OneCell(cell), others.collect())
    }

    /// Type 2: some guard holds the only extra digit.
    fn one_digit(&self, tenths: usize) -> Option<Step> {
        let digit = self.extra_digits().single()?;
        let guards: Vec<_> = self.guards.iter().map(|&(cell, _)| cell).collect();
        self.step(tenths, Escape::OneDigit, self.open.seen_by_all(&guards, digit))
    }

    /// Type 3: some guard in `house` holds an extra, which completes a naked subset of `size`. The
    /// scale takes it only if the other cells have all its digits, but for any that are `spared`.
    fn naked_subsets(
        &self,
        tenths: usize,
        house: House,
        size: usize,
        spared: DigitSet,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let as_slots = |digits: DigitSet| Slots::from_bits(digits.bits());
        let rows = self.others(house).map(|(slot, cell)| (slot, as_slots(self.open.digits(cell))));
        let rows: Vec<_> = rows.filter(|(_, slots)| (2..=size).contains(&slots.len())).collect();
        let start = Fit { slots: as_slots(spared), ..Fit::default() };
        start.extend(&rows, size - 1, size, &mut |fit| {
            let digits = DigitSet::from_bits(fit.slots.bits());
            if !self.extra_digits().is_subset(digits) {
                return Continue(());
            }
            let part = |inside| {
                self.others(house).filter(move |(slot, _)| fit.rows.contains(*slot) == inside)
            };
            let gone =
                part(false).flat_map(|(_, cell)| candidates(cell, self.open.digits(cell) & digits));
            let cells = part(true).map(|(_, cell)| cell).collect();
            let escape = Escape::NakedSubset { house, cells, digits };
            self.step(tenths + size - 1, escape, gone.collect()).map_or(Continue(()), &mut *visit)
        })
    }

    /// Type 4: one of two guards holds a digit that has no other place in their house, and the other
    /// holds an extra.
    fn locked(&self, tenths: usize) -> Option<Step> {
        let [(first, _), (second, _)] = self.guards[..] else { return None };
        let shared = (self.open.digits(first) & self.open.digits(second)) - self.extra_digits();
        shared.into_iter().find_map(|digit| {
            let house = self.houses().find(|&house| self.open.places(house, digit).len() == 2)?;
            let gone = self.guards.iter().flat_map(|&(cell, extras)| {
                candidates(cell, self.open.digits(cell) - extras - DigitSet::of(digit))
            });
            self.step(tenths, Escape::Locked(Item::House(house, digit)), gone.collect())
        })
    }
}
