//! Checks steps from their premises.
