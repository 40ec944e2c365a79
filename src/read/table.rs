//! A table of puzzles, in whichever container: headings, and then a puzzle in each row of fields.

use std::iter;

use super::beside::{self, FieldReader};
use super::excerpt::Excerpt;
use super::field::{self, FieldRole};
use super::scan::likeness::looks_like_puzzle;
use super::scan::line::is_blank;
use super::value::Value;
use super::variant::{self, Variant};
use super::{Context, Hints, ParseError, Parsed, StatedBoard};
use crate::puzzle::record::{PlayerState, Record};

/// What the columns of a table hold.
pub(super) struct Columns {
    pub count: usize,
    pub puzzle: usize,
    pub name: Option<usize>,
    pub solution: Option<usize>,
    /// The columns in which a later row may have something unread.
    pub unknown: Vec<usize>,
    /// The columns that may state rules, with their headings.
    pub rules: Vec<(usize, String)>,
    pub read_field: FieldReader,
    /// Whether the first row has neither a game under way nor anything unread.
    pub is_plain: bool,
    headings: Vec<String>,
}

impl Columns {
    /// The columns under `headings`, if the puzzles have one. Unless `is_surely_table`, the
    /// `first_row` must have a puzzle in it.
    pub fn find(
        headings: &[String],
        first_row: &[String],
        is_surely_table: bool,
        hints: &Hints,
        read_field: FieldReader,
    ) -> Option<Self> {
        let text = |column: usize| first_row.get(column).map_or("", String::as_str);
        let headings = Vec::from_iter(headings.iter().map(|heading| heading.trim().to_owned()));
        let numbered = headings.iter().cloned().enumerate();
        let roles = Vec::from_iter(numbered.clone().map(|(column, heading)| {
            field::role(&heading, &Value::String(text(column).to_owned()), hints)
        }));
        let roles = &roles;
        let columns = |wanted| (0..roles.len()).filter(move |&column| roles[column] == wanted);
        let unsolved =
            Vec::from_iter(columns(FieldRole::OtherGrid).filter(|&at| text(at).contains(is_blank)));
        let puzzle = columns(FieldRole::Puzzle)
            .find(|&column| looks_like_puzzle(text(column), hints))
            .or(columns(FieldRole::NamedGrid).next())
            .or(unsolved.first().copied().filter(|_| unsolved.len() == 1))
            .or(columns(FieldRole::Puzzle).next().filter(|_| is_surely_table))?;
        let is_plain = numbered.clone().all(|(column, heading)| {
            let value = Value::String(text(column).to_owned());
            let is_full = roles[column] == FieldRole::OtherGrid && !text(column).contains(is_blank);
            !is_placed(&heading)
                && (column == puzzle
                    || is_full
                    || !beside::could_be_rule(&heading, &value, true, hints))
        });
        // Only the general way reads a range of digits.
        let is_plain = is_plain && !headings.iter().any(|heading| heading == "digits");
        let rules = numbered.filter(|(_, heading)| variant::could_concern(heading)).collect();
        let name = columns(FieldRole::Name).next();
        let solution = columns(FieldRole::Solution).next();
        let unknown = columns(FieldRole::Other)
            .filter(|&column| column != puzzle && !beside::is_accounted_for(&headings[column]))
            .collect();
        Some(Self {
            count: roles.len(),
            puzzle,
            name,
            solution,
            unknown,
            rules,
            read_field,
            is_plain,
            headings,
        })
    }

    /// Whether `field` may stand for a rule. Most are a figure or a word, and need no closer look.
    pub fn is_unread(&self, column: usize, field: &str, hints: &Hints) -> bool {
        const LONGEST_PLAIN: usize = 32;
        let is_plain = field.bytes().all(|byte| matches!(byte, b'-'..=b':'))
            || field.bytes().all(|byte| byte.is_ascii_alphabetic());
        (!is_plain || field.len() > LONGEST_PLAIN)
            && beside::could_be_rule(&self.headings[column], &Value::of_text(field), true, hints)
    }

    /// Adds to `record` what the other `fields` of its row hold.
    fn annotate(
        &self,
        record: &mut Record,
        fields: &[String],
        context: &mut Context,
    ) -> Result<(), &'static str> {
        record.call_puzzle();
        record.set_name(self.name.and_then(|column| name(&fields[column])));
        for (column, (heading, field)) in self.headings.iter().zip(fields).enumerate() {
            let value = Value::String(field.clone());
            if is_placed(heading) && !context.is_scored(heading) && !field.trim().is_empty() {
                let placed = beside::grid_like(record, &value, self.read_field, context);
                let placed = placed.ok_or("`placed` is not a grid like the puzzle")?;
                record.set_player_state(PlayerState { placed, marks: None });
            } else if column != self.puzzle {
                beside::add(record, heading, &value, self.read_field, context);
            }
        }
        Ok(())
    }

    /// The record in `fields`, which were cut from the text `row` at the start of `excerpt`.
    pub fn read(
        &self,
        fields: &[String],
        row: &str,
        mut excerpt: Excerpt,
        context: &mut Context,
    ) -> Parsed {
        let mut variant = Variant::default();
        for (column, heading) in &self.rules {
            variant.note(heading, fields.get(*column).map_or("", String::as_str));
        }
        let entry = if fields.len() == self.count {
            let field = &fields[self.puzzle];
            let regions_size = variant.regions_size().or(context.hints.regions_size);
            let hints = Hints { regions_size, ..context.hints.clone() };
            let text = |name: &str| {
                Some(fields[self.headings.iter().position(|heading| heading == name)?].clone())
            };
            let hints = match StatedBoard::of_fields(&variant, field, &text) {
                StatedBoard { layout: None, digits: None, .. } => Ok(hints),
                board => board.added_to(&hints),
            };
            let entry = hints.map_err(|cause| ParseError::new(1, 1, cause, "")).and_then(|hints| {
                context.with_hints(hints, |context| (self.read_field)(field, context))
            });
            excerpt.locate(field, entry).and_then(|mut record| {
                self.annotate(&mut record, fields, context)
                    .map_err(|cause| excerpt.error(cause))?;
                Ok(record)
            })
        } else {
            // The columns have slipped, so a full grid could be the solution, and any field a rule.
            let has_rules = !self.rules.is_empty() && fields.iter().any(|it| could_be_rule(it));
            match (self.read_field)(row, context) {
                Ok(record) if record.puzzle.givens().digits().contains(&None) && !has_rules => {
                    excerpt.adopt(Ok(record))
                }
                _ => {
                    let (expected, found) = (self.count, fields.len());
                    Err(excerpt.error(format!(
                        "the header has {expected} fields, but this row has {found}"
                    )))
                }
            }
        };
        let mut entry = variant.apply(entry, context);
        self.keep(&mut entry, fields, context);
        entry
    }

    pub fn keep(&self, entry: &mut Parsed, fields: &[String], context: &Context) {
        let headings =
            self.headings.iter().map(String::as_str).chain(iter::repeat("beyond the header"));
        context.keep(entry, &mut headings.zip(fields.iter().cloned()));
    }
}

fn is_placed(heading: &str) -> bool {
    heading.eq_ignore_ascii_case("placed")
}

fn could_be_rule(field: &str) -> bool {
    let mut variant = Variant::default();
    variant.note("type", field);
    variant.note("layout", field);
    !variant.is_plain()
}

/// The name in a field of the column of names.
pub(super) fn name(field: &str) -> Option<String> {
    Some(unguarded(field).trim()).filter(|name| !name.is_empty()).map(str::to_owned)
}

/// `field` without the quote that keeps a spreadsheet from taking it for a formula.
pub(super) fn unguarded(field: &str) -> &str {
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    field.strip_prefix('\'').filter(is_formula).unwrap_or(field)
}
