//! The ways to share the digits among the columns of a box, and of a whole stack.
//!
//! Rows and bands need no code of their own: they are the columns and stacks of the transposed board.

use std::array::from_fn;

use super::board::{Board, BoxCells, Digits, SIDE, SIZE, Split};

/// The column splits that a box's candidates do not plainly rule out, in order.
pub fn column_splits(board: &Board, band: usize, stack: usize) -> Vec<Split> {
    if !board.has_box(band, stack) {
        return vec![Split::default()];
    }
    let cells = &board.boxes[band][stack];
    let [first, second, third] = from_fn(|column| column_sets(board, cells, column));
    let all: Digits = (1 << board.size()) - 1;
    let mut splits = Vec::new();
    for &one in &first {
        for &other in second.iter().filter(|&other| one & other == 0) {
            let rest = all & !(one | other);
            if third.binary_search(&rest).is_ok() {
                splits.push(Split::of([one, other, rest]));
            }
        }
    }
    splits.sort_unstable();
    splits
}

/// The sets of digits that can fill one column of a box, in order.
fn column_sets(board: &Board, cells: &BoxCells, column: usize) -> Vec<Digits> {
    let mut sets = vec![0];
    if column < board.bands {
        for row in &cells[..board.stacks] {
            let digits = (0..SIZE).map(|digit| 1 << digit).filter(|digit| row[column] & digit != 0);
            let grown = |&set: &Digits| {
                digits.clone().filter(move |digit| set & digit == 0).map(move |digit| set | digit)
            };
            sets = sets.iter().flat_map(grown).collect();
            sets.sort_unstable();
            sets.dedup();
        }
    }
    sets
}

/// A split for each box of a stack, as positions in [`Chute::splits`], such that each column
/// has each digit once.
pub type StackLayout = [u16; SIDE];

/// A stack or a band, with every layout that it may have.
pub struct Chute {
    /// For each box, the splits that some layout uses.
    pub splits: [Vec<Split>; SIDE],
    /// Those with the same split of the first box stand together.
    pub layouts: Vec<StackLayout>,
}

impl Chute {
    pub fn of_stack(board: &Board, stack: usize) -> Self {
        Self::with_top_splits(board, stack, column_splits(board, 0, stack))
    }

    /// The layouts of `stack` in which its top box has one of the splits `top`.
    pub fn with_top_splits(board: &Board, stack: usize, top: Vec<Split>) -> Self {
        let [middle, bottom] = [1, 2].map(|band| column_splits(board, band, stack));
        let all: Digits = (1 << board.size()) - 1;
        let whole = Split::of(from_fn(|column| if board.has_box(column, stack) { all } else { 0 }));
        let mut layouts = Vec::new();
        for (first, &split) in top.iter().enumerate() {
            let left = whole.without(split);
            for (second, &split) in middle.iter().enumerate().filter(|it| it.1.is_within(left)) {
                if let Ok(third) = bottom.binary_search(&left.without(split)) {
                    layouts.push([first, second, third].map(|at| at as u16));
                }
            }
        }
        let mut chute = Self { splits: [top, middle, bottom], layouts };
        (0..SIDE).for_each(|place| chute.drop_unused_splits(place));
        chute
    }

    /// The layouts, in groups that agree on the first box. There is one group for each of its splits.
    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = &[StackLayout]> {
        self.layouts.chunk_by(|one, other| one[0] == other[0])
    }

    fn drop_unused_splits(&mut self, place: usize) {
        let splits = std::mem::take(&mut self.splits[place]);
        let mut new_positions = vec![None; splits.len()];
        for layout in &mut self.layouts {
            let old = usize::from(layout[place]);
            layout[place] = *new_positions[old].get_or_insert_with(|| {
                self.splits[place].push(splits[old]);
                self.splits[place].len() as u16 - 1
            });
        }
    }
}
