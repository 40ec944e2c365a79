//! The rectangles that the rating's scale lacks.
//!
//! What makes four cells deadly is that the *puzzle* allows both digits in each. It does not matter
//! that a corner has since lost one of them, or has been filled: a solution with the digits one way
//! round would still have a twin.

use std::ops::ControlFlow;

use super::{Threat, candidates};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::grid::{Cell, Digit, DigitSet, HouseKind, Item};
use crate::logic::finders::Position;
use crate::logic::finders::finds::Finds;
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Escape, Step, Technique};

/// The corners of a rectangle, in order round it from the top left.
type Corners = [Cell; 4];

/// Offers general, hidden and avoidable rectangles.
pub(in crate::logic::finders) fn search(
    open: &OpenCandidates,
    position: &Position,
    finds: &mut Finds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (model, marks, allowed) = (position.model(), position.marks(), position.allowed());
    let block = |cell| model.block_of(cell);
    let row_pairs = model.crossing_lines().flat_map(|[rows, _]| {
        (0..rows.len()).flat_map(move |at| rows[at + 1..].iter().map(move |&row| (rows[at], row)))
    });
    let mut sides: Vec<(Cell, Cell, DigitSet)> = Vec::new();
    for (top, bottom) in row_pairs {
        sides.clear();
        for (&upper, &lower) in model.cells_of(top).iter().zip(model.cells_of(bottom)) {
            let shared = allowed[upper] & allowed[lower];
            if shared.len() >= 2 {
                sides.push((upper, lower, shared));
            }
        }
        budget.spend(Effort::steps((model.shape().house_length() + sides.len().pow(2)) as u64))?;
        for (at, &(a, d, left)) in sides.iter().enumerate() {
            for &(b, c, right) in &sides[at + 1..] {
                let [falling, rising] =
                    [marks[a] & marks[c], marks[b] & marks[d]].map(|both| both & left & right);
                if falling.is_empty() || rising.is_empty() {
                    continue;
                }
                let [in_a, in_b, in_c, in_d] = [a, b, c, d].map(block);
                if (in_a, in_d) == (in_b, in_c) || (in_a, in_b) == (in_d, in_c) {
                    for digits in pairs(falling, rising) {
                        offer_one(open, position, [a, b, c, d], digits, finds);
                    }
                }
            }
        }
    }
    Ok(())
}

/// Each pair of digits that could still fill a rectangle, one along each diagonal.
fn pairs(falling: DigitSet, rising: DigitSet) -> impl Iterator<Item = DigitSet> {
    falling.into_iter().flat_map(move |one| {
        let is_repeat = move |other| other < one && falling.contains(other) && rising.contains(one);
        let others = (rising - DigitSet::of(one)).into_iter().filter(move |&it| !is_repeat(it));
        others.map(move |other| DigitSet::of(one) | DigitSet::of(other))
    })
}

fn offer_one(
    open: &OpenCandidates,
    position: &Position,
    corners: Corners,
    digits: DigitSet,
    finds: &mut Finds,
) {
    let extras = corners.map(|cell| open.digits(cell) - digits);
    let extra_digits = extras.iter().fold(DigitSet::EMPTY, |all, &own| all | own).len();
    if extra_digits == 0 || (extra_digits > 1 && !extras.contains(&DigitSet::EMPTY)) {
        return;
    }
    let threat = |technique| Threat::of_ring(open, technique, &corners, digits);
    if corners.iter().any(|&cell| position.placed()[cell].is_some()) {
        if finds.allows(Technique::AvoidableRectangle) {
            let threat = threat(Technique::AvoidableRectangle);
            let step = threat.one_cell(UNRATED).or_else(|| threat.one_digit(UNRATED));
            step.into_iter().for_each(|step| finds.offer(step));
        }
        return;
    }
    if finds.allows(Technique::GeneralRectangle) {
        // The scale knows only a rectangle that is whole, and has a corner without extras.
        let is_rated = extras.contains(&DigitSet::EMPTY)
            && corners.iter().all(|&cell| digits.is_subset(open.digits(cell)));
        let rated = is_rated.then(|| threat(Technique::UniqueRectangle).rated_steps(UNRATED));
        let rated = Vec::from_iter(rated.into_iter().flatten().flat_map(|it| it.eliminations));
        threat(Technique::GeneralRectangle).each_type(&mut |step| {
            if !step.eliminations.iter().all(|gone| rated.contains(gone)) {
                finds.offer(step);
            }
        });
    }
    if finds.allows(Technique::HiddenRectangle) {
        threat(Technique::HiddenRectangle).hidden().for_each(|step| finds.offer(step));
    }
}

/// Stands for the difficulty of a step that will be given none.
const UNRATED: usize = 0;

impl Threat<'_> {
    /// Hands `visit` each step of types 1 to 6. Type 5 is type 2 with its guards in no one line.
    fn each_type(&self, visit: &mut dyn FnMut(Step)) {
        let steps = [self.one_cell(UNRATED), self.one_digit(UNRATED), self.locked(UNRATED)];
        steps.into_iter().flatten().chain(self.crossed()).for_each(&mut *visit);

        let extras = self.extra_digits();
        if self.guards.len() != 2 || extras.len() < 2 {
            return;
        }
        for house in self.houses() {
            let largest = self.others(house).count().min(limits::RECTANGLE_SUBSET);
            for size in extras.len()..=largest {
                let _ = self.naked_subsets(UNRATED, house, size, extras, &mut |step| {
                    visit(step);
                    ControlFlow::Continue(())
                });
            }
        }
    }

    /// The item of `digit` in a line of `corner`, if it has no place outside the rectangle.
    fn confined(&self, corner: Cell, kind: HouseKind, digit: Digit) -> Option<Item> {
        let model = &*self.open.incidence.model;
        let mut lines = model.houses_of(corner).iter().copied().filter(|it| it.kind() == kind);
        let line = lines.find(|&line| {
            let (cells, places) = (model.cells_of(line), self.open.places(line, digit));
            !places.is_empty() && places.into_iter().all(|slot| self.cells.contains(&cells[slot]))
        })?;
        Some(Item::House(line, digit))
    }

    /// Type 6: two guards are opposite, and two sides have a digit nowhere else. If either guard
    /// held it, so would the other.
    fn crossed(&self) -> Option<Step> {
        let [(first, _), (second, _)] = self.guards[..] else { return None };
        if first.row() == second.row() || first.column() == second.column() {
            return None;
        }
        self.digits.into_iter().find_map(|digit| {
            let sides = [HouseKind::Row, HouseKind::Column].into_iter().find_map(|kind| {
                Some([self.confined(first, kind, digit)?, self.confined(second, kind, digit)?])
            })?;
            let gone = [first, second]
                .into_iter()
                .flat_map(|cell| candidates(cell, self.open.digits(cell) & DigitSet::of(digit)));
            self.step(UNRATED, Escape::Crossed(sides), gone.collect())
        })
    }

    /// A corner is opposite one without extras, and its row and its column have one digit
    /// nowhere else. If it held the other digit, all four corners would follow.
    fn hidden(&self) -> impl Iterator<Item = Step> {
        let ends = (0..4).map(|at| (self.cells[at], self.cells[(at + 2) % 4]));
        let ends = ends.filter(|&(_, opposite)| !self.is_guard(opposite));
        ends.flat_map(move |(cell, opposite)| {
            candidates(cell, self.digits & self.open.digits(cell)).filter_map(move |victim| {
                let other = (self.digits - DigitSet::of(victim.digit)).single()?;
                let side = |kind| self.confined(cell, kind, other);
                let sides = [side(HouseKind::Row)?, side(HouseKind::Column)?];
                self.step(UNRATED, Escape::Hidden { opposite, sides }, vec![victim])
            })
        })
    }
}
