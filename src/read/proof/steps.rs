//! Fits the fields of a step to the board and the rules of its proof.

use std::collections::HashMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::grid::{Candidate, Cell, Digit, House, Item};
use crate::logic::explain::Mistake;
use crate::logic::step::{SetFact, Technique};
use crate::proof::format::{
    BalanceFields, ColouringFields, KindName, LineFields, MistakeFields, MistakeKind, PartFields,
    StepFields, SumFields, SymmetryFields,
};
use crate::proof::{
    CitedSum, ConditionSource, LineBasis, StatedBalance, StatedColouring, StatedLine, StatedStep,
    StatedSymmetry,
};
use crate::puzzle::{Puzzle, Rule, RuleNumber};

pub(super) type ReadStep<'a> = StepFields<'a, IgnoredAny, ColourName>;

/// A value, or why its fields do not fit the proof.
pub(super) type Fitted<T> = Result<T, String>;

/// The board and the rules that the steps of a proof are about.
pub(super) struct ProofBoard {
    /// The puzzle with no givens.
    pub blank: Puzzle,
    /// The puzzle's number for each rule that the proof states. The numbers differ once a rule is
    /// repeated, since the puzzle keeps it only once.
    rule_numbers: Vec<RuleNumber>,
}

impl ProofBoard {
    pub fn new(blank: Puzzle, stated: &[Rule]) -> Self {
        let kept = blank.rules().iter().zip((0..).map(RuleNumber::from_index));
        let numbers: HashMap<_, _> = kept.collect();
        Self { rule_numbers: stated.iter().map(|rule| numbers[rule]).collect(), blank }
    }

    pub fn step(&self, step: ReadStep) -> Fitted<StatedStep> {
        let lines = step.argument.into_iter().map(|line| self.line(line));
        let argument: Fitted<_> = lines.collect();
        let is_rule =
            |it: &&PartFields| it.rule.is_some() && it.house.is_none() && it.row.is_none();
        let items = Vec::from_iter(step.premises.iter().filter(|it| !is_rule(it)));
        let rules = step.premises.iter().filter(is_rule).filter_map(|part| part.rule);
        let colouring = step.colouring.map(|colouring| self.colouring(&colouring).map(Box::new));
        let symmetry = step.symmetry.map(|symmetry| self.symmetry(&symmetry).map(Box::new));
        Ok(StatedStep {
            technique: Technique::ALL.iter().copied().find(|known| known.name() == step.technique),
            placements: self.candidates("placements", &step.placements)?,
            eliminations: self.candidates("eliminations", &step.eliminations)?,
            premises: all("premises", &items, |part| self.item(part))?,
            rules: rules.map(|number| self.rule(number)).collect(),
            balances: all("balances", &step.balances, |balance| self.balance(balance))?,
            pattern: self.cells("pattern", &step.pattern)?,
            symmetry: in_field("symmetry", symmetry.transpose())?,
            rating: step.rating,
            eureka: step.eureka,
            argument: in_field("argument", argument)?,
            colouring: in_field("colouring", colouring.transpose())?,
        })
    }

    fn line(&self, line: LineFields<IgnoredAny>) -> Fitted<StatedLine> {
        let LineFields { candidate, candidates, holds, depth, from, rule, balance, cells, .. } =
            line;
        if candidate.is_some() != candidates.is_empty() {
            return Err("a line must have either `candidate` or `candidates`".to_owned());
        }
        let source = match (rule, balance) {
            (Some(_), Some(_)) => return Err("a line has both `rule` and `balance`".to_owned()),
            (Some(number), None) => Some(ConditionSource::Rule(self.rule(number))),
            (None, Some(number)) => Some(ConditionSource::Balance(position(number))),
            (None, None) if cells.is_empty() => None,
            (None, None) => return Err("a line has `cells` but no `rule` or `balance`".to_owned()),
        };
        let cells = self.cells("cells", &cells)?;
        let basis = source.map(|source| Box::new(LineBasis { source, cells }));
        let candidates = candidate.iter().chain(&candidates).map(|it| self.candidate(it));
        let fact = SetFact { candidates: candidates.collect::<Result<_, _>>()?, holds };
        Ok(StatedLine { basis, ..StatedLine::of_set(fact, depth, from) })
    }

    fn balance(&self, balance: &BalanceFields) -> Fitted<StatedBalance> {
        let weight = |part: &PartFields| part.weight.ok_or("`weight` is missing");
        let sum = |&SumFields { rule, sum, weight }| CitedSum {
            rule: self.rule(rule),
            index: position(sum),
            weight,
        };
        Ok(StatedBalance {
            houses: all("houses", &balance.houses, |it| Ok((self.house(it)?, weight(it)?)))?,
            sums: balance.rules.iter().map(sum).collect(),
            cells: all("cells", &balance.cells, |it| Ok((self.cell(it)?, weight(it)?)))?,
            total: balance.total,
        })
    }

    fn symmetry(&self, map: &SymmetryFields) -> Fitted<StatedSymmetry> {
        let digit = |&value: &u8| {
            let digit = self.blank.shape().digit_of_value(value.into());
            digit.ok_or_else(|| format!("{value} is not a digit of the puzzle"))
        };
        Ok(StatedSymmetry {
            transposes: map.transposes,
            lines: [&map.rows, &map.columns].map(|it| it.iter().copied().map(position).collect()),
            digits: all("digits", &map.digits, digit)?,
        })
    }

    fn colouring(&self, map: &ColouringFields<ColourName>) -> Fitted<StatedColouring> {
        let (mut numbers, mut colours) = (HashMap::new(), Vec::new());
        for &name in map.colours.keys() {
            let Some(opposite) = map.colours.get(&name.opposite()) else {
                return Err("a colour has no opposite".to_owned());
            };
            if name < name.opposite() {
                for (name, members) in [(name, &map.colours[&name]), (name.opposite(), opposite)] {
                    numbers.insert(name, colours.len() as u32);
                    colours.push(self.candidates("colours", members)?);
                }
            }
        }
        let number = |name: &ColourName| {
            numbers.get(name).copied().ok_or_else(|| "a name is not among the `colours`".to_owned())
        };
        let pair = |[p, q]: &[ColourName; 2]| Ok([number(p)?, number(q)?]);
        Ok(StatedColouring {
            direct: all("direct", &map.direct, pair)?,
            closure: all("closure", &map.closure, pair)?,
            false_colours: all("false", &map.false_colours, number)?,
            colours,
        })
    }

    pub fn mistake(&self, mistake: &MistakeFields<IgnoredAny>) -> Fitted<Mistake> {
        let &MistakeFields { row, column, digit, .. } = mistake;
        let part = PartFields { row, column, digit, ..PartFields::default() };
        match (&mistake.kind, digit) {
            (MistakeKind::WrongDigit, _) => self.candidate(&part).map(Mistake::WrongDigit),
            (MistakeKind::MissingCandidate, None) => {
                self.cell(&part).map(Mistake::MissingCandidate)
            }
            _ => Err("a `missing-candidate` has no `digit`".to_owned()),
        }
    }

    /// A number past the last rule is kept, for the checker to find.
    fn rule(&self, number: NonZeroU32) -> RuleNumber {
        let index = position(number);
        self.rule_numbers.get(index).copied().unwrap_or(RuleNumber::from_index(index))
    }

    fn cell(&self, part: &PartFields) -> Fitted<Cell> {
        let shape = self.blank.shape();
        let row = index("row", part.row, shape.rows())?;
        let column = index("column", part.column, shape.columns())?;
        let missing = || format!("{} has no {}", shape.in_words(), Cell::new(row, column));
        shape.cell(row, column).ok_or_else(missing)
    }

    fn cells(&self, field: &str, parts: &[PartFields]) -> Fitted<Vec<Cell>> {
        all(field, parts, |part| self.cell(part))
    }

    fn digit(&self, part: &PartFields) -> Fitted<Digit> {
        let (value, shape) = (part.digit.ok_or("`digit` is missing")?, self.blank.shape());
        shape.digit_of_value(value.into()).ok_or_else(|| {
            format!(
                "digit {value} is not from {} to {}",
                shape.lowest_value(),
                shape.highest_value()
            )
        })
    }

    fn candidate(&self, part: &PartFields) -> Fitted<Candidate> {
        Ok(Candidate::new(self.cell(part)?, self.digit(part)?))
    }

    pub fn candidates(&self, field: &str, parts: &[PartFields]) -> Fitted<Vec<Candidate>> {
        all(field, parts, |part| self.candidate(part))
    }

    fn house(&self, part: &PartFields) -> Fitted<House> {
        let KindName(kind) = part.house.ok_or("`house` is missing")?;
        let number = part.number.ok_or("`number` is missing")?;
        let index = number.checked_sub(1).and_then(|index| u8::try_from(index).ok());
        let grid = part.grid.map_or(0, |grid| grid.get().into());
        let house = index.map(|index| House::new(kind, index.into()).in_grid(grid));
        house.filter(|&house| self.blank.model().has(house)).ok_or_else(|| match part.grid {
            Some(grid) => format!("the puzzle has no {kind} {number} of grid {grid}"),
            None if self.blank.shape().has_one_grid() => {
                format!("the puzzle has no {kind} {number}")
            }
            None => format!("the puzzle has no {kind} {number} without a `grid`"),
        })
    }

    fn item(&self, part: &PartFields) -> Fitted<Item> {
        match part.house {
            _ if part.rule.is_some() => Err("a `rule` must be a premise by itself".to_owned()),
            Some(_) => Ok(Item::House(self.house(part)?, self.digit(part)?)),
            None => self.cell(part).map(Item::Cell),
        }
    }
}

/// The bytes of a name such as `3b`, from the last back, so that opposites differ in the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ColourName([u8; 8]);

impl ColourName {
    /// `a` and `b` are opposites, as are `c` and `d`.
    fn opposite(mut self) -> Self {
        self.0[0] = b'a' + ((self.0[0] - b'a') ^ 1);
        self
    }
}

impl TryFrom<String> for ColourName {
    type Error = String;

    fn try_from(name: String) -> Fitted<Self> {
        let mut bytes = [0; 8];
        if name.len() > bytes.len() || !name.ends_with(|last: char| last.is_ascii_lowercase()) {
            return Err(format!("{name:?} is not the name of a colour"));
        }
        bytes.iter_mut().zip(name.bytes().rev()).for_each(|(slot, byte)| *slot = byte);
        Ok(Self(bytes))
    }
}

/// Fits each member of the list in `field`.
pub(super) fn all<F, T>(field: &str, list: &[F], fit: impl Fn(&F) -> Fitted<T>) -> Fitted<Vec<T>> {
    let mut fitted = Vec::with_capacity(list.len());
    for member in list {
        fitted.push(in_field(field, fit(member))?);
    }
    Ok(fitted)
}

pub(super) fn in_field<T>(field: &str, result: Result<T, impl ToString>) -> Fitted<T> {
    result.map_err(|cause| format!("`{field}`: {}", cause.to_string()))
}

/// The position, from 0, of a row or a column, of which there are `count`.
fn index(field: &str, number: Option<u8>, count: usize) -> Fitted<usize> {
    match number.map(usize::from) {
        Some(number) if (1..=count).contains(&number) => Ok(number - 1),
        Some(number) => Err(format!("{field} {number} is not from 1 to {count}")),
        None => Err(format!("`{field}` is missing")),
    }
}

/// The position, from 0, that `number` counts from 1.
fn position(number: NonZeroU32) -> usize {
    number.get() as usize - 1
}
