//! Pages of puzzles, as PDF and SVG.
