//! What the readers of all formats share.

use std::collections::VecDeque;
use std::{io, mem};

use super::error::ParseError;
use super::hints::{Hints, KeptFields};
use super::review;
use super::rulebook::Rulebook;
use super::text::LineCutter;
use crate::puzzle::Puzzle;
use crate::puzzle::record::Record;

/// A record, good or bad. Either kind gets its line in the output.
pub(crate) type Parsed = Result<Record, Box<ParseError>>;

/// The hints for one input, and what has been read from it.
#[derive(Default)]
pub(super) struct Context {
    pub hints: Hints,
    /// The rules of the hints are moved here, so that `hints` is cheap to clone.
    pub rulebook: Rulebook,
    /// Copied from the hints, since a field is read under hints of its own.
    pub kept: KeptFields,
    /// The records that have been read, and not yet taken.
    pub entries: VecDeque<Parsed>,
    /// How many of the last entries must not be taken yet, since rules for them may follow.
    pub held: usize,
    /// How many records there have been.
    pub count: u64,
    /// Whether the last record was written on one line.
    pub is_among_lines: bool,
    /// The last puzzle that was ready, since its solution may yet come.
    last_puzzle: Option<Puzzle>,
}

impl Context {
    pub fn new(mut hints: Hints) -> Self {
        let rulebook = Rulebook::new(mem::take(&mut hints.rules));
        Self { kept: hints.kept, hints, rulebook, ..Self::default() }
    }

    /// Whether the field `name` holds an answer that is to be scored, and so must not be read.
    pub fn is_scored(&self, name: &str) -> bool {
        self.kept == KeptFields::ForScoring && super::answer::is_answer(name)
    }

    /// Has `entry` keep its `fields`, if they are wanted.
    pub fn keep(&self, entry: &mut Parsed, fields: &mut dyn Iterator<Item = (&str, String)>) {
        if self.kept != KeptFields::No {
            let owned = fields.map(|(name, text)| (name.to_owned(), text));
            match entry {
                Ok(record) => record.extras_mut().fields.extend(owned),
                Err(error) => error.fields = error.fields.iter().cloned().chain(owned).collect(),
            }
        }
    }

    /// How many entries can be taken.
    #[inline]
    pub fn ready(&self) -> usize {
        self.entries.len() - self.held
    }

    /// Gives the hinted rules to each ready record that has none yet.
    pub fn add_hinted_rules(&mut self) {
        if !self.rulebook.has_hinted() {
            return;
        }
        let ready = self.ready();
        for entry in self.entries.range_mut(..ready) {
            if let Ok(record) = entry
                && record.puzzle.rules().is_empty()
                && let Err(error) = self.rulebook.add_hinted(record)
            {
                *entry = Err(error);
            }
        }
    }

    /// Takes the last look at the ready records, none of which has had it.
    pub fn review_ready(&mut self) {
        let ready = self.ready();
        review::join_solutions(&mut self.entries, ready, &mut self.last_puzzle);
        let ready = self.ready();
        for entry in self.entries.range_mut(..ready) {
            if let Ok(record) = entry
                && let Err(error) = review::check(record, self.hints.side)
            {
                *entry = Err(error);
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Parsed) {
        self.count += 1;
        self.entries.push_back(entry);
    }

    /// Takes back the last record, unless it has been handed on.
    pub fn take_last(&mut self) -> Option<Parsed> {
        let last = self.entries.pop_back()?;
        self.count -= 1;
        Some(last)
    }

    /// What `read` yields under other hints, as if from an input of its own, which may be in any
    /// format.
    pub fn with_hints<T>(&mut self, hints: Hints, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer_hints = mem::replace(&mut self.hints, Hints { format: None, ..hints });
        let outer_entries = mem::take(&mut self.entries);
        let outer = (mem::take(&mut self.count), mem::take(&mut self.is_among_lines));
        let result = read(self);
        (self.hints, self.entries) = (outer_hints, outer_entries);
        (self.count, self.is_among_lines) = outer;
        result
    }
}

/// The reader for a whole input: text, JSON or XML. A container never waits for input, and queues
/// each record in the context.
pub(super) trait Container: Send {
    /// Takes the next bytes of the input, which can end anywhere.
    fn feed(&mut self, chunk: &[u8], context: &mut Context) -> io::Result<()>;

    /// The source has no more for now, and its writer may be waiting for an answer.
    /// `last_read` is how many bytes it sent last.
    fn pause(&mut self, _last_read: usize, _context: &mut Context) {}

    /// What cuts the lines, if the last was a plain 9×9 and any more such lines would be read as they
    /// stand. The caller may then take some lines past the container.
    fn among_plain_lines(&mut self) -> Option<&mut LineCutter> {
        None
    }

    /// The input has failed. Queues any puzzle that is complete.
    fn abandon(&mut self, _context: &mut Context) {}

    /// Queues what is left, at the end of the input.
    fn finish(&mut self, context: &mut Context) -> io::Result<()>;
}
