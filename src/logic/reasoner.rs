//! Climbs the ladder, one step after another.

use super::board::{Board, Moment};
use super::chains::Chains;
use super::cover::Family;
use super::forcing::Forcing;
use super::turn::Turn;
use super::unique::{bug, loops};
use super::{Ladder, Position, colouring, cover, exclusion, singles, wings};
use crate::canon::{Canonical, Transformation};
use crate::grid::{Candidate, Grid, Item, Puzzle, Shape};
use crate::search::{Budget, Stop};
use crate::step::Technique::{self, *};
use crate::step::{Difficulty, Reason, Step};

/// Where forcing chains are limited, they may do this much work for each cell, up to this many.
const WORK_PER_CELL: u64 = 56_000;
const MOST_CELLS: usize = 625;

/// One search of the ladder. Techniques that compete for the simplest step share one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rung {
    Contradiction,
    FullHouse,
    HiddenSingle,
    NakedSingle,
    Direct(Technique, Family),
    Cover(Technique, Family),
    Wing(Technique),
    Loops,
    Bug,
    Exclusion(Technique),
    Colouring,
    Chains,
    Forcing,
}

impl Rung {
    fn of(technique: Technique) -> Self {
        match technique {
            Contradiction => Self::Contradiction,
            FullHouse => Self::FullHouse,
            HiddenSingle => Self::HiddenSingle,
            NakedSingle => Self::NakedSingle,
            DirectPointing => Self::Direct(technique, Family::Pointing),
            DirectClaiming => Self::Direct(technique, Family::Claiming),
            DirectHiddenPair => Self::Direct(technique, Family::Hidden(2)),
            DirectHiddenTriple => Self::Direct(technique, Family::Hidden(3)),
            Pointing => Self::Cover(technique, Family::Pointing),
            Claiming => Self::Cover(technique, Family::Claiming),
            NakedPair => Self::Cover(technique, Family::Naked(2)),
            NakedTriple => Self::Cover(technique, Family::Naked(3)),
            NakedQuad => Self::Cover(technique, Family::Naked(4)),
            HiddenPair => Self::Cover(technique, Family::Hidden(2)),
            HiddenTriple => Self::Cover(technique, Family::Hidden(3)),
            HiddenQuad => Self::Cover(technique, Family::Hidden(4)),
            XWing => Self::Cover(technique, Family::Fish(2)),
            Swordfish => Self::Cover(technique, Family::Fish(3)),
            Jellyfish => Self::Cover(technique, Family::Fish(4)),
            XyWing | XyzWing => Self::Wing(technique),
            UniqueRectangle | UniqueLoop => Self::Loops,
            Bug => Self::Bug,
            AlignedPairExclusion | AlignedTripleExclusion => Self::Exclusion(technique),
            SimpleColouring | MultiColouring | ExtendedColouring => Self::Colouring,
            XCycle | YCycle | XChain | MixedCycle | MixedChain => Self::Chains,
            Nishio | CellForcingChains | HouseForcingChains | DynamicForcingChains
            | PatternForcingChains | NestedForcingChains => Self::Forcing,
        }
    }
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
    /// Each rung, and when it last found nothing.
    rungs: Vec<(Rung, Moment)>,
    chains: Option<Chains>,
    forcing: Option<Forcing>,
    clash: Option<Step>,
    /// Whether the steps are sure to end in a solution or a contradiction, given enough of them.
    has_end: bool,
    /// Whether these are the steps of a rating.
    rates: bool,
    with_matrix: bool,
}

impl Reasoner {
    /// Starts on `puzzle`. `unique` says that it is proved to have exactly one solution.
    pub fn new(puzzle: &Puzzle, ladder: Ladder, unique: bool) -> Self {
        let (position, rates) = (Position::new(puzzle), unique && ladder == Ladder::se());
        Self {
            board: Board::new(position.placed(), position.marks()),
            position,
            back: None,
            to_turn: rates.then(|| puzzle.givens().clone()),
            ladder,
            rungs: rungs(ladder, unique),
            chains: None,
            forcing: None,
            clash: if unique { None } else { clash(puzzle) },
            has_end: unique,
            rates,
            with_matrix: false,
        }
    }

    /// Whether colouring steps carry their whole matrix.
    pub fn with_matrix(self, with_matrix: bool) -> Self {
        Self { with_matrix, ..self }
    }

    /// Whether the puzzle is proved to have no solution, so that a contradiction is worth any wait.
    pub fn with_no_solution(self, has_none: bool) -> Self {
        Self { has_end: self.has_end || has_none, ..self }
    }

    /// Leaves out the techniques whose every step is harder than `ceiling`.
    pub fn up_to(mut self, ceiling: Difficulty) -> Self {
        self.ladder =
            self.ladder.techniques().filter(|each| each.difficulty() <= Some(ceiling)).collect();
        let ladder = self.ladder;
        self.rungs.retain(|&(rung, _)| {
            rung == Rung::Contradiction || ladder.techniques().any(|each| Rung::of(each) == rung)
        });
        self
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
            let (rung, since) = self.rungs[at];
            step = self.search(rung, since, budget)?;
            if step.is_none() {
                self.rungs[at].1 = self.board.tick();
            }
        }
        Ok(step.map(|step| self.take(step)))
    }

    fn search(&mut self, rung: Rung, since: Moment, budget: &Budget) -> Result<Option<Step>, Stop> {
        if matches!(rung, Rung::Loops | Rung::Exclusion(_) | Rung::Colouring | Rung::Chains) {
            budget.poll()?;
            self.turn();
        }
        let now = self.board.tick();
        let (board, ladder) = (&self.board, self.ladder);
        Ok(match rung {
            Rung::Contradiction => singles::contradiction(board, &self.position),
            Rung::FullHouse => singles::full_house(board),
            Rung::HiddenSingle => singles::hidden(board),
            Rung::NakedSingle => singles::naked(board),
            // The single that these leave is in another house, which may be the one that changed.
            Rung::Direct(technique, family @ (Family::Pointing | Family::Claiming)) => {
                cover::find_direct(board, technique, family, Moment::default())
            }
            Rung::Direct(technique, family) => cover::find_direct(board, technique, family, since),
            Rung::Cover(technique, family) => cover::find(board, technique, family, since),
            Rung::Wing(technique) => wings::find(board, technique),
            Rung::Loops => loops::find(board, ladder),
            Rung::Bug => bug::find(board),
            Rung::Exclusion(technique) => exclusion::find(board, technique, since),
            Rung::Colouring => colouring::find(board, ladder, self.with_matrix),
            Rung::Chains => {
                self.chains.get_or_insert_with(|| Chains::new(board.table, ladder)).find(board, now)
            }
            Rung::Forcing => {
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
        if self.rates || (self.has_end && is_small) {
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
        self.rungs.iter_mut().for_each(|(_, since)| *since = Moment::default());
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

fn rungs(ladder: Ladder, unique: bool) -> Vec<(Rung, Moment)> {
    let sound = ladder.techniques().filter(|each| unique || !each.assumes_uniqueness());
    let techniques = (!unique).then_some(Contradiction).into_iter().chain(sound);
    let mut rungs: Vec<_> = techniques.map(|each| (Rung::of(each), Moment::default())).collect();
    rungs.dedup();
    rungs
}

fn clash(puzzle: &Puzzle) -> Option<Step> {
    let clash = puzzle.clash()?;
    let givens = clash.cells.map(|cell| Candidate::new(cell, clash.digit));
    let reason = Reason::Clash(Item::House(clash.house, clash.digit), givens);
    Some(Step::new(Contradiction, Vec::new(), reason))
}
