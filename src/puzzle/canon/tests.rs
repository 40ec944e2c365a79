use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::transformation::Permutation;
use super::*;
use crate::grid::Candidate;
use crate::model::Model;
use crate::puzzle::Puzzle;

const SHAPES: [&str; 6] = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"];

/// Every order of `size` lines that keeps each run of `group` lines together.
fn orders(size: usize, group: usize) -> Vec<Permutation> {
    let mut orders = vec![[0; MAX_SIZE]];
    for place in 0..size {
        let extend = |order: Permutation| {
            let fits = move |&line: &u8| {
                let neighbours = |last| usize::from(last) / group == usize::from(line) / group;
                !order[..place].contains(&line)
                    && (place % group == 0 || neighbours(order[place - 1]))
            };
            (0..size as u8).filter(fits).map(move |line| {
                let mut order = order;
                order[place] = line;
                order
            })
        };
        orders = orders.into_iter().flat_map(extend).collect();
    }
    orders
}

fn random_transformation(shape: Shape, rng: &mut ChaCha8Rng) -> Transformation {
    let [rows, columns] = [shape.box_rows(), shape.box_columns()].map(|group| {
        let orders = orders(shape.digit_count(), group);
        orders[rng.random_range(0..orders.len())]
    });
    let mut digits = std::array::from_fn(|digit| digit as u8);
    digits[..shape.digit_count()].shuffle(rng);
    let transposes = shape.box_rows() == shape.box_columns() && rng.random();
    Transformation { shape, transposes, rows, columns, digits }
}

/// Of any density, and either part of a very symmetric solution or a jumble of a few digits.
fn random_grid(shape: Shape, rng: &mut ChaCha8Rng) -> Grid {
    let density = [0.0, 0.05, 0.2, 0.3, 0.5, 0.9, 1.0][rng.random_range(0..7)];
    let jumble = rng.random::<bool>().then(|| rng.random_range(1..=shape.digit_count()));
    let mut grid = Grid::empty(shape);
    for cell in shape.cells() {
        let shift = cell.row() * shape.box_columns() + cell.row() / shape.box_rows();
        let digit = jumble.map_or(shift + cell.column(), |digits| rng.random_range(0..digits));
        grid.set(
            cell,
            rng.random_bool(density).then(|| Digit::from_index(digit % shape.digit_count())),
        );
    }
    grid
}

fn renamed_in_order(grid: &Grid) -> Vec<Option<Digit>> {
    let mut met = Vec::new();
    let mut name = |digit| {
        if !met.contains(&digit) {
            met.push(digit);
        }
        met.iter().position(|&other| other == digit).map(Digit::from_index)
    };
    grid.digits().iter().map(|digit| digit.and_then(&mut name)).collect()
}

#[test]
fn the_form_is_the_least_that_brute_force_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (shape, grids) in [("2x2", 300), ("2x3", 40), ("3x2", 40)] {
        let shape: Shape = shape.parse().unwrap();
        let digits = std::array::from_fn(|digit| digit as u8);
        let mut all = Vec::new();
        for rows in orders(shape.digit_count(), shape.box_rows()) {
            for columns in orders(shape.digit_count(), shape.box_columns()) {
                let plain = Transformation { shape, transposes: false, rows, columns, digits };
                all.push(plain);
                all.extend(
                    (shape.digit_count() == 4)
                        .then_some(Transformation { transposes: true, ..plain }),
                );
            }
        }
        for _ in 0..grids {
            let grid = random_grid(shape, &mut rng);
            let least = all.iter().map(|way| renamed_in_order(&way.grid(&grid))).min().unwrap();
            assert_eq!(Canonical::of(&grid).unwrap().form.digits(), least, "{grid:?}");
        }
    }
}

#[test]
fn equivalents_share_a_form() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for shape in SHAPES.repeat(40) {
        let shape = shape.parse().unwrap();
        let grid = random_grid(shape, &mut rng);
        let equivalent = random_transformation(shape, &mut rng).grid(&grid);
        let form = |grid| Canonical::of(grid).unwrap().form;
        assert_eq!(form(&grid), form(&equivalent), "{grid:?}");
    }
}

#[test]
fn a_transformation_keeps_the_matrix_and_its_inverse_undoes_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for shape in SHAPES.repeat(4) {
        let shape: Shape = shape.parse().unwrap();
        let way = random_transformation(shape, &mut rng);
        for (cell, digit) in
            shape.cells().zip(shape.digits().into_iter().collect::<Vec<_>>().repeat(9))
        {
            let candidate = Candidate::new(cell, digit);
            let model = Model::plain(shape);
            let mut items = Vec::from_iter(model.items_of(candidate).map(|item| way.item(item)));
            items.sort();
            assert_eq!(items, Vec::from_iter(model.items_of(way.candidate(candidate))));
            assert_eq!(way.inverse().candidate(way.candidate(candidate)), candidate);
        }
        let puzzle = Puzzle::from(random_grid(shape, &mut rng));
        assert_eq!(
            Puzzle::from(way.grid(puzzle.givens())).candidates(),
            way.marks(&puzzle.candidates())
        );
    }
}
