//! What is written for other programs reads back with the same solutions.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grid::{Cell, Digit, DigitSet, Grid, Marks, Shape};
use crate::model::Constraint;
use crate::puzzle::dialect::packing;
use crate::puzzle::record::Record;
use crate::puzzle::rules::random;
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::read::{Hints, parse_one};
use crate::write::{fpuzzles, iss};

/// The numbers of a full grid of `shape`.
fn full_grid(shape: Shape) -> Vec<u8> {
    let (rows, columns) = (shape.box_rows(), shape.box_columns());
    let shift = |row: usize| row * columns + row / rows;
    shape
        .cells()
        .map(|cell| ((shift(cell.row()) + cell.column()) % shape.rows()) as u8 + 1)
        .collect()
}

/// The grids on which to compare two puzzles: `grid`, and those that differ from it by exchanging
/// two digits, two rows or two columns.
fn grids_near(grid: &[u8]) -> Vec<Vec<u8>> {
    let size = grid.len().isqrt();
    let mut grids = vec![grid.to_vec()];
    for (a, b) in (0..size).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let swap = |it: usize| {
            if it == a {
                b
            } else if it == b {
                a
            } else {
                it
            }
        };
        grids.push(grid.iter().map(|&digit| swap(usize::from(digit) - 1) as u8 + 1).collect());
        grids.push((0..grid.len()).map(|at| grid[swap(at / size) * size + at % size]).collect());
        grids.push((0..grid.len()).map(|at| grid[at / size * size + swap(at % size)]).collect());
    }
    grids
}

fn is_solution(puzzle: &Puzzle, numbers: &[u8]) -> bool {
    let grid = Grid::from_numbers(puzzle.shape(), numbers).unwrap();
    let candidates = puzzle.candidates();
    grid.filled().all(|it| candidates[it.cell].contains(it.digit)) && puzzle.rules().hold(&grid)
}

fn link(puzzle: &Puzzle) -> Result<String, String> {
    fpuzzles::link(puzzle, &Record::from(puzzle.clone()))
}

/// Checks each format that holds `puzzle`, and returns how many do.
fn round_trips(puzzle: &Puzzle, grids: &[Vec<u8>]) -> usize {
    let texts = Vec::from_iter([iss::puzzle(puzzle), link(puzzle)].into_iter().flatten());
    let expected = Vec::from_iter(grids.iter().map(|grid| is_solution(puzzle, grid)));
    for text in &texts {
        let record = parse_one(text, &Hints::default())
            .unwrap_or_else(|error| panic!("{puzzle:?}\n{text}\n{error}"));
        assert_eq!(record.unread(), [], "{puzzle:?}");
        let read = record.into_puzzle();
        let found = grids.iter().map(|grid| is_solution(&read, grid));
        assert!(found.eq(expected.iter().copied()), "{puzzle:?}\n{text}\n{read:?}");
    }
    texts.len()
}

#[test]
fn each_rule_reads_back_with_the_same_solutions() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (shape, tries) in [("2x2", 6), ("3x2", 1), ("3x3", 1)] {
        let shape: Shape = shape.parse().unwrap();
        let grids = grids_near(&full_grid(shape));
        let grid = Grid::from_numbers(shape, &grids[0]).unwrap();
        for name in Rule::names().flat_map(|name| std::iter::repeat_n(name, tries)) {
            let rule = random::fitting(name, &grid, &mut random);
            let rules = Rules::new(shape, vec![rule.clone()]).unwrap();
            let puzzle = Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
            round_trips(&puzzle, &grids);
            // ISS has only some patches.
            assert!(
                iss::puzzle(&puzzle).is_ok() || rule.to_string().contains("connected"),
                "{rule}"
            );
        }
    }
}

#[test]
fn mixed_rules_with_pencil_marks_read_back_with_the_same_solutions() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let shape = Shape::new(2, 2).unwrap();
    let grids = grids_near(&full_grid(shape));
    let grid = Grid::from_numbers(shape, &grids[0]).unwrap();
    let mut written = 0;
    for _ in 0..200 {
        let marks = Marks::from_fn(shape, |cell| {
            let kept = DigitSet::from_iter(
                grid[cell].into_iter().chain(Digit::new(random.random_range(0..=4))),
            );
            if random.random_bool(0.1) { kept } else { shape.digits() }
        });
        let puzzle = Puzzle::from(marks).with_rules(random::mix(&grid, &mut random)).unwrap();
        written += round_trips(&puzzle, &grids);
    }
    assert!(written > 250, "{written}");
}

#[test]
fn dots_exempt_their_edges_from_the_negatives_when_read_back() {
    const RULES: [&str; 9] = [
        "no-white-dots",
        "no-black-dots",
        "no-black-dots 3",
        "no-white-dots 3",
        "non-consecutive",
        "white-dot r1c1 r1c2",
        "white-dot 2 r1c1 r2c1",
        "black-dot r1c1 r1c2",
        "black-dot 3 r1c1 r2c1",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let shape = Shape::new(2, 2).unwrap();
    for _ in 0..60 {
        let rules = RULES.sample(&mut random, 3).map(|text| text.parse().unwrap()).collect();
        let rules = Rules::new(shape, rules).unwrap();
        let puzzle = Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap();
        // Few full grids keep a negative, so the pairs that each edge allows are compared.
        let stated = link(&puzzle).ok();
        for text in [iss::puzzle(&puzzle).unwrap()].into_iter().chain(stated) {
            assert_eq!(
                forbidden_pairs(&text.parse().unwrap()),
                forbidden_pairs(&puzzle),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn a_link_keeps_all_that_fpuzzles_held() {
    let mut given = serde_json::json!({
        "size": 4, "grid": vec![vec![serde_json::json!({}); 4]; 4],
        "title": "Mist", "author": "A setter", "ruleset": "The grey cell is odd.",
        "solution": full_grid(Shape::new(2, 2).unwrap()),
        "fogofwar": ["R1C1"], "negative": ["foglight"], "metadata": {"source": "here"},
        "circle": [{"cells": ["R2C2"]}], "chess": [{"cell": "R3C3"}],
    });
    given["grid"][0] = serde_json::json!([
        {"c": "#A8A8A8"}, {"value": 2}, {"centerPencilMarks": [3, 4]}, {"givenPencilMarks": [1, 4]},
    ]);
    let rewritten = |json: &str| {
        let record = parse_one(json, &Hints::default()).unwrap();
        let link = fpuzzles::link(record.puzzle(), &record).unwrap();
        packing::unpack(link.split_once("fpuzzles").unwrap().1).unwrap()
    };
    let json = rewritten(&given.to_string());
    assert_eq!(rewritten(&json), json);
    let mut written: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(written.as_object_mut().unwrap().remove("text").unwrap()[0]["value"], "14");
    given["ruleset"] =
        "The grey cell is odd.\nA cell with small digits in it holds one of them.".into();
    given.as_object_mut().unwrap().remove("fogofwar");
    given["foglight"] = serde_json::json!(["R1C1", "R1C2", "R2C1", "R2C2"]);
    assert_eq!(written, given);
}

/// Each two unequal digits that a constraint keeps out of two cells.
fn forbidden_pairs(puzzle: &Puzzle) -> BTreeSet<[(Cell, u8); 2]> {
    let digits = puzzle.shape().digits();
    let mut forbidden = BTreeSet::new();
    for constraint in puzzle.model().constraints() {
        let Constraint::Pair { cells, partners } = constraint else { continue };
        for a in digits {
            for b in digits - partners[a.index()] - DigitSet::of(a) {
                let mut pair = [(cells[0], a.get()), (cells[1], b.get())];
                pair.sort_unstable();
                forbidden.insert(pair);
            }
        }
    }
    forbidden
}
