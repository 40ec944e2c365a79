//! `suggest`, against `count`, `solve` and `rate`.

use serde_json::Value;

use crate::common::xsolve;

const DRAFT: &str = "3...............";

fn answer(arguments: &[&str], input: &str) -> Value {
    xsolve(&[arguments, &["-f", "json"]].concat(), input).objects().remove(0)
}

fn with_solution(solution: &str) -> String {
    format!(r#"{{"puzzle":"{DRAFT}","solution":"{solution}"}}"#)
}

#[test]
fn the_counts_are_right_and_the_best_comes_first() {
    let report = answer(&["suggest", "--with", "thermo,dots,sandwich"], DRAFT);
    let (suggestions, mut least) = (report["suggestions"].as_array().unwrap(), 1);
    assert_eq!(suggestions.len(), 10);
    for suggestion in suggestions {
        let counted = answer(&["count", "--rule", suggestion["rule"].as_str().unwrap()], DRAFT);
        let count = counted["count"].as_u64().unwrap();
        assert!(suggestion["count"] == count && suggestion["accuracy"] == "exact", "{suggestion}");
        assert!((least..72).contains(&count));
        least = count;
    }
}

#[test]
fn the_kinds_are_those_of_the_draft_or_else_givens() {
    let kind = |arguments| answer(arguments, DRAFT)["suggestions"][0]["kind"].clone();
    assert_eq!(kind(&["suggest"][..]), "given");
    assert_eq!(kind(&["suggest", "--rule", "thermo r4c1 r4c2"][..]), "thermo");
}

#[test]
fn a_stored_solution_is_kept() {
    for solution in ["3421123443122143", "3124241313424231"] {
        let draft = with_solution(solution);
        let report = answer(&["suggest", "--with", "arrow"], &draft);
        let rule = report["suggestions"][0]["rule"].as_str().unwrap();
        assert_eq!(xsolve(&["count", "--rule", rule, solution], "").lines(), ["1"]);
        let finished = xsolve(&["suggest", "--finish", "--with", "dots"], &draft).out;
        assert_eq!(answer(&["check"], &finished)["status"], "unique");
        assert_eq!(answer(&["solve"], &finished)["solution"], solution);
    }
    let refused = xsolve(&["suggest"], with_solution("1234341221434321"));
    assert!(refused.code == 2 && refused.err.contains("stored solution"), "{}", refused.err);
}

#[test]
fn finishing_meets_the_rating_or_says_how_near_it_came() {
    let finished = answer(&["suggest", "--finish", "--with", "cage", "--rating", "-2"], DRAFT);
    assert_eq!(finished["rules"], finished["added_rules"]);
    assert!(answer(&["rate"], &finished.to_string())["rating"].as_f64().unwrap() <= 2.0);

    let short = xsolve(&["suggest", "--finish", "--rating", "9-", "-f", "json"], DRAFT);
    assert!(short.code == 3 && short.err.contains("the nearest is rated"), "{}", short.err);
    assert_eq!(answer(&["check"], &short.out)["status"], "unique");
}

#[test]
fn a_draft_with_one_solution_or_none_gets_no_suggestion() {
    for (draft, words, code) in
        [("3.2..........1.3", "unique", 0), ("33..............", "no solution", 1)]
    {
        let outcome = xsolve(&["suggest", draft], "");
        assert_eq!((outcome.lines(), outcome.code), (vec![words], code));
    }
}
