//! The library's reports, against what the program prints.

use std::ops::ControlFlow;
use std::time::Duration;

use xsolve::cover::NamedProblem;
use xsolve::report::{Cover, Generate, Settings, Status};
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

    let reported = |cover: Cover, settings: Settings| {
        let mut json = Vec::new();
        cover.reports(&problem, &settings, |report| {
            report.write_json(&mut json);
            ControlFlow::Continue(())
        });
        String::from_utf8(json).unwrap()
    };
    let all = Cover { all: true, ..Cover::new() };
    assert_eq!(reported(all, Settings::new()), printed(&["--all", "-f", "json"]));
    assert_eq!(Cover::new().report(&problem).text(&problem).to_string(), printed(&[]));
    let simpler = Cover { simplify: true, ..Cover::new() }.report(&problem);
    assert_eq!(simpler.simplified().unwrap().to_string(), printed(&["--simplify"]));

    let count = Cover { count: true, ..Cover::new() };
    assert_eq!(count.report(&problem).exact(), Some(&92_u64.into()));
    let share = reported(count, Settings::new().shard(Shard::new(2, 3).unwrap()));
    assert!(!share.contains("92"), "{share}");
    assert_eq!(share, printed(&["--count", "--shard", "2/3", "-f", "json"]));
}
