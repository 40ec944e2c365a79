//! `xsolve rate`, against the ladder that it follows and against published ratings.

use std::fs;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::common::{AMBIGUOUS, IMPOSSIBLE, UNWIND, UNWIND_SOLUTION, corpus, equivalent, xsolve};

fn tenths(rating: f64) -> u32 {
    (rating * 10.0).round() as u32
}

/// The rating, pearl and diamond of each line of `input`, as they are printed.
fn ratings(input: &str) -> Vec<String> {
    let outcome = xsolve(&["rate"], input);
    assert_eq!((outcome.code, outcome.lines().len()), (0, input.lines().count()));
    outcome.lines().iter().map(|line| line.split_once(" ED=").unwrap().1.to_owned()).collect()
}

fn assert_equivalents_agree(input: &str, copies: usize) {
    let (rng, expected) = (&mut ChaCha8Rng::seed_from_u64(1), ratings(input));
    for _ in 0..copies {
        let others: String = input.lines().map(|puzzle| equivalent(puzzle, rng) + "\n").collect();
        assert_eq!(ratings(&others), expected);
    }
}

/// For every `nth` puzzle of a collection, its published rating and how far ours is from that.
fn distances(name: &str, nth: usize) -> Vec<(u32, u32)> {
    let text = fs::read_to_string(corpus(name)).unwrap();
    let lines = text.lines().skip(nth - 1).step_by(nth);
    let (puzzles, published): (Vec<_>, Vec<_>) = lines.map(|line| line.split_at(81)).unzip();
    let leading = |text: &str| tenths(text.trim().split('/').next().unwrap().parse().unwrap());
    let distance = |(published, ours): (&str, String)| {
        (leading(published), leading(published).abs_diff(leading(&ours)))
    };
    published.into_iter().zip(ratings(&puzzles.join("\n"))).map(distance).collect()
}

fn percent_within(distances: &[(u32, u32)], most: u32) -> f64 {
    let near = distances.iter().filter(|&&(_, distance)| distance <= most);
    100.0 * near.count() as f64 / distances.len() as f64
}

#[test]
fn only_a_puzzle_with_one_solution_gets_a_rating() {
    let outcome = xsolve(&["rate", UNWIND, AMBIGUOUS, IMPOSSIBLE], "");
    let rated = format!("{UNWIND} ED=7.2/1.5/1.5");
    assert_eq!(outcome.lines(), [&rated, "multiple solutions", "no solution"]);
    assert_eq!(outcome.code, 1);
    let objects = xsolve(&["rate", "-f", "json", UNWIND, AMBIGUOUS], "").objects();
    let fields = ["status", "rating", "pearl", "diamond", "level", "hardest"];
    assert_eq!(
        Value::from_iter(fields.map(|field| objects[0][field].clone())),
        json!(["rated", 7.2, 1.5, 1.5, "expert", "mixed-chain"])
    );
    assert_eq!((&objects[1]["status"], objects[1].get("rating")), (&json!("multiple"), None));
}

#[test]
fn the_rating_is_that_of_the_hardest_step_of_its_explanation() {
    for (shape, count) in [("2x3", "30"), ("3x3", "60"), ("2x5", "1")] {
        let puzzles = xsolve(&["generate", count, "--box", shape, "--seed", "1"], "").out;
        let run = |command: &[&str]| {
            xsolve(&[command, &["--box", shape, "-f", "json"]].concat(), &puzzles).objects()
        };
        let (rated, proofs) = (run(&["rate"]), run(&["explain", "--techniques", "se"]));
        assert_eq!([rated.len(), proofs.len()], [count.parse::<usize>().unwrap(); 2]);
        for (rated, proof) in rated.iter().zip(proofs) {
            let steps = proof["steps"].as_array().unwrap().iter();
            let steps: Vec<_> =
                steps.map(|step| tenths(step["rating"].as_f64().unwrap())).collect();
            let [rating, diamond] = ["rating", "diamond"].map(|it| rated[it].as_f64().map(tenths));
            assert_eq!((rating, diamond), (steps.iter().copied().max(), Some(steps[0])));
        }
    }
}

#[test]
fn equivalent_puzzles_get_the_same_rating() {
    assert_equivalents_agree(&xsolve(&["generate", "150", "--seed", "2"], "").out, 2);
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_equivalents_get_the_same_rating() {
    let text = fs::read_to_string(corpus("random-rated.txt")).unwrap();
    assert_equivalents_agree(&String::from_iter(text.split_inclusive('\n').take(1000)), 5);
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_random_puzzles_get_their_published_ratings() {
    let all = distances("random-rated.txt", 1);
    let easier: Vec<_> = all.iter().copied().filter(|&(published, _)| published < 45).collect();
    let found = [percent_within(&easier, 0), percent_within(&all, 0), percent_within(&all, 2)];
    assert!(found[0] >= 99.9 && found[1] >= 98.0 && found[2] >= 99.7, "{found:?}");
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_hardest_puzzles_come_near_their_published_ratings() {
    let found = percent_within(&distances("hardest-rated.txt", 10), 3);
    assert!(found >= 90.0, "{found}");
}

/// The minutes and the stars of each puzzle of `input`.
fn grades(input: &str) -> Vec<(f64, u64)> {
    let grade = |it: &Value| (it["minutes"].as_f64().unwrap(), it["stars"].as_u64().unwrap());
    xsolve(&["rate", "-f", "json"], input).objects().iter().map(grade).collect()
}

#[test]
fn equivalent_puzzles_get_the_same_minutes_and_stars() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let puzzles = xsolve(&["generate", "100", "--seed", "3"], "").out;
    let others: String = puzzles.lines().map(|puzzle| equivalent(puzzle, rng) + "\n").collect();
    let expected = grades(&puzzles);
    assert_eq!((expected.len(), grades(&others)), (100, expected));
}

#[test]
fn of_two_easy_puzzles_the_sparser_takes_longer() {
    let of = |clues| {
        grades(&xsolve(&["generate", "--seed", "1", "--rating", "easy", "--clues", clues], "").out)
    };
    let (full, sparse) = (of("45")[0], of("24")[0]);
    assert!(sparse.0 > 1.5 * full.0 && sparse.1 > full.1, "{full:?} {sparse:?}");
    assert_eq!(grades(UNWIND_SOLUTION), [(0.0, 1)]);
}

/// The rank of each value, less the mean rank. Equal values share theirs.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| values.iter().map(|it| f64::from(value.total_cmp(it) as i8)).sum();
    values.iter().map(rank).collect()
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_minutes_follow_the_times_of_people() {
    let text = fs::read_to_string(corpus("../difficulty/human-times.tsv")).unwrap();
    let rows = Vec::from_iter(text.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    let theirs = Vec::from_iter(rows.iter().map(|row| row[2].parse::<f64>().unwrap() / 60.0));
    let puzzles = Vec::from_iter(rows.iter().map(|row| row[0])).join("\n");
    let ours = Vec::from_iter(grades(&puzzles).iter().map(|grade| grade.0));

    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(&ours), centred_ranks(&theirs));
    let spearman = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
    assert!(spearman >= 0.70, "{spearman}");
    let too_long = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours > theirs).count();
    assert!((40..=60).contains(&(100 * too_long / rows.len())), "{too_long}");
}
