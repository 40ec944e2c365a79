//! Fog: which cells are lit, and what a player can tell of each rule from those.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::look::Sign;
use super::syntax::{Arguments, Places};
use super::{Compiled, Markings, Primitives, Rule, Rules};
use crate::grid::{Cell, HouseKind, Shape};
use crate::model::Model;

/// The cells that are under fog. Every other cell is lit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Darkness(BTreeSet<Cell>);

impl Darkness {
    pub fn hides(&self, cell: Cell) -> bool {
        self.0.contains(&cell)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.0.iter().copied()
    }

    /// Lights the 3×3 cells round a digit that was entered in `cell`. Returns whether any was dark.
    pub fn light_round(&mut self, cell: Cell) -> bool {
        let before = self.0.len();
        self.0.retain(|&other| !cell.touches(other));
        self.0.len() < before
    }
}

impl FromIterator<Cell> for Darkness {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(BTreeSet::from_iter(cells))
    }
}

impl Rules {
    pub(crate) fn has_fog(&self) -> bool {
        self.iter().any(Rule::is_fog)
    }

    /// Whether there is no rule but fog, so that the solutions are those of plain sudoku.
    #[inline]
    pub(crate) fn ask_nothing(&self) -> bool {
        self.is_empty() || self.iter().all(Rule::is_fog)
    }

    /// The rules as they stand on paper, where every clue shows.
    #[cfg(feature = "print")]
    pub(crate) fn without_fog(&self) -> Self {
        if !self.has_fog() {
            return self.clone();
        }
        self.enforcing(&Vec::from_iter(self.iter().filter(|rule| !rule.is_fog()).cloned()))
    }

    /// What is still under fog once a player has `entered` the right digits in these cells.
    pub(crate) fn darkness(&self, entered: impl IntoIterator<Item = Cell>) -> Darkness {
        let Some(shape) = self.shape().filter(|_| self.has_fog()) else {
            return Darkness::default();
        };
        let lit = self.iter().filter(|rule| rule.is_fog()).flat_map(Rule::cells);
        let lit = BTreeSet::from_iter(lit.copied());
        let mut darkness = Darkness::from_iter(shape.cells().filter(|cell| !lit.contains(cell)));
        entered.into_iter().for_each(|cell| _ = darkness.light_round(cell));
        darkness
    }

    /// What a player can tell of the rules in spite of `darkness`. Each rule keeps its number, and
    /// the fog itself takes the place of one that is hidden. No solution is lost.
    pub(crate) fn seen_through(&self, darkness: &Darkness) -> Self {
        let fog = self.iter().find(|rule| rule.is_fog()).filter(|_| !darkness.is_empty());
        let (Some(fog), Some(whole)) = (fog, self.0.as_deref()) else { return self.clone() };
        let shape = whole.shape;
        let seen = |rule: &Rule| rule.seen_through(darkness, shape).unwrap_or_else(|| fog.clone());
        let rules = Vec::from_iter(self.iter().map(seen));
        let mut markings = Markings::of(shape, &whole.rules);
        markings.darkness = darkness.clone();
        let compile = |most_extra_houses: usize| {
            let mut primitives = Primitives::new(shape, &markings);
            primitives.is_for_search = true;
            primitives.most_extra_houses = primitives.most_extra_houses.min(most_extra_houses);
            let fit = rules.iter().try_for_each(|rule| rule.compile(&mut primitives));
            fit.and_then(|()| primitives.finish()).expect("a part fits where the whole does")
        };
        // Steps cite extra houses by number, so those after a hidden one must not take its number.
        let mut model = compile(usize::MAX);
        if let Some(kept) = first_renumbered(&model, &whole.model) {
            model = compile(kept);
        }
        let (model, markings, ties) = (Arc::new(model), Arc::new(markings), OnceLock::new());
        Self(Some(Arc::new(Compiled { shape, rules, model, markings, ties })))
    }
}

/// The place, among the extra houses of `part`, of the first that is not as in `whole`.
fn first_renumbered(part: &Model, whole: &Model) -> Option<usize> {
    let mut extra = part.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
    extra.position(|it| !whole.houses().contains(it) || whole.cells_of(*it) != part.cells_of(*it))
}

impl Rule {
    pub(crate) fn is_fog(&self) -> bool {
        self.name() == "fog"
    }

    /// Whether each of the rule's cells has a mark of its own, and so is a clue by itself.
    pub(crate) fn marks_each_cell(&self) -> bool {
        self.places() == Places::Each
    }

    /// As much of the rule as can be told in spite of `darkness`, if anything can.
    pub(crate) fn seen_through(&self, darkness: &Darkness, shape: Shape) -> Option<Self> {
        let cells = self.cells();
        let lit = Vec::from_iter(cells.iter().copied().filter(|&cell| !darkness.hides(cell)));
        let is_outside = matches!(self.look().sign(), Some(Sign::DiagonalClue | Sign::Pointer));
        let on = |cells: &[Cell]| {
            self.with_arguments(Arguments { cells: cells.into(), ..self.arguments().clone() })
        };
        let differing = |cells: &[Cell]| {
            let cells = Vec::from_iter(BTreeSet::from_iter(cells.iter().copied()));
            Self::new("different", &[], &cells).ok().filter(|_| cells.len() > 1)
        };
        let mut pieces = match (self.name(), self.places()) {
            // Any dark cell may have one more circle.
            ("counting-circles", _) if !darkness.is_empty() => Vec::new(),
            _ if lit.len() == cells.len() || is_outside => vec![self.clone()],
            _ if lit.is_empty() => Vec::new(),
            // Half of a dot shows in each of its cells.
            (_, Places::Edge) => vec![self.clone()],
            (_, Places::Each) => vec![on(&lit)],
            ("whisper" | "dutch-whisper" | "parity" | "entropic" | "modular" | "nabner", _) => {
                stretches(cells, darkness).map(on).collect()
            }
            // Only the bulb shows which way the digits rise.
            ("thermo" | "slow-thermo", _) if !darkness.hides(cells[0]) => {
                stretches(cells, darkness).take(1).filter(|it| it[0] == cells[0]).map(on).collect()
            }
            ("renban", _) => stretches(cells, darkness).filter_map(differing).collect(),
            ("cage", _) => {
                patches(cells, lit, shape).iter().filter_map(|patch| differing(patch)).collect()
            }
            _ => Vec::new(),
        };
        if pieces.len() > 1 { Self::all_of(pieces).ok() } else { pieces.pop() }
    }
}

/// Each lit run of `line`, with the dark cell into which it is seen to go at either end.
fn stretches<'a>(line: &'a [Cell], darkness: &'a Darkness) -> impl Iterator<Item = &'a [Cell]> {
    let mut end = 0;
    let runs = line.chunk_by(|&one, &next| darkness.hides(one) == darkness.hides(next));
    runs.filter_map(move |run| {
        let start = end;
        end += run.len();
        let goes_on = |at: usize| (1..line.len()).contains(&at) && line[at - 1].touches(line[at]);
        let stretch = &line[start - usize::from(goes_on(start))..end + usize::from(goes_on(end))];
        // A stretch that came back to its start would be taken for a loop.
        (!darkness.hides(run[0]) && stretch.first() != stretch.last()).then_some(stretch)
    })
}

/// Each patch of the `lit` cells of `cage`, with the dark cells into which its outline goes on.
fn patches(cage: &[Cell], mut lit: Vec<Cell>, shape: Shape) -> Vec<Vec<Cell>> {
    let mut patches = Vec::new();
    while let Some(first) = lit.pop() {
        let (mut patch, mut waiting) = (vec![first], vec![first]);
        while let Some(cell) = waiting.pop() {
            for next in shape.neighbours(cell).filter(|next| cage.contains(next)) {
                patch.push(next);
                waiting.extend(lit.iter().position(|&it| it == next).map(|at| lit.remove(at)));
            }
        }
        patches.push(patch);
    }
    patches
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::grid::Grid;
    use crate::puzzle::rules::random;
    use crate::solve::Solver;

    /// The rules in `texts`, as they are seen when only the first two rows are lit.
    fn seen(texts: &[&str]) -> Rules {
        let shape = Shape::classic();
        let rules = texts.iter().chain(&["fog r1c1"]).map(|text| text.parse().unwrap());
        let darkness = shape.cells().filter(|cell| cell.row() > 1).collect();
        Rules::new(shape, rules.collect()).unwrap().seen_through(&darkness)
    }

    #[test]
    fn a_partly_lit_clue_gives_only_what_shows() {
        for (whole, part) in [
            ("whisper r1c1 r2c1 r3c1 r4c1", "whisper r1c1 r2c1 r3c1"),
            ("parity r2c1 r3c2 r2c3", "all-of (parity r2c1 r3c2) (parity r3c2 r2c3)"),
            ("thermo r2c1 r3c1 r3c2 r2c2", "thermo r2c1 r3c1"),
            ("thermo r3c1 r2c1 r1c1", "fog r1c1"),
            ("cage 12 r2c1 r3c1 r4c1", "different r2c1 r3c1"),
            ("arrow r1c1 r2c1 r3c1", "fog r1c1"),
            ("odd r1c2 r5c5", "odd r1c2"),
            ("x r2c1 r3c1", "x r2c1 r3c1"),
            ("x r3c1 r4c1", "fog r1c1"),
            ("counting-circles r1c1 r2c4", "fog r1c1"),
            ("little-killer 9 r8c1 r9c2", "little-killer 9 r8c1 r9c2"),
            ("anti-knight", "anti-knight"),
        ] {
            assert_eq!(seen(&[whole]).iter().next(), Some(&part.parse().unwrap()), "{whole}");
        }
    }

    #[test]
    fn a_negative_rule_holds_only_where_a_mark_would_show() {
        // Two rows have 16 edges within them, and 18 below them.
        assert_eq!(seen(&["no-xv"]).constraints().len(), 16 + 18);
        assert_eq!(seen(&["non-consecutive"]).constraints().len(), 144);
        assert_eq!(seen(&["maximum r2c2"]).constraints().len(), 3);
    }

    #[test]
    fn no_extra_house_takes_the_number_of_a_hidden_one() {
        let hidden = "different r4c2 r4c3 r4c4 r5c2 r5c3 r5c4 r6c2 r6c3 r6c4";
        let lit = "different r1c1 r1c2 r1c3 r1c4 r1c5 r2c1 r2c2 r2c3 r2c4";
        let houses = |texts| seen(texts).model().unwrap().houses().len();
        assert_eq!([houses(&[lit, hidden]), houses(&[hidden, lit])], [28, 27]);
    }

    #[test]
    fn a_grid_that_keeps_a_rule_keeps_what_is_seen_of_it() {
        let (mut random, shape) = (ChaCha8Rng::seed_from_u64(27), Shape::new(2, 3).unwrap());
        let grid = Solver::new().solve(&Grid::empty(shape).into()).unwrap().unwrap();
        for name in Rule::names().flat_map(|name| [name; 4]) {
            let rules =
                vec![random::fitting(name, &grid, &mut random), "fog r1c1".parse().unwrap()];
            let rules = Rules::new(shape, rules).unwrap();
            for _ in 0..4 {
                let darkness = shape.cells().filter(|_| random.random_bool(0.4)).collect();
                let seen = rules.seen_through(&darkness);
                assert!(!rules.hold(&grid) || seen.hold(&grid), "{rules:?} {seen:?}");
            }
        }
    }
}
