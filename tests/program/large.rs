//! Grids from 12×12 to 64×64, as a user meets them.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;
use std::{fs, thread};

use crate::common::{corpus, xsolve};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use xsolve::{Engine, Grid, Puzzle, Shape, Solver, Stop};

/// Those that take a grid of any shape.
const ENGINES: [Engine; 6] =
    [Engine::Auto, Engine::Dict, Engine::Links, Engine::Cells, Engine::Bits, Engine::Learning];

/// The rows and columns of a box.
type Boxes = (usize, usize);

fn numbers(line: &str) -> Vec<usize> {
    line.split_whitespace().map(|word| word.parse().expect("a number")).collect()
}

fn line(cells: &[usize]) -> String {
    cells.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

/// Whether no house has a digit twice. It uses nothing of the crate.
fn has_no_clash(cells: &[usize], (rows, columns): Boxes) -> bool {
    let size = rows * columns;
    let mut seen = HashSet::new();
    cells.iter().enumerate().filter(|&(_, &digit)| digit > 0).all(|(at, &digit)| {
        let (row, column) = (at / size, at % size);
        let houses = [row, column, row / rows * rows + column / columns];
        houses.into_iter().enumerate().all(|house| seen.insert((house, digit)))
    })
}

fn completes(puzzle: &[usize], solution: &[usize], boxes: Boxes) -> bool {
    let fits = |(&given, &digit)| {
        (1..=boxes.0 * boxes.1).contains(&digit) && (given == 0 || given == digit)
    };
    puzzle.len() == solution.len()
        && puzzle.iter().zip(solution).all(fits)
        && has_no_clash(solution, boxes)
}

/// About `share` of the cells of a full grid.
fn partly_filled((rows, columns): Boxes, share: f64) -> Vec<usize> {
    let size = rows * columns;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let digit = |row: usize, column: usize| (row % rows * columns + row / rows + column) % size + 1;
    let cell = |at| if random.random_bool(share) { digit(at / size, at % size) } else { 0 };
    (0..size * size).map(cell).collect()
}

/// No known method solves a 64×64 that is this full.
fn hardest() -> String {
    line(&partly_filled((8, 8), 0.55))
}

fn assert_solves(puzzle: &[usize], boxes: Boxes) {
    let shape = format!("{}x{}", boxes.0, boxes.1);
    let solved = xsolve(&["solve", "-q", "-f", "numbers", "--box", &shape], line(puzzle));
    assert!(completes(puzzle, &numbers(&solved.out), boxes), "{shape}: {solved:?}");
}

#[test]
fn empty_and_sparse_grids_are_filled() {
    for boxes in [(3, 4), (4, 5), (5, 4), (5, 6), (6, 6), (2, 13)] {
        assert_solves(&partly_filled(boxes, 0.0), boxes);
        assert_solves(&partly_filled(boxes, 0.2), boxes);
    }
}

#[test]
fn a_hard_grid_is_handed_over_and_always_gets_the_same_solution() {
    let puzzle = partly_filled((5, 5), 0.45);
    let [first, second] = [(); 2].map(|()| xsolve(&["solve", "--stats"], line(&puzzle)));
    assert!(completes(&puzzle, &numbers(&first.out), (5, 5)), "{first:?}");
    assert!(first.err.contains("dict and learning"), "{first:?}");
    assert!(first.err.contains("more than one solution"), "{first:?}");
    assert_eq!(first.out, second.out);
}

#[test]
fn a_wrong_given_that_clashes_with_none_leaves_no_solution() {
    let first_of = |command| {
        let outcome = xsolve(&[command, "-f", "numbers", "puzzles/25x25.txt"], "");
        numbers(outcome.lines()[0])
    };
    let (puzzle, solution) = (first_of("convert"), first_of("solve"));
    let spoil = |at: usize| {
        let wrong_digits = (1..=25).filter(|&digit| digit != solution[at]);
        let with = |digit| [&puzzle[..at], &[digit], &puzzle[at + 1..]].concat();
        wrong_digits.map(with).find(|cells| has_no_clash(cells, (5, 5)))
    };
    let blanks = (0..625).filter(|&at| puzzle[at] == 0);
    let input: String = blanks.filter_map(spoil).take(10).map(|cells| line(&cells)).collect();
    for arguments in [&["solve"][..], &["check"], &["check", "--engine", "learning"]] {
        let outcome = xsolve(arguments, &input);
        assert_eq!((outcome.code, outcome.lines()), (1, vec!["no solution"; 10]));
    }
}

#[test]
fn solutions_are_listed_and_counted_across_the_handover() {
    let puzzle = partly_filled((5, 5), 0.4);
    let listed = xsolve(&["solve", "--limit", "300"], line(&puzzle));
    let solutions: HashSet<_> = listed.out.lines().map(numbers).collect();
    assert_eq!(solutions.len(), 300);
    assert!(solutions.iter().all(|solution| completes(&puzzle, solution, (5, 5))));
    assert_eq!(xsolve(&["count", "--limit", "300"], line(&puzzle)).out, "300+\n");
}

/// A solver may come to finish this grid in time, so any true answer will do. The test below bounds
/// how far a search runs past its deadline.
#[test]
fn the_hardest_grid_gets_its_answer_or_a_timeout() {
    let puzzle = hardest();
    for command in ["solve", "check", "count"] {
        let outcome = xsolve(&[command, "--timeout", "0.3"], &puzzle);
        let answer = outcome.out.trim_end();
        let is_true = match (command, outcome.code) {
            (_, 3) => answer == "timeout",
            ("solve", 0) => completes(&numbers(&puzzle), &numbers(answer), (8, 8)),
            ("check", 0 | 1) => ["unique", "multiple solutions"].contains(&answer),
            ("count", 0) => answer.parse::<u128>().is_ok_and(|count| count > 0),
            _ => false,
        };
        assert!(is_true, "{command}: {} {answer}", outcome.code);
    }
}

/// Work is counted, not timed. The deadline passes before the search starts, so each of its nodes
/// is an overshoot. No solver, however strong, could count the solutions of the empty grid.
#[test]
fn a_search_goes_only_a_few_nodes_past_its_deadline() {
    const MOST_NODES: u64 = 512;
    let assert_stops = |command: &str, engine: &str, puzzle: &str| {
        let options = ["--engine", engine, "--timeout", "0.000000001", "--stats"];
        let outcome = xsolve(&[&[command][..], &options].concat(), puzzle);
        assert_eq!((outcome.code, outcome.lines()), (3, vec!["timeout"]), "{command} {engine}");
        let nodes = outcome.err.lines().find_map(|line| line.strip_prefix("nodes:"));
        let nodes: u64 = nodes.expect("a count").trim().replace(',', "").parse().unwrap();
        assert!(nodes <= MOST_NODES, "{command} {engine}: {nodes} nodes");
    };
    for command in ["solve", "check", "count", "rate"] {
        assert_stops(command, "auto", &hardest());
    }
    for engine in ENGINES {
        assert_stops("count", &engine.to_string(), &line(&partly_filled((4, 4), 0.0)));
    }
}

/// The visitor outstays the deadline, so each later solution is an overshoot.
#[test]
fn a_deadline_is_noticed_in_the_middle_of_a_search() {
    const TIMEOUT: Duration = Duration::from_millis(200);
    // Late enough that the search has already looked at the clock, and found time left.
    const SLOW_VISIT: usize = 600;
    const MOST_VISITS: usize = SLOW_VISIT + 512;
    let empty = Puzzle::from(Grid::empty(Shape::new(3, 4).unwrap()));
    for engine in ENGINES {
        let mut visits = 0;
        let ended = Solver::new().engine(engine).timeout(TIMEOUT).for_each_solution(&empty, |_| {
            visits += 1;
            if visits == SLOW_VISIT {
                thread::sleep(TIMEOUT);
            }
            if visits < MOST_VISITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(ended, Err(Stop::Timeout), "{engine}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_hardest_grid() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    crate::common::let_children_hear_ctrl_c();
    let mut command = Command::new(crate::common::program());
    command.args(["solve", "--box", "8x8"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The answer to a full grid shows that the program is ready for the signal.
    let (mut input, full) = (child.stdin.take().unwrap(), line(&partly_filled((8, 8), 1.0)));
    input.write_all(full.as_bytes()).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), full.trim_end());
    input.write_all(hardest().as_bytes()).unwrap();

    let interrupt = format!("sleep 0.3; kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(answers.next().is_none());
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_large_grids_get_a_valid_solution() {
    for (name, side) in [("16x16-sweep.txt", 4), ("25x25-sweep.txt", 5), ("25x25-hard.txt", 5)] {
        let path = corpus(name);
        let puzzles: Vec<_> = fs::read_to_string(&path).unwrap().lines().map(numbers).collect();
        let solved = xsolve(&["solve", "-f", "numbers", &path], "");
        assert_eq!((solved.code, solved.lines().len()), (0, puzzles.len()), "{name}");
        for (puzzle, solution) in puzzles.iter().zip(solved.lines()) {
            assert!(completes(puzzle, &numbers(solution), (side, side)), "{name}: {solution}");
        }
    }
}
