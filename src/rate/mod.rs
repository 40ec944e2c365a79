//! Rates a puzzle.
