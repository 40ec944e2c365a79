//! What a sign is drawn from, what it comes to, and the sites that earlier signs have taken.

use std::collections::{HashMap, HashSet};

use super::graphic::Graphic;
use super::outline::{RowColumn, shared_corner};
use crate::grid::{Cell, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::look::{Look, Sign};
use crate::puzzle::rules::{Line, Rules};

/// The order of drawing, from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Window,
    Tint,
    /// Thermometers, discs and squares.
    Solid,
    /// The inside of a hollow thermometer.
    Inside,
    Line,
    /// The shapes at the ends of lines.
    End,
    /// The first tier above the lines of the grid.
    Mark,
    /// Outside the grid.
    Clue,
}

/// What is to be drawn: a rule, or a sample for the key.
#[derive(Clone, Copy)]
pub(super) struct SignSpec<'a> {
    pub name: &'static str,
    pub sign: Sign,
    pub cells: &'a [Cell],
    pub numbers: &'a [i32],
    pub line: Option<Line>,
}

/// A place where two signs would hide or confuse each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Site {
    /// The background of a cell.
    Ground(Cell),
    /// Just inside its edge.
    Rim(Cell),
    /// A solid shape at its centre.
    Centre(Cell),
    /// An open shape round its centre.
    Ring(Cell),
    /// The way between the centres of two cells, which are in order.
    Stretch(Cell, Cell),
    /// One of the places for a mark on the side between them.
    Side(Cell, Cell, usize),
    /// The top left corner of a cell.
    Corner(Cell),
    Outside(RowColumn),
}

/// One sign, in units of a cell.
#[derive(Default)]
pub(super) struct Sketch {
    pub graphics: Vec<(Tier, Graphic)>,
    pub sites: Vec<Site>,
    /// Whether signs of its kind may share those, as the branches of a thermometer do.
    pub can_branch: bool,
    /// Whether it writes at the top of a cell.
    pub has_heading: bool,
    /// Whether letters tie its pieces together.
    pub is_scattered: bool,
}

impl Sketch {
    pub fn on(sites: impl IntoIterator<Item = Site>) -> Self {
        Self { sites: sites.into_iter().collect(), ..Self::default() }
    }

    pub fn add(&mut self, tier: Tier, graphic: impl Into<Graphic>) {
        self.graphics.push((tier, graphic.into()));
    }
}

/// What one sign must know of the puzzle and of the other signs.
pub(super) struct SignContext<'a> {
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
    /// Whether clues outside the grid are of several kinds.
    pub has_mixed_clues: bool,
    /// The letter of each shape that has a twin.
    pub twins: HashMap<Vec<Cell>, String>,
    /// For each name of a rule and each cell, how many times such rules name it.
    uses: HashMap<(&'static str, Cell), usize>,
    /// The cells with a quadruple on their top left corner.
    pub circled_corners: HashSet<Cell>,
    /// Each site that is taken, with the name of its rule.
    taken: HashMap<Site, &'static str>,
    letters_used: usize,
}

impl<'a> SignContext<'a> {
    pub fn new(puzzle: &'a Puzzle, symbols: &'a Symbols) -> Self {
        let mut context = Self::for_samples(puzzle, symbols);
        for rule in puzzle.rules().iter() {
            for &cell in rule.cells() {
                *context.uses.entry((rule.name(), cell)).or_default() += 1;
            }
            if rule.look().sign() == Some(Sign::Quadruple) {
                context.circled_corners.extend(shared_corner(rule.cells()));
            }
        }
        context
    }

    /// A context in which no other sign is in the way.
    pub fn for_samples(puzzle: &'a Puzzle, symbols: &'a Symbols) -> Self {
        Self {
            puzzle,
            symbols,
            has_mixed_clues: has_mixed_clues(puzzle.rules()),
            twins: HashMap::new(),
            uses: HashMap::new(),
            circled_corners: HashSet::new(),
            taken: HashMap::new(),
            letters_used: 0,
        }
    }

    /// Takes the sites of `sketch` for the rule of `spec`, unless another sign is in the way.
    pub fn place(&mut self, sketch: Sketch, spec: SignSpec) -> Option<Sketch> {
        let may_use = |site| {
            self.taken.get(site).is_none_or(|&owner| sketch.can_branch && owner == spec.name)
        };
        if !sketch.sites.iter().all(may_use) {
            return None;
        }
        self.taken.extend(sketch.sites.iter().map(|&site| (site, spec.name)));
        Some(sketch)
    }

    pub fn has_cell(&self, (row, column): RowColumn) -> bool {
        let place = usize::try_from(row).ok().zip(usize::try_from(column).ok());
        place.is_some_and(|(row, column)| self.puzzle.shape().cell(row, column).is_some())
    }

    pub fn is_free(&self, site: Site) -> bool {
        !self.taken.contains_key(&site)
    }

    pub fn uses(&self, name: &'static str, cell: Cell) -> usize {
        self.uses.get(&(name, cell)).copied().unwrap_or(0)
    }

    /// `a`, `b` and so on to `z`, and then `a1`.
    pub fn next_letter(&mut self) -> String {
        let (round, letter) = (self.letters_used / 26, b'a' + (self.letters_used % 26) as u8);
        self.letters_used += 1;
        let letter = char::from(letter);
        if round == 0 { letter.to_string() } else { format!("{letter}{round}") }
    }
}

fn has_mixed_clues(rules: &Rules) -> bool {
    let signs = rules.iter().map(|rule| rule.look()).filter_map(Look::sign);
    let mut clues = signs.filter(|sign| matches!(sign, Sign::Clue(_)));
    clues.next().is_some_and(|first| clues.any(|other| other != first))
}
