//! The kinds of clue that a setter can ask for.

use std::str::FromStr;

use crate::base::sort::ColdSort;
use crate::grid::Shape;
use crate::puzzle::rules::drawable::{Drawable, Figure};
use crate::puzzle::{Puzzle, Rule};

/// Names for kinds that usually go together.
const PAIRS: [(&str, &str); 2] = [("dots", "white-dot,black-dot"), ("xv", "x,v")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClueKind {
    Given,
    Rule(Drawable),
}

impl ClueKind {
    /// The kind of `rule`, if it is a clue that could stand elsewhere.
    pub fn of(rule: &Rule) -> Option<Self> {
        Drawable::of(rule).filter(|kind| kind.figure != Figure::Whole).map(Self::Rule)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Rule(kind) => kind.name(),
        }
    }
}

/// Some kinds of clue. It parses from names with commas between, such as `thermo,white-dot`.
///
/// A name is `given`, `dots`, `xv`, or that of any rule with a sign but `regions`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClueKinds(pub(crate) Vec<ClueKind>);

impl ClueKinds {
    /// The kinds that `puzzle` has drawn on it.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let mut kinds = Self::default();
        puzzle.rules().iter().filter_map(ClueKind::of).for_each(|kind| kinds.add(kind));
        kinds
    }

    /// The name of a kind that a board of `shape` cannot have, if there is one.
    pub(crate) fn unsuited_to(&self, shape: Shape) -> Option<&'static str> {
        let is_unsuited = |kind: &&_| matches!(kind, ClueKind::Rule(it) if !it.suits(shape));
        self.0.iter().find(is_unsuited).map(|kind| kind.name())
    }

    /// The kinds that have a place on the board, and the rules of those that cover all of it.
    pub(crate) fn local_and_whole(&self) -> (Vec<ClueKind>, Vec<Rule>) {
        let (mut local, mut whole) = (Vec::new(), Vec::new());
        for &kind in &self.0 {
            match kind {
                ClueKind::Rule(it) if it.figure == Figure::Whole => whole.extend(it.rule(&[], &[])),
                _ => local.push(kind),
            }
        }
        (local, whole)
    }

    fn add(&mut self, kind: ClueKind) {
        if !self.0.contains(&kind) {
            self.0.push(kind);
        }
    }
}

impl FromStr for ClueKinds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut kinds = Self::default();
        for name in text.split(',').map(str::trim) {
            let names = PAIRS.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
            for name in names.split(',') {
                kinds.add(kind_named(name)?);
            }
        }
        // The order in which they were named changes no puzzle.
        kinds.0.cold_sort_by_key(|kind| kind.name());
        Ok(kinds)
    }
}

fn kind_named(name: &str) -> Result<ClueKind, String> {
    let fault = match Drawable::named(name) {
        _ if name == "given" => return Ok(ClueKind::Given),
        Ok(Some(kind)) => return Ok(ClueKind::Rule(kind)),
        Ok(None) if name == "regions" => return Err("generate --jigsaw draws regions".to_owned()),
        Ok(None) => format!("{name} has no sign to draw"),
        Err(_) => {
            format!("there is no kind of clue {:?}", String::from_iter(name.chars().take(40)))
        }
    };
    let names = Vec::from_iter(Drawable::all().map(Drawable::name));
    Err(format!("{fault}; choose from given, dots, xv, {}", names.join(", ")))
}
