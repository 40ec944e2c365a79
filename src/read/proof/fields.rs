//! The fields of a proof, and their fit to its grid. Prose is skipped.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::steps::{Fitted, ProofBoard, ReadStep, all, in_field};
use crate::base::limits;
use crate::grid::{DigitSet, Grid, Marks, Shape, Symbols};
use crate::proof::format::{MistakeFields, PartFields};
use crate::proof::{LATEST_VERSION, Proof, version_for};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::read::excerpt::Excerpt;
use crate::read::value::Value;
use crate::read::variant::{self, Variant};
use crate::read::{ParseError, parse_digits};

/// Enough to tell a proof that this release can read, whatever else the object holds.
#[derive(Deserialize)]
struct VersionField {
    version: Option<u64>,
}

#[derive(Deserialize)]
struct ProofFields<'a> {
    version: u64,
    status: String,
    name: Option<String>,
    #[serde(rename = "box")]
    shape: [usize; 2],
    layout: Option<String>,
    digits: Option<String>,
    symbols: Option<String>,
    puzzle: String,
    rules: Option<Vec<String>>,
    placed: Option<String>,
    candidates: Option<Vec<Box<[u8]>>>,
    #[serde(borrow)]
    steps: Vec<ReadStep<'a>>,
    solution: Option<String>,
    remaining: Option<Vec<Box<[u8]>>>,
    mistakes: Option<Vec<MistakeFields<IgnoredAny>>>,
    typos: Option<Vec<PartFields>>,
}

pub(super) fn proof(json: &str, excerpt: &mut Excerpt) -> Result<Proof, Box<ParseError>> {
    let fields = serde_json::from_str::<ProofFields>(json);
    let version = match &fields {
        Ok(fields) => Some(fields.version),
        Err(_) => match serde_json::from_str(json) {
            Ok(VersionField { version }) => version,
            Err(error) => return Err(excerpt.json_error(&error)),
        },
    };
    let Some(version) = version else {
        let error = excerpt.error("this is not a proof: it has no `version`");
        return Err(error.with_remedy("make one with `xsolve explain --format json`"));
    };
    if !(1..=LATEST_VERSION).contains(&version) {
        let error = excerpt.error(format!(
            "the proof is of version {version}, and this xsolve reads 1 to {LATEST_VERSION}"
        ));
        return Err(error.with_remedy("use the xsolve that wrote it, or a later one"));
    }
    match fields {
        Ok(fields) => fields.fit(excerpt.line()).map_err(|misfit| excerpt.error(misfit)),
        Err(error) => {
            let mut error = excerpt.json_error(&error);
            error.cause += &format!(", in a proof of version {version}");
            Err(error)
        }
    }
}

/// The name of the field in `text`, if it names rules and is not the proof's own `rules`.
pub(super) fn foreign_rules(text: &str) -> Option<String> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let name = strings.next()?.ok()?;
    let value = text[strings.byte_offset()..].trim_start().strip_prefix(':')?;
    if matches!(&*name, "rules" | "layout" | "digits" | "steps" | "name" | "source") {
        return None;
    }
    // No puzzle's rules are so long, and parsed they could fill the memory.
    if value.len() > limits::RECORD_BYTES {
        return variant::could_concern(&name).then_some(name);
    }
    let value: Value = serde_json::from_str(value).ok()?;
    let mut variant = Variant::default();
    variant.note_value(&name, &value);
    variant.note_within(&name, &value);
    (!variant.is_plain()).then_some(name)
}

impl ProofFields<'_> {
    fn fit(self, line: u64) -> Fitted<Proof> {
        let setting = self.setting()?;
        let (blank, shape) = (&setting.blank, setting.blank.shape());
        if self.version < version_for(blank) {
            return Err(match shape.is_plain() {
                true => format!("`rules`: a proof of version {} has none", self.version),
                false => {
                    format!("a proof of version {} cannot hold {}", self.version, shape.in_words())
                }
            });
        }
        let symbols = self.symbols.map_or(Ok(Symbols::of_values(shape)), |it| symbols(&it, shape));
        let symbols = in_field("symbols", symbols)?;
        let grid = |field, line: &str| in_field(field, grid(line, shape, &symbols));
        let marks = |field, lists: Vec<_>| in_field(field, marks(&lists, shape));

        let givens = grid("puzzle", &self.puzzle)?;
        let candidates = self.candidates.map(|lists| marks("candidates", lists)).transpose()?;
        let limited = |filled| match &candidates {
            Some(candidates) => blank.limited_to(filled, candidates),
            None => blank.with_givens(filled),
        };
        let (start, puzzle) = match self.placed.map(|line| grid("placed", &line)).transpose()? {
            None => (limited(givens.clone()), limited(givens)),
            Some(placed) => match givens.filled().find(|it| placed[it.cell] != Some(it.digit)) {
                Some(lost) => return Err(format!("`placed` lacks the given in {}", lost.cell)),
                None => (limited(placed), blank.with_givens(givens.clone())),
            },
        };
        // Each step but a contradiction takes a candidate.
        if self.steps.len() > shape.cell_count() * shape.digit_count() + 1 {
            return Err("there are more steps than the grid has candidates".to_owned());
        }
        let steps = (1..).zip(self.steps).map(|(number, step)| {
            setting.step(step).map_err(|misfit| format!("step {number}: {misfit}"))
        });
        let mistakes = self.mistakes.map(|list| all("mistakes", &list, |it| setting.mistake(it)));
        let typos = self.typos.map(|list| setting.candidates("typos", &list));
        let unknown_status =
            |_| format!("`status`: {:?} is not a status of `explain`", self.status);
        Ok(Proof {
            name: self.name,
            line: Some(line),
            puzzle,
            start,
            steps: steps.collect::<Result<_, _>>()?,
            claim: self.status.parse().map_err(unknown_status)?,
            solution: self.solution.map(|line| grid("solution", &line)).transpose()?,
            remaining: self.remaining.map(|lists| marks("remaining", lists)).transpose()?,
            mistakes: mistakes.transpose()?,
            typos: typos.transpose()?,
            symbols,
        })
    }

    fn setting(&self) -> Fitted<ProofBoard> {
        let rules = self.rules.as_deref().unwrap_or_default();
        if rules.iter().map(String::len).sum::<usize>() > limits::RECORD_BYTES {
            return Err("`rules`: they are longer than a puzzle's can be".to_owned());
        }
        let rules: Vec<Rule> = in_field("rules", rules.iter().map(|rule| rule.parse()).collect())?;
        let shape = self.board(rules.iter().any(|rule| rule.grid_size().is_some()))?;
        let kept = in_field("rules", Rules::new(shape, rules.clone()))?;
        let blank = in_field("rules", Puzzle::from(Grid::empty(shape)).with_rules(kept))?;
        Ok(ProofBoard::new(blank, &rules))
    }

    /// The shape that `box`, `layout` and `digits` state.
    fn board(&self, is_jigsaw: bool) -> Fitted<Shape> {
        let [rows, columns] = self.shape;
        let digits = self.digits.as_deref().map(|text| {
            parse_digits(text)
                .map_err(|_| format!("`digits`: expected a range such as 0-8, but found {text:?}"))
        });
        let digits = digits.transpose()?;
        if let Some(layout) = &self.layout {
            let board = in_field("layout", Shape::with_layout(layout, digits, None))?;
            return match [board.box_rows(), board.box_columns()] == self.shape {
                true => Ok(board),
                false => Err(format!("`layout`: no {layout:?} has boxes of {rows}x{columns}")),
            };
        }
        let grid = match Shape::without_boxes(columns) {
            Some(shape) if is_jigsaw && rows == 1 => shape,
            _ => in_field("box", Shape::new(rows, columns))?,
        };
        let Some(text) = &self.digits else { return Ok(grid) };
        (grid.with_digits_from_zero().filter(|it| digits == Some(0..=it.highest_value())))
            .ok_or_else(|| format!("`digits`: {} cannot have {text:?}", grid.in_words()))
    }
}

fn symbols(list: &str, shape: Shape) -> Fitted<Symbols> {
    let values = Symbols::of_values(shape);
    match Symbols::of_any_count(list) {
        // Digits from 0 may be too few for any other list.
        _ if values.list().as_deref() == Some(list) => Ok(values),
        Ok(symbols) if symbols.characters().len() == shape.digit_count() => Ok(symbols),
        Ok(_) => Err(format!("boxes of {shape} need {} symbols", shape.digit_count())),
        Err(error) => Err(error.to_string()),
    }
}

/// Reads exactly what [`Symbols::line`] writes. The readers of puzzles guess, and this must not.
fn grid(line: &str, shape: Shape, symbols: &Symbols) -> Fitted<Grid> {
    let mut cells: Vec<_> = match symbols.width(shape) {
        1 => line.split_inclusive(|_| true).collect(),
        _ if shape.is_single_grid() => line.split(' ').collect(),
        _ => line.split([' ', '/']).filter(|cell| !cell.is_empty()).collect(),
    };
    if !shape.is_single_grid() {
        cells.retain(|cell| !matches!(*cell, "/" | "#"));
    }
    let number = |cell: &str| match symbols.characters() {
        _ if cell == "." => Some(0),
        [] => cell.parse().ok(),
        list => (1..).zip(list).find(|it| cell.starts_with(*it.1)).unzip().0,
    };
    let numbers: Option<Vec<u8>> = cells.into_iter().map(number).collect();
    (numbers.and_then(|numbers| Grid::from_numbers(shape, &numbers)))
        .filter(|grid| shape.is_single_grid() || symbols.line(grid) == line)
        .ok_or_else(|| format!("expected {} cells, each a digit or `.`", shape.cell_count()))
}

fn marks(lists: &[Box<[u8]>], shape: Shape) -> Fitted<Marks> {
    let set =
        |list: &[u8]| list.iter().map(|&number| shape.digit_of_value(number.into())).collect();
    match lists.iter().map(|list| set(list)).collect::<Option<Vec<DigitSet>>>() {
        Some(sets) if sets.len() == shape.cell_count() => {
            Ok(Marks::from_fn(shape, |cell| sets[shape.cell_index(cell)]))
        }
        _ => Err(format!("expected {} lists of digits, one for each cell", shape.cell_count())),
    }
}
