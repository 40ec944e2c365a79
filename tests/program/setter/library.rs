//! The library's reports, against what the program prints.

use std::ops::ControlFlow;
use std::time::Duration;

use xsolve::cover::{NamedProblem, Solver};
use xsolve::report::{Cover, Generate, Report, Status};
use xsolve::{Difficulty, Generator, Shape, Shard};

use crate::common::xsolve;

#[test]
fn generate_reports_what_the_program_prints() {
    let easy = Difficulty::from_tenths(15)..=Difficulty::from_tenths(30);
    let generator = Generator::new(Shape::classic(), 5);
    for (generator, count, flags) in
        [(generator.clone(), 300, &[][..]), (generator.rating(easy), 10, &["--rating", "1.5-3"])]
    {
        let arguments = ["generate", &count.to_string(), "--seed", "5", "-f", "json"];
        let printed = xsolve(&[&arguments, flags].concat(), "");
        let generate = Generate::new(generator).unwrap();
        let reports: Vec<_> = generate.reports(1..=count).map(|it| it.to_json()).collect();
        assert_eq!(reports, printed.lines());
    }
}

#[test]
fn each_puzzle_has_its_own_timeout() {
    let generator = Generator::new(Shape::classic(), 1).clues(17..=17).timeout(Duration::ZERO);
    let generate = Generate::new(generator).unwrap();
    let ends: Vec<_> = generate.reports([4, 9]).map(|it| (it.index(), it.status())).collect();
    assert_eq!(ends, [(4, Status::Timeout), (9, Status::Timeout)]);
}

#[test]
fn cover_reports_what_the_program_prints() {
    let text = std::fs::read("puzzles/queens.dlx").unwrap();
    let problem = NamedProblem::read(&text[..]).unwrap();
    let printed = |flags: &[&str]| xsolve(&[&["cover"], flags].concat(), &text).out;

    let mut listed = Vec::new();
    Cover::new().solutions(&problem, |report| {
        report.write_json(&mut listed);
        ControlFlow::Continue(())
    });
    assert_eq!(String::from_utf8(listed).unwrap(), printed(&["--all", "-f", "json"]));
    assert_eq!(Cover::new().solve(&problem).to_string(), printed(&[]));
    assert_eq!(Cover::new().simplify(&problem).unwrap().to_string(), printed(&["--simplify"]));

    let cover = Cover::new().solver(Solver::new().threads(2).shard(Shard::new(2, 3).unwrap()));
    let count = cover.count(&problem, u128::MAX);
    assert!(count.is_complete() && (1..92).contains(&count.count()), "{count:?}");
    assert_eq!(count.to_json() + "\n", printed(&["--count", "--shard", "2/3", "-f", "json"]));
}
