//! The lines of a `[Rules]` section, and where it ends.
//!
//! Nothing marks its end but the next puzzle. A rule must never be skipped as prose, so every line
//! of words is a rule, good or bad, with one exception: a title that plainly belongs to the grid
//! below it. Such a line is *pending* until the next one shows what it was, and so are borders and
//! lone numbers, which may or may not be the top of a grid.
//!
//! A rule with quotes or brackets may run on, so it is read only once a line does not continue it.

use std::mem;

use super::classify::{self, LineContent, LineRole};
use super::row::Drawing;
use super::setting::Setting;
use super::states::GamePart;
use super::{classic, markup, name, picture};
use crate::base::limits;
use crate::grid::Cell;
use crate::puzzle::Rule;
use crate::puzzle::rules::Enclosure;
use crate::read::rulebook::UnfitRule;
use crate::read::scan::line::TextLine;
use crate::read::{Context, ParseError};

/// A title, a border and a few short rows. More pending lines than these can only be a grid.
const MAX_PENDING: usize = 4;

/// A line as it was written, with its number.
pub(super) type Numbered = (u64, String);

#[derive(Default)]
pub(super) struct RuleLines {
    rules: Vec<Rule>,
    /// The line of each rule.
    lines: Vec<Numbered>,
    /// The first line that should have been a rule.
    fault: Option<Box<ParseError>>,
    pending: Vec<(Numbered, Resemblance)>,
    running: Option<RunningRule>,
    follows_empty_line: bool,
    has_begun: bool,
}

/// A rule that the next line may continue.
struct RunningRule {
    first_line: Numbered,
    /// Its lines so far, without their comments.
    body: String,
    enclosure: Enclosure,
}

impl RunningRule {
    fn push(&mut self, text: &str) {
        let code = before_comment(text, &mut self.enclosure);
        if self.body.len() <= limits::RECORD_BYTES {
            self.body.extend([code, " "]);
        }
    }

    /// An empty line, a heading or a puzzle ends even an open rule, so that one slip loses no more.
    fn is_continued_by(&self, text: &str) -> bool {
        let is_end = text.is_empty()
            || GamePart::named(text).is_some()
            || after_heading(text).is_some()
            || !self.enclosure.is_quoted() && classic::takes(text.as_bytes());
        !is_end && (self.enclosure.is_open() || text.starts_with(['(', '"']))
    }
}

/// What a line would be taken for outside the section.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Resemblance {
    /// A puzzle or one of its rows.
    Grid,
    Border,
    /// A short row of digits, or a serial number.
    Number,
    /// A line such as `Author: Ann`, which may stand below a title.
    Author,
    Prose,
}

fn resemblance(line: &TextLine, context: &mut Context) -> Resemblance {
    if classic::takes(line.text.as_bytes())
        || picture::is_top_row(line, &context.hints)
        || matches!(classify::role(line, context), LineRole::NoResult(_))
    {
        return Resemblance::Grid;
    }
    match classify::content(line, context) {
        LineContent::Drawing(Drawing::Row(row)) if row.is_filler => Resemblance::Border,
        LineContent::Drawing(Drawing::Row(row)) if row.could_be_caption() => Resemblance::Number,
        LineContent::Drawing(Drawing::Border(_)) => Resemblance::Border,
        LineContent::Drawing(Drawing::Row(_)) | LineContent::Puzzle(_) => Resemblance::Grid,
        LineContent::Prose => Resemblance::Prose,
    }
}

/// What follows `[Rules]` on `line`, if it is such a heading.
pub(super) fn after_heading(line: &str) -> Option<&str> {
    let (name, rest) = line.strip_prefix('[')?.split_once(']')?;
    let is_heading = ["rules", "rule"].iter().any(|own| name.trim().eq_ignore_ascii_case(own));
    is_heading.then(|| rest.trim_start_matches(':'))
}

impl RuleLines {
    /// Takes the next line, unless the section ended before it.
    ///
    /// `text` is `raw` without the tags of a forum or a page, which a rule in quotes must keep.
    pub fn take(&mut self, number: u64, raw: &str, text: &str, context: &mut Context) -> bool {
        if let Some(running) = &mut self.running {
            if !running.enclosure.is_quoted() && markup::is_comment(text.trim(), &context.hints) {
                return true;
            } else if running.is_continued_by(text.trim()) {
                running.push(if running.enclosure.is_quoted() || raw.contains('"') {
                    raw
                } else {
                    text
                });
                return true;
            }
            self.end_running();
        }
        if Rule::starts_enclosing(raw) {
            self.follows_empty_line = false;
            self.read_pending();
            self.read(number, if raw.contains('"') { raw } else { text });
            return true;
        }
        let body = without_comment(text);
        if text.trim().is_empty() {
            self.follows_empty_line = true;
            self.end_title();
            return true;
        }
        let hints = &context.hints;
        if markup::is_comment(text.trim(), hints)
            && !picture::is_top_row(&TextLine::new(number, text, hints), hints)
        {
            return true;
        }
        if GamePart::named(text.trim()).is_some() || after_heading(body).is_some() {
            self.end_title();
            return false;
        }
        let could_be_title = self.has_begun
            && self.follows_empty_line
            && !body.starts_with(char::is_lowercase)
            && !names_cell(body);
        let resemblance = if self.has_begun && Setting::parse(text).is_some()
            || Setting::after_cells(text).is_some()
        {
            Resemblance::Grid
        } else if (could_be_title || !self.pending.is_empty())
            && name::labelled_author(text).is_some()
        {
            Resemblance::Author
        } else if is_worded_as_rule(body) {
            Resemblance::Prose
        } else {
            resemblance(&TextLine::new(number, text, &context.hints), context)
        };
        self.follows_empty_line = false;
        match resemblance {
            Resemblance::Grid => return false,
            Resemblance::Prose => self.read_pending(),
            Resemblance::Border | Resemblance::Number | Resemblance::Author => {}
        }
        if resemblance == Resemblance::Prose && !could_be_title {
            self.read(number, text);
        } else if self.pending.len() < MAX_PENDING {
            self.pending.push(((number, text.to_owned()), resemblance));
        } else {
            return false;
        }
        true
    }

    /// Reads a line that must be a rule, or be empty.
    pub fn read(&mut self, number: u64, text: &str) {
        let body = without_comment(text);
        if body.is_empty() {
            return;
        }
        self.end_running();
        self.has_begun = true;
        if Rule::starts_enclosing(body) {
            let (first_line, enclosure) = ((number, text.to_owned()), Enclosure::default());
            self.running
                .insert(RunningRule { first_line, body: String::new(), enclosure })
                .push(text);
        } else {
            self.parse(number, text, body);
        }
    }

    fn end_running(&mut self) {
        let Some(RunningRule { first_line: (number, text), body, .. }) = self.running.take() else {
            return;
        };
        if body.len() > limits::RECORD_BYTES {
            let cause = format!("a rule may have {} bytes at most", limits::RECORD_BYTES);
            self.fault.get_or_insert(error_at(number, &text, cause));
        } else {
            self.parse(number, &text, &body);
        }
    }

    /// Reads the rule `body`, which starts on the line `text`.
    fn parse(&mut self, number: u64, text: &str, body: &str) {
        match body.parse() {
            Ok(rule) => {
                self.rules.push(rule);
                self.lines.push((number, text.to_owned()));
            }
            Err(_) if self.fault.is_some() => {}
            Err(error) => {
                let fault = error_at(number, text, error.to_string());
                let could_be_title = body.starts_with(char::is_uppercase) && !names_cell(body);
                let remedy = "if this line starts the next puzzle, put [Puzzle] above it";
                self.fault = Some(if could_be_title { fault.with_remedy(remedy) } else { fault });
            }
        }
    }

    /// A rule has come, so the pending lines were no part of a grid.
    fn read_pending(&mut self) {
        for ((number, text), resemblance) in mem::take(&mut self.pending) {
            if resemblance != Resemblance::Border {
                self.read(number, &text);
            }
        }
    }

    /// A line that no grid follows at once is no title.
    pub fn end_title(&mut self) {
        if let [(_, Resemblance::Prose)] | [(_, Resemblance::Prose), (_, Resemblance::Border)] =
            self.pending[..]
        {
            self.read_pending();
        }
    }

    /// The pending lines, now that they belong to the next puzzle.
    pub fn take_pending(&mut self) -> Vec<Numbered> {
        self.end_running();
        let lines: Vec<_> = self.pending.drain(..).map(|(line, _)| line).collect();
        if let Some((number, text)) = lines.first()
            && could_be_rule(without_comment(text))
        {
            let cause = "this could be a rule of the puzzle above, or the title of the one below";
            let remedy = "put an empty line below a rule, or [Puzzle] above a title";
            self.fault.get_or_insert(error_at(*number, text, cause).with_remedy(remedy));
        }
        lines
    }

    /// Whether the lines so far look like a whole section, which ends in an empty line.
    pub fn look_whole(&self) -> bool {
        self.has_begun
            && self.follows_empty_line
            && self.pending.is_empty()
            && self.running.is_none()
    }

    /// Drops the rules so far, once they have been used.
    pub fn forget_rules(&mut self) {
        (self.rules, self.lines, self.fault) = (Vec::new(), Vec::new(), None);
    }

    pub fn rules(&self) -> Result<&[Rule], Box<ParseError>> {
        self.fault.clone().map_or(Ok(&self.rules), Err)
    }

    pub fn regions_size(&self) -> Option<usize> {
        self.rules.iter().find_map(Rule::grid_size)
    }

    /// The first line that was meant as a rule.
    pub fn first_line(&self) -> Option<u64> {
        let good = self.lines.first().map(|&(number, _)| number);
        good.into_iter().chain(self.fault.as_ref().map(|fault| fault.line)).min()
    }

    /// The error for one of these rules that does not fit the grid, or else for the `heading`.
    pub fn misfit_error(&self, misfit: UnfitRule, heading: &Numbered) -> Box<ParseError> {
        let (number, text) = misfit.position.map_or(heading, |position| &self.lines[position]);
        error_at(*number, text, misfit.cause)
    }
}

/// Whether `body` is a rule, or a branch that has been parted from its `any-of` or `all-of`.
fn could_be_rule(body: &str) -> bool {
    match body.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        // A title such as `(diagonals)` names no place.
        Some(branch) => {
            branch.parse::<Rule>().is_ok_and(|it| !it.cells().is_empty() || it.line().is_some())
        }
        None => body.parse::<Rule>().is_ok(),
    }
}

/// An error that points at the start of `text`.
fn error_at(number: u64, text: &str, cause: impl Into<String>) -> Box<ParseError> {
    let margin = text.chars().take_while(|character| character.is_whitespace()).count();
    ParseError::new(number, margin + 1, cause, text)
}

fn without_comment(text: &str) -> &str {
    before_comment(text, &mut Enclosure::default())
}

/// The part of a line that is no comment, over which `enclosure` passes. Quotes hide a comment's sign.
fn before_comment<'a>(text: &'a str, enclosure: &mut Enclosure) -> &'a str {
    for (at, character) in text.char_indices() {
        let is_sign = |sign| text[at + 1..].starts_with(sign);
        if matches!(character, ' ' | '\t')
            && !enclosure.is_quoted()
            && ["#", "//", "%"].into_iter().any(is_sign)
        {
            return text[..at].trim();
        }
        enclosure.pass(character);
    }
    text.trim()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ':' | ';')
}

fn names_cell(text: &str) -> bool {
    text.split(|it| is_separator(it) || it == '-').any(|word| Cell::parse(word).is_some())
}

/// Whether `text` is a name with arguments. The forgiving reader would take many a misspelt rule,
/// such as `regoins 1112...`, for a row or for a labelled puzzle.
fn is_worded_as_rule(text: &str) -> bool {
    let name = text.split(is_separator).next().unwrap_or(text);
    let is_word = |part: &str| !part.is_empty() && part.chars().all(char::is_alphabetic);
    let is_name = name.len() >= 3 && name.split('-').all(is_word) && name != name.to_uppercase();
    let has_arguments = text[name.len()..].starts_with(char::is_whitespace);
    // No rule has the blanks of a grid.
    !text.contains("..")
        && (is_name && has_arguments
            || names_cell(text)
            || Rule::names().any(|known| known.eq_ignore_ascii_case(name)))
}
