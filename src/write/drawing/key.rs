//! The rules in words: each sign once, and each rule that has none.

use indexmap::IndexMap;

use super::graphic::Graphic;
use crate::base::language::Language;
use crate::base::sort::ColdSort;
use crate::grid::Cell;
use crate::puzzle::{Rule, RuleNumber};
use crate::write::words::printable;

/// A sentence that says what some rules ask.
pub(crate) struct KeyEntry {
    pub words: String,
    /// The sign of the rules, within [`SAMPLE_ROOM`](super::SAMPLE_ROOM), if they have one.
    pub sample: Vec<Graphic>,
    pub rules: Vec<RuleNumber>,
    /// Whether it names no cell and no tag, and so can be read without its grid.
    pub is_general: bool,
}

impl KeyEntry {
    /// Words that have no sign, and belong to no rule.
    pub fn plain(words: impl Into<String>) -> Self {
        Self { words: words.into(), sample: Vec::new(), rules: Vec::new(), is_general: false }
    }

    /// The parts of a nested rule come one after another, and it is listed once.
    fn add_rule(&mut self, number: RuleNumber) {
        if self.rules.last() != Some(&number) {
            self.rules.push(number);
        }
    }
}

/// What the rules of one entry have in common.
#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Sign(String),
    Sentence(String),
    /// All of a rule's text but its cells, such as a long list of pairs that is better not repeated.
    Demand(String),
}

pub(super) struct KeyWriter<'a> {
    language: &'a Language,
    /// Each entry, with the cells of each later rule that makes the same demand.
    entries: IndexMap<Topic, (KeyEntry, Vec<String>)>,
}

impl<'a> KeyWriter<'a> {
    pub fn new(language: &'a Language) -> Self {
        Self { language, entries: IndexMap::new() }
    }

    /// Adds a rule whose sign has this `meaning`. If it `is_scattered`, letters tie its pieces.
    pub fn add_sign(
        &mut self,
        number: RuleNumber,
        meaning: &str,
        tag: Option<&str>,
        is_scattered: bool,
        sample: impl FnOnce() -> Vec<Graphic>,
    ) {
        let scattered = self.language.text("scattered");
        let new = || {
            let lead = tag.map(|tag| format!("({tag}) ")).unwrap_or_default();
            let entry = KeyEntry::plain(lead + &printable(meaning));
            (KeyEntry { sample: sample(), is_general: tag.is_none(), ..entry }, Vec::new())
        };
        let (entry, _) = self.entries.entry(Topic::Sign(meaning.to_owned())).or_insert_with(new);
        entry.add_rule(number);
        if is_scattered && !entry.words.ends_with(scattered) {
            entry.words += &format!(" {scattered}");
        }
    }

    pub fn spell_out(&mut self, number: RuleNumber, rule: &Rule) {
        let topic = demand(rule).map_or_else(|| Topic::Sentence(rule.in_words()), Topic::Demand);
        let is_repeat = matches!(topic, Topic::Demand(_)) && self.entries.contains_key(&topic);
        let new = || {
            let is_general =
                rule.cells().is_empty() && rule.line().is_none() && rule.inner().is_empty();
            let words = printable(&rule.in_language(self.language));
            (KeyEntry { is_general, ..KeyEntry::plain(words) }, Vec::new())
        };
        let (entry, repeats) = self.entries.entry(topic).or_insert_with(new);
        if is_repeat {
            let cells = Vec::from_iter(rule.cells().iter().map(Cell::to_string)).join(", ");
            repeats.push(match repeats.is_empty() {
                true => cells,
                false => self.language.fill("same-holds-again", &[("cells", &cells)]),
            });
        }
        entry.add_rule(number);
    }

    /// The signs, then what holds everywhere, and then the rules that are spelt out by their cells.
    pub fn finish(self) -> Vec<KeyEntry> {
        let mut entries = Vec::new();
        for (mut entry, repeats) in self.entries.into_values() {
            if !repeats.is_empty() {
                entry.words += " ";
                entry.words += &self.language.fill("same-holds", &[("cells", &repeats.join("; "))]);
            }
            entries.push(entry);
        }
        entries.cold_sort_by_key(|entry| {
            let has_no_sample = entry.sample.is_empty();
            (has_no_sample, has_no_sample && !entry.is_general)
        });
        entries
    }
}

/// The text of a rule with no sign, without the one list of cells that ends it.
fn demand(rule: &Rule) -> Option<String> {
    if rule.look().sign().is_some() || rule.cells().is_empty() {
        return None;
    }
    let cells = Vec::from_iter(rule.cells().iter().map(Cell::to_string)).join(" ");
    rule.to_string().strip_suffix(&cells).map(str::to_owned)
}
