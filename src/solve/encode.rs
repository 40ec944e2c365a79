//! A grid as an exact-cover matrix, and a cover as a grid.

use crate::base::bits::Occurrences;
use crate::cover::{Entry, ItemId, Matrix, OptionId};
use crate::grid::{Candidate, Digit, DigitSet, Grid, Marks};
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
        let blank = Grid::empty(puzzle.shape());
        Self::of_remainder(puzzle.rules(), puzzle.model(), blank, &puzzle.candidates())
    }

    /// The matrix without the cells of `placed`, and the items that their digits cover. Those
    /// digits must not clash with each other, or with any candidate of another cell, and each must be
    /// the only mark of its cell.
    pub fn of_remainder(rules: &Rules, model: &Model, mut placed: Grid, marks: &Marks) -> Self {
        let cliques = forbidden_cliques(rules, marks);
        // A placed digit stays in the matrix if a pair still has something to forbid.
        cliques.members.iter().for_each(|(candidate, _)| placed.set(candidate.cell, None));
        let blanks = marks.shape().cells().filter(|&cell| placed[cell].is_none());
        let mut candidates = Vec::with_capacity(blanks.clone().map(|cell| marks[cell].len()).sum());
        for cell in blanks {
            candidates.extend(marks[cell].into_iter().map(|digit| Candidate::new(cell, digit)));
        }
        let (ids, primary_count) = number_open_items(model, &placed);
        let contested = contested_digits(model, marks);
        let mut matrix = Matrix::new(primary_count, contested.len() + cliques.count);
        let (first_clique, mut members) = (primary_count + contested.len(), &cliques.members[..]);
        for &candidate in &candidates {
            let primary = model.item_indices(candidate).map(|item| ids[item]);
            let secondary = model.distinct_sets_of(candidate.cell).iter().filter_map(|&set| {
                let position = contested.binary_search(&(set as usize, candidate.digit)).ok()?;
                Some(ItemId::new(primary_count + position))
            });
            let own;
            (own, members) = members.split_at(members.partition_point(|it| it.0 == candidate));
            let in_cliques = own.iter().map(|&(_, at)| ItemId::new(first_clique + at as usize));
            matrix.push(primary.chain(secondary).chain(in_cliques).map(Entry::from));
        }
        Self { placed, candidates, contested, matrix }
    }

    /// For each secondary item of a distinct set, the position of that set, and its digit. Those of
    /// pairs come after them.
    pub fn contested_digits(&self) -> &[(usize, Digit)] {
        &self.contested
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
fn forbidden_cliques(rules: &Rules, marks: &Marks) -> Cliques {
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
    cliques
}

/// Each distinct set with each digit that two or more of its cells can hold.
fn contested_digits(model: &Model, marks: &Marks) -> Vec<(usize, Digit)> {
    let mut contested = Vec::new();
    for (set, cells) in model.distinct_sets().iter().enumerate() {
        let mut digits = Occurrences::default();
        cells.iter().for_each(|&cell| digits.add(marks[cell]));
        contested.extend(digits.twice.into_iter().map(|digit| (set, digit)));
    }
    contested
}
