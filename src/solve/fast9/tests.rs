//! Every form of the kernel against the others, and against `dict`.

use std::collections::HashSet;
use std::slice;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::budget::Effort;
use crate::grid::{DigitSet, Marks, Shape};
use crate::{Engine, Solver};

const FULL: &str =
    "652483917978162435314975628825736149791824563436519872269348751547291386183657294";
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Sparse grids with no solution, on which a plain search takes millions of guesses.
const TRAPS: [&str; 3] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "........8........643..1.....2....3..............73.1..........................4.9",
    ".6....7.5...4.......49.......3.......9............52................7........6...",
];

struct Maker(ChaCha8Rng);

impl Maker {
    fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(9))
    }

    fn lines(&mut self) -> Vec<usize> {
        let mut chutes = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        chutes.iter_mut().for_each(|chute| chute.shuffle(&mut self.0));
        chutes.shuffle(&mut self.0);
        chutes.concat()
    }

    /// The grid of `line`, permuted and relabelled.
    fn shuffled(&mut self, line: &str) -> [u8; 81] {
        let (rows, columns) = (self.lines(), self.lines());
        let (down, across) = if self.0.random() { (9, 1) } else { (1, 9) };
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        labels[1..].shuffle(&mut self.0);
        std::array::from_fn(|cell| {
            let symbol = line.as_bytes()[down * rows[cell / 9] + across * columns[cell % 9]];
            labels[usize::from(symbol.saturating_sub(b'0'))]
        })
    }

    fn equivalent(&mut self, line: &str) -> Puzzle {
        Grid::classic(&self.shuffled(line)).into()
    }

    /// Part of a full grid, and sometimes one given at random, which may clash.
    fn givens(&mut self) -> Puzzle {
        let share = self.0.random_range(0.25..0.6);
        let mut numbers = self.shuffled(FULL).map(|n| n * u8::from(self.0.random_bool(share)));
        if self.0.random_bool(0.4) {
            numbers[self.0.random_range(0..81)] = self.0.random_range(1..=9);
        }
        Grid::classic(&numbers).into()
    }

    /// Each candidate with the chance `share`, and each of one solution with the chance `kept`.
    fn marks(&mut self, share: f64, kept: f64) -> Puzzle {
        let solution = Grid::classic(&self.shuffled(FULL));
        let marks = Marks::from_fn(Shape::classic(), |cell| {
            let mut digits = DigitSet::EMPTY;
            for digit in Shape::classic().digits() {
                if self.0.random_bool(if solution[cell] == Some(digit) { kept } else { share }) {
                    digits.insert(digit);
                }
            }
            digits
        });
        marks.into()
    }

    fn mixture(&mut self) -> Vec<Puzzle> {
        let make = |index| match index % 20 {
            0 => self.equivalent(HARD),
            1..8 => self.marks(0.3, 0.99),
            _ => self.givens(),
        };
        (0..300).map(make).collect()
    }
}

/// Each width of vector that this processor has.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

fn counts(level: Level, puzzles: &[Puzzle], limit: u64) -> (Vec<u64>, Work) {
    let puzzles: Vec<_> = puzzles.iter().collect();
    let (mut pool, mut budget) = (Pool::new(&puzzles, limit, Listener::Nobody), Budget::default());
    pool.run(level, &mut budget).unwrap();
    (pool.counts().collect(), budget.work)
}

fn solutions(level: Level, puzzles: &[Puzzle], limit: u64) -> Vec<Vec<Grid>> {
    let puzzles: Vec<_> = puzzles.iter().collect();
    let mut found = vec![Vec::new(); puzzles.len()];
    let mut keep = |index: usize, solution| {
        found[index].push(solution);
        ControlFlow::Continue(())
    };
    Pool::new(&puzzles, limit, Listener::Visitor(&mut keep))
        .run(level, &mut Budget::default())
        .unwrap();
    found
}

fn count(puzzle: &Puzzle, limit: u64, found: &mut u64, budget: &mut Budget) -> Result<(), Stop> {
    note_each(puzzle, budget, &mut || {
        *found += 1;
        if *found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

fn solves(solution: &Grid, puzzle: &Puzzle) -> bool {
    let candidates = puzzle.candidates();
    let allowed = solution.filled().filter(|placed| candidates[placed.cell].contains(placed.digit));
    allowed.count() == 81 && Puzzle::from(solution.clone()).clash().is_none()
}

/// Checks every form against `dict`, and returns the counts.
fn compare(puzzles: &[Puzzle], limit: u64) -> Vec<u64> {
    let dict = Solver::new().engine(Engine::Dict);
    let expected: Vec<_> = puzzles.iter().map(|each| dict.count(each, limit).unwrap()).collect();
    let (listed, work) =
        (solutions(Level::new(), puzzles, limit), counts(Level::new(), puzzles, limit).1);
    for ((puzzle, listed), &count) in puzzles.iter().zip(&listed).zip(&expected) {
        assert!(listed.iter().all(|solution| solves(solution, puzzle)), "{puzzle:?}");
        let distinct = listed.iter().collect::<HashSet<_>>().len();
        assert_eq!([listed.len(), distinct], [count as usize; 2], "{puzzle:?}");
    }
    for level in levels() {
        assert_eq!(counts(level, puzzles, limit), (expected.clone(), work));
        assert_eq!(solutions(level, puzzles, limit), listed);
    }
    expected
}

#[test]
fn every_form_agrees_with_dict() {
    let counts = compare(&Maker::new().mixture(), 30);
    for kind in [0..1, 1..2, 2..30, 30..31] {
        assert!(counts.iter().filter(|&count| kind.contains(count)).count() >= 10, "{kind:?}");
    }
}

#[test]
fn restarts_neither_lose_nor_repeat_a_solution() {
    let mut maker = Maker::new();
    let is_long = |puzzle: &Puzzle| {
        let mut work = Work::default();
        solve_each(&[puzzle], &mut work);
        (620..1500).contains(&work.nodes) && count_each(&[puzzle], 999, &mut work)[0] < 999
    };
    let puzzles: Vec<_> =
        (0..9000).map(|_| maker.marks(0.53, 1.0)).filter(is_long).take(2).collect();
    assert_eq!(compare(&puzzles, u64::MAX).len(), 2);
}

#[test]
fn a_puzzle_alone_gets_the_answers_that_it_gets_in_a_batch() {
    let puzzles = Maker::new().mixture();
    let (batch, mut work) = (Vec::from_iter(&puzzles), Work::default());
    let (solutions, counts) = (solve_each(&batch, &mut work), count_each(&batch, 99, &mut work));
    for ((puzzle, solution), expected) in puzzles.iter().zip(solutions).zip(counts) {
        let (mut first, mut found, mut budget) = (None, 0, Budget::default());
        let mut keep = |solution: &Grid| {
            assert_eq!(first.replace(solution.clone()), None);
            ControlFlow::Break(())
        };
        search(puzzle, &mut budget, &mut keep).unwrap();
        count(puzzle, 99, &mut found, &mut budget).unwrap();
        assert_eq!((first, found), (solution, expected), "{puzzle:?}");
    }
}

#[test]
fn impossible_sparse_grids_take_few_guesses() {
    let mut maker = Maker::new();
    for line in TRAPS.repeat(10) {
        let (puzzle, mut found, mut budget) = (maker.equivalent(line), 0, Budget::default());
        let counted =
            budget.within(Effort::nodes(10_000), |budget| count(&puzzle, 2, &mut found, budget));
        let mut refuse = |solution: &Grid| panic!("{solution} cannot solve {puzzle}");
        let searched =
            budget.within(Effort::nodes(10_000), |budget| search(&puzzle, budget, &mut refuse));
        assert_eq!((counted, searched, found), (Ok(Some(())), Ok(Some(())), 0), "{puzzle}");
    }
}

#[test]
fn a_count_stops_at_its_limit_or_its_budget() {
    let empty = Puzzle::from(Grid::empty(Shape::classic()));
    for limit in [0, 1, 5000] {
        assert_eq!(counts(Level::new(), slice::from_ref(&empty), limit).0, [limit]);
    }
    let (mut found, mut budget) = (0, Budget::default());
    let result =
        budget.within(Effort::nodes(2000), |budget| count(&empty, u64::MAX, &mut found, budget));
    assert_eq!((result, budget.work.nodes), (Ok(None), 2000));
    assert!((1..=2000).contains(&found));
    assert_eq!(solve_each(&[], &mut budget.work), []);
}

#[test]
fn a_hard_puzzle_resists_probing_and_an_easy_one_does_not() {
    let mut maker = Maker::new();
    let hard = resistance(&maker.equivalent(HARD));
    assert_eq!(resistance(&maker.equivalent(HARD)), hard);
    let needs_a_wing =
        "1.3.5..8...6....2.......4.5.1.5.......82..34...789.5.23....2..18......3..41......";
    assert!((1..hard / 5).contains(&resistance(&maker.equivalent(needs_a_wing))));
    assert_eq!(resistance(&maker.equivalent(FULL)), 0);
}

#[test]
fn the_first_pass_solves_only_what_has_one_solution_and_finds_that() {
    let mut maker = Maker::new();
    let puzzles = Vec::from_iter((0..1300).map(|_| maker.givens()));
    let mut text = Vec::new();
    for (index, puzzle) in puzzles.iter().chain(&puzzles[..1]).enumerate() {
        let blank = [b'.', b'0'][index % 2];
        text.extend(
            puzzle.givens().digits().iter().map(|it| it.map_or(blank, |it| b'0' + it.get())),
        );
        text.push(b'\n');
    }
    let lines = PlainLines::new(text, puzzles.len(), 82, 1);
    let expected = solutions(Level::new(), &puzzles, 2);
    for level in levels() {
        let mut answers = vec![[b'\n'; 82]; puzzles.len()];
        let survivors = first_pass::survivors(level, &lines, Some(&mut answers));
        assert!(survivors.len() + 100 < puzzles.len(), "{} survive", survivors.len());
        for position in (0..puzzles.len()).filter(|position| !survivors.contains(position)) {
            let (digits, end) = answers[position].split_first_chunk().unwrap();
            assert_eq!(expected[position], [Grid::classic(&digits.map(|digit| digit - b'0'))]);
            assert_eq!(end, b"\n");
        }
    }
}
