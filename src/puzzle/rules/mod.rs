//! The rules of a variant sudoku, as data.
//!
//! A [`Rule`] is a name with its arguments, and knows nothing of any grid. [`Rules`] fits some of
//! them to a [`Shape`], and compiles them by way of [`Primitives`] to a [`Model`], which is all that
//! search and logic ever see. Each name has one entry in the table in [`kinds`],
//! and [`syntax`] reads its arguments. A rule that depends on others finds them in [`Markings`].

mod detail;
pub(crate) mod drawable;
mod error;
mod fog;
#[cfg(test)]
mod general_tests;
mod kinds;
mod label;
mod line;
pub(crate) mod look;
mod machine;
mod markings;
mod memo;
mod naming;
mod nest;
mod number;
mod partial;
mod pattern;
mod plain_sum;
mod primitives;
#[cfg(test)]
pub(crate) mod random;
mod ranges;
mod regions;
mod rule;
mod syntax;
#[cfg(test)]
mod tests;
mod ties;
mod tokens;

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::model::Constraint;
pub use error::RuleError;
pub(crate) use fog::Darkness;
pub(crate) use line::{Line, Side};
pub(crate) use machine::Machine;
use markings::Markings;
pub use number::RuleNumber;
use partial::PartialGrid;
pub(crate) use plain_sum::PlainSum;
pub(crate) use primitives::Demands;
use primitives::Primitives;
pub use rule::Rule;
pub(crate) use ties::{Tie, Ties};
pub(crate) use tokens::Enclosure;

use crate::grid::{Cell, DigitSet, Grid, LinkedGrid, MOST_OF_A_KIND, PerShape, Shape};
use crate::model::Model;

/// The rules that a puzzle has beyond those of plain sudoku. The default is none.
///
/// Clones share their data, so many puzzles can hold the same rules at little cost.
///
/// ```
/// use xsolve::{Grid, Puzzle, Rules, Shape, Solver};
///
/// let shape = Shape::new(2, 2)?;
/// let rules = Rules::new(shape, vec!["diagonals".parse()?])?;
/// let puzzle = Puzzle::from(Grid::empty(shape)).with_rules(rules)?;
/// assert_eq!(Solver::new().count(&puzzle, u64::MAX)?, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Rules(Option<Arc<Compiled>>);

struct Compiled {
    shape: Shape,
    rules: Vec<Rule>,
    model: Arc<Model>,
    markings: Arc<Markings>,
    /// Only logic asks for these.
    ties: OnceLock<Arc<Ties>>,
}

impl Rules {
    /// Fits `rules` to a grid of `shape`. A rule that is stated twice is kept once.
    pub fn new(shape: Shape, rules: Vec<Rule>) -> Result<Self, RuleError> {
        nest::check_expansion(shape, &rules)?;
        let markings = Arc::new(Markings::of(shape, &rules));
        Self::compile(shape, rules, markings)
    }

    fn compile(shape: Shape, rules: Vec<Rule>, markings: Arc<Markings>) -> Result<Self, RuleError> {
        if rules.is_empty() {
            return Ok(Self::default());
        }
        let mut primitives = Primitives::new(shape, &markings);
        primitives.is_for_search = true;
        let mut seen = BTreeSet::new();
        let is_new: Vec<_> = rules.iter().map(|rule| seen.insert(rule.key())).collect();
        for (position, rule) in rules.iter().enumerate().filter(|&(at, _)| is_new[at]) {
            rule.compile(&mut primitives).map_err(|error| error.at(position))?;
        }
        let model = primitives.finish()?;
        let rules = rules.into_iter().zip(is_new).filter_map(|it| it.1.then_some(it.0)).collect();
        let (model, ties) = (Arc::new(model), OnceLock::new());
        Ok(Self(Some(Arc::new(Compiled { shape, rules, model, markings, ties }))))
    }

    /// Only the rules in `kept`, which must include any regions. A dot or a mark of a dropped rule
    /// still exempts its place from the negative rules, so dropping a rule loses no solution.
    pub(crate) fn enforcing(&self, kept: &[Rule]) -> Self {
        let Some(Compiled { shape, markings, .. }) = self.0.as_deref() else { return self.clone() };
        Self::compile(*shape, kept.to_vec(), Arc::clone(markings)).expect("they fitted before")
    }

    /// Each rule, in the order in which they were stated.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Rule> + Clone {
        self.as_slice().iter()
    }

    /// Whether there are none, as in plain sudoku.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether `grid` is full, and keeps these rules and those of plain sudoku.
    ///
    /// This test asks each rule directly, and shares no code with the engines.
    pub fn hold(&self, grid: &Grid) -> bool {
        let shape = grid.shape();
        let has_regions = self.iter().any(|rule| rule.grid_size().is_some());
        self.shape().is_none_or(|own| own == shape)
            && grid.digits().iter().all(Option::is_some)
            && shape.grid_corners().iter().all(|&corner| keeps_houses(grid, corner, !has_regions))
            && shape.plan().linked_houses.is_none_or(|linked| keeps_linked_grid(grid, linked))
            && self.0.as_deref().is_none_or(|Compiled { rules, markings, .. }| {
                let grid = PartialGrid { filled: grid, open: &|_| DigitSet::EMPTY, markings };
                rules.iter().all(|rule| rule.holds(&grid))
            })
    }

    /// Whether a rule may hold in a solution that has the digits of `filled`, and in each blank one
    /// of those that `open` gives. The rule is asked directly, and errs only towards yes.
    pub(crate) fn may_hold(
        &self,
        number: RuleNumber,
        filled: &Grid,
        open: &dyn Fn(Cell) -> DigitSet,
    ) -> bool {
        self.0.as_deref().is_none_or(|Compiled { markings, .. }| {
            self.get(number).holds(&PartialGrid { filled, open, markings })
        })
    }

    /// The sums that each rule states, less any whose cells all cancel. They are not compiled.
    pub(crate) fn plain_sums(&self) -> impl Iterator<Item = Vec<PlainSum>> {
        self.0.iter().flat_map(|compiled| {
            compiled.rules.iter().map(|rule| {
                let mut sums = rule.sums(&compiled.markings);
                sums.retain(|sum| !sum.terms.is_empty());
                sums
            })
        })
    }

    /// What the rules ask beyond the houses and distinct sets of the model.
    #[inline]
    pub(crate) fn constraints(&self) -> &[Constraint] {
        self.0.as_ref().map_or(&[], |compiled| compiled.model.constraints())
    }

    /// The pairs of candidates that distinct sets and rules on two cells keep from both being true,
    /// on the board that the rules were fitted to.
    pub(crate) fn ties(&self, shape: Shape) -> &Arc<Ties> {
        static OF_BOARD: PerShape<Arc<Ties>> = PerShape::new();

        match &self.0 {
            Some(own) => own.ties.get_or_init(|| Arc::new(Ties::of(self, &own.model))),
            None => OF_BOARD.get_or_init(shape, || Arc::new(Ties::of(self, Model::plain(shape)))),
        }
    }

    /// Whether an exact-cover matrix can state all the rules.
    #[inline]
    pub(crate) fn is_exact_cover(&self) -> bool {
        self.constraints().iter().all(Constraint::is_exact_cover)
    }

    /// The names of the rules that an exact-cover matrix cannot state, each once.
    pub(crate) fn names_beyond_exact_cover(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for Demands { rule, constraints, .. } in self.demands() {
            let name = self.get(rule).name();
            if !names.contains(&name) && !constraints.iter().all(Constraint::is_exact_cover) {
                names.push(name);
            }
        }
        names
    }

    /// The rule with this number.
    pub(crate) fn get(&self, number: RuleNumber) -> &Rule {
        &self.as_slice()[number.index()]
    }

    /// What each rule asks by itself. Few callers need to know, so the rules are compiled again.
    pub(crate) fn demands(&self) -> impl Iterator<Item = Demands> {
        self.0.iter().flat_map(|compiled| {
            compiled.rules.iter().enumerate().map(|(index, rule)| {
                let mut alone = Primitives::new(compiled.shape, &compiled.markings);
                rule.compile(&mut alone).expect("it fitted before");
                alone.into_demands(RuleNumber::from_index(index))
            })
        })
    }

    /// The shape that the rules were fitted to, if there are any.
    pub(crate) fn shape(&self) -> Option<Shape> {
        Some(self.0.as_ref()?.shape)
    }

    #[inline]
    pub(crate) fn model(&self) -> Option<&Arc<Model>> {
        Some(&self.0.as_ref()?.model)
    }

    fn as_slice(&self) -> &[Rule] {
        self.0.as_ref().map_or(&[], |compiled| &compiled.rules)
    }
}

/// Whether no digit repeats in a row, a column or perhaps a box of the grid that starts at `corner`.
fn keeps_houses(grid: &Grid, corner: Cell, has_boxes: bool) -> bool {
    let (shape, plan) = (grid.shape(), grid.shape().plan());
    let differ = |house_of: &dyn Fn(usize, usize) -> usize| {
        differ_in_groups(grid, |cell| {
            let row = cell.row().checked_sub(corner.row())?;
            let column = cell.column().checked_sub(corner.column())?;
            (row < plan.rows && column < plan.columns).then(|| house_of(row, column))
        })
    };
    let (height, width) = (shape.box_rows(), shape.box_columns());
    let box_of = |row, column| row / height * (plan.columns / width) + column / width;
    !plan.has_lines
        || differ(&|row, _| row) && differ(&|_, column| column) && (!has_boxes || differ(&box_of))
}

/// Whether the tenth grid of a clueless sudoku is a sudoku too.
fn keeps_linked_grid(grid: &Grid, linked: LinkedGrid) -> bool {
    let mut tenth = Grid::empty(Shape::classic());
    for cell in Shape::classic().cells() {
        tenth.set(cell, grid[Cell::new(linked.line(cell.row()), linked.line(cell.column()))]);
    }
    keeps_houses(&tenth, Cell::new(0, 0), true)
}

/// Whether no digit repeats among the cells of the grids that `group_of` gives the same number.
fn differ_in_groups(grid: &Grid, group_of: impl Fn(Cell) -> Option<usize>) -> bool {
    let mut used = [DigitSet::EMPTY; MOST_OF_A_KIND + 1];
    for placed in grid.filled().filter(|placed| !grid.shape().is_extra(placed.cell)) {
        let Some(group) = group_of(placed.cell) else { continue };
        if used[group].contains(placed.digit) {
            return false;
        }
        used[group].insert(placed.digit);
    }
    true
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.as_slice() == other.as_slice()
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
