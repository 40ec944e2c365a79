//! A step in its position, and the questions that the form of a technique asks about it.

use super::conditions::PlainRules;
use super::outline::Outline;
use super::state::CheckerState;
use super::stated::StatedStep;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Cell, DigitSet, House, HouseKind, Item};

/// A step that follows, in the position before it.
pub(super) struct Exhibit<'a> {
    pub step: &'a StatedStep,
    pub state: &'a CheckerState<'a>,
    pub rules: &'a PlainRules<'a>,
    /// The outline of its argument, if the step states one.
    pub outline: Option<Outline>,
    /// Whether steps before it may have been left out, so that it was found with fewer open cells.
    pub is_excerpt: bool,
}

impl Exhibit<'_> {
    /// The premises that are cells.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.step.premises.iter().filter_map(|premise| match *premise {
            Item::Cell(cell) => Some(cell),
            Item::House(..) => None,
        })
    }

    /// The house of each premise that is a digit in one.
    pub fn houses(&self) -> impl Iterator<Item = House> {
        self.step.premises.iter().filter_map(|premise| match *premise {
            Item::Cell(_) => None,
            Item::House(house, _) => Some(house),
        })
    }

    /// How many candidates `item` has.
    pub fn width(&self, item: Item) -> usize {
        self.state.options(item).count()
    }

    pub fn options(&self) -> impl Iterator<Item = Candidate> {
        self.step.premises.iter().flat_map(|&premise| self.state.options(premise))
    }

    pub fn is_last_blank(&self, cell: Cell) -> bool {
        let (model, filled) = (self.state.model(), self.state.filled());
        model.houses_of(cell).iter().any(|&house| {
            model.cells_of(house).iter().all(|&other| other == cell || filled[other].is_some())
        })
    }

    pub fn most_in_one_house(&self) -> usize {
        let of_cells = self.cells().flat_map(|cell| self.state.model().houses_of(cell)).copied();
        let mut houses = Vec::from_iter(self.houses().chain(of_cells));
        houses.cold_sort();
        // Cells make a subset in a distinct set as they do in a house.
        let in_sets = self.cells().flat_map(|cell| self.state.model().distinct_sets_of(cell));
        let mut sets = Vec::from_iter(in_sets);
        sets.cold_sort();
        let in_each_set = sets.chunk_by(PartialEq::eq).map(<[_]>::len);
        houses.chunk_by(House::eq).map(<[_]>::len).chain(in_each_set).max().unwrap_or(0)
    }

    /// Whether each other cell among the premises sees all of `cells`, and has at most `width`
    /// candidates.
    pub fn are_witnesses_to(&self, cells: &[Cell], width: usize) -> bool {
        self.cells().filter(|cell| !cells.contains(cell)).all(|witness| {
            self.width(Item::Cell(witness)) <= width
                && cells.iter().all(|&cell| self.state.sees(witness, cell))
        })
    }

    /// Whether the premises are those of a junior exocet, with its mirrors' boxes or with a twin.
    pub fn has_base_and_cross_lines(&self) -> bool {
        let (model, mut cells) = (self.state.model(), Vec::from_iter(self.cells()));
        cells.cold_sort_by_key(|&cell| model.block_of(cell));
        let ([one, other] | [one, other, _, _]) = cells[..] else { return false };
        let (across, line): (_, fn(Cell) -> usize) = match one.row() == other.row() {
            true => (HouseKind::Column, Cell::row),
            false => (HouseKind::Row, Cell::column),
        };
        let is_base = |base: &[Cell]| {
            line(base[0]) == line(base[1])
                && model.block_of(base[0]).is_some_and(|it| model.block_of(base[1]) == Some(it))
        };
        let digits: DigitSet = cells.iter().flat_map(|&it| self.state.open_digits(it)).collect();
        let fits = |premise: &Item| match *premise {
            Item::Cell(_) => true,
            Item::House(house, digit) => {
                [across, HouseKind::Box].contains(&house.kind()) && digits.contains(digit)
            }
        };
        let count = |kind| distinct(self.houses().filter(|house| house.kind() == kind));
        cells.chunks(2).all(is_base)
            && (3..=4).contains(&digits.len())
            && self.step.premises.iter().all(fits)
            && count(across) <= 3 * cells.len() / 2
            && count(HouseKind::Box) <= 2
    }

    pub fn is_aligned(&self, count: usize) -> bool {
        let mut aligned = Vec::from_iter(self.step.eliminations.iter().map(|it| it.cell));
        aligned.cold_sort();
        aligned.dedup();
        aligned.iter().all(|&cell| self.step.premises.contains(&Item::Cell(cell)))
            && self.can_align(&mut aligned, count)
    }

    /// Whether `aligned` can grow to `count` cells, to which the other premises are witnesses.
    fn can_align(&self, aligned: &mut Vec<Cell>, count: usize) -> bool {
        if aligned.len() >= count {
            return aligned.len() == count && self.are_witnesses_to(aligned, count);
        }
        self.cells().any(|cell| {
            !aligned.contains(&cell) && {
                aligned.push(cell);
                let is_aligned = self.can_align(aligned, count);
                aligned.pop();
                is_aligned
            }
        })
    }

    pub fn pattern_shares_two_digits(&self) -> bool {
        let digits = |&cell| self.state.options(Item::Cell(cell)).map(|it| it.digit).collect();
        let shared = self.step.pattern.iter().map(digits).reduce(|all: DigitSet, own| all & own);
        shared.is_some_and(|shared| shared.len() >= 2)
    }

    /// The premises, but for the cells that some line needs in order to follow by a rule.
    pub fn links(&self) -> Vec<Item> {
        let bases = self.step.argument.iter().filter_map(|line| line.basis.as_ref());
        let mut ruled = Vec::from_iter(bases.flat_map(|it| &it.cells).map(|&it| Item::Cell(it)));
        ruled.cold_sort();
        self.step.premises.iter().copied().filter(|it| ruled.binary_search(it).is_err()).collect()
    }

    /// Whether the premises are parallel lines, which each victim would leave with too few
    /// lines the other way.
    pub fn is_finned_fish(&self) -> bool {
        let size = self.step.premises.len();
        let is_fish = |kind, across: fn(Cell) -> usize| {
            self.houses().filter(|house| house.kind() == kind).count() == size
                && self.step.eliminations.iter().all(|&victim| {
                    let left = self.options().filter(|&it| !self.state.are_rivals(it, victim));
                    distinct(left.map(|it| across(it.cell))) < size
                })
        };
        is_fish(HouseKind::Row, Cell::column) || is_fish(HouseKind::Column, Cell::row)
    }

    /// Whether a box and another house hold all the premises, and share two or more of them.
    pub fn is_in_crossing_houses(&self) -> bool {
        let model = self.state.model();
        let is_in = |cell, house: House| model.houses_of(cell).contains(&house);
        self.cells().any(|core| {
            let Some(block) = model.block_of(core) else { return false };
            model.houses_of(core).iter().any(|&line| {
                line != block
                    && self.cells().all(|cell| is_in(cell, line) || is_in(cell, block))
                    && self.cells().filter(|&it| is_in(it, line) && is_in(it, block)).count() >= 2
            })
        })
    }

    /// How many cells of the pattern are filled, if it is a rectangle.
    pub fn filled_corners(&self) -> Option<usize> {
        let corners = || self.step.pattern.iter().copied();
        let lines = [Cell::row, Cell::column].map(|line| distinct(corners().map(line)));
        let filled = corners().filter(|&cell| self.state.filled()[cell].is_some());
        (self.step.pattern.len() == 4 && lines == [2, 2]).then(|| filled.count())
    }

    /// Whether the [`links`](Self::links) are strong, but for one premise that `is_split`.
    pub fn is_linked_but_for(&self, is_split: impl Fn(Item) -> bool) -> bool {
        let wide = self.links().into_iter().filter(|&premise| self.width(premise) > 2);
        match Vec::from_iter(wide)[..] {
            [] => self.step.premises.iter().copied().any(is_split),
            [wide] => is_split(wide),
            _ => false,
        }
    }
}

pub(super) fn is_block(house: House) -> bool {
    matches!(house.kind(), HouseKind::Box | HouseKind::Region)
}

/// How many different `things` there are.
pub(super) fn distinct<T: PartialEq>(things: impl Iterator<Item = T>) -> usize {
    let mut seen = Vec::new();
    for thing in things {
        if !seen.contains(&thing) {
            seen.push(thing);
        }
    }
    seen.len()
}
