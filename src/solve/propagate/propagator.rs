//! The kinds of propagator, and the contract that they share.

use smallvec::SmallVec;

use super::board::{Board, CellIndex, Narrowing};
use super::cage::Cage;
use super::combinations::MOST_DIGITS;
use super::houses::{Band, Leftovers, place_hidden_singles};
use super::layout::Layout;
use super::lines::{self, Span};
use super::outside;
use super::pairs::Partners;
use super::sum::{Equation, Sum};
use crate::grid::Cell;
use crate::model::Constraint;

pub(super) type Cells = SmallVec<[CellIndex; 12]>;

/// Takes candidates out of a board for the sake of one constraint.
///
/// - It removes no candidate that a solution uses.
/// - If each of its cells has one digit, it fails unless they keep the constraint.
/// - It may assume that each such digit has been struck from the peers of its cell.
/// - It need not finish, since a change to any of its cells wakes it again, even one of its own.
#[derive(Clone)]
pub(super) enum Propagator {
    Partners(Partners),
    /// The hidden singles of a house.
    House(Cells),
    Band(Band),
    /// Where a house crosses anything else that makes cells differ.
    Crossings(Cells),
    Leftovers(Leftovers),
    Cage(Cage),
    Sum(Sum),
    Run(Cells),
    Contains {
        cells: Cells,
        wanted: Vec<(usize, usize)>,
    },
    Span(Span),
    Sandwich {
        line: Cells,
        total: i64,
    },
    XSum {
        line: Cells,
        total: i64,
    },
    Skyscraper {
        line: Cells,
        count: usize,
    },
}

impl Propagator {
    /// That of `constraint`, unless it is a mask, a table or a sum, which are gathered elsewhere.
    pub fn of(layout: &Layout, constraint: &Constraint) -> Option<Self> {
        let clue = |total: usize| i32::try_from(total).unwrap_or(i32::MAX).into();
        let span = |ends: &[Cell; 2], inner: &[Cell], lockout| {
            let (ends, inner) =
                (ends.map(|end| layout.index(end)), layout.indices::<Vec<_>>(inner));
            let (ends_differ, inner_differ) = (layout.all_differ(&ends), layout.all_differ(&inner));
            Self::Span(Span { ends, inner, lockout, inner_differ, ends_differ })
        };
        Some(match constraint {
            Constraint::Allowed { .. } | Constraint::Pair { .. } | Constraint::Sum { .. } => {
                return None;
            }
            Constraint::Run { cells } => Self::Run(layout.indices(cells)),
            Constraint::Contains { cells, digits } => {
                let mut values: Vec<_> = digits.iter().map(|digit| digit.index()).collect();
                values.sort_unstable();
                let wanted = values.chunk_by(usize::eq).map(|same| (same[0], same.len())).collect();
                Self::Contains { cells: layout.indices(cells), wanted }
            }
            Constraint::Between { ends, inner } => span(ends, inner, None),
            Constraint::Lockout { ends, inner, gap } => span(ends, inner, Some(*gap)),
            Constraint::Sandwich { line, total } => {
                Self::Sandwich { line: layout.indices(line), total: clue(*total) }
            }
            Constraint::XSum { line, total } => {
                Self::XSum { line: layout.indices(line), total: clue(*total) }
            }
            Constraint::Skyscraper { line, count } => {
                Self::Skyscraper { line: layout.indices(line), count: *count }
            }
        })
    }

    pub fn of_equation(layout: &Layout, equation: &Equation) -> Self {
        let Equation { terms, total } = equation;
        if layout.shape.size().max(terms.len()) <= MOST_DIGITS && terms.iter().all(|it| it.1 == 1) {
            let cage = Cage::new(terms.iter().map(|term| term.0).collect(), *total);
            if layout.all_differ(&cage.cells) {
                return Self::Cage(cage);
            }
        }
        Self::Sum(Sum::new(layout, equation))
    }

    /// The cells whose changes wake it.
    pub fn cells(&self) -> Cells {
        match self {
            Self::Partners(partners) => Cells::from_slice(&[partners.cell]),
            Self::House(cells)
            | Self::Crossings(cells)
            | Self::Run(cells)
            | Self::Contains { cells, .. }
            | Self::Sandwich { line: cells, .. }
            | Self::XSum { line: cells, .. }
            | Self::Skyscraper { line: cells, .. } => cells.clone(),
            Self::Band(band) => Cells::from_slice(&band.cells),
            Self::Leftovers(leftovers) => leftovers.sides.concat().into(),
            Self::Cage(cage) => Cells::from_slice(&cage.cells),
            Self::Sum(sum) => sum.cells().collect(),
            Self::Span(span) => span.ends.iter().chain(&span.inner).copied().collect(),
        }
    }

    /// Those of a lower rank run first, since they find more for what they cost.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Partners(_) => 0,
            Self::Cage(_) => 1,
            Self::House(_) => 3,
            Self::Run(_) | Self::Contains { .. } | Self::Span(_) => 4,
            Self::Band(_) | Self::Leftovers(_) => 5,
            Self::Sum(_) => 6,
            Self::Sandwich { .. } | Self::XSum { .. } | Self::Skyscraper { .. } => 7,
            Self::Crossings(_) => 8,
        }
    }

    /// Whether its own changes need not wake it. It has checked any cells that it filled.
    #[inline]
    pub fn finishes(&self) -> bool {
        matches!(self, Self::Cage(_))
    }

    #[inline]
    pub fn narrow(&self, board: &mut Board, layout: &Layout) -> Narrowing {
        match self {
            Self::Partners(partners) => partners.narrow(board),
            Self::House(cells) => place_hidden_singles(board, cells, board.digits).map(drop),
            Self::Band(band) => band.narrow(board),
            Self::Crossings(cells) => {
                let unplaced = place_hidden_singles(board, cells, board.digits)?;
                layout.confine(board, cells, unplaced)
            }
            Self::Leftovers(leftovers) => leftovers.narrow(board),
            Self::Cage(cage) => cage.narrow(board),
            Self::Sum(sum) => sum.narrow(board),
            Self::Run(cells) => lines::run(board, layout, cells),
            Self::Contains { cells, wanted } => lines::contains(board, layout, cells, wanted),
            Self::Span(span) => span.narrow(board),
            Self::Sandwich { line, total } => {
                outside::narrow(board, line, |masks| outside::sandwich(masks, *total))
            }
            Self::XSum { line, total } => {
                outside::narrow(board, line, |masks| outside::x_sum(masks, *total))
            }
            Self::Skyscraper { line, count } => {
                outside::narrow(board, line, |masks| outside::skyscraper(masks, *count))
            }
        }
    }
}
