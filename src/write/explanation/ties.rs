//! Why a rule keeps two candidates from both being true, in words.

use super::names::{Names, clause_list, grouped};
use crate::base::sort::ColdSort;
use crate::grid::Candidate;
use crate::logic::step::{Step, TiedPair};
use crate::puzzle::Rule;
use crate::puzzle::rules::Tie;
use crate::write::words::{and_list, in_order};

/// Why `one` and `other` clash, if that is by a rule: `the white dot between r1c1 and r1c2 does
/// not allow 3 with 5`.
pub(super) fn reason(one: Candidate, other: Candidate, names: Names) -> Option<String> {
    Some(told([one, other], names.rules.ties(names.shape).between(one, other)?, names))
}

fn told([one, other]: [Candidate; 2], tie: &Tie, names: Names) -> String {
    let digit = names.digit(one.digit);
    let Some(number) = tie.rule else {
        let mut groups = names.model.short_groups().iter();
        let group =
            groups.find(|(_, cells)| cells.contains(&one.cell) && cells.contains(&other.cell));
        return format!("{} cannot repeat {digit}", group.expect("a tie has a cause").0);
    };
    let rule = names.rules.get(number);
    if says_where(rule) {
        let mut words = rule.in_words().trim_end_matches('.').to_owned();
        words[..1].make_ascii_lowercase();
        words
    } else if tie.is_distinct() {
        format!("{} cannot repeat {digit}", names.rule(number))
    } else {
        format!("{} does not allow {digit} with {}", names.rule(number), names.digit(other.digit))
    }
}

/// Whether `rule` holds all over the grid, and its own sentence says where. A setter's words may
/// not fit into a sentence of ours.
fn says_where(rule: &Rule) -> bool {
    rule.cells().is_empty() && rule.label().is_none()
}

/// A sentence for each rule by which the pattern of `step` clashes with something, each after a
/// space: ` r3c2 sees r1c1, as cells a knight's move apart hold different digits.`
pub(super) fn of_pattern(step: &Step, names: Names) -> String {
    let mut used = step.ties_in_pattern(names.rules.ties(names.shape));
    used.cold_sort_by_key(|(_, tie)| tie.rule);
    let sentence = |same_rule: &[TiedPair]| {
        let ends = |&([one, other], tie): &TiedPair| match tie.is_distinct() {
            true => (format!("{} sees", one.cell), other.cell.to_string()),
            false => (format!("{} clashes with", names.candidate(one)), names.candidate(other)),
        };
        let ends = in_order(same_rule.iter().map(ends));
        let clause = |(start, others): (_, Vec<_>)| format!("{start} {}", and_list(others));
        let clauses = grouped(ends).into_iter().map(clause).collect();
        let (pair, tie) = same_rule[0];
        let rule = tie.rule?;
        let cause = if says_where(names.rules.get(rule)) {
            format!("as {}", told(pair, tie, names))
        } else {
            format!("by {}", names.rule(rule))
        };
        Some(format!(" {}, {cause}.", clause_list(clauses)))
    };
    // That the cells of a line or a box see each other goes without saying.
    used.chunk_by(|one, other| one.1.rule == other.1.rule).filter_map(sentence).collect()
}
