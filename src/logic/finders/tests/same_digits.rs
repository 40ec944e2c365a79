//! Set equivalence, and unknown digits that are followed through the grid.

use super::positions::concludes;
use super::variants::under;
use super::*;
use crate::grid::{Candidate, Cell, Digit, Grid, Item, Shape};
use crate::proof::{assert_valid, is_unproved};

/// Two cells with one digit, which box 1 can have only in row 3.
pub(super) const TWINS: &str = "palindrome r1c4 r2c7";
pub(super) const FAR_TWINS: &str = "palindrome r1c4 r4c5; palindrome r4c5 r5c1; \
    palindrome r5c1 r6c9; palindrome r6c9 r7c2; palindrome r7c2 r2c7";

/// Cages on the corners that match Phistomefel's ring.
pub(super) fn corner_cages(totals: [u32; 4]) -> String {
    let cage = |(total, [r, c]): (u32, [u32; 2])| {
        format!("cage {total} r{r}c{c} r{r}c{} r{}c{c} r{}c{}", c + 1, r + 1, r + 1, c + 1)
    };
    Vec::from_iter(totals.into_iter().zip([[1, 1], [1, 8], [8, 1], [8, 8]]).map(cage)).join("; ")
}

/// Checks the first step that reaches `conclusion`, and that it fails with a conclusion too many.
fn checked(puzzle: &Puzzle, list: &str, conclusion: &str, forged: [usize; 3]) -> Step {
    let all = Vec::from_iter(steps(&mut reasoner(puzzle, list, Proved::Neither)));
    assert_valid(puzzle, &all);
    let step = all.into_iter().find(|it| concludes(it, conclusion)).expect(conclusion);
    assert!(!is_unproved(puzzle, &step));
    let [row, column, digit] = forged.map(|number| number - 1);
    let mut forgery = step.clone();
    forgery.eliminations.push(Candidate::new(Cell::new(row, column), Digit::from_index(digit)));
    assert!(is_unproved(puzzle, &forgery), "{forgery:?}");
    step
}

#[test]
fn a_forged_step_about_an_unknown_digit_fails() {
    let marks = "r3c1=1234 r3c2=1234 r3c3=1234";
    let puzzle = under(TWINS, marks);
    for list in ["same-digit", "lettering"] {
        let step = checked(&puzzle, list, "-r1c4=5", [1, 4, 4]);
        assert!(is_unproved(&puzzle, &Step { rules: Vec::new(), ..step.clone() }));
        let mut premises = step.premises.clone();
        premises.retain(|it| !matches!(it, Item::House(_, digit) if digit.get() == 5));
        assert!(is_unproved(&puzzle, &Step { premises, ..step }));
    }
}

#[test]
fn one_step_has_all_that_is_in_sight_for_its_letter() {
    // Box 1 leaves the twins no 5, and box 5 leaves them no 6.
    let (no_5, no_6) = ("r3c1 r3c2 r3c3", "r4c5 r4c6 r5c5 r5c6 r6c5 r6c6");
    let marks = |cells: &str, digits| cells.replace(' ', &format!("={digits} ")) + "=" + digits;
    let puzzle = under(TWINS, &format!("{} {}", marks(no_5, "12346789"), marks(no_6, "12345789")));
    let all = Vec::from_iter(steps(&mut reasoner(&puzzle, "same-digit", Proved::Neither)));
    assert_valid(&puzzle, &all);
    assert!(all.iter().any(|it| concludes(it, "-r2c7=5") && concludes(it, "-r2c7=6")), "{all:?}");
}

#[test]
fn only_lettering_takes_a_long_way() {
    let puzzle = under(FAR_TWINS, "r3c1=1234 r3c2=1234 r3c3=1234");
    assert_eq!(steps(&mut reasoner(&puzzle, "same-digit", Proved::Neither)).next(), None);
}

#[test]
fn the_ring_has_the_digits_of_the_corners() {
    let mut givens = Grid::empty(Shape::classic());
    for (row, digits) in [(0, "1234"), (1, "3456"), (7, "5678"), (8, "7812")] {
        for (column, digit) in [0, 1, 7, 8].into_iter().zip(digits.bytes()) {
            givens.set(Cell::new(row, column), Some(Digit::from_index(usize::from(digit - b'1'))));
        }
    }
    let puzzle = under("white-dot r5c5 r5c6", "").with_givens(givens);
    checked(&puzzle, "set-equivalence", "-r5c3=9", [5, 3, 4]);
}
