//! One rule, and its text: a name, any numbers, and then any cells.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::kinds::{Arguments, KINDS, Kind, Syntax};
use super::{Primitives, RuleError, regions};
use crate::grid::{Cell, Grid};

/// A rule of a variant sudoku. It parses and prints as `diagonals` or `different r1c1 r5c5`.
#[derive(Clone)]
pub struct Rule {
    kind: &'static Kind,
    arguments: Arguments,
}

impl Rule {
    /// Its name, such as `anti-knight`.
    pub fn name(&self) -> &'static str {
        self.kind.name
    }

    /// The cells that it names.
    pub fn cells(&self) -> &[Cell] {
        &self.arguments.cells
    }

    /// What it asks of a solution, as a sentence for a player.
    pub fn in_words(&self) -> String {
        let cells: Vec<_> = self.cells().iter().map(Cell::to_string).collect();
        self.kind.words.replace("{cells}", &cells.join(", "))
    }

    /// Every name that a rule can have.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|kind| kind.name)
    }

    /// The number of rows in the grid that it lays out, if it lays one out.
    pub(crate) fn grid_size(&self) -> Option<usize> {
        (self.kind.syntax == Syntax::Labels).then(|| self.arguments.numbers.len().isqrt())
    }

    /// Its numbers. For `regions`, they are the region of each cell, from 0.
    pub(crate) fn numbers(&self) -> &[usize] {
        &self.arguments.numbers
    }

    /// Whether a full grid keeps it.
    pub(super) fn holds(&self, grid: &Grid) -> bool {
        (self.kind.holds)(&self.arguments, grid)
    }

    pub(super) fn compile(&self, primitives: &mut Primitives) -> Result<(), RuleError> {
        let (shape, size) = (primitives.shape, primitives.shape.size());
        let is_outside = |cell: &&Cell| shape.cell(cell.row(), cell.column()).is_none();
        let compiled = match self.cells().iter().find(is_outside) {
            Some(cell) => Err(format!("a {size}x{size} grid has no {cell}")),
            None => (self.kind.compile)(&self.arguments, primitives),
        };
        compiled.map_err(|cause| RuleError::new(format!("{}: {cause}", self.name())))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        let kind = kind_named(words.next().unwrap_or_default())?;
        let arguments = parse_arguments(kind.syntax, &Vec::from_iter(words))
            .map_err(|cause| RuleError::new(format!("{}: {cause}", kind.name)))?;
        Ok(Self { kind, arguments })
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ':' | ';')
}

/// Case and hyphens do not matter, so `AntiKnight` and `anti_knight` are known too.
fn kind_named(name: &str) -> Result<&'static Kind, RuleError> {
    let letters = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    // Elsewhere a sign after "diagonal" says which one is meant, so it may not be dropped.
    let is_whole = !name.ends_with('-');
    if let Some(kind) = KINDS.iter().find(|kind| is_whole && letters(kind.name) == letters(name)) {
        return Ok(kind);
    }
    let name: String = name.chars().take(40).collect();
    let distance = |known: &&str| strsim::damerau_levenshtein(&letters(known), &letters(&name));
    let advice = match Rule::names().min_by_key(distance).filter(|known| distance(known) <= 2) {
        Some(nearest) => format!("did you mean {nearest}?"),
        None => format!("choose from {}", Vec::from_iter(Rule::names()).join(", ")),
    };
    Err(RuleError::new(format!("there is no rule {name:?}; {advice}")))
}

fn parse_arguments(syntax: Syntax, words: &[&str]) -> Result<Arguments, String> {
    let mut arguments = Arguments::default();
    match syntax {
        Syntax::Nothing => {
            if let Some(word) = words.first() {
                return Err(format!("expected nothing after the name, but found {word:?}"));
            }
        }
        Syntax::Labels => arguments.numbers = regions::parse_labels(words)?,
        Syntax::Cells => arguments.cells = parse_cells(words)?,
    }
    Ok(arguments)
}

fn parse_cells(words: &[&str]) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for word in words {
        let cell = Cell::parse(word)
            .ok_or_else(|| format!("expected a cell such as r4c8, but found {word:?}"))?;
        if cells.contains(&cell) {
            return Err(format!("{cell} is named twice"));
        }
        cells.push(cell);
    }
    if cells.len() < 2 {
        return Err("expected two or more cells, such as r1c1 r5c5".to_owned());
    }
    Ok(cells)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        if self.kind.syntax == Syntax::Labels {
            write!(f, " {}", regions::labels(&self.arguments.numbers))?;
        }
        self.cells().iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.arguments == other.arguments
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name(), &self.arguments).hash(state);
    }
}
