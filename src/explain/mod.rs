//! Runs a ladder of techniques from a puzzle, or from where a player has come to.
