//! Every box shape, in any symbols: each step passes `verify`, and agrees with every solution.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use xsolve::{Digit, DigitSet, Grid, Marks, Puzzle, Shape, Solver};

use super::{list, proof, proofs, text, unwrapped};

/// A random full grid: a shuffled first row and first column decide which the solver finds.
fn random_grid(shape: Shape, random: &mut ChaCha8Rng) -> Grid {
    loop {
        let mut digits = Vec::from_iter(shape.digits());
        digits.shuffle(random);
        let sparse = Marks::from_fn(shape, |cell| match cell.row() {
            0 => DigitSet::of(digits[cell.column()]),
            _ => shape.digits().into_iter().filter(|_| random.random_bool(0.9)).collect(),
        });
        if let Some(grid) = Solver::new().solve(&sparse.into()).unwrap() {
            return grid;
        }
    }
}

/// Some of a full grid is given, and some false candidates are struck out. One in eight is spoilt.
fn random_position(shape: Shape, random: &mut ChaCha8Rng) -> Marks {
    let grid = random_grid(shape, random);
    let given = random.random_range(0.0..0.1) + if shape.digit_count() > 9 { 0.38 } else { 0.15 };
    let spoilt = shape.cell(0, 0).filter(|_| random.random_ratio(1, 8));
    Marks::from_fn(shape, |cell| {
        let own = DigitSet::from_iter(grid[cell]);
        if Some(cell) == spoilt {
            shape.digits() - own
        } else if random.random_bool(given) {
            own
        } else {
            own | shape.digits().into_iter().filter(|_| random.random_bool(0.8)).collect()
        }
    })
}

/// Whether any solution of `start` has a candidate that `proof` has ruled out.
fn loses_a_solution(start: &Marks, proof: &Value) -> bool {
    let (shape, remaining) = (start.shape(), list(&proof["remaining"]));
    let open = Puzzle::from(start.clone()).candidates();
    shape.cells().zip(remaining).any(|(cell, left)| {
        let left = list(left).iter().filter_map(|digit| Digit::new(digit.as_u64()? as u8));
        let gone = open[cell] - left.collect();
        let trial = Marks::from_fn(shape, |other| if other == cell { gone } else { open[other] });
        !gone.is_empty() && Solver::new().solve(&trial.into()).unwrap().is_some()
    })
}

/// Each step is there in turn: its sentence or, in a run of singles, only what it places.
fn assert_text_has_every_step(text: &str, proofs: &[Value]) {
    // From a pipe, the first puzzle may be answered before a second is seen, and so have no title.
    let sections: Vec<_> = text.split("\nPuzzle ").map(unwrapped).collect();
    assert_eq!(sections.len(), proofs.len());
    for (section, proof) in sections.iter().zip(proofs) {
        let mut rest = section.as_str();
        for step in list(&proof["steps"]) {
            let mut forms = vec![unwrapped(step["text"].as_str().unwrap())];
            if list(&step["premises"]).len() == 1 {
                forms.extend(super::candidates(&step["placements"]));
            }
            let end = forms.iter().filter_map(|form| Some(rest.find(form)? + form.len())).min();
            rest = &rest[end.unwrap_or_else(|| panic!("{step} is not in {section}"))..];
        }
    }
}

/// The page draws each puzzle from a script of JSON.
fn assert_page_has_every_step(html: &str, proofs: &[Value]) {
    let sentences =
        |it: &Value| Vec::from_iter(list(&it["steps"]).iter().map(|it| it["text"].clone()));
    let scripts: Vec<_> = html.split(r#"class="puzzle">"#).skip(1).collect();
    assert_eq!(scripts.len(), proofs.len());
    for (script, proof) in scripts.iter().zip(proofs) {
        let (data, _) = script.split_once("</script>").unwrap();
        assert_eq!(sentences(&serde_json::from_str(data).unwrap()), sentences(proof));
    }
    assert!(html.trim_end().ends_with("</html>"));
}

fn check_random_positions(shape: &str, count: usize, ladders: &[&str]) {
    let shape: Shape = shape.parse().unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(shape.digit_count() as u64);
    let positions: Vec<_> = (0..count).map(|_| random_position(shape, &mut random)).collect();
    let record = |marks: &Marks| {
        let lists = marks.sets().iter().map(|set| Vec::from_iter(set.into_iter().map(Digit::get)));
        let (blank, sides) =
            (Grid::empty(shape).to_string(), [shape.box_rows(), shape.box_columns()]);
        format!("{}\n", json!({"box": sides, "puzzle": blank, "candidates": Vec::from_iter(lists)}))
    };
    let input: String = positions.iter().map(record).collect();
    for ladder in ladders {
        let proofs = proofs(&["--techniques", ladder], &input);
        assert_eq!(proofs.len(), count);
        for (position, proof) in positions.iter().zip(&proofs) {
            assert!(!loses_a_solution(position, proof), "{proof}");
        }
        let is_subtle = |step: &Value| list(&step["premises"]).len() > 2;
        assert!(proofs.iter().any(|proof| list(&proof["steps"]).iter().any(is_subtle)), "{shape}");
        let is_solved = proofs.iter().all(|proof| proof["status"] == "solved");
        let [text, html] = ["text", "html"].map(|format| {
            let outcome = super::xsolve(
                &["explain", "--matrix", "--techniques", ladder, "-f", format],
                &input,
            );
            assert_eq!(outcome.code, i32::from(!is_solved), "{}", outcome.err);
            outcome.out
        });
        assert_text_has_every_step(&text, &proofs);
        assert_page_has_every_step(&html, &proofs);
    }
}

#[test]
fn random_small_positions_have_no_wrong_step() {
    check_random_positions("2x2", 300, &["naked-single,colouring,forcing-chains"]);
    check_random_positions("2x3", 30, &["default", "se"]);
    check_random_positions("3x2", 30, &["default", "se"]);
}

#[test]
#[ignore = "takes long"]
fn many_random_positions_have_no_wrong_step() {
    check_random_positions("2x3", 1000, &["default", "se"]);
    check_random_positions("3x4", 40, &["basics,colouring"]);
    check_random_positions("4x3", 30, &["default"]);
    check_random_positions("4x4", 12, &["basics,colouring"]);
}

#[test]
fn the_sample_puzzles_of_every_size_are_explained() {
    // Each puzzle's status, and the candidates that are left. A filled cell has one.
    for (size, expected) in [
        ("4x4", &[("solved", 16); 4][..]),
        ("6x6", &[("solved", 36); 3]),
        ("9x9", &[("solved", 81); 5]),
        ("12x12", &[("solved", 144), ("stuck", 254)]),
        ("16x16", &[("solved", 256), ("stuck", 551)]),
        ("25x25", &[("solved", 625); 2]),
    ] {
        let path = format!("puzzles/{size}.txt");
        let proofs = proofs(&["--techniques", "basics,colouring", &path], "");
        let endings = proofs.iter().map(|proof| {
            let left: usize = list(&proof["remaining"]).iter().map(|cell| list(cell).len()).sum();
            (proof["status"].as_str().unwrap(), left)
        });
        assert_eq!(Vec::from_iter(endings), expected, "{size}");
    }
}

#[test]
fn the_words_use_the_puzzles_own_symbols() {
    let (options, puzzle) = (["--symbols", "WORD", "--why", "r1c2=d"], "R.O..........W.R");
    assert!(text(&options, puzzle).ends_with("That is why r1c2 is D.\n"));
    let proof = proof(&options, puzzle);
    let last = list(&proof["steps"]).last().unwrap();
    assert_eq!(last["placements"][0]["digit"], 4);
    assert!(last["text"].as_str().unwrap().starts_with("r1c2 is D"));
}
