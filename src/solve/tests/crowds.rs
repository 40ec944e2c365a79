//! Pigeonhole problems, which must be refuted with no search.

use crate::base::budget::Effort;
use crate::base::counter::Counter;
use crate::base::engine::Engine;
use crate::grid::{Cell, DigitSet, Marks, Shape};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::solve::{Solver, TrueCandidates};

/// A 16×16 with the candidates that `bits` gives for a row and a column.
fn marked(bits: impl Fn(usize, usize) -> u64) -> Puzzle {
    let digits = |cell: Cell| DigitSet::from_bits(bits(cell.row(), cell.column()));
    Marks::from_fn(Shape::new(4, 4).unwrap(), digits).into()
}

fn assert_refuted_at_once(puzzle: &Puzzle) {
    for &engine in Engine::ALL {
        let (mut run, mut found) = (Solver::new().engine(engine).start(), 1);
        let searched = run.within(Effort::nodes(0), |run| {
            run.count(puzzle, 2, &mut found)?;
            run.count_into(puzzle, 1, &Counter::new(None))?;
            let mut candidates = TrueCandidates::new(puzzle);
            candidates.settle(run)?;
            Ok((run.first(puzzle)?, candidates.has_solution()))
        });
        assert_eq!((searched, found), (Ok(Some((None, false))), 0), "{engine}");
    }
}

#[test]
fn thirteen_cells_of_a_house_cannot_share_twelve_digits() {
    assert_refuted_at_once(&marked(|row, column| if row == 5 && column < 13 { 0xfff } else { !0 }));
    assert_refuted_at_once(&marked(|row, column| if column == 5 && row > 2 { !0xf } else { !0 }));
}

#[test]
fn a_crowd_is_seen_when_singles_make_it() {
    // Only r9c1 can hold the 13 of its row, which takes that digit from r1c1.
    assert_refuted_at_once(&marked(|row, column| match (row, column) {
        (0, 0) => 0x1fff,
        (0, 1..13) => 0xfff,
        (8, 1..) => !0x1000,
        _ => !0,
    }));
}

#[test]
fn thirteen_rows_cannot_have_a_digit_in_twelve_columns() {
    assert_refuted_at_once(&marked(
        |row, column| if row < 13 && column % 4 == 0 { !1 } else { !0 },
    ));
}

#[test]
fn a_distinct_set_can_be_crowded() {
    let puzzle = marked(|row, column| if row == column && row < 13 { 0xfff } else { !0 });
    let cells: Vec<_> = (1..=13).map(|at| format!("r{at}c{at}")).collect();
    for rule in ["different", "cage 100"] {
        let rule: Rule = format!("{rule} {}", cells.join(" ")).parse().unwrap();
        let rules = Rules::new(puzzle.shape(), vec![rule]).unwrap();
        assert_refuted_at_once(&puzzle.clone().with_rules(rules).unwrap());
    }
}
