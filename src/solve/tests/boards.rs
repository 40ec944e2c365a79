//! The boards that are not plain, against plain backtracking that knows no model.

use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{MAX_SOLUTIONS, solutions};
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::grid::{Cell, DigitSet, Grid, Marks, Shape, odd_boards};
use crate::puzzle::rules::random::marked_puzzle;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::crowd::is_crowded;
use crate::solve::{Interval, Solver, TrueCandidates};

fn from_zero(box_rows: usize, box_columns: usize) -> Shape {
    Shape::new(box_rows, box_columns).unwrap().with_digits_from_zero().unwrap()
}

/// Whether two cells share a box, or a row or a column of one 9×9 grid.
fn are_peers(shape: Shape, one: Cell, other: Cell) -> bool {
    let is_in = |corner: &Cell, cell: Cell| {
        cell.row().wrapping_sub(corner.row()) < 9 && cell.column().wrapping_sub(corner.column()) < 9
    };
    let shares_grid = shape.grid_corners().iter().any(|it| is_in(it, one) && is_in(it, other));
    let box_of = |cell: Cell| (cell.row() / 3, cell.column() / 3);
    box_of(one) == box_of(other)
        || shares_grid && (one.row() == other.row() || one.column() == other.column())
}

/// Fills the blank with the fewest digits in every way, until there are too many solutions.
fn fill(grid: &mut Grid, blanks: &[(Cell, Vec<Cell>)], found: &mut HashSet<Grid>) {
    let taken = |peers: &[Cell]| peers.iter().filter_map(|&peer| grid[peer]).collect();
    let open = blanks.iter().filter(|(cell, _)| grid[*cell].is_none());
    let choices = open.map(|(cell, peers)| (*cell, grid.shape().digits() - taken(peers)));
    let Some((cell, digits)) = choices.min_by_key(|(_, digits)| digits.len()) else {
        found.insert(grid.clone());
        return;
    };
    for digit in digits {
        if found.len() <= MAX_SOLUTIONS {
            grid.set(cell, Some(digit));
            fill(grid, blanks, found);
        }
    }
    grid.set(cell, None);
}

/// Drafts of each board, with all their solutions. Some have a wrong given.
fn drafts() -> Vec<(Puzzle, HashSet<Grid>)> {
    let (mut random, mut drafts) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for shape in [Shape::samurai(), from_zero(3, 3)] {
        let peers = |cell| Vec::from_iter(shape.cells().filter(|&it| are_peers(shape, cell, it)));
        let full = Solver::new().solve(&Grid::empty(shape).into()).unwrap().unwrap();
        for cell in shape.cells() {
            let holds_same = |&peer: &Cell| full[peer] == full[cell];
            assert!(peers(cell).into_iter().filter(holds_same).eq([cell]), "{cell}");
        }
        for nth in 0..8 {
            let (mut givens, share) = (full.clone(), [0.02, 0.25, 0.4][nth % 3]);
            let blanks = shape.cells().filter(|_| random.random_bool(share));
            let blanks: Vec<_> = blanks.map(|cell| (cell, peers(cell))).collect();
            blanks.iter().for_each(|&(cell, _)| givens.set(cell, None));
            let mut found = HashSet::new();
            fill(&mut givens, &blanks, &mut found);
            if found.len() > MAX_SOLUTIONS {
                continue;
            }
            if nth % 4 == 3 {
                let cell = blanks.choose(&mut random).unwrap().0;
                givens.set(cell, shape.digits().into_iter().choose(&mut random));
                found.retain(|solution| solution[cell] == givens[cell]);
            }
            drafts.push((givens.into(), found));
        }
    }
    for counts in [0..1, 1..2, 2..usize::MAX] {
        let mut samurais =
            drafts.iter().filter(|it: &&(Puzzle, _)| it.0.shape() == Shape::samurai());
        assert!(samurais.any(|(_, found)| counts.contains(&found.len())), "{counts:?}");
    }
    drafts
}

#[test]
fn every_engine_finds_the_solutions_of_both_boards() {
    for (draft, expected) in drafts() {
        for &engine in Engine::ALL {
            let count = Solver::new().engine(engine).count_all(&draft);
            assert_eq!(count, Ok((expected.len() as u64).into()), "{engine}: {draft:?}");
            assert_eq!(HashSet::from_iter(solutions(engine, &draft)), expected, "{engine}");
        }
        let (mut run, mut candidates) = (Solver::new().start(), TrueCandidates::new(&draft));
        candidates.settle(&mut run).unwrap();
        let digits = |cell| expected.iter().filter_map(|solution| solution[cell]).collect();
        assert_eq!(candidates.seen(), &Marks::from_fn(draft.shape(), digits));
        let interval = Interval::of(&mut run, &draft, &mut 0).unwrap();
        assert_eq!(interval.exact(), Some(expected.len() as u64));
    }
}

#[test]
fn threads_share_the_count_of_a_samurai() {
    let full = Solver::new().solve(&Grid::empty(Shape::samurai()).into()).unwrap().unwrap();
    let draft = Puzzle::from(Marks::from_fn(full.shape(), |cell| match full[cell].unwrap() {
        digit if digit.index() < 4 && (cell.row() < 15) => DigitSet::lowest(4),
        digit => DigitSet::of(digit),
    }));
    let expected = Solver::new().engine(Engine::Links).count(&draft, 12_000).unwrap();
    for engine in [Engine::Auto, Engine::Dict, Engine::Propagation] {
        let counter = Counter::new(Some(12_000));
        Solver::new().engine(engine).start().count_into(&draft, 3, &counter).unwrap();
        assert_eq!(counter.total(), expected.into(), "{engine}");
    }
}

#[test]
fn rows_are_matched_to_columns_within_each_grid_of_a_samurai() {
    let shape = Shape::samurai();
    // Some rows of the last grid have the first digit in only two columns.
    let confined = |rows: &[usize]| {
        Marks::from_fn(shape, |cell| {
            let is_struck = rows.contains(&cell.row()) && (12..19).contains(&cell.column());
            shape.digits() - DigitSet::from_bits(is_struck.into())
        })
    };
    let puzzle = Puzzle::from(Grid::empty(shape));
    assert!(!is_crowded(puzzle.model(), &confined(&[15, 18])));
    assert!(is_crowded(puzzle.model(), &confined(&[15, 16, 18])));
}

#[test]
fn digits_from_zero_count_for_their_values() {
    let empty = Puzzle::from(Grid::empty(from_zero(2, 3)));
    assert_eq!(Solver::new().count_all(&empty), Ok(28_200_960_u64.into()));
    // Two of the twelve pairs of digits from 0 to 3 add up to 1, and none to 7.
    for (cage, expected) in [("cage 1 r1c1 r1c2", 48), ("cage 7 r1c1 r1c2", 0)] {
        let rules = Rules::new(from_zero(2, 2), vec![cage.parse().unwrap()]).unwrap();
        let puzzle = Puzzle::from(Grid::empty(from_zero(2, 2))).with_rules(rules).unwrap();
        assert_eq!(Solver::new().count(&puzzle, 999), Ok(expected), "{cage}");
    }
}

#[test]
fn small_boards_have_their_known_counts() {
    for (layout, digits, expected) in [
        ("1x1", 1, 1_u64),
        ("2x2", 2, 2),
        ("2x2", 3, 18),
        ("2x3", 3, 12),
        ("4x4 no-boxes", 4, 576),
        ("5x5", 5, 161_280),
        ("2x3 no-houses", 2, 64),
        ("4x4 extra 1x2", 4, 288 * 16),
        ("4x4 0,0 2,2", 4, 288 * 12),
    ] {
        let shape = Shape::with_layout(layout, Some(1..=digits), None).unwrap();
        let count = Solver::new().count_all(&Grid::empty(shape).into());
        assert_eq!(count, Ok(expected.into()), "{layout}");
    }
}

/// Tries every way to take one of each cell's marks.
fn by_brute_force(puzzle: &Puzzle, marks: &Marks) -> HashSet<Grid> {
    let mut grids = vec![Grid::empty(puzzle.shape())];
    for cell in puzzle.shape().cells() {
        let with = |grid: &Grid, digit| {
            let mut grid = grid.clone();
            grid.set(cell, Some(digit));
            grid
        };
        grids = grids.iter().flat_map(|it| marks[cell].into_iter().map(|d| with(it, d))).collect();
    }
    grids.into_iter().filter(|grid| puzzle.rules().hold(grid)).collect()
}

#[test]
fn every_engine_agrees_with_brute_force_on_odd_boards() {
    let (mut random, mut with_several) = (ChaCha8Rng::seed_from_u64(2), 0);
    for (shape, rule_count) in odd_boards().flat_map(|it| [0, 1, 2, 3].map(|count| (it, count))) {
        let (puzzle, solution) = marked_puzzle(shape, rule_count, |_| 0, &mut random);
        let mut marks = Marks::from_fn(shape, |cell| DigitSet::from_iter(solution[cell]));
        let mut ways = 1;
        for cell in shape.cells().sample(&mut random, 8) {
            let own = marks.at_mut(cell);
            *own |= shape.digits().into_iter().sample(&mut random, 3).into_iter().collect();
            ways *= own.len();
            if ways > 100 {
                break;
            }
        }
        let expected = by_brute_force(&puzzle, &marks);
        let puzzle = puzzle.with_marks(marks);
        with_several += usize::from(expected.len() > 1);
        for &engine in Engine::ALL {
            let count = Solver::new().engine(engine).count_all(&puzzle);
            assert_eq!(count, Ok((expected.len() as u64).into()), "{engine}: {puzzle:?}");
        }
        let mut candidates = TrueCandidates::new(&puzzle);
        candidates.settle(&mut Solver::new().start()).unwrap();
        let digits = |cell| expected.iter().filter_map(|solution| solution[cell]).collect();
        assert_eq!(candidates.seen(), &Marks::from_fn(shape, digits), "{puzzle:?}");
    }
    assert!(with_several > 15, "{with_several}");
}

/// A long search adds the crossings of houses and the sums that they imply.
#[test]
fn a_long_search_of_an_odd_board_counts_as_exact_cover_does() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for shape in odd_boards() {
        let (puzzle, _) = marked_puzzle(shape, 0, |_| shape.digit_count() * 2 / 3, &mut random);
        let count = |engine| Solver::new().engine(engine).count(&puzzle, 3_000);
        assert_eq!(count(Engine::Propagation), count(Engine::Links), "{puzzle:?}");
    }
}

#[test]
fn the_rules_of_a_whole_grid_fit_short_lines_and_spare_extra_cells() {
    for (layout, digits, rule, expected) in [
        // Three of four digits in rising order.
        ("1x3", 4, "skyscraper 3 r1", 4_u64),
        // 2 and 3, and then 1 or 4.
        ("1x3", 4, "x-sum 5 r1", 2),
        // The first cell holds 1, or it points to the 1.
        ("1x3", 4, "column-indexer r1c1", 6 + 2 + 2),
        ("2x2", 4, "diagonals", 24),
        ("2x4 no-boxes", 4, "regions 1122 1122", 24 * 4),
        ("1x3 extra 1x3", 3, "anti-knight", 6 * 27),
        ("1x2 extra 1x2", 3, "non-consecutive", 2 * 9),
    ] {
        let shape = Shape::with_layout(layout, Some(1..=digits), None).unwrap();
        let rules = Rules::new(shape, vec![rule.parse().unwrap()]).unwrap();
        let puzzle = Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
        assert_eq!(Solver::new().count_all(&puzzle), Ok(expected.into()), "{rule}");
        if shape.cell_count() <= 6 {
            let count = by_brute_force(&puzzle, &Marks::full(shape)).len();
            assert_eq!(count as u64, expected, "{rule}");
        }
    }
}
