//! `generate --stars` and `--minutes`, against `rate` and `explain`.

use serde_json::Value;

use crate::common::xsolve;

/// The JSON of `count` new puzzles.
fn generate(count: usize, options: &str) -> String {
    let command = format!("generate {count} --seed 1 -f json {options}");
    let outcome = xsolve(&Vec::from_iter(command.split_whitespace()), "");
    assert_eq!((outcome.code, outcome.lines().len()), (0, count), "{options}: {}", outcome.err);
    outcome.out
}

fn rate(puzzles: &str) -> Vec<Value> {
    xsolve(&["rate", "-f", "json"], puzzles).objects()
}

fn number(report: &Value, field: &str) -> f64 {
    report[field].as_f64().unwrap()
}

#[test]
fn each_star_keeps_its_promise_and_takes_longer_than_the_last() {
    let unmarked =
        "singles,direct-pointing,direct-claiming,direct-hidden-pair,direct-hidden-triple";
    let promises = [
        (1.2, "full-house,hidden-single"),
        (1.5, "full-house,hidden-single"),
        (2.5, unmarked),
        (4.4, "basics,fish,wings"),
        (7.4, "se,-forcing-chains,-nishio"),
    ];
    let mut last_total = 0.0;
    for (stars, (highest, techniques)) in (1..).zip(promises) {
        let puzzles = generate(12, &format!("--stars {stars}"));
        let rated = rate(&puzzles);
        assert!(rated.iter().all(|it| it["stars"] == stars && number(it, "rating") <= highest));
        let proofs = xsolve(&["explain", "-f", "json", "--techniques", techniques], &puzzles);
        let statuses = Vec::from_iter(proofs.objects().iter().map(|it| it["status"].clone()));
        assert_eq!(statuses, vec!["solved"; 12], "{stars} stars");
        let total: f64 = rated.iter().map(|it| number(it, "minutes")).sum();
        assert!(total > 1.2 * last_total, "{stars} stars");
        last_total = total;
    }
}

#[test]
fn one_star_has_many_givens_and_no_empty_house() {
    for (count, options) in [(150, ""), (30, "--symmetry dihedral"), (2, "--killer")] {
        for report in rate(&generate(count, &format!("--stars 1 {options}"))) {
            let cells = report["puzzle"].as_str().unwrap().as_bytes();
            let givens = Vec::from_iter((0..81).filter(|&cell| cells[cell] != b'.'));
            assert!((36..=45).contains(&givens.len()), "{report}");
            let houses = Vec::from_iter(
                givens.iter().flat_map(|at| [at / 9, 9 + at % 9, 18 + at / 27 * 3 + at % 9 / 3]),
            );
            assert!((0..27).all(|house| houses.contains(&house)), "{report}");
        }
    }
}

#[test]
fn variants_and_other_boards_get_the_stars_that_were_asked_for() {
    let requests = [
        (1, "--size 4"),
        (4, "--size 6"),
        (2, "--size 12"),
        (2, "--size 6 --killer"),
        (3, "--size 6 --jigsaw"),
        (1, "--size 6 --with dots"),
        (3, "--size 6 --with thermo"),
        (2, "--rule diagonals"),
        (1, "--layout samurai"),
    ];
    for (stars, options) in requests {
        let rated = rate(&generate(1, &format!("--stars {stars} {options}")));
        assert_eq!(rated[0]["stars"], stars, "{options}");
    }
}

#[test]
fn minutes_fall_in_their_range() {
    let requests = [
        ("2-3", 2.0..=3.0),
        ("10", 9.0..=11.0),
        ("25-", 25.0..=f64::MAX),
        ("7.5-8 --stars 3", 7.5..=8.0),
        ("-2 --size 6 --killer", 0.0..=2.0),
    ];
    for (options, range) in requests {
        for report in rate(&generate(3, &format!("--minutes {options}"))) {
            assert!(range.contains(&number(&report, "minutes")), "{options}: {report}");
            assert!(number(&report, "rating") <= 7.4, "{options}: {report}");
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let requests = [
        ("--stars 6", "from 1 to 5"),
        ("--minutes 9-3", "a range from low to high"),
        ("--stars 1 --clues 25", "from 36 to 45 clues"),
        ("--stars 2 --rating hard", "is rated 1.6 at most"),
        ("--stars 3 --needs x-wing", "is rated 2.5 at most"),
        ("--stars 2 --minutes 20-30", "takes under 6.0 minutes"),
        ("--size 4 --minutes 30- --timeout 0.5", "minutes: "),
    ];
    for (options, cause) in requests {
        let outcome = xsolve(&Vec::from_iter(format!("generate {options}").split(' ')), "");
        assert!(outcome.code != 0 && outcome.err.contains(cause), "{options}: {outcome:?}");
    }
}
