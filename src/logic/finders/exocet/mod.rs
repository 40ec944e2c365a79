//! The junior exocet: two *target* cells that must hold the same digits as two *base* cells.
//!
//! The base lies in one box and one line, and the lines through that box are its *band*. Three
//! *cross lines* run across the band: one through the box, beside the base, and one through each
//! target. A digit goes into each of them. If it can do so only twice outside the band, it must do so
//! once inside, and for a digit of the base only the targets are left there.
//!
//! This file finds the patterns, and `conclude` says what they rule out, alone or in pairs.

mod conclude;

use std::ops::RangeInclusive;

use super::Position;
use super::finds::Finds;
use super::index::Slots;
use super::open::OpenCandidates;
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Cell, Digit, DigitSet, House, HouseKind};
use crate::logic::step::{Exocet, Mirror};
use crate::model::Model;

/// How many digits the base has between its cells. With two it is a naked pair.
const BASE_DIGITS: RangeInclusive<usize> = 3..=4;

/// Offers each junior exocet.
pub(super) fn search(
    open: &OpenCandidates,
    position: &Position,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let model = position.model();
    // Regions make no bands.
    if model.houses_of_kind(HouseKind::Box).is_empty() {
        return Ok(());
    }
    budget.within(limits::EXOCET, |budget| {
        for [rows, columns] in model.crossing_lines() {
            for (lines, crosses) in [(rows, columns), (columns, rows)] {
                budget.spend(Effort::steps(lines.len().pow(3) as u64))?;
                let view = View { open, position, model, lines, crosses };
                let mut found = Vec::new();
                for base in view.bases() {
                    view.add_exocets(&base, &mut found, budget)?;
                }
                conclude::offer(&found, open, position, finds, budget)?;
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// One grid, with the base in one of `lines`. Lines of both kinds go by their positions here.
struct View<'a> {
    open: &'a OpenCandidates,
    position: &'a Position,
    model: &'a Model,
    lines: &'a [House],
    crosses: &'a [House],
}

struct Base {
    cells: [Cell; 2],
    digits: DigitSet,
    line: usize,
    /// The lines through its box.
    band: Slots,
    /// The cross lines through its box that miss it.
    beside: Slots,
}

#[derive(Clone, Copy)]
struct Target {
    cell: Cell,
    line: usize,
    cross: usize,
}

impl View<'_> {
    fn cell(&self, line: usize, cross: usize) -> Cell {
        self.model.cells_of(self.lines[line])[cross]
    }

    /// The positions among `cells` of those that share a box with `cell`.
    fn in_box_of(&self, cell: Cell, cells: &[Cell]) -> Slots {
        let block = self.model.block_of(cell);
        let is_inside = |&at: &usize| block.is_some() && self.model.block_of(cells[at]) == block;
        (0..cells.len()).filter(is_inside).collect()
    }

    fn bases(&self) -> Vec<Base> {
        let mut bases = Vec::new();
        for (line, &house) in self.lines.iter().enumerate() {
            let along = self.model.cells_of(house);
            for (first, &cell) in along.iter().enumerate() {
                let own = self.open.digits(cell);
                if own.is_empty() || own.len() > *BASE_DIGITS.end() {
                    continue;
                }
                let in_box = self.in_box_of(cell, along);
                for second in in_box.into_iter().filter(|&second| second > first) {
                    let other = self.open.digits(along[second]);
                    if !other.is_empty() && BASE_DIGITS.contains(&(own | other).len()) {
                        bases.push(Base {
                            cells: [cell, along[second]],
                            digits: own | other,
                            line,
                            band: self.in_box_of(cell, self.model.cells_of(self.crosses[first])),
                            beside: in_box - Slots::of(first) - Slots::of(second),
                        });
                    }
                }
            }
        }
        bases
    }

    /// The one cell of `cross` in the band, off the base's box and line, that has a digit of the base.
    fn target(&self, base: &Base, cross: usize) -> Option<Target> {
        let lines = (base.band - Slots::of(base.line)).into_iter();
        let marks = |line| self.position.marks()[self.cell(line, cross)];
        let mut holders = lines.filter(|&line| !(marks(line) & base.digits).is_empty());
        let line = holders.next()?;
        let cell = self.cell(line, cross);
        let is_target = holders.next().is_none()
            && self.position.placed()[cell].is_none()
            && self.model.block_of(cell) != self.model.block_of(base.cells[0]);
        is_target.then_some(Target { cell, line, cross })
    }

    fn add_exocets(
        &self,
        base: &Base,
        found: &mut Vec<Exocet>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let size = self.crosses.len();
        budget.spend(Effort::steps((size * base.band.len()) as u64))?;
        let targets = Vec::from_iter((0..size).filter_map(|cross| self.target(base, cross)));
        for (at, one) in targets.iter().enumerate() {
            for other in &targets[at + 1..] {
                if self.model.block_of(one.cell) == self.model.block_of(other.cell) {
                    continue;
                }
                for beside in base.beside {
                    budget.spend(Effort::steps(3 * size as u64))?;
                    let mut crosses = [beside, one.cross, other.cross];
                    crosses.sort_unstable();
                    let cover = |digit| Some((digit, self.cover(digit, crosses, base.band)?));
                    let Some(covers) = base.digits.into_iter().map(cover).collect() else {
                        continue;
                    };
                    let mirrors =
                        [self.mirror(base, *one, *other), self.mirror(base, *other, *one)];
                    found.push(Exocet {
                        base: base.cells,
                        targets: [one.cell, other.cell],
                        band: base.band.into_iter().map(|line| self.lines[line]).collect(),
                        cross_lines: crosses.map(|cross| self.crosses[cross]),
                        covers,
                        mirrors: mirrors.into_iter().flatten().collect(),
                        twin: None,
                    });
                }
            }
        }
        Ok(())
    }

    /// At most two lines, of either kind, with every place that `digit` has or has taken in
    /// `crosses` outside the `band`.
    fn cover(&self, digit: Digit, crosses: [usize; 3], band: Slots) -> Option<Vec<House>> {
        /// Which of the cross lines are themselves in the cover.
        const CHOICES: [&[usize]; 7] = [&[], &[0], &[1], &[2], &[0, 1], &[0, 2], &[1, 2]];
        let places = crosses.map(|cross| {
            let has = |&line: &usize| self.position.marks()[self.cell(line, cross)].contains(digit);
            (0..self.lines.len()).filter(has).collect::<Slots>() - band
        });
        CHOICES.into_iter().find_map(|chosen| {
            let rest = (0..3).filter(|at| !chosen.contains(at));
            let lines = rest.fold(Slots::EMPTY, |lines, at| lines | places[at]);
            (lines.len() + chosen.len() <= 2).then(|| {
                let chosen = chosen.iter().map(|&at| self.crosses[crosses[at]]);
                lines.into_iter().map(|line| self.lines[line]).chain(chosen).collect()
            })
        })
    }

    /// The cells of `other`'s box that the digit of `target` can take. It is barred from the lines
    /// of the base and of `target`, and the cross line of `other` has no room for it.
    fn mirror(&self, base: &Base, target: Target, other: Target) -> Option<Mirror> {
        let lines = base.band - Slots::of(base.line) - Slots::of(target.line);
        let along = self.model.cells_of(self.lines[other.line]);
        let crosses = self.in_box_of(other.cell, along) - Slots::of(other.cross);
        let digits = self.open.digits(target.cell) & base.digits;
        let cells =
            lines.into_iter().flat_map(|line| crosses.into_iter().map(move |it| (line, it)));
        let mut cells = Vec::from_iter(cells.map(|(line, cross)| self.cell(line, cross)));
        cells.retain(|&cell| !(self.position.marks()[cell] & digits).is_empty());
        let block = self.model.block_of(other.cell)?;
        (!cells.is_empty()).then_some(Mirror { target: target.cell, block, cells })
    }
}
