//! The fields of a step, and their fit to the grid. They are kept small, as a proof has millions.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;

use super::fields::{Misfit, in_field};
use super::rules::{BalanceFields, Numbering, position};
use crate::grid::{Candidate, Cell, Digit, House, HouseKind, Item, Shape};
use crate::logic::step::{SetFact, Technique};
use crate::proof::{LineBasis, Source, StatedColouring, StatedLine, StatedStep};
use crate::puzzle::Puzzle;

#[derive(Deserialize)]
pub(super) struct StepFields<'a> {
    #[serde(borrow)]
    technique: Cow<'a, str>,
    placements: Box<[PartFields]>,
    eliminations: Box<[PartFields]>,
    premises: Box<[PartFields]>,
    #[serde(default)]
    pattern: Box<[PartFields]>,
    rating: Option<f64>,
    eureka: Option<Box<str>>,
    #[serde(default)]
    argument: Box<[LineFields]>,
    colouring: Option<Box<ColouringFields>>,
    #[serde(default)]
    balances: Box<[BalanceFields]>,
}

#[derive(Deserialize)]
struct LineFields {
    candidate: Option<PartFields>,
    #[serde(default)]
    candidates: Box<[PartFields]>,
    holds: bool,
    depth: u32,
    from: Box<[u32]>,
    #[serde(default)]
    rule: Option<NonZeroU32>,
    #[serde(default)]
    balance: Option<NonZeroU32>,
    #[serde(default)]
    cells: Box<[PartFields]>,
}

#[derive(Deserialize)]
struct ColouringFields {
    colours: BTreeMap<ColourName, Box<[PartFields]>>,
    direct: Box<[[ColourName; 2]]>,
    closure: Box<[[ColourName; 2]]>,
    #[serde(rename = "false")]
    false_colours: Box<[ColourName]>,
}

/// The bytes of a name such as `3b`, from the last back, so that opposites differ in the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct ColourName([u8; 8]);

/// A cell, a candidate or a premise.
#[derive(Default, Deserialize)]
pub(super) struct PartFields {
    pub row: Option<u8>,
    pub column: Option<u8>,
    pub digit: Option<u8>,
    pub house: Option<KindName>,
    pub number: Option<u16>,
    #[serde(default)]
    pub rule: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct KindName(HouseKind);

impl StepFields<'_> {
    /// `blank` has the grid and the rules of the proof.
    pub fn fit(self, blank: &Puzzle, numbering: &Numbering) -> Result<StatedStep, Misfit> {
        let shape = blank.shape();
        let lines = self.argument.into_vec().into_iter().map(|line| line.fit(shape, numbering));
        let argument: Result<_, Misfit> = lines.collect();
        let items = Vec::from_iter(self.premises.iter().filter(|part| !part.is_rule()));
        let rules = self.premises.iter().filter(|part| part.is_rule()).filter_map(|part| part.rule);
        let colouring = self.colouring.map(|colouring| colouring.fit(shape).map(Box::new));
        Ok(StatedStep {
            technique: Technique::ALL.iter().copied().find(|known| known.name() == self.technique),
            placements: all("placements", &self.placements, |part| part.candidate(shape))?,
            eliminations: all("eliminations", &self.eliminations, |part| part.candidate(shape))?,
            premises: all("premises", &items, |part| part.item(blank))?,
            rules: rules.map(|number| numbering.rule(number)).collect(),
            balances: all("balances", &self.balances, |balance| balance.fit(blank, numbering))?,
            pattern: all("pattern", &self.pattern, |part| part.cell(shape))?,
            rating: self.rating,
            eureka: self.eureka,
            argument: in_field("argument", argument)?,
            colouring: in_field("colouring", colouring.transpose())?,
        })
    }
}

impl LineFields {
    fn fit(self, shape: Shape, numbering: &Numbering) -> Result<StatedLine, Misfit> {
        let Self { candidate, candidates, holds, depth, from, rule, balance, cells } = self;
        if candidate.is_some() != candidates.is_empty() {
            return Err("a line must have either `candidate` or `candidates`".to_owned());
        }
        let source = match (rule, balance) {
            (Some(_), Some(_)) => return Err("a line has both `rule` and `balance`".to_owned()),
            (Some(number), None) => Some(Source::Rule(numbering.rule(number))),
            (None, Some(number)) => Some(Source::Balance(position(number))),
            (None, None) if cells.is_empty() => None,
            (None, None) => return Err("a line has `cells` but no `rule` or `balance`".to_owned()),
        };
        let cells = all("cells", &cells, |part| part.cell(shape))?;
        let basis = source.map(|source| Box::new(LineBasis { source, cells }));
        let candidates = candidate.iter().chain(&candidates).map(|it| it.candidate(shape));
        let fact = SetFact { candidates: candidates.collect::<Result<_, _>>()?, holds };
        Ok(StatedLine { basis, ..StatedLine::of_set(fact, depth, from) })
    }
}

impl ColouringFields {
    fn fit(&self, shape: Shape) -> Result<StatedColouring, Misfit> {
        let (mut numbers, mut colours) = (BTreeMap::new(), Vec::new());
        for &name in self.colours.keys().filter(|&&name| name < name.opposite()) {
            for name in [name, name.opposite()] {
                let Some(members) = self.colours.get(&name) else { break };
                numbers.insert(name, colours.len() as u32);
                colours.push(all("colours", members, |part| part.candidate(shape))?);
            }
        }
        if !self.colours.keys().all(|name| numbers.contains_key(&name.opposite())) {
            return Err("a colour has no opposite".to_owned());
        }
        let number = |name: &ColourName| {
            numbers.get(name).copied().ok_or_else(|| "a name is not among the `colours`".to_owned())
        };
        let pair = |[p, q]: &[ColourName; 2]| Ok([number(p)?, number(q)?]);
        Ok(StatedColouring {
            direct: all("direct", &self.direct, pair)?,
            closure: all("closure", &self.closure, pair)?,
            false_colours: all("false", &self.false_colours, number)?,
            colours,
        })
    }
}

impl ColourName {
    /// `a` and `b` are opposites, as are `c` and `d`.
    fn opposite(mut self) -> Self {
        self.0[0] = b'a' + ((self.0[0] - b'a') ^ 1);
        self
    }
}

impl TryFrom<String> for ColourName {
    type Error = Misfit;

    fn try_from(name: String) -> Result<Self, Misfit> {
        let mut bytes = [0; 8];
        if name.len() > bytes.len() || !name.ends_with(|last: char| last.is_ascii_lowercase()) {
            return Err(format!("{name:?} is not the name of a colour"));
        }
        bytes.iter_mut().zip(name.bytes().rev()).for_each(|(slot, byte)| *slot = byte);
        Ok(Self(bytes))
    }
}

impl TryFrom<String> for KindName {
    type Error = Misfit;

    fn try_from(name: String) -> Result<Self, Misfit> {
        let kind = HouseKind::ALL.into_iter().find(|kind| kind.name() == name);
        kind.map(Self).ok_or_else(|| format!("{name:?} is not a kind of house"))
    }
}

impl PartFields {
    pub fn cell(&self, shape: Shape) -> Result<Cell, Misfit> {
        Ok(Cell::new(index("row", self.row, shape)?, index("column", self.column, shape)?))
    }

    pub fn digit(&self, shape: Shape) -> Result<Digit, Misfit> {
        index("digit", self.digit, shape).map(Digit::from_index)
    }

    pub fn candidate(&self, shape: Shape) -> Result<Candidate, Misfit> {
        Ok(Candidate::new(self.cell(shape)?, self.digit(shape)?))
    }

    pub fn house(&self, blank: &Puzzle) -> Result<House, Misfit> {
        let KindName(kind) = self.house.ok_or("`house` is missing")?;
        let number = self.number.ok_or("`number` is missing")?;
        let index = number.checked_sub(1).and_then(|index| u8::try_from(index).ok());
        let house = index.map(|index| House::new(kind, index.into()));
        let house = house.filter(|&house| blank.model().has(house));
        house.ok_or_else(|| format!("the puzzle has no {kind} {number}"))
    }

    /// Whether it is a premise that names a rule, and nothing else.
    fn is_rule(&self) -> bool {
        self.rule.is_some() && self.house.is_none() && self.row.is_none()
    }

    fn item(&self, blank: &Puzzle) -> Result<Item, Misfit> {
        let shape = blank.shape();
        match self.house {
            _ if self.rule.is_some() => Err("a `rule` must be a premise by itself".to_owned()),
            Some(_) => Ok(Item::House(self.house(blank)?, self.digit(shape)?)),
            None => self.cell(shape).map(Item::Cell),
        }
    }
}

/// The fit of each member of the list in `field`.
pub(super) fn all<F, T>(
    field: &str,
    list: &[F],
    fit: impl Fn(&F) -> Result<T, Misfit>,
) -> Result<Vec<T>, Misfit> {
    in_field(field, list.iter().map(fit).collect())
}

/// The position, from 0, of a row, column or digit.
fn index(field: &str, number: Option<u8>, shape: Shape) -> Result<usize, Misfit> {
    match number.map(usize::from) {
        Some(number) if (1..=shape.size()).contains(&number) => Ok(number - 1),
        Some(number) => Err(format!("{field} {number} is not from 1 to {}", shape.size())),
        None => Err(format!("`{field}` is missing")),
    }
}
