//! The techniques, and the ladder that tries them. Nothing here guesses or sees a solution.
//!
//! A [`Reasoner`] takes one step at a time. For each, it goes up its [`Ladder`] and runs the finder
//! of each technique until one has a step. It keeps the state of the grid twice: as a [`Position`],
//! which callers read, and as [`OpenCandidates`](open::OpenCandidates), which the finders read.
//!
//! `OpenCandidates` holds the open candidates of each item of the exact-cover matrix, and an
//! [`Incidence`](incidence::Incidence) says which items each candidate covers. So the finders work
//! on any shape and any houses, and one finder serves a whole family of techniques:
//!
//! | Module | What it finds |
//! |---|---|
//! | `singles` | An item with one candidate, or with none |
//! | `subsets` | Locked candidates, subsets and fish |
//! | `fish`, `sue_de_coq` | Fish and subsets with fins, or across houses of several kinds |
//! | `locked_sets` | Many cells that use up their digits in many houses |
//! | `wings`, `exclusion` | Patterns among a few cells that see each other |
//! | `exocet` | Two cells that must repeat the digits of two others |
//! | `unique` | Patterns that would allow a second solution |
//! | `symmetry` | Candidates that clash with their images under a symmetry of the puzzle |
//! | `colouring`, `chains` | One line of implications, along the links of `graph` |
//! | `alternating` | Chains and loops through groups and almost-locked sets, by their players' names |
//! | `tridagon` | Twelve cells that three digits cannot fill, and chains from their other candidates |
//! | `rules` | What the rules of a variant leave: combinations, bounds, innies and outies |
//! | `forcing` | Proofs with branches: case splits and forcing chains |
//!
//! A finder that has found nothing remembers when, and next time looks only at what has changed.
//!
//! A rating needs only its hardest step. A [`Skimmer`] gets there sooner: it places singles in bulk,
//! and asks a `screen` before it runs a finder. A [`player`] times the search for each move.
//!
//! `table` runs the finders, and each offers its steps to [`Finds`](finds::Finds). That keeps either the
//! ladder's next step or a list. A pattern that is `degenerate` is not offered.
//! From such lists, [`shortest`] chooses a few steps that reach some aim.
//!
//! Distinct sets, such as cages and knight's moves, and rules on pairs of cells are not items here.
//! Both are [`Ties`](crate::puzzle::rules::Ties): weak links, which the same finders follow.

pub(crate) mod aliases;
mod alternating;
mod atlas;
mod chains;
mod colouring;
mod crossing;
mod degenerate;
mod exclusion;
mod exocet;
mod finds;
mod fish;
mod forcing;
mod graph;
mod incidence;
mod index;
mod ladder;
mod locked_sets;
mod open;
pub(crate) mod player;
mod position;
mod reasoner;
mod rules;
mod screen;
pub(crate) mod shortest;
mod singles;
mod subsets;
mod sue_de_coq;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod transform;
mod tridagon;
mod unique;
mod wings;

pub(crate) use ladder::Purpose;
pub use ladder::{Ladder, LadderError};
pub(crate) use position::Position;
pub(crate) use reasoner::{Proved, Reasoner, Skimmer};
