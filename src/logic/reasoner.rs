//! Climbs the ladder, one step after another.

use super::board::{Board, Moment};
use super::chains::Chains;
use super::forcing::Forcing;
use super::turn::Turn;
use super::unique::{bug, loops};
use super::{Ladder, Position, Purpose, colouring, cover, exclusion, singles, wings};
use crate::canon::{Canonical, Transformation};
use crate::grid::{Candidate, Grid, Item, Puzzle, Shape};
use crate::search::{Budget, Stop};
use crate::step::{Family, Finder, Reason, Step, Technique};

/// Where forcing chains are limited, they may do this much work for each cell, up to this many.
const WORK_PER_CELL: u64 = 56_000;
const MOST_CELLS: usize = 625;

/// What has been proved about the number of a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    /// So the techniques that assume uniqueness are sound, and no step finds a contradiction.
    OneSolution,
    /// So enough steps lead to a contradiction.
    NoSolution,
    /// It has several, or they have not been counted. The steps may lead nowhere.
    Neither,
}

/// One search of the ladder.
#[derive(Clone, Copy)]
struct Rung {
    finder: Finder,
    /// The simplest of the ladder's techniques that have this finder.
    technique: Technique,
    /// When it last found nothing.
    searched: Moment,
}

/// Solves a puzzle one step at a time.
pub(crate) struct Reasoner {
    position: Position,
    /// The same position, or its image in the puzzle's canonical form.
    board: Board,
    /// The way from `board` back to `position`, if they differ.
    back: Option<Transformation>,
    /// The givens, for as long as the board has yet to be turned to their canonical form.
    to_turn: Option<Grid>,
    ladder: Ladder,
    rungs: Vec<Rung>,
    chains: Option<Chains>,
    forcing: Option<Forcing>,
    clash: Option<Step>,
    purpose: Purpose,
    proved: Proved,
    with_matrix: bool,
}

impl Reasoner {
    /// Starts on `puzzle`. Only a puzzle with one solution has a rating, so any other is explained.
    pub fn new(puzzle: &Puzzle, ladder: Ladder, purpose: Purpose, proved: Proved) -> Self {
        let position = Position::new(puzzle);
        let is_unique = proved == Proved::OneSolution;
        let purpose = if is_unique { purpose } else { Purpose::Explain };
        Self {
            board: Board::new(position.placed(), position.marks()),
            position,
            back: None,
            to_turn: (purpose == Purpose::Rate).then(|| puzzle.givens().clone()),
            ladder,
            rungs: rungs(ladder, proved),
            chains: None,
            forcing: None,
            clash: if is_unique { None } else { clash(puzzle) },
            purpose,
            proved,
            with_matrix: false,
        }
    }

    /// Whether colouring steps carry their whole matrix.
    pub fn with_matrix(self, with_matrix: bool) -> Self {
        Self { with_matrix, ..self }
    }

    /// The position after the steps taken so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Finds the simplest step and takes it. There is none once the grid is solved, the ladder is
    /// stuck or a contradiction has been returned.
    pub fn next_step(&mut self, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        budget.spend_node()?;
        let mut step = self.clash.take();
        if step.is_none() && self.position.is_solved() {
            return Ok(None);
        }
        for at in 0..self.rungs.len() {
            if step.is_some() {
                break;
            }
            step = self.search(self.rungs[at], budget)?;
            if step.is_none() {
                self.rungs[at].searched = self.board.tick();
            }
        }
        Ok(step.map(|step| self.take(step)))
    }

    fn search(&mut self, rung: Rung, budget: &Budget) -> Result<Option<Step>, Stop> {
        let Rung { finder, technique, searched: since } = rung;
        if matches!(
            finder,
            Finder::Loops | Finder::Exclusion(_) | Finder::Colouring | Finder::Chains
        ) {
            budget.poll()?;
            self.turn();
        }
        let now = self.board.tick();
        let (board, ladder) = (&self.board, self.ladder);
        Ok(match finder {
            Finder::Contradiction => singles::contradiction(board, &self.position),
            Finder::FullHouse => singles::full_house(board),
            Finder::HiddenSingle => singles::hidden(board),
            Finder::NakedSingle => singles::naked(board),
            // The single that these leave is in another house, which may be the one that changed.
            Finder::Direct(family @ (Family::Pointing | Family::Claiming)) => {
                cover::find_direct(board, technique, family, Moment::default())
            }
            Finder::Direct(family) => cover::find_direct(board, technique, family, since),
            Finder::Subsets(family) => cover::find(board, technique, family, since),
            Finder::Wing(size) => wings::find(board, technique, size),
            Finder::Loops => loops::find(board, ladder),
            Finder::Bug => bug::find(board),
            Finder::Exclusion(count) => exclusion::find(board, technique, count, since),
            Finder::Colouring => colouring::find(board, ladder, self.with_matrix),
            Finder::Chains => {
                self.chains.get_or_insert_with(|| Chains::new(board.table, ladder)).find(board, now)
            }
            Finder::Forcing => {
                let work = self.work();
                self.forcing
                    .get_or_insert_with(|| Forcing::new(board, ladder, work))
                    .find(board, now, budget)?
            }
        })
    }

    /// The work that forcing chains may do. On a large grid only a rating is worth any wait.
    fn work(&self) -> u64 {
        let shape = self.position.shape();
        let is_small = shape.size() <= Shape::classic().size();
        if self.purpose == Purpose::Rate || (self.proved != Proved::Neither && is_small) {
            u64::MAX
        } else {
            WORK_PER_CELL * shape.cell_count().min(MOST_CELLS) as u64
        }
    }

    /// Goes over to the canonical form, if that is still to do. Up to the wings, the order of the
    /// steps changes neither where they lead nor how hard they are. From here on it can, so
    /// equivalent puzzles must be searched alike.
    fn turn(&mut self) {
        let Some(Ok(canonical)) = self.to_turn.take().map(|givens| Canonical::of(&givens)) else {
            return;
        };
        let (there, position) = (canonical.transformation, &self.position);
        self.board = Board::new(&there.grid(position.placed()), &there.marks(position.marks()));
        self.back = Some(there.inverse());
        self.rungs.iter_mut().for_each(|rung| rung.searched = Moment::default());
    }

    fn take(&mut self, mut step: Step) -> Step {
        let table = self.board.table;
        step.eliminations.iter().for_each(|&gone| self.board.remove(table.candidate_id(gone)));
        step.placements.iter().for_each(|&placed| self.board.place(table.candidate_id(placed)));
        if let Some(back) = &self.back {
            step.turn(back);
        }
        if step.is_contradiction() {
            self.rungs.clear();
        }
        self.position.apply(&step);
        step
    }
}

fn rungs(ladder: Ladder, proved: Proved) -> Vec<Rung> {
    let is_unique = proved == Proved::OneSolution;
    let first = (!is_unique).then_some(Technique::Contradiction);
    let mut rungs: Vec<Rung> = Vec::with_capacity(Technique::ALL.len());
    for technique in first.into_iter().chain(ladder.techniques()) {
        let finder = technique.finder();
        let is_sound = is_unique || !technique.assumes_uniqueness();
        if is_sound && rungs.iter().all(|rung| rung.finder != finder) {
            rungs.push(Rung { finder, technique, searched: Moment::default() });
        }
    }
    rungs
}

fn clash(puzzle: &Puzzle) -> Option<Step> {
    let clash = puzzle.clash()?;
    let givens = clash.cells.map(|cell| Candidate::new(cell, clash.digit));
    let reason = Reason::Clash(Item::House(clash.house, clash.digit), givens);
    Some(Step::new(Technique::Contradiction, Vec::new(), reason))
}
