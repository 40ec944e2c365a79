//! The titles, comments and sentences of a text that may stand for rules, and whose they are.
//!
//! A remark holds for the puzzles below it, until the next title. At the top of an input, in a
//! comment or set off by an empty line, it holds for all. One that ends the paragraph of a puzzle,
//! or the input, is about the puzzle above.

use super::name::labelled_title;
use crate::puzzle::record::{Record, Unread};
use crate::read::{unread, variant};

#[derive(Default)]
pub(super) struct Remarks {
    for_all: Vec<Unread>,
    leading: Vec<Unread>,
    /// Whether a puzzle has taken `leading`.
    is_used: bool,
    has_had_puzzle: bool,
    /// Whether this paragraph has had a puzzle.
    pub follows_puzzle: bool,
}

impl Remarks {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.for_all.is_empty() && self.leading.is_empty()
    }

    #[inline]
    pub fn note_puzzle(&mut self) {
        (self.is_used, self.has_had_puzzle, self.follows_puzzle) = (true, true, true);
    }

    /// Whether a remark has followed the last puzzle, and may yet turn out to be about it.
    pub fn is_undecided(&self) -> bool {
        !self.is_used && !self.leading.is_empty()
    }

    /// Takes a line of prose, or a comment, whose sentences count only after `Rules:`.
    pub fn take(&mut self, text: &str, is_comment: bool) {
        let text = text.trim_start_matches([' ', '\t', '#', '%', '/']);
        let is_labelled = text.split_once(':').is_some_and(|(key, rules)| {
            key.to_ascii_lowercase().contains("rule") && !rules.trim().is_empty()
        });
        let name = if is_labelled
            || !is_comment && labelled_title(text).is_none() && unread::is_sentence(text)
        {
            Some("prose")
        } else {
            variant::mentions_variant(text).then_some(unread::TITLE)
        };
        if self.is_used && (name.is_some() || !is_comment) {
            self.leading.clear();
            self.is_used = false;
        }
        if let Some(name) = name.filter(|_| self.leading.len() < unread::MAX_PARTS) {
            self.leading.push(unread::shared(name, text));
        }
        if is_comment {
            self.end_paragraph_at_top();
        }
    }

    /// Forgets the last line, which has turned out to be the header of a table.
    pub fn forget(&mut self, header: &str) {
        self.leading.pop_if(|part| header.contains(&part.text));
    }

    pub fn end_paragraph_at_top(&mut self) {
        if !self.has_had_puzzle {
            self.for_all.append(&mut self.leading);
            self.for_all.truncate(unread::MAX_PARTS);
        }
    }

    pub fn apply(&mut self, record: Option<&mut Record>) {
        self.note_puzzle();
        if let Some(record) = record {
            let parts = self.for_all.iter().chain(&self.leading);
            parts.for_each(|part| unread::note(record, part.clone()));
        }
    }

    /// Gives the remarks that no puzzle has followed to the one `above`.
    pub fn give_back(&mut self, above: Option<&mut Record>) {
        if let Some(record) = above.filter(|_| !self.is_used) {
            self.leading.drain(..).for_each(|part| unread::note(record, part));
        }
    }
}
