//! The fields by which a step takes the proof's rules: premises, balances and the bases of lines.

use std::collections::HashMap;
use std::num::NonZeroU32;

use serde::Deserialize;

use super::fields::Misfit;
use super::steps::{KindName, PartFields, all};
use crate::proof::{CitedSum, StatedBalance};
use crate::puzzle::{Puzzle, Rule, RuleNumber, Rules};

/// The puzzle's number for each rule that a proof states. They differ once a rule is repeated,
/// since the puzzle keeps it only once.
pub(super) struct Numbering(Vec<RuleNumber>);

impl Numbering {
    pub fn new(stated: &[Rule], kept: &Rules) -> Self {
        let numbers: HashMap<_, _> = kept.iter().zip((0..).map(RuleNumber::from_index)).collect();
        Self(stated.iter().map(|rule| numbers[rule]).collect())
    }

    /// A number past the last rule stays so, for the checker to find.
    pub fn rule(&self, number: NonZeroU32) -> RuleNumber {
        let index = position(number);
        self.0.get(index).copied().unwrap_or(RuleNumber::from_index(index))
    }
}

/// The position, from 0, that `number` counts from 1.
pub(super) fn position(number: NonZeroU32) -> usize {
    number.get() as usize - 1
}

#[derive(Deserialize)]
pub(super) struct BalanceFields {
    houses: Box<[TermFields]>,
    rules: Box<[SumFields]>,
    cells: Box<[TermFields]>,
    total: i32,
}

/// A house or a cell, with its weight.
#[derive(Deserialize)]
struct TermFields {
    row: Option<u8>,
    column: Option<u8>,
    house: Option<KindName>,
    number: Option<u16>,
    weight: i32,
}

#[derive(Deserialize)]
struct SumFields {
    rule: NonZeroU32,
    sum: NonZeroU32,
    weight: i32,
}

impl BalanceFields {
    pub fn fit(&self, blank: &Puzzle, numbering: &Numbering) -> Result<StatedBalance, Misfit> {
        let part = |&TermFields { row, column, house, number, .. }: &TermFields| PartFields {
            row,
            column,
            house,
            number,
            ..PartFields::default()
        };
        let sum = |&SumFields { rule, sum, weight }| CitedSum {
            rule: numbering.rule(rule),
            index: position(sum),
            weight,
        };
        Ok(StatedBalance {
            houses: all("houses", &self.houses, |it| Ok((part(it).house(blank)?, it.weight)))?,
            sums: self.rules.iter().map(sum).collect(),
            cells: all("cells", &self.cells, |it| Ok((part(it).cell(blank.shape())?, it.weight)))?,
            total: self.total,
        })
    }
}
