//! What a setter says of a rule of their own: its name, its wording and its look.

use super::look::{Look, Sign};
use super::tokens::excerpt;
use crate::base::limits;
use crate::grid::Cell;

/// The name and the wording are the setter's own text, each on one line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label {
    pub name: String,
    pub wording: String,
    pub look: &'static str,
}

impl Label {
    pub(super) fn new(name: &str, wording: &str, look: &str) -> Result<Self, String> {
        let looks = || ["words"].into_iter().chain(Sign::names());
        let Some(look) = looks().find(|known| known.eq_ignore_ascii_case(look)) else {
            let all = Vec::from_iter(looks()).join(", ");
            return Err(format!("there is no look {}; choose from {all}", excerpt(look)));
        };
        let name = one_line("name", name, limits::RULE_NAME_CHARACTERS)?;
        let wording = one_line("wording", wording, limits::RULE_WORDING_CHARACTERS)?;
        Ok(Self { name, wording, look })
    }

    fn sign(&self) -> Option<Sign> {
        Sign::named(self.look)
    }

    pub(super) fn drawn_as(&self) -> Look {
        self.sign().map_or(Look::Words, |sign| Look::Drawn(sign, ""))
    }

    /// The wording, with a full stop if it has no such end.
    pub(super) fn sentence(&self) -> String {
        let is_ended = self.wording.trim_end_matches([')', '"']).ends_with(['.', '!', '?', '。']);
        format!("{}{}", self.wording, if is_ended { "" } else { "." })
    }

    /// Checks that the look can be drawn on `cells`.
    pub(super) fn check_fit(&self, cells: &[Cell]) -> Result<(), String> {
        let span = |along: fn(Cell) -> usize| {
            let places = cells.iter().map(|&cell| along(cell));
            places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
        };
        let spans = (span(Cell::row), span(Cell::column));
        let (fits, needed) = match self.sign() {
            None => return Ok(()),
            Some(Sign::WhiteDot | Sign::BlackDot) => {
                (spans.0 + spans.1 == 1, "two cells that share a side")
            }
            Some(Sign::CornerDot) => (spans == (1, 1), "cells round one corner"),
            Some(
                Sign::Cage(_)
                | Sign::Shading
                | Sign::Ring
                | Sign::Disc
                | Sign::Square
                | Sign::Diamond,
            ) => (!cells.is_empty(), "a cell"),
            Some(_) => (spans != (0, 0), "two or more cells"),
        };
        if fits {
            return Ok(());
        }
        Err(format!("the look {} needs a rule that names {needed}", self.look))
    }
}

fn one_line(what: &str, text: &str, most: usize) -> Result<String, String> {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    if line.is_empty() || line.chars().count() > most {
        Err(format!("expected a {what} of 1 to {most} characters"))
    } else if line.contains(char::is_control) {
        Err(format!("the {what} has a control character"))
    } else {
        Ok(line)
    }
}
