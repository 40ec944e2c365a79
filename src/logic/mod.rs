//! The techniques and their ladders.
