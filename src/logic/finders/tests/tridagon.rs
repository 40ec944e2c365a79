//! Tridagons, in the notation of `positions`.

use super::positions::{concludes, position};
use super::*;
use crate::proof::assert_valid;

/// The cells of boxes 1, 2 and 4 fall, and those of box 5 rise. A case gives r1c1, r2c2 and r5c5.
const FRAME: &str =
    "r3c3=123 r1c4=123 r2c5=123 r3c6=123 r4c1=123 r5c2=123 r6c3=123 r4c6=123 r6c4=123";

/// The technique, the position beside the frame, what changes in the near miss, and one conclusion.
#[rustfmt::skip]
pub(super) const CASES: &[[&str; 4]] = &[
    ["tridagon", "r1c1=12345 r2c2=123 r5c5=123", "r5c5=1234", "-r1c1=1"],
    ["tridagon", "r1c1=1234 r2c2=1234 r5c5=12", "r2c2=1235", "-r1c2=4"],
    ["tridagon-chains", "r1c1=1234 r2c2=123 r5c5=1235 r1c9=46 r5c9=56", "r2c2=1237", "-r9c9=6"],
];

fn open_steps(puzzle: &Puzzle, list: &str) -> Vec<Step> {
    reasoner(puzzle, list, Proved::Neither).open_steps(&mut Budget::default()).unwrap()
}

#[test]
fn a_tridagon_fires_on_its_position_and_not_on_the_near_miss() {
    for &[name, rules, change, conclusion] in CASES {
        let rules = format!("{FRAME} {rules}");
        let puzzle = position(&rules, "");
        let found = open_steps(&puzzle, name);
        assert!(found.iter().any(|step| concludes(step, conclusion)), "{rules}");
        found.into_iter().for_each(|step| assert_valid(&puzzle, &[step]));
        assert_eq!(open_steps(&position(&rules, change), name), [], "{rules}");
    }
}

#[test]
fn four_diagonals_are_a_tridagon_only_with_one_odd_slope() {
    // The columns of each diagonal, row by row. The first three fall.
    const DIAGONALS: [[usize; 3]; 6] =
        [[1, 2, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1], [2, 1, 3], [1, 3, 2]];
    for number in (0..6 * 6 * 6 * 6).step_by(13) {
        let choices = [1, 6, 36, 216].map(|unit| number / unit % 6);
        let mut cells = Vec::new();
        for ((top, left), choice) in [(0, 3), (0, 6), (6, 3), (6, 6)].into_iter().zip(choices) {
            let rule = |(row, column)| format!("r{}c{}=789", top + row, left + column);
            cells.extend((1..).zip(DIAGONALS[choice]).map(rule));
        }
        cells[number % 12].push('1');
        let puzzle = position(&cells.join(" "), "");
        let found = open_steps(&puzzle, "tridagon");
        let rising = choices.iter().filter(|&&choice| choice >= 3).count();
        assert_eq!(found.len(), rising % 2, "{cells:?}");
        assert_valid(&puzzle, &found);
    }
}
