//! A Rust caller gets all that `explain` and `verify` print.

use xsolve::report::{Command, Explain, ExplainReport, Status, Verify};
use xsolve::{
    Goal, GoalQuery, Hints, Mistake, Proof, ProofReader, Puzzle, QueryError, Reader, Record, Shape,
    Symbols, Trusted,
};

use crate::common::{UNWIND, xsolve};

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), Hints::new()).next().unwrap().unwrap()
}

/// A saved game of [`UNWIND`] in which the player has put `digit` in r1c1, whose digit is 1.
fn saved_game(digit: char) -> Record {
    let rows =
        |grid: &str| String::from_iter((0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])));
    let played = format!("{digit}{}", &UNWIND[1..]);
    record(&format!("[Puzzle]\n{}[State]\n{}", rows(UNWIND), rows(&played)))
}

#[test]
fn the_text_the_page_and_the_json_are_the_programs() {
    let record = record(UNWIND);
    let explain = Explain { matrix: true, ..Explain::new() };
    let report = explain.report(&record).unwrap();
    let printed = |format| xsolve(&["explain", "--matrix", "-f", format, UNWIND], "");
    assert_eq!(report.text(), printed("text").out);
    assert_eq!(report.html(), printed("html").out);
    let mut object = printed("json").objects().remove(0);
    object.as_object_mut().unwrap().remove("source");
    assert_eq!(serde_json::to_value(&report).unwrap(), object);
    assert_eq!(
        ExplainReport::html_of_all([&report, &report]).matches("class=\"puzzle\"").count(),
        2
    );
}

#[test]
fn each_step_has_its_own_text() {
    let puzzle: Puzzle = UNWIND.parse().unwrap();
    let report = Explain::new().report(&puzzle).unwrap();
    let first = "1. Hidden single: r2c2 is 3, as column 2 has no other place for 3.\n";
    assert_eq!(report.step_text(0).as_deref(), Some(first));
    let steps = report.explanation().steps();
    let colouring = steps.iter().position(|it| it.technique().name() == "multi-colouring").unwrap();
    let text = report.step_text(colouring).unwrap();
    assert!(text.contains("3b is false") && text.contains("Eureka: "), "{text}");
    assert_eq!(report.step_text(steps.len()), None);
}

#[test]
fn a_saved_game_shows_its_mistakes_or_is_taken_on_trust() {
    let (wrong, right) = (saved_game('2'), saved_game('1'));
    let report = Explain::new().report(&wrong).unwrap();
    assert_eq!(report.status(), Status::Mistake);
    let [Mistake::WrongDigit(placed)] = report.explanation().mistakes() else { panic!() };
    assert_eq!(placed.to_string(), "r1c1=2");
    assert_eq!(Verify::new().report(&report.proof()).status(), Status::Valid);

    let proof = Explain::new().report(&right).unwrap().proof();
    assert_eq!(Verify::new().report(&proof).status(), Status::Valid);
    assert_eq!(proof.taken_on_trust(), Some(Trusted::Digits));
}

#[test]
fn a_query_names_what_is_wrong_with_it() {
    let resolve = |text: &str, symbols: &Symbols| {
        let goal = text.parse::<GoalQuery>()?.resolve(Shape::classic(), symbols)?;
        let Goal::Why(candidate) = goal else { panic!("{goal:?}") };
        Ok::<_, QueryError>(candidate.to_string())
    };
    let numbers = &Symbols::NUMBERS;
    assert_eq!(resolve(" R4C8 = 3", numbers).as_deref(), Ok("r4c8=3"));
    assert_eq!(resolve("r4c8=", numbers), Err(QueryError::GoalSyntax));
    assert_eq!(resolve("r10c8=3", numbers).unwrap_err().to_string(), "a 9x9 grid has no r10c8");
    assert_eq!(
        resolve("r4c8=x", &"WORD".parse().unwrap()),
        Err(QueryError::NoSuchDigit("x".into()))
    );
}

#[test]
fn proofs_are_read_and_verified() {
    let puzzle: Puzzle = UNWIND.parse().unwrap();
    let good = Explain::new().report(&puzzle).unwrap().to_json();
    let forged = good.replacen("\"placements\":[{\"row\":2", "\"placements\":[{\"row\":1", 1);
    let input = format!("{good}\n{{}}\n{forged}\n");
    let proofs = Vec::from_iter(ProofReader::open(input.as_bytes()).unwrap());
    let [Ok(first), Err(_), Ok(third)] = &proofs[..] else { panic!("{proofs:?}") };
    assert_eq!((first.puzzle(), first.taken_on_trust()), (&puzzle, None));
    assert_eq!(Verify::new().report(first).status(), Status::Valid);
    let report = Verify::new().report(third);
    assert_eq!((report.status(), report.wrong_step()), (Status::Wrong, Some(0)));
    assert_eq!(report.reason().unwrap(), xsolve(&["verify"], &forged).out.trim_end());
    assert_eq!(Verify::new().report(&good.parse::<Proof>().unwrap()).status(), Status::Valid);
    assert!(UNWIND.parse::<Proof>().is_err());
}
