//! An argument about which cells hold the same digit, whatever that digit is.

use crate::grid::{Cell, House};
use crate::puzzle::RuleNumber;

/// The digit of `cell` is in one of `places` too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub cell: Cell,
    pub places: Vec<Cell>,
    pub witness: Witness,
    /// The cells that differ from all the places, and so from `cell`, where the step needs that.
    pub barred: Vec<Cell>,
}

/// Why a digit must turn up again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    /// The house has no other places for it.
    House(House),
    /// The rule makes two cells equal.
    Rule(RuleNumber),
}

impl Sighting {
    /// The cell that has the same digit, if there is no choice.
    pub fn twin(&self) -> Option<Cell> {
        (self.places.len() == 1).then(|| self.places[0])
    }

    /// The cells that `sightings` show to hold one digit, `cell` first.
    pub fn twins_of(cell: Cell, sightings: &[Self]) -> Vec<Cell> {
        let mut twins = vec![cell];
        let pairs = sightings.iter().filter_map(|it| Some((it.cell, it.twin()?)));
        while let Some((one, other)) =
            pairs.clone().find(|(one, other)| twins.contains(one) != twins.contains(other))
        {
            twins.push(if twins.contains(&one) { other } else { one });
        }
        twins
    }
}
