//! The fields of a proof, and their fit to its grid. Fields that are not checked are skipped.

use std::borrow::Cow;

use serde::Deserialize;

use crate::grid::{
    Candidate, Cell, Digit, DigitSet, Geometry, Grid, House, HouseKind, Item, Marks, Puzzle, Rule,
    Rules, Shape, Symbols,
};
use crate::proof::{Claim, LATEST_VERSION, Proof, StatedStep, version_for};
use crate::read::ParseError;
use crate::read::excerpt::Excerpt;
use crate::step::Technique;

/// Why a value does not fit.
type Misfit = String;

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
    #[serde(borrow)]
    placements: Vec<PartFields<'a>>,
    eliminations: Vec<PartFields<'a>>,
    premises: Vec<PartFields<'a>>,
    #[serde(default)]
    pattern: Vec<PartFields<'a>>,
}

/// A cell, a candidate or a premise.
#[derive(Deserialize)]
struct PartFields<'a> {
    row: Option<u32>,
    column: Option<u32>,
    digit: Option<u32>,
    #[serde(borrow)]
    house: Option<KindName<'a>>,
    number: Option<u32>,
}

/// A kind of house. Within an `Option`, only a type of its own lets the text be borrowed.
#[derive(Deserialize)]
struct KindName<'a>(#[serde(borrow)] Cow<'a, str>);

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

impl ProofFields<'_> {
    fn fit(self, line: u64) -> Result<Proof, Misfit> {
        let blank = blank_puzzle(self.shape, &self.rules.unwrap_or_default())?;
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
        let steps = (1..).zip(&self.steps).map(|(number, step)| {
            step.fit(shape, blank.geometry()).map_err(|misfit| format!("step {number}: {misfit}"))
        });
        Ok(Proof {
            name: self.name,
            line: Some(line),
            puzzle,
            start,
            steps: steps.collect::<Result<_, _>>()?,
            claim: in_field("status", claim(&self.status))?,
            solution: self.solution.map(|line| grid("solution", &line)).transpose()?,
            remaining: self.remaining.map(|lists| marks("remaining", lists)).transpose()?,
            symbols,
        })
    }
}

impl StepFields<'_> {
    fn fit(&self, shape: Shape, geometry: &Geometry) -> Result<StatedStep, Misfit> {
        fn all<T>(
            field: &str,
            parts: &[PartFields],
            fit: impl Fn(&PartFields) -> Result<T, Misfit>,
        ) -> Result<Vec<T>, Misfit> {
            in_field(field, parts.iter().map(fit).collect())
        }
        Ok(StatedStep {
            technique: Technique::ALL.iter().copied().find(|known| known.name() == self.technique),
            placements: all("placements", &self.placements, |part| part.candidate(shape))?,
            eliminations: all("eliminations", &self.eliminations, |part| part.candidate(shape))?,
            premises: all("premises", &self.premises, |part| part.item(shape, geometry))?,
            pattern: all("pattern", &self.pattern, |part| part.cell(shape))?,
        })
    }
}

impl PartFields<'_> {
    fn cell(&self, shape: Shape) -> Result<Cell, Misfit> {
        Ok(Cell::new(index("row", self.row, shape)?, index("column", self.column, shape)?))
    }

    fn digit(&self, shape: Shape) -> Result<Digit, Misfit> {
        index("digit", self.digit, shape).map(Digit::from_index)
    }

    fn candidate(&self, shape: Shape) -> Result<Candidate, Misfit> {
        Ok(Candidate::new(self.cell(shape)?, self.digit(shape)?))
    }

    fn item(&self, shape: Shape, geometry: &Geometry) -> Result<Item, Misfit> {
        let Some(KindName(name)) = &self.house else { return self.cell(shape).map(Item::Cell) };
        let kind = HouseKind::ALL.into_iter().find(|kind| kind.name() == name);
        let kind = kind.ok_or_else(|| format!("{name:?} is not a kind of house"))?;
        let number = self.number.ok_or("`number` is missing")?;
        let index = number.checked_sub(1).and_then(|index| u8::try_from(index).ok());
        match index.map(|index| House::new(kind, index.into())) {
            Some(house) if geometry.has(house) => Ok(Item::House(house, self.digit(shape)?)),
            _ => Err(format!("the puzzle has no {kind} {number}")),
        }
    }
}

/// The grid of the proof with its rules, and with no givens yet.
fn blank_puzzle([rows, columns]: [usize; 2], rules: &[String]) -> Result<Puzzle, Misfit> {
    let rules: Vec<Rule> = in_field("rules", rules.iter().map(|rule| rule.parse()).collect())?;
    let is_jigsaw = rules.iter().any(|rule| rule.grid_size().is_some());
    let shape = match Shape::without_boxes(columns) {
        Some(shape) if is_jigsaw && rows == 1 => shape,
        _ => in_field("box", Shape::new(rows, columns))?,
    };
    let rules = in_field("rules", Rules::new(shape, rules))?;
    in_field("rules", Puzzle::from(Grid::empty(shape)).with_rules(rules))
}

fn in_field<T>(field: &str, result: Result<T, impl ToString>) -> Result<T, Misfit> {
    result.map_err(|misfit| format!("`{field}`: {}", misfit.to_string()))
}

/// The position, from 0, of a row, column or digit.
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
