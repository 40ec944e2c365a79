//! Climbs the ladder, one step after another.

mod skim;

pub(crate) use skim::Skimmer;

use super::finds::{Finds, Preference};
use super::incidence::Incidence;
use super::open::{Moment, OpenCandidates};
use super::rules::RuleFinder;
use super::table::{Finders, Rung, Scene};
use super::transform::transform;
use super::{Ladder, Position, Purpose};
use crate::base::budget::{Budget, Effort, Stop};
use crate::base::limits;
use crate::base::sort::ColdSort;
use crate::grid::{Candidate, Grid, Item, Shape};
use crate::logic::step::{Finder, Reason, Step, Technique};
use crate::puzzle::Puzzle;
use crate::puzzle::canon::{Canonical, Transformation};

/// What has been proved about the number of a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    /// The techniques that assume uniqueness are sound, and no step finds a contradiction.
    OneSolution,
    /// Enough steps lead to a contradiction.
    NoSolution,
    /// The puzzle has several solutions, or they have not been counted. The steps may lead nowhere.
    Neither,
}

/// Solves a puzzle one step at a time.
pub(crate) struct Reasoner {
    position: Position,
    /// The candidates of `position`, or their image in the puzzle's canonical form.
    open: OpenCandidates,
    /// The transformation from `open` back to `position`, if they differ.
    back: Option<Transformation>,
    /// The givens, for as long as `open` has yet to go over to their canonical form.
    pending_givens: Option<Grid>,
    ladder: Ladder,
    rungs: Vec<Rung>,
    finders: Finders,
    /// The contradiction of two givens that clash, which is then the only step.
    clash: Option<Step>,
}

impl Reasoner {
    /// Starts on `puzzle`. Only a puzzle with one solution has a rating, so any other is explained.
    pub fn new(puzzle: &Puzzle, ladder: Ladder, purpose: Purpose, proved: Proved) -> Self {
        let position = Position::new(puzzle);
        let incidence = Incidence::of(puzzle);
        let is_unique = proved == Proved::OneSolution;
        let purpose = if is_unique { purpose } else { Purpose::Explain };
        Self {
            finders: Finders::new(
                RuleFinder::of(&incidence),
                forcing_limit(puzzle, purpose, proved),
            ),
            open: OpenCandidates::new(incidence, position.placed(), position.marks()),
            position,
            back: None,
            pending_givens: if purpose == Purpose::Rate { plain_givens(puzzle) } else { None },
            ladder,
            rungs: rungs(puzzle, ladder, is_unique),
            clash: if is_unique { None } else { clash(puzzle) },
        }
    }

    /// Treats the starting position as a player's work on `puzzle`, which allows more rectangles.
    pub fn within(self, puzzle: &Puzzle) -> Self {
        Self { position: self.position.within(puzzle), ..self }
    }

    /// Whether colouring steps carry their whole matrix.
    pub fn with_matrix(mut self, with_matrix: bool) -> Self {
        self.finders.with_matrix = with_matrix;
        self
    }

    /// Tries the basics before any other technique. The steps are then not those of a rating.
    pub fn basics_first(mut self) -> Self {
        let is_first = |it: Technique| it == Technique::Contradiction || it.is_basic();
        self.rungs.cold_sort_by_key(|rung| !is_first(rung.technique));
        Self { pending_givens: None, ..self }
    }

    /// A second reasoner at the same position, with the techniques that pass `test`.
    pub fn fork(&self, test: impl Fn(Technique) -> bool) -> Self {
        self.fork_with(self.ladder.only(test))
    }

    fn fork_with(&self, ladder: Ladder) -> Self {
        let finders = Vec::from_iter(ladder.techniques().map(Technique::finder));
        let mut rungs = self.rungs.clone();
        rungs.retain(|rung| rung.finder == Finder::Contradiction || finders.contains(&rung.finder));
        Self {
            position: self.position.clone(),
            open: self.open().clone(),
            back: None,
            pending_givens: None,
            ladder,
            rungs,
            finders: self.finders.fork(),
            clash: self.clash.clone(),
        }
    }

    pub(super) fn ladder(&self) -> Ladder {
        self.ladder
    }

    pub(super) fn open(&self) -> &OpenCandidates {
        assert!(self.back.is_none());
        &self.open
    }

    /// The position after the steps taken so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Finds the simplest step and takes it. There is none once the grid is solved, the ladder is
    /// stuck or a contradiction has been returned.
    pub fn next_step(&mut self, budget: &mut Budget) -> Result<Option<Step>, Stop> {
        budget.spend_node()?;
        if let Some(clash) = self.clash.take() {
            return Ok(Some(self.take_found(clash)));
        }
        if self.position.is_solved() {
            return Ok(None);
        }
        for at in 0..self.rungs.len() {
            if self.ladder.leaves_to_colouring(self.rungs[at].technique) {
                continue;
            }
            if let Some(mut step) = self.search(self.rungs[at], false, budget)? {
                if step.technique == Technique::CaseSplit && self.ladder.purpose() == Purpose::Rate
                {
                    step = self.easiest(step, at, budget)?;
                }
                return Ok(Some(self.take_found(step)));
            }
            self.rungs[at].searched = self.open.tick();
        }
        Ok(None)
    }

    /// `step` from the rung `at`, unless a later rung has an easier one. The ratings of a case split
    /// span those of several other techniques.
    fn easiest(&mut self, mut step: Step, at: usize, budget: &mut Budget) -> Result<Step, Stop> {
        for later in at + 1..self.rungs.len() {
            let rung = self.rungs[later];
            if rung.technique.difficulty() < step.difficulty {
                let other = self.search(rung, false, budget)?;
                step = other.filter(|other| other.difficulty < step.difficulty).unwrap_or(step);
            }
        }
        Ok(step)
    }

    /// Each step that is open now, simplest first. For each technique and conclusion there is only
    /// the shortest. A rating cannot ask for this, as it may be searching the canonical form.
    pub fn open_steps(&self, budget: &mut Budget) -> Result<Vec<Step>, Stop> {
        self.list(Finds::each_technique(self.open(), self.ladder), budget)
    }

    /// The steps that `finds` keeps, of all those that are open now.
    pub(super) fn list(&self, mut finds: Finds, budget: &mut Budget) -> Result<Vec<Step>, Stop> {
        let (mut finders, start) = (self.finders.fork(), Moment::default());
        let scene =
            Scene { open: self.open(), position: &self.position, now: start, is_screened: false };
        for &rung in self.rungs.iter().filter(|rung| rung.finder != Finder::Contradiction) {
            budget.poll()?;
            finders.search(Rung { searched: start, ..rung }, scene, &mut finds, budget)?;
        }
        Ok(finds.into_steps())
    }

    /// Takes the steps of the basics until they have none.
    pub(super) fn take_basics(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut basics = self.fork(Technique::is_basic);
        while let Some(step) = basics.next_step(budget)? {
            self.take(&step);
        }
        Ok(())
    }

    /// Takes a step that is open now.
    pub fn take(&mut self, step: &Step) {
        assert!(self.back.is_none());
        self.open.apply(step);
        self.position.apply(step);
    }

    /// The step that the ladder would take from `rung`, if that has any.
    #[inline]
    fn search(
        &mut self,
        rung: Rung,
        is_screened: bool,
        budget: &mut Budget,
    ) -> Result<Option<Step>, Stop> {
        let finder = rung.finder;
        if matches!(
            finder,
            Finder::Loops | Finder::Exclusion(_) | Finder::Colouring | Finder::Chains
        ) {
            budget.poll()?;
            self.canonicalize();
        }
        let now = self.open.tick();
        let scene = Scene { open: &self.open, position: &self.position, now, is_screened };
        let ladder = match rung.preference() {
            Preference::Simplest => self.ladder.only(|each| each.finder() == finder),
            _ => self.ladder,
        };
        let mut finds = Finds::one(&self.open, ladder, rung.preference());
        self.finders.search(rung, scene, &mut finds, budget)?;
        Ok(finds.take_one())
    }

    /// Goes over to the canonical form, if that is still to do. Up to the wings, the order of the
    /// steps changes neither where they lead nor how hard they are. From here on it can, so
    /// equivalent puzzles must be searched alike.
    fn canonicalize(&mut self) {
        let Some(givens) = self.pending_givens.take() else { return };
        let Ok(Canonical { transformation, .. }) = Canonical::of(&givens) else { return };
        self.open = self.open.transformed(&transformation);
        self.back = Some(transformation.inverse());
    }

    /// Takes a step that was found in `open`, and returns it as it is in `position`.
    fn take_found(&mut self, mut step: Step) -> Step {
        self.open.apply(&step);
        if let Some(back) = &self.back {
            transform(&mut step, back);
        }
        if step.is_contradiction() {
            self.rungs.clear();
        }
        self.position.apply(&step);
        step
    }
}

/// The searches of `ladder` that are sound for `puzzle`, in order.
fn rungs(puzzle: &Puzzle, ladder: Ladder, is_unique: bool) -> Vec<Rung> {
    let first = (!is_unique).then_some(Technique::Contradiction);
    let mut rungs: Vec<Rung> = Vec::with_capacity(Technique::ALL.len());
    // A deadly pattern is sought along rows and columns that hold every digit.
    let has_patterns = is_unique && puzzle.model().crossing_lines().next().is_some();
    for technique in first.into_iter().chain(ladder.techniques()) {
        let finder = technique.finder();
        let is_sound = has_patterns || !technique.assumes_uniqueness();
        let can_apply = !puzzle.rules().is_empty() || !technique.needs_rules();
        if is_sound && can_apply && rungs.iter().all(|rung| rung.finder != finder) {
            rungs.push(Rung { finder, technique, searched: Moment::default() });
        }
    }
    rungs
}

/// The effort that forcing chains may take. There is no limit where they are sure to finish the
/// puzzle, if the board is small or the steps are those of a rating.
fn forcing_limit(puzzle: &Puzzle, purpose: Purpose, proved: Proved) -> Effort {
    let cells = puzzle.shape().cell_count();
    let will_finish = proved != Proved::Neither;
    // Under rules, each tier has a limit to itself.
    let has_own_limits = !puzzle.rules().is_empty();
    let is_small = cells <= Shape::classic().cell_count();
    if has_own_limits || (will_finish && (is_small || purpose == Purpose::Rate)) {
        Effort::UNLIMITED
    } else {
        Effort::steps(limits::FORCING_STEPS_PER_CELL * cells as u64)
    }
}

/// The givens on a grid with digits from 1, if `puzzle` can have a canonical form. To move rows and
/// columns about would break a rule or the overlap of two grids, but the digits' values do not matter.
fn plain_givens(puzzle: &Puzzle) -> Option<Grid> {
    let shape = puzzle.shape();
    let plain = Shape::new(shape.box_rows(), shape.box_columns()).ok()?;
    (puzzle.rules().is_empty() && shape.is_single_grid())
        .then(|| puzzle.givens().clone().with_shape(plain))
}

fn clash(puzzle: &Puzzle) -> Option<Step> {
    let clash = puzzle.clash()?;
    let givens = clash.cells.map(|cell| Candidate::new(cell, clash.digit));
    let reason = Reason::Clash(Item::House(clash.house, clash.digit), givens);
    Some(Step::new(Technique::Contradiction, Vec::new(), reason))
}
