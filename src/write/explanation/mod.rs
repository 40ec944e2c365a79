//! Explanations as text, JSON and HTML.
//!
//! All three take their words from the same places. [`names`] names digits, facts and colours in
//! the puzzle's own symbols, and [`sentence`] tells a step with them. [`argument`] tells a chain or
//! a [`tree`] line by line, [`story`] sums up a long explanation, and [`ending`] says how the
//! steps end. [`text`] lays those out with a
//! [`typesetter`], a [`picture`] of the grid with its [`tags`], and a [`table`] of the argument that
//! cites its [`repeats`], while [`json`] and [`html`] hand them on as data. [`brief`] gives each
//! advanced step one line, in the [`notation`] of the forums. [`fog`] says what comes to light.

mod alternating;
mod argument;
mod board;
pub(crate) mod brief;
mod classes;
mod colouring;
mod covering;
mod deadly;
mod ending;
mod eureka;
pub(crate) mod fault;
mod figure;
mod fog;
pub(crate) mod hint;
pub(crate) mod html;
pub(crate) mod json;
mod line;
mod matrix;
mod names;
mod notation;
mod parts;
mod picture;
mod repeats;
mod rules;
mod sentence;
mod split;
mod story;
mod sums;
mod symmetry;
mod table;
mod tags;
pub(crate) mod text;
mod ties;
mod tree;
mod tridagon;
mod typesetter;
