//! How a new clue of each kind is drawn: the figure that its cells make, and its numbers.
//!
//! A row of the table says only that. Whether the clue fits is asked of the row's own `holds`.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::kinds::{self, Holds, Kind};
use super::partial::PartialGrid;
use super::rule::kind_named;
use super::syntax::{Arguments, numbers_of_sets};
use super::{Line, Markings, Rule, RuleError, Rules, Side};
use crate::base::sort::ColdSort;
use crate::grid::{Cell, Grid, Marks, Shape};

/// How a row of the table is drawn.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Never,
    /// With no number.
    Plain(Figure),
    /// With a number that fits.
    Numbered(Figure),
    /// With some of the digits of its cells.
    Listing(Figure),
    /// With numbers that depend only on the board.
    Fixed(Figure, fn(Shape) -> Vec<i32>),
}

/// What the cells of a clue make. Two numbers are the fewest and the most cells, in a 9×9.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    /// A path of king's moves.
    Line(usize, usize),
    /// A path whose first two cells are read across or down.
    PillLine(usize, usize),
    /// Cells that are joined by their sides.
    Patch(usize, usize),
    /// A straight patch.
    Strip(usize, usize),
    /// A patch, and a copy of it elsewhere.
    Twins(usize, usize),
    Cell,
    /// A cell with a mark on each side.
    Summit,
    /// For each of some digits, that many cells anywhere. A puzzle can show only one such clue.
    Scatter,
    /// Two cells that share a side.
    Edge,
    /// The four cells round a corner.
    Corner,
    /// A row or a column, from either end.
    Outside,
    /// A row or a column whose clue stands at its left or its top.
    Beside,
    /// A whole diagonal, from either end.
    Diagonal,
    /// The rule names no cell.
    Whole,
}

/// The low digits and the high ones, as two sets. A middle digit is in neither.
pub(super) fn low_and_high(shape: Shape) -> Vec<i32> {
    let values = Vec::from_iter(shape.lowest_value()..=shape.highest_value());
    let half = values.len() / 2;
    numbers_of_sets(&[values[..half].to_vec(), values[values.len() - half..].to_vec()])
}

/// What each cell may hold, for new clues to be tested on. The test is exact on a solution, and
/// otherwise errs only towards yes.
pub(crate) struct Canvas {
    pub marks: Marks,
    filled: Grid,
    markings: Arc<Markings>,
}

impl Canvas {
    /// `marks` under `rules`, which give the regions.
    pub fn new(rules: &Rules, marks: Marks) -> Self {
        let shape = marks.shape();
        let mut filled = Grid::empty(shape);
        shape.cells().for_each(|cell| filled.set(cell, marks[cell].single()));
        let markings = match &rules.0 {
            Some(compiled) => Arc::clone(&compiled.markings),
            None => Arc::new(Markings::of(shape, &[])),
        };
        Self { marks, filled, markings }
    }

    pub fn of_solution(rules: &Rules, solution: &Grid) -> Self {
        Self::new(rules, Marks::from_fn(solution.shape(), |it| solution[it].into_iter().collect()))
    }

    pub fn admits(&self, rule: &Rule) -> bool {
        let (open, markings) = (&|cell| self.marks[cell], &*self.markings);
        rule.holds(&PartialGrid { filled: &self.filled, open, markings })
    }
}

/// A kind of rule that can be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Drawable {
    kind: &'static Kind,
    pub figure: Figure,
}

impl Drawable {
    fn of_kind(kind: &'static Kind) -> Option<Self> {
        match kind.draw {
            Draw::Never => None,
            Draw::Plain(figure)
            | Draw::Numbered(figure)
            | Draw::Listing(figure)
            | Draw::Fixed(figure, _) => Some(Self { kind, figure }),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        kinds::all().filter_map(Self::of_kind)
    }

    pub fn of(rule: &Rule) -> Option<Self> {
        Self::of_kind(rule.kind())
    }

    /// It fails if there is no such rule, and is `None` if the rule cannot be drawn.
    pub fn named(name: &str) -> Result<Option<Self>, RuleError> {
        kind_named(name).map(Self::of_kind)
    }

    pub fn name(self) -> &'static str {
        self.kind.name
    }

    /// Whether a board of `shape` can have such clues. Only then may they be tested on it.
    pub fn suits(self, shape: Shape) -> bool {
        let count = match self.figure {
            Figure::Whole => 0,
            Figure::Outside | Figure::Beside if !shape.has_one_grid() => return false,
            Figure::Edge => 2,
            _ => 4,
        };
        let numbers = match self.kind.draw {
            Draw::Never | Draw::Plain(_) => Vec::new(),
            Draw::Numbered(_) | Draw::Listing(_) => vec![1],
            Draw::Fixed(_, numbers) => numbers(shape),
        };
        let cells = if self.figure == Figure::Diagonal {
            (0..).map_while(|index| shape.grid_cell(index, index)).collect()
        } else {
            Vec::from_iter(shape.grid_cells().take(count))
        };
        // Rows stand in for the regions that such a board will have.
        let rows = Vec::from_iter(shape.grid_cells().map(|cell| cell.row() as i32));
        let regions = Rule::new("regions", &rows, &[]).ok().filter(|_| shape.needs_regions());
        self.rule(&numbers, &cells).is_some_and(|rule| {
            Rules::new(shape, regions.into_iter().chain([rule]).collect()).is_ok()
        })
    }

    /// A rule of this kind on `cells` that fits `canvas`, if there is one.
    pub fn fitted(self, cells: &[Cell], canvas: &Canvas, rng: &mut dyn Rng) -> Option<Rule> {
        let shape = canvas.marks.shape();
        let fitting = |numbers: &[i32]| {
            // A line of equal sums that stays in one box would ask nothing.
            let is_idle = |rule: &Rule| {
                matches!(self.kind.holds, Holds::Sums(_)) && rule.sums(&canvas.markings).is_empty()
            };
            self.rule(numbers, cells).filter(|rule| canvas.admits(rule) && !is_idle(rule))
        };
        match self.kind.draw {
            Draw::Never | Draw::Plain(_) => fitting(&[]),
            Draw::Fixed(_, numbers) => fitting(&numbers(shape)),
            Draw::Numbered(_) => {
                let mut numbers = Vec::from_iter(0..=shape.highest_value() * cells.len() as i32);
                numbers.shuffle(rng);
                numbers.into_iter().find_map(|number| fitting(&[number]))
            }
            Draw::Listing(_) => {
                let digits =
                    cells.iter().filter_map(|&it| canvas.marks[it].into_iter().choose(rng));
                let mut values = Vec::from_iter(digits.map(|digit| shape.value(digit)));
                values.shuffle(rng);
                values.truncate(rng.random_range(2..=cells.len()));
                values.cold_sort();
                fitting(&values)
            }
        }
    }

    /// Whether a setter must say its numbers.
    pub fn is_numbered(self) -> bool {
        matches!(self.kind.draw, Draw::Numbered(_) | Draw::Listing(_))
    }

    /// The rule that a setter draws over `cells`, with the `numbers` that they have typed. A clue
    /// outside the grid needs only two cells, which show its line and its direction.
    pub fn by_hand(self, numbers: &str, cells: &[Cell], shape: Shape) -> Result<Rule, RuleError> {
        let (name, mut numbers) = (self.name(), numbers.trim().to_owned());
        let is_outside = matches!(self.figure, Figure::Outside | Figure::Beside);
        let places = match (self.figure, cells) {
            (Figure::Diagonal, &[first, second, ..]) => texts(right_across(first, second, shape)),
            (_, &[first, second, ..]) if is_outside => {
                let is_straight = first.row() == second.row() || first.column() == second.column();
                texts(self.rule(&[1], cells).and_then(|rule| rule.line()).filter(|_| is_straight))
            }
            (Figure::Patch(..) | Figure::Corner | Figure::Scatter, _) => {
                texts(BTreeSet::from_iter(cells))
            }
            _ => texts(cells),
        };
        match self.kind.draw {
            Draw::Fixed(Figure::PillLine(..), usual) if numbers.is_empty() && cells.len() > 2 => {
                let cause =
                    || RuleError::new(format!("{name}: a pill lies along a row or a column"));
                return self.rule(&usual(shape), cells).ok_or_else(cause);
            }
            Draw::Fixed(_, usual) if numbers.is_empty() => {
                let arguments = self.kind.syntax.accept(&usual(shape), cells);
                return Rule::of(self.kind, arguments);
            }
            // Setters run the digits of a quadruple together.
            Draw::Listing(_) if shape.highest_value() < 10 => numbers = texts(numbers.chars()),
            _ => {}
        }
        format!("{name} {numbers} {places}").parse()
    }

    /// A clue of this kind at the top left of a board of `shape`, if one fits there.
    pub fn example(self, shape: Shape) -> Option<Rule> {
        let places: &[_] = match self.figure {
            Figure::Cell | Figure::Summit | Figure::Scatter => &[(1, 1)],
            Figure::Edge | Figure::Twins(..) | Figure::Patch(..) => &[(0, 0), (0, 1)],
            Figure::Corner => &[(0, 0), (0, 1), (1, 0), (1, 1)],
            Figure::Diagonal => &[(0, 1), (1, 0)],
            _ => &[(0, 0), (0, 1), (0, 2), (0, 3)],
        };
        let cells = Vec::from_iter(places.iter().map(|&(row, column)| Cell::new(row, column)));
        self.by_hand(if self.is_numbered() { "3" } else { "" }, &cells, shape).ok()
    }

    /// The rule with `numbers` on the figure that `cells` make.
    pub fn rule(self, numbers: &[i32], cells: &[Cell]) -> Option<Rule> {
        let (mut cells, mut line) = (cells.to_vec(), None);
        match (self.figure, &cells[..]) {
            (Figure::Outside | Figure::Beside, &[first, second, ..]) => {
                let is_near = first < second || self.figure == Figure::Beside;
                line = Some(if first.row() == second.row() {
                    Line {
                        side: if is_near { Side::Left } else { Side::Right },
                        index: first.row(),
                    }
                } else {
                    let side = if is_near { Side::Top } else { Side::Bottom };
                    Line { side, index: first.column() }
                });
                cells.clear();
            }
            (Figure::Outside | Figure::Beside, _) => return None,
            (Figure::PillLine(..), &[first, second, ..]) => {
                if first.row() != second.row() && first.column() != second.column() {
                    return None;
                }
                cells[..2].cold_sort();
            }
            (Figure::Patch(..) | Figure::Strip(..) | Figure::Corner | Figure::Scatter, _) => {
                cells.cold_sort();
            }
            _ => {}
        }
        let arguments = self.kind.syntax.accept(numbers, &cells).ok()?;
        Rule::of(self.kind, Ok(Arguments { line, ..arguments })).ok()
    }
}

fn texts(things: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(things.into_iter().map(|thing| thing.to_string())).join(" ")
}

/// The whole line of cells on which `first` and then its neighbour `second` lie.
fn right_across(first: Cell, second: Cell, shape: Shape) -> Vec<Cell> {
    let step = |from: usize, to: usize| (to as isize - from as isize).signum();
    let (down, right) = (step(first.row(), second.row()), step(first.column(), second.column()));
    let reach = Shape::MAX_SIZE as isize;
    let cell = |steps: isize| {
        let row = first.row().checked_add_signed(steps * down)?;
        shape.grid_cell(row, first.column().checked_add_signed(steps * right)?)
    };
    (-reach..reach).filter_map(cell).collect()
}

impl PartialEq for Drawable {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Drawable {}

impl fmt::Debug for Drawable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_with_a_sign_is_drawn_but_for_regions() {
        for kind in kinds::all().filter(|kind| kind.name != "regions") {
            let drawable = Drawable::of_kind(kind);
            assert_eq!(drawable.is_some(), kind.look.sign().is_some(), "{}", kind.name);
            assert!(drawable.is_none_or(|it| it.suits(Shape::classic())), "{}", kind.name);
        }
    }
}
