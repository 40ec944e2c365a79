//! One filter for each kind of [`Constraint`], which search and logic share.
//!
//! A filter takes candidates out of a [`store`], where each cell has a [`mask`]. The search's store
//! is its whole board, and logic's is the few cells of one relation. There are filters for
//! [`pairs`], for a cage by its [`combinations`], for any other [`sum`], for [`lines`], for
//! [`outside`] clues, for an automaton in [`layers`], for [`any_of`] some branches and for a
//! [`connected`] patch. The checker of proofs uses none of them.

pub(crate) mod any_of;
pub(crate) mod combinations;
pub(crate) mod connected;
pub(crate) mod layers;
pub(crate) mod lines;
pub(crate) mod mask;
pub(crate) mod outside;
pub(crate) mod pairs;
pub(crate) mod store;
pub(crate) mod sum;
#[cfg(test)]
mod tests;

use self::any_of::AnyOf;
use self::combinations::{Cage, MOST_DIGITS};
use self::connected::Connected;
use self::layers::Layers;
use self::lines::{Contains, Span};
use self::mask::Mask;
use self::outside::{ClueKind, OutsideClue};
use self::pairs::Partners;
use self::store::{CellList, CellOrder, Contradiction, Store};
use self::sum::{Equation, Sum};
use super::constraint::Constraint;

/// A constraint on the cells of a store.
///
/// - A filter removes no candidate that a solution uses.
/// - If each of its cells has one digit, it fails unless those digits keep the constraint.
/// - It may assume that each such digit has been struck from the peers of its cell.
/// - It need not finish: a second run may remove more.
#[derive(Clone)]
pub(crate) enum Filter {
    Pairs(Vec<Partners>),
    Cage(Cage),
    Sum(Sum),
    Run(CellList),
    Contains(Contains),
    Span(Span),
    Outside(OutsideClue),
    Automaton(Layers),
    AnyOf(AnyOf),
    Connected(Connected),
}

impl Filter {
    /// The filter of `constraint`. Allowed digits need none, and [`Partners::all`] gathers pairs.
    pub fn of(order: &dyn CellOrder, constraint: &Constraint) -> Option<Self> {
        let clue = |kind, line, number| Self::Outside(OutsideClue::new(order, kind, line, number));
        Some(match constraint {
            Constraint::Allowed { .. } | Constraint::Pair { .. } => return None,
            Constraint::Sum { terms, total } => {
                let equation =
                    Equation::new(order.shape(), |cell| order.index(cell), terms, *total);
                Self::of_equation(order, &equation)
            }
            Constraint::Run { cells } => Self::Run(order.indices(cells)),
            Constraint::Contains { cells, digits } => {
                Self::Contains(Contains::new(order.indices(cells), digits))
            }
            Constraint::Between { ends, inner } => Self::Span(Span::new(order, ends, inner, None)),
            Constraint::Lockout { ends, inner, gap } => {
                Self::Span(Span::new(order, ends, inner, Some(*gap)))
            }
            Constraint::Sandwich { line, total } => clue(ClueKind::Sandwich, line, *total),
            Constraint::XSum { line, total } => clue(ClueKind::XSum, line, *total),
            Constraint::Skyscraper { line, count } => clue(ClueKind::Skyscraper, line, *count),
            Constraint::Automaton { automaton, line } => {
                Self::Automaton(Layers::new(order, automaton, line))
            }
            Constraint::AnyOf { branches } => {
                Self::AnyOf(AnyOf::new(order, &constraint.cells(), branches))
            }
            Constraint::Connected { cells, digits, size } => {
                Self::Connected(Connected::new(order, cells, digits.bits(), *size))
            }
        })
    }

    /// A cage, if the cells differ, count alike and have listed combinations. Otherwise a sum.
    pub fn of_equation(order: &dyn CellOrder, equation: &Equation) -> Self {
        let Equation { terms, total } = equation;
        let sign = terms.first().map_or(1, |term| term.1.signum());
        if order.shape().digit_count().max(terms.len()) <= MOST_DIGITS
            && terms.iter().all(|term| term.1 == sign)
        {
            let cells: CellList = terms.iter().map(|term| term.0).collect();
            if order.all_differ(&cells) {
                return Self::Cage(Cage { cells, total: total * sign });
            }
        }
        Self::Sum(Sum::new(order, equation))
    }

    /// The cells that the filter reads.
    pub fn cells(&self) -> CellList {
        match self {
            Self::Pairs(all) => all.iter().map(|partners| partners.cell).collect(),
            Self::Cage(Cage { cells, .. })
            | Self::Run(cells)
            | Self::Automaton(Layers { cells, .. })
            | Self::AnyOf(AnyOf { cells, .. })
            | Self::Connected(Connected { cells, .. })
            | Self::Contains(Contains { cells, .. })
            | Self::Outside(OutsideClue { line: cells, .. }) => CellList::from_slice(cells),
            Self::Sum(sum) => sum.cells().collect(),
            Self::Span(span) => span.ends.iter().chain(&span.inner).copied().collect(),
        }
    }

    /// Whether the filter is of a kind that can state any rule, so that its cost has no small bound.
    pub fn is_general(&self) -> bool {
        matches!(self, Self::Automaton(_) | Self::AnyOf(_) | Self::Connected(_))
    }

    /// About how many steps one run takes, at most.
    pub fn cost(&self) -> usize {
        match self {
            Self::Automaton(layers) => layers.edge_count(),
            Self::AnyOf(AnyOf { cells, branches }) => {
                let filters = branches.iter().flat_map(|branch| &branch.filters);
                cells.len() * branches.len() + filters.map(Self::cost).sum::<usize>()
            }
            _ => 10 * self.cells().len(),
        }
    }

    /// Narrows the cells, and returns some digits that they must hold between them.
    #[inline]
    pub fn narrow(&self, store: &mut (impl Store + ?Sized)) -> Result<Mask, Contradiction> {
        match self {
            Self::Cage(cage) => return cage.narrow(store),
            Self::Run(cells) => return lines::narrow_run(store, cells),
            Self::Contains(contains) => return contains.narrow(store),
            Self::Pairs(all) => pairs::settle(store, all)?,
            Self::Sum(sum) => sum.narrow(store)?,
            Self::Span(span) => span.narrow(store)?,
            Self::Outside(clue) => clue.narrow(store)?,
            Self::Automaton(layers) => layers.narrow(store)?,
            Self::AnyOf(any_of) => any_of.narrow(store)?,
            Self::Connected(patch) => patch.narrow(store)?,
        }
        Ok(0)
    }
}
