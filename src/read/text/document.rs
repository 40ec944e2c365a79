//! A text as grids, each of which may be followed by a `[Rules]` section.
//!
//! The grid is read first, and waits at the back of the context's queue. When its section ends, it
//! is given its rules there. If it has been taken by then, that is an error. If the first section
//! has a grid below it and none above, the sections of that text lead their grids.

use std::collections::VecDeque;
use std::mem;

use super::grids::GridReader;
use super::rules::{self, Numbered, RuleLines};
use super::states::GamePart;
use super::{jigsaw, markup};
use crate::puzzle::Rule;
use crate::puzzle::record::Record;
use crate::read::beside::FieldReader;
use crate::read::error::MAX_QUOTED_LINE;
use crate::read::scan::line::TextLine;
use crate::read::variant::Variant;
use crate::read::{Context, Hints, ParseError, Parsed};

/// Room for the largest grid with a border under each row, and for some text around it.
const MAX_RECENT_LINES: usize = 200;

pub(super) struct Document {
    grids: GridReader,
    section: Option<RulesSection>,
    /// The latest lines since the last section. Only `regions` tells that a 5×5 is a grid, so
    /// they may have to be read again.
    recent: VecDeque<Numbered>,
    last_line: u64,
    /// How many records there had been when the last section ended, if there has been one.
    records_before: Option<u64>,
    /// Whether a section has stood above its grid.
    sections_lead: bool,
}

struct RulesSection {
    heading: Numbered,
    owner: Owner,
    lines: RuleLines,
}

/// The puzzle that a section belongs to.
enum Owner {
    LastInQueue,
    /// No grid stands above the section, but a title and an author may.
    EmptyGrid([Option<String>; 2]),
    /// The puzzle has been handed on, since someone may have been waiting for it.
    Gone,
}

impl Document {
    /// A document whose tables, if it may have any, are read with `read_field`.
    pub fn new(read_field: Option<FieldReader>) -> Self {
        Self {
            grids: GridReader::new(read_field),
            section: None,
            recent: VecDeque::new(),
            last_line: 0,
            records_before: None,
            sections_lead: false,
        }
    }

    /// Queues a line that is plainly a 9×9, when nothing else is open, and says whether it has.
    #[inline(always)]
    pub fn quick_line(&mut self, number: u64, bytes: &[u8], context: &mut Context) -> bool {
        self.section.is_none()
            && !jigsaw::has_labels(bytes)
            && self.grids.quick_line(number, bytes, context)
    }

    pub fn line(&mut self, number: u64, text: &str, context: &mut Context) {
        if mem::replace(&mut self.last_line, number) + 1 != number {
            // A quick line came between.
            self.recent.clear();
        }
        let plain = &*markup::without_tags(text, &context.hints);
        if let Some(section) = &mut self.section {
            if section.lines.take(number, text, plain, context) {
                return;
            }
            self.end_section(Some(plain.trim()), context);
        }
        match rules::after_heading(plain.trim()) {
            Some(rest) if !self.grids.is_inside_field() => {
                let mut section = self.start_section((number, text.to_owned()), context);
                section.lines.read(number, rest);
                self.section = Some(section);
            }
            _ => self.grid_line(number, text, context),
        }
    }

    /// Whether the text has had rules, so that more are likely.
    pub fn has_had_rules(&self) -> bool {
        self.records_before.is_some()
    }

    /// Notes the last puzzle before it is handed on, since its solution may yet come.
    pub fn remember_last(&mut self, context: &Context) {
        self.grids.loose.states.remember_last(context);
    }

    pub fn has_undecided_remark(&self) -> bool {
        self.grids.loose.remarks.is_undecided()
    }

    pub fn has_open_rows(&self, width: usize) -> bool {
        self.grids.loose.has_open_rows(width)
    }

    pub fn is_in_table(&self) -> bool {
        self.grids.is_in_table()
    }

    pub fn is_in_section(&self) -> bool {
        self.section.is_some()
    }

    /// Queues the puzzle of the open section if its rules look whole, and says whether it has gone.
    /// The section stays open, so that a rule that comes later is an error.
    pub fn answer_section(&mut self, context: &mut Context) -> bool {
        let Some(mut section) = self.section.take() else { return true };
        let awaits_grid =
            matches!(section.owner, Owner::EmptyGrid(_)) && !context.hints.interactive;
        if section.lines.look_whole() && !awaits_grid {
            self.settle(&section, context);
            section.owner = Owner::Gone;
            section.lines.forget_rules();
        }
        let is_answered = matches!(section.owner, Owner::Gone);
        self.section = Some(section);
        is_answered
    }

    /// Queues any grid that is complete, though a later state of it might have followed.
    pub fn answer_grids(&mut self, context: &mut Context) {
        self.grids.answer(context);
    }

    /// Whether an ISS string that may be a whole puzzle waits for the next line.
    pub fn holds_whole_iss(&self) -> bool {
        self.grids.holds_whole_iss()
    }

    /// The input has failed. A puzzle whose rules were cut short is not answered.
    pub fn abandon(&mut self, context: &mut Context) {
        match self.section.take().map(|section| section.owner) {
            Some(Owner::LastInQueue) => drop(context.take_last()),
            Some(_) => {}
            None => self.grids.answer(context),
        }
    }

    pub fn finish(&mut self, context: &mut Context) {
        if let Some(section) = &mut self.section {
            section.lines.end_title();
            self.end_section(None, context);
        }
        self.grids.end(context);
    }

    fn grid_line(&mut self, number: u64, text: &str, context: &mut Context) {
        if self.recent.len() == MAX_RECENT_LINES {
            self.recent.pop_front();
        }
        let kept = if text.len() <= MAX_QUOTED_LINE { text } else { "" };
        self.recent.push_back((number, kept.to_owned()));
        if self.grids.is_inside_field() || !jigsaw::join(number, text, context) {
            self.grids.line(number, text, context);
        }
    }

    fn start_section(&mut self, heading: Numbered, context: &mut Context) -> RulesSection {
        let labels = self.grids.start_afresh(context);
        let above = self.recent.iter().map(|(_, text)| text.trim()).rfind(|text| !text.is_empty());
        let owner = if self.sections_lead
            || context.count == self.records_before.unwrap_or(0)
            || above.and_then(GamePart::named) == Some(GamePart::Puzzle)
        {
            Owner::EmptyGrid(labels)
        } else if context.entries.is_empty() {
            Owner::Gone
        } else {
            Owner::LastInQueue
        };
        RulesSection { heading, owner, lines: RuleLines::default() }
    }

    /// Ends the open section before the line `next`, if there is one.
    fn end_section(&mut self, next: Option<&str>, context: &mut Context) {
        let Some(mut section) = self.section.take() else { return };
        let pending = section.lines.take_pending();
        let next = next.map(|line| (GamePart::named(line), rules::after_heading(line)));
        match (&section.owner, next) {
            (Owner::EmptyGrid([title, author]), Some((None, None))) => {
                let (number, text) = &section.heading;
                let rules = Variant::of_rules(section.lines.rules().map_err(|fault| fault.cause));
                self.grids
                    .loose
                    .statements
                    .lead(TextLine::new(*number, text, &context.hints), rules);
                (self.grids.loose.title, self.sections_lead) = (title.clone(), true);
                self.grids.loose.author = author.clone();
            }
            (Owner::EmptyGrid(_), _) if self.sections_lead => {
                let (number, text) = &section.heading;
                let error = ParseError::new(*number, 1, "no grid follows these rules", text);
                context.push(Err(error.with_remedy("put every [Rules] section below its grid")));
            }
            _ => self.settle(&section, context),
        }
        // The saved game goes on, and its state or solution is no second puzzle.
        if matches!(next, Some((Some(part), _)) if part != GamePart::Puzzle)
            && !matches!(section.owner, Owner::Gone)
            && let Some(entry) = context.take_last()
        {
            self.grids.loose.states.push(entry, context);
        }
        self.records_before = Some(context.count);
        self.recent.clear();
        for (number, text) in pending {
            self.grid_line(number, &text, context);
        }
    }

    /// Leaves the record of `section` at the back of the queue, with its rules or as an error.
    fn settle(&self, section: &RulesSection, context: &mut Context) {
        let rules = section.lines.rules();
        let regions_size = section.lines.regions_size().or(context.hints.regions_size);
        let hints = Hints { regions_size, ..context.hints.clone() };
        let grid = match &section.owner {
            Owner::Gone => {
                if let Some(line) = section.lines.first_line() {
                    context.push(Err(ParseError::too_late(line)));
                }
                return;
            }
            Owner::LastInQueue => self.grid_above(hints, context),
            Owner::EmptyGrid([title, author]) => {
                let mut record = hints.empty_record(section.heading.0);
                record.set_name(title.clone());
                record.set_author(author.clone());
                Ok(record)
            }
        };
        // A bad rule is named first, since a bad `regions` also spoils a grid that needs it.
        let entry = rules.and_then(|rules| with_rules(grid?, rules, section, context));
        context.push(entry);
    }

    /// Takes the last record out of the queue. If `hints` have regions of a size that it lacks,
    /// its lines are read again with that size.
    fn grid_above(&self, hints: Hints, context: &mut Context) -> Parsed {
        let first = context.take_last().expect("a record is held while its section is open");
        let size = first.as_ref().ok().map(|record| record.puzzle.shape().rows());
        if hints.regions_size.is_none() || hints.regions_size == size {
            return first;
        }
        let again = context.with_hints(hints, |context| {
            let mut grids = GridReader::new(None);
            for (number, text) in &self.recent {
                grids.line(*number, text, context);
            }
            grids.finish(context);
            context.take_last()
        });
        let again = match again {
            Some(again) if again.is_ok() || first.is_err() => again,
            _ => return first,
        };
        // Two errors are about the same grid, and the second reading knows more.
        if first.is_ok() || again.is_ok() {
            context.push(first);
        }
        // The first reading may have made several errors of one grid.
        while context.entries.back().is_some_and(|entry| line_of(entry) >= line_of(&again)) {
            context.take_last();
        }
        again
    }
}

fn with_rules(
    mut record: Record,
    rules: &[Rule],
    section: &RulesSection,
    context: &mut Context,
) -> Parsed {
    if !rules.is_empty() {
        let added = context.rulebook.add_stated(&mut record, rules);
        added.map_err(|misfit| section.lines.misfit_error(misfit, &section.heading))?;
    }
    Ok(record)
}

fn line_of(entry: &Parsed) -> u64 {
    match entry {
        Ok(record) => record.line,
        Err(error) => error.line,
    }
}
