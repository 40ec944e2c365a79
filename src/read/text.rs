//! Plain text: decides what each line is, and hands it to the reader for that.

use std::io;

use super::block::Block;
use super::line::{Line, is_space};
use super::row::{self, Kind};
use super::states::{Section, States};
use super::{Context, Entry, ParseError, classic, decode, name, one_line, refusal};

/// What xsolve prints in the place of a puzzle that has no result.
const NO_RESULT: [&str; 4] = ["no solution", "multiple solutions", "invalid", "timeout"];

/// Limits on the text between two puzzles, so that an endless input with none is refused.
const MAX_SKIPPED_LINES: usize = 100_000;
const MAX_SKIPPED_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Text {
    block: Block,
    states: States,
    /// The name for the next puzzle.
    title: Option<String>,
    skipped_lines: usize,
    skipped_bytes: usize,
    /// The number of records when skipping began.
    skipping_since: u64,
}

impl Text {
    #[inline]
    pub fn line(&mut self, number: u64, bytes: &[u8], context: &mut Context) -> io::Result<()> {
        let is_idle = self.block.is_empty() && self.states.is_empty() && self.title.is_none();
        if is_idle
            && context.hints.allow_classic()
            && let Some(mut record) = classic::line(number, bytes)
        {
            record.box_guessed = context.hints.shape.is_none();
            context.is_among_lines = true;
            context.push(Ok(record));
            return Ok(());
        }
        self.any_line(number, &decode::to_str(bytes), context);
        self.check_progress(number, bytes.len(), context)
    }

    /// Hands on a grid that has all its rows, without waiting to see what follows.
    pub fn answer(&mut self, context: &mut Context) {
        self.block.finish_if_whole(context);
        self.collect(context);
        self.states.answer(context);
    }

    pub fn finish(&mut self, context: &mut Context) {
        self.block.finish(context);
        self.collect(context);
        self.states.finish(context);
    }

    fn any_line(&mut self, number: u64, text: &str, context: &mut Context) {
        let text = &*without_tags(text);
        let trimmed = text.trim();
        if trimmed.is_empty() && text.matches('\t').count() < 3 {
            self.block.empty_line(context);
        } else if let Some(section) = section(trimmed) {
            self.block.finish(context);
            self.collect(context);
            self.states.section = section;
        } else if NO_RESULT.contains(&trimmed) {
            let cause = format!("`{trimmed}` stands here in the place of a puzzle");
            self.whole_line(Err(ParseError::new(number, 1, cause, text)), context);
        } else if !is_comment(trimmed, context) {
            self.content(Line::new(number, text, &context.hints), context);
        }
        self.collect(context);
    }

    fn content(&mut self, line: Line, context: &mut Context) {
        if !row::is_border(&line.chars)
            && let Some(entry) = one_line::read(&line, context)
        {
            return self.whole_line(entry, context);
        }
        let text = line.text.clone();
        match row::classify(line, &context.hints) {
            Kind::Row(mut row) => {
                if !row.is_filler {
                    row.title = self.title.take();
                }
                self.block.row(row, context);
            }
            Kind::Border(rule) => self.block.border(rule, context),
            Kind::Text => {
                self.block.text(context);
                self.title = name::title(&text).or(self.title.take());
            }
        }
    }

    /// Hands on the record of one line, after all that came before it.
    fn whole_line(&mut self, mut entry: Entry, context: &mut Context) {
        context.is_among_lines |= self.block.is_empty();
        self.finish(context);
        let title = self.title.take();
        if let Ok(record) = &mut entry
            && record.name().is_none()
        {
            record.set_name(title);
        }
        context.is_among_lines = true;
        context.push(entry);
    }

    fn collect(&mut self, context: &mut Context) {
        for entry in self.block.done.drain(..) {
            self.states.push(entry, context);
        }
    }

    fn check_progress(&mut self, number: u64, length: usize, context: &Context) -> io::Result<()> {
        if self.skipping_since != context.count {
            (self.skipping_since, self.skipped_lines, self.skipped_bytes) = (context.count, 0, 0);
        }
        self.skipped_lines += 1;
        self.skipped_bytes += length;
        if self.skipped_lines > MAX_SKIPPED_LINES || self.skipped_bytes > MAX_SKIPPED_BYTES {
            let limit = "the limit of 100,000 lines or 8 MiB";
            return Err(refusal(format!("line {number}: no puzzle found within {limit}")));
        }
        Ok(())
    }
}

fn section(text: &str) -> Option<Section> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    let sections =
        [("puzzle", Section::Puzzle), ("state", Section::State), ("solution", Section::Solution)];
    sections.into_iter().find(|(own, _)| name.eq_ignore_ascii_case(own)).map(|(_, section)| section)
}

fn is_comment(text: &str, context: &Context) -> bool {
    let is_marked_row = || {
        let mut cells = text.split(|c| is_space(c) || c == '|').filter(|word| !word.is_empty());
        let is_candidates = |word: &str| word.trim_matches(['#', '*']).parse::<u32>().is_ok();
        cells.clone().count() == 9 && cells.all(is_candidates)
    };
    let is_sign = |sign: char| !context.hints.characters().contains(&sign);
    text.starts_with("//") && is_sign('/')
        || text.starts_with('%') && is_sign('%')
        || text.starts_with('#') && is_sign('#') && !is_marked_row()
}

/// `text` with spaces in the place of forum tags such as `[code]`, so that columns stay true.
fn without_tags(text: &str) -> std::borrow::Cow<'_, str> {
    const TAGS: [&str; 9] = ["code", "quote", "pre", "b", "i", "u", "color", "size", "font"];
    let mut result = std::borrow::Cow::Borrowed(text);
    for (start, _) in text.match_indices(['[', '<']) {
        let inside =
            text[start + 1..].bytes().take(40).position(|byte| matches!(byte, b']' | b'>'));
        let Some(tag) = inside.map(|length| &text[start + 1..][..length]) else { continue };
        let name = tag.trim_start_matches('/').split('=').next().unwrap_or(tag);
        if tag.is_ascii() && TAGS.iter().any(|own| name.eq_ignore_ascii_case(own)) {
            let length = tag.len() + 2;
            result.to_mut().replace_range(start..start + length, &" ".repeat(length));
        }
    }
    result
}
