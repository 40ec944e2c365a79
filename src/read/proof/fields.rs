//! The fields of a proof, and their fit to its grid. Fields that are not checked are skipped.

use std::borrow::Cow;

use serde::Deserialize;

use crate::grid::{
    Candidate, Cell, Digit, DigitSet, Grid, House, HouseKind, Item, Marks, Puzzle, Shape, Symbols,
};
use crate::proof::{Claim, Proof, StatedStep, VERSION};
use crate::read::ParseError;
use crate::read::excerpt::Excerpt;
use crate::step::Technique;

/// Why a value does not fit.
type Misfit = String;

/// Enough to tell a proof that this release can read, whatever else the object holds.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
}

#[derive(Deserialize)]
struct Fields<'a> {
    version: u64,
    status: String,
    name: Option<String>,
    #[serde(rename = "box")]
    shape: [usize; 2],
    symbols: Option<String>,
    puzzle: String,
    placed: Option<String>,
    candidates: Option<Vec<Vec<usize>>>,
    #[serde(borrow)]
    steps: Vec<StepFields<'a>>,
    solution: Option<String>,
    remaining: Option<Vec<Vec<usize>>>,
}

#[derive(Deserialize)]
struct StepFields<'a> {
    #[serde(borrow)]
    technique: Cow<'a, str>,
    placements: Vec<Part>,
    eliminations: Vec<Part>,
    premises: Vec<Part>,
    #[serde(default)]
    pattern: Vec<Part>,
}

/// A cell, a candidate or a premise.
#[derive(Deserialize)]
struct Part {
    row: Option<u32>,
    column: Option<u32>,
    digit: Option<u32>,
    house: Option<Kind>,
    number: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Row,
    Column,
    Box,
}

pub(super) fn proof(json: &str, excerpt: &mut Excerpt) -> Result<Proof, Box<ParseError>> {
    let (version, syntax_error) = match serde_json::from_str::<Fields>(json) {
        Ok(fields) if fields.version == VERSION => {
            return fields.fit().map_err(|misfit| excerpt.error(misfit));
        }
        Ok(fields) => (Ok(Some(fields.version)), None),
        Err(error) => (serde_json::from_str(json).map(|Header { version }| version), Some(error)),
    };
    Err(match (version, syntax_error) {
        (Ok(None), _) => excerpt
            .error("this is not a proof: it has no `version`")
            .with_remedy("make one with `xsolve explain --format json`"),
        (Ok(Some(VERSION)), Some(error)) | (Err(error), _) => excerpt.json_error(&error),
        (Ok(Some(version)), _) => excerpt
            .error(format!("the proof is of version {version}, and this xsolve reads {VERSION}"))
            .with_remedy("use the xsolve that wrote it, or a later one"),
    })
}

impl Fields<'_> {
    fn fit(self) -> Result<Proof, Misfit> {
        let shape = within("box", Shape::new(self.shape[0], self.shape[1]))?;
        let symbols = self.symbols.map_or(Ok(Symbols::NUMBERS), |list| symbols(&list, shape));
        let symbols = within("symbols", symbols)?;
        let grid = |field, line: &str| within(field, grid(line, shape, &symbols));
        let marks = |field, lists: Vec<_>| within(field, marks(&lists, shape));

        let givens = grid("puzzle", &self.puzzle)?;
        let candidates = self.candidates.map(|lists| marks("candidates", lists)).transpose()?;
        let limited = |filled| match &candidates {
            Some(candidates) => Puzzle::limited(filled, candidates),
            None => Puzzle::from(filled),
        };
        let (start, puzzle) = match self.placed.map(|line| grid("placed", &line)).transpose()? {
            None => (limited(givens.clone()), limited(givens)),
            Some(placed) => match givens.filled().find(|it| placed[it.cell] != Some(it.digit)) {
                Some(lost) => return Err(format!("`placed` lacks the given in {}", lost.cell)),
                None => (limited(placed), givens.clone().into()),
            },
        };
        let steps = (1..).zip(&self.steps).map(|(number, step)| {
            step.fit(shape).map_err(|misfit| format!("step {number}: {misfit}"))
        });
        Ok(Proof {
            name: self.name,
            puzzle,
            start,
            steps: steps.collect::<Result<_, _>>()?,
            claim: within("status", claim(&self.status))?,
            solution: self.solution.map(|line| grid("solution", &line)).transpose()?,
            remaining: self.remaining.map(|lists| marks("remaining", lists)).transpose()?,
            symbols,
        })
    }
}

impl StepFields<'_> {
    fn fit(&self, shape: Shape) -> Result<StatedStep, Misfit> {
        fn all<T>(
            field: &str,
            parts: &[Part],
            fit: impl Fn(&Part) -> Result<T, Misfit>,
        ) -> Result<Vec<T>, Misfit> {
            within(field, parts.iter().map(fit).collect())
        }
        Ok(StatedStep {
            technique: Technique::ALL.iter().copied().find(|known| known.name() == self.technique),
            placements: all("placements", &self.placements, |part| part.candidate(shape))?,
            eliminations: all("eliminations", &self.eliminations, |part| part.candidate(shape))?,
            premises: all("premises", &self.premises, |part| part.item(shape))?,
            pattern: all("pattern", &self.pattern, |part| part.cell(shape))?,
        })
    }
}

impl Part {
    fn cell(&self, shape: Shape) -> Result<Cell, Misfit> {
        Ok(Cell::new(index("row", self.row, shape)?, index("column", self.column, shape)?))
    }

    fn digit(&self, shape: Shape) -> Result<Digit, Misfit> {
        index("digit", self.digit, shape).map(Digit::from_index)
    }

    fn candidate(&self, shape: Shape) -> Result<Candidate, Misfit> {
        Ok(Candidate::new(self.cell(shape)?, self.digit(shape)?))
    }

    fn item(&self, shape: Shape) -> Result<Item, Misfit> {
        let kind = match self.house {
            None => return self.cell(shape).map(Item::Cell),
            Some(Kind::Row) => HouseKind::Row,
            Some(Kind::Column) => HouseKind::Column,
            Some(Kind::Box) => HouseKind::Box,
        };
        Ok(Item::House(House::new(kind, index("number", self.number, shape)?), self.digit(shape)?))
    }
}

fn within<T>(field: &str, result: Result<T, impl ToString>) -> Result<T, Misfit> {
    result.map_err(|misfit| format!("`{field}`: {}", misfit.to_string()))
}

/// The position, from 0, of a row, column, house or digit.
fn index(field: &str, number: Option<u32>, shape: Shape) -> Result<usize, Misfit> {
    match number.map(|number| number as usize) {
        Some(number) if (1..=shape.size()).contains(&number) => Ok(number - 1),
        Some(number) => Err(format!("{field} {number} is not from 1 to {}", shape.size())),
        None => Err(format!("`{field}` is missing")),
    }
}

fn claim(status: &str) -> Result<Claim, Misfit> {
    Ok(match status {
        "partial" | "stuck" | "timeout" => Claim::Nothing,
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

fn marks(lists: &[Vec<usize>], shape: Shape) -> Result<Marks, Misfit> {
    let set = |list: &Vec<usize>| list.iter().map(|&number| shape.digit(number)).collect();
    match lists.iter().map(set).collect::<Option<Vec<DigitSet>>>() {
        Some(sets) if sets.len() == shape.cell_count() => {
            Ok(Marks::from_fn(shape, |cell| sets[shape.cell_index(cell)]))
        }
        _ => Err(format!("expected {} lists of digits, one for each cell", shape.cell_count())),
    }
}
