//! The arguments about classes of digits, such as high and low.

use super::Scope;
use crate::grid::{Candidate, Cell, DigitSet, House, Item};

/// Cells whose classes decide each other. Of the cluster's two colours exactly one is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassCluster {
    /// Each cell, with its class under the first colour and under the second.
    pub members: Vec<(Cell, [DigitSet; 2])>,
    /// The rules on two cells that join the members.
    pub links: Vec<Scope>,
}

/// Cells of one house that need at least as many digits of a class as they can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassCount {
    pub house: House,
    pub class: DigitSet,
    /// The digits of the class that the counted cells can take.
    pub digits: DigitSet,
    /// The cells that are in the class.
    pub cells: Vec<Cell>,
    /// Other cells, in groups, each with the fewest of them that can be in the class.
    pub groups: Vec<(Vec<Cell>, usize)>,
    /// The rules on two cells that show this of the groups.
    pub links: Vec<Scope>,
}

impl ClassCount {
    /// How many digits of the class the cells need.
    pub fn total(&self) -> usize {
        self.cells.len() + self.groups.iter().map(|group| group.1).sum::<usize>()
    }

    pub fn counted(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().chain(self.groups.iter().flat_map(|group| &group.0)).copied()
    }
}

/// Where a colour tells: it rules out candidates there, or else it fails there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pressure {
    Item(Item),
    Count(ClassCount),
    Rule(Scope),
}

/// What follows from one colour. A colour is given as a cell and its class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassCase {
    pub given: (Cell, DigitSet),
    /// A colour that must then be true, as the rest of the case shows of its opposite.
    pub implied: Option<(Cell, DigitSet)>,
    /// Each follows from a colour alone, and rules out these candidates.
    pub effects: Vec<(Pressure, Vec<Candidate>)>,
    /// What then fails. If nothing does, the case rules out what the step does.
    pub failure: Option<Pressure>,
}

/// A false colour, or candidates that both colours of the first cluster rule out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClassColouring {
    pub clusters: Vec<ClassCluster>,
    pub cases: Vec<ClassCase>,
    /// Which colour of the first cluster is true, if the other is false.
    pub true_side: Option<usize>,
}

impl ClassColouring {
    pub fn pressures(&self) -> impl Iterator<Item = &Pressure> {
        self.cases.iter().flat_map(|case| case.effects.iter().map(|it| &it.0).chain(&case.failure))
    }
}
