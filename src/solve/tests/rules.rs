//! Every engine under random rules, against brute force on [`Rules::hold`].

use rand::seq::SliceRandom;

use super::*;
use crate::puzzle::rules::random;
use crate::puzzle::{Rule, Rules};

/// Every way to fill `grid` with no repeat in a row or column, and of those the ones that keep the
/// rules. Except in a jigsaw, a repeat in a box ends a try too.
fn brute_force(rules: &Rules, grid: &mut Grid, found: &mut HashSet<Grid>) {
    let shape = grid.shape();
    let is_jigsaw = rules.iter().any(|rule| rule.name() == "regions");
    let block = |cell: Cell| (cell.row() / shape.box_rows(), cell.column() / shape.box_columns());
    let sees = |a: Cell, b: Cell| {
        a.row() == b.row() || a.column() == b.column() || !is_jigsaw && block(a) == block(b)
    };
    let seen_from = |cell| (cell, shape.cells().filter(|&other| sees(cell, other)).collect());
    let blanks = Vec::from_iter(shape.cells().filter(|&cell| grid[cell].is_none()).map(seen_from));
    fill(&blanks, grid, &mut |full| {
        if rules.hold(full) {
            found.insert(full.clone());
        }
    });
}

/// Tries in each of `blanks` every digit that is in none of the cells listed with it.
fn fill(blanks: &[(Cell, Vec<Cell>)], grid: &mut Grid, visit: &mut dyn FnMut(&Grid)) {
    let Some(((cell, seen), rest)) = blanks.split_first() else { return visit(grid) };
    let used: DigitSet = seen.iter().filter_map(|&other| grid[other]).collect();
    for digit in grid.shape().digits() - used {
        grid.set(*cell, Some(digit));
        fill(rest, grid, visit);
    }
    grid.set(*cell, None);
}

/// Part of a solution under random rules or, if there is none, of one that ignores them.
fn random_variant(random: &mut ChaCha8Rng) -> Puzzle {
    let shapes = [
        (Shape::of_size(4), 0.1),
        (Shape::without_boxes(5), 0.25),
        (Shape::of_size(6), 0.36),
        (Shape::new(3, 2).ok(), 0.36),
    ];
    let &(shape, share) = shapes.choose(random).unwrap();
    let plain = Puzzle::from(Grid::empty(shape.unwrap()));
    let empty = plain.clone().with_rules(random::rules(plain.shape(), random)).unwrap();
    let solver = Solver::new();
    let mut givens = solver.solve(&empty).unwrap().or(solver.solve(&plain).unwrap()).unwrap();
    for cell in plain.shape().cells().filter(|_| !random.random_bool(share)) {
        givens.set(cell, None);
    }
    empty.with_givens(givens)
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let (mut verdicts, mut solvable_rules) = (HashSet::new(), HashSet::new());
    for _ in 0..300 {
        let puzzle = random_variant(&mut random);
        let mut expected = HashSet::new();
        brute_force(puzzle.rules(), &mut puzzle.givens().clone(), &mut expected);
        if expected.len() > MAX_SOLUTIONS {
            continue;
        }
        for &engine in Engine::ALL {
            let found = solutions(engine, &puzzle);
            assert_eq!(found.len(), expected.len(), "{engine}: {puzzle:?}");
            assert_eq!(HashSet::from_iter(found), expected, "{engine}: {puzzle:?}");
        }
        verdicts.insert(Verdict::of_count(expected.len() as u64));
        if !expected.is_empty() {
            solvable_rules.extend(puzzle.rules().iter().map(Rule::name));
        }
    }
    assert_eq!(verdicts.len(), 3);
    assert_eq!(solvable_rules, random::names_of_rules().collect());
}

/// Gives the rules that `draw` makes for a random full grid, and some of that grid's digits, to
/// every engine. Returns whether there is a solution.
fn agree_under(
    (shape, given_count): (Shape, usize),
    random: &mut ChaCha8Rng,
    draw: impl FnOnce(&Grid, &mut ChaCha8Rng) -> Rules,
) -> bool {
    let mut givens = Grid::empty(shape);
    let mut first_row = Vec::from_iter(shape.digits());
    first_row.shuffle(random);
    shape.cells().zip(first_row).for_each(|(cell, digit)| givens.set(cell, Some(digit)));
    let grids = Solver::new().start().solutions(&givens.into(), 12).unwrap();
    let mut givens = grids.choose(random).unwrap().clone();
    let rules = draw(&givens, random);
    for cell in shape.cells().sample(random, shape.cell_count() - given_count) {
        givens.set(cell, None);
    }

    let mut expected = HashSet::new();
    brute_force(&rules, &mut givens.clone(), &mut expected);
    let puzzle = Puzzle::from(givens).with_rules(rules).unwrap();
    let count = Solver::new().count(&puzzle, u64::MAX);
    assert_eq!(count, Ok(expected.len() as u64), "{puzzle:?}");
    for &engine in Engine::ALL.iter().filter(|engine| engine.can_search(&puzzle)) {
        let found = solutions(engine, &puzzle);
        assert_eq!(found.len(), expected.len().min(MAX_SOLUTIONS + 1), "{engine}: {puzzle:?}");
        let found = HashSet::from_iter(found);
        assert!(found.is_subset(&expected), "{engine}: {puzzle:?}");
    }
    !expected.is_empty()
}

/// Small shapes with digits from 1 or from 0, each with its number of givens.
fn drafts(is_from_zero: bool) -> [(Shape, usize); 4] {
    [(4, 1), (4, 2), (6, 10), (6, 11)].map(|(size, given_count)| {
        let shape = Shape::of_size(size).unwrap();
        (if is_from_zero { shape.with_digits_from_zero().unwrap() } else { shape }, given_count)
    })
}

#[test]
fn each_rule_alone_agrees_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(15);
    for (name, drafts) in
        [false, true].map(drafts).iter().flat_map(|it| Rule::names().map(move |name| (name, it)))
    {
        let alone = |grid: &Grid, random: &mut ChaCha8Rng| {
            Rules::new(grid.shape(), vec![random::fitting(name, grid, random)]).unwrap()
        };
        let mut agree = |&draft: &(Shape, usize)| agree_under(draft, &mut random, alone);
        let is_solvable = drafts.iter().filter(|draft| agree(draft)).count() > 0;
        // A rule on the whole grid seldom fits the givens, and a pill only now and then.
        let is_on_whole_grid = name.parse::<Rule>().is_ok();
        // No two digits from 0 to 5 that differ add up to 10.
        let is_out_of_reach = name == "x" && drafts[3].0.highest_value() < 6;
        assert!(
            is_solvable
                || is_on_whole_grid
                || is_out_of_reach
                || [(drafts[3].0, 12); 100].iter().any(agree),
            "{name}"
        );
    }
}

#[test]
fn mixes_of_rules_agree_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    for is_from_zero in [false, true] {
        let drafts = drafts(is_from_zero).repeat(30).into_iter();
        let solvable = drafts.filter(|&draft| agree_under(draft, &mut random, random::mix)).count();
        assert!((24..120).contains(&solvable), "{solvable}");
    }
}

#[test]
fn outside_clues_count_a_zero_as_nothing() {
    let shape = Shape::of_size(4).unwrap().with_digits_from_zero().unwrap();
    for (rule, first_rows) in [
        ("sandwich 3 r1", "0123 0213 3120 3210"),
        ("x-sum 2 r1", "2013 2031"),
        ("x-sum 0 r1", ""),
        ("skyscraper 3 r1", "0123 1023 1203 1230"),
        ("skyscraper 4 r1", ""),
    ] {
        let (puzzle, mut kept) = (empty_with(shape, rule), HashSet::new());
        brute_force(puzzle.rules(), &mut Grid::empty(shape), &mut kept);
        let rows: HashSet<_> = kept.iter().map(|grid| grid.to_string()[..4].to_owned()).collect();
        assert_eq!(rows, first_rows.split_whitespace().map(str::to_owned).collect(), "{rule}");
        assert_eq!(HashSet::from_iter(solutions(Engine::Auto, &puzzle)), kept, "{rule}");
    }
}

#[test]
fn marks_exempt_their_edges_from_negative_rules() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    for (negatives, marks) in [
        (&["no-white-dots", "no-black-dots"][..], ["white-dot", "black-dot"]),
        (&["no-black-dots"], ["white-dot", "black-dot"]),
        (&["no-xv"], ["x", "v"]),
    ] {
        let fully_marked = |grid: &Grid, _: &mut ChaCha8Rng| {
            let shape = grid.shape();
            let is_kept = |rule: &Rule| Rules::new(shape, vec![rule.clone()]).unwrap().hold(grid);
            let mut rules = Vec::from_iter(negatives.iter().map(|name| name.parse().unwrap()));
            for (a, b) in shape.cells().flat_map(|a| shape.cells().map(move |b| (a, b))) {
                let possible = marks.iter().filter_map(|it| format!("{it} {a} {b}").parse().ok());
                rules.extend(possible.filter(|_| a < b).find(is_kept));
            }
            Rules::new(shape, rules).unwrap()
        };
        assert!(drafts(false).iter().all(|&draft| agree_under(draft, &mut random, fully_marked)));
    }
}

fn empty_with(shape: Shape, rule: &str) -> Puzzle {
    let rules = Rules::new(shape, vec![rule.parse().unwrap()]).unwrap();
    Puzzle::from(Grid::empty(shape)).with_rules(rules).unwrap()
}

#[test]
fn a_9x9_variant_is_kept_from_the_kernel() {
    let puzzle = empty_with(Shape::classic(), "anti-knight");
    assert!(!Solver::new().can_batch(&puzzle) && !Engine::Simd.can_search(&puzzle));
    for engine in [Engine::Auto, Engine::Simd] {
        let solution = Solver::new().engine(engine).solve(&puzzle).unwrap().unwrap();
        assert!(puzzle.rules().hold(&solution), "{engine}: {solution}");
    }
}

#[test]
fn more_different_cells_than_digits_take_no_search() {
    let shape = Shape::of_size(16).unwrap();
    let cells: Vec<_> = shape.cells().step_by(15).map(|cell| cell.to_string()).collect();
    let puzzle = empty_with(shape, &format!("different {}", cells.join(" ")));
    let mut run = Solver::new().start();
    assert_eq!((run.first(&puzzle), run.budget.work.nodes), (Ok(None), 0));
}
