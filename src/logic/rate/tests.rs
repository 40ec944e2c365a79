//! The quick way of rating, against taking the steps one by one.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::grid::{DigitSet, Marks};
use crate::setter::Generator;

/// Generated puzzles, each with a hardest technique that few have.
const RARE: &[&str] = &[
    ".....7.9...3...7.8.2.4..3...15.....6.9..3.8.....9..157.78.9.....5.7.....14..582..", // aligned-pair-exclusion
    ".9.....1.....3...282.9.5.......6......6...1.9.53..4.6.2....37....87.9..3...42..8.", // dynamic-forcing-chains
    "419...2.....8....4..6.5......7....4...5.9...11.8....3.5....1.7....7..4...7.5..6.8", // house-forcing-chains
    "......4........1.73..5.....8.1.3.2....92...3.2...1..7.5...8.....2.354...9.31....6", // nishio
    "...4.83....4293..6......8....5..7...4.9.....22..6....5..2.64..91.3.5.4...........", // jellyfish
    "..1....5842......3.5...327.....69..5...42..1...7.......8...5...51.....3...6.....9", // cell-forcing-chains
    "..18...29.....4.6..2.16....71.2.5....6..8.7.........3..74...3....5..........93..7", // y-cycle
    "..5..........9..1....5...34....7...8..918..5.82..3..9..34.1...596...7......3..94.", // aligned-triple-exclusion
    "76....1..4.167..8.3.5......9..3.7..8.......3257..6.9..1.......9...41...3......5..", // mixed-cycle
    ".5...2...3...5..42......7...9..28.....8..........6195...5....1.1..43...6.2.7.....", // bug
    "2....56...1..4.........7.4.6....49..5.81..4....1.....6.2..78.34..93...21.........", // x-cycle
    "..31..78.......5..6...4...2.6..5..2......69...8.91.3.....7...5..5..29...72...3..9", // unique-loop
];

/// Those, and seeded puzzles of several shapes, of givens and of pencil marks.
fn puzzles() -> Vec<Puzzle> {
    let mut rng = ChaCha8Rng::seed_from_u64(18);
    let mut puzzles = Vec::from_iter(RARE.iter().map(|line| line.parse().unwrap()));
    for (shape, count) in
        [("2x2", 5), ("2x3", 20), ("3x2", 10), ("2x4", 20), ("3x3", 60), ("2x5", 4)]
    {
        let generator = Generator::new(shape.parse().unwrap(), 18);
        for index in 0..count {
            let puzzle = generator.generate(index).unwrap();
            if index % 4 == 0 {
                puzzles.push(thinned(&puzzle, &mut rng));
            }
            puzzles.push(puzzle);
        }
    }
    puzzles
}

/// The candidates of `puzzle` as pencil marks, less a few of the false ones.
fn thinned(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Puzzle {
    let (solution, marks) = (Solver::new().solve(puzzle).unwrap().unwrap(), puzzle.candidates());
    let thin = |cell| {
        let kept: DigitSet = marks[cell].into_iter().filter(|_| rng.random_ratio(19, 20)).collect();
        kept | DigitSet::from_iter(solution[cell])
    };
    Marks::from_fn(puzzle.shape(), thin).into()
}

fn reasoner(puzzle: &Puzzle) -> Reasoner {
    Reasoner::new(puzzle, Ladder::se(), Purpose::Rate, Proved::OneSolution)
}

fn steps_one_by_one(puzzle: &Puzzle) -> Vec<Step> {
    let mut reasoner = reasoner(puzzle);
    std::iter::from_fn(|| reasoner.next_step(&mut Budget::default()).unwrap()).collect()
}

#[test]
fn a_rating_is_that_of_the_steps_one_by_one() {
    for puzzle in puzzles() {
        let steps = steps_one_by_one(&puzzle);
        for ceiling in [12, 20, 34, 70, u16::MAX].map(Difficulty::from_tenths) {
            let (mut slow, mut quick) = (Rater::new(), Rater::new());
            let mut open_cells = reasoner(&puzzle).position().open_cells();
            for step in steps.iter().take_while(|step| step.difficulty <= Some(ceiling)) {
                slow.count(step);
                open_cells -= step.placements.len();
            }
            let left = quick.climb(&puzzle, ceiling, &mut Budget::default());
            assert_eq!((quick.rating, left), (slow.rating, Ok(open_cells)), "{puzzle:?}");
        }
    }
}

#[test]
fn no_screen_hides_a_step_beyond_the_wings() {
    let wings = Technique::XyzWing.difficulty().unwrap();
    let outline =
        |it: Step| (it.technique, it.difficulty, it.premises.len(), it.eliminations.len());
    for puzzle in puzzles() {
        let mut skimmer = Skimmer::new(reasoner(&puzzle));
        let quick =
            std::iter::from_fn(|| skimmer.next_above(wings, &mut Budget::default()).unwrap());
        let slow = steps_one_by_one(&puzzle).into_iter().filter(|it| it.difficulty > Some(wings));
        assert_eq!(
            Vec::from_iter(quick.map(outline)),
            Vec::from_iter(slow.map(outline)),
            "{puzzle:?}"
        );
    }
}
