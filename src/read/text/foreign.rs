//! Finds the formats of [`crate::read::foreign`] in lines of text, and places their faults there.

use std::mem;

use super::name;
use crate::puzzle::record::Record;
use crate::read::excerpt::{Excerpt, Place};
use crate::read::foreign::links::{Decoder, LinkFault};
use crate::read::foreign::{iss, killer};
use crate::read::scan::line::{Span, TextLine, is_space, is_wrapping};
use crate::read::{Context, InputFormat, Parsed};

/// The puzzle of the first word that `follow` knows.
pub(super) fn link(line: &TextLine, follow: Decoder, context: &mut Context) -> Option<Parsed> {
    memchr::memchr2(b'/', b'?', line.text.as_bytes())?;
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

/// A run of lines that each hold one ISS item, as that program shows a puzzle.
#[derive(Default)]
pub(super) struct IssLines {
    text: String,
    first_line: u64,
    has_rules: bool,
}

impl IssLines {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether `line` would begin or go on with a run.
    pub fn wants(line: &TextLine, context: &Context) -> bool {
        context.hints.allow(InputFormat::Iss)
            && is_iss(line, context)
            && line.text.matches('.').nth(1).is_none()
    }

    /// Adds `line` to the run. Lines of givens alone are separate puzzles, so it may end one.
    pub fn push(&mut self, line: &TextLine, context: &mut Context) -> Option<Parsed> {
        let is_rule = !line.text.trim_start().starts_with(".~");
        let ended = if is_rule || self.has_rules { None } else { self.finish(context) };
        if self.is_empty() {
            self.first_line = line.number;
        }
        self.has_rules |= is_rule;
        self.text.extend([line.text.as_str(), "\n"]);
        ended
    }

    /// The puzzle of the run, if there is one.
    pub fn finish(&mut self, context: &mut Context) -> Option<Parsed> {
        let Self { text, first_line, .. } = mem::take(self);
        (!text.is_empty()).then(|| iss_items(&text, first_line, context))
    }
}
