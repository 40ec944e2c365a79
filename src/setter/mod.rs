//! Diagnose, repair, minimize and generate.
