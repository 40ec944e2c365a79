//! What a sign is drawn from, what it comes to, and the sites that earlier signs have taken.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::graphic::Graphic;
use super::outline::{RowColumn, shared_corner};
use super::statements::Statement;
use crate::grid::{Cell, Symbols};
use crate::puzzle::Puzzle;
use crate::puzzle::rules::Line;
use crate::puzzle::rules::look::Sign;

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
    /// A number that signs share if the key explains them by one sentence.
    pub meaning: usize,
    /// The letter that tells it from signs that look the same and mean something else.
    pub tag: Option<&'a str>,
    pub sign: Sign,
    pub cells: &'a [Cell],
    pub numbers: &'a [i32],
    pub line: Option<Line>,
    /// Whether it would mean the same if it were cut into pieces, or joined to others of its kind.
    pub is_divisible: bool,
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
    /// One of the places for a tag in a cell.
    Tag(Cell, usize),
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
    /// For each sign and each cell, how many times such signs stand on it.
    uses: HashMap<(Sign, Cell), usize>,
    /// For each meaning, how many signs have it.
    instances: HashMap<usize, usize>,
    /// The cells with a quadruple on their top left corner.
    pub circled_corners: HashSet<Cell>,
    /// Each site that is taken, with the meaning of its sign, in the order of taking.
    taken: IndexMap<Site, usize>,
    letters_used: usize,
}

impl<'a> SignContext<'a> {
    pub fn new(puzzle: &'a Puzzle, symbols: &'a Symbols, statements: &[Statement]) -> Self {
        let signs = statements.iter().flat_map(|it| &it.instances).map(|instance| instance.sign);
        let mut clues = signs.filter(|sign| matches!(sign, Sign::Clue(_)));
        let has_mixed_clues = clues.next().is_some_and(|first| clues.any(|other| other != first));
        let mut context = Self::empty(puzzle, symbols, has_mixed_clues);
        for statement in statements {
            let Some(meaning) = statement.meaning else { continue };
            *context.instances.entry(meaning).or_default() += statement.instances.len();
            for instance in &statement.instances {
                for &cell in &instance.cells {
                    *context.uses.entry((instance.sign, cell)).or_default() += 1;
                }
                if instance.sign == Sign::Quadruple {
                    context.circled_corners.extend(shared_corner(&instance.cells));
                }
            }
        }
        context
    }

    /// A context in which no other sign is in the way.
    pub fn for_samples(&self) -> Self {
        Self::empty(self.puzzle, self.symbols, self.has_mixed_clues)
    }

    fn empty(puzzle: &'a Puzzle, symbols: &'a Symbols, has_mixed_clues: bool) -> Self {
        Self {
            puzzle,
            symbols,
            has_mixed_clues,
            twins: HashMap::new(),
            uses: HashMap::new(),
            instances: HashMap::new(),
            circled_corners: HashSet::new(),
            taken: IndexMap::new(),
            letters_used: 0,
        }
    }

    /// Takes the sites of `sketch` for the rule of `spec`, unless another sign is in the way.
    pub fn place(&mut self, sketch: Sketch, spec: SignSpec) -> Option<Sketch> {
        let may_use = |site| {
            self.taken.get(site).is_none_or(|&owner| sketch.can_branch && owner == spec.meaning)
        };
        if !sketch.sites.iter().all(may_use) {
            return None;
        }
        self.taken.extend(sketch.sites.iter().map(|&site| (site, spec.meaning)));
        Some(sketch)
    }

    /// Gives back the sites that `draw` took, if it fails.
    pub fn attempt<T>(&mut self, draw: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.taken.len();
        let drawn = draw(self);
        if drawn.is_none() {
            self.taken.truncate(before);
        }
        drawn
    }

    /// Whether another sign has the meaning of `spec`.
    pub fn has_others_like(&self, spec: SignSpec) -> bool {
        self.instances.get(&spec.meaning).is_some_and(|&count| count > 1)
    }

    pub fn has_cell(&self, (row, column): RowColumn) -> bool {
        let place = usize::try_from(row).ok().zip(usize::try_from(column).ok());
        place.is_some_and(|(row, column)| self.puzzle.shape().cell(row, column).is_some())
    }

    pub fn is_free(&self, site: Site) -> bool {
        !self.taken.contains_key(&site)
    }

    pub fn uses(&self, sign: Sign, cell: Cell) -> usize {
        self.uses.get(&(sign, cell)).copied().unwrap_or(0)
    }

    pub fn next_letter(&mut self) -> String {
        self.letters_used += 1;
        nth_letter(self.letters_used - 1)
    }
}

/// `a`, `b` and so on to `z`, and then `a1`.
pub(crate) fn nth_letter(index: usize) -> String {
    let (round, letter) = (index / 26, char::from(b'a' + (index % 26) as u8));
    if round == 0 { letter.to_string() } else { format!("{letter}{round}") }
}
