//! A grid as an exact-cover matrix, and a cover as a grid.

use crate::base::bits::Occurrences;
use crate::base::budget::{Budget, Stop};
use crate::cover::{Entry, ItemId, Matrix, OptionId};
use crate::grid::{Candidate, Cell, Digit, DigitSet, Grid, Marks};
use crate::model::{Constraint, Model};
use crate::puzzle::{Puzzle, Rules};

/// The matrix of a position, whose options are the candidates.
///
/// Each cell, and each digit of each house, is a primary item. A digit of a distinct set is a
/// secondary item, if two or more of the set's cells can hold it. So is each set of candidates in
/// two cells of which a rule allows only one. Sums and the like are left out: see
/// [`Rules::is_exact_cover`].
pub(crate) struct Encoding {
    /// The digits that are left out of the matrix.
    placed: Grid,
    candidates: Vec<Candidate>,
    /// The distinct set and the digit of each of the first secondary items, in order.
    contested: Vec<(usize, Digit)>,
    matrix: Matrix,
}

impl Encoding {
    /// The whole matrix. Its primary items are those of [`Model::items`], and a given is the only
    /// option of its cell.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::whole(puzzle, &mut Budget::default()).expect("a budget without limits stops nothing")
    }

    /// As [`new`](Self::new), under a deadline.
    pub fn whole(puzzle: &Puzzle, budget: &mut Budget) -> Result<Self, Stop> {
        let blank = Grid::empty(puzzle.shape());
        Self::of_remainder(puzzle.rules(), puzzle.model(), blank, &puzzle.candidates(), budget)
    }

    /// The matrix without the cells of `placed`, and the items that their digits cover. Those
    /// digits must not clash with each other, or with any candidate of another cell, and each must be
    /// the only mark of its cell.
    pub fn of_remainder(
        rules: &Rules,
        model: &Model,
        mut placed: Grid,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let cliques = forbidden_cliques(rules, marks, budget)?;
        // A placed digit stays in the matrix if a pair still has something to forbid.
        cliques.members.iter().for_each(|(candidate, _)| placed.set(candidate.cell, None));
        let blanks = marks.shape().cells().filter(|&cell| placed[cell].is_none());
        let mut candidates = Vec::with_capacity(blanks.clone().map(|cell| marks[cell].len()).sum());
        for cell in blanks {
            candidates.extend(marks[cell].into_iter().map(|digit| Candidate::new(cell, digit)));
        }
        let (ids, primary_count) = number_open_items(model, &placed);
        let (mut contested, mut by_set) = (Vec::new(), Vec::new());
        for (set, cells) in model.distinct_sets().iter().enumerate() {
            let digits = contested_digits(cells, marks);
            by_set.push((primary_count + contested.len(), digits));
            contested.extend(digits.into_iter().map(|digit| (set, digit)));
        }
        let mut matrix = Matrix::new(primary_count, contested.len() + cliques.count);
        let (first_clique, mut members) = (primary_count + contested.len(), &cliques.members[..]);
        for &candidate in &candidates {
            let primary = model.item_indices(candidate).map(|item| ids[item]);
            let secondary = model.distinct_sets_of(candidate.cell).iter().filter_map(|&set| {
                let (first, digits) = by_set[set as usize];
                let lower = digits & DigitSet::from_bits((1 << candidate.digit.index()) - 1);
                digits.contains(candidate.digit).then(|| ItemId::new(first + lower.len()))
            });
            let own;
            (own, members) =
                members.split_at(members.iter().take_while(|it| it.0 == candidate).count());
            let in_cliques = own.iter().map(|&(_, at)| ItemId::new(first_clique + at as usize));
            let before = matrix.entry_count();
            matrix.push(primary.chain(secondary).chain(in_cliques).map(Entry::from));
            budget.watch(matrix.entry_count() - before)?;
        }
        Ok(Self { placed, candidates, contested, matrix })
    }

    /// For each secondary item of a distinct set, the position of that set, and its digit. Those of
    /// pairs come after them.
    pub fn contested_digits(&self) -> &[(usize, Digit)] {
        &self.contested
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The grid in which the candidates of these options are placed.
    pub fn decode(&self, options: &[OptionId]) -> Grid {
        let mut grid = self.placed.clone();
        for option in options {
            let Candidate { cell, digit } = self.candidates[option.index()];
            grid.set(cell, Some(digit));
        }
        grid
    }

    /// The options whose candidates are placed in `grid`.
    pub fn options_in(&self, grid: &Grid) -> Vec<OptionId> {
        let is_placed = |option: &OptionId| {
            let Candidate { cell, digit } = self.candidates[option.index()];
            grid[cell] == Some(digit)
        };
        self.matrix.options().filter(is_placed).collect()
    }
}

/// For each item of the grid, how many of those before it `placed` leaves uncovered. Then how many
/// it leaves in all.
fn number_open_items(model: &Model, placed: &Grid) -> (Vec<ItemId>, usize) {
    let mut is_open = vec![true; model.item_count()];
    for candidate in placed.filled() {
        model.item_indices(candidate).for_each(|item| is_open[item] = false);
    }
    let (mut ids, mut count) = (Vec::with_capacity(is_open.len()), 0);
    for is_open in is_open {
        ids.push(ItemId::new(count));
        count += usize::from(is_open);
    }
    (ids, count)
}

/// Sets of candidates of which at most one is true.
#[derive(Default)]
struct Cliques {
    count: usize,
    /// Each candidate with the number of each of its cliques, in order.
    members: Vec<(Candidate, u32)>,
}

/// What the pairs of `rules` forbid. A clique is all the digits of the first cell that forbid the
/// same digits of the second, together with those. So a pair needs at most one for each digit.
fn forbidden_cliques(rules: &Rules, marks: &Marks, budget: &mut Budget) -> Result<Cliques, Stop> {
    let mut cliques = Cliques::default();
    for constraint in rules.constraints() {
        let &Constraint::Pair { cells: [first, second], ref partners } = constraint else {
            continue;
        };
        let forbidden_by = |digit: Digit| marks[second] - partners[digit.index()];
        let mut left = marks[first];
        while let Some(forbidden) = left.first().map(forbidden_by) {
            let alike: DigitSet =
                left.into_iter().filter(|&it| forbidden_by(it) == forbidden).collect();
            budget.watch(left.len())?;
            left -= alike;
            if forbidden.is_empty() {
                continue;
            }
            let number = cliques.count as u32;
            for (cell, digits) in [(first, alike), (second, forbidden)] {
                let members = digits.into_iter().map(|digit| (Candidate::new(cell, digit), number));
                cliques.members.extend(members);
            }
            cliques.count += 1;
        }
    }
    cliques.members.sort_unstable();
    Ok(cliques)
}

/// The digits that two or more of `cells` can hold.
fn contested_digits(cells: &[Cell], marks: &Marks) -> DigitSet {
    let mut digits = Occurrences::default();
    cells.iter().for_each(|&cell| digits.add(marks[cell]));
    digits.twice
}
