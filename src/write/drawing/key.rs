//! The rules in words: each sign once, and each rule that has none.

use indexmap::IndexMap;

use super::graphic::Graphic;
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::puzzle::rules::look::Look;
use crate::puzzle::{Rule, RuleNumber, Rules};

/// A sentence that says what some rules ask.
pub(crate) struct KeyEntry {
    pub words: String,
    /// The sign of the rules, within [`SAMPLE_ROOM`](super::SAMPLE_ROOM), if they have one.
    pub sample: Vec<Graphic>,
    pub rules: Vec<RuleNumber>,
}

#[cfg(feature = "print")]
impl KeyEntry {
    /// Words that have no sign, and belong to no rule.
    pub fn plain(words: impl Into<String>) -> Self {
        Self { words: words.into(), sample: Vec::new(), rules: Vec::new() }
    }
}

/// What the rules of one entry have in common.
#[derive(PartialEq, Eq, Hash)]
enum Topic<'a> {
    Sentence(String),
    /// A name and numbers, such as a long list of pairs that is better not repeated.
    Demand(&'static str, &'a [i32]),
}

#[derive(Default)]
pub(super) struct KeyWriter<'a>(IndexMap<Topic<'a>, KeyEntry>);

impl<'a> KeyWriter<'a> {
    /// Adds a rule whose sign has this `meaning`. If it `is_scattered`, letters tie its pieces.
    pub fn add_sign(
        &mut self,
        number: RuleNumber,
        meaning: String,
        is_scattered: bool,
        sample: impl FnOnce() -> Vec<Graphic>,
    ) {
        const SCATTERED: &str = " Pieces with the same letter count as one.";
        let new = || KeyEntry { words: meaning.clone(), sample: sample(), rules: Vec::new() };
        let entry = self.0.entry(Topic::Sentence(meaning.clone())).or_insert_with(new);
        entry.rules.push(number);
        if is_scattered && !entry.words.ends_with(SCATTERED) {
            entry.words += SCATTERED;
        }
    }

    pub fn spell_out(&mut self, number: RuleNumber, rule: &'a Rule) {
        let topic = match rule.look() {
            Look::Words if !rule.cells().is_empty() => Topic::Demand(rule.name(), rule.numbers()),
            _ => Topic::Sentence(rule.in_words()),
        };
        let is_demand = matches!(topic, Topic::Demand(..));
        let new = || KeyEntry { words: rule.in_words(), sample: Vec::new(), rules: Vec::new() };
        let entry = self.0.entry(topic).or_insert_with(new);
        if is_demand && !entry.rules.is_empty() {
            let cells = Vec::from_iter(rule.cells().iter().map(Cell::to_string)).join(", ");
            entry.words.pop();
            let lead = if entry.rules.len() == 1 { ". The same holds for" } else { "; for" };
            entry.words += &format!("{lead} {cells}.");
        }
        entry.rules.push(number);
    }

    /// The signs, then what holds everywhere, and then the rules that are spelt out by their cells.
    pub fn finish(self, rules: &Rules) -> Vec<KeyEntry> {
        let mut entries = Vec::from_iter(self.0.into_values());
        entries.cold_sort_by_key(|entry| {
            let has_no_sample = entry.sample.is_empty();
            (has_no_sample, has_no_sample && !rules.get(entry.rules[0]).cells().is_empty())
        });
        entries
    }
}
