//! `xsolve cover` and the `cover` module, as their users see them.

use std::fmt::Write;
use std::fs;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::common::{AMBIGUOUS, EMPTY, xsolve};
use serde_json::json;
use xsolve::cover::{Problem, ProblemError, Solver};
use xsolve::{Cancel, Engine, Stop};

const ENGINES: [&str; 5] = ["auto", "dict", "links", "cells", "bits"];

/// Runs `xsolve cover` with the words of `arguments`.
fn cover(arguments: &str, input: &str) -> crate::common::Outcome {
    xsolve(&["cover"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>(), input)
}

/// Items with `ways` options each and nothing in common: `ways` to the power `items` solutions.
fn independent(items: usize, ways: usize) -> String {
    let names: Vec<_> = (0..items).map(|item| format!("i{item}")).collect();
    let options = names.iter().map(|name| format!("{name}\n").repeat(ways));
    names.join(" ") + "\n" + &options.collect::<String>()
}

#[test]
fn the_samples_have_their_expected_solutions() {
    for row in fs::read_to_string("tests/samples/cover/expected.tsv").unwrap().lines().skip(1) {
        let [file, expected, solutions] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a row has three fields")
        };
        for engine in ENGINES {
            let run =
                |flags| cover(&format!("tests/samples/cover/{file} --engine {engine} {flags}"), "");
            let all = run("--all -f json");
            if let Some(error) = expected.strip_prefix("error: ") {
                let (line, cause) = error.split_once(": ").unwrap();
                assert!(
                    all.code == 2 && all.err.contains(line) && all.err.contains(cause),
                    "{all:?}"
                );
                continue;
            }
            let mut found = all.lines();
            found.sort_unstable();
            let objects = solutions.split(';').map(|list| format!(r#"{{"options":[{list}]}}"#));
            assert_eq!(found, objects.collect::<Vec<_>>(), "{file} with {engine}");
            assert_eq!(run("--count --simplify").lines(), [expected]);
        }
    }
}

#[test]
fn comments_and_bars_are_read_as_people_type_them() {
    for text in ["a b| x // items\na x //one\n//two\nb", "a b|x\na x\nb", "a //b\n//b\na"] {
        assert_eq!(cover("--count", text).lines(), ["1"], "{text}");
    }
}

#[test]
fn names_and_colours_mean_what_they_do_to_knuths_programs() {
    for text in ["a b | x\na x:|\nb x:|\nb x::", "//a b\n//a\nb", "a // b\na\n// b", "1 2\n1\n2"] {
        assert_eq!(cover("--count", text).lines(), ["1"], "{text}");
    }
}

#[test]
fn a_matrix_is_read_in_each_form() {
    for text in [
        "[[1,0,1],[0,1,0],[0,0,0],[1,1,1]]",
        "[\n [true, false, true],\n [0, 1, 0],\n [1, 1, 1]\n]\n",
        "[[1. 0. 1.]\n [0. 1. 0.]\n [1. 1. 1.]]",
        "1,0,1\r\n0,1,0\r\n1,1,1\r\n",
        "a,b,c\n1,0,1\n0,1,0\n1,1,1",
        "a b c\n1 0 1\n0 1 0\n1 1 1",
        "3\n1 0 1\n0 1 0\n1 1 1",
        "101\n010\n111",
    ] {
        assert_eq!(cover("--count", text).lines(), ["2"], "{text}");
    }
}

#[test]
fn written_names_fit_knuths_programs() {
    for flags in [["--rule", "diagonals"], ["--rule", "windoku"], ["--rule", "non-consecutive"]] {
        let dlx = xsolve(&[&["convert", "-f", "dlx", EMPTY], &flags[..]].concat(), "");
        let items = dlx.out.lines().find(|line| !line.starts_with('|')).unwrap();
        assert!(items.split(' ').all(|name| name.len() <= 8), "{flags:?}");
    }
}

#[test]
fn the_timeout_covers_an_input_that_never_ends() {
    use std::process::{Command, Stdio};
    let mut command = Command::new(crate::common::program());
    command.args(["cover", "--count", "--timeout", "0.05"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _open_pipe = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(3), &b"timeout\n"[..]));
}

#[test]
fn a_malformed_file_gets_its_line_and_cause() {
    for (text, complaint) in [
        ("a b\n\n| note\na c", "line 4, column 3: unknown item c"),
        ("a b a", "line 1, column 5: item a is named twice"),
        ("a | a", "line 1, column 5: item a is named twice"),
        ("a | x\na x:1 x:1", "line 2, column 7: item x is in the option twice"),
        ("é b\né b:red", "line 2, column 3: primary item b cannot have a colour"),
        ("a | x\na x:", "line 2, column 3: item x has no colour after its colon"),
        ("a | x\na :red", "line 2, column 3: a colour has no item"),
        ("a | x:red", "line 1, column 5: the item x:red has a colon"),
        ("a 3:2|b", "line 1, column 3: the lower bound is above the upper one"),
        ("a | 2|b", "line 1, column 5: only a primary item can have a multiplicity"),
        ("1:2:3|b", "line 1, column 1: a multiplicity is one number or two"),
        ("a | x\na x:red|5", "line 2, column 8: a cost needs a space before its |"),
        ("a\na |-5", "line 2, column 3: misplaced |"),
        ("a\na |18446744073709551610\na |5", "line 3, column 3: the total cost would overflow"),
        ("a\na |99999999999999999999", "line 2, column 3: the total cost would overflow"),
        ("a | x\nx: a", "line 2, column 1: item x has no colour"),
        ("a\n\"\x1b[2J\": a", "line 2, column 2: a name needs some text"),
        ("a | b | c", "line 1, column 7: misplaced |"),
        ("a\na | a comment", "line 2, column 3: misplaced |"),
        ("a b\ra\rb\r", "line 1, column 4: a carriage return"),
        ("0 1\n1 0\n", "could be DLX or a matrix"),
        ("1,0,1\n0,1\n", "line 1, column 1: this row has 3 columns"),
        ("[[1,0],[2,1]]", "line 1, column 9: a matrix holds only 0 and 1"),
        ("[[1,0],[0,1]", "one list of rows"),
        ("3 1\n1 0 1\n0 1 0", "not a row of 0s and 1s"),
        (r#"{"matrix":[[1,0],[0,1]]}"#, "no exact-cover problem"),
        ("| x y\n", "no line names the items"),
        ("", "no line names the items"),
        ("\0\0\0\0\0\0\0\0", "not a text file"),
    ] {
        let outcome = cover("", text);
        assert!(outcome.err.contains(complaint), "{text:?}: {outcome:?}");
        assert_eq!((outcome.code, &*outcome.out), (2, ""));
    }
}

const WAGES: &str = "0:2|day\n\"A, // early\": day |4 |5 // dear\nday: day |7\nday\n";

#[test]
fn names_and_costs_come_back_in_text_and_json() {
    let text = "| no option\n| cost 0\n\nday |0\n| cost 0\n\n";
    assert!(cover("--cheapest 3", WAGES).out.starts_with(text));
    let dearest = cover("--cheapest 9 -f json", WAGES).objects().remove(6);
    assert_eq!(dearest, json!({"options": [1, 2], "names": ["A, // early", "day"], "cost": 16}));
    let simpler = cover("--simplify", "a b\nlone: a |1\nboth: a b |2\n").out;
    assert_eq!(cover("--cheapest -", &simpler).out, "both\n| cost 2\n");
    assert_eq!(cover("--cheapest", "2|a\na").lines(), ["no solution"]);
}

#[test]
fn a_bar_may_touch_an_item_with_bounds_and_a_name_may_have_curly_quotes() {
    for heading in ["2|a|x", "2|a| x", "2|a |x"] {
        let text = format!("{heading}\n“Monday: early”: a x\n“late”: a");
        assert_eq!(cover("", &text).lines(), ["Monday: early", "late"]);
    }
}

#[test]
fn large_costs_that_tie_are_pruned() {
    // Most ways to place 14 rooks cost the same. The costs have a large divisor, and then none.
    for (cost, extra) in [(10_u64.pow(16), 0), (10_u64.pow(8), 1)] {
        let mut text = Vec::from_iter((0..14).map(|line| format!("r{line} c{line}"))).join(" ");
        for (row, column) in (0..14 * 14).map(|square| (square / 14, square % 14)) {
            write!(text, "\nr{row} c{column} |{}", cost + extra * u64::from(row + column == 0))
                .unwrap();
        }
        let outcome = cover("--cheapest --timeout 20 -f json", &text);
        assert_eq!(outcome.code, 0, "{outcome:?}");
        assert_eq!(outcome.objects()[0]["cost"], json!(14 * cost));
    }
}

#[test]
fn an_item_with_room_for_hundreds_of_options_is_counted_rightly() {
    for (options, least, count) in [(256, 0, "257"), (257, 1, "257"), (600, 0, "601")] {
        let text = format!("{least}:999|a | b\n{}", "a b\n".repeat(options));
        assert_eq!(cover("--count", &text).lines(), [count]);
    }
    let pairs = format!("2:999|a 0:2|b\n{}", "a b\n".repeat(300));
    assert_eq!(cover("--count", &pairs).lines(), ["44850"]);
}

#[test]
fn what_cannot_take_a_problem_is_refused_by_name() {
    for (arguments, input, cause) in [
        ("--engine dict", WAGES, "the engine dict takes no multiplicities"),
        ("--engine cells --count", WAGES, "the engine cells"),
        ("--engine links --cheapest", "a\na |1", "the engine links"),
        ("--simplify", WAGES, "cannot be simplified"),
    ] {
        let outcome = cover(arguments, input);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{outcome:?}");
    }
    let mut problem = Problem::<_, ()>::new(['a']);
    problem.set_multiplicity(&'a', 0..=2).unwrap();
    let refused = Solver::new().engine(Engine::Learning).count(&problem, 9);
    assert_eq!(refused, Err(Stop::Engine(Engine::Learning)));
}

#[test]
fn a_timeout_gives_the_best_so_far_and_a_bound() {
    // No relaxation sees that an odd clique leaves one item over.
    let mut text = Vec::from_iter((0..41).map(|item| format!("v{item}"))).join(" ");
    for one in 0..41 {
        (0..one).for_each(|other| write!(text, "\nv{one} v{other} |2").unwrap());
        write!(text, "\nv{one} |100").unwrap();
    }
    let outcome = cover("--cheapest --timeout 1 -f json", &text);
    let [best, end] = &outcome.objects()[..] else { panic!("{outcome:?}") };
    assert_eq!((outcome.code, &end["status"]), (3, &json!("timeout")));
    assert!(
        (41..=140).contains(&end["bound"].as_u64().unwrap()) && best["cost"].as_u64() >= Some(140)
    );
}

#[test]
fn an_option_with_no_primary_item_is_warned_of_and_keeps_its_number() {
    let outcome = cover("-f json", "a | x\nx\na x");
    assert!(outcome.err.contains("line 2: the option has no primary item"), "{outcome:?}");
    assert_eq!(outcome.objects(), [json!({"options": [2]})]);
    assert_eq!(cover("-q", "a | x\nx\na x").err, "");
}

#[test]
fn each_kind_of_answer_has_its_output_and_exit_code() {
    let (two, none, endless) = ("a | x\na x:red\na", "a b\na", &*independent(60, 2));
    for (arguments, input, code, out) in [
        ("", two, 0, "a x:red\n"),
        ("--all", two, 0, "a x:red\n\na\n"),
        ("--limit 1", two, 0, "a x:red\n"),
        ("--count --limit 2", two, 0, "2+\n"),
        ("--count -f json", two, 0, "{\"status\":\"counted\",\"count\":2,\"complete\":true}\n"),
        ("", none, 1, "no solution\n"),
        ("--all -f json", none, 1, "{\"status\":\"no-solution\"}\n"),
        ("--count", none, 0, "0\n"),
        ("--simplify", none, 0, "b\n"),
        ("--count --engine links --timeout 0.01", endless, 3, "timeout\n"),
        ("--count --engine dict --timeout 0.01 -j2", endless, 3, "timeout\n"),
        ("--count --engine dict --limit 999 -j2", endless, 0, "999+\n"),
        ("--engine simd", two, 2, ""),
        ("--shard 1/2", two, 2, ""),
        ("--all --count", two, 2, ""),
        ("--simplify -f json", two, 2, ""),
        ("--count -f dlx", two, 2, ""),
    ] {
        let outcome = cover(arguments, input);
        assert_eq!((outcome.code, &*outcome.out), (code, out), "{arguments}");
    }
}

#[test]
fn a_problem_with_no_result_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("problem").display().to_string();
    fs::write(&path, "a b\na").unwrap();
    assert_eq!(xsolve(&["cover", &path, "-o", &path], "").code, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "a b\na");
}

#[test]
fn the_counts_of_shards_add_up() {
    for (file, engine, total) in [("dominoes", "auto", 12_988_816), ("queens", "dict", 92)] {
        let count = |shard| {
            let flags = format!("--count --engine {engine} --shard {shard}/3 -j{shard}");
            cover(&format!("puzzles/{file}.dlx {flags}"), "").out.trim().parse::<u64>().unwrap()
        };
        let counts = [1, 2, 3].map(count);
        assert_eq!(counts.iter().sum::<u64>(), total);
        assert!(counts.iter().all(|&count| count > total / 6), "{counts:?}");
    }
}

#[test]
fn a_count_is_exact_at_any_size_and_a_lower_bound_at_its_limit() {
    let power = "1393796574908163946345982392040522594123776";
    // `auto` multiplies the components, and `bits` adds up what is in its memo.
    for flags in ["-j1", "-j2", "-j1 --engine bits", "-j2 --engine bits"] {
        let count = |items, more: &str| {
            cover(&format!("--count {flags} {more}"), &independent(items, 2)).out
        };
        assert_eq!(count(127, ""), format!("{}\n", 1_u128 << 127));
        assert_eq!(count(140, &format!("--limit {}", u128::MAX)), format!("{}+\n", u128::MAX));
        assert_eq!(count(140, ""), format!("{power}\n"));
        let json = format!("{{\"status\":\"counted\",\"count\":{power},\"complete\":true}}\n");
        assert_eq!(count(140, "-f json"), json);
    }
    assert_eq!(cover("--count", &independent(5000, 10)).out, format!("1{}\n", "0".repeat(5000)));
}

#[test]
fn a_connected_problem_may_have_a_count_of_any_size() {
    // The ways to tile a strip of 300 squares with squares and dominoes: Fibonacci number 301.
    let mut strip = independent(300, 1);
    (1..300).for_each(|item| writeln!(strip, "i{} i{item}", item - 1).unwrap());
    for jobs in ["-j1", "-j2"] {
        assert_eq!(
            cover(&format!("--count {jobs}"), &strip).lines(),
            ["359579325206583560961765665172189099052367214309267232255589801"]
        );
    }
}

#[test]
fn a_solution_may_be_100_000_options_deep() {
    // Each item can pair with the next, which forces the moves one after another.
    let mut chain = (0..200_000).map(|item| format!("{item} ")).collect::<String>() + "\n";
    (1..200_000).for_each(|item| writeln!(chain, "{} {item}", item - 1).unwrap());
    for engine in ["auto", "links", "cells"] {
        assert_eq!(cover(&format!("--engine {engine}"), &chain).lines().len(), 100_000);
    }
    assert_eq!(cover("", &independent(100_000, 2)).lines().len(), 100_000);
}

#[test]
fn a_lone_sudoku_has_the_same_count_on_any_threads() {
    let sparse = "12345678945678912378912345621436589736..........................................";
    let count =
        |puzzle: &str, flags: &[&str]| xsolve(&[&["count", puzzle], flags].concat(), "").out;
    for puzzle in [&format!("{sparse:.<81}"), AMBIGUOUS] {
        let expected = count(puzzle, &["-j1", "--limit=200000"]);
        assert_eq!(count(puzzle, &["-j3", "--limit=200000"]), expected);
    }
    assert_eq!(count(EMPTY, &["-j2", "--limit=50000"]), "50000+\n");
    let first_row = format!("{:.<36}", "123456");
    for engine in ["auto", "links"] {
        // There are 28,200,960 grids of 6×6, and 720 ways to name their digits.
        assert_eq!(count(&first_row, &["-j2", "--engine", engine]), "39168\n");
    }
}

#[test]
fn a_refused_change_leaves_the_problem_as_it_was() {
    let mut problem = Problem::with_colours(['a']);
    assert_eq!(problem.add_secondary(['y', 'a']), Err(ProblemError::AlreadyPrimary));
    problem.add_secondary(['x']).unwrap();
    assert_eq!(problem.add_option(1, ['a', 'y']), Err(ProblemError::UnknownItem));
    assert_eq!(problem.add_coloured_option(2, ['x'], [('x', 0)]), Err(ProblemError::RepeatedItem));
    assert_eq!(problem.add_coloured_option(3, [], [('a', 0)]), Err(ProblemError::ColouredPrimary));
    problem.add_option(4, ['a', 'x']).unwrap();
    assert_eq!(problem.solutions(), [[&4]]);
}

#[test]
fn a_problem_with_no_primary_item_has_the_empty_solution() {
    let mut problem = Problem::new([]);
    problem.add_secondary(['x']).unwrap();
    problem.add_option("idle", ['x']).unwrap();
    assert_eq!(problem.solutions(), [[] as [&&str; 0]]);
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let mut problem = Problem::new(0..60);
    (0..120).for_each(|option| problem.add_option(option, [option / 2]).unwrap());
    let solver = Solver::new().engine(Engine::Cells).threads(2);
    let mut visits = 0;
    let searched = solver.for_each_solution(&problem, |_| {
        visits += 1;
        if visits < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((searched, visits), (Ok(()), 3));
    assert_eq!(solver.clone().timeout(Duration::ZERO).count(&problem, !0), Err(Stop::Timeout));
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(solver.cancel(cancel).count(&problem, !0), Err(Stop::Cancelled));
}
