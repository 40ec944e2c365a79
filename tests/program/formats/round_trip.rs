//! Whatever xsolve writes as a puzzle, it reads.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::records;
use crate::common::xsolve;

const ALPHABETS: [&str; 7] = [
    "",
    "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "0123456789abcdefghijklmnopqrstuvwxyz",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    "WORDXINGSUMPFACTLY",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "#*_@$%&?!:;<>=()",
];

/// The candidates of a random puzzle, with none that a given rules out. A lone one is a given.
fn candidates(
    [rows, columns]: [usize; 2],
    filled: f64,
    kept: f64,
    random: &mut ChaCha8Rng,
) -> Vec<Vec<usize>> {
    let size = rows * columns;
    let mut digits = Vec::from_iter(1..=size);
    digits.shuffle(random);
    let place = |cell: usize| (cell / size, cell % size);
    let mut cells = Vec::from_iter((0..size * size).map(place).map(|(row, column)| {
        let digit = digits[(row % rows * columns + row / rows + column) % size];
        let kept = if random.random_bool(filled) { 0.0 } else { kept };
        Vec::from_iter((1..=size).filter(|&own| own == digit || random.random_bool(kept)))
    }));
    let houses =
        |(row, column)| [row, size + column, 2 * size + row / rows * rows + column / columns];
    let mut taken = vec![0_u128; 3 * size];
    loop {
        let before = taken.clone();
        for (cell, list) in cells.iter_mut().enumerate() {
            let houses = houses(place(cell));
            if list.len() > 1 {
                list.retain(|digit| houses.iter().all(|&house| taken[house] >> digit & 1 == 0));
            }
            if let [given] = list[..] {
                houses.into_iter().for_each(|house| taken[house] |= 1 << given);
            }
        }
        if taken == before {
            return cells;
        }
    }
}

/// The puzzle as JSON, which says all there is to say about it.
fn as_json(sides: [usize; 2], alphabet: &str, cells: &[Vec<usize>]) -> String {
    let size = sides[0] * sides[1];
    let symbols =
        Some(Vec::from_iter(alphabet.chars().take(size))).filter(|list| list.len() == size);
    let text = |list: &Vec<usize>| match (&list[..], &symbols) {
        (&[digit], Some(symbols)) => symbols[digit - 1].to_string(),
        (&[digit], None) => digit.to_string(),
        _ => ".".to_owned(),
    };
    let gap = if symbols.is_some() || size <= 9 { "" } else { " " };
    let puzzle = Vec::from_iter(cells.iter().map(text)).join(gap);
    let symbols = symbols.map(String::from_iter);
    json!({ "box": sides, "symbols": symbols, "puzzle": puzzle, "candidates": cells }).to_string()
        + "\n"
}

/// The box and the numbers of each puzzle.
fn essence(flags: &[&str], input: &str) -> (Vec<[Value; 2]>, String) {
    let shapes = records(flags, input)
        .into_iter()
        .map(|record| ["box", "candidates"].map(|field| record[field].clone()));
    (shapes.collect(), xsolve(&[&["convert", "--format", "numbers"], flags].concat(), input).out)
}

fn boxes() -> impl Strategy<Value = [usize; 2]> {
    let any =
        [2..=32_usize, 2..=8_usize].prop_filter("over 64", |[rows, columns]| rows * columns <= 64);
    prop_oneof![6 => [2..=4_usize, 2..=4_usize], 1 => any.clone(), 1 => any.prop_map(|[a, b]| [b, a])]
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        max_shrink_iters: 30,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn written_puzzles_read_back(
        sides in boxes(),
        alphabet in prop::sample::select(&ALPHABETS[..]),
        format in prop::sample::select(&["", "line", "numbers", "grid", "pencil", "json"][..]),
        filled in prop::sample::select(&[0.0, 0.03, 0.2, 0.3, 0.5, 1.0][..]),
        count in 1..=3,
        seed: u64,
    ) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let has_marks = matches!(format, "pencil" | "json") && seed.is_multiple_of(2);
        let kept = if has_marks { 0.5 } else { 1.0 };
        let source: String = (0..count)
            .map(|_| as_json(sides, alphabet, &candidates(sides, filled, kept, &mut random)))
            .collect();
        let asked = ["convert", "--format", format];
        let written = xsolve(if format.is_empty() { &asked[..1] } else { &asked }, &source);
        prop_assert_eq!(written.code, 0, "{}", written.err);
        // The formats for scripts have the cells alone.
        let (shape, size) = (format!("{}x{}", sides[0], sides[1]), sides[0] * sides[1]);
        let symbols = String::from_iter(alphabet.chars().take(size));
        let flags = match format {
            "line" if symbols.chars().count() == size => vec!["--box", &shape, "--symbols", &symbols],
            "line" | "numbers" => vec!["--box", &shape],
            _ => Vec::new(),
        };
        prop_assert!(essence(&flags, &written.out) == essence(&[], &source), "{}", written.out);
    }
}
