//! The techniques of variants.
//!
//! A [`Relation`] is a condition on a few cells: one that a rule states, or one that the rule of 45
//! draws from several. Nothing here knows a rule by its name.
//!
//! | Module | Its job |
//! |---|---|
//! | `relation` | The relations of a puzzle, each with the model's filter for it |
//! | `sum` | The bounds and combinations of a sum, as a sentence states them |
//! | `filling` | The search for ways to fill one relation |
//! | `balances` | Innies and outies |
//! | `view` | The steps that one relation gives by itself |
//! | `blocked` | Those that it gives with a neighbour |
//! | `neighbours` | Those of a rule on many pairs of cells |
//! | `classes` | Classes of digits, coloured and counted |
//! | `parity` | Those of the parity of a sum |
//! | `totals` | Those of the least and the greatest totals of several sums |
//! | `groups` | The least that cells can make, given which of them differ |
//! | `collections` | The search for houses that hold the same digits as others |
//! | `matching` | What follows for their digits, and the law of leftovers |
//! | `likeness` | Which cells are known to be the same or to differ |
//! | `letters` | The steps that follow unknown digits through the grid |
//! | `finder` | Which of those steps each technique takes |

mod balances;
mod blocked;
mod classes;
mod collections;
mod filling;
mod finder;
mod groups;
mod letters;
mod likeness;
mod matching;
mod neighbours;
mod parity;
mod relation;
mod sum;
mod totals;
mod view;

pub(super) use finder::RuleFinder;
pub(super) use relation::{Digits, Relation, Relations};
