//! The positions of HoDoKu's regression library, which are in `techniques/` beside the collections.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use serde_json::Value;

use super::list;
use crate::common::{corpus, xsolve};

/// A digit, a row and a column, as the library orders them.
type Candidate = [u64; 3];

fn stated(field: &str) -> impl Iterator<Item = Candidate> {
    field.split_whitespace().map(|word| [0, 1, 2].map(|at| u64::from(word.as_bytes()[at] - b'0')))
}

/// The `placements` or the `eliminations` of all the steps that are open.
fn found(hint: &Value, field: &str) -> HashSet<Candidate> {
    let all = list(&hint["available"]).iter().flat_map(|step| list(&step[field]));
    all.map(|it| ["digit", "row", "column"].map(|key| it[key].as_u64().unwrap())).collect()
}

/// Whether the open steps hold all the conclusions of `line` between them. A placement also counts
/// if they leave its candidate alone in its cell or in a house.
fn is_met(line: &str, hint: &Value) -> bool {
    let (placed, removed) = (found(hint, "placements"), found(hint, "eliminations"));
    let mut left = Vec::new();
    for (digits, at) in list(&hint["remaining"]).iter().zip(0..) {
        let own =
            list(digits).iter().map(|digit| [digit.as_u64().unwrap(), at / 9 + 1, at % 9 + 1]);
        left.extend(own.filter(|it| !removed.contains(it)));
    }
    let items = |[digit, row, column]: Candidate| {
        [
            (row, column),
            (digit, row),
            (digit, column),
            (digit, (row - 1) / 3 * 3 + (column - 1) / 3),
        ]
    };
    let is_alone = |it: Candidate| {
        (0..4).any(|kind| {
            left.iter().filter(|&&other| items(other)[kind] == items(it)[kind]).eq([&it])
        })
    };
    let fields: Vec<_> = line.split(':').collect();
    stated(fields[5]).all(|it| removed.contains(&it))
        && stated(fields[6]).all(|it| placed.contains(&it) || is_alone(it))
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_cases_of_the_players_techniques_are_met() {
    let table = fs::read_to_string(corpus("../techniques/cases.tsv")).unwrap();
    let mut by_technique = BTreeMap::<_, Vec<_>>::new();
    for (technique, line) in table.lines().map(|row| row.split_once('\t').unwrap()) {
        by_technique.entry(technique).or_default().push(line);
    }
    let mut missed = Vec::new();
    for (technique, lines) in by_technique {
        let arguments = ["hint", "--all", "-f", "json", "--techniques", technique];
        let hints = xsolve(&arguments, lines.join("\n")).objects();
        for (at, line) in lines.iter().enumerate() {
            if !hints.get(at).is_some_and(|hint| is_met(line, hint)) {
                missed.push(format!("{technique} {line}"));
            }
        }
    }
    let total = table.lines().count();
    println!("{} of {total} are met. These are not:\n{}", total - missed.len(), missed.join("\n"));
    assert!(total > 0 && missed.len() * 100 <= total * 3);
}
