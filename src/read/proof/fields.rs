//! The fields of a proof, and their fit to its grid. Prose is skipped.

use serde::Deserialize;

use super::rules::Numbering;
use super::steps::{PartFields, StepFields, all};
use crate::base::limits;
use crate::grid::{DigitSet, Grid, Marks, Shape, Symbols};
use crate::proof::{Claim, LATEST_VERSION, Proof, StatedMistake, version_for};
use crate::puzzle::{Puzzle, Rule, Rules};
use crate::read::ParseError;
use crate::read::excerpt::Excerpt;
use crate::read::json::Value;
use crate::read::variant::{self, Variant};

/// Why a value does not fit.
pub(super) type Misfit = String;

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
    symbols: Option<String>,
    puzzle: String,
    rules: Option<Vec<String>>,
    placed: Option<String>,
    candidates: Option<Vec<Box<[u8]>>>,
    #[serde(borrow)]
    steps: Vec<StepFields<'a>>,
    solution: Option<String>,
    remaining: Option<Vec<Box<[u8]>>>,
    mistakes: Option<Vec<MistakeFields>>,
    typos: Option<Vec<PartFields>>,
}

#[derive(Deserialize)]
struct MistakeFields {
    row: Option<u8>,
    column: Option<u8>,
    digit: Option<u8>,
    kind: MistakeKind,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum MistakeKind {
    WrongDigit,
    MissingCandidate,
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
    if matches!(&*name, "rules" | "steps" | "name" | "source") {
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
    fn fit(self, line: u64) -> Result<Proof, Misfit> {
        let (blank, numbering) = blank_puzzle(self.shape, &self.rules.unwrap_or_default())?;
        let shape = blank.shape();
        if self.version < version_for(&blank) {
            return Err(format!("`rules`: a proof of version {} has none", self.version));
        }
        let symbols = self.symbols.map_or(Ok(Symbols::NUMBERS), |list| symbols(&list, shape));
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
        if self.steps.len() > shape.cell_count() * shape.size() + 1 {
            return Err("there are more steps than the grid has candidates".to_owned());
        }
        let steps = (1..).zip(self.steps).map(|(number, step)| {
            step.fit(&blank, &numbering).map_err(|misfit| format!("step {number}: {misfit}"))
        });
        let mistakes = self.mistakes.map(|list| all("mistakes", &list, |it| it.fit(shape)));
        let typos = self.typos.map(|list| all("typos", &list, |it| it.candidate(shape)));
        Ok(Proof {
            name: self.name,
            line: Some(line),
            puzzle,
            start,
            steps: steps.collect::<Result<_, _>>()?,
            claim: in_field("status", claim(&self.status))?,
            solution: self.solution.map(|line| grid("solution", &line)).transpose()?,
            remaining: self.remaining.map(|lists| marks("remaining", lists)).transpose()?,
            mistakes: mistakes.transpose()?,
            typos: typos.transpose()?,
            symbols,
        })
    }
}

impl MistakeFields {
    fn fit(&self, shape: Shape) -> Result<StatedMistake, Misfit> {
        let &Self { row, column, digit, .. } = self;
        let part = PartFields { row, column, digit, ..PartFields::default() };
        let digit = match (&self.kind, digit) {
            (MistakeKind::WrongDigit, _) => Some(part.digit(shape)?),
            (MistakeKind::MissingCandidate, None) => None,
            (MistakeKind::MissingCandidate, Some(_)) => {
                return Err("a `missing-candidate` has no `digit`".to_owned());
            }
        };
        Ok(StatedMistake { cell: part.cell(shape)?, digit })
    }
}

/// The grid of the proof with its rules, and with no givens yet, and the numbers of the rules.
fn blank_puzzle(
    [rows, columns]: [usize; 2],
    rules: &[String],
) -> Result<(Puzzle, Numbering), Misfit> {
    if rules.iter().map(String::len).sum::<usize>() > limits::RECORD_BYTES {
        return Err("`rules`: they are longer than a puzzle's can be".to_owned());
    }
    let rules: Vec<Rule> = in_field("rules", rules.iter().map(|rule| rule.parse()).collect())?;
    let is_jigsaw = rules.iter().any(|rule| rule.grid_size().is_some());
    let shape = match Shape::without_boxes(columns) {
        Some(shape) if is_jigsaw && rows == 1 => shape,
        _ => in_field("box", Shape::new(rows, columns))?,
    };
    let kept = in_field("rules", Rules::new(shape, rules.clone()))?;
    let numbering = Numbering::new(&rules, &kept);
    Ok((in_field("rules", Puzzle::from(Grid::empty(shape)).with_rules(kept))?, numbering))
}

pub(super) fn in_field<T>(field: &str, result: Result<T, impl ToString>) -> Result<T, Misfit> {
    result.map_err(|misfit| format!("`{field}`: {}", misfit.to_string()))
}

fn claim(status: &str) -> Result<Claim, Misfit> {
    Ok(match status {
        "partial" => Claim::Partial,
        "stuck" => Claim::Stuck,
        "timeout" => Claim::Timeout,
        "solved" => Claim::Solved,
        "no-solution" => Claim::NoSolution,
        "multiple" => Claim::Multiple,
        "mistake" => Claim::Mistake,
        _ => return Err(format!("{status:?} is not a status of `explain`")),
    })
}

fn symbols(list: &str, shape: Shape) -> Result<Symbols, Misfit> {
    match list.parse::<Symbols>() {
        Ok(symbols) if symbols.characters().len() == shape.size() => Ok(symbols),
        Ok(_) => Err(format!("boxes of {shape} need {} symbols", shape.size())),
        Err(error) => Err(error.to_string()),
    }
}

/// Reads exactly what [`Symbols::line`] writes. The readers of puzzles guess, and this must not.
fn grid(line: &str, shape: Shape, symbols: &Symbols) -> Result<Grid, Misfit> {
    let cells: Vec<_> = match symbols.width(shape) {
        1 => line.split_inclusive(|_| true).collect(),
        _ => line.split(' ').collect(),
    };
    let number = |cell: &str| match symbols.characters() {
        _ if cell == "." => Some(0),
        [] => cell.parse().ok(),
        list => (1..).zip(list).find(|it| cell.starts_with(*it.1)).unzip().0,
    };
    let numbers: Option<Vec<u8>> = cells.into_iter().map(number).collect();
    (numbers.and_then(|numbers| Grid::from_numbers(shape, &numbers)))
        .ok_or_else(|| format!("expected {} cells, each a digit or `.`", shape.cell_count()))
}

fn marks(lists: &[Box<[u8]>], shape: Shape) -> Result<Marks, Misfit> {
    let set = |list: &[u8]| list.iter().map(|&number| shape.digit(number.into())).collect();
    match lists.iter().map(|list| set(list)).collect::<Option<Vec<DigitSet>>>() {
        Some(sets) if sets.len() == shape.cell_count() => {
            Ok(Marks::from_fn(shape, |cell| sets[shape.cell_index(cell)]))
        }
        _ => Err(format!("expected {} lists of digits, one for each cell", shape.cell_count())),
    }
}
