//! How many ways there are to fill one band, for each choice of its boxes' column splits.

use std::array::from_fn;

use super::board::{Board, SIDE, Split};
use super::split::Chute;
use crate::base::budget::{Budget, Effort, Stop};

/// A number of fillings of a band whose column splits are fixed. It is at most 1,728.
pub type Fillings = u16;

/// Adding this many neighbouring entries is about one step, since vectors do it.
const ENTRIES_PER_STEP: usize = 16;

/// The fillings of a band, by the positions of its three column splits in their stacks.
pub struct Table {
    entries: Vec<Fillings>,
    lengths: [usize; SIDE],
}

impl Table {
    /// A filling is a layout of the band's rows, and for each box a column split that crosses its
    /// row split. The layouts that agree on the first box share one *slab* of sums for the other
    /// two, which is then added for each column split of the first.
    pub fn new(
        board: &Board,
        band: usize,
        stacks: &[Chute; SIDE],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let rows = Chute::of_stack(&board.transposed(), band);
        let columns: [&[Split]; SIDE] = from_fn(|stack| &stacks[stack].splits[band][..]);
        let [first, second, third] =
            from_fn(|stack| crossings(board, band, stack, &rows.splits[stack], columns[stack]));
        let lengths = columns.map(<[Split]>::len);
        let mut slab = vec![0; lengths[1] * lengths[2]];
        let mut entries = vec![0; lengths[0] * slab.len()];
        for (group, firsts) in rows.groups().zip(&first).filter(|it| !it.1.is_empty()) {
            slab.fill(0);
            let mut steps = (firsts.len() + 1) * slab.len() / ENTRIES_PER_STEP;
            for layout in group {
                let (seconds, thirds) =
                    (&second[usize::from(layout[1])], &third[usize::from(layout[2])]);
                for &at in seconds {
                    let line = &mut slab[usize::from(at) * lengths[2]..][..lengths[2]];
                    thirds.iter().for_each(|&at| line[usize::from(at)] += 1);
                }
                steps += seconds.len() * thirds.len();
            }
            for &at in firsts {
                let sums = &mut entries[usize::from(at) * slab.len()..];
                sums.iter_mut().zip(&slab).for_each(|(sum, more)| *sum += more);
            }
            budget.spend(Effort::steps(steps as u64))?;
        }
        Ok(Self { entries, lengths })
    }

    /// The entries for these splits of the first two boxes, by the split of the third.
    #[inline]
    pub fn line(&self, first: u16, second: u16) -> &[Fillings] {
        let start = (usize::from(first) * self.lengths[1] + usize::from(second)) * self.lengths[2];
        &self.entries[start..][..self.lengths[2]]
    }
}

/// For each row split of a box, the positions of the column splits that *cross* it: each row meets
/// each column in one digit, which is a candidate of that cell. Such a pair is a filling of the box.
fn crossings(
    board: &Board,
    band: usize,
    stack: usize,
    row_splits: &[Split],
    column_splits: &[Split],
) -> Vec<Vec<u16>> {
    if !board.has_box(band, stack) {
        return vec![vec![0]; row_splits.len()];
    }
    let cells = &board.boxes[band][stack];
    let cross = |rows: &Split| {
        let allowed: [[_; SIDE]; SIDE] =
            from_fn(|row| cells[row].map(|candidates| candidates & rows.line(row)));
        let by_column = Split::of(from_fn(|at| allowed.iter().fold(0, |all, row| all | row[at])));
        // There are as many cells as digits, so if no cell is left empty then each has one.
        let fills_each_cell = |columns: Split| {
            let is_filled =
                |at: usize| allowed[at / SIDE][at % SIDE] & columns.line(at % SIDE) != 0;
            (0..SIDE * SIDE).filter(|&at| is_filled(at)).count() == board.size()
        };
        let crosses = |columns: Split| columns.is_within(by_column) && fills_each_cell(columns);
        (0..).zip(column_splits).filter(|it| crosses(*it.1)).map(|it| it.0).collect()
    };
    row_splits.iter().map(cross).collect()
}
