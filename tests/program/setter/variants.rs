//! New killers, jigsaws and puzzles with rules.

use std::collections::BTreeSet;

use xsolve::{Generator, Puzzle, Shape, Solver, Verdict};

use super::generated;
use crate::common::xsolve;

/// The cells of a cage or a region, by row and column.
type Patch = BTreeSet<(usize, usize)>;

fn generate(request: &str) -> crate::common::Outcome {
    let flags = request.split(' ').map(|flag| flag.replace('_', " "));
    let arguments =
        Vec::from_iter(["generate", "--seed", "1"].map(String::from).into_iter().chain(flags));
    xsolve(&Vec::from_iter(arguments.iter().map(String::as_str)), "")
}

/// The puzzles of a request, read back from the default format. Each has one solution.
fn puzzles(request: &str) -> Vec<Puzzle> {
    let made = generate(request);
    assert_eq!(made.code, 0, "{made:?}");
    let records = xsolve(&["check", "-f", "json"], &made.out).objects();
    assert!(!records.is_empty() && records.iter().all(|it| it["status"] == "unique"), "{made:?}");
    records.iter().map(|record| record.to_string().parse().unwrap()).collect()
}

fn cages(puzzle: &Puzzle) -> BTreeSet<Patch> {
    let cages = puzzle.rules().iter().filter(|rule| rule.name() == "cage");
    cages.map(|cage| cage.cells().iter().map(|it| (it.row(), it.column())).collect()).collect()
}

fn regions(puzzle: &Puzzle) -> BTreeSet<Patch> {
    let rule = puzzle.rules().iter().find(|rule| rule.name() == "regions").unwrap().to_string();
    let (labels, size) = (&rule.as_bytes()["regions ".len()..], puzzle.shape().digit_count());
    let cells = |label| (0..labels.len()).filter(move |&at| labels[at] == label);
    labels.iter().map(|&label| cells(label).map(|at| (at / size, at % size)).collect()).collect()
}

fn is_connected(patch: &Patch) -> bool {
    let mut unreached = patch.clone();
    let mut reached = Vec::from_iter(unreached.pop_first());
    while let Some((row, column)) = reached.pop() {
        let is_beside = |it: &(usize, usize)| it.0.abs_diff(row) + it.1.abs_diff(column) == 1;
        reached.extend(unreached.extract_if(.., is_beside));
    }
    unreached.is_empty()
}

fn assert_tiling(patches: &BTreeSet<Patch>, size: usize, symmetry: &str) {
    let mut cells = Vec::from_iter(patches.iter().flatten().copied());
    cells.sort_unstable();
    assert!(cells.into_iter().eq((0..size * size).map(|at| (at / size, at % size))), "{patches:?}");
    let image = |&(row, column): &(usize, usize)| match symmetry {
        "rotate180" => (size - 1 - row, size - 1 - column),
        "rotate90" => (column, size - 1 - row),
        "mirror" => (row, size - 1 - column),
        "diagonal" => (column, row),
        _ => (row, column),
    };
    for patch in patches {
        let has_image = patches.contains(&patch.iter().map(image).collect::<Patch>());
        assert!(is_connected(patch) && has_image, "{symmetry}: {patches:?}");
    }
}

#[test]
fn a_killer_is_symmetric_cages_and_no_givens() {
    for symmetry in ["none", "rotate180", "rotate90", "mirror", "diagonal"] {
        for puzzle in puzzles(&format!("2 --killer --symmetry {symmetry}")) {
            assert_eq!(puzzle.givens().filled().count(), 0);
            assert_tiling(&cages(&puzzle), 9, symmetry);
            assert!((25..=40).contains(&cages(&puzzle).len()), "{puzzle:?}");
        }
    }
}

#[test]
fn regions_have_the_symmetry_where_they_can() {
    for (size, asked, had) in [
        (5, "rotate90", "rotate90"),
        (6, "mirror", "mirror"),
        (6, "rotate90", "rotate180"),
        (7, "rotate180", "rotate180"),
    ] {
        for puzzle in puzzles(&format!("2 --jigsaw --size {size} --symmetry {asked}")) {
            assert_tiling(&regions(&puzzle), size, had);
        }
    }
}

#[test]
fn a_large_jigsaw_is_fitted_to_its_solution() {
    let puzzle = &puzzles("--jigsaw --size 14 --clues 170")[0];
    assert_tiling(&regions(puzzle), 14, "none");
    assert_ne!(regions(puzzle), regions(&puzzles("--jigsaw --size 14 --clues 171 2")[1]));
}

#[test]
fn new_cages_and_regions_go_round_the_rules_of_the_request() {
    let request = "2 --killer --jigsaw --size 5 --rule cage_6_r1c1_r1c2 --rule thermo_r3c1_r3c2";
    for puzzle in puzzles(request) {
        let rules = Vec::from_iter(puzzle.rules().iter().map(ToString::to_string));
        assert_eq!(rules[..2], ["cage 6 r1c1 r1c2", "thermo r3c1 r3c2"]);
        assert_tiling(&cages(&puzzle), 5, "none");
        assert_tiling(&regions(&puzzle), 5, "none");
    }
}

#[test]
fn puzzles_with_rules_are_minimal_and_differ() {
    for rule in ["diagonals", "anti-knight", "arrow_r1c1_r2c2_r3c3"] {
        let puzzles = puzzles(&format!("3 --size 6 --rule {rule}"));
        let solve = |puzzle| Solver::new().solve(puzzle).unwrap().unwrap().to_string();
        assert_eq!(puzzles.iter().map(solve).collect::<BTreeSet<_>>().len(), 3);
        let made = generate(&format!("3 --size 6 --rule {rule} -f json"));
        let checked = xsolve(&["check", "--minimal", "-f", "json"], made.out).objects();
        let has_spare = |it: &serde_json::Value| it["redundant"].get(0).is_some();
        assert!(checked.len() == 3 && !checked.iter().any(has_spare), "{checked:?}");
    }
}

#[test]
fn a_variant_meets_its_rating_and_its_clues() {
    for (kind, low, high) in
        [("--killer", 10, 15), ("--killer", 26, 44), ("--jigsaw --size 6", 10, 15)]
    {
        let range = format!("{}-{}", f64::from(low) / 10.0, f64::from(high) / 10.0);
        let puzzle = &puzzles(&format!("{kind} --rating {range}"))[0];
        let rating = Solver::new().rate(puzzle).unwrap().unwrap().difficulty();
        assert!((low..=high).contains(&rating.tenths()), "{kind}: {rating}");
    }
    assert_eq!(puzzles("--killer --size 6 --clues 3")[0].givens().filled().count(), 3);
}

#[test]
fn a_killer_can_need_a_technique_of_variants() {
    let made = generate("--killer --needs innies-outies");
    let explained = xsolve(&["explain", "-f", "json"], &made.out).objects().remove(0);
    let steps = explained["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| step["technique"] == "innies-outies"), "{made:?}");
}

#[test]
fn a_seed_gives_the_same_variants_however_they_are_asked_for() {
    let request = "4 --killer --jigsaw --size 5 -f json";
    let whole = generate(&format!("{request} -j1"));
    assert_eq!(generate(&format!("{request} -j3")).out, whole.out);
    assert_eq!(generate(&format!("{request} --shard 3/4")).lines(), [whole.lines()[2]]);
    let generator = Generator::new(Shape::of_jigsaw(5).unwrap(), 1).killer().jigsaw();
    assert_eq!(generated(generator, 2).unwrap(), whole.lines()[1].parse().unwrap());
}

#[test]
fn each_format_that_is_offered_reads_back() {
    let request = "--killer --size 6 --rule diagonals";
    let solution = Solver::new().solve(&puzzles(request)[0]).unwrap();
    for format in ["iss", "fpuzzles"] {
        let puzzle: Puzzle = generate(&format!("{request} -f {format}")).out.parse().unwrap();
        assert_eq!(Solver::new().check(&puzzle), Ok(Verdict::Unique));
        assert_eq!(Solver::new().solve(&puzzle).unwrap(), solution);
    }
    let line = generate("--size 6 --rule diagonals -f line").out;
    assert_eq!(xsolve(&["check", "--rule", "diagonals"], &line).out, "unique\n");
    assert_eq!(line.lines().count(), 1);
}

#[test]
fn impossible_variants_are_refused_by_cause() {
    for (request, cause) in [
        ("--size 4 --rule anti-king", "the rules have no solution"),
        ("--jigsaw --rule cage_2_r1c1_r1c2", "the rules have no solution"),
        ("--size 6 --rule odd_r9c9", "a 6x6 grid has no r9c9"),
        ("--size 7 --killer", "must be a jigsaw"),
        ("--size 3 --jigsaw", "from 4 to 64"),
        ("--jigsaw --rule regions_1112122233343444", "regions already"),
        ("--jigsaw --clues 7", "from 8 to 81 clues"),
        ("--needs innies-outies", "only a puzzle with rules"),
        ("--killer -f line", "would lose the cages"),
        ("--killer --size 25 -f iss", "16"),
    ] {
        let outcome = generate(request);
        let is_refused = outcome.code == 2 && outcome.out.is_empty();
        assert!(is_refused && outcome.err.contains(cause), "{outcome:?}");
    }
}
