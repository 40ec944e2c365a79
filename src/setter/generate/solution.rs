//! Random solutions. Under rules they take a search, but plain sudoku of any shape needs none.
//!
//! Plain sudoku starts from a regular pattern and stirs it. Two rows of a band can trade their digits in a
//! set of columns, if both hold the same digits there; every house then keeps its digits. The
//! same goes for two columns of a stack. Each trade is as likely as the one that undoes it, so in
//! the long run the walk favours none of the grids that it can reach.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::base::budget::Stop;
use crate::base::limits;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::setter::question::ask;
use crate::solve::Run;

/// Enough that counts of small swaps match those of uniformly random 9×9 solutions.
const TRADES_PER_CELL: usize = 3;

/// Rules that are hard to keep get more effort, until this many questions have had an answer.
const FEWEST_ANSWERS: usize = 4;

/// A random solution under the rules of `example`, which is one of them.
///
/// Each cell in turn gets a random digit with which the grid can still be filled. If the effort
/// runs out, the remaining cells keep the digits of the last solution that was found.
pub(super) fn under_rules(
    run: &mut Run,
    example: &Puzzle,
    rng: &mut impl Rng,
) -> Result<Puzzle, Stop> {
    let shape = example.shape();
    let (mut solution, mut effort) = (example.givens().clone(), limits::GENERATE_SOLUTION);
    loop {
        let (mut chosen, mut cells) = (Grid::empty(shape), Vec::from_iter(shape.cells()));
        cells.shuffle(rng);
        let (mut asked, mut answered) = (0, 0);
        run.within(effort, |run| {
            for cell in cells {
                let mut digits =
                    Vec::from_iter(example.with_givens(chosen.clone()).candidates()[cell]);
                digits.shuffle(rng);
                let kept = solution[cell];
                for digit in digits.into_iter().take_while(|&digit| Some(digit) != kept) {
                    chosen.set(cell, Some(digit));
                    let puzzle = example.with_givens(chosen.clone());
                    let answer = ask(run, &puzzle, |run| run.first(&puzzle))?;
                    (asked, answered) = (asked + 1, answered + usize::from(answer.is_some()));
                    if let Some(found) = answer.flatten() {
                        solution = found;
                        break;
                    }
                }
                chosen.set(cell, solution[cell]);
            }
            Ok(())
        })?;
        if answered >= FEWEST_ANSWERS.min(asked) {
            return Ok(example.with_givens(solution));
        }
        effort = effort + effort;
    }
}

/// A random solution of plain sudoku.
pub(super) fn random(shape: Shape, rng: &mut impl Rng) -> Grid {
    let (size, height, width) = (shape.house_length(), shape.box_rows(), shape.box_columns());
    let [rows, columns, digits] = [height, width, size].map(|group| shuffled(size, group, rng));
    let number =
        |row: usize, column| digits[(row * width + row / height + column) % size] as u8 + 1;
    let mut numbers: Vec<_> =
        shape.cells().map(|cell| number(rows[cell.row()], columns[cell.column()])).collect();

    for _ in 0..TRADES_PER_CELL * shape.cell_count() / 2 {
        trade(&mut numbers, size, height, [size, 1], rng);
        trade(&mut numbers, size, width, [1, size], rng);
    }
    Grid::from_numbers(shape, &numbers).expect("there is a digit for each cell")
}

/// The numbers below `size` in a random order that keeps each run of `group` together.
fn shuffled(size: usize, group: usize, rng: &mut impl Rng) -> Vec<usize> {
    let mut starts: Vec<_> = (0..size).step_by(group).collect();
    starts.shuffle(rng);
    let mut order: Vec<_> = starts.into_iter().flat_map(|start| start..start + group).collect();
    order.chunks_mut(group).for_each(|run| run.shuffle(rng));
    order
}

/// Makes one trade between two lines in a run of `group`. The strides lead from one line to the
/// next, and from one place in a line to the next.
fn trade(
    numbers: &mut [u8],
    size: usize,
    group: usize,
    [across, along]: [usize; 2],
    rng: &mut impl Rng,
) {
    let mut below = |limit: usize| rng.random_range(0..limit as u32) as usize;
    let line = below(size);
    let other = line - line % group + below(group);
    // Resting now and then frees the walk from any parity that a trade must flip.
    if other == line {
        return;
    }
    let (line, other) = (line * across, other * across);

    let mut places = [0; Shape::MAX_SIZE + 1];
    for place in 0..size {
        places[usize::from(numbers[line + place * along])] = place as u8;
    }
    // Each swap brings a digit that the line has elsewhere, until the first one comes back.
    let start = below(size);
    let mut place = start;
    loop {
        numbers.swap(line + place * along, other + place * along);
        place = places[usize::from(numbers[line + place * along])].into();
        if place == start {
            break;
        }
    }
}
