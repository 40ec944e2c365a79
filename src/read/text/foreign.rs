//! Finds the formats of [`crate::read::foreign`] in lines of text, and places their faults there.

use std::mem;

use super::name;
use crate::base::limits::RECORD_BYTES;
use crate::puzzle::record::{Record, Unread};
use crate::read::excerpt::{Excerpt, Place};
use crate::read::foreign::links::{self, Decoder, LinkFault};
use crate::read::foreign::{iss, killer};
use crate::read::scan::line::{Span, TextLine, is_space, is_wrapping};
use crate::read::{Context, InputFormat, ParseError, Parsed};

/// The puzzle of the first word that `follow` knows.
pub(super) fn link(line: &TextLine, follow: Decoder, context: &mut Context) -> Option<Parsed> {
    if !links::may_be_on(&line.text) {
        return None;
    }
    let words = line.words(line.whole(), |c| is_space(c) || is_wrapping(c) || "<>".contains(c));
    words.iter().find_map(|word| {
        let address = String::from_iter(&line[word]);
        match follow(address.trim_end_matches([',', ';']), context)? {
            Ok(record) => Some(Ok(named(record, line, word))),
            // After other words, it more likely says where a puzzle came from.
            Err(LinkFault::Opaque { .. }) if *word != words[0] => None,
            Err(LinkFault::Opaque { cause, remedy }) => {
                Some(Err(line.error(word.start, cause).with_remedy(remedy)))
            }
            Err(LinkFault::Bad(cause)) => Some(Err(line.error(word.start, cause))),
        }
    })
}

/// `record`, which was read from `word`, with the line's number, and any name after that word.
pub(super) fn named(mut record: Record, line: &TextLine, word: &Span) -> Record {
    record.line = line.number;
    record.set_name(name::after_puzzle(&line.written(word.end..line.chars.len())));
    record
}

/// Whether `text` starts with a short killer, whose `<` and `>` are not markup.
pub(super) fn has_pointers(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(killer::is_short)
}

pub(super) fn killer(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    let text = line.text.split_whitespace().next().filter(|word| killer::is_on(word))?;
    let word = line.words(line.whole(), is_space).into_iter().next()?;
    Some(match killer::read(text, &context.hints).and_then(|draft| draft.finish(context)) {
        Ok(record) => Ok(named(record, line, &word)),
        Err(fault) => Err(line.error(word.start, fault.cause)),
    })
}

pub(super) fn iss(line: &TextLine, context: &mut Context) -> Option<Parsed> {
    is_iss(line, context).then(|| iss_items(&line.text, line.number, context))
}

fn is_iss(line: &TextLine, context: &Context) -> bool {
    iss::is_on(line.text.trim()) && !context.hints.characters().contains(&'~')
}

fn iss_items(text: &str, line: u64, context: &mut Context) -> Parsed {
    let mut excerpt = Excerpt::new(text, Place { line, column: 1 });
    let record = iss::read(text, context);
    let record = record.map_err(|fault| excerpt.error_near(&fault.text, &fault.cause))?;
    Ok(Record { line, ..record })
}

/// The fewest givens that can make a classic puzzle with one solution.
const FEWEST_GIVENS: usize = 17;

/// How much of a line an unread part quotes.
const QUOTED_CHARACTERS: usize = 200;

/// What some ISS text holds, as far as that tells a puzzle from a part of one.
#[derive(Clone, Copy, Default)]
struct IssOutline {
    items: usize,
    arguments: usize,
    starts_with_shape: bool,
    has_shape: bool,
    has_givens: bool,
    has_rules: bool,
}

impl IssOutline {
    fn add(&mut self, text: &str) {
        for item in text.trim().split('.').skip(1) {
            let is_givens = item.is_empty() || item.starts_with('~') || item.starts_with("Given~");
            self.starts_with_shape |= self.items == 0 && iss::is_shape(item);
            self.has_shape |= iss::is_shape(item);
            self.has_givens |= is_givens;
            self.has_rules |= !is_givens;
            self.items += 1;
        }
        self.arguments += memchr::memchr_iter(b'~', text.as_bytes()).count();
    }

    /// Whether the text is one item that is too short to be a puzzle.
    fn is_slight(self) -> bool {
        self.items == 1 && self.arguments < FEWEST_GIVENS
    }

    /// Whether the text looks like one line of a longer string.
    fn is_part(self) -> bool {
        self.items == 1 && (self.has_rules || self.arguments < FEWEST_GIVENS)
    }

    /// Whether the text surely belongs to another puzzle than `earlier` does.
    fn is_apart_from(self, earlier: Self) -> bool {
        let are_whole = !self.is_part() && !earlier.is_part();
        let fill_a_grid = self.arguments.min(earlier.arguments) >= 81;
        self.has_shape && earlier.has_shape
            || are_whole
                && (self.starts_with_shape || self.has_givens && earlier.has_givens || fill_a_grid)
    }
}

/// The lines of an ISS string. ISS takes a whole text as one puzzle, but a collection has one on
/// each line. Where either may be meant, the lines are read apart, and each has the other as unread.
#[derive(Default)]
pub(super) struct IssLines {
    text: String,
    first_line: u64,
    outline: IssOutline,
    /// Whether the run has more than one line of items.
    is_joined: bool,
    /// Whether a blank line has come since the last item.
    has_gap: bool,
    unread: Vec<Unread>,
}

impl IssLines {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether the run is one line that could be a line of a collection.
    pub fn may_be_whole(&self) -> bool {
        !self.is_empty() && !self.is_joined && !self.outline.is_part()
    }

    /// Whether `line` would begin or go on with a run.
    pub fn takes(&self, line: &TextLine, context: &Context) -> bool {
        let text = line.text.trim();
        let is_inside = !self.has_gap && !self.may_be_whole();
        let is_sign = |sign: char| sign.is_ascii_alphanumeric() || "~._-=".contains(sign);
        // The rest of a string that was wrapped inside an item.
        let is_rest = || {
            let has_tilde =
                text.contains('~') && text.contains(|sign: char| sign.is_alphanumeric());
            let is_cut = self.text.trim_end().ends_with(['~', '_']);
            text.chars().all(is_sign)
                && (has_tilde || text.len() < 4 && (is_cut || text.contains('_')))
        };
        context.hints.allow(InputFormat::Iss) && is_iss(line, context)
            || !self.is_empty()
                && (text.is_empty()
                    || is_inside && text.starts_with('#')
                    || !self.has_gap && is_rest())
    }

    /// Adds `line` to the run, or else returns the puzzle of the run and begins another.
    pub fn push(&mut self, line: &TextLine, context: &mut Context) -> Option<Parsed> {
        let text = if line.text.trim_start().starts_with('#') { "" } else { line.text.as_str() };
        let has_items = !text.trim().is_empty();
        let is_new = text.trim_start().starts_with('.') && !self.is_empty();
        let ended = if is_new { self.end_before(text, context) } else { None };
        if self.is_empty() {
            self.first_line = line.number;
        }
        self.is_joined |= has_items && !self.is_empty();
        self.has_gap = line.text.trim().is_empty();
        self.outline.add(text);
        if self.text.len() <= RECORD_BYTES {
            self.text.extend([text, "\n"]);
        }
        ended
    }

    /// Ends the run, unless the line `text` surely goes on with it.
    fn end_before(&mut self, text: &str, context: &mut Context) -> Option<Parsed> {
        let (run, mut next) = (self.outline, IssOutline::default());
        next.add(text);
        let is_apart = next.is_apart_from(run);
        let goes_on = if self.has_gap {
            run.has_shape && run.is_part()
        } else {
            (run.has_rules || next.has_rules)
                && (self.is_joined
                    || run.items + next.items == 2
                    || run.is_slight()
                    || next.is_slight())
        };
        if is_apart {
            return self.finish(context);
        } else if goes_on {
            return None;
        }
        let unread = |name: &str, text: &str| Unread {
            name: name.to_owned(),
            text: text.trim().chars().take(QUOTED_CHARACTERS).collect(),
        };
        let above = unread("ISS string above", &self.text);
        self.unread.push(unread("ISS string below", text));
        let ended = self.finish(context);
        self.unread.push(above);
        ended
    }

    /// The puzzle of the run, if there is one.
    pub fn finish(&mut self, context: &mut Context) -> Option<Parsed> {
        let Self { text, first_line, unread, .. } = mem::take(self);
        if text.len() > RECORD_BYTES {
            let cause = "this ISS string is over 1 MiB, the limit for one record";
            return Some(Err(ParseError::new(first_line, 1, cause, "")));
        }
        let mut entry = (!text.is_empty()).then(|| iss_items(&text, first_line, context))?;
        if let (Ok(record), false) = (&mut entry, unread.is_empty()) {
            record.extras_mut().unread = unread;
        }
        Some(entry)
    }
}
