//! The one rule for a record with parts that were not read, and that may stand for rules.
//!
//! A further rule can only take solutions away. So if the rules that were read leave one solution,
//! that is the setter's, and the record is answered. Otherwise the answer might be to another puzzle.

use web_time::Instant;

use super::question::Question;
use super::refusal::Refusal;
use super::settings::Context;
use crate::base::engine::Engine;
use crate::puzzle::record::Unread;
use crate::write::words::{and_list, counted, printable};

const MOST_PARTS_QUOTED: usize = 4;
const MOST_CHARACTERS_QUOTED: usize = 80;

/// Runs `work`, unless the answer may hang on what was not read. The two share one time limit.
#[inline]
pub(super) fn unless_in_doubt<T>(
    question: Question,
    context: &mut Context,
    work: impl FnOnce(&mut Context) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    if question.record.unread().is_empty() || context.settings.only_stated_rules {
        return work(context);
    }
    let start = Instant::now();
    decide(question, context)?;
    let settings = context.settings.left_after(start.elapsed());
    let mut rest = Context::new(&settings);
    let answer = work(&mut rest);
    context.stats += rest.stats;
    answer
}

#[cold]
fn decide(question: Question, context: &mut Context) -> Result<(), Refusal> {
    let mut run = context.settings.solver.clone().engine(Engine::Auto).start();
    let solutions = run.solutions(question.puzzle(), 2);
    context.add(run);
    let stored = question.record.extras.as_ref().and_then(|it| it.stored_solution.as_ref());
    let parts = quoted(question.record.unread());
    let outcome = match solutions.as_deref() {
        Ok([only]) if stored.is_none_or(|stored| stored == only) => return Ok(()),
        Ok([_]) => "another solution than the stored one",
        Ok([]) => "no solution",
        Ok(_) => "several solutions",
        Err(_) => {
            let cause = format!(
                "the time ran out before it was known whether the answer needs what was not read: \
                 {parts}"
            );
            return Err(Refusal::timed_out(question, cause));
        }
    };
    let cause = format!(
        "the rules that were read give {outcome}, and this was not read: {parts}; state any rule \
         that is missing with --rule, or answer for the rules that were read with \
         --only-stated-rules"
    );
    Err(Refusal::new(question, cause))
}

fn quoted(parts: &[Unread]) -> String {
    let (named, rest) = parts.split_at(parts.len().min(MOST_PARTS_QUOTED));
    let quote = |part: &Unread| format!("{} \"{}\"", excerpt(part.name()), excerpt(part.text()));
    let rest = (!rest.is_empty()).then(|| counted(rest.len() as u64, "other part"));
    and_list(named.iter().map(quote).chain(rest))
}

/// The start of the input's own `text`, on one line and safe to show.
fn excerpt(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    match line.char_indices().nth(MOST_CHARACTERS_QUOTED) {
        Some((end, _)) => printable(&line[..end]) + "…",
        None => printable(&line),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::read::{Hints, parse_one};
    use crate::report::{Collection, Command, Convert, Settings, Solve, Status, TextFormat};
    use crate::{Puzzle, Record};

    const UNIQUE: &str = "3.2..........1.3";

    fn with_dots(cells: &str, stored: Option<&str>) -> Record {
        let mut record = Record::from(cells.parse::<Puzzle>().unwrap());
        let text = format!("\x1b[2J{}", "r1c1\n".repeat(500));
        record.extras_mut().unread.push(Unread { name: "dots".to_owned(), text });
        record.extras_mut().stored_solution =
            stored.map(|it| it.parse::<Puzzle>().unwrap().givens().clone());
        record
    }

    #[test]
    fn one_solution_is_answered_and_anything_else_is_refused() {
        for stored in [None, Some("3421123443122143")] {
            let json = Solve::new().report(&with_dots(UNIQUE, stored)).unwrap().to_json();
            assert!(json.contains(r#""unread":[{"name":"dots","text":"#), "{json}");
        }
        for (cells, stored, outcome) in [
            ("3...............", None, "several solutions"),
            ("33..............", None, "no solution"),
            (UNIQUE, Some("3124243113424123"), "another solution"),
        ] {
            let record = with_dots(cells, stored);
            let cause = Solve::new().report(&record).unwrap_err().to_string();
            let converted = Convert::new().report(&record).unwrap();
            assert_eq!(converted.to_text(TextFormat::Grid).unwrap_err().to_string(), cause);
            // A format that holds the unread parts passes the doubt on.
            for text in [converted.to_json(), converted.to_text(TextFormat::Fpuzzles).unwrap()] {
                let read = parse_one(&text, &Hints::new()).unwrap();
                let cause = Solve::new().report(&read).unwrap_err().to_string();
                assert!(cause.contains(outcome) && cause.contains("dots"), "{cause}");
            }
            for words in [outcome, "dots", "r1c1", "--rule", "--only-stated-rules"] {
                assert!(cause.contains(words), "{cause}");
            }
            assert!(cause.len() < 400 && !cause.contains(char::is_control), "{cause}");
            assert!(
                Solve::new().report_with(&record, &Settings::new().only_stated_rules()).is_ok()
            );
        }
    }

    #[test]
    fn a_batch_lets_no_such_record_through() {
        let records = vec![with_dots(&".".repeat(81), None); 5];
        let summary = Collection::of(records).write_json(&Solve::new(), Vec::new()).unwrap();
        assert_eq!(summary.count(Status::Invalid), 5);
    }

    #[test]
    fn a_timeout_in_the_decision_is_a_timeout() {
        let (record, settings) =
            (with_dots(&".".repeat(625), None), Settings::new().timeout(Duration::ZERO));
        let refusal = Solve::new().report_with(&record, &settings).unwrap_err();
        assert_eq!(refusal.status(), Status::Timeout);
    }
}
