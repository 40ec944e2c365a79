//! The table of positions in which the hardest classic puzzles have a named pattern.

use std::fs;

use serde_json::Value;

use super::{candidates, list, proofs};
use crate::common::{corpus, xsolve};

/// Each kind of case, and the techniques that must meet it.
const KINDS: [(&str, &str); 6] = [
    ("junior-exocet", "junior-exocet"),
    ("msls", "msls"),
    ("sk-loop", "sk-loop"),
    ("tridagon", "tridagon"),
    ("tridagon-guardians", "tridagon"),
    ("gurth", "symmetry"),
];
/// The kind for which there is no technique.
const UNKNOWN_KIND: &str = "firework-triple";

/// A position, and the candidates that one step must rule out or have as its guardians.
struct Case {
    name: String,
    position: String,
    wanted: Vec<String>,
}

impl Case {
    fn of(row: &[&str]) -> Self {
        let words = row[5].split(' ').filter_map(|it| it.split_once('=').or(it.split_once("<>")));
        let each = |(cell, digits): (&str, &str)| {
            Vec::from_iter(digits.chars().map(|digit| format!("{cell}={digit}")))
        };
        Self {
            name: row[1].into(),
            position: row[3].into(),
            wanted: words.flat_map(each).collect(),
        }
    }

    /// Most tridagons with several guardians give no step. So this strikes out the false ones, and
    /// returns the case if just one is left.
    fn with_one_guardian(mut self) -> Option<Self> {
        let solution = xsolve(&["solve", "-f", "json", &self.position], "").objects().remove(0);
        let solution = Vec::from_iter(solution["solution"].as_str().unwrap().chars());
        let name = |cell: usize, digit: char| format!("r{}c{}={digit}", cell / 9 + 1, cell % 9 + 1);
        let true_ones = (0..81).map(|cell| name(cell, solution[cell]));
        let kept = Vec::from_iter(true_ones.filter(|it| self.wanted.contains(it)));
        let mut marks = String::new();
        for (cell, given) in self.position.chars().enumerate() {
            marks.extend(('1'..='9').map(|digit| {
                let is_struck = self.wanted.contains(&name(cell, digit)) && digit != solution[cell];
                if given == digit || given == '.' && !is_struck { digit } else { '.' }
            }));
        }
        (self.position, self.wanted) = (marks, kept);
        (self.wanted.len() == 1).then_some(self)
    }
}

fn guardians(step: &Value) -> Vec<String> {
    let parts = list(&step["parts"]).iter().filter(|part| part["role"] == "guardian");
    parts.flat_map(|part| candidates(&part["candidates"])).collect()
}

#[test]
#[ignore = "needs XSOLVE_CORPUS"]
fn corpus_cases_of_exotic_patterns_are_met_and_verified() {
    let table = fs::read_to_string(corpus("../techniques/exotic.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    assert!(rows.iter().all(|row| row[0] == UNKNOWN_KIND || KINDS.iter().any(|it| it.0 == row[0])));
    for (kind, techniques) in KINDS {
        let cases = rows.iter().filter(|row| row[0] == kind).map(|row| Case::of(row));
        let (cases, found): (Vec<_>, fn(&Value) -> _) = match kind {
            "tridagon-guardians" => {
                (cases.filter_map(Case::with_one_guardian).collect(), guardians)
            }
            _ => (cases.collect(), |step| candidates(&step["eliminations"])),
        };
        let positions: String = cases.iter().map(|case| format!("{}\n", case.position)).collect();
        let arguments = ["hint", "--all", "-f", "json", "--techniques", techniques];
        let hints = xsolve(&arguments, &positions).objects();
        assert!(!cases.is_empty() && hints.len() == cases.len(), "{kind}");
        let mut missed = Vec::new();
        for (case, hint) in cases.iter().zip(&hints) {
            let steps = hint["available"].as_array().into_iter().flatten();
            let found = Vec::from_iter(steps.flat_map(found));
            missed.extend((!case.wanted.iter().all(|it| found.contains(it))).then_some(&case.name));
        }
        assert!(missed.is_empty(), "{kind}: {missed:?}");
        assert_eq!(proofs(&["--techniques", techniques], &positions).len(), cases.len());
    }
    let guarded = rows.iter().filter(|row| row[0] == "tridagon-guardians");
    let positions: String = guarded.map(|row| format!("{}\n", row[3])).collect();
    let chained = proofs(&["--next", "--techniques", "tridagon-chains"], &positions);
    assert!(chained.iter().any(|proof| !list(&proof["steps"]).is_empty()));
}
