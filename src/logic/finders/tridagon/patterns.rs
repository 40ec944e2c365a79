//! Finds the cells of tridagons, in each grid that has rows, columns and boxes of three by three.
//!
//! Two diagonals in the same rows differ in each row, so they have their three digits in the same
//! cyclic order, read downwards. The same holds of columns, read across. The two readings of a
//! diagonal agree if it falls, and are opposite if it rises. So round a rectangle of boxes, an even
//! number must rise.

use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits::TRIDAGON_GUARDIANS;
use crate::grid::{Candidate, Cell, DigitSet, House, HouseKind};
use crate::logic::finders::open::OpenCandidates;
use crate::logic::step::{Diagonal, Tridagon};
use crate::model::Model;

/// Each way to choose two of a grid's three bands, or of its stacks.
const PAIRS: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];

/// A diagonal, with how many candidates it has beside the three digits.
type Guarded = (Diagonal, usize);

/// Each tridagon that has a few guardians, and at least two of its digits in each cell.
pub(super) fn all(open: &OpenCandidates, budget: &mut Budget) -> Result<Vec<Tridagon>, Stop> {
    let (model, mut found) = (&open.incidence.model, Vec::new());
    let is_open = |it: &Diagonal| it.cells.iter().all(|&cell| open.digits(cell).len() >= 2);
    for [rows, columns] in model.crossing_lines().filter(|lines| is_nine_by_nine(model, *lines)) {
        let boxes: [Vec<Diagonal>; 9] = std::array::from_fn(|at| {
            diagonals(model, &rows[at / 3 * 3..], &columns[at % 3 * 3..]).filter(is_open).collect()
        });
        if rectangles().all(|corners| corners.iter().any(|&at| boxes[at].is_empty())) {
            continue;
        }
        let diagonal_count = boxes.iter().map(Vec::len).sum::<usize>();
        for digits in triples(open.incidence.shape.digits()) {
            budget.spend(Effort::steps(3 * diagonal_count as u64))?;
            let fitting = boxes.each_ref().map(|diagonals| {
                Vec::from_iter(diagonals.iter().filter_map(|&it| guarded(open, it, digits)))
            });
            for corners in rectangles() {
                for diagonals in odd_choices(corners.map(|at| &fitting[at][..]), budget)? {
                    let guardians = guardians(open, &diagonals, digits);
                    found.push(Tridagon { diagonals, digits, guardians, chains: Vec::new() });
                }
            }
        }
    }
    Ok(found)
}

/// Whether there are nine rows and nine columns, which cross in order.
fn is_nine_by_nine(model: &Model, [rows, columns]: [&[House]; 2]) -> bool {
    let crosses = |(at, &row): (usize, &House)| {
        let crossings = columns.iter().map(|&column| model.cells_of(column).get(at));
        crossings.eq(model.cells_of(row).iter().map(Some))
    };
    model.shape().digit_count() == 9
        && [rows.len(), columns.len()] == [9, 9]
        && rows.iter().enumerate().all(crosses)
}

/// The six diagonals where the first three `rows` and `columns` cross, but for any that leave a box.
fn diagonals(model: &Model, rows: &[House], columns: &[House]) -> impl Iterator<Item = Diagonal> {
    (0..6).filter_map(move |choice| {
        let (start, rises) = (choice % 3, choice >= 3);
        let place = |row: usize| (start + if rises { 3 - row } else { row }) % 3;
        let crossing = |row: usize| {
            let column = model.cells_of(columns[place(row)]);
            model.cells_of(rows[row]).iter().copied().find(|cell| column.contains(cell))
        };
        let cells: [Cell; 3] = [crossing(0)?, crossing(1)?, crossing(2)?];
        let house = model.block_of(cells[0]).filter(|it| it.kind() == HouseKind::Box)?;
        let is_whole = cells.iter().all(|&cell| model.block_of(cell) == Some(house));
        is_whole.then_some(Diagonal { house, cells, rises })
    })
}

/// The positions of each four boxes that form a rectangle.
fn rectangles() -> impl Iterator<Item = [usize; 4]> {
    PAIRS.into_iter().flat_map(|[top, bottom]| {
        PAIRS.map(|[left, right]| {
            [3 * top + left, 3 * top + right, 3 * bottom + left, 3 * bottom + right]
        })
    })
}

fn triples(digits: DigitSet) -> impl Iterator<Item = DigitSet> {
    (0..=digits.bits()).map(DigitSet::from_bits).filter(|set| set.len() == 3)
}

fn guarded(open: &OpenCandidates, diagonal: Diagonal, digits: DigitSet) -> Option<Guarded> {
    let marks = diagonal.cells.map(|cell| open.digits(cell));
    let count = marks.iter().map(|&own| (own - digits).len()).sum();
    let fits = count <= TRIDAGON_GUARDIANS && marks.iter().all(|&own| (own & digits).len() >= 2);
    fits.then_some((diagonal, count))
}

/// The ways to take one diagonal of each box so that an odd number rise, with some guardians but few.
fn odd_choices(boxes: [&[Guarded]; 4], budget: &mut Budget) -> Result<Vec<[Diagonal; 4]>, Stop> {
    let total: usize = boxes.iter().map(|diagonals| diagonals.len()).product();
    budget.spend(Effort::steps(total as u64))?;
    let choice = |mut number: usize| {
        let chosen = boxes.map(|diagonals| {
            let own = diagonals[number % diagonals.len()];
            number /= diagonals.len();
            own
        });
        let rising = chosen.iter().filter(|(diagonal, _)| diagonal.rises).count();
        let guardians: usize = chosen.iter().map(|(_, count)| count).sum();
        let fits = rising % 2 == 1 && (1..=TRIDAGON_GUARDIANS).contains(&guardians);
        fits.then(|| chosen.map(|(diagonal, _)| diagonal))
    };
    Ok((0..total).filter_map(choice).collect())
}

fn guardians(open: &OpenCandidates, diagonals: &[Diagonal], digits: DigitSet) -> Vec<Candidate> {
    let mut guardians = Vec::new();
    for cell in diagonals.iter().flat_map(|diagonal| diagonal.cells) {
        let others = open.digits(cell) - digits;
        guardians.extend(others.into_iter().map(|digit| Candidate { cell, digit }));
    }
    guardians.sort_unstable();
    guardians
}
