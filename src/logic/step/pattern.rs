//! Patterns of fixed size.

use crate::grid::{Candidate, Cell, Digit, DigitSet, House, Item};

/// Some items whose candidates all lie in as many others, which therefore have no room for more.
///
/// | Technique | `base` | `cover` |
/// |---|---|---|
/// | Pointing | A digit in a box | That digit in a line |
/// | Claiming | A digit in a line | That digit in a box |
/// | Naked subset | Cells of a house | Digits in that house |
/// | SK loop, multi-sector locked set | Cells of several houses | Digits in those houses |
/// | Hidden subset | Digits in a house | Cells of that house |
/// | Fish | A digit in rows, or in columns | That digit in columns, or in rows |
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BaseAndCover {
    /// The premises.
    pub base: Vec<Item>,
    pub cover: Vec<Item>,
}

/// Cells that could be filled in two ways if they held none of the `extras`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deadly {
    /// A rectangle or loop in order round it or, for a BUG, every open cell.
    pub cells: Vec<Cell>,
    /// The two digits of a rectangle or loop. A BUG has none.
    pub digits: DigitSet,
    /// The other candidates of those cells, of which one must be true.
    pub extras: Vec<Candidate>,
    pub escape: Escape,
}

/// What follows from one of the extra candidates being true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// Type 1. They are all in this cell, which loses its other candidates.
    OneCell(Cell),
    /// Type 2. They are all one digit, which goes from each cell that sees them all.
    OneDigit,
    /// Type 3. They act as one cell, which makes a naked subset of `digits` with `cells`.
    NakedSubset { house: House, cells: Vec<Cell>, digits: DigitSet },
    /// Type 3. The two cells with extras act as one place for the pattern's digits, so `digits`,
    /// which include those, fill that place and `cells`.
    HiddenSubset { house: House, cells: Vec<Cell>, digits: DigitSet },
    /// Type 4. They are in two cells, one of which must cover this item, a digit in a house.
    Locked(Item),
    /// Type 6. They are in opposite corners, and these two items, a digit in parallel sides, have no
    /// place outside the rectangle.
    Crossed([Item; 2]),
    /// A hidden rectangle. The `sides` that meet at one corner have a digit nowhere outside the
    /// rectangle, and the `opposite` corner has no extras.
    Hidden { opposite: Cell, sides: [Item; 2] },
}

/// Two `targets` that must hold the same two digits as the `base`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exocet {
    /// Cells that share a box and a line.
    pub base: [Cell; 2],
    pub targets: [Cell; 2],
    /// The line of the base, and those beside it that go through its box.
    pub band: Vec<House>,
    /// The lines across the band that go through the targets, and through the box beside the base.
    pub cross_lines: [House; 3],
    /// For each digit of the base, at most two lines with all its places in the cross lines outside
    /// the band.
    pub covers: Vec<(Digit, Vec<House>)>,
    /// The mirrors that rule something out.
    pub mirrors: Vec<Mirror>,
    /// In a double exocet, the second. Its base sees both targets of the first, so the two bases
    /// hold four digits.
    pub twin: Option<Box<Exocet>>,
}

/// Where the digit of one target of an exocet can go in the box of the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mirror {
    pub target: Cell,
    pub block: House,
    pub cells: Vec<Cell>,
}

impl Exocet {
    /// This exocet, and its twin if it has one.
    pub fn with_twin(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.twin.as_deref())
    }
}

/// A fish that has fins, or houses other than rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fish {
    pub sets: BaseAndCover,
    /// The candidates of the base that are in no cover, or in two bases.
    pub fins: Vec<Candidate>,
}

/// Cells in two crossing houses, which use up every digit that they have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SueDeCoq {
    /// Cells that are in both houses.
    pub core: Vec<Cell>,
    /// That of the line, and then that of the box.
    pub arms: [Arm; 2],
}

/// The further cells of a [`SueDeCoq`] in one of its houses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Arm {
    pub house: House,
    pub cells: Vec<Cell>,
    /// The digits that these cells and the core use up in the house.
    pub digits: DigitSet,
}
